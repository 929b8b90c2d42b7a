// Cuts an outline down to a box that the eye is outside, a side at a time (Sutherland and Hodgman,
// Reentrant Polygon Clipping, 1974). What is left may be in several parts; edges along the box's
// near sides then join them.
#include "base/meet.h"
#include "sight/region.h"

#include <string.h>

// The half of the plane where `sign` * (x or y) >= `sign` * limit.
typedef struct clip_side {
  bool is_y;
  double limit, sign;
} clip_side;

static double clip_coordinate(const clip_side *side, sl_vec2 p) { return side->is_y ? p.y : p.x; }
static double depth_inside(const clip_side *side, sl_vec2 p) {
  return (clip_coordinate(side, p) - side->limit) * side->sign;
}
static sl_vec2 point_on_side(const clip_side *side, double along) {
  return side->is_y ? (sl_vec2){along, side->limit} : (sl_vec2){side->limit, along};
}

// Where the side's line crosses the edge from a to b, or the arc that it stands for, in order.
static int cuts_of_edge(const clip_side *side, sl_vec2 a, sl_vec2 b, const sl_wall *circle,
                        sl_vec2 cuts[2]) {
  int count = 0;
  double offset = circle ? depth_inside(side, circle->a) : 0;
  if (circle && fabs(offset) < circle->b.x) {
    double half = sqrt((circle->b.x - offset) * (circle->b.x + offset));
    double middle = side->is_y ? circle->a.x : circle->a.y;
    sl_vec2 chord = sl_sub(b, a);
    half = copysign(half, side->is_y ? chord.x : chord.y);
    for (int i = 0; i < 2; i++) {
      sl_vec2 p = point_on_side(side, i ? middle + half : middle - half);
      if (sl_dot(sl_sub(p, a), sl_sub(p, b)) < 0) cuts[count++] = p;
    }
  }
  if (count == 0 && depth_inside(side, a) * depth_inside(side, b) < 0)
    cuts[count++] = sl_segment_meets_line(a, b, point_on_side(side, 0), point_on_side(side, 1));
  return count;
}

// Whether the piece of an edge or arc from a to b, which does not cross the side, is inside it.
static bool piece_is_inside(const clip_side *side, sl_vec2 a, sl_vec2 b, const sl_wall *circle) {
  sl_vec2 middle = sl_scale(sl_add(a, b), 0.5);
  if (!circle) return depth_inside(side, a) + depth_inside(side, b) > 0;
  sl_vec2 radial = sl_sub(middle, circle->a);
  return depth_inside(side, sl_step(circle->a, radial, circle->b.x / sl_length(radial))) > 0;
}

static void append_to_ring(sl_ring *ring, sl_vec2 point, sl_region_edge edge, uint32_t circle) {
  size_t i = ring->points.count++;
  ring->points.items[i] = point;
  ring->edges.items[i] = edge;
  ring->circles.items[i] = circle;
}

// Keeps the pieces inside the side. Each gap between them becomes one edge along it.
static void cut_at_side(sl_region *region, const clip_side *side) {
  sl_ring *in = &region->ring;
  sl_ring *out = &region->spare_ring;
  if (!sl_ring_reserve(&region->survey, out, 4 * region->count + 1)) return;
  out->points.count = 0;
  sl_vec2 at = {0, 0};
  for (size_t i = 0; i < region->count; i++) {

    uint32_t seen = in->circles.items[i];
    const sl_wall *circle = seen == SL_NONE ? NULL : &region->survey.horizon.walls.items[seen].wall;
    sl_vec2 stops[4] = {in->points.items[i]};
    sl_vec2 end = in->points.items[(i + 1) % region->count];
    int cuts = cuts_of_edge(side, stops[0], end, circle, stops + 1);
    stops[cuts + 1] = end;
    for (int piece = 0; piece <= cuts; piece++) {
      if (!piece_is_inside(side, stops[piece], stops[piece + 1], circle)) continue;
      if (out->points.count && !sl_same(at, stops[piece]))
        append_to_ring(out, at, (sl_region_edge){SL_NO_ID, 0}, SL_NONE);
      append_to_ring(out, stops[piece], in->edges.items[i], seen);
      at = stops[piece + 1];
    }
  }
  if (out->points.count && !sl_same(at, out->points.items[0]))
    append_to_ring(out, at, (sl_region_edge){SL_NO_ID, 0}, SL_NONE);
  // Copied and not swapped, so that the same query finds each ring as large as it needs next time.
  region->count = out->points.count;
  if (!sl_ring_reserve(&region->survey, in, region->count)) return;
  memcpy(in->points.items, out->points.items, region->count * sizeof *in->points.items);
  memcpy(in->edges.items, out->edges.items, region->count * sizeof *in->edges.items);
  memcpy(in->circles.items, out->circles.items, region->count * sizeof *in->circles.items);
}

static double bulge_of_outline(const sl_region *region) {
  const sl_vec2 *points = region->ring.points.items;
  double area = 0;
  for (size_t i = 0; i < region->count; i++) {
    sl_vec2 chord = sl_sub(points[(i + 1) % region->count], points[i]);

    if (region->ring.circles.items[i] == SL_NONE) continue;
    const sl_wall *circle = &region->survey.horizon.walls.items[region->ring.circles.items[i]].wall;
    double half = sl_length(chord) / 2;
    double radius = circle->b.x;
    double angle =
        2 * sl_angle_of((sl_vec2){sqrt(sl_max((radius - half) * (radius + half), 0)), half});
    double bulge = radius * radius * (angle - sl_direction(angle).y) / 2;
    area += sl_is_seen_from_inside(circle) ? bulge : -bulge;
  }
  return area;
}

void sl_cut_to_clip_box(sl_region *region) {
  sl_box box = region->clip;
  const clip_side sides[4] = {
      {false, box.min.x, 1}, {false, box.max.x, -1}, {true, box.min.y, 1}, {true, box.max.y, -1}};
  for (int i = 0; i < 4; i++)
    if (depth_inside(&sides[i], region->survey.horizon.eye) < 0 && !region->survey.out_of_memory)
      cut_at_side(region, &sides[i]);
  if (region->survey.out_of_memory) return;
  region->bulge = bulge_of_outline(region);
  if (sl_region_area(region) == 0) region->count = 0;
}
