// Doors and crates mostly rest, and many trips may meet the same mover in one frame. So the edges
// from the last sites of movers that were in the way are kept.
#include "path/graph.h"

enum { MOVER_SLOTS = 128, SLOTS_PER_MOVER = 4, MOST_KEPT_EDGES = 512 };

static bool holds_edges_for(const sl_mover_edges *kept, const sl_path_graph *graph,
                            const sl_site *site, double reach) {
  return kept->reach >= reach && kept->radius == graph->terrain.radius &&
         kept->edit_count == graph->edit_count && kept->site.radius == site->radius &&
         sl_same(kept->site.center, site->center) && sl_same(kept->site.cone[0], site->cone[0]) &&
         sl_same(kept->site.cone[1], site->cone[1]);
}

static void keep_mover_edges(sl_path_graph *graph, sl_mover_edges *kept, const sl_site *site,
                             double reach) {
  size_t count = graph->edges.count;
  kept->reach = 0;
  kept->edges.count = 0;
  if (count > MOST_KEPT_EDGES || graph->terrain.out_of_memory ||
      !SL_TERRAIN_RESERVE(&graph->terrain, kept->edges, count))
    return;
  for (size_t i = 0; i < count; i++) kept->edges.items[i] = graph->edges.items[i];
  kept->edges.count = count;
  kept->site = *site;
  kept->radius = graph->terrain.radius;
  kept->reach = graph->view.is_cut ? reach : HUGE_VAL;
  kept->edit_count = graph->edit_count;
}

void sl_list_mover_edges(sl_path_graph *graph, const sl_site *from, sl_id mover, uint32_t number,
                         double reach) {
  SL_ASSERT(reach > 0);
  sl_terrain *terrain = &graph->terrain;
  graph->edges.count = 0;
  if (!SL_TERRAIN_RESERVE(terrain, graph->movers, MOVER_SLOTS - graph->movers.count)) return;
  while (graph->movers.count < MOVER_SLOTS)
    graph->movers.items[graph->movers.count++] = (sl_mover_edges){.reach = 0};
  sl_mover_edges *kept = &graph->movers.items[(mover * SLOTS_PER_MOVER + number) % MOVER_SLOTS];
  if (!holds_edges_for(kept, graph, from, reach)) {
    sl_view_sites(graph, *from, SL_VIEWER_MOVER, reach);
    sl_list_edges(graph, from, SL_VIEWER_MOVER);
    keep_mover_edges(graph, kept, from, reach);
  } else if (SL_TERRAIN_RESERVE(terrain, graph->edges, kept->edges.count)) {
    for (size_t i = 0; i < kept->edges.count; i++) graph->edges.items[i] = kept->edges.items[i];
    graph->edges.count = kept->edges.count;
    graph->view.is_cut = kept->reach < HUGE_VAL;
  }
}

void sl_forget_mover_edges(sl_path_graph *graph) {
  for (size_t i = 0; i < graph->movers.count; i++)
    SL_FREE_ARRAY(&graph->terrain.allocator, graph->movers.items[i].edges);
  SL_FREE_ARRAY(&graph->terrain.allocator, graph->movers);
}
