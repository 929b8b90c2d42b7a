// A scene of obstacles, and rays through it. Include <sightline.h>, not this file.
//
// Obstacles may cross, overlap, repeat and move. Every edit takes effect at once. Queries on a
// scene allocate nothing, and any number of threads may run them while none edits it.
#ifndef SIGHTLINE_SCENE_H
#define SIGHTLINE_SCENE_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A set of obstacles, indexed for queries.
typedef struct sl_scene sl_scene;

/// Names an obstacle. A scene never gives one out twice. Ids are below 2^53, so a double holds one.
typedef uint64_t sl_id;
/// The id of no obstacle.
#define SL_NO_ID ((sl_id)0)
/// The `cell` of a hit on anything but a tile grid.
#define SL_NO_CELL UINT32_MAX

/// The most obstacles in a scene.
#define SL_MAX_OBSTACLES (1U << 24)
/// The most cells in a tile grid.
#define SL_MAX_CELLS (1U << 28)

/// How an obstacle behaves. All zeros are the defaults.
typedef struct sl_obstacle_options {
  uint32_t layers; ///< A bit for each layer that it is on. 0 means the first layer alone.
  bool room;       ///< A polygon or circle that is solid outside in place of inside: a border.
  bool one_way;    ///< A chain or loop whose edge a-b stops only rays with cross(b - a, d) > 0.
  bool moving;     ///< It will move often, so optimising should pass it over.
  uint64_t user;   ///< Yours: a number or a pointer.
} sl_obstacle_options;

/// Which obstacles a query notices. All zeros means every one.
typedef struct sl_filter {
  uint32_t layers; ///< Only those on one of these layers. 0 means any layer.
  sl_id ignore;    ///< Not this one: the caster's own body, say.
  /// Nor any of these `ignore_count` others. It may be NULL if there are none.
  const sl_id *ignore_list;
  size_t ignore_count;
} sl_filter;

/// A grid of cells, which is one solid: the union of its solid cells. Until it is given a pose,
/// cell (column, row) starts at ((first_column + column) * cell_size.x, (first_row + row) *
/// cell_size.y).
typedef struct sl_tiles {
  uint32_t columns, rows;
  sl_vec2 cell_size;
  const uint8_t *solid; ///< A byte a cell in row order, nonzero if solid. NULL: all empty.
  /// Where the grid starts in a larger map. Grids placed in this way, with one cell size and pose,
  /// meet without a gap. Calls and hits still count columns and rows from the grid's own corner.
  int32_t first_column, first_row;
} sl_tiles;

/// The `edge` of a tile grid: which side of a solid cell, with y down.
enum { SL_SIDE_TOP, SL_SIDE_RIGHT, SL_SIDE_BOTTOM, SL_SIDE_LEFT };

// ---- Building and editing. Calls that take an id may fail with SL_ERROR_STALE_ID. ----

/// An empty scene, yours to free with sl_scene_destroy; NULL if memory runs out.
sl_scene *sl_scene_create(const sl_allocator *allocator);
/// Frees the scene and its obstacles. NULL is allowed.
void sl_scene_destroy(sl_scene *scene);

/// Adds a copy of the shape. `id` may be NULL. Fails as sl_shape_check does, for lack of memory,
/// with SL_ERROR_ARGUMENT if an option does not suit the kind of shape, or with SL_ERROR_LIMIT past
/// SL_MAX_OBSTACLES.
sl_status sl_scene_add(sl_scene *scene, const sl_shape *shape, const sl_obstacle_options *options,
                       sl_id *id);
/// Adds a copy of the grid. `id` may be NULL. Fails for lack of memory, by naming a bad cell size,
/// with SL_ERROR_EMPTY for no rows or columns, with SL_ERROR_LIMIT past SL_MAX_CELLS or
/// SL_MAX_OBSTACLES, or with SL_ERROR_ARGUMENT for `room` or `one_way`.
sl_status sl_scene_add_tiles(sl_scene *scene, const sl_tiles *tiles,
                             const sl_obstacle_options *options, sl_id *id);
/// Frees the obstacle, whose id is stale from then on. Never allocates.
sl_status sl_scene_remove(sl_scene *scene, sl_id id);

/// Turns the obstacle, as it was added, by `angle` about its (0, 0), which goes to `position`.
/// May fail for lack of memory, or with SL_ERROR_TOO_LARGE if a point would leave the valid range.
sl_status sl_scene_set_pose(sl_scene *scene, sl_id id, sl_vec2 position, double angle);
/// Gives the obstacle a copy of another shape. It keeps its id, pose, options and place in ties.
/// Fails as sl_scene_add and sl_scene_set_pose do.
sl_status sl_scene_set_shape(sl_scene *scene, sl_id id, const sl_shape *shape);
/// Makes one cell of a grid solid or empty. Fails for lack of memory, or with SL_ERROR_ARGUMENT
/// if the obstacle is no grid or has no such cell.
sl_status sl_scene_set_cell(sl_scene *scene, sl_id id, uint32_t column, uint32_t row, bool solid);
/// No query notices a disabled obstacle. Never allocates.
sl_status sl_scene_set_enabled(sl_scene *scene, sl_id id, bool enabled);
/// As sl_obstacle_options.layers. Never allocates.
sl_status sl_scene_set_layers(sl_scene *scene, sl_id id, uint32_t layers);
/// As sl_obstacle_options.user. Never allocates.
sl_status sl_scene_set_user(sl_scene *scene, sl_id id, uint64_t user);

/// Brings all the walls that are there now into faster structures; call it once a level is loaded.
/// Edits remain allowed, and no answer changes, as docs/rules.md defines. If little has changed
/// since the last call it costs little. Fails with SL_ERROR_MEMORY, or past 2^25 edges with
/// SL_ERROR_LIMIT; the scene then answers as before.
sl_status sl_scene_optimize(sl_scene *scene);
/// The same for about `edges` of the loose edges, at a cost that follows that number and not the
/// scene: about a microsecond each. In a game that digs, builds or streams its world, call it every
/// frame. Once nothing is loose it may still tidy up for a while, and then it costs nothing.
sl_status sl_scene_optimize_some(sl_scene *scene, size_t edges);

// ---- Reading a scene back ----

/// An obstacle as it is now.
typedef struct sl_obstacle_info {
  sl_obstacle_options options;
  bool enabled;
  bool is_tiles;
  sl_vec2 position;
  double angle;
  sl_box bounds;  ///< As posed. For a grid, that of all its cells, solid or not.
  sl_shape shape; ///< Unless is_tiles: as posed, a view that lasts until the obstacle is edited.
  sl_tiles tiles; ///< If is_tiles: a view that lasts until the obstacle is removed.
} sl_obstacle_info;

/// Describes one obstacle. Fails only with SL_ERROR_STALE_ID.
sl_status sl_scene_get(const sl_scene *scene, sl_id id, sl_obstacle_info *info);

/// Visits every obstacle, in no set order: start from SL_NO_ID, and stop when it comes back.
sl_id sl_scene_next(const sl_scene *scene, sl_id previous);

/// Calls `visit` with each straight edge of the obstacle, as posed. A grid's edges are merged along
/// each row and column; a circle has none. `visit` must not edit. Fails only with
/// SL_ERROR_STALE_ID.
sl_status sl_scene_each_edge(const sl_scene *scene, sl_id id,
                             void (*visit)(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge),
                             void *context);

/// The solid cell of a grid that is nearest to `point`, numbered as in sl_hit: the tile that a
/// mover's contact, a sweep or a gap is on. SL_NO_CELL if the id is not a grid's, or if no solid
/// cell is within half a cell along both of the grid's axes. On a seam it is either of the cells.
uint32_t sl_scene_cell_at(const sl_scene *scene, sl_id id, sl_vec2 point);

/// The size and extent of a scene.
typedef struct sl_scene_summary {
  size_t obstacles;
  size_t edges;       ///< A circle counts as one; a grid's long edges count in pieces.
  size_t loose_edges; ///< Added, moved or removed, and not yet dealt with by optimising.
  sl_box bounds;      ///< Of all enabled obstacles; min is above max if there are none.
} sl_scene_summary;

/// The counts and bounds of the scene as it is now.
sl_scene_summary sl_scene_summarize(const sl_scene *scene);

// ---- Rays ----

/// Where a ray meets an obstacle.
typedef struct sl_hit {
  sl_vec2 point; ///< On the outline or just short of it, never beyond.
  double distance;
  /// Unit length, facing the ray. At a corner, along an edge or at distance 0: straight back.
  sl_vec2 normal;
  sl_id id;
  uint32_t edge; ///< As sl_shape numbers them; in a grid, a side such as SL_SIDE_TOP.
  uint32_t cell; ///< In a grid, row * columns + column; otherwise SL_NO_CELL.
} sl_hit;

/// Whether the ray hits an outline within its range; a range of 0 hits nothing. `hit` may be NULL,
/// and is left alone on a miss. In a tie the earliest-added obstacle wins, then its lowest edge.
bool sl_cast(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hit);

/// Whether no outline lies strictly between the points, and a ray can leave each towards the other.
bool sl_sees(const sl_scene *scene, sl_vec2 from, sl_vec2 to, const sl_filter *filter);

/// Calls `visit` with every hit along the ray, nearest first, until it returns false. An obstacle
/// is reported once at each point where the ray reaches one of its edges. `visit` must not edit.
void sl_cast_each(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter,
                  bool (*visit)(void *context, const sl_hit *hit), void *context);
/// Writes the first `capacity` of those hits, and returns how many it wrote. The rest of the array
/// may be overwritten.
size_t sl_cast_all(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hits,
                   size_t capacity);

/// Follows a ray that reflects off all it hits, for `capacity` hits or until its range is used up,
/// and returns how many it wrote. Distances run along the whole path. `rest`, which may be NULL,
/// gets the ray that leaves the last hit. A ray that cannot leave its origin gives one hit.
size_t sl_bounce(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hits,
                 size_t capacity, sl_ray *rest);

/// sl_cast for each ray, into `hits`, which has room for `count`. A miss gets the id SL_NO_ID and
/// an infinite distance. Returns how many rays hit.
size_t sl_cast_batch(const sl_scene *scene, const sl_ray *rays, size_t count,
                     const sl_filter *filter, sl_hit *hits);
/// seen[i] = sl_sees(from[i], to[i]). Returns how many are true.
size_t sl_sees_batch(const sl_scene *scene, const sl_vec2 *from, const sl_vec2 *to, size_t count,
                     const sl_filter *filter, bool *seen);

#ifdef __cplusplus
}
#endif
#endif
