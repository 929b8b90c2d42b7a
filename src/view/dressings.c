// Obstacles' materials, in a hash table with linear probing that is at most half full.
#include "view/state.h"

static size_t dressing_home(const sl_view *view, sl_id id) {
  return sl_id_hash(id) & (view->dressings.capacity - 1);
}

// The obstacle's slot, or the free one where it would go.
static sl_dressing *dressing_slot(const sl_view *view, sl_id id) {
  sl_dressing *slots = view->dressings.items;
  size_t i = dressing_home(view, id);
  while (slots[i].id != id && slots[i].id != SL_NO_ID) i = (i + 1) & (view->dressings.capacity - 1);
  return &slots[i];
}

static sl_dressing *find_dressing(const sl_view *view, sl_id id) {
  if (view->dressings.count == 0) return NULL;
  sl_dressing *slot = dressing_slot(view, id);
  return slot->id == id ? slot : NULL;
}

const sl_material *sl_material_of(const sl_view *view, sl_id id) {
  static const sl_material usual = {0};
  const sl_dressing *dressing = find_dressing(view, id);
  return dressing ? &dressing->material : &usual;
}

static bool grow_dressings(sl_view *view) {
  sl_dressing *old = view->dressings.items;
  size_t old_capacity = view->dressings.capacity;
  size_t capacity = old_capacity ? 2 * old_capacity : 32;
  sl_dressing *slots = sl_allocate(&view->allocator, capacity, sizeof *slots);
  if (!slots) return false;
  for (size_t i = 0; i < capacity; i++) slots[i] = (sl_dressing){0};
  view->dressings.items = slots;
  view->dressings.capacity = capacity;
  for (size_t i = 0; i < old_capacity; i++)
    if (old[i].id != SL_NO_ID) *dressing_slot(view, old[i].id) = old[i];
  sl_release(&view->allocator, old, old_capacity, sizeof *old);
  return true;
}

static sl_dressing *ensure_dressing(sl_view *view, sl_id id) {
  sl_dressing *slot = find_dressing(view, id);
  if (slot) return slot;
  if (2 * view->dressings.count >= view->dressings.capacity && !grow_dressings(view)) return NULL;
  slot = dressing_slot(view, id);
  slot->id = id;
  view->dressings.count++;
  return slot;
}

static void forget_dressing(sl_view *view, sl_dressing *dressing) {
  sl_dressing *slots = view->dressings.items;
  size_t wrap = view->dressings.capacity - 1;
  size_t hole = (size_t)(dressing - slots);
  // Later entries move back into the hole, if it is on their way from home.
  for (size_t i = (hole + 1) & wrap; slots[i].id != SL_NO_ID; i = (i + 1) & wrap) {
    if (((i - dressing_home(view, slots[i].id)) & wrap) < ((i - hole) & wrap)) continue;
    slots[hole] = slots[i];
    hole = i;
  }
  slots[hole] = (sl_dressing){0};
  view->dressings.count--;
}

sl_status sl_view_set_material(sl_view *view, sl_id id, const sl_material *material) {
  if (id == SL_NO_ID) return SL_ERROR_STALE_ID;
  if (material) {
    sl_status status =
        sl_first_fault(sl_number_check(material->base), sl_size_check(material->height));
    if (status == SL_OK) status = sl_surface_check(view, material->side);
    if (status == SL_OK) status = sl_surface_check(view, material->top);
    if (status != SL_OK) return status;
    sl_dressing *dressing = ensure_dressing(view, id);
    if (!dressing) return SL_ERROR_MEMORY;
    dressing->material = *material;
  } else {
    sl_dressing *dressing = find_dressing(view, id);
    if (dressing) forget_dressing(view, dressing);
  }
  view->tallest_top = 0;
  view->prepared = false;
  return SL_OK;
}

double sl_tallest_top(sl_view *view) {
  if (view->tallest_top > 0) return view->tallest_top;
  view->tallest_top = view->look.wall_height;
  for (size_t i = 0; i < view->dressings.capacity; i++)
    view->tallest_top =
        sl_max(view->tallest_top, sl_material_top(view, &view->dressings.items[i].material));
  return view->tallest_top;
}
