#include "view/faces.h"

// Outlines up to this long are measured afresh; longer ones are remembered from frame to frame.
enum { SHORT_OUTLINE = 64 };

void sl_forget_faces(sl_face_cache *cache) {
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
  const sl_dressing *dressing = sl_dressing_find(view, id);
  sl_material material = dressing ? dressing->material : (sl_material){0};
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
  double column = sl_dot(offset, turn) / info->tiles.cell_size.x;
  double row = sl_cross(turn, offset) / info->tiles.cell_size.y;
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
static void unwrap_tiles(const sl_body *body, sl_vec2 eye, sl_face *face) {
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

static void unwrap_circle(const sl_body *body, sl_vec2 eye, sl_face *face) {
  double rim = sl_max(2 * SL_PI * body->info.shape.radius, SL_LEAST_SIZE);
  face->round = true;
  face->tangent = sl_direction(body->info.angle);
  face->start = sl_sub(sl_shape_points(&body->info.shape)[0], eye);
  face->rate = sl_max(fitted_rate(rim, body->skin.size.x), 1 / rim);
}

typedef struct outline_ring {
  size_t first, end;
} outline_ring;

static outline_ring ring_of_edge(const sl_shape *shape, size_t edge) {
  if (!shape->ring_ends) return (outline_ring){0, shape->count};
  size_t low = 0;
  size_t high = shape->ring_count - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (shape->ring_ends[middle] > edge) high = middle;
    else low = middle + 1;
  }
  return (outline_ring){low ? shape->ring_ends[low - 1] : 0, shape->ring_ends[low]};
}

static sl_vec2 ring_edge_vector(const sl_vec2 *points, outline_ring ring, size_t edge) {
  return sl_sub(points[edge + 1 < ring.end ? edge + 1 : ring.first], points[edge]);
}

// Sets distances[i] to the length of the ring up to the end of its edge i.
static void measure_ring(const sl_vec2 *points, outline_ring ring, double *distances) {
  double sum = 0;
  for (size_t i = ring.first; i < ring.end; i++)
    distances[i - ring.first] = sum += sl_length(ring_edge_vector(points, ring, i));
}

// The distances along a long ring. A scene does not say when a shape changes, but textures meet at
// every corner in sight so long as each edge in sight is as long as it was.
static const double *remembered_ring(sl_view *view, const sl_body *body, outline_ring ring,
                                     size_t edge, double length) {
  const sl_shape *shape = &body->info.shape;
  sl_dressing *dressing = sl_dressing_ensure(view, body->id);
  if (!dressing || !SL_RESERVE(&view->allocator, dressing->distances, shape->count)) return NULL;
  double *all = dressing->distances.items;
  while (dressing->distances.count < shape->count) all[dressing->distances.count++] = -1;
  double remembered = all[edge] - (edge > ring.first ? all[edge - 1] : 0);
  if (all[ring.end - 1] < all[edge] || !(fabs(remembered - length) < body->skin.size.x * 0x1p-16))
    measure_ring(sl_shape_points(shape), ring, all + ring.first);
  return all + ring.first;
}

static bool unwrap_edge(sl_view *view, const sl_body *body, sl_face *face) {
  const sl_shape *shape = &body->info.shape;
  const sl_vec2 *points = sl_shape_points(shape);
  outline_ring ring = ring_of_edge(shape, face->edge);
  sl_vec2 along = ring_edge_vector(points, ring, face->edge);
  double length = sl_length(along);

  double measured[SHORT_OUTLINE];
  const double *distances = measured;
  size_t count = ring.end - ring.first;
  if (count <= SHORT_OUTLINE) measure_ring(points, ring, measured);
  else distances = remembered_ring(view, body, ring, face->edge, length);
  if (!distances) return false;

  bool closed = shape->kind != SL_CHAIN || sl_same(points[ring.first], points[ring.end - 1]);
  face->rate = fitted_rate(closed ? distances[count - 1] : 0, body->skin.size.x);
  double u = (distances[face->edge - ring.first] - length) * face->rate;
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
  return true;
}

bool sl_learn_face(sl_view *view, const sl_body *body, uint32_t edge, sl_face *face) {
  *face = (sl_face){.id = body->id, .edge = edge, .parts_solid = true, .mirrors = true};
  if (body->info.is_tiles) unwrap_tiles(body, view->camera.position, face);
  else if (body->info.shape.kind == SL_CIRCLE) unwrap_circle(body, view->camera.position, face);
  else return unwrap_edge(view, body, face);
  return true;
}
