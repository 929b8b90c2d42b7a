// A* over the graph of tangents (Hart, Nilsson and Raphael, 1968). One search can go on to one goal
// after another.
//
// The walker may reach a site at many places around it, so each arrival is a label of its own, and
// is dropped only if an earlier one can walk round to it sooner. An edge is tested when the search
// is about to take it. A mover or one-way wall joins the graph only once it has been in the way:
// the result is then shortest among some of the obstacles and clear of all, so it is the shortest.
#ifndef SL_PATH_SEARCH_H
#define SL_PATH_SEARCH_H

#include "path/hub_bounds.h"
#include "path/landmarks.h"
#include "path/tournament.h"

typedef enum sl_node_role {
  SL_ROLE_FIXED, // A site of the graph.
  SL_ROLE_MOVER, // A site of a mover or a one-way wall.
  SL_ROLE_ORIGIN,
  SL_ROLE_GOAL,
  SL_ROLE_PAST_GOAL
} sl_node_role;

// A site or an end of the trip, as one search knows it.
typedef struct sl_search_node {
  sl_vec2 center;
  double radius;
  double hub_bound; // Below 0 until it is needed.
  uint32_t site;    // In the graph if it is fixed, and otherwise in the search's own list.
  uint32_t first_label;
  uint32_t first_extra;
  sl_node_role role;
} sl_search_node;

// An edge that the graph does not have. It leads to a node.
typedef struct sl_extra_edge {
  sl_path_edge edge;
  uint32_t next;
} sl_extra_edge;

// One way of arriving at a node.
typedef struct sl_label {
  double distance, heading;
  double ahead, behind; // How far the walker can turn around the node, onwards and back.
  uint32_t node;
  uint32_t parent; // A label, or SL_NONE.
  uint32_t next;   // At the same node.
  int side;
} sl_label;

// An edge out of a label, which has yet to be tested.
typedef struct sl_offer {
  double distance, heading; // On arrival.
  uint8_t *clearance;       // The graph's record of the test, or NULL.
  union {
    uint32_t parent; // The label that it leaves.
    uint32_t label;  // Once it is accepted: the label that it made.
  };
  uint32_t site; // Of the graph, that it leads to; or SL_NONE.
  uint32_t node; // That it leads to. Most sites are never reached, so theirs is SL_NONE until then.
  int8_t side;
  bool is_accepted; // It has been tested early, and waits only to be expanded.
} sl_offer;

// The offers that wait. Most are never taken, so only the best of each block of them is queued.
typedef struct sl_waiting_offers {
  SL_ARRAY(sl_offer) offers;
  // For each offer that has been put in a block: no path by it is shorter. Infinite if it is gone.
  SL_ARRAY(double) keys;
  sl_tournament queue; // A leaf for each block.
} sl_waiting_offers;

typedef struct sl_own_site {
  sl_site site;
  uint32_t node;
} sl_own_site;

typedef struct sl_path_search {
  sl_path_graph *graph;
  const sl_landmarks *landmarks; // NULL if there are none that hold.
  const sl_hub_labels *hubs;     // Likewise.
  bool is_reversed;              // The walker goes from the goals to the origins.
  double horizon;                // Views need not reach further than this.
  bool is_cut;                   // Some view has not.

  sl_vec2 goal;
  bool is_guided;                  // By the straight line to the goal.
  bool has_bounds, has_hub_bounds; // By the landmarks too, and by the hubs.
  sl_goal_bounds bounds;
  sl_hub_bounds hub_bounds;

  SL_ARRAY(sl_search_node) nodes;
  SL_ARRAY(uint32_t) node_of_site; // Right only if that node names the site in return.
  SL_ARRAY(sl_own_site) own_sites; // The origins, the movers' sites, and then the goals.
  SL_ARRAY(sl_extra_edge) extras;
  SL_ARRAY(sl_label) labels;
  sl_waiting_offers waiting;
  SL_ARRAY(sl_id) movers; // That have been in the way.
  size_t movers_joined;   // How many of them have their sites in the search.
} sl_path_search;

typedef enum sl_search_result {
  SL_SEARCH_FOUND,
  SL_SEARCH_EXHAUSTED, // There is no path, or no memory.
  SL_SEARCH_BEYOND,    // There is no path within the horizon.
  SL_SEARCH_PAUSED
} sl_search_result;

// Starts afresh from free places. The search's first five fields are set.
void sl_search_from(sl_path_search *search, const sl_vec2 *origins, size_t count);
// Turns to a new goal, given as free places that are within rounding of each other. If it is not
// guided, the search spreads evenly, which suits many goals.
void sl_search_towards(sl_path_search *search, const sl_vec2 *goals, size_t count, bool is_guided);
// Runs until there are `most_labels`, or for no path longer than `limit`. `found` gets the label at
// the goal.
sl_search_result sl_search_on(sl_path_search *search, size_t most_labels, double limit,
                              uint32_t *found);
void sl_free_search(sl_path_search *search, const sl_allocator *allocator);

SL_INLINE sl_pivot sl_pivot_of_label(const sl_path_search *search, const sl_label *label) {
  const sl_search_node *node = &search->nodes.items[label->node];
  return (sl_pivot){node->center, node->radius, label->side};
}

// ---- offers.c ----

// Gives keys to the offers that have been added, and queues them.
void sl_queue_new_offers(sl_path_search *search);
// Raises the key of the offer that is first in the queue. An infinite one takes it out.
void sl_delay_first_offer(sl_waiting_offers *waiting, double key);
// Makes all that wait new again, and frees the room of those that are gone.
void sl_unqueue_offers(sl_waiting_offers *waiting);

// ---- successors.c ----

// SL_NONE if memory runs out.
uint32_t sl_node_of_site(sl_path_search *search, uint32_t site);
// Offers the edges that the walker can leave the label by.
void sl_expand_label(sl_path_search *search, uint32_t label);
// Each of these leaves the view from the place in the graph.
void sl_add_origin(sl_path_search *search, sl_vec2 place);
void sl_add_goal(sl_path_search *search, sl_vec2 place);
// Adds the sites of a mover or a one-way wall.
void sl_join_mover(sl_path_search *search, sl_id id);

// ---- labels.c ----

// Whether a label at the offer's node makes it pointless. Only those that are newer than the label
// `since` count, or all if that is SL_NONE.
bool sl_is_dominated(const sl_path_search *search, const sl_offer *offer, uint32_t since);
// Tests the offer's edge and makes a label of it. SL_NONE if that is blocked.
uint32_t sl_accept_offer(sl_path_search *search, const sl_offer *offer);
// The length of the walker's arc around the node, from one heading by a turn of either sign.
double sl_circle_arc_length(const sl_search_node *node, double heading, double turn);

SL_INLINE double sl_arc_length(const sl_path_search *search, const sl_search_node *node,
                               double heading, double turn) {
  double walker = search->graph->terrain.radius;
  if (SL_UNLIKELY(node->radius > 0) && walker == 0)
    return sl_circle_arc_length(node, heading, turn);
  return (node->radius + walker) * fabs(turn) * (SL_PI / 2);
}

#endif
