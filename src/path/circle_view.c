// The view from a circle. The tangents that leave it with one side to it cover the plane outside
// once, as rays from a point do, so each point has a heading and a depth. The view goes outwards in
// rings of doubling depth. It lists the sites of each ring whose headings are still open, and then
// closes the headings that the ring's barriers hide. So it may list too many, but never too few.
#include "base/heap_sort.h"
#include "path/arc.h"
#include "path/graph.h"

// Near the circle, a heading's error is the square root of its point's. So barriers hide only from
// this much further out, and sites count as open within this much heading.
#define RIM_SLACK 0x1p-20
// The depth of the first ring, over the radius of the walker's circle.
#define FIRST_RING 4
// The widest wedge, in headings, whose barriers are fetched together.
#define WIDEST_WEDGE 0.5
// An edge is grown by this share of the walker's radius, which leaves room for rounding.
#define GROWN_SHARE 0.99

typedef struct circle_sweep {
  sl_path_graph *graph;
  sl_pivot circle;
  double orbit;           // The radius of the walker's circle.
  double inner, outer;    // The depths of the ring.
  double furthest_hiding; // From the centre: what is further may be beyond the ring.
  sl_vec2 wedge;          // The headings being fetched.
  bool is_bounding;       // It lists no sites, and narrow gaps close headings too.
} circle_sweep;

static void list_if_open(const circle_sweep *sweep, sl_vec2 center, double radius) {
  // A tangent's squared length is that between the centres, less at most this squared.
  double shift = (sweep->orbit + radius + sweep->graph->terrain.radius) * SL_SAFETY_FACTOR;
  sl_vec2 span = sl_sub(center, sweep->circle.center);
  double squared = sl_dot(span, span);
  if (squared * SL_SAFETY_FACTOR < sweep->inner * sweep->inner ||
      squared > (sweep->outer * sweep->outer + shift * shift) * SL_SAFETY_FACTOR)
    return;
  for (int side = -1; side <= 1; side += 2) {
    sl_tangent tangent;
    if (!sl_tangent_between(sweep->circle, (sl_pivot){center, radius, side},
                            sweep->graph->terrain.radius, &tangent) ||
        tangent.length < sweep->inner || tangent.length > sweep->outer)
      continue;
    double past = sl_wrap_turn(sl_heading_of(tangent.direction, 0) - sweep->wedge.x + RIM_SLACK);
    if (past > sweep->wedge.y - sweep->wedge.x + 2 * RIM_SLACK) continue;
    sl_add_to_view(sweep->graph, center, radius);
    return;
  }
}

// Of the tangent that passes the point at this offset, with that point `left` to its left.
static double heading_past(const circle_sweep *sweep, sl_vec2 offset, double left) {
  double shift = left - sweep->circle.side * sweep->orbit;
  double depth = sqrt(sl_max(sl_dot(offset, offset) - shift * shift, 0));
  return sl_heading_of(sl_scaled_tangent(offset, depth, shift), 0);
}

// An outline's edges come one after another, so most intervals join the last.
static void hide_interval(sl_path_graph *graph, double low, double high) {
  size_t count = graph->hidden_headings.count;
  sl_vec2 *last = count ? &graph->hidden_headings.items[count - 1] : NULL;
  if (last && low <= last->y && high >= last->x)
    *last = (sl_vec2){sl_min(low, last->x), sl_max(high, last->y)};
  else SL_TERRAIN_PUSH(&graph->terrain, graph->hidden_headings, (sl_vec2){low, high});
}

// The shorter way between them.
static void hide_headings(const circle_sweep *sweep, double one, double other) {
  sl_path_graph *graph = sweep->graph;
  double low = sl_min(one, other);
  double high = sl_max(one, other);
  if (high - low < 2) {
    hide_interval(graph, low, high);
  } else {
    hide_interval(graph, 0, low);
    hide_interval(graph, high, 4);
  }
}

// The point of a line, ahead of its nearest one, that is this far from the centre.
static sl_vec2 point_at_distance(sl_vec2 along, double across, double distance) {
  double ahead = sqrt(sl_max(distance * distance - across * across, 0));
  return sl_step(sl_scale(sl_perp(along), across), along, ahead);
}

// For the part of an edge from its nearest point to one end, which are given as offsets.
static void hide_behind_half_edge(const circle_sweep *sweep, sl_vec2 nearest, sl_vec2 end,
                                  sl_vec2 outwards) {
  double least = sweep->orbit * (1 + RIM_SLACK);
  double most = sweep->furthest_hiding;
  double first = sl_dot(nearest, nearest);
  double last = sl_dot(end, end);
  if (most <= least || last <= least * least || first >= most * most) return;
  if (first < least * least || last > most * most) {
    sl_vec2 along = sl_scale(outwards, 1 / sl_length(outwards));
    double across = sl_cross(along, nearest);
    if (first < least * least) nearest = point_at_distance(along, across, least);
    if (last > most * most) end = point_at_distance(along, across, most);
  }
  hide_headings(sweep, heading_past(sweep, nearest, 0), heading_past(sweep, end, 0));
}

static void hide_behind_disc(const circle_sweep *sweep, sl_vec2 offset, double radius) {
  double distance = sl_length(offset);
  radius = sl_min(radius + sweep->graph->terrain.radius, distance - sweep->orbit) * (1 - RIM_SLACK);
  if (radius > 0 && distance <= sweep->outer)
    hide_headings(sweep, heading_past(sweep, offset, radius), heading_past(sweep, offset, -radius));
}

static void hide_behind_edge(const circle_sweep *sweep, sl_vec2 a, sl_vec2 b) {
  sl_vec2 center = sweep->circle.center;
  sl_vec2 nearest = sl_offset_to_edge(center, a, b);
  if (!sl_same(nearest, sl_sub(b, center)))
    hide_behind_half_edge(sweep, nearest, sl_sub(b, center), sl_sub(b, a));
  if (!sl_same(nearest, sl_sub(a, center)))
    hide_behind_half_edge(sweep, nearest, sl_sub(a, center), sl_sub(a, b));
}

// Hides what is behind the edge once it has been grown by the walker's radius.
static void hide_behind_grown_edge(const circle_sweep *sweep, sl_vec2 a, sl_vec2 b) {
  sl_vec2 center = sweep->circle.center;
  hide_behind_disc(sweep, sl_sub(a, center), 0);
  if (sl_same(a, b)) return;
  hide_behind_disc(sweep, sl_sub(b, center), 0);
  double growth = GROWN_SHARE * sweep->graph->terrain.radius * sl_orient(a, b, center);
  sl_vec2 shift = sl_scale(sl_perp(sl_sub(b, a)), growth / sl_length(sl_sub(b, a)));
  hide_behind_edge(sweep, sl_add(a, shift), sl_add(b, shift));
}

static bool sweep_barrier(void *context, const sl_barrier *barrier) {
  const circle_sweep *sweep = context;
  sl_vec2 a = barrier->a;
  sl_vec2 b = barrier->b;
  if (barrier->form == SL_FORM_ROOM) return true;
  if (barrier->form == SL_FORM_DISC)
    hide_behind_disc(sweep, sl_sub(a, sweep->circle.center), barrier->radius);
  else if (sweep->is_bounding) hide_behind_grown_edge(sweep, a, b);
  if (!sl_same(a, b)) hide_behind_edge(sweep, a, b);
  if (sweep->is_bounding) return true;
  list_if_open(sweep, a, barrier->radius);
  // On a solid's outline, the end of one edge is the start of another.
  if (!barrier->is_solid) list_if_open(sweep, b, 0);
  return true;
}

static sl_vec2 direction_of_heading(double heading) {
  sl_vec2 direction = {fabs(heading - 2) - 1, 1 - fabs(fabs(heading - 2) - 1)};
  if (heading > 2) direction.y = -direction.y;
  return sl_scale(direction, 1 / sl_length(direction));
}

// Fetches along the wedge's middle tangent, as widely as its outer end needs.
static void sweep_wedge(circle_sweep *sweep) {
  sl_path_graph *graph = sweep->graph;
  sl_vec2 first = direction_of_heading(sweep->wedge.x);
  sl_vec2 sum = sl_add(first, direction_of_heading(sweep->wedge.y));
  sl_vec2 middle = sl_scale(sum, 1 / sl_length(sum));
  double spread = sl_length(sl_sub(first, middle)) + 4 * RIM_SLACK;
  double width = spread * (sweep->outer + sweep->orbit) + graph->terrain.radius;
  sl_vec2 start =
      sl_step(sweep->circle.center, sl_perp(middle), -sweep->circle.side * sweep->orbit);
  sl_vec2 from = sl_step(start, middle, sweep->inner);
  sl_vec2 to = sl_step(start, middle, sweep->outer);
  sl_each_barrier_near(&graph->terrain, SL_BARRIER_FIXED, from, to, width, sweep_barrier, sweep);
  graph->view.box = sl_box_union(graph->view.box, sl_box_padded(sl_box_of(from, to), width));
}

static bool interval_precedes(void *context, size_t i, size_t j) {
  return ((sl_vec2 *)context)[i].x < ((sl_vec2 *)context)[j].x;
}

static void swap_intervals(void *context, size_t i, size_t j) {
  sl_vec2 *intervals = context;
  sl_vec2 held = intervals[i];
  intervals[i] = intervals[j];
  intervals[j] = held;
}

// Joins the hidden headings, and makes the gaps between them the open ones.
static void find_open_headings(sl_path_graph *graph) {
  sl_vec2 *hidden = graph->hidden_headings.items;
  size_t count = graph->hidden_headings.count;
  sl_heap_sort((sl_sortable){hidden, interval_precedes, swap_intervals}, count);
  graph->open_headings.count = 0;
  size_t joined = 0;
  double reached = 0;
  for (size_t i = 0; i <= count; i++) {
    sl_vec2 next = i < count ? hidden[i] : (sl_vec2){4, 4};
    bool has_gap = next.x > reached + SL_HEADING_ERROR;
    if (has_gap) SL_TERRAIN_PUSH(&graph->terrain, graph->open_headings, (sl_vec2){reached, next.x});
    if (i == count) break;
    reached = sl_max(reached, next.y);
    if (has_gap || !joined) hidden[joined++].x = next.x;
    hidden[joined - 1].y = reached;
  }
  graph->hidden_headings.count = joined;
}

// All of it is open, and its wedges would overlap.
static void sweep_first_ring(circle_sweep *sweep) {
  sl_path_graph *graph = sweep->graph;
  sl_vec2 center = sweep->circle.center;
  double reach = sweep->furthest_hiding * SL_SAFETY_FACTOR + graph->terrain.radius;
  sweep->wedge = (sl_vec2){0, 4};
  sl_each_barrier_near(&graph->terrain, SL_BARRIER_FIXED, center, center, reach, sweep_barrier,
                       sweep);
  graph->view.box = sl_box_union(graph->view.box, sl_box_padded(sl_box_of(center, center), reach));
}

static void sweep_later_ring(circle_sweep *sweep) {
  for (size_t i = 0; i < sweep->graph->open_headings.count; i++) {
    sl_vec2 open = sweep->graph->open_headings.items[i];
    for (sweep->wedge.y = open.x; sweep->wedge.y < open.y; sweep_wedge(sweep))
      sweep->wedge = (sl_vec2){sweep->wedge.y, sl_min(sweep->wedge.y + WIDEST_WEDGE, open.y)};
  }
}

static void sweep_rings(sl_path_graph *graph, sl_pivot circle, double reach, bool is_bounding) {
  const sl_scene *scene = graph->terrain.scene;
  double size = circle.radius + graph->terrain.radius;
  SL_ASSERT(size > 0);
  circle_sweep sweep = {graph, circle, circle.side ? size : 0, .is_bounding = is_bounding};
  double furthest = sl_reach_of_box(scene->bounds, circle.center);
  sweep.outer = FIRST_RING * size;
  graph->hidden_headings.count = 0;
  for (find_open_headings(graph); graph->open_headings.count; find_open_headings(graph)) {
    if (sweep.inner > furthest) {
      graph->view.box = (sl_box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
      return;
    }
    if (sweep.inner > reach || graph->terrain.out_of_memory) {
      graph->view.is_cut = true;
      return;
    }
    sweep.furthest_hiding = sl_length((sl_vec2){sweep.orbit, sweep.outer}) * (1 - RIM_SLACK);
    (sweep.inner > 0 ? sweep_later_ring : sweep_first_ring)(&sweep);
    sweep.inner = sweep.outer;
    sweep.outer *= 2;
  }
}

void sl_view_from_circle(sl_path_graph *graph, sl_pivot circle, double reach) {
  sweep_rings(graph, circle, reach, false);
}

sl_box sl_bounds_of_tangents(sl_path_graph *graph, sl_pivot pivot) {
  graph->view.box = sl_box_empty();
  sweep_rings(graph, pivot, HUGE_VAL, true);
  return graph->view.box;
}
