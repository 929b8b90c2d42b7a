// The graph of tangents among the fixed barriers. It is discovered a site at a time, as searches
// ask for it, and an edit makes it forget only the edges that head towards the edit.
#ifndef SL_PATH_GRAPH_H
#define SL_PATH_GRAPH_H

#include "path/clearance.h"
#include "path/extent.h"
#include "path/queue.h"
#include "path/site.h"
#include "sight/vertices.h"

#include <float.h>
#include <string.h>

// A tangent that leaves a site. Whether it is clear is tested when a search first needs to know.
typedef struct sl_path_edge {
  double heading, length;
  uint32_t to;
  int8_t from_side, to_side;
  uint8_t clearance; // An sl_clearance.
} sl_path_edge;

// All that a walker of one radius needs to know at one site. The stops follow the edges in memory.
typedef struct sl_adjacency {
  struct sl_adjacency *next; // For another radius.
  double radius;
  double reach; // Longer edges may be missing.
  sl_view_extent extent;
  uint64_t stale;     // The sectors of headings in which an edit may have changed the edges.
  uint32_t counts[2]; // Of the edges that have the site on their right, and on their left.
  uint32_t stop_count;
  bool is_near_one_way;
  sl_path_edge edges[]; // Each side's by heading.
} sl_adjacency;

// The headings, from the site's centre, of the fixed barriers' stops.
SL_INLINE double *sl_adjacency_stops(sl_adjacency *adjacency) {
  return (double *)(adjacency->edges + adjacency->counts[0] + adjacency->counts[1]);
}

// A vertex or circle that has been seen.
typedef struct sl_site_record {
  sl_site site;
  sl_adjacency *optimized; // For radius 0. Other threads may be reading it.
  sl_adjacency *cached;
  uint64_t edits_checked; // How many of the graph's edits it has been checked against.
  uint32_t landmark_row;  // Or SL_NONE.
  bool is_examined;       // If not, the cone and is_convex are out of date.
  bool is_convex;
  bool is_listed; // In the view.
} sl_site_record;

// The sites that tangents from one place may go to.
typedef struct sl_site_view {
  SL_ARRAY(uint32_t) sites;
  sl_box box;  // Around all that is seen. Only a fixed viewer's view has one.
  bool is_cut; // By the reach that was asked for.
} sl_site_view;

// The edges from one site of a mover. They hold while it rests, and no fixed wall changes.
typedef struct sl_mover_edges {
  sl_site site;
  double radius, reach; // As in an adjacency. The reach is 0 if nothing is kept.
  uint64_t edit_count;
  SL_ARRAY(sl_path_edge) edges;
} sl_mover_edges;

enum { SL_GRAPH_EDITS = 128 };

typedef struct sl_path_graph {
  sl_terrain terrain;
  SL_ARRAY(sl_site_record) records;
  SL_ARRAY(uint32_t) table; // Hashes a centre and radius to a record. Its count is a power of two.

  uint64_t version; // Of the scene, when its edits were last read.
  uint64_t edit_count;
  sl_box edits[SL_GRAPH_EDITS]; // Edit n is at n % SL_GRAPH_EDITS.
  // Since the graph was optimised: whether any fixed wall has changed, and whether one has gone.
  bool is_edited, has_lost_walls;
  bool has_one_way; // When it was optimised.

  size_t kept_size;                   // Of all adjacencies but the spare one, in bytes.
  sl_adjacency *spare;                // The last one that there was no room to keep.
  sl_adjacency *replaced;             // A list of those that offers may still point into.
  SL_ARRAY(sl_adjacency *) optimized; // Those that this graph must free.
  SL_ARRAY(sl_mover_edges) movers;    // A fixed number of slots, once any is used.

  // The results of the last calls that fill them.
  sl_site_view view;
  SL_ARRAY(sl_path_edge) edges;
  // Scratch.
  SL_ARRAY(double) stops;
  sl_priority_queue sorting;
  SL_ARRAY(sl_vec2) open_headings, hidden_headings; // Intervals from x to y.
  sl_vertices vertices;
  sl_region *region;
} sl_path_graph;

SL_INLINE sl_pivot sl_pivot_of(const sl_site *site, int side) {
  return (sl_pivot){site->center, site->radius, side};
}

// A float that is no greater than the length. Below the normal floats, that is 0.
SL_INLINE float sl_float_below(double length) {
  return length < FLT_MIN ? 0 : (float)(length * (1 - FLT_EPSILON));
}

SL_INLINE size_t sl_hash_of_site(sl_vec2 center, double radius) {
  // Adding 0 makes the two zeros one.
  const double numbers[3] = {center.x + 0.0, center.y + 0.0, radius + 0.0};
  uint64_t bits[3];
  memcpy(bits, numbers, sizeof bits);
  uint64_t hash = (bits[0] ^ bits[0] >> 32) * 0x9E3779B97F4A7C15U + bits[1] + bits[2];
  return (size_t)((hash ^ hash >> 32) * 0xBF58476D1CE4E5B9U >> 32);
}

// ---- graph.c ----

// Takes in the scene's edits. No search may be under way.
void sl_graph_catch_up(sl_path_graph *graph);
// Forgets what has this box in view.
void sl_graph_note_edit(sl_path_graph *graph, sl_box box);
void sl_graph_forget(sl_path_graph *graph);
void sl_graph_free(sl_path_graph *graph);
// Gives an empty graph the sites of `source`, and the use of what was optimised for them.
void sl_graph_share(sl_path_graph *graph, const sl_path_graph *source);

// The record of a fixed vertex or circle, brought up to date; SL_NONE if memory runs out.
uint32_t sl_graph_site(sl_path_graph *graph, sl_vec2 center, double radius);

// What is known of the site for the terrain's walker, or NULL.
sl_adjacency *sl_known_adjacency(sl_path_graph *graph, uint32_t site);
// The same, with every edge up to `reach` in these sectors. NULL if memory runs out. If it is the
// graph's spare one, it lasts only until the next call; otherwise until sl_graph_catch_up.
sl_adjacency *sl_adjacency_of(sl_path_graph *graph, uint32_t site, double reach, uint64_t sectors);
// Keeps the graph's edges, which are those of this site for radius 0, for as long as no edit
// touches them. False if there is no room.
bool sl_keep_optimized(sl_path_graph *graph, uint32_t site);

// ---- view.c ----

typedef enum sl_viewer {
  SL_VIEWER_FIXED, // A site of the graph.
  SL_VIEWER_MOVER, // Any other site.
  SL_VIEWER_END    // An end of a trip.
} sl_viewer;

// What the eye sees, until the next view. NULL if memory runs out.
const sl_vertices *sl_view_vertices(sl_path_graph *graph, sl_vec2 eye, double range,
                                    bool needs_box);
// Fills the graph's view.
void sl_view_sites(sl_path_graph *graph, sl_site from, sl_viewer viewer, double reach);
// Puts a fixed vertex or circle in the view, unless no path turns there. Returns whether one may.
bool sl_add_to_view(sl_path_graph *graph, sl_vec2 center, double radius);
// Fills the graph's edges with the tangents to the sites in its view.
void sl_list_edges(sl_path_graph *graph, const sl_site *from, sl_viewer viewer);
// False if there is no such tangent, or it passes a corner on the side of its walls.
bool sl_make_edge(const sl_site *from, int from_side, const sl_site *to, int to_side, double walker,
                  sl_path_edge *edge);

// ---- collinear.c ----

// Takes out of the graph's view, which is the site's, those that lie exactly behind others.
void sl_drop_sites_in_line(sl_path_graph *graph, const sl_site *from);

// ---- mover_edges.c ----

// Fills the graph's edges with those up to `reach` from the mover's site of this number, and says
// in its view whether they are cut.
void sl_list_mover_edges(sl_path_graph *graph, const sl_site *from, sl_id mover, uint32_t number,
                         double reach);
void sl_forget_mover_edges(sl_path_graph *graph);

// ---- circle_view.c ----

// Adds to the graph's view the sites that tangents from a circle may reach.
void sl_view_from_circle(sl_path_graph *graph, sl_pivot circle, double reach);
// Around every clear tangent from the pivot, for a walker with a radius. Unlike a view's box, it
// ends at gaps that are too narrow. It replaces the graph's view.
sl_box sl_bounds_of_tangents(sl_path_graph *graph, sl_pivot pivot);

#endif
