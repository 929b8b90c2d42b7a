#include "view/prisms.h"

#include "view/boundaries.h"

void sl_forget_faces(sl_face_cache *cache) {
  cache->marks.count = 0;
  for (size_t i = 0; i < SL_CACHED_PRISMS; i++) cache->prisms[i].id = SL_NO_ID;
  for (size_t i = 0; i < SL_CACHED_FACES; i++) cache->faces[i].id = SL_NO_ID;
}

// ---- Prisms ----

sl_plane sl_plane_at(const sl_camera *camera, sl_skin skin, double height, sl_vec2 origin,
                     sl_vec2 turn) {
  sl_vec2 offset = sl_sub(camera->position, origin);
  sl_vec2 eye = {sl_dot(offset, turn) / skin.size.x, sl_cross(turn, offset) / skin.size.y};
  eye = sl_add(eye, skin.offset);
  return (sl_plane){.receiver = SL_ON_WALLS,
                    .skin = skin,
                    .drop = camera->eye - height,
                    .eye = {eye.x - floor(eye.x), eye.y - floor(eye.y)},
                    .turn = turn,
                    .rows = {camera->height, 0}};
}

static bool add_prism_plane(sl_view *view, sl_surface surface, double height, sl_prism *prism) {
  sl_skin skin;
  if (sl_skin_of(view, surface, SL_TEXTURE_BRICK, &skin) != SL_OK) return false;
  if (skin.see_through) return true;
  if (!SL_RESERVE(&view->allocator, view->planes, view->planes.count + 1)) return false;
  prism->plane = (uint32_t)view->planes.count++;
  sl_plane *plane = &view->planes.items[prism->plane];
  *plane = sl_plane_at(&view->camera, skin, height, prism->info.position,
                       sl_direction(prism->info.angle));
  plane->id = prism->id;
  plane->grid = prism->grid;
  return true;
}

bool sl_learn_prism(sl_view *view, const sl_scene *scene, sl_id id, uint32_t tile,
                    sl_prism *prism) {
  const sl_camera *camera = &view->camera;
  const sl_material *material = sl_material_of(view, id, tile);
  sl_surface side = sl_surface_over(material->side, view->wall_surface);
  if (sl_skin_of(view, side, SL_TEXTURE_BRICK, &prism->skin) != SL_OK) return false;
  (void)sl_scene_get(scene, id, &prism->info);
  prism->id = id;
  prism->tile = tile;
  prism->entry = sl_material_entry_of(view, id);
  prism->grid = sl_cell_frame_of(&prism->info);
  prism->base = material->base;
  prism->low = sl_max(material->base, 0);
  prism->high = sl_min(sl_material_top(view, material), camera->roof);
  prism->plane = 0;
  prism->hides_planes = !prism->skin.see_through && prism->low == 0 &&
                        prism->high >= (view->look.sky ? camera->eye : camera->roof);
  prism->hides_the_rest = prism->hides_planes && prism->high >= camera->tallest;

  sl_shape_kind kind = prism->info.is_tiles ? SL_POLYGON : prism->info.shape.kind;
  if ((kind != SL_POLYGON && kind != SL_CIRCLE) || prism->low >= prism->high) return true;
  sl_surface top = sl_surface_over(material->top, side);
  if (prism->high < camera->eye) return add_prism_plane(view, top, prism->high, prism);
  if (prism->low > camera->eye) return add_prism_plane(view, top, prism->low, prism);
  return true;
}

// ---- Faces ----

// Repeats to a unit, stretched so that a whole number fit in `length`. A length of under two thirds
// of a repeat would squash it too much.
static double fitted_rate(double length, double repeat) {
  return 3 * length < 2 * repeat ? 1 / repeat : floor(length / repeat + 0.5) / length;
}

// Where whole repeats fit a cell, each side starts afresh. Otherwise the texture follows x + y,
// which is the same on both sides of every corner.
static void unwrap_tiles(const sl_prism *prism, sl_vec2 eye, sl_prism_face *face) {
  sl_vec2 cell = prism->info.tiles.cell_size;
  double repeat = prism->skin.size.x;
  bool level = face->edge == SL_SIDE_TOP || face->edge == SL_SIDE_BOTTOM;
  sl_vec2 turn = sl_direction(prism->info.angle);
  face->tangent = level ? turn : sl_perp(turn);
  face->start = sl_sub(prism->info.position, eye);
  face->mirrors = 3 * sl_min(cell.x, cell.y) >= 2 * repeat;
  face->rate = face->mirrors ? fitted_rate(level ? cell.x : cell.y, repeat) : 1 / repeat;
  face->run = face->mirrors ? face->tangent : sl_add(turn, sl_perp(turn));
}

static void unwrap_circle(const sl_prism *prism, sl_vec2 eye, sl_prism_face *face) {
  double rim = sl_max(2 * SL_PI * prism->info.shape.radius, SL_LEAST_SIZE);
  face->round = true;
  face->tangent = sl_direction(prism->info.angle);
  face->start = sl_sub(sl_shape_points(&prism->info.shape)[0], eye);
  face->rate = sl_max(fitted_rate(rim, prism->skin.size.x), 1 / rim);
}

static void unwrap_edge(sl_view *view, const sl_prism *prism, sl_prism_face *face) {
  const sl_shape *shape = &prism->info.shape;
  const sl_vec2 *points = sl_shape_points(shape);
  double repeat = prism->skin.size.x;
  const sl_perimeter_mark *place =
      sl_perimeter_mark_at(&view->faces->marks, prism->id, shape, face->edge, repeat);
  sl_vec2 along = sl_ring_edge_vector(points, place->ring, face->edge);
  double length = sl_length(along);
  face->rate = fitted_rate(place->length, repeat);
  double u = place->distance * face->rate;
  face->u = u - floor(u);
  face->start = sl_sub(points[face->edge], view->camera.position);
  face->run = face->tangent = length > 0 ? sl_scale(along, 1 / length) : view->camera.right;
  if (prism->plane) {
    // The cut that joins a hole to its outline has the solid on both sides.
    const double unlikely_corner = 0.382; // No simple fraction, where another ring might touch.
    sl_vec2 point = sl_step(points[face->edge], along, unlikely_corner);
    sl_vec2 across = sl_perp(face->tangent);
    face->parts_solid = sl_solid_lies_towards(&prism->info, point, across) !=
                        sl_solid_lies_towards(&prism->info, point, sl_negate(across));
  }
}

void sl_learn_face(sl_view *view, const sl_prism *prism, uint32_t edge, sl_prism_face *face) {
  *face = (sl_prism_face){
      .id = prism->id, .tile = prism->tile, .edge = edge, .parts_solid = true, .mirrors = true};
  if (prism->info.is_tiles) unwrap_tiles(prism, view->camera.position, face);
  else if (prism->info.shape.kind == SL_CIRCLE) unwrap_circle(prism, view->camera.position, face);
  else unwrap_edge(view, prism, face);
}
