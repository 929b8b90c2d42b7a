// Shapes, and questions about one or two of them. Include <sightline.h>, not this file.
//
// Shapes are closed sets: touching is overlapping. Only calls that take an allocator allocate,
// except that a query may index a plain polygon of 64 rings or more with malloc, until it returns.
#ifndef SIGHTLINE_SHAPE_H
#define SIGHTLINE_SHAPE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most points that one shape may have.
#define SL_MAX_POINTS (1U << 26)

/// Polygons and circles are solid; the other kinds have no inside.
typedef enum sl_shape_kind {
  SL_POINT,
  SL_CHAIN,   ///< An open thin wall.
  SL_LOOP,    ///< A closed thin wall.
  SL_POLYGON, ///< Solid by the even-odd rule over all its rings.
  SL_CIRCLE   ///< Solid, and truly round.
} sl_shape_kind;

/// A small value, made by the constructors below and free to copy. Edge i runs from point i to the
/// next point of its ring; a point or circle has the one edge 0.
typedef struct sl_shape {
  sl_shape_kind kind;
  size_t count;                       ///< Points in all rings; 1 for a point or circle.
  const sl_vec2 *points;              ///< Yours, or NULL when they are in `held`.
  const struct sl_shape_index *index; ///< Set by sl_shape_prepare.
  const size_t *ring_ends;            ///< Yours: one past each ring's last point. NULL: one ring.
  size_t ring_count;
  double radius;
  sl_vec2 held[4];
} sl_shape;

/// The shape's `count` points, wherever they are. A circle's is its centre.
inline const sl_vec2 *sl_shape_points(const sl_shape *shape) {
  return shape->points ? shape->points : shape->held;
}

// ---- Shapes that hold their own points. No constructor fails: see sl_shape_check. ----

/// A single point.
sl_shape sl_point(sl_vec2 at);
/// A thin wall from a to b.
sl_shape sl_segment(sl_vec2 a, sl_vec2 b);
/// A solid triangle, of either winding.
sl_shape sl_triangle(sl_vec2 a, sl_vec2 b, sl_vec2 c);
/// A solid, true circle.
sl_shape sl_circle(sl_vec2 center, double radius);
/// An upright rectangle. Its edges are top (least y), right, bottom and left.
sl_shape sl_rectangle(sl_box box);
/// A rectangle of full width and height `size`, turned about its centre.
sl_shape sl_turned_rectangle(sl_vec2 center, sl_vec2 size, double angle);

// ---- Views of your points, which must outlive the shape ----

/// A thin wall through the points in turn.
sl_shape sl_chain(const sl_vec2 *points, size_t count);
/// The same, and back from the last point to the first. Its inside is empty.
sl_shape sl_loop(const sl_vec2 *points, size_t count);
/// A solid, of either winding, with or without the first point repeated.
sl_shape sl_polygon(const sl_vec2 *points, size_t count);
/// Ring r ends before points[ring_ends[r]]. Any ring may be a hole or an island.
sl_shape sl_polygon_rings(const sl_vec2 *points, const size_t *ring_ends, size_t ring_count);

/// Flattens an ellipse to a polygon whose corners lie on it and whose edges stray from it by at
/// most `tolerance`. Returns the corners needed, and writes them if `capacity` is enough;
/// 0 if a number is invalid, or the tolerance is not above 0 or calls for over SL_MAX_POINTS.
size_t sl_ellipse_points(sl_vec2 center, sl_vec2 radii, double angle, double tolerance,
                         sl_vec2 *points, size_t capacity);
/// The same for a capsule: all that lies within `radius` of the segment from `a` to `b`.
size_t sl_capsule_points(sl_vec2 a, sl_vec2 b, double radius, double tolerance, sl_vec2 *points,
                         size_t capacity);

// ---- One shape ----

/// SL_OK, or why queries refuse this shape: a bad number, SL_ERROR_EMPTY for no points,
/// SL_ERROR_LIMIT past SL_MAX_POINTS, or SL_ERROR_ARGUMENT for fields that do not fit each other.
sl_status sl_shape_check(const sl_shape *shape);

/// An indexed copy, usable wherever a shape is, and yours to free with sl_shape_destroy. NULL if
/// the shape is invalid or memory runs out.
sl_shape *sl_shape_prepare(const sl_shape *shape, const sl_allocator *allocator);
/// Frees a prepared shape. NULL is allowed.
void sl_shape_destroy(sl_shape *prepared);

/// The least upright box around the shape; all zeros if the shape is invalid.
sl_box sl_shape_bounds(const sl_shape *shape);
/// The area of the solid; 0 for points and thin walls.
double sl_shape_area(const sl_shape *shape);
/// The centre of the area, or of the outline where there is no area.
sl_vec2 sl_shape_centroid(const sl_shape *shape);

/// The shape turned by `angle` about (0, 0), which then goes to `position`. A view's points are
/// written to `storage`, which needs room for shape->count; otherwise `storage` may be NULL.
/// The result is a plain shape, even if this one is prepared.
sl_shape sl_shape_posed(const sl_shape *shape, sl_vec2 position, double angle, sl_vec2 *storage);

/// Whether the point is in the shape or on its outline.
bool sl_contains_point(const sl_shape *shape, sl_vec2 point);

/// Where a ray or segment first meets an outline.
typedef struct sl_shape_hit {
  sl_vec2 point;
  sl_vec2 normal; ///< Unit length, facing the ray.
  double distance;
  double along; ///< The distance in lengths of the ray's direction, or of the segment.
  uint32_t edge;
} sl_shape_hit;

/// The first point that the ray shares with the shape's outline, its origin included, and the
/// lowest edge through it. `hit` is left alone on a miss. A range of 0 reaches nothing.
bool sl_shape_cast(const sl_shape *shape, const sl_ray *ray, sl_shape_hit *hit);
/// The same for the segment from `from` to `to`, which may be a single point.
bool sl_shape_cast_segment(const sl_shape *shape, sl_vec2 from, sl_vec2 to, sl_shape_hit *hit);

// ---- Two shapes, of any kinds ----

/// Whether they share a point.
bool sl_overlaps(const sl_shape *a, const sl_shape *b);
/// Whether every point of `inner` is in `outer`.
bool sl_covers(const sl_shape *outer, const sl_shape *inner);

/// A point that two outlines share.
typedef struct sl_crossing {
  sl_vec2 point;
  uint32_t edge_a, edge_b; ///< The lowest edge of each shape through the point.
} sl_crossing;

/// The points that the two outlines share, each once; where edges run along each other, the ends
/// of the shared piece. Returns how many there are, and writes up to `capacity` of them in
/// order along `a`. Which ones, if there is no room for all, is not set. `crossings` may be NULL if
/// `capacity` is 0. Equal circles have none.
size_t sl_crossings(const sl_shape *a, const sl_shape *b, sl_crossing *crossings, size_t capacity);

/// The distance between two shapes, and the nearest point of each.
typedef struct sl_gap {
  double distance; ///< 0 exactly when the shapes overlap; the two points are then a shared one.
  sl_vec2 on_a, on_b;
} sl_gap;

/// The distance between the shapes and their nearest points. False only for invalid input.
bool sl_distance(const sl_shape *a, const sl_shape *b, sl_gap *gap);

/// If they overlap, a push that moves `a` clear of `b`: the shortest one, to within rounding,
/// unless they are concave and so deep in each other that hundreds of edges have a say. Afterwards
/// they do not even touch. False, with `push` left alone, if they do not overlap.
bool sl_separation(const sl_shape *a, const sl_shape *b, sl_vec2 *push);

/// Where a moving shape first touches something.
typedef struct sl_contact {
  double fraction; ///< Of the motion, from 0 to 1. It stops a rounding short of the contact.
  sl_vec2 point;
  /// Unit length, facing the moving shape. Corner to corner, or at fraction 0: straight back.
  sl_vec2 normal;
} sl_contact;

/// Whether `moving` touches `fixed` on its way along `motion`; at fraction 0 if it already does.
/// `contact` is left alone on a miss. With no motion the normal is (0, 0).
bool sl_sweep(const sl_shape *moving, sl_vec2 motion, const sl_shape *fixed, sl_contact *contact);

// ---- Many shapes ----

/// Calls `visit` once with the indexes of each pair of shapes that overlap, the lower first, until
/// it returns false. Pairs come in no set order. It builds an index and frees it again, which is
/// far quicker than filling a scene for one such question. Fails, before any visit, as
/// sl_shape_check does, for lack of memory, or with SL_ERROR_LIMIT for more than SL_MAX_POINTS
/// shapes.
sl_status sl_shapes_each_overlapping_pair(const sl_shape *shapes, size_t count,
                                          const sl_allocator *allocator,
                                          bool (*visit)(void *context, size_t a, size_t b),
                                          void *context);

#ifdef __cplusplus
}
#endif
#endif
