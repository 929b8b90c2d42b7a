// The distances are over sight lines between sites, and a circle costs nothing to go round. Every
// shortest path from a corner is a chain of such lines, and is no shorter than they are.
#include "path/landmarks.h"

#include "path/queue.h"

// Twice the longest distance fits in 16 bits.
enum { LONGEST_UNITS = 16000, LINES_AT_LEAST = 1 << 16, LINES_PER_EDGE = 128 };

typedef struct sight_line {
  uint32_t from, to;
  float length; // Rounded down.
} sight_line;

typedef struct landmark_site {
  double distance;   // From the landmark being measured.
  double remoteness; // From the nearest landmark so far.
  uint32_t first_line;
  uint32_t component; // A site of the same component. One of them names itself.
  uint32_t landmark;  // For that one: the component's most remote site.
} landmark_site;

typedef struct landmark_builder {
  sl_path_graph *graph;
  SL_ARRAY(sight_line) lines;    // Each once.
  SL_ARRAY(sight_line) spokes;   // Each both ways, in order of `from`.
  SL_ARRAY(landmark_site) sites; // One more than the graph has, for the end of the spokes.
  sl_priority_queue queue;
} landmark_builder;

// The length of a tangent from a point to the site.
static double distance_to_site(sl_vec2 p, const sl_site *site) {
  sl_vec2 offset = sl_sub(site->center, p);
  double squared = sl_dot(offset, offset) * (1 - 8 * SL_ROUNDOFF);
  return sqrt(sl_max(squared - site->radius * site->radius, 0));
}

// ---- The sites and their lines ----

static bool find_barrier_sites(void *context, const sl_barrier *barrier) {
  sl_path_graph *graph = context;
  graph->has_one_way |= barrier->is_one_way;
  if (barrier->is_one_way) return true;
  if (barrier->form != SL_FORM_ROOM) sl_graph_site(graph, barrier->a, barrier->radius);
  if (barrier->form == SL_FORM_EDGE) sl_graph_site(graph, barrier->b, 0);
  return !graph->terrain.out_of_memory;
}

static void add_sight_line(landmark_builder *builder, uint32_t from, uint32_t to, double length) {
  SL_TERRAIN_PUSH(&builder->graph->terrain, builder->lines,
                  (sight_line){from, to, sl_float_below(length)});
}

// Whether a path from p could turn around the site.
static bool grazes_site(const sl_site *site, sl_vec2 p) {
  return sl_orient(p, site->center, site->cone[0]) * sl_orient(p, site->center, site->cone[1]) >= 0;
}

// From the graph's view and edges, which are the site's.
static void add_sight_lines(landmark_builder *builder, uint32_t site) {
  const sl_path_graph *graph = builder->graph;
  const sl_site *from = &graph->records.items[site].site;
  for (size_t i = 0; from->radius > 0 && i < graph->edges.count; i++)
    add_sight_line(builder, site, graph->edges.items[i].to, graph->edges.items[i].length);
  for (size_t i = 0; from->radius == 0 && i < graph->view.sites.count; i++) {
    uint32_t other = graph->view.sites.items[i];
    const sl_site *to = &graph->records.items[other].site;
    if (to->radius == 0 && (other <= site || sl_is_behind_site(from, to->center) ||
                            sl_is_behind_site(to, from->center) ||
                            !(grazes_site(from, to->center) || grazes_site(to, from->center))))
      continue;
    add_sight_line(builder, site, other, distance_to_site(from->center, to));
  }
}

static void drop_blocked_edges(sl_path_graph *graph, const sl_site *from) {
  size_t kept = 0;
  for (size_t i = 0; i < graph->edges.count; i++) {
    sl_path_edge edge = graph->edges.items[i];
    sl_tangent tangent;
    sl_tangent_between(sl_pivot_of(from, edge.from_side),
                       sl_pivot_of(&graph->records.items[edge.to].site, edge.to_side), 0, &tangent);
    edge.clearance = (uint8_t)sl_clearance_of(&graph->terrain, &tangent);
    graph->edges.items[kept] = edge;
    kept += edge.clearance != SL_CLEARANCE_BLOCKED;
  }
  graph->edges.count = kept;
}

// False if it stopped early.
static bool optimize_sites(landmark_builder *builder) {
  sl_path_graph *graph = builder->graph;
  const sl_vec2 origin = {0, 0};
  graph->has_one_way = false;
  sl_each_barrier_near(&graph->terrain, SL_BARRIER_FIXED | SL_BARRIER_ONE_WAY, origin, origin,
                       4 * SL_MAX_COORDINATE, find_barrier_sites, graph);
  double most_lines = LINES_AT_LEAST + (double)graph->terrain.scene->edge_count * LINES_PER_EDGE;
  for (uint32_t i = 0; i < graph->records.count; i++) {
    if (!graph->records.items[i].is_convex) continue;
    sl_site site = graph->records.items[i].site;
    sl_view_sites(graph, site, SL_VIEWER_FIXED, HUGE_VAL);
    sl_list_edges(graph, &site, SL_VIEWER_FIXED);
    drop_blocked_edges(graph, &site);
    add_sight_lines(builder, i);
    if ((double)builder->lines.count > most_lines || !sl_keep_optimized(graph, i)) return false;
  }
  return !graph->terrain.out_of_memory;
}

static uint32_t component_of(landmark_site *sites, uint32_t site) {
  for (; sites[site].component != site; site = sites[site].component)
    sites[site].component = sites[sites[site].component].component;
  return site;
}

// Sorts the lines by site, and finds the components. There is room.
static void connect_sites(landmark_builder *builder) {
  landmark_site *sites = builder->sites.items;
  for (uint32_t i = 0; i < builder->sites.count; i++)
    sites[i] = (landmark_site){0, HUGE_VAL, 0, i, i};
  for (size_t i = 0; i < builder->lines.count; i++) {
    sight_line line = builder->lines.items[i];
    sites[line.from].first_line++;
    sites[line.to].first_line++;
    sites[component_of(sites, line.from)].component = component_of(sites, line.to);
  }
  for (uint32_t i = 0; i < builder->sites.count; i++) {
    sites[i].first_line += i ? sites[i - 1].first_line : 0;
    sites[i].component = component_of(sites, i);
  }
  for (size_t i = 0; i < builder->lines.count; i++) {
    sight_line line = builder->lines.items[i];
    builder->spokes.items[--sites[line.from].first_line] = line;
    builder->spokes.items[--sites[line.to].first_line] =
        (sight_line){line.to, line.from, line.length};
  }
}

// ---- Distances ----

// Dijkstra's algorithm from one landmark in each component. Returns the longest distance.
static double measure_from_landmarks(landmark_builder *builder) {
  landmark_site *sites = builder->sites.items;
  sl_terrain *terrain = &builder->graph->terrain;
  for (uint32_t i = 0; i + 1 < builder->sites.count; i++) {
    bool is_landmark = sites[sites[i].component].landmark == i;
    sites[i].distance = is_landmark ? 0 : HUGE_VAL;
    if (is_landmark && sites[i].first_line < sites[i + 1].first_line &&
        SL_TERRAIN_RESERVE(terrain, builder->queue, 1))
      sl_enqueue(&builder->queue, 0, i);
  }
  double longest = 0;
  while (builder->queue.count) {
    sl_queued nearest = sl_dequeue(&builder->queue);
    const landmark_site *site = &sites[nearest.item];
    if (nearest.key > site->distance) continue;
    longest = nearest.key;
    for (uint32_t i = site->first_line; i < site[1].first_line; i++) {
      const sight_line *line = &builder->spokes.items[i];
      double distance = nearest.key + line->length;
      if (distance >= sites[line->to].distance) continue;
      sites[line->to].distance = distance;
      if (SL_TERRAIN_RESERVE(terrain, builder->queue, 1))
        sl_enqueue(&builder->queue, distance, line->to);
    }
  }
  return longest;
}

// In each component, the site that is furthest from the landmarks so far.
static void choose_landmarks(landmark_builder *builder, bool is_first) {
  landmark_site *sites = builder->sites.items;
  for (uint32_t i = 0; i + 1 < builder->sites.count; i++)
    sites[i].remoteness =
        is_first ? sites[i].distance : sl_min(sites[i].remoteness, sites[i].distance);
  for (uint32_t i = 0; i + 1 < builder->sites.count; i++) {
    uint32_t *landmark = &sites[sites[i].component].landmark;
    if (sites[i].remoteness > sites[*landmark].remoteness) *landmark = i;
  }
}

static void measure_landmarks(landmark_builder *builder, sl_landmarks *landmarks) {
  sl_path_graph *graph = builder->graph;
  size_t count = 0;
  for (size_t i = 0; i < graph->records.count; i++)
    if (graph->records.items[i].is_convex) graph->records.items[i].landmark_row = (uint32_t)count++;
  // No two sites are more than twice as far apart as any one is from the furthest.
  landmarks->unit = 2 * measure_from_landmarks(builder) / LONGEST_UNITS;
  if (landmarks->unit == 0 || !SL_TERRAIN_RESERVE(&graph->terrain, landmarks->owned, count)) return;
  for (int k = 0; k < SL_LANDMARKS; k++) {
    choose_landmarks(builder, k <= 1);
    measure_from_landmarks(builder);
    if (graph->terrain.out_of_memory) return;
    for (size_t i = 0; i < graph->records.count; i++)
      if (graph->records.items[i].is_convex)
        landmarks->owned.items[graph->records.items[i].landmark_row].distances[k] =
            (int16_t)(builder->sites.items[i].distance / landmarks->unit);
  }
  landmarks->rows = landmarks->owned.items;
}

bool sl_optimize_graph(sl_path_graph *graph, sl_landmarks *landmarks) {
  SL_ASSERT(graph->records.count == 0 && !landmarks->rows);
  sl_terrain *terrain = &graph->terrain;
  landmark_builder builder = {.graph = graph};
  bool is_whole = optimize_sites(&builder);
  if (is_whole && SL_TERRAIN_RESERVE(terrain, builder.sites, graph->records.count + 1) &&
      SL_TERRAIN_RESERVE(terrain, builder.spokes, 2 * builder.lines.count)) {
    builder.sites.count = graph->records.count + 1;
    connect_sites(&builder);
    measure_landmarks(&builder, landmarks);
  }
  SL_FREE_ARRAY(&terrain->allocator, builder.lines);
  SL_FREE_ARRAY(&terrain->allocator, builder.spokes);
  SL_FREE_ARRAY(&terrain->allocator, builder.sites);
  SL_FREE_ARRAY(&terrain->allocator, builder.queue);
  return is_whole && !terrain->out_of_memory;
}

// ---- Bounds ----

sl_goal_bounds sl_no_goal_bounds(void) {
  sl_goal_bounds bounds;
  for (int i = 0; i < SL_LANDMARKS; i++) {
    bounds.least.distances[i] = 2 * LONGEST_UNITS;
    bounds.greatest.distances[i] = -LONGEST_UNITS;
  }
  return bounds;
}

bool sl_widen_goal_bounds(const sl_landmarks *landmarks, const sl_path_graph *graph, sl_vec2 goal,
                          sl_goal_bounds *bounds) {
  sl_goal_bounds wide = *bounds;
  double per_unit = 1 / landmarks->unit;
  for (size_t k = 0; k < graph->view.sites.count; k++) {
    const sl_site_record *record = &graph->records.items[graph->view.sites.items[k]];
    if (record->landmark_row == SL_NONE) return false;
    if (sl_is_behind_site(&record->site, goal)) continue;
    const int16_t *distances = landmarks->rows[record->landmark_row].distances;
    int16_t rest = (int16_t)sl_min(distance_to_site(goal, &record->site) * per_unit, LONGEST_UNITS);
    for (int i = 0; i < SL_LANDMARKS; i++) {
      int16_t sum = (int16_t)(distances[i] + rest);
      int16_t difference = (int16_t)(distances[i] - rest);
      int16_t *least = &wide.least.distances[i];
      int16_t *greatest = &wide.greatest.distances[i];
      *least = sum < *least ? sum : *least;
      *greatest = difference > *greatest ? difference : *greatest;
    }
  }
  *bounds = wide;
  return true;
}
