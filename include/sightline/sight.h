// What an eye sees: regions and fans. Include <sightline.h>, not this file.
//
// A region or fan owns its results, which outlive any change to the scene. Reuse one from frame to
// frame and it stops allocating. Each thread needs its own to compute into.
#ifndef SIGHTLINE_SIGHT_H
#define SIGHTLINE_SIGHT_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Start from sl_eye_at: in an eye of all zeros, the range and field of view see nothing.
typedef struct sl_eye {
  sl_vec2 position;
  double range;         ///< A true circle. 0 sees nothing.
  double angle;         ///< The middle of the cone.
  double fov;           ///< The cone's whole width. 2 pi or more is all round; 0 sees nothing.
  const sl_box *clip;   ///< A box, such as a camera's, that cuts the region; or NULL.
  double arc_tolerance; ///< How far points may stray from an arc, over its radius. 0 means 1/1000.
} sl_eye;

/// An eye that sees all round, with no limit.
inline sl_eye sl_eye_at(sl_vec2 position) {
  sl_eye eye = {position, SL_UNLIMITED, 0, 2 * SL_PI, NULL, 0};
  return eye;
}

// ---- Regions ----

/// All that an eye sees. It stays valid when the scene changes.
typedef struct sl_region sl_region;

/// An empty region, yours to free with sl_region_destroy; NULL if memory runs out.
sl_region *sl_region_create(const sl_allocator *allocator);
/// NULL is allowed.
void sl_region_destroy(sl_region *region);

/// Computes the area that rays from the eye reach. With neither range nor clip box, open directions
/// end at the bounding box of the eye and all obstacles. Fails for lack of memory or by naming a
/// bad number, a clip box with min above max being SL_ERROR_NEGATIVE; the region is then empty.
sl_status sl_visibility(const sl_scene *scene, const sl_eye *eye, const sl_filter *filter,
                        sl_region *region);
/// sl_visibility for each eye, into the region of the same index. Stops at the first failure.
sl_status sl_visibility_batch(const sl_scene *scene, const sl_eye *eyes, size_t count,
                              const sl_filter *filter, sl_region *const *regions);

/// Writes a read-only copy of the region into `memory`, if `size` is enough, and returns the size
/// that it needs. The memory is aligned for a double, and is then a `const sl_region *` for every
/// call below. A copy has none of a region's working space, so it suits keeping many. It is plain
/// bytes, which you may move and need not destroy, but only this build of the library reads them.
size_t sl_region_copy(const sl_region *region, void *memory, size_t size);

/// The outline, by increasing angle from +x or from the cone's first edge. A cone starts with the
/// eye, if that is in the clip box. The array lasts until the region is computed again.
const sl_vec2 *sl_region_points(const sl_region *region);
/// How many points there are; 0 if nothing is seen.
size_t sl_region_count(const sl_region *region);
/// The area, with arcs counted as true arcs. Each call sums it afresh.
double sl_region_area(const sl_region *region);
/// The eye that the region was computed for. Its `clip` lasts as long as the points do.
sl_eye sl_region_eye(const sl_region *region);

/// What an edge of the region lies on.
typedef struct sl_region_edge {
  sl_id id; ///< SL_NO_ID along a shadow's edge, the range, the cone or a box.
  uint32_t edge;
} sl_region_edge;

/// Entry i describes the edge from point i to the next. The array lasts as long as the points do.
const sl_region_edge *sl_region_edges(const sl_region *region);

/// The obstacles that bound the region, each once. Writes up to `capacity`, which is enough if it
/// is sl_region_count, and returns how many it wrote.
size_t sl_region_obstacles(const sl_region *region, sl_id *ids, size_t capacity);

/// A piece of wall that the eye sees.
typedef struct sl_wall_piece {
  sl_vec2 a, b;
  sl_id id;
  uint32_t edge;
} sl_wall_piece;

/// The seen pieces of wall, in the outline's order; an arc comes as its chords. Returns how many
/// there are, at most sl_region_count, and writes up to `capacity`.
size_t sl_region_walls(const sl_region *region, sl_wall_piece *pieces, size_t capacity);

/// The region as x, y pairs for GL_TRIANGLE_FAN. Returns the vertices needed, at most
/// sl_region_count + 2, and writes them if there is room for that many in `capacity` vertices.
/// The fan is about the eye, so from outside a clip box it is right only within that box.
size_t sl_region_triangle_fan(const sl_region *region, float *xy, size_t capacity);

/// Whether the point is in the region or on its outline.
bool sl_region_contains(const sl_region *region, sl_vec2 point);
/// Whether any part of the shape is in the region or on its outline.
bool sl_region_overlaps(const sl_region *region, const sl_shape *shape);
/// Whether the eye sees any of the shape. Unlike overlapping, this is false for a shape that only
/// touches the region, as one does from behind a wall or through a sealed seam. An obstacle's own
/// shape, or a tile's, is seen when some length of its outline is.
bool sl_region_sees(const sl_region *region, const sl_shape *shape);

// ---- Fans: many rays from one eye, each answered as sl_cast would ----

/// The results of a fan of rays, and its working space.
typedef struct sl_fan sl_fan;

/// How a fan's rays are spread over its field of view.
typedef enum sl_spacing {
  SL_BY_ANGLE, ///< A lidar: from the cone's first edge to its last; all round, from `angle` on.
  SL_BY_SCREEN ///< Through the middle of each column of a flat screen. Needs a fov below pi.
} sl_spacing;

/// An empty fan, yours to free with sl_fan_destroy; NULL if memory runs out.
sl_fan *sl_fan_create(const sl_allocator *allocator);
/// NULL is allowed.
void sl_fan_destroy(sl_fan *fan);

/// Casts `count` rays, by increasing angle. The eye's clip box plays no part. Fails as
/// sl_visibility does, with SL_ERROR_ARGUMENT if the fov does not suit the spacing, or with
/// SL_ERROR_LIMIT past 2^24 rays; the fan is then empty.
sl_status sl_cast_fan(const sl_scene *scene, const sl_eye *eye, const sl_filter *filter,
                      sl_spacing spacing, size_t count, sl_fan *fan);

/// The results, an entry a ray. The arrays last until the fan is cast again.
typedef struct sl_fan_rays {
  size_t count;
  /// By angle: unit vectors. By screen: each reaches 1 along the view direction.
  const sl_vec2 *directions;
  /// The hit is at position + depth * direction, so by screen this is free of fisheye.
  /// Infinite on a miss.
  const double *depths;
  const sl_id *ids; ///< SL_NO_ID on a miss.
  const uint32_t *edges;
} sl_fan_rays;

/// A view of the last cast, which the fan owns.
sl_fan_rays sl_fan_results(const sl_fan *fan);

#ifdef __cplusplus
}
#endif
#endif
