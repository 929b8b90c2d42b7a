// An eye on the outline of a solid sees nothing in the directions that lead into it. The solid's
// edges through the eye cut the view into sectors, which are in it and out of it by turns.
#include "base/heap_sort.h"
#include "scene/solid.h"
#include "sight/query.h"

static void add_incident_edge(sl_visibility_query *query, sl_id id, sl_exact_direction direction) {
  if (SL_BUILDER_RESERVE(&query->builder, query->incident_edges, query->incident_edges.count + 1))
    query->incident_edges.items[query->incident_edges.count++] = (sl_incident_edge){direction, id};
}

static bool list_incident_edges(void *context, const sl_run *run) {
  sl_visibility_query *query = context;
  const sl_envelope *envelope = &query->builder.envelope;
  if (!(run->tag & (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT)) || run->tag & SL_WALL_ROUND)
    return true;
  for (unsigned k = 0; k < run->count; k++) {
    sl_wall wall = sl_run_wall(run, k);
    if (!sl_on_segment(wall.a, wall.b, envelope->eye)) continue;
    for (int i = 0; i < 2; i++) {
      sl_vec2 end = i ? wall.b : wall.a;
      // A ring that is one point counts as an edge there and back, in any direction.
      if (run->is_point)
        add_incident_edge(query, run->id, sl_direction_along(envelope, (sl_vec2){1, 0}));
      else if (!sl_same(end, envelope->eye))
        add_incident_edge(query, run->id, sl_direction_to(envelope, end));
    }
  }
  return true;
}

// By obstacle, and then by angle.
static bool incident_edge_precedes(void *context, size_t i, size_t j) {
  const sl_visibility_query *query = context;
  const sl_incident_edge *edges = query->incident_edges.items;
  if (edges[i].id != edges[j].id) return edges[i].id < edges[j].id;
  return sl_compare_angles(&query->builder.envelope, &edges[i].direction, &edges[j].direction) < 0;
}

static void swap_incident_edges(void *context, size_t i, size_t j) {
  sl_incident_edge *edges = ((sl_visibility_query *)context)->incident_edges.items;
  sl_incident_edge kept = edges[i];
  edges[i] = edges[j];
  edges[j] = kept;
}

// For all of one obstacle's incident edges. The sector before the first starts at the last.
static void block_solid_sectors(sl_visibility_query *query, const sl_incident_edge *edges,
                                size_t count) {
  const sl_envelope *envelope = &query->builder.envelope;
  const sl_exact_direction *first = &edges[0].direction;
  sl_exact_ray ray = first->kind == SL_TO_CORNER
                         ? sl_exact_ray_between(envelope->eye, first->corner)
                         : sl_exact_ray_along(envelope->eye, first->vector);
  bool starts_solid =
      sl_is_solid_on_right(query->scene, sl_obstacle_of(query->scene, edges[0].id), &ray);
  for (size_t i = !starts_solid; i < count; i += 2) {
    const sl_exact_direction *from = &edges[(i ? i : count) - 1].direction;
    if (i == 0 || sl_compare_angles(envelope, from, &edges[i].direction) < 0)
      sl_insert_blocked(&query->builder, from, &edges[i].direction);
  }
}

void sl_block_solid_directions(sl_visibility_query *query) {
  sl_vec2 eye = query->builder.envelope.eye;
  query->incident_edges.count = 0;
  sl_each_run_in_box(query->scene, (sl_box){eye, eye}, &query->filter, list_incident_edges, query);
  const sl_incident_edge *edges = query->incident_edges.items;
  const size_t count = query->builder.out_of_memory ? 0 : query->incident_edges.count;
  sl_heap_sort((sl_sortable){query, incident_edge_precedes, swap_incident_edges}, count);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && edges[end].id == edges[first].id) end++;
    block_solid_sectors(query, edges + first, end - first);
  }
}
