#include "move/walls.h"

#include "scene/solid.h"

// A still solid that is this many times the mover's size each way has room to walk about in.
enum { ROOMY_SIZES = 4 };

typedef struct wall_source {
  const sl_move_state *move;
  sl_box positions;
  sl_box reach;         // All that the mover could touch from those positions.
  sl_wall_cache *cache; // Where the walls go. If it is NULL they go to `visit`.
  sl_wall_visitor *visit;
  void *context;
  sl_near_wall scratch;
} wall_source;

bool sl_can_swallow(const sl_move_state *move, const sl_obstacle *obstacle) {
  if (obstacle->options.room) return false;
  sl_vec2 sides = sl_sub(obstacle->bounds.max, obstacle->bounds.min);
  return obstacle->tiles || obstacle->options.moving ||
         sl_min(sides.x, sides.y) <= ROOMY_SIZES * move->body.size;
}

bool sl_near_wall_precedes(const sl_move_state *move, const sl_near_wall *p,
                           const sl_near_wall *q) {
  if (p->id == q->id) return sl_cobstacle_precedes(&p->shape, &q->shape);
  return sl_obstacle_of(move->scene, p->id)->order < sl_obstacle_of(move->scene, q->id)->order;
}

// Sets the tolerances of a wall within `bounds`, and returns the mover's radius against it.
static double fit_tolerances(const sl_move_state *move, sl_box bounds, sl_cobstacle *shape) {
  const sl_mover_body *body = &move->body;
  double magnitude = sl_max(sl_box_magnitude(bounds) + sl_box_magnitude(body->box), 1e-30);
  shape->rounding = SL_CSPACE_ROUNDING * magnitude;
  shape->skin =
      sl_max(sl_min(SL_SKIN_PER_COORDINATE * magnitude, SL_SKIN_PER_THICKNESS * body->thickness),
             SL_LEAST_SKIN_ROUNDINGS * shape->rounding);
  if (body->thickness < 2 * SL_FLAT_SKINS * shape->skin)
    return body->radius + SL_FLAT_SKINS * shape->skin;
  return body->radius + (move->mover ? 0 : SL_CLEARANCE_ROUNDINGS * shape->rounding);
}

// Where the next wall should be built; NULL if the cache is full.
static sl_near_wall *next_wall_slot(wall_source *source) {
  if (!source->cache) return &source->scratch;
  sl_wall_cache *cache = source->cache;
  return cache->count < SL_NEAR_WALLS ? &cache->walls[cache->count++] : NULL;
}

// `corner` is the hull corner that the wall is a rim for, or NULL for an ordinary wall.
static bool emit_near_wall(wall_source *source, const sl_wall *given, sl_box bounds,
                           const sl_hull_corner *corner) {
  const sl_mover_body *body = &source->move->body;
  sl_near_wall *wall = next_wall_slot(source);
  if (!wall) return false;
  bool round = sl_wall_is_round(given);
  sl_cobstacle *shape = &wall->shape;
  sl_cobstacle_init(shape, corner ? corner : body->hull, corner ? 1 : body->count, given->a,
                    round ? given->a : given->b);
  double radius = fit_tolerances(source->move, bounds, shape);
  wall->measured_at = (sl_vec2){HUGE_VAL, HUGE_VAL};
  wall->id = given->id;
  wall->tag = given->tag;
  wall->circle_radius = round ? given->b.x : 0;
  shape->inverted = corner != NULL;
  shape->radius = wall->circle_radius + (corner ? -radius : radius);
  sl_box positions = {sl_sub(bounds.min, body->box.max), sl_sub(bounds.max, body->box.min)};
  wall->box = corner ? source->positions
                     : sl_box_padded(positions, (SL_OVERLAP_SKINS + SL_FLAT_SKINS) * shape->skin);
  if (!source->cache) source->visit(source->context, wall);
  return true;
}

// Whether a circle holds the mover in, and so is a rim, or keeps it out.
static bool is_rim_for_mover(const sl_move_state *move, const sl_wall *circle, sl_box bounds) {
  const sl_obstacle *obstacle = sl_obstacle_of(move->scene, circle->id);
  const sl_mover_body *body = &move->body;
  sl_cobstacle disc;
  sl_cobstacle_init(&disc, body->hull, body->count, circle->a, circle->a);
  double radius = fit_tolerances(move, bounds, &disc);
  double slack = SL_OVERLAP_SKINS * disc.skin + move->misplacement;
  disc.radius = circle->b.x + radius;
  if (obstacle->options.room)
    return sl_cobstacle_proximity(&disc, move->position).distance < -slack;
  if (move->mover && sl_can_swallow(move, obstacle)) return false;
  for (uint32_t i = 0; i < body->count; i++)
    if (sl_length(sl_sub(move->position, sl_cobstacle_corner(&disc, i))) + radius >
        circle->b.x + slack)
      return false;
  return true;
}

static bool emit_circle(wall_source *source, const sl_wall *circle) {
  const sl_mover_body *body = &source->move->body;
  sl_box bounds = sl_box_padded((sl_box){circle->a, circle->a}, circle->b.x);
  sl_vec2 to_min = sl_sub(source->reach.min, circle->a);
  sl_vec2 to_max = sl_sub(source->reach.max, circle->a);
  sl_vec2 furthest = {sl_max(-to_min.x, to_max.x), sl_max(-to_min.y, to_max.y)};
  if (!is_rim_for_mover(source->move, circle, bounds))
    return emit_near_wall(source, circle, bounds, NULL);
  if (sl_length(furthest) < circle->b.x) return true;
  // A convex shape is within a rim when each of its corners is.
  for (uint32_t i = 0; i < body->count; i++)
    if (!emit_near_wall(source, circle, bounds, &body->hull[i])) return false;
  return true;
}

// A bit for each side of the box that the point is beyond (Cohen and Sutherland's outcode). Points
// that share a bit have a bounding box that misses this one.
SL_INLINE unsigned sides_beyond(sl_box box, sl_vec2 p) {
  return (unsigned)(p.x < box.min.x) | (unsigned)(p.x > box.max.x) << 1 |
         (unsigned)(p.y < box.min.y) << 2 | (unsigned)(p.y > box.max.y) << 3;
}

static bool emit_run_walls(void *context, const sl_run *run) {
  wall_source *source = context;
  if (run->id == source->move->carrier) return true;
  if (run->tag & SL_WALL_ROUND) {
    sl_wall circle = {run->points[0], run->points[1], run->id, run->tag, run->layers};
    return emit_circle(source, &circle);
  }
  sl_vec2 center = sl_add(source->move->position, source->move->body.center);
  sl_box spot = {center, center};
  unsigned start_sides = sides_beyond(source->reach, run->points[0]);
  unsigned beyond_center = sides_beyond(spot, run->points[0]);
  for (unsigned k = 0; k < run->count; k++) {
    sl_vec2 end = *sl_run_point(run, k + 1);
    unsigned end_sides = sides_beyond(source->reach, end);
    bool is_near = !(start_sides & end_sides);
    start_sides = end_sides;
    beyond_center &= sides_beyond(spot, end);
    if (!is_near) continue;
    sl_wall wall = sl_run_wall(run, k);
    if (!sl_run_skips(run, &wall) &&
        !emit_near_wall(source, &wall, sl_box_of(wall.a, wall.b), NULL))
      return false;
  }
  if (source->cache && !(run->tag & SL_WALL_TILE)) source->cache->may_hold_center |= !beyond_center;
  return true;
}

static bool emit_walls_near(const sl_move_state *move, sl_box positions, wall_source *source) {
  const sl_mover_body *body = &move->body;
  sl_box reach = {sl_add(positions.min, body->box.min), sl_add(positions.max, body->box.max)};
  double magnitude = sl_box_magnitude(sl_box_union(reach, move->scene->bounds)) + body->size;
  double most_skin = sl_max(SL_SKIN_PER_THICKNESS * body->thickness,
                            SL_LEAST_SKIN_ROUNDINGS * SL_CSPACE_ROUNDING * magnitude);
  source->move = move;
  source->positions = positions;
  source->reach = sl_box_padded(reach, (SL_OVERLAP_SKINS + SL_FLAT_SKINS) * most_skin);
  return sl_each_run_in_box(move->scene, source->reach, &move->filter, emit_run_walls, source);
}

bool sl_gather_walls(sl_move_state *move, sl_box box) {
  wall_source source;
  source.cache = &move->cache;
  move->cache.count = 0;
  move->cache.may_hold_center = false;
  bool fits = emit_walls_near(move, box, &source);
  move->cache.box = fits ? box : sl_box_empty();
  move->cache.may_hold_center |= !fits;
  return fits;
}

void sl_stream_walls(const sl_move_state *move, sl_box box, sl_wall_visitor *visit, void *context) {
  wall_source source = {.visit = visit, .context = context};
  emit_walls_near(move, box, &source);
}
