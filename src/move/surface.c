#include "move/surface.h"

#include "move/contacts.h"
#include "scene/solid.h"

sl_vec2 sl_contact_point(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal) {
  const sl_cobstacle *shape = &wall->shape;
  if (sl_same(shape->a, shape->b))
    return sl_step(shape->a, normal, shape->inverted ? -wall->circle_radius : wall->circle_radius);
  double tilt = sl_cross(shape->normal, normal);
  if (fabs(tilt) > SL_NORMAL_TOLERANCE) return tilt > 0 ? shape->b : shape->a;
  sl_vec2 nearest = sl_add(move->position, sl_mover_body_support(&move->body, sl_negate(normal)));
  return sl_nearest_on_segment(shape->a, shape->b, nearest);
}

double sl_height_above_feet(const sl_move_state *move, sl_vec2 point) {
  sl_vec2 feet = sl_add(move->position, sl_mover_body_support(&move->body, sl_negate(move->up)));
  return sl_dot(move->up, sl_sub(point, feet));
}

static bool is_floor_normal(const sl_move_state *move, sl_vec2 normal) {
  double rise = sl_dot(normal, move->up);
  return rise > 0 && fabs(sl_cross(normal, move->up)) * move->steepest.x <=
                         rise * move->steepest.y + SL_NORMAL_TOLERANCE;
}

// A search of the edges that end at one corner, for one that passes a test.
typedef struct corner_search {
  const sl_move_state *move;
  const sl_near_wall *wall;
  sl_vec2 position; // The mover's when it touches the corner, which a sweep has yet to reach.
  sl_vec2 corner, normal;
  bool (*passes)(const struct corner_search *search, const sl_wall *edge);
} corner_search;

static bool run_fails_at_corner(void *context, const sl_run *run) {
  const corner_search *search = context;
  if (run->tag & SL_WALL_ROUND) return true;
  for (unsigned k = 0; k < run->count; k++) {
    sl_wall edge = sl_run_wall(run, k);
    double apart = sl_min(sl_magnitude(sl_sub(edge.a, search->corner)),
                          sl_magnitude(sl_sub(edge.b, search->corner)));
    if (apart <= search->wall->shape.skin && !sl_same(edge.a, edge.b) &&
        search->passes(search, &edge))
      return false;
  }
  return true;
}

static bool any_edge_at_corner(corner_search search) {
  sl_box box = sl_box_padded((sl_box){search.corner, search.corner}, search.wall->shape.skin);
  return !sl_each_run_in_box(search.move->scene, box, &search.move->filter, run_fails_at_corner,
                             &search);
}

static bool is_tread(const corner_search *search, const sl_wall *edge) {
  sl_vec2 front = sl_right_normal(edge->a, edge->b);
  return is_floor_normal(search->move, front) || is_floor_normal(search->move, sl_negate(front));
}

// A mover with a round or pointed foot meets the edge of a step, or a pebble, at a steep normal. It
// can stand there all the same if the top is no higher than it can step.
static bool is_step_edge(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal) {
  const sl_cobstacle *shape = &wall->shape;
  if (move->step_height == 0 || shape->inverted) return false;
  bool round = sl_same(shape->a, shape->b);
  sl_vec2 top = sl_contact_point(move, wall, round ? move->up : normal);
  if (sl_height_above_feet(move, top) > move->step_height + shape->skin) return false;
  return round ||
         (fabs(sl_cross(shape->normal, normal)) > SL_NORMAL_TOLERANCE &&
          any_edge_at_corner((corner_search){move, wall, move->position, top, normal, is_tread}));
}

sl_contact_kind sl_contact_kind_of(const sl_move_state *move, const sl_near_wall *wall,
                                   sl_vec2 normal) {
  if (is_floor_normal(move, normal)) return SL_CONTACT_FLOOR;
  if (is_floor_normal(move, sl_negate(normal))) return SL_CONTACT_CEILING;
  return sl_dot(normal, move->up) > SL_NORMAL_TOLERANCE && is_step_edge(move, wall, normal)
             ? SL_CONTACT_FLOOR
             : SL_CONTACT_WALL;
}

// Whether a unit vector is in the smaller angle between two others, its sides included.
static bool is_between_normals(sl_vec2 normal, sl_vec2 from, sl_vec2 to) {
  double way = sl_cross(from, to) < 0 ? -1 : 1;
  return way * sl_cross(from, normal) >= -SL_NORMAL_TOLERANCE &&
         way * sl_cross(normal, to) >= -SL_NORMAL_TOLERANCE && sl_dot(normal, sl_add(from, to)) > 0;
}

static bool continues_front(const corner_search *search, const sl_wall *edge) {
  return (edge->tag & SL_WALL_ONE_WAY) &&
         is_between_normals(search->normal, search->wall->shape.normal,
                            sl_right_normal(edge->a, edge->b));
}

// Whether the edge is the next piece of the same one-way wall, whichever obstacle it belongs to.
static bool is_next_piece(const corner_search *search, const sl_wall *edge) {
  const sl_cobstacle *shape = &search->wall->shape;
  sl_vec2 joint = sl_same(search->corner, shape->b) ? edge->a : edge->b;
  return (edge->tag & SL_WALL_ONE_WAY) &&
         sl_magnitude(sl_sub(joint, search->corner)) <= shape->skin;
}

static bool is_overlapped_piece(const corner_search *search, const sl_wall *edge) {
  if (!is_next_piece(search, edge)) return false;
  const sl_move_state *move = search->move;
  sl_cobstacle piece = search->wall->shape;
  sl_cobstacle_init(&piece, move->body.hull, move->body.count, edge->a, edge->b);
  return sl_is_overlap(search->wall, sl_cobstacle_proximity(&piece, search->position).distance);
}

static bool is_unpassed_piece(const corner_search *search, const sl_wall *edge) {
  return is_next_piece(search, edge) && !sl_was_passing(search->move->memory, edge->id, edge->tag);
}

bool sl_holds_past_joint(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal) {
  const sl_cobstacle *shape = &wall->shape;
  sl_vec2 center = sl_add(move->position, move->body.center);
  if (!move->memory || sl_dot(shape->normal, sl_sub(center, shape->a)) <= 0 ||
      !sl_one_way_holds(move, wall, move->position, shape->normal))
    return false;
  sl_vec2 end = sl_contact_point(move, wall, normal);
  return any_edge_at_corner(
      (corner_search){move, wall, move->position, end, normal, is_unpassed_piece});
}

// It holds along its front face. At an end it holds only as far round as the front of a one-way
// wall that joins it there or, if it is a floor, as far as straight up. A mover that is part of
// the way through a slope must not hang on its joints, though.
bool sl_one_way_holds(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 position,
                      sl_vec2 normal) {
  sl_vec2 front = wall->shape.normal;
  if (sl_magnitude(front) == 0) return false;
  bool is_floor = is_floor_normal(move, front);
  if (move->drop_through &&
      (sl_dot(front, move->up) > SL_NORMAL_TOLERANCE || !sl_has_gravity(move)))
    return false;
  if (fabs(sl_cross(front, normal)) <= SL_NORMAL_TOLERANCE) return sl_dot(front, normal) > 0;
  sl_vec2 end = sl_contact_point(move, wall, normal);
  if (is_floor && is_between_normals(normal, front, move->up))
    return !any_edge_at_corner(
        (corner_search){move, wall, position, end, normal, is_overlapped_piece});
  return any_edge_at_corner((corner_search){move, wall, position, end, normal, continues_front});
}

static sl_proximity proximity_to_face(const sl_cobstacle *shape, uint32_t k, sl_vec2 position) {
  sl_vec2 normal = sl_cobstacle_normal(shape, k);
  double height = sl_dot(normal, sl_sub(position, sl_cobstacle_corner(shape, k)));
  return (sl_proximity){height - shape->radius, normal, k, true};
}

unsigned sl_touched_sides(const sl_near_wall *wall, sl_vec2 position, const sl_proximity *nearest,
                          sl_proximity sides[SL_MOST_SIDES]) {
  const sl_cobstacle *shape = &wall->shape;
  sides[0] = *nearest;
  if (shape->radius > shape->skin || shape->count < 3) return 1;
  uint32_t k = nearest->index;
  uint32_t next = sl_cobstacle_next(shape, k);
  unsigned count = 1;
  sides[0] = proximity_to_face(shape, k, position);
  sl_vec2 along = sl_perp(sides[0].normal);
  if (!nearest->on_face ||
      sl_dot(along, sl_sub(position, sl_cobstacle_corner(shape, k))) <= shape->skin)
    sides[count++] = proximity_to_face(shape, sl_cobstacle_previous(shape, k), position);
  if (sl_dot(along, sl_sub(sl_cobstacle_corner(shape, next), position)) <= shape->skin)
    sides[count++] = proximity_to_face(shape, next, position);
  return count;
}

bool sl_wall_holds_at(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 position,
                      const sl_proximity *nearest, sl_vec2 direction) {
  if (!sl_is_one_way(wall)) return true;
  sl_proximity sides[SL_MOST_SIDES];
  for (unsigned i = sl_touched_sides(wall, position, nearest, sides); i-- > 0;)
    if ((sl_magnitude(direction) == 0 || sl_dot(direction, sides[i].normal) < 0) &&
        sl_one_way_holds(move, wall, position, sides[i].normal))
      return true;
  return false;
}
