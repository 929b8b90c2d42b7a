// Which sites a place has tangents to. If the walker has a clear tangent between two sites, they
// see each other, or else other sites touch the tangent and it is a chain of shorter ones.
#include "base/bits.h"
#include "path/graph.h"

// Of a tangent's direction in plain arithmetic: several times the square root of a rounding.
#define ROUGH_ERROR 0x1p-22

bool sl_add_to_view(sl_path_graph *graph, sl_vec2 center, double radius) {
  uint32_t site = sl_graph_site(graph, center, radius);
  if (site == SL_NONE || !SL_TERRAIN_RESERVE(&graph->terrain, graph->view.sites, 1)) return true;
  sl_site_record *record = &graph->records.items[site];
  graph->view.sites.items[graph->view.sites.count] = site;
  graph->view.sites.count += record->is_convex & !record->is_listed;
  record->is_listed = record->is_convex;
  return record->is_convex;
}

const sl_vertices *sl_view_vertices(sl_path_graph *graph, sl_vec2 eye, double range,
                                    bool needs_box) {
  sl_terrain *terrain = &graph->terrain;
  graph->vertices.skips_box = !needs_box;
  terrain->out_of_memory |= sl_visible_vertices(terrain->scene, eye, range, &terrain->filter,
                                                graph->region, &graph->vertices) != SL_OK;
  return terrain->out_of_memory ? NULL : &graph->vertices;
}

static void view_from_point(sl_path_graph *graph, sl_vec2 eye, double range, bool needs_box) {
  const sl_terrain *terrain = &graph->terrain;
  const sl_vertices *seen = sl_view_vertices(graph, eye, range, needs_box);
  if (!seen) return;
  graph->view.box = seen->box;
  graph->view.is_cut = seen->is_cut;
  for (size_t i = 0; i < seen->points.count; i++) sl_add_to_view(graph, seen->points.items[i], 0);
  for (size_t i = 0; i < seen->circles.count; i++) {
    const sl_obstacle *circle = sl_obstacle_of(terrain->scene, seen->circles.items[i]);
    if (!circle->options.room)
      sl_add_to_view(graph, circle->outline.points[0], circle->outline.points[1].x);
  }
}

// Adds the first convex corner along one of the corner's own walls, and those in line with it.
static void view_along_wall(sl_path_graph *graph, sl_vec2 corner, sl_vec2 end, double range) {
  while (!sl_add_to_view(graph, end, 0)) {
    if (sl_length(sl_sub(end, corner)) > range) {
      graph->view.is_cut = true;
      break;
    }
    if (!sl_follow_wall(&graph->terrain, corner, &end)) break;
  }
  graph->view.box = sl_box_with(graph->view.box, end);
}

static bool view_touching_circle(void *context, const sl_barrier *barrier) {
  if (barrier->form == SL_FORM_DISC) sl_add_to_view(context, barrier->a, barrier->radius);
  return true;
}

void sl_view_sites(sl_path_graph *graph, sl_site from, sl_viewer viewer, double reach) {
  sl_site_view *view = &graph->view;
  view->sites.count = 0;
  view->box = sl_box_empty();
  view->is_cut = false;
  // The walker touches its two pivots at most this far apart.
  double range = (reach + 2 * graph->terrain.radius) * SL_SAFETY_FACTOR;
  if (from.radius > 0) {
    sl_view_from_circle(graph, sl_pivot_of(&from, 1), reach);
    sl_view_from_circle(graph, sl_pivot_of(&from, -1), reach);
  } else {
    view_from_point(graph, from.center, range, viewer == SL_VIEWER_FIXED);
  }
  if (from.radius == 0 && viewer != SL_VIEWER_END)
    sl_each_barrier_near(&graph->terrain, SL_BARRIER_FIXED, from.center, from.center, 0,
                         view_touching_circle, graph);
  for (int i = 0; i < 2 && viewer == SL_VIEWER_FIXED; i++)
    if (!sl_same(from.cone[i], from.center))
      view_along_wall(graph, from.center, from.cone[i], range);
  for (size_t i = 0; i < view->sites.count; i++)
    graph->records.items[view->sites.items[i]].is_listed = false;
  if (viewer == SL_VIEWER_FIXED) sl_drop_sites_in_line(graph, &from);
}

SL_INLINE bool make_edge(const sl_site *from, int from_side, const sl_site *to, int to_side,
                         double walker, sl_path_edge *edge) {
  sl_tangent tangent;
  if (!sl_tangent_between(sl_pivot_of(from, from_side), sl_pivot_of(to, to_side), walker,
                          &tangent) ||
      !(sl_may_pass_site(from, from_side, tangent.direction) &
        sl_may_pass_site(to, to_side, tangent.direction)))
    return false;
  // A point does not slip between two sites that touch.
  if (walker == 0 && tangent.length == 0 && from_side * to_side < 0) return false;
  *edge = (sl_path_edge){sl_heading_of(tangent.direction, walker),
                         tangent.length,
                         SL_NONE,
                         (int8_t)from_side,
                         (int8_t)to_side,
                         SL_CLEARANCE_UNKNOWN};
  return true;
}

bool sl_make_edge(const sl_site *from, int from_side, const sl_site *to, int to_side, double walker,
                  sl_path_edge *edge) {
  return make_edge(from, from_side, to, to_side, walker, edge);
}

// False only if make_edge would be, to within ROUGH_ERROR. It takes no branch and no division.
SL_INLINE bool may_have_edge(const sl_site *from, int from_side, const sl_site *to, int to_side,
                             double walker) {
  sl_vec2 span = sl_sub(to->center, from->center);
  double squared = sl_dot(span, span);
  double shift = sl_shift_between(sl_pivot_of(from, from_side), sl_pivot_of(to, to_side), walker);
  sl_vec2 way = sl_scaled_tangent(span, sqrt(sl_max(squared - shift * shift, 0)), shift);
  return sl_passes_site_within(from, from_side, way, ROUGH_ERROR * squared) &
         sl_passes_site_within(to, to_side, way, ROUGH_ERROR * squared);
}

// Four bits for each site: whether there may be an edge for each pair of sides. Bits take no
// branch, and keep no store waiting for its address.
SL_INLINE uint64_t pick_edges(const sl_path_graph *graph, const sl_site *from, bool is_end,
                              const uint32_t *sites, size_t count) {
  uint64_t bits = 0;
  while (count-- > 0) {
    const sl_site *to = &graph->records.items[sites[count]].site;
    double walker = graph->terrain.radius;
    bits = bits << 4 | (uint64_t)may_have_edge(from, is_end ? 0 : -1, to, -1, walker) |
           (uint64_t)may_have_edge(from, is_end ? 0 : -1, to, 1, walker) << 1;
    if (is_end) continue;
    bits |= (uint64_t)may_have_edge(from, 1, to, -1, walker) << 2 |
            (uint64_t)may_have_edge(from, 1, to, 1, walker) << 3;
  }
  return bits;
}

void sl_list_edges(sl_path_graph *graph, const sl_site *from, sl_viewer viewer) {
  enum { SITES_AT_ONCE = 16 };
  const bool is_end = viewer == SL_VIEWER_END;
  size_t count = graph->edges.count = 0;
  if (!SL_TERRAIN_RESERVE(&graph->terrain, graph->edges, 4 * graph->view.sites.count)) return;
  for (size_t first = 0; first < graph->view.sites.count; first += SITES_AT_ONCE) {
    const uint32_t *sites = graph->view.sites.items + first;
    size_t left = graph->view.sites.count - first;
    if (left > SITES_AT_ONCE) left = SITES_AT_ONCE;
    uint64_t bits = is_end ? pick_edges(graph, from, true, sites, left)
                           : pick_edges(graph, from, false, sites, left);
    for (; bits; bits &= bits - 1) {
      int bit = (int)sl_lowest_bit_of_word(bits);
      sl_path_edge *edge = &graph->edges.items[count];
      if (!make_edge(from, is_end ? 0 : (bit & 2) - 1, &graph->records.items[sites[bit / 4]].site,
                     2 * (bit & 1) - 1, graph->terrain.radius, edge))
        continue;
      edge->to = sites[bit / 4];
      count++;
    }
  }
  graph->edges.count = count;
}
