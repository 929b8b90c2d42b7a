#include "move/sweep.h"

#include "move/surface.h"
#include "move/walls.h"

// A direction leads into a wall if its cosine with the normal is below minus this: some roundings
// of a unit vector that comes from the difference of nearby points.
#define SWEEP_INWARD 0x1p-36

// A long line is searched in strides that the cache can hold, but in no more than about this many.
enum { MOST_SWEEP_STRIDES = 1024 };

typedef struct leg_sweep {
  const sl_move_state *move;
  const sl_leg *leg;
  sl_sweep_hit *hit;
  bool blocked;
  double hit_distance; // From the start to the wall that is in the way.
} leg_sweep;

sl_vec2 sl_leg_point(const sl_leg *leg, sl_vec2 start, double progress) {
  if (leg->turn == 0) return sl_step(start, leg->direction, progress);
  sl_vec2 radial = sl_sub(start, leg->center);
  double sine = 2 * progress / (1 + progress * progress);
  return sl_add(start, sl_rotate(radial, (sl_vec2){-progress * sine, leg->turn * sine}));
}

// Whether a point is beside a face, and not at either of its corners.
static bool is_mid_face(const sl_cobstacle *shape, uint32_t face, sl_vec2 point) {
  sl_vec2 normal = sl_cobstacle_normal(shape, face);
  sl_vec2 end = sl_cobstacle_corner(shape, sl_cobstacle_next(shape, face));
  double margin = SL_CORNER_SKINS * shape->skin;
  return sl_cross(normal, sl_sub(point, sl_cobstacle_corner(shape, face))) > margin &&
         sl_cross(normal, sl_sub(end, point)) > margin;
}

// The functions below give the progress at which one wall stops the leg, or infinity.

static double line_stop(const leg_sweep *sweep, const sl_cobstacle *shape,
                        const sl_proximity *near) {
  sl_vec2 start = sweep->move->position;
  sl_vec2 direction = sweep->leg->direction;
  if (shape->inverted) {
    double sunk = sl_cobstacle_entry(shape, start, direction, sl_min(near->distance, -shape->skin));
    if (sunk > sweep->leg->horizon) return HUGE_VAL;
    return sl_cobstacle_entry(shape, start, direction, sl_min(near->distance, 0));
  }
  // The distance to a convex set is a convex function, so what starts by growing never shrinks.
  if (sl_dot(near->normal, direction) >= -SWEEP_INWARD * (near->distance < -shape->skin))
    return HUGE_VAL;
  if (near->distance < -shape->skin) return 0;
  if (near->distance > sweep->hit->progress) return HUGE_VAL;
  if (near->on_face) {
    double rate = -sl_dot(near->normal, direction);
    double sunk = (near->distance + shape->skin) / rate;
    if (is_mid_face(shape, near->index, sl_step(start, direction, sunk)) &&
        is_mid_face(shape, near->index,
                    sl_step(start, direction, sl_max(near->distance, 0) / rate)))
      return sunk <= sweep->leg->horizon ? sl_max(near->distance, 0) / rate : HUGE_VAL;
  }
  double stop = near->distance > 0 ? sl_cobstacle_entry(shape, start, direction, 0) : 0;
  if (stop > sweep->hit->progress) return HUGE_VAL;
  double sunk = sl_cobstacle_entry(shape, start, direction, -shape->skin);
  return sunk < HUGE_VAL && sunk <= sweep->leg->horizon ? stop : HUGE_VAL;
}

// The least and greatest progress, up to `limit`, at which an arc crosses a contour.
typedef struct arc_crossings {
  double first, last;
} arc_crossings;

static arc_crossings cross_contour(const leg_sweep *sweep, const sl_cobstacle *shape, double level,
                                   double limit) {
  const sl_leg *leg = sweep->leg;
  sl_vec2 radial = sl_sub(sweep->move->position, leg->center);
  sl_curve circle = {.round = true, .point = leg->center, .size = sl_length(radial)};
  arc_crossings found = {HUGE_VAL, -HUGE_VAL};
  uint32_t faces = sl_cobstacle_faces(shape);
  uint32_t arcs = shape->inverted || shape->radius + level > 0 ? shape->count : 0;
  for (uint32_t k = 0; k < faces + arcs; k++) {
    sl_curve curve =
        k < faces ? sl_cobstacle_face(shape, k, level) : sl_cobstacle_arc(shape, k - faces, level);
    sl_vec2 points[2];
    // Where an arc runs into the face that continues it, the two touch, and rounding moves the
    // point along the face by the square root of its own size.
    double slack = SL_DRIFT_ROUNDINGS * shape->rounding;
    if (!curve.round) {
      double overhang = sqrt(8 * slack * circle.size) + shape->skin;
      curve.point = sl_step(curve.point, sl_perp(curve.normal), -overhang);
      curve.size += 2 * overhang;
    }
    for (unsigned i = sl_curves_meet(&circle, &curve, slack, points); i-- > 0;) {
      double progress = sl_half_tangent(radial, sl_sub(points[i], leg->center), leg->turn);
      if (progress < 0 || progress > limit) continue;
      double off = sl_cobstacle_proximity(shape, points[i]).distance - level;
      if (fabs(off) > SL_CLEARANCE_ROUNDINGS * shape->rounding) continue;
      found = (arc_crossings){sl_min(found.first, progress), sl_max(found.last, progress)};
    }
  }
  return found;
}

static double arc_stop(const leg_sweep *sweep, const sl_cobstacle *shape,
                       const sl_proximity *near) {
  // A mover that is already through most of the skin may go no deeper than it is.
  double margin = shape->skin / 2;
  bool is_deep = near->distance < -margin;
  if (near->distance < -shape->skin && sl_dot(near->normal, sweep->leg->direction) < -SWEEP_INWARD)
    return 0;
  double sunk_level = is_deep ? near->distance - margin : -shape->skin;
  double sunk = cross_contour(sweep, shape, sunk_level, sweep->leg->horizon).first;
  if (sunk == HUGE_VAL) return HUGE_VAL;
  double touched = cross_contour(sweep, shape, is_deep ? near->distance : 0, sunk).last;
  if (touched >= 0) return touched;
  return near->distance <= shape->skin ? 0 : sunk;
}

static bool one_way_stops(const leg_sweep *sweep, const sl_near_wall *wall, double progress) {
  sl_vec2 at = sl_leg_point(sweep->leg, sweep->move->position, progress);
  sl_proximity near = sl_cobstacle_proximity(&wall->shape, at);
  sl_vec2 direction = sweep->leg->turn == 0 ? sweep->leg->direction : (sl_vec2){0, 0};
  return !sl_is_overlap(wall, near.distance) &&
         sl_wall_holds_at(sweep->move, wall, at, &near, direction);
}

static void sweep_near_wall(void *context, sl_near_wall *wall) {
  leg_sweep *sweep = context;
  const sl_leg *leg = sweep->leg;
  if (leg->support && sl_cobstacles_same(&leg->support->shape, &wall->shape)) return;
  sl_proximity near = sl_wall_proximity(wall, sweep->move->position);
  if (sl_is_one_way(wall) && sl_is_overlap(wall, near.distance)) return;
  double progress =
      leg->turn == 0 ? line_stop(sweep, &wall->shape, &near) : arc_stop(sweep, &wall->shape, &near);
  if (progress > sweep->hit->progress) return;
  if (progress == sweep->hit->progress && sweep->blocked &&
      (near.distance != sweep->hit_distance
           ? near.distance > sweep->hit_distance
           : !sl_near_wall_precedes(sweep->move, wall, &sweep->hit->wall)))
    return;
  if (sl_is_one_way(wall) && !one_way_stops(sweep, wall, progress)) return;
  sweep->blocked = true;
  sweep->hit_distance = near.distance;
  sweep->hit->progress = progress;
  sweep->hit->wall = *wall;
}

static void sweep_in_strides(sl_move_state *move, leg_sweep *sweep) {
  const sl_leg *leg = sweep->leg;
  double least_stride = sl_max(move->body.size, leg->length / MOST_SWEEP_STRIDES);
  double stride = leg->length;
  double from = 0;
  do {
    double to = sl_min(from + stride, leg->length);
    sl_box box = sl_box_of(sl_step(move->position, leg->direction, from),
                           sl_step(move->position, leg->direction, to));
    if (stride > least_stride && !sl_box_covers(move->cache.box, box) &&
        !sl_gather_walls(move, box)) {
      stride /= 4;
      continue;
    }
    sl_each_near_wall(move, box, sweep_near_wall, sweep);
    from = to;
    stride *= 2;
  } while (from < sweep->hit->progress);
}

bool sl_sweep_leg(sl_move_state *move, const sl_leg *leg, sl_sweep_hit *hit) {
  SL_ASSERT(leg->length >= 0 && leg->horizon >= leg->length);
  leg_sweep sweep = {move, leg, hit, false, 0};
  hit->progress = leg->length;
  if (leg->turn == 0) {
    sweep_in_strides(move, &sweep);
    return sweep.blocked;
  }
  // An arc lies in the triangle of its ends and the point where their tangents meet.
  sl_vec2 start = move->position;
  double to_apex = leg->length * sl_length(sl_sub(start, leg->center));
  sl_box box = sl_box_with(sl_box_of(start, sl_leg_point(leg, start, leg->length)),
                           sl_step(start, leg->direction, to_apex));
  sl_each_near_wall(move, box, sweep_near_wall, &sweep);
  return sweep.blocked;
}
