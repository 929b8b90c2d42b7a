// What a scene is made of.
//
// Each obstacle's outline is cut into runs of up to eight edges, and each run is in one of three
// trees. A run starts out dynamic. Optimising makes it static: its walls are then also in the ray
// grid and the mesh (see statics.h). If it moves, it is dynamic again.
#ifndef SL_SCENE_STATE_H
#define SL_SCENE_STATE_H

#include "index/tree.h"
#include "scene/changes.h"
#include "scene/statics.h"

enum { SL_RUN_EDGES = 8 };

// Which tree a run is in.
typedef enum sl_partition {
  SL_DYNAMIC,         // The ray grid has only its box, and the mesh nothing.
  SL_STATIC_UNMESHED, // In the ray grid, but not all in the mesh: it is round, or crosses a wall.
  SL_STATIC_MESHED,   // In both.
  SL_PARTITIONS
} sl_partition;

// Edges that follow one another; or one circle, whose points are its centre and (radius, 0); or
// one point. Edges of no length are skipped, unless the run is a point.
typedef struct sl_run {
  const sl_vec2 *points; // Edge k runs from points[k] to the next, except for the last edge.
  int32_t last;          // The last edge ends at points[last], which may close a ring.
  uint32_t tag; // As sl_wall.tag, for edge 0. A tile grid's has each edge's side in 2 bits.
  sl_id id;
  uint32_t layers;     // 0 while disabled.
  uint32_t next;       // In the list that it is in: that of its outline, or of the free runs.
  uint32_t first_wall; // If it is static.
  uint8_t count;       // Of edges; 0 if the run is free.
  uint8_t partition;
  uint8_t unmeshed; // A bit for each edge that is not in the mesh.
  bool is_point : 1;
  bool is_convex : 1; // The run is the whole outline of a convex polygon.
} sl_run;

// Posed points and the runs along them: a whole shape's, or one chunk's of a tile grid.
typedef struct sl_outline {
  sl_vec2 *points;
  uint32_t count;
  uint32_t first_run;
} sl_outline;

enum { SL_CHUNK_CELLS = 16 };

// A tile grid's outline is traced a square chunk at a time, so that setting a cell redoes little.
typedef struct sl_tile_grid {
  sl_tiles cells;
  uint8_t *solid;       // The same as cells.solid, but writable.
  uint64_t *solid_bits; // The same again as a bit a cell, with a spare word at each end.
  sl_vec2 position, turn;
  uint32_t chunk_columns, chunk_count;
  sl_outline *chunks;
} sl_tile_grid;

// Where an obstacle has been put, and the points of its shape before that.
typedef struct sl_placement {
  sl_vec2 position;
  double angle;
  sl_vec2 unposed[];
} sl_placement;

typedef struct sl_obstacle {
  sl_id id; // Its slot, plus SL_MAX_OBSTACLES for each use of that. A free slot keeps its last.
  uint64_t order; // Counts up from 1 as obstacles are added; 0 if the slot is free.
  sl_obstacle_options options;
  sl_placement *placement; // NULL until the first pose.
  sl_box bounds;
  sl_tile_grid *tiles; // If this is set, `outline`, the rings and `kind` are unused.
  sl_outline outline;
  size_t *ring_ends;
  uint32_t ring_count; // 0 if ring_ends is NULL.
  uint8_t kind;
  bool enabled;
  bool is_wide; // See scene/wide.h.
} sl_obstacle;

// The dynamic runs that optimising should make static, oldest first. A run that has been freed
// stays in the queue until its turn, so that leaving it costs nothing.
typedef struct sl_run_queue {
  SL_ARRAY(uint32_t) next; // For each run; SL_NONE if it is not in the queue. The last has itself.
  uint32_t first, last;    // SL_NONE if it is empty.
} sl_run_queue;

struct sl_scene {
  sl_statics statics;
  sl_tree trees[SL_PARTITIONS];
  SL_ARRAY(sl_run) runs;
  SL_ARRAY(uint32_t) places; // Of each run, in its tree.
  sl_run_queue pending;
  SL_ARRAY(sl_obstacle) obstacles;
  SL_ARRAY(uint32_t) free_slots; // Of `obstacles`. It has room for all.
  sl_tree wide_tree;
  SL_ARRAY(uint32_t) wide_places; // Of each slot that is in that tree.
  sl_box bounds;                  // Exactly those of the enabled runs.
  SL_ARRAY(sl_box) groups;        // See scene/bounds.c.
  uint32_t free_run, free_run_count;
  uint64_t last_order;
  size_t obstacle_count, room_count, edge_count, pending_edge_count;
  sl_allocator allocator;
  sl_change_log logs[2]; // Of obstacles without the option `moving`, and with it.
};

// The obstacle of a run or wall, whose id is never stale.
SL_INLINE const sl_obstacle *sl_obstacle_of(const sl_scene *scene, sl_id id) {
  return &scene->obstacles.items[id & (SL_MAX_OBSTACLES - 1)];
}

// NULL if the id is stale.
SL_INLINE sl_obstacle *sl_find_obstacle(const sl_scene *scene, sl_id id) {
  size_t slot = (size_t)(id & (SL_MAX_OBSTACLES - 1));
  if (slot >= scene->obstacles.count) return NULL;
  sl_obstacle *obstacle = &scene->obstacles.items[slot];
  return obstacle->id == id && obstacle->order ? obstacle : NULL;
}

SL_INLINE sl_vec2 sl_obstacle_position(const sl_obstacle *obstacle) {
  return obstacle->placement ? obstacle->placement->position : (sl_vec2){0, 0};
}
SL_INLINE double sl_obstacle_angle(const sl_obstacle *obstacle) {
  return obstacle->placement ? obstacle->placement->angle : 0;
}

// The posed shape of an obstacle that is not a tile grid. It knows nothing of being a room.
sl_shape sl_obstacle_shape(const sl_obstacle *obstacle);

// The obstacle's outlines: one, or a tile grid's chunks.
SL_INLINE sl_outline *sl_obstacle_outlines(sl_obstacle *obstacle, uint32_t *count) {
  *count = obstacle->tiles ? obstacle->tiles->chunk_count : 1;
  return obstacle->tiles ? obstacle->tiles->chunks : &obstacle->outline;
}

// A filter with its defaults filled in.
SL_INLINE sl_filter sl_filter_or_default(const sl_filter *filter) {
  if (!filter) return (sl_filter){.layers = UINT32_MAX};
  return (sl_filter){filter->layers ? filter->layers : UINT32_MAX, filter->ignore,
                     filter->ignore_list, filter->ignore_count};
}

// Every condition of a filter but its `ignore_list`. A new one belongs here, since sight/expand.c
// asks only this where it knows that the list names no static wall.
SL_INLINE bool sl_filter_admits_unless_listed(const sl_filter *filter, uint32_t layers, sl_id id) {
  return ((layers & filter->layers) != 0) & (id != filter->ignore);
}

// `filter` has its defaults filled in; `layers` and `id` are a run's or a wall's.
SL_INLINE bool sl_filter_admits(const sl_filter *filter, uint32_t layers, sl_id id) {
  bool admits = sl_filter_admits_unless_listed(filter, layers, id);
  for (size_t i = 0; SL_UNLIKELY(i < filter->ignore_count); i++)
    admits &= id != filter->ignore_list[i];
  return admits;
}

// Which of two walls names a hit or a span where they tie: that of the earliest-added obstacle, and
// then its lowest edge number. A tile grid's walls share numbers, so their places decide last.
// Walls come in any order, and repeatedly, so this must be a strict total order; and ray/all_hits.c
// needs it to keep each obstacle's walls together.
SL_INLINE bool sl_wall_wins_tie(const sl_scene *scene, const sl_wall *one, const sl_wall *other) {
  if (one->id != other->id)
    return sl_obstacle_of(scene, one->id)->order < sl_obstacle_of(scene, other->id)->order;
  if (sl_wall_edge(one) != sl_wall_edge(other)) return sl_wall_edge(one) < sl_wall_edge(other);
  return one->a.x != other->a.x ? one->a.x < other->a.x : one->a.y < other->a.y;
}

// The largest coordinate of the scene and the point.
SL_INLINE double sl_size_with(const sl_scene *scene, sl_vec2 p) {
  const sl_box *bounds = &scene->bounds;
  double size =
      sl_max(sl_max(-bounds->min.x, -bounds->min.y), sl_max(bounds->max.x, bounds->max.y));
  return sl_max(size, sl_magnitude(p));
}

// Point k of the run, for k from 0 to its count; any later k gives the last one again.
SL_INLINE const sl_vec2 *sl_run_point(const sl_run *run, unsigned k) {
  return run->points + (k < sl_opaque_count(run->count) ? (ptrdiff_t)k : run->last);
}

// Whether a straight run is a whole ring: its last edge ends where its first starts.
SL_INLINE bool sl_run_is_ring(const sl_run *run) { return run->last == 0; }

// Whether the run starts the outline of an obstacle that is a shape.
SL_INLINE bool sl_run_is_first(const sl_run *run) {
  return !(run->tag & (SL_WALL_EDGE | SL_WALL_TILE));
}

SL_INLINE uint32_t sl_run_tag(const sl_run *run, unsigned k) {
  uint32_t side = (run->tag & ~(uint32_t)SL_WALL_EDGE) | (run->tag >> 2 * k & 3);
  return run->tag & SL_WALL_TILE ? side : run->tag + k;
}

SL_INLINE sl_wall sl_run_wall(const sl_run *run, unsigned k) {
  return (sl_wall){run->points[k], *sl_run_point(run, k + 1), run->id, sl_run_tag(run, k),
                   run->layers};
}

// Whether this wall of the run is one of no length, which plays no part.
SL_INLINE bool sl_run_skips(const sl_run *run, const sl_wall *wall) {
  return sl_same(wall->a, wall->b) && !run->is_point && !sl_wall_is_round(wall);
}

// Exact for straight edges; a circle's is rounded outwards.
sl_box sl_run_bounds(const sl_run *run);

#endif
