// A view's life, its textures and its look.
#include "view/patterns.h"
#include "view/prisms.h"

sl_view *sl_view_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_view *view = sl_allocate(&chosen, 1, sizeof *view);
  if (!view) return NULL;
  *view = (sl_view){.allocator = chosen,
                    .usual_material.material = sl_material_default(),
                    .painter = sl_painter_create(&chosen),
                    .lamp_region = sl_region_create(&chosen),
                    .fan = sl_fan_create(&chosen),
                    .faces = sl_allocate(&chosen, 1, sizeof *view->faces)};
  if (view->painter && view->lamp_region && view->fan && view->faces) return view;
  sl_view_destroy(view);
  return NULL;
}

void sl_view_destroy(sl_view *view) {
  if (!view) return;
  sl_allocator allocator = view->allocator;
  sl_free_lamps(view);
  sl_free_materials(view);
  SL_FREE_ARRAY(&allocator, view->atlas.texels);
  SL_FREE_ARRAY(&allocator, view->atlas.added);
  SL_FREE_ARRAY(&allocator, view->strips);
  SL_FREE_ARRAY(&allocator, view->wall_depths);
  SL_FREE_ARRAY(&allocator, view->walls);
  SL_FREE_ARRAY(&allocator, view->glass);
  SL_FREE_ARRAY(&allocator, view->planes);
  SL_FREE_ARRAY(&allocator, view->patches);
  SL_FREE_ARRAY(&allocator, view->billboards);
  SL_FREE_ARRAY(&allocator, view->strip_billboards);
  SL_FREE_ARRAY(&allocator, view->gaps);
  SL_FREE_ARRAY(&allocator, view->around_start);
  SL_FREE_ARRAY(&allocator, view->slabs);
  SL_FREE_ARRAY(&allocator, view->eye_slabs);
  sl_painter_destroy(view->painter);
  sl_region_destroy(view->lamp_region);
  sl_fan_destroy(view->fan);
  sl_release(&allocator, view->faces, 1, sizeof *view->faces);
  sl_release(&allocator, view, 1, sizeof *view);
}

sl_status sl_view_add_texture(sl_view *view, const sl_image *image, sl_texture *texture) {
  return sl_atlas_add(&view->atlas, &view->allocator, image, texture);
}

sl_status sl_view_update_texture(sl_view *view, sl_texture texture, const sl_image *image) {
  sl_status status = sl_atlas_update(&view->atlas, &view->allocator, texture, image);
  if (status == SL_OK) view->prepared = false;
  return status;
}

sl_status sl_view_fill_texture(sl_view *view, sl_texture texture) {
  sl_status status = sl_atlas_fill(&view->atlas, texture);
  if (status == SL_OK) view->prepared = false;
  return status;
}

sl_status sl_view_remove_texture(sl_view *view, sl_texture texture) {
  sl_status status = sl_atlas_remove(&view->atlas, texture);
  if (status == SL_OK) view->prepared = false;
  return status;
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

static sl_status check_look(sl_view *view, const sl_look *look) {
  sl_status status =
      sl_first_fault(sl_option_check(look->wall_height), sl_option_check(look->light_height));
  if (!(look->fog_distance > SL_MAX_COORDINATE))
    status = sl_first_fault(status, sl_option_check(look->fog_distance));
  const sl_surface surfaces[] = {look->walls, look->floor, look->ceiling};
  for (size_t i = 0; i < 3 && status == SL_OK; i++) status = sl_surface_check(view, surfaces[i]);
  return status;
}

sl_status sl_view_set_look(sl_view *view, const sl_scene *scene, const sl_look *look) {
  sl_look chosen = look ? *look : (sl_look){0};
  sl_status status = check_look(view, &chosen);
  if (status != SL_OK) return status;

  bool literal = chosen.literal;
  double wall = sl_literal_size(chosen.wall_height, literal);
  if (wall == SL_AUTO) wall = suitable_wall_height(scene);
  wall = chosen.wall_height = sl_clamp(wall, SL_LEAST_SIZE, SL_MAX_COORDINATE);
  chosen.light_height = sl_option_or(chosen.light_height, literal, 0.85 * wall);
  chosen.fog_distance = sl_option_or(chosen.fog_distance, literal, wall * (chosen.sky ? 24 : 9));
  chosen.fog = sl_color_or(chosen.fog, chosen.sky ? SL_HORIZON_COLOR : 0x12141c);
  view->look = chosen;
  view->wall_surface = sl_literal_surface(chosen.walls, literal);
  view->has_look = true;
  view->knows_tallest_top = view->prepared = false;
  return SL_OK;
}

sl_status sl_view_ensure_look(sl_view *view, const sl_scene *scene) {
  return view->has_look ? SL_OK : sl_view_set_look(view, scene, NULL);
}

sl_look sl_view_look(const sl_view *view) { return view->look; }
