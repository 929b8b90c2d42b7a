// A view's life, and its look.
#include "view/faces.h"
#include "view/patterns.h"

sl_view *sl_view_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_view *view = sl_allocate(&chosen, 1, sizeof *view);
  if (!view) return NULL;
  *view = (sl_view){.allocator = chosen,
                    .painter = sl_painter_create(&chosen),
                    .fan = sl_fan_create(&chosen),
                    .faces = sl_allocate(&chosen, 1, sizeof *view->faces)};
  if (view->painter && view->fan && view->faces) return view;
  sl_view_destroy(view);
  return NULL;
}

void sl_view_destroy(sl_view *view) {
  if (!view) return;
  sl_allocator allocator = view->allocator;
  for (size_t i = 0; i < view->lamps.count; i++)
    SL_FREE_ARRAY(&allocator, view->lamps.items[i].mask);
  SL_FREE_ARRAY(&allocator, view->atlas.texels);
  SL_FREE_ARRAY(&allocator, view->atlas.added);
  SL_FREE_ARRAY(&allocator, view->dressings);
  SL_FREE_ARRAY(&allocator, view->lamps);
  SL_FREE_ARRAY(&allocator, view->lamp_scratch);
  SL_FREE_ARRAY(&allocator, view->lamps_in_view);
  SL_FREE_ARRAY(&allocator, view->strips);
  SL_FREE_ARRAY(&allocator, view->walls);
  SL_FREE_ARRAY(&allocator, view->glass);
  SL_FREE_ARRAY(&allocator, view->planes);
  SL_FREE_ARRAY(&allocator, view->patches);
  SL_FREE_ARRAY(&allocator, view->billboards);
  SL_FREE_ARRAY(&allocator, view->strip_billboards);
  SL_FREE_ARRAY(&allocator, view->gaps);
  SL_FREE_ARRAY(&allocator, view->around_eye);
  SL_FREE_ARRAY(&allocator, view->slabs);
  SL_FREE_ARRAY(&allocator, view->eye_slabs);
  sl_painter_destroy(view->painter);
  sl_fan_destroy(view->fan);
  sl_release(&allocator, view->faces, 1, sizeof *view->faces);
  sl_release(&allocator, view, 1, sizeof *view);
}

sl_status sl_view_add_texture(sl_view *view, const sl_image *image, sl_texture *texture) {
  return sl_atlas_add(&view->atlas, &view->allocator, image, texture);
}

sl_status sl_surface_check(sl_view *view, sl_surface surface) {
  sl_status status = sl_size_check(surface.size);
  if (status != SL_OK || surface.texture == SL_TEXTURE_DEFAULT) return status;
  sl_atlas_entry entry;
  return sl_atlas_find(&view->atlas, &view->allocator, surface.texture, &entry);
}

sl_status sl_skin_of(sl_view *view, sl_surface surface, sl_surface otherwise, sl_texture usual,
                     sl_skin *skin) {
  double size = sl_size_or(surface.size, sl_size_or(otherwise.size, view->look.wall_height));
  if (surface.texture == SL_TEXTURE_DEFAULT && surface.color.a == 0) surface = otherwise;
  if (surface.texture == SL_TEXTURE_DEFAULT)
    surface.texture = surface.color.a ? SL_TEXTURE_PLAIN : usual;
  sl_atlas_entry entry;
  sl_status status = sl_atlas_find(&view->atlas, &view->allocator, surface.texture, &entry);
  if (status != SL_OK) return status;
  uint32_t opacity = surface.color.a ? surface.color.a : 255;
  *skin = (sl_skin){entry.full,
                    {size * entry.aspect, size},
                    sl_rgbf_of(surface.color),
                    opacity,
                    entry.see_through || opacity < 255};
  return SL_OK;
}

// ---- A wall height to suit a scene ----

// Valid lengths run from 2^-100 to 2^52. Each doubling is split in four.
enum { SHORTEST_LENGTH_BITS = -100, LENGTH_CLASSES = 4 * 156 };

typedef struct length_tally {
  size_t counts[LENGTH_CLASSES];
  size_t total;
} length_tally;

static void tally_length(length_tally *tally, double length) {
  if (length < SL_LEAST_SIZE) return;
  int exponent = 0;
  double fraction = frexp(length, &exponent);
  tally->counts[4 * (exponent - SHORTEST_LENGTH_BITS) + (int)(fraction * 8) - 4]++;
  tally->total++;
}

static void tally_edge(void *tally, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  (void)edge;
  tally_length(tally, sl_length(sl_sub(b, a)));
}

// A tile; or else twice the middling edge, within bounds that the size of the scene sets.
static double suitable_wall_height(const sl_scene *scene) {
  length_tally tally = {{0}, 0};
  double cell = 0;
  for (sl_id id = sl_scene_next(scene, SL_NO_ID); id != SL_NO_ID; id = sl_scene_next(scene, id)) {
    sl_obstacle_info info;
    (void)sl_scene_get(scene, id, &info);
    if (info.is_tiles) cell = sl_max(cell, sl_magnitude(info.tiles.cell_size));
    else if (info.shape.kind == SL_CIRCLE) tally_length(&tally, 2 * info.shape.radius);
    else (void)sl_scene_each_edge(scene, id, tally_edge, &tally);
  }
  if (cell > 0) return cell;
  if (tally.total == 0) return 1;

  int middle = 0;
  for (size_t below = tally.counts[0]; 2 * below < tally.total;) below += tally.counts[++middle];
  double edge = ldexp((middle % 4 + 4) / 8.0, middle / 4 + SHORTEST_LENGTH_BITS);
  sl_box bounds = sl_scene_summarize(scene).bounds;
  double extent = sl_max(sl_max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y), edge);
  // Finely cut curves have edges far shorter than the spaces between them.
  double spacing = 0.6 * extent / sqrt((double)tally.total);
  return sl_min(sl_max(2 * edge, sl_min(spacing, 16 * edge)), extent / 6);
}

// ---- The look ----

sl_status sl_view_set_look(sl_view *view, const sl_scene *scene, const sl_look *look) {
  sl_look chosen = look ? *look : (sl_look){0};
  sl_status status =
      sl_first_fault(sl_size_check(chosen.wall_height), sl_reach_check(chosen.fog_distance));
  status = sl_first_fault(status, sl_size_check(chosen.light_height));
  const sl_surface surfaces[] = {chosen.walls, chosen.floor, chosen.ceiling};
  for (size_t i = 0; i < 3 && status == SL_OK; i++) status = sl_surface_check(view, surfaces[i]);
  if (status != SL_OK) return status;

  if (chosen.wall_height == 0)
    chosen.wall_height = sl_min(suitable_wall_height(scene), SL_MAX_COORDINATE);
  chosen.wall_height = sl_size_or(chosen.wall_height, 0);
  chosen.light_height = sl_size_or(chosen.light_height, 0.85 * chosen.wall_height);
  chosen.fog_distance = sl_size_or(chosen.fog_distance, chosen.wall_height * (chosen.sky ? 24 : 9));
  if (chosen.fog.a == 0) chosen.fog = sl_rgb(chosen.sky ? SL_HORIZON_COLOR : 0x12141c);
  view->look = chosen;
  view->tallest_top = 0;
  view->prepared = false;
  return SL_OK;
}

sl_status sl_view_ensure_look(sl_view *view, const sl_scene *scene) {
  return view->look.wall_height > 0 ? SL_OK : sl_view_set_look(view, scene, NULL);
}

sl_look sl_view_look(const sl_view *view) { return view->look; }
