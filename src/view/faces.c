#include "view/faces.h"

void sl_forget_faces(sl_face_cache *cache) {
  cache->milestones.count = 0;
  for (size_t i = 0; i < SL_CACHED_BODIES; i++) cache->bodies[i].id = SL_NO_ID;
  for (size_t i = 0; i < SL_CACHED_FACES; i++) cache->faces[i].id = SL_NO_ID;
}

// ---- Bodies ----

sl_plane sl_plane_at(const sl_camera *camera, sl_skin skin, double height, sl_vec2 origin,
                     sl_vec2 turn) {
  sl_vec2 offset = sl_sub(camera->position, origin);
  sl_vec2 eye = {sl_dot(offset, turn) / skin.size.x, sl_cross(turn, offset) / skin.size.y};
  return (sl_plane){.skin = skin,
                    .drop = camera->eye - height,
                    .eye = {eye.x - floor(eye.x), eye.y - floor(eye.y)},
                    .turn = turn,
                    .rows = {camera->height, 0}};
}

static bool add_body_plane(sl_view *view, const sl_material *material, double height,
                           sl_body *body) {
  sl_surface side = material->side;
  if (side.texture == SL_TEXTURE_DEFAULT && side.color.a == 0) side = view->look.walls;
  side.size = body->skin.size.y;
  sl_skin skin;
  if (sl_skin_of(view, material->top, side, SL_TEXTURE_BRICK, &skin) != SL_OK) return false;
  if (skin.see_through) return true;
  if (!SL_RESERVE(&view->allocator, view->planes, view->planes.count + 1)) return false;
  body->plane = (uint32_t)view->planes.count++;
  view->planes.items[body->plane] =
      sl_plane_at(&view->camera, skin, height, body->info.position, sl_direction(body->info.angle));
  return true;
}

bool sl_learn_body(sl_view *view, const sl_scene *scene, sl_id id, sl_body *body) {
  const sl_camera *camera = &view->camera;
  sl_material material = *sl_material_of(view, id);
  (void)sl_scene_get(scene, id, &body->info);
  if (sl_skin_of(view, material.side, view->look.walls, SL_TEXTURE_BRICK, &body->skin) != SL_OK)
    return false;
  body->id = id;
  body->base = material.base;
  body->low = sl_max(material.base, 0);
  body->high = sl_min(sl_material_top(view, &material), camera->roof);
  body->plane = 0;
  body->hides_the_rest = !body->skin.see_through && body->low == 0 &&
                         body->high >= sl_max(camera->tallest, camera->eye);

  sl_shape_kind kind = body->info.is_tiles ? SL_POLYGON : body->info.shape.kind;
  if ((kind != SL_POLYGON && kind != SL_CIRCLE) || body->low >= body->high) return true;
  if (body->high < camera->eye) return add_body_plane(view, &material, body->high, body);
  if (body->low > camera->eye) return add_body_plane(view, &material, body->low, body);
  return true;
}

bool sl_body_lies_towards(const sl_body *body, sl_vec2 point, sl_vec2 direction) {
  const sl_obstacle_info *info = &body->info;
  double hair = 0x1p-38 * sl_max(sl_magnitude(info->bounds.min), sl_magnitude(info->bounds.max));
  point = sl_step(point, direction, hair / sl_magnitude(direction));
  if (!info->is_tiles) return sl_contains_point(&info->shape, point) != info->options.room;
  sl_vec2 turn = sl_direction(info->angle);
  sl_vec2 offset = sl_sub(point, info->position);
  double column = sl_dot(offset, turn) / info->tiles.cell_size.x - info->tiles.first_column;
  double row = sl_cross(turn, offset) / info->tiles.cell_size.y - info->tiles.first_row;
  return sl_min(column, row) >= 0 && column < info->tiles.columns && row < info->tiles.rows &&
         info->tiles.solid[(size_t)row * info->tiles.columns + (size_t)column];
}

// ---- Faces ----

// Repeats to a unit, stretched so that a whole number fit in `length`. A length of under two thirds
// of a repeat would squash it too much.
static double fitted_rate(double length, double repeat) {
  return 3 * length < 2 * repeat ? 1 / repeat : floor(length / repeat + 0.5) / length;
}

// Where whole repeats fit a cell, each side starts afresh. Otherwise the texture follows x + y,
// which is the same on both sides of every corner.
static void unwrap_tiles(const sl_body *body, sl_vec2 eye, sl_facade *face) {
  sl_vec2 cell = body->info.tiles.cell_size;
  double repeat = body->skin.size.x;
  bool level = face->edge == SL_SIDE_TOP || face->edge == SL_SIDE_BOTTOM;
  sl_vec2 turn = sl_direction(body->info.angle);
  face->tangent = level ? turn : sl_perp(turn);
  face->start = sl_sub(body->info.position, eye);
  face->mirrors = 3 * sl_min(cell.x, cell.y) >= 2 * repeat;
  face->rate = face->mirrors ? fitted_rate(level ? cell.x : cell.y, repeat) : 1 / repeat;
  face->run = face->mirrors ? face->tangent : sl_add(turn, sl_perp(turn));
}

static void unwrap_circle(const sl_body *body, sl_vec2 eye, sl_facade *face) {
  double rim = sl_max(2 * SL_PI * body->info.shape.radius, SL_LEAST_SIZE);
  face->round = true;
  face->tangent = sl_direction(body->info.angle);
  face->start = sl_sub(sl_shape_points(&body->info.shape)[0], eye);
  face->rate = sl_max(fitted_rate(rim, body->skin.size.x), 1 / rim);
}

static void unwrap_edge(sl_view *view, const sl_body *body, sl_facade *face) {
  const sl_shape *shape = &body->info.shape;
  const sl_vec2 *points = sl_shape_points(shape);
  double repeat = body->skin.size.x;
  const sl_milestone *place =
      sl_milestone_at(&view->faces->milestones, body->id, shape, face->edge, repeat);
  sl_vec2 along = sl_ring_edge_vector(points, place->ring, face->edge);
  double length = sl_length(along);
  face->rate = fitted_rate(place->length, repeat);
  double u = place->distance * face->rate;
  face->u = u - floor(u);
  face->start = sl_sub(points[face->edge], view->camera.position);
  face->run = face->tangent = length > 0 ? sl_scale(along, 1 / length) : view->camera.right;
  if (body->plane) {
    // The cut that joins a hole to its outline has the solid on both sides.
    sl_vec2 point = sl_step(points[face->edge], along, 0.382);
    sl_vec2 across = sl_perp(face->tangent);
    face->parts_solid = sl_body_lies_towards(body, point, across) !=
                        sl_body_lies_towards(body, point, sl_negate(across));
  }
}

void sl_learn_face(sl_view *view, const sl_body *body, uint32_t edge, sl_facade *face) {
  *face = (sl_facade){.id = body->id, .edge = edge, .parts_solid = true, .mirrors = true};
  if (body->info.is_tiles) unwrap_tiles(body, view->camera.position, face);
  else if (body->info.shape.kind == SL_CIRCLE) unwrap_circle(body, view->camera.position, face);
  else unwrap_edge(view, body, face);
}
