#include "light/chunks.h"

bool sl_are_chunks_of_one_map(const sl_tile_grid *a, const sl_tile_grid *b) {
  return (a->cells.first_column != b->cells.first_column ||
          a->cells.first_row != b->cells.first_row) &&
         sl_same(a->cells.cell_size, b->cells.cell_size) && sl_same(a->position, b->position) &&
         sl_same(a->turn, b->turn);
}

// The obstacles of the two faces at a corner. The first is a grid.
typedef struct corner_solids {
  const sl_obstacle *own, *other;
} corner_solids;

// Another layer of either grid is left out, or it would put a second wall at each seam.
static bool is_neighbor_chunk(const corner_solids *solids, const sl_obstacle *obstacle) {
  if (!obstacle->tiles || !sl_are_chunks_of_one_map(solids->own->tiles, obstacle->tiles))
    return false;
  const sl_obstacle *other = solids->other;
  return obstacle == other || !other->tiles ||
         !sl_are_chunks_of_one_map(solids->own->tiles, other->tiles) ||
         sl_are_chunks_of_one_map(other->tiles, obstacle->tiles);
}

static bool is_ungathered_chunk(const void *context, const sl_obstacle *obstacle) {
  const corner_solids *solids = context;
  return obstacle != solids->other && is_neighbor_chunk(solids, obstacle);
}

// Whether the edges run opposite ways along one line, and share more than `slack` of it.
static bool edges_form_seam(const sl_light_edge *p, const sl_light_edge *q, double slack) {
  sl_vec2 along = sl_sub(p->b, p->a), from = sl_sub(q->b, p->a), to = sl_sub(q->a, p->a);
  double shared = sl_min(sl_dot(along, to), sl_dot(along, along)) - sl_max(sl_dot(along, from), 0);
  double least = slack * sl_magnitude(along);
  return shared > least && fabs(sl_cross(along, from)) <= least &&
         fabs(sl_cross(along, to)) <= least;
}

// Two such edges that swap their ends are left with just what they did not share. Each swap
// shortens the outline, so this ends.
static void cancel_seams(sl_tracer *tracer, sl_id id, double slack) {
  sl_light_edge *edges = tracer->edges.items;
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = 0; i < tracer->edges.count; i++) {
      for (size_t k = 0; k < i && edges[i].id == id; k++) {
        if (edges[k].id != id || !edges_form_seam(&edges[i], &edges[k], slack)) continue;
        sl_vec2 end = edges[i].b;
        edges[i].b = edges[k].b;
        edges[k].b = end;
        changed = true;
      }
    }
  }
}

sl_id sl_join_chunks(sl_tracer *tracer, sl_box box, const sl_id ids[2], double slack) {
  corner_solids solids = {sl_obstacle_of(tracer->scene, ids[0]),
                          sl_obstacle_of(tracer->scene, ids[1])};
  if (!solids.own->tiles || solids.own->options.moving) return ids[1];
  size_t first = tracer->edges.count;
  sl_tracer_gather_more(tracer, box, is_ungathered_chunk, &solids);
  bool joins_other = is_neighbor_chunk(&solids, solids.other);
  if (!joins_other && tracer->edges.count == first) return ids[1];
  for (size_t i = 0; i < tracer->edges.count; i++) {
    sl_light_edge *edge = &tracer->edges.items[i];
    if (i >= first || (joins_other && edge->id == ids[1])) edge->id = ids[0];
  }
  cancel_seams(tracer, ids[0], slack);
  return joins_other ? ids[0] : ids[1];
}
