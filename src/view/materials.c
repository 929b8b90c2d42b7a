// The materials of obstacles and of tile numbers, in one hash table with linear probing that is at
// most half full.
#include "view/state.h"

#include <string.h>

enum { FIRST_MATERIAL_SLOTS = 32, MOST_NUMBERED_CELLS = 1 << 28 };

// Ids are below 2^53, so this is none of them.
static uint64_t key_of_tile(uint32_t tile) { return (uint64_t)1 << 63 | tile; }

// ---- The table ----

static size_t first_material_slot(const sl_view *view, uint64_t key) {
  return sl_id_hash(key) & (view->materials.capacity - 1);
}

// The key's slot, or the free one where it would go.
static sl_material_entry *material_slot(const sl_view *view, uint64_t key) {
  SL_ASSERT(view->materials.count < view->materials.capacity);
  sl_material_entry *slots = view->materials.items;
  size_t i = first_material_slot(view, key);
  while (slots[i].key != key && slots[i].key != 0) i = (i + 1) & (view->materials.capacity - 1);
  return &slots[i];
}

static sl_material_entry *find_material_entry(const sl_view *view, uint64_t key) {
  if (view->materials.count == 0) return NULL;
  sl_material_entry *slot = material_slot(view, key);
  return slot->key != 0 ? slot : NULL;
}

static bool grow_materials(sl_view *view) {
  sl_material_entry *old = view->materials.items;
  size_t old_capacity = view->materials.capacity;
  size_t capacity = old_capacity ? 2 * old_capacity : FIRST_MATERIAL_SLOTS;
  sl_material_entry *slots = sl_allocate(&view->allocator, capacity, sizeof *slots);
  if (!slots) return false;
  for (size_t i = 0; i < capacity; i++) slots[i] = (sl_material_entry){0};
  view->materials.items = slots;
  view->materials.capacity = capacity;
  for (size_t i = 0; i < old_capacity; i++)
    if (old[i].key != 0) *material_slot(view, old[i].key) = old[i];
  sl_release(&view->allocator, old, old_capacity, sizeof *old);
  return true;
}

// NULL if memory runs out.
static sl_material_entry *ensure_material_entry(sl_view *view, uint64_t key) {
  sl_material_entry *slot = find_material_entry(view, key);
  if (slot) return slot;
  if (2 * view->materials.count >= view->materials.capacity && !grow_materials(view)) return NULL;
  slot = material_slot(view, key);
  *slot = (sl_material_entry){.key = key, .material = sl_material_default()};
  view->materials.count++;
  return slot;
}

// Knuth's Algorithm 6.4R: later entries move back into the hole, if their search passes it.
static void remove_material_entry(sl_view *view, sl_material_entry *entry) {
  SL_FREE_ARRAY(&view->allocator, entry->tiles);
  sl_material_entry *slots = view->materials.items;
  size_t wrap = view->materials.capacity - 1;
  size_t hole = (size_t)(entry - slots);
  for (size_t i = (hole + 1) & wrap; slots[i].key != 0; i = (i + 1) & wrap) {
    if (((i - first_material_slot(view, slots[i].key)) & wrap) < ((i - hole) & wrap)) continue;
    slots[hole] = slots[i];
    hole = i;
  }
  slots[hole] = (sl_material_entry){0};
  view->materials.count--;
}

void sl_free_materials(sl_view *view) {
  for (size_t i = 0; i < view->materials.capacity; i++)
    SL_FREE_ARRAY(&view->allocator, view->materials.items[i].tiles);
  SL_FREE_ARRAY(&view->allocator, view->materials);
}

// ---- Setting ----

static sl_status store_material(sl_view *view, uint64_t key, const sl_material *material) {
  sl_material_entry *entry = find_material_entry(view, key);
  if (material) {
    sl_status status =
        sl_first_fault(sl_number_check(material->base), sl_option_check(material->height));
    if (status == SL_OK) status = sl_surface_check(view, material->side);
    if (status == SL_OK) status = sl_surface_check(view, material->top);
    if (status != SL_OK) return status;
    entry = ensure_material_entry(view, key);
    if (!entry) return SL_ERROR_MEMORY;
    bool literal = material->literal;
    entry->material = (sl_material){sl_literal_surface(material->side, literal),
                                    sl_literal_surface(material->top, literal), material->base,
                                    sl_literal_size(material->height, literal), true};
  } else if (entry) {
    remove_material_entry(view, entry);
  }
  view->knows_tallest_top = view->prepared = false;
  return SL_OK;
}

static bool could_be_an_id(sl_id id) { return id != SL_NO_ID && id < key_of_tile(0); }

sl_status sl_view_set_material(sl_view *view, sl_id id, const sl_material *material) {
  return could_be_an_id(id) ? store_material(view, id, material) : SL_ERROR_STALE_ID;
}

sl_status sl_view_set_tile_material(sl_view *view, uint32_t tile, const sl_material *material) {
  return tile != SL_NO_TILE ? store_material(view, key_of_tile(tile), material) : SL_ERROR_ARGUMENT;
}

sl_status sl_view_set_tiles(sl_view *view, sl_id grid, size_t first_cell, const uint32_t *tiles,
                            size_t count) {
  if (!could_be_an_id(grid)) return SL_ERROR_STALE_ID;
  if (first_cell > MOST_NUMBERED_CELLS || count > MOST_NUMBERED_CELLS - first_cell)
    return SL_ERROR_LIMIT;
  if (count == 0) return SL_OK;
  sl_material_entry *entry = ensure_material_entry(view, grid);
  if (!entry || !SL_RESERVE(&view->allocator, entry->tiles, first_cell + count))
    return SL_ERROR_MEMORY;
  while (entry->tiles.count < first_cell + count)
    entry->tiles.items[entry->tiles.count++] = SL_NO_TILE;
  memcpy(entry->tiles.items + first_cell, tiles, count * sizeof *tiles);
  view->prepared = false;
  return SL_OK;
}

// ---- Reading ----

const sl_material_entry *sl_material_entry_of(const sl_view *view, sl_id id) {
  const sl_material_entry *entry = find_material_entry(view, id);
  return entry ? entry : &view->usual_material;
}

uint32_t sl_tile_of(const sl_view *view, const sl_material_entry *grid, uint32_t cell) {
  uint32_t tile = cell < grid->tiles.count ? grid->tiles.items[cell] : SL_NO_TILE;
  return find_material_entry(view, key_of_tile(tile)) ? tile : SL_NO_TILE;
}

const sl_material *sl_material_of(const sl_view *view, sl_id id, uint32_t tile) {
  return &sl_material_entry_of(view, tile == SL_NO_TILE ? id : key_of_tile(tile))->material;
}

double sl_tallest_top(sl_view *view) {
  if (view->knows_tallest_top) return view->tallest_top;
  view->knows_tallest_top = true;
  view->tallest_top = view->look.wall_height;
  for (size_t i = 0; i < view->materials.capacity; i++)
    view->tallest_top =
        sl_max(view->tallest_top, sl_material_top(view, &view->materials.items[i].material));
  return view->tallest_top;
}
