// An arc is drawn as the corners between lines that touch it, so the points stay outside it.
#include "path/polyline.h"

#include "path/arc.h"

// A corner between lines this far apart in angle is 1 / cos(angle / 2) - 1 of the radius outside.
#define ARC_STEP 0.089
#define ARC_BULGE 0.001
// A turn that is no further than this below 0 is a straight line, and not a whole circle.
#define STRAIGHT_ANGLE (8 * SL_HEADING_ERROR)

void sl_put_path_point(sl_terrain *terrain, sl_polylines *lines, sl_vec2 point) {
  const sl_vec2 *points = lines->points.items;
  size_t count = lines->points.count;
  if (count > lines->first && sl_same(points[count - 1], point)) return;
  if (count > lines->first + 1 && sl_on_segment(points[count - 2], point, points[count - 1]))
    lines->points.count--;
  SL_TERRAIN_PUSH(terrain, lines->points, point);
}

double sl_polyline_length(const sl_vec2 *points, size_t count) {
  double length = 0;
  for (size_t i = 1; i < count; i++) length += sl_length(sl_sub(points[i], points[i - 1]));
  return length;
}

typedef struct path_arc {
  sl_terrain *terrain;
  sl_polylines *lines;
  sl_pivot pivot;
  double orbit;  // The radius of the walker's circle.
  sl_vec2 start; // The unit vector from the centre.
  double angle;
} path_arc;

static double angle_on_arc(const path_arc *arc, sl_vec2 radial) {
  double angle = sl_angle_of(
      (sl_vec2){sl_dot(arc->start, radial), arc->pivot.side * sl_cross(arc->start, radial)});
  return angle < -STRAIGHT_ANGLE ? angle + 2 * SL_PI : angle;
}

// Where a barrier is so near that a corner could run into it, a line must touch the arc.
static bool list_pinch(void *context, const sl_barrier *barrier) {
  const path_arc *arc = context;
  sl_vec2 towards = sl_offset_to_edge(arc->pivot.center, barrier->a, barrier->b);
  double room = sl_length(towards) - barrier->radius;
  if (barrier->form == SL_FORM_ROOM) {
    towards = sl_negate(towards);
    room = -room;
  }
  room -= arc->orbit;
  // The walker's centre may come right up to a one-way wall.
  if (!barrier->is_one_way || room > arc->terrain->radius / 2) room -= arc->terrain->radius;
  if (fabs(room) > ARC_BULGE * arc->orbit) return true;
  double angle = angle_on_arc(arc, towards);
  if (angle > STRAIGHT_ANGLE && angle < arc->angle - STRAIGHT_ANGLE &&
      SL_TERRAIN_RESERVE(arc->terrain, arc->lines->pinches, 1))
    sl_enqueue(&arc->lines->pinches, angle, 0);
  return true;
}

// The part between two angles, at both of which a line touches.
static void put_arc_part(const path_arc *arc, double from, double to) {
  size_t count = (size_t)((to - from) / ARC_STEP) + 1;
  if (to - from <= STRAIGHT_ANGLE || !SL_TERRAIN_RESERVE(arc->terrain, arc->lines->points, count))
    return;
  sl_vec2 half = sl_direction(arc->pivot.side * (to - from) / (double)(2 * count));
  sl_vec2 step = sl_rotate(half, half);
  sl_vec2 radial =
      from > 0 ? sl_rotate(arc->start, sl_direction(arc->pivot.side * from)) : arc->start;
  radial = sl_scale(sl_rotate(radial, half), arc->orbit / half.x);
  for (size_t i = 0; i < count; i++, radial = sl_rotate(radial, step))
    arc->lines->points.items[arc->lines->points.count++] = sl_add(arc->pivot.center, radial);
}

static void put_path_arc(path_arc arc, sl_vec2 arriving, sl_vec2 leaving) {
  sl_polylines *lines = arc.lines;
  arc.start = sl_scale(sl_perp(arriving), -arc.pivot.side);
  arc.angle = angle_on_arc(&arc, sl_scale(sl_perp(leaving), -arc.pivot.side));
  double reach = arc.orbit * (1 + ARC_BULGE) + arc.terrain->radius;
  sl_each_barrier_near(arc.terrain, SL_BARRIER_ANY, arc.pivot.center, arc.pivot.center, reach,
                       list_pinch, &arc);
  double from = 0;
  while (lines->pinches.count) {
    double to = sl_dequeue(&lines->pinches).key;
    put_arc_part(&arc, from, to);
    from = to;
  }
  put_arc_part(&arc, from, arc.angle);
}

static sl_vec2 direction_between(const sl_pivot *pivots, double walker) {
  sl_tangent tangent;
  return sl_tangent_between(pivots[0], pivots[1], walker, &tangent) ? tangent.direction
                                                                    : (sl_vec2){1, 0};
}

// In the walker's order. False if memory runs out.
static bool list_path_pivots(const sl_path_search *search, uint32_t found, sl_polylines *lines) {
  const sl_label *labels = search->labels.items;
  size_t count = 0;
  for (uint32_t at = found; at != SL_NONE; at = labels[at].parent) count++;
  lines->pivots.count = 0;
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, lines->pivots, count)) return false;
  for (uint32_t at = found; at != SL_NONE; at = labels[at].parent) {
    size_t i = lines->pivots.count++;
    sl_pivot pivot = sl_pivot_of_label(search, &labels[at]);
    if (search->is_reversed) pivot.side = -pivot.side;
    lines->pivots.items[search->is_reversed ? i : count - 1 - i] = pivot;
  }
  return true;
}

bool sl_put_path_turns(const sl_path_search *search, uint32_t found, sl_polylines *lines) {
  sl_terrain *terrain = &search->graph->terrain;
  if (!list_path_pivots(search, found, lines)) return false;
  bool has_arcs = false;
  for (size_t i = 1; i + 1 < lines->pivots.count; i++) {
    const sl_pivot *pivot = &lines->pivots.items[i];
    path_arc arc = {terrain, lines, *pivot, .orbit = pivot->radius + terrain->radius};
    has_arcs |= arc.orbit > 0;
    if (arc.orbit == 0) sl_put_path_point(terrain, lines, pivot->center);
    else
      put_path_arc(arc, direction_between(pivot - 1, terrain->radius),
                   direction_between(pivot, terrain->radius));
  }
  return has_arcs;
}
