// From offers to labels: whether an arrival is of any use, and whether its edge is clear.
#include "path/arc.h"
#include "path/search.h"

// Lengths that differ by less than this share may be equal: it allows for thousands of roundings.
#define LENGTH_ERROR 0x1p-41

// The true angle of a pseudo-angle, less that of as many even quarter turns.
static double heading_deviation(double heading) {
  double share = heading + 8 - (int)(heading + 8);
  return sl_angle_of((sl_vec2){1 - share, share}) - share * (SL_PI / 2);
}

double sl_circle_arc_length(const sl_search_node *node, double heading, double turn) {
  return node->radius *
         fabs(turn * (SL_PI / 2) + heading_deviation(heading + turn) - heading_deviation(heading));
}

// Going on round the node, a tie is enough. Going back it is not: two arrivals on either side of a
// thin wall's end are equally long for a point, and neither can stand for the other.
static bool label_dominates(const sl_path_search *search, const sl_label *label,
                            const sl_offer *offer) {
  const sl_search_node *node = &search->nodes.items[offer->node];
  int side = label->side;
  if (!side) return label->distance <= offer->distance;
  // The walker stands a quarter turn from its heading, away from the node.
  double turn = sl_wrap_turn(side * (offer->heading - offer->side - label->heading + side));
  double slack = (offer->distance + node->radius + search->graph->terrain.radius) * LENGTH_ERROR;
  double lead = offer->distance - label->distance;
  if (turn < label->ahead && sl_arc_length(search, node, label->heading, side * turn) <
                                 (side == offer->side ? lead + slack : lead - slack))
    return true;
  return 4 - turn < label->behind &&
         sl_arc_length(search, node, label->heading, side * (turn - 4)) < lead - slack;
}

bool sl_is_dominated(const sl_path_search *search, const sl_offer *offer, uint32_t since) {
  uint32_t at = search->nodes.items[offer->node].first_label;
  for (; at != since; at = search->labels.items[at].next)
    if (label_dominates(search, &search->labels.items[at], offer)) return true;
  return false;
}

static void note_mover(sl_path_search *search, sl_id id) {
  for (size_t i = 0; i < search->movers.count; i++)
    if (search->movers.items[i] == id) return;
  SL_TERRAIN_PUSH(&search->graph->terrain, search->movers, id);
}

static bool stops_at_any(void *context, const sl_barrier *barrier) {
  (void)context;
  (void)barrier;
  return false;
}

// SL_BARRIER_MOVING if a mover may touch the walker on the offer's edge or around its node, else 0.
static unsigned movers_near_offer(const sl_path_search *search, const sl_offer *offer) {
  const sl_terrain *terrain = &search->graph->terrain;
  if (!sl_may_have_movers(terrain->scene)) return 0;
  const sl_search_node *from = &search->nodes.items[search->labels.items[offer->parent].node];
  const sl_search_node *to = &search->nodes.items[offer->node];
  double reach = sl_max(from->radius, to->radius) + 2 * terrain->radius;
  return sl_each_barrier_near(terrain, SL_BARRIER_MOVING, from->center, to->center, reach,
                              stops_at_any, NULL)
             ? 0
             : SL_BARRIER_MOVING;
}

// `kinds` are those to test besides the fixed ones.
static bool offer_is_clear(sl_path_search *search, const sl_offer *offer, unsigned kinds) {
  const sl_terrain *terrain = &search->graph->terrain;
  sl_clearance clearance = offer->clearance ? *offer->clearance : SL_CLEARANCE_UNKNOWN;
  if (clearance == SL_CLEARANCE_BLOCKED) return false;
  if (clearance == SL_CLEARANCE_CLEAR && !kinds) return true;

  const sl_search_node *node = &search->nodes.items[offer->node];
  sl_pivot ends[2] = {sl_pivot_of_label(search, &search->labels.items[offer->parent]),
                      {node->center, node->radius, offer->side}};
  bool back = search->is_reversed;
  for (int i = 0; i < 2 && back; i++) ends[i].side = -ends[i].side;
  sl_tangent tangent;
  // Only a trip that ends where it starts has none.
  if (!sl_tangent_between(ends[back], ends[!back], terrain->radius, &tangent)) return true;
  if (clearance == SL_CLEARANCE_UNKNOWN) {
    clearance = sl_clearance_of(terrain, &tangent);
    if (offer->clearance) *offer->clearance = (uint8_t)clearance;
    if (clearance == SL_CLEARANCE_BLOCKED) return false;
  }
  if (clearance == SL_CLEARANCE_NEAR_ONE_WAY) kinds |= SL_BARRIER_ONE_WAY;
  sl_id blocker = kinds ? sl_find_blocker(terrain, kinds, &tangent) : SL_NO_ID;
  if (blocker != SL_NO_ID) note_mover(search, blocker);
  return blocker == SL_NO_ID;
}

typedef struct turn_limiter {
  const sl_path_search *search;
  sl_label *label;
  sl_id mover; // Whose stop is the first ahead, or SL_NO_ID.
} turn_limiter;

// For a stop at this heading from the node's centre. Returns whether it is now the first ahead.
SL_INLINE bool limit_turns(sl_label *label, double stop, bool stops_ahead) {
  double turn = sl_wrap_turn(label->side * (stop + label->side - label->heading));
  bool is_first = stops_ahead && turn - SL_HEADING_ERROR < label->ahead;
  if (is_first) label->ahead = turn - SL_HEADING_ERROR;
  label->behind = sl_min(label->behind, turn < SL_HEADING_ERROR ? 0 : 4 - turn - SL_HEADING_ERROR);
  return is_first;
}

static void limit_turns_by_stop(void *context, const sl_arc_stop *stop) {
  turn_limiter *limiter = context;
  const sl_path_search *search = limiter->search;
  int side = search->is_reversed ? -limiter->label->side : limiter->label->side;
  if (limit_turns(limiter->label, sl_heading_of(stop->direction, search->graph->terrain.radius),
                  stop->side != -side))
    limiter->mover = stop->barrier->kind == SL_BARRIER_FIXED ? SL_NO_ID : stop->barrier->id;
}

static void find_turn_limits(sl_path_search *search, sl_label *label, unsigned movers) {
  sl_path_graph *graph = search->graph;
  const sl_search_node *node = &search->nodes.items[label->node];
  sl_adjacency *known = node->role == SL_ROLE_FIXED ? sl_known_adjacency(graph, node->site) : NULL;
  unsigned kinds = SL_BARRIER_ANY;
  if (known) {
    const double *stops = sl_adjacency_stops(known);
    for (uint32_t i = 0; i < known->stop_count; i++) limit_turns(label, stops[i], true);
    kinds = (known->is_near_one_way ? SL_BARRIER_ONE_WAY : 0) | movers;
  }
  if (!kinds) return;
  turn_limiter limiter = {search, label, SL_NO_ID};
  sl_each_arc_stop(&graph->terrain, kinds, node->center, node->radius, limit_turns_by_stop,
                   &limiter);
  if (limiter.mover != SL_NO_ID) note_mover(search, limiter.mover);
}

uint32_t sl_accept_offer(sl_path_search *search, const sl_offer *offer) {
  unsigned movers = movers_near_offer(search, offer);
  if (!offer_is_clear(search, offer, movers) ||
      !SL_TERRAIN_RESERVE(&search->graph->terrain, search->labels, 1))
    return SL_NONE;
  sl_search_node *node = &search->nodes.items[offer->node];
  sl_label *label = &search->labels.items[search->labels.count];
  *label = (sl_label){offer->distance, offer->heading,    4,          4, offer->node,
                      offer->parent,   node->first_label, offer->side};
  if (offer->side) find_turn_limits(search, label, movers);
  return node->first_label = (uint32_t)search->labels.count++;
}
