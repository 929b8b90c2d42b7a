// The graph as one search has it: a node for each site that it reaches, its own sites besides, and
// the edges that it offers from a label.
#include "path/search.h"

// ---- Nodes ----

static uint32_t add_search_node(sl_path_search *search, const sl_site *site, uint32_t index,
                                sl_node_role role) {
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, search->nodes, 1)) return SL_NONE;
  search->nodes.items[search->nodes.count] =
      (sl_search_node){site->center, site->radius, -1, index, SL_NONE, SL_NONE, role};
  return (uint32_t)search->nodes.count++;
}

static SL_NOINLINE bool cover_all_sites(sl_path_search *search) {
  size_t count = search->graph->records.count;
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, search->node_of_site,
                          count - search->node_of_site.count))
    return false;
  while (search->node_of_site.count < count)
    search->node_of_site.items[search->node_of_site.count++] = SL_NONE;
  return true;
}

uint32_t sl_node_of_site(sl_path_search *search, uint32_t site) {
  if (SL_UNLIKELY(site >= search->node_of_site.count) && !cover_all_sites(search)) return SL_NONE;
  uint32_t *node = &search->node_of_site.items[site];
  if (*node >= search->nodes.count || search->nodes.items[*node].site != site ||
      search->nodes.items[*node].role != SL_ROLE_FIXED)
    *node = add_search_node(search, &search->graph->records.items[site].site, site, SL_ROLE_FIXED);
  return *node;
}

// ---- Offers ----

SL_INLINE double turn_to_edge(const sl_label *label, const sl_path_edge *edge) {
  return sl_wrap_turn(label->side * (edge->heading - label->heading));
}

SL_INLINE double distance_after_turn(const sl_path_search *search, const sl_label *label,
                                     double turn) {
  return label->distance + sl_arc_length(search, &search->nodes.items[label->node], label->heading,
                                         label->side * turn);
}

// Of an edge to a site of the graph, for a walker who gets to its start after `distance`.
SL_INLINE sl_offer offer_of(uint32_t parent, const sl_path_edge *edge, double distance) {
  return (sl_offer){.distance = distance + edge->length,
                    .heading = edge->heading,
                    .parent = parent,
                    .site = edge->to,
                    .node = SL_NONE,
                    .side = edge->to_side};
}

// Offers an edge that the graph does not keep, if the walker can turn to leave by it.
SL_INLINE void offer_edge(sl_path_search *search, uint32_t parent, const sl_path_edge *edge,
                          uint32_t node) {
  const sl_label *label = &search->labels.items[parent];
  const sl_search_node *to = &search->nodes.items[node];
  double turn = turn_to_edge(label, edge);
  if (label->side != edge->from_side || turn >= label->ahead) return;
  sl_offer offer = offer_of(parent, edge, distance_after_turn(search, label, turn));
  offer.site = to->role == SL_ROLE_FIXED ? to->site : SL_NONE;
  offer.node = node;
  SL_TERRAIN_PUSH(&search->graph->terrain, search->waiting.offers, offer);
}

static void offer_extra(sl_path_search *search, uint32_t parent, sl_path_edge edge) {
  if (search->nodes.items[edge.to].role != SL_ROLE_PAST_GOAL)
    offer_edge(search, parent, &edge, edge.to);
}

// `count` edges from `first` on, going round past the last.
typedef struct edge_range {
  uint32_t first, count;
} edge_range;

// Those whose headings are from `low` to `width` above it. Two binary searches run side by side.
SL_INLINE edge_range edges_between(const sl_path_edge *edges, uint32_t count, double low,
                                   double width) {
  if (!count || width >= 4) return (edge_range){0, count};
  bool wraps = low + width >= 4;
  double high = low + width - 4 * wraps;
  uint32_t first = 0;
  uint32_t end = 0;
  for (uint32_t left = count; left > 1; left -= left / 2) {
    first += left / 2 * (edges[first + left / 2 - 1].heading < low);
    end += left / 2 * (edges[end + left / 2 - 1].heading <= high);
  }
  first += edges[first].heading < low;
  end += edges[end].heading <= high;
  return (edge_range){first, end + wraps * count - first};
}

// Reads only the edges that the walker can turn to, and takes no branch on any.
static void offer_graph_edges(sl_path_search *search, uint32_t parent) {
  const sl_label *label = &search->labels.items[parent];
  const bool turns_left = label->side > 0;
  double low = label->heading - !turns_left * label->ahead - 2 * SL_HEADING_ERROR;
  low += 4 * (low < 0);
  double width = label->ahead + 4 * SL_HEADING_ERROR;
  sl_adjacency *adjacency = sl_adjacency_of(search->graph, search->nodes.items[label->node].site,
                                            search->horizon, sl_sectors_between(low, width));
  if (!adjacency) return;
  search->is_cut |= adjacency->reach < HUGE_VAL;
  const bool is_kept = adjacency != search->graph->spare;
  sl_path_edge *edges = adjacency->edges + (size_t)turns_left * adjacency->counts[0];
  uint32_t count = adjacency->counts[turns_left];
  edge_range taut = edges_between(edges, count, low, width);
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, search->waiting.offers, taut.count)) return;
  sl_offer *offers = search->waiting.offers.items;
  size_t added = search->waiting.offers.count;
  for (uint32_t at = taut.first; at < taut.first + taut.count; at++) {
    sl_path_edge *edge = &edges[at < count ? at : at - count];
    double turn = turn_to_edge(label, edge);
    offers[added] = offer_of(parent, edge, distance_after_turn(search, label, turn));
    offers[added].clearance = is_kept ? &edge->clearance : NULL;
    added += (edge->clearance != SL_CLEARANCE_BLOCKED) & (turn < label->ahead);
  }
  search->waiting.offers.count = added;
}

// The search's own sites have no lists of edges among themselves, which would be quadratic.
static void offer_own_site(sl_path_search *search, uint32_t parent, const sl_own_site *to) {
  const sl_label label = search->labels.items[parent];
  const sl_site *from = &search->own_sites.items[search->nodes.items[label.node].site].site;
  sl_node_role role = search->nodes.items[to->node].role;
  if (role != SL_ROLE_MOVER && role != SL_ROLE_GOAL) return;
  int most = role == SL_ROLE_MOVER;
  bool stays = !most && !label.side && sl_same(from->center, to->site.center);
  for (int side = -most; side <= most; side += 2) {
    sl_path_edge edge = {0};
    if (stays ||
        sl_make_edge(from, label.side, &to->site, side, search->graph->terrain.radius, &edge))
      offer_edge(search, parent, &edge, to->node);
  }
}

void sl_expand_label(sl_path_search *search, uint32_t label) {
  const sl_search_node node = search->nodes.items[search->labels.items[label].node];
  if (node.role == SL_ROLE_FIXED) offer_graph_edges(search, label);
  for (size_t i = 0; node.role != SL_ROLE_FIXED && i < search->own_sites.count; i++)
    offer_own_site(search, label, &search->own_sites.items[i]);
  for (uint32_t at = node.first_extra; at != SL_NONE; at = search->extras.items[at].next)
    offer_extra(search, label, search->extras.items[at].edge);
}

// ---- Sites that the graph does not have ----

// Also offers it to the labels that are already there.
static void add_extra_edge(sl_path_search *search, uint32_t from, sl_path_edge edge) {
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, search->extras, 1)) return;
  sl_search_node *node = &search->nodes.items[from];
  search->extras.items[search->extras.count] = (sl_extra_edge){edge, node->first_extra};
  node->first_extra = (uint32_t)search->extras.count++;
  for (uint32_t at = node->first_label; at != SL_NONE; at = search->labels.items[at].next)
    offer_extra(search, at, edge);
}

// By the graph's edges, which are the node's.
static void link_to_graph(sl_path_search *search, uint32_t node) {
  sl_path_graph *graph = search->graph;
  bool is_goal = search->nodes.items[node].role == SL_ROLE_GOAL;
  for (size_t i = 0; i < graph->edges.count; i++) {
    sl_path_edge edge = graph->edges.items[i];
    edge.to = sl_node_of_site(search, edge.to);
    if (edge.to == SL_NONE) return;
    sl_path_edge back = {edge.heading + (edge.heading < 2 ? 2 : -2),
                         edge.length,
                         node,
                         (int8_t)-edge.to_side,
                         (int8_t)-edge.from_side,
                         edge.clearance};
    if (!is_goal) add_extra_edge(search, node, edge);
    add_extra_edge(search, edge.to, back);
  }
}

// The graph's view is the site's. Returns its node, or SL_NONE if memory runs out.
static uint32_t add_own_node(sl_path_search *search, sl_site site, sl_node_role role) {
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, search->own_sites, 1)) return SL_NONE;
  uint32_t node = add_search_node(search, &site, (uint32_t)search->own_sites.count, role);
  if (node != SL_NONE)
    search->own_sites.items[search->own_sites.count++] = (sl_own_site){site, node};
  search->is_cut |= search->graph->view.is_cut;
  return node;
}

// One that paths may lead to. The graph's edges are the site's.
static void add_own_site(sl_path_search *search, sl_site site, sl_node_role role) {
  size_t index = search->own_sites.count;
  uint32_t node = add_own_node(search, site, role);
  if (node == SL_NONE) return;
  link_to_graph(search, node);
  for (size_t i = 0; i < index; i++) {
    const sl_search_node *other = &search->nodes.items[search->own_sites.items[i].node];
    if (other->role > SL_ROLE_ORIGIN) continue;
    for (uint32_t at = other->first_label; at != SL_NONE; at = search->labels.items[at].next)
      offer_own_site(search, at, &search->own_sites.items[index]);
  }
}

// Fills the graph's view and edges.
static sl_site look_from_end(sl_path_search *search, sl_vec2 place) {
  sl_site site = sl_bare_site(place, 0);
  sl_view_sites(search->graph, site, SL_VIEWER_END, search->horizon);
  sl_list_edges(search->graph, &site, SL_VIEWER_END);
  return site;
}

void sl_add_origin(sl_path_search *search, sl_vec2 place) {
  sl_path_graph *graph = search->graph;
  uint32_t node = add_own_node(search, look_from_end(search, place), SL_ROLE_ORIGIN);
  if (node == SL_NONE || !SL_TERRAIN_RESERVE(&graph->terrain, search->labels, 1) ||
      !SL_TERRAIN_RESERVE(&graph->terrain, search->waiting.offers, graph->edges.count))
    return;
  uint32_t label = search->nodes.items[node].first_label = (uint32_t)search->labels.count++;
  search->labels.items[label] = (sl_label){0, 0, 4, 4, node, SL_NONE, SL_NONE, 0};
  for (size_t i = 0; i < graph->edges.count; i++)
    search->waiting.offers.items[search->waiting.offers.count++] =
        offer_of(label, &graph->edges.items[i], 0);
}

void sl_add_goal(sl_path_search *search, sl_vec2 place) {
  add_own_site(search, look_from_end(search, place), SL_ROLE_GOAL);
}

static void add_mover_site(sl_path_search *search, sl_site site, sl_id id, uint32_t number) {
  sl_list_mover_edges(search->graph, &site, id, number, search->horizon);
  add_own_site(search, site, SL_ROLE_MOVER);
}

void sl_join_mover(sl_path_search *search, sl_id id) {
  const sl_terrain *terrain = &search->graph->terrain;
  sl_obstacle *mover = sl_find_obstacle(terrain->scene, id);
  const sl_vec2 *points = mover->outline.points;
  if (!mover->tiles && mover->kind == SL_CIRCLE) {
    if (!mover->options.room) add_mover_site(search, sl_bare_site(points[0], points[1].x), id, 0);
    return;
  }
  uint32_t count;
  const sl_outline *outlines = sl_obstacle_outlines(mover, &count);
  for (uint32_t k = 0; k < count; k++)
    for (uint32_t i = 0; i < outlines[k].count; i++) {
      sl_site site;
      if (sl_find_corner(terrain, outlines[k].points[i], id, &site))
        add_mover_site(search, site, id, i);
    }
}
