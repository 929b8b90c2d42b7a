#include "path/search.h"

// Set in a queued item that is a label and not an offer.
#define QUEUED_LABEL 0x80000000U

// Offers wait untested, since most are never taken. Where thousands of sites see each other they
// would take quadratic memory, so past this many they are all settled.
enum { OFFERS_AT_LEAST = 1 << 12, OFFERS_PER_NODE = 16 };

// ---- Nodes ----

static uint32_t add_search_node(sl_path_search *search, const sl_site *site, uint32_t index,
                                sl_node_role role) {
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, search->nodes, 1)) return SL_NONE;
  search->nodes.items[search->nodes.count] =
      (sl_search_node){site->center, site->radius, -1, index, SL_NONE, SL_NONE, role, false};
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

// SL_NONE if memory runs out.
SL_INLINE uint32_t node_of_fixed_site(sl_path_search *search, uint32_t site) {
  if (SL_UNLIKELY(site >= search->node_of_site.count) && !cover_all_sites(search)) return SL_NONE;
  uint32_t *node = &search->node_of_site.items[site];
  if (*node >= search->nodes.count || search->nodes.items[*node].site != site ||
      search->nodes.items[*node].role != SL_ROLE_FIXED)
    *node = add_search_node(search, &search->graph->records.items[site].site, site, SL_ROLE_FIXED);
  return *node;
}

static double estimate_from(const sl_path_search *search, const sl_search_node *node) {
  const sl_path_graph *graph = search->graph;
  if (!search->is_guided || node->role == SL_ROLE_GOAL) return 0;
  double estimate = sl_length(sl_sub(search->goal, node->center)) - node->radius;
  if (search->has_bounds && node->role == SL_ROLE_FIXED && node->radius == 0) {
    uint32_t row = graph->records.items[node->site].landmark_row;
    if (row != SL_NONE)
      estimate = sl_max(estimate, sl_landmark_bound(search->landmarks, &search->bounds, row));
  }
  return sl_max(estimate - graph->terrain.radius, 0);
}

SL_INLINE double key_at_node(sl_path_search *search, uint32_t index, double distance) {
  sl_search_node *node = &search->nodes.items[index];
  if (node->estimate < 0) node->estimate = estimate_from(search, node);
  return distance + node->estimate;
}

// ---- Offers ----

SL_INLINE double turn_to_edge(const sl_label *label, const sl_path_edge *edge) {
  return sl_wrap_turn(label->side * (edge->heading - label->heading));
}

// Offers the edge to the node, for a walker who gets to its start after `distance`. `clearance` is
// where to keep the result of its test, or NULL.
SL_INLINE void queue_offer(sl_path_search *search, uint32_t parent, const sl_path_edge *edge,
                           uint32_t node, double distance, uint8_t *clearance) {
  sl_terrain *terrain = &search->graph->terrain;
  if (node == SL_NONE || !SL_TERRAIN_RESERVE(terrain, search->queue, 1) ||
      !SL_TERRAIN_RESERVE(terrain, search->offers, 1))
    return;
  sl_offer *offer = &search->offers.items[search->offers.count];
  distance += edge->length;
  *offer = (sl_offer){distance, edge->heading, NULL, parent, node, edge->to_side};
  offer->clearance = clearance;
  if (search->nodes.items[node].first_label != SL_NONE && sl_is_dominated(search, offer, SL_NONE))
    return;
  sl_enqueue(&search->queue, key_at_node(search, node, distance), (uint32_t)search->offers.count++);
}

SL_INLINE double distance_after_turn(const sl_path_search *search, const sl_label *label,
                                     double turn) {
  return label->distance + sl_arc_length(search, &search->nodes.items[label->node], label->heading,
                                         label->side * turn);
}

// Offers an edge that the graph does not keep, if the walker can turn to leave by it.
SL_INLINE void offer_edge(sl_path_search *search, uint32_t parent, const sl_path_edge *edge,
                          uint32_t node) {
  const sl_label *label = &search->labels.items[parent];
  double turn = turn_to_edge(label, edge);
  if (label->side == edge->from_side && turn < label->ahead)
    queue_offer(search, parent, edge, node, distance_after_turn(search, label, turn), NULL);
}

static void offer_extra(sl_path_search *search, uint32_t parent, sl_path_edge edge) {
  if (search->nodes.items[edge.to].role != SL_ROLE_PAST_GOAL)
    offer_edge(search, parent, &edge, edge.to);
}

// The first of the edges whose heading is at least this.
static uint32_t first_edge_from(const sl_path_edge *edges, uint32_t count, double heading) {
  uint32_t first = 0;
  for (; count > 1; count -= count / 2)
    first += count / 2 * (edges[first + count / 2 - 1].heading < heading);
  return first + (count && edges[first].heading < heading);
}

// Reads the edges in the order that the walker turns past them, and so only the taut ones.
static void offer_graph_edges(sl_path_search *search, uint32_t parent) {
  sl_label label = search->labels.items[parent];
  sl_adjacency *adjacency =
      sl_adjacency_of(search->graph, search->nodes.items[label.node].site, search->horizon);
  if (!adjacency) return;
  search->is_cut |= adjacency->reach < HUGE_VAL;
  bool is_kept = adjacency != search->graph->spare;
  sl_path_edge *edges = adjacency->edges + (label.side > 0 ? adjacency->counts[0] : 0);
  uint32_t count = adjacency->counts[label.side > 0];
  double start = label.heading - label.side * SL_HEADING_ERROR;
  start += start < 0 ? 4 : start > 4 ? -4 : 0;
  uint32_t at = first_edge_from(edges, count, start) + (label.side > 0 ? 0 : count - 1);
  for (uint32_t left = count; left > 0; left--, at += label.side > 0 ? 1 : count - 1) {
    if (at >= count) at -= count;
    sl_path_edge *edge = &edges[at];
    double turn = turn_to_edge(&label, edge);
    if (turn >= label.ahead && turn < 4 - 2 * SL_HEADING_ERROR) break;
    if (edge->clearance == SL_CLEARANCE_BLOCKED || turn >= label.ahead) continue;
    uint32_t node = node_of_fixed_site(search, edge->to);
    queue_offer(search, parent, edge, node, distance_after_turn(search, &label, turn),
                is_kept ? &edge->clearance : NULL);
  }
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

static void expand_label(sl_path_search *search, uint32_t label) {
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
  sl_node_role role = search->nodes.items[node].role;
  search->is_cut |= graph->view.is_cut;
  for (size_t i = 0; i < graph->edges.count; i++) {
    sl_path_edge edge = graph->edges.items[i];
    edge.to = node_of_fixed_site(search, edge.to);
    if (edge.to == SL_NONE) return;
    sl_path_edge back = {edge.heading + (edge.heading < 2 ? 2 : -2),
                         edge.length,
                         node,
                         (int8_t)-edge.to_side,
                         (int8_t)-edge.from_side,
                         edge.clearance};
    if (role != SL_ROLE_GOAL) add_extra_edge(search, node, edge);
    if (role != SL_ROLE_ORIGIN) add_extra_edge(search, edge.to, back);
  }
}

// The graph's edges are the site's. Returns its node, or SL_NONE if memory runs out.
static uint32_t add_own_site(sl_path_search *search, sl_site site, sl_node_role role) {
  uint32_t index = (uint32_t)search->own_sites.count;
  if (!SL_TERRAIN_RESERVE(&search->graph->terrain, search->own_sites, 1)) return SL_NONE;
  uint32_t node = add_search_node(search, &site, index, role);
  if (node == SL_NONE) return SL_NONE;
  search->own_sites.items[search->own_sites.count++] = (sl_own_site){site, node};
  link_to_graph(search, node);
  for (uint32_t i = 0; i < index; i++) {
    const sl_search_node *other = &search->nodes.items[search->own_sites.items[i].node];
    if (other->role > SL_ROLE_ORIGIN) continue;
    for (uint32_t at = other->first_label; at != SL_NONE; at = search->labels.items[at].next)
      offer_own_site(search, at, &search->own_sites.items[index]);
  }
  return node;
}

static uint32_t add_trip_end(sl_path_search *search, sl_vec2 place, sl_node_role role) {
  sl_site site = sl_bare_site(place, 0);
  sl_view_sites(search->graph, site, SL_VIEWER_END, search->horizon);
  sl_list_edges(search->graph, &site, SL_VIEWER_END);
  return add_own_site(search, site, role);
}

static void add_mover_site(sl_path_search *search, sl_site site, sl_id id, uint32_t number) {
  sl_list_mover_edges(search->graph, &site, id, number, search->horizon);
  add_own_site(search, site, SL_ROLE_MOVER);
}

static void join_mover(sl_path_search *search, sl_id id) {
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

// ---- The search ----

void sl_search_from(sl_path_search *search, const sl_vec2 *origins, size_t count) {
  search->nodes.count = search->own_sites.count = search->extras.count = search->labels.count = 0;
  search->offers.count = search->queue.count = search->movers.count = search->movers_joined = 0;
  search->is_cut = search->is_guided = search->has_bounds = search->has_hub_bounds = false;
  sl_terrain *terrain = &search->graph->terrain;
  for (size_t i = 0; i < count; i++) {
    uint32_t node = add_trip_end(search, origins[i], SL_ROLE_ORIGIN);
    if (node == SL_NONE || !SL_TERRAIN_RESERVE(terrain, search->labels, 1)) return;
    search->nodes.items[node].first_label = (uint32_t)search->labels.count;
    search->labels.items[search->labels.count++] =
        (sl_label){0, 0, 4, 4, node, SL_NONE, SL_NONE, 0};
  }
  // Only now, since each new site is offered to the labels that there are.
  for (uint32_t i = 0; i < count; i++) expand_label(search, i);
}

static uint32_t node_of_queued(const sl_path_search *search, uint32_t item) {
  return item & QUEUED_LABEL ? search->labels.items[item ^ QUEUED_LABEL].node
                             : search->offers.items[item].node;
}

// Gives all that waits a key for the new goal, and drops what has become pointless.
static void requeue_all(sl_path_search *search) {
  for (size_t i = 0; i < search->nodes.count; i++) {
    search->nodes.items[i].estimate = -1;
    search->nodes.items[i].has_hub_bound = false;
  }
  size_t count = search->queue.count;
  search->queue.count = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t item = search->queue.items[i].item;
    bool is_label = item & QUEUED_LABEL;
    if (!is_label && sl_is_dominated(search, &search->offers.items[item], SL_NONE)) continue;
    double distance = is_label ? search->labels.items[item ^ QUEUED_LABEL].distance
                               : search->offers.items[item].distance;
    sl_enqueue(&search->queue, key_at_node(search, node_of_queued(search, item), distance), item);
  }
}

static void retire_goals(sl_path_search *search) {
  size_t kept = 0;
  for (size_t i = 0; i < search->own_sites.count; i++) {
    sl_search_node *node = &search->nodes.items[search->own_sites.items[i].node];
    if (node->role == SL_ROLE_GOAL) {
      node->role = SL_ROLE_PAST_GOAL;
    } else {
      node->site = (uint32_t)kept;
      search->own_sites.items[kept++] = search->own_sites.items[i];
    }
  }
  search->own_sites.count = kept;
}

void sl_search_towards(sl_path_search *search, const sl_vec2 *goals, size_t count, bool is_guided) {
  SL_ASSERT(count > 0);
  retire_goals(search);
  bool has_bounds = is_guided && search->landmarks;
  if (has_bounds) search->bounds = sl_no_goal_bounds();
  for (size_t i = 0; i < count; i++) {
    add_trip_end(search, goals[i], SL_ROLE_GOAL);
    has_bounds = has_bounds && !search->graph->view.is_cut &&
                 sl_widen_goal_bounds(search->landmarks, search->graph, goals[i], &search->bounds);
    if (has_bounds && search->hubs)
      sl_aim_hub_bounds(&search->hub_bounds, search->hubs, search->graph, goals[i], i == 0);
  }
  bool was_guided = search->is_guided;
  search->goal = goals[0];
  search->is_guided = is_guided;
  search->has_bounds = has_bounds;
  search->has_hub_bounds = has_bounds && search->hubs;
  if (is_guided || was_guided) requeue_all(search);
}

// The label that the queued item stands for, or SL_NONE if it has become pointless or is blocked.
static uint32_t label_of_queued(sl_path_search *search, uint32_t item) {
  const sl_search_node *node = &search->nodes.items[node_of_queued(search, item)];
  if (node->role == SL_ROLE_PAST_GOAL) return SL_NONE;
  if (item & QUEUED_LABEL) {
    uint32_t index = item ^ QUEUED_LABEL;
    const sl_label *label = &search->labels.items[index];
    sl_offer offer = {label->distance, label->heading, NULL, 0, label->node, label->side};
    return sl_is_dominated(search, &offer, index) ? SL_NONE : index;
  }
  const sl_offer *offer = &search->offers.items[item];
  return sl_is_dominated(search, offer, SL_NONE) ? SL_NONE : sl_accept_offer(search, offer);
}

// Makes each offer a label that waits, or drops it. The best go first, so that few are kept.
static void settle_all_offers(sl_path_search *search) {
  sl_queued *queued = search->queue.items;
  size_t count = search->queue.count;
  size_t first = count;
  while (search->queue.count) {
    sl_queued next = sl_dequeue(&search->queue);
    uint32_t label = label_of_queued(search, next.item);
    if (label != SL_NONE) queued[--first] = (sl_queued){next.key, label | QUEUED_LABEL};
  }
  for (; first < count; first++) sl_enqueue(&search->queue, queued[first].key, queued[first].item);
  search->offers.count = 0;
}

// The hubs' bound costs more than the landmarks', so a node gets it only once it is first in the
// queue. Returns whether the item has gone back, to wait behind another.
static bool waits_again(sl_path_search *search, uint32_t item) {
  if (!search->has_hub_bounds || item & QUEUED_LABEL) return false;
  const sl_offer *offer = &search->offers.items[item];
  sl_search_node *node = &search->nodes.items[offer->node];
  if (node->role == SL_ROLE_FIXED && !node->has_hub_bound) {
    double bound = sl_hub_bound(&search->hub_bounds, search->hubs, search->graph, node->site);
    node->estimate = sl_max(node->estimate, bound - search->graph->terrain.radius);
    node->has_hub_bound = true;
  }
  double key = offer->distance + node->estimate;
  if (!search->queue.count || key <= search->queue.items[0].key) return false;
  sl_enqueue(&search->queue, key, item);
  return true;
}

sl_search_result sl_search_on(sl_path_search *search, size_t most_labels, double limit,
                              uint32_t *found) {
  while (!search->graph->terrain.out_of_memory) {
    if (SL_UNLIKELY(search->offers.count > OFFERS_AT_LEAST + OFFERS_PER_NODE * search->nodes.count))
      settle_all_offers(search);
    while (search->movers_joined < search->movers.count)
      join_mover(search, search->movers.items[search->movers_joined++]);
    double key = search->queue.count ? search->queue.items[0].key : HUGE_VAL;
    if (key > limit || (search->is_cut && key > search->horizon)) return SL_SEARCH_BEYOND;
    if (!search->queue.count) break;
    if (search->labels.count >= most_labels) return SL_SEARCH_PAUSED;
    uint32_t item = sl_dequeue(&search->queue).item;
    *found = waits_again(search, item) ? SL_NONE : label_of_queued(search, item);
    if (*found == SL_NONE) continue;
    if (search->labels.items[*found].side == 0) return SL_SEARCH_FOUND;
    expand_label(search, *found);
  }
  return SL_SEARCH_EXHAUSTED;
}

void sl_free_search(sl_path_search *search, const sl_allocator *allocator) {
  sl_free_hub_bounds(&search->hub_bounds, allocator);
  SL_FREE_ARRAY(allocator, search->nodes);
  SL_FREE_ARRAY(allocator, search->node_of_site);
  SL_FREE_ARRAY(allocator, search->own_sites);
  SL_FREE_ARRAY(allocator, search->extras);
  SL_FREE_ARRAY(allocator, search->labels);
  SL_FREE_ARRAY(allocator, search->offers);
  SL_FREE_ARRAY(allocator, search->queue);
  SL_FREE_ARRAY(allocator, search->movers);
}
