#include "shape/overlaps.h"

#include "shape/cover_grid.h"
#include "shape/edge_lanes.h"
#include "shape/locate.h"
#include "shape/near.h"

typedef struct ring_hunt {
  const sl_contour *polygon;
  sl_vec2 shift, start;
} ring_hunt;

static bool starts_ring_inside(void *context, const sl_piece *piece) {
  ring_hunt *hunt = context;
  hunt->start = sl_add(piece->a, hunt->shift);
  return piece->starts_ring && sl_contour_contains(hunt->polygon, hunt->start);
}

bool sl_ring_inside(const sl_contour *rings, sl_vec2 shift, const sl_contour *polygon,
                    sl_vec2 *start) {
  if (!polygon->filled) return false;
  sl_box room = {sl_sub(polygon->box.min, shift), sl_sub(polygon->box.max, shift)};
  if (!rings->ring_ends) {
    *start = sl_add(rings->points[0], shift);
    return sl_box_covers(room, rings->box) && sl_contour_contains(polygon, *start);
  }
  ring_hunt hunt = {polygon, shift, {0, 0}};
  bool found = sl_any_piece_near(rings, room, starts_ring_inside, &hunt);
  *start = hunt.start;
  return found;
}

// Whether both grids show a point, in the box that the shapes share, to be solid.
static bool grids_overlap(const sl_shape_index *a, const sl_shape_index *b) {
  sl_box box_a = a->outline.box;
  sl_box box_b = b->outline.box;
  sl_vec2 middle = {(sl_max(box_a.min.x, box_b.min.x) + sl_min(box_a.max.x, box_b.max.x)) / 2,
                    (sl_max(box_a.min.y, box_b.min.y) + sl_min(box_a.max.y, box_b.max.y)) / 2};
  return (sl_cover_at(a, middle) & sl_cover_at(b, middle)) == SL_COVER_FULL &&
         sl_cover_at(a, middle) == sl_cover_at(b, middle);
}

bool sl_contours_overlap(const sl_contour *a, const sl_contour *b) {
  if (!sl_boxes_meet(a->box, b->box)) return false;
  if (a->point_count == 1 && a->radius == 0) return sl_contour_contains(b, a->points[0]);
  if (b->point_count == 1 && b->radius == 0) return sl_contour_contains(a, b->points[0]);
  if (a->index && b->index && grids_overlap(a->index, b->index)) return true;
  sl_vec2 still = {0, 0};
  sl_vec2 start;
  return sl_any_pair_near(a, b, NULL, NULL) || sl_ring_inside(a, still, b, &start) ||
         sl_ring_inside(b, still, a, &start);
}

static SL_NOINLINE bool any_shapes_overlap(const sl_shape *a, const sl_shape *b) {
  sl_contour_room rooms[2];
  const sl_contour *first = sl_contour_of(a, &rooms[0]);
  const sl_contour *second = sl_contour_of(b, &rooms[1]);
  return first && second && sl_contours_overlap(first, second);
}

// ---- Segments, triangles, rectangles and circles, without the set-up ----

enum { TINY_CORNERS = 4 };

typedef enum verdict { VERDICT_NO, VERDICT_YES, VERDICT_UNSURE } verdict;

SL_INLINE verdict verdict_of(unsigned touches, unsigned doubt, bool inside) {
  if (SL_UNLIKELY((doubt != 0) > (touches != 0))) return VERDICT_UNSURE;
  return (verdict)((touches != 0) | inside);
}

typedef struct tiny_shape {
  const sl_vec2 *points;
  unsigned last_point, last_edge;
  double radius;
  bool filled;
} tiny_shape;

SL_INLINE bool is_tiny(const sl_shape *shape) {
  size_t most = shape->kind == SL_CHAIN || shape->kind == SL_POLYGON ? TINY_CORNERS
                : shape->kind == SL_CIRCLE                           ? shape->radius >= 0
                                                                     : 0;
  return shape->count - 1 < most && !shape->ring_ends;
}

SL_INLINE tiny_shape tiny_shape_of(const sl_shape *shape) {
  unsigned last = (unsigned)shape->count - 1;
  return (tiny_shape){sl_shape_points(shape), last, last - (shape->kind == SL_CHAIN && last > 0),
                      shape->kind == SL_CIRCLE ? shape->radius : 0, shape->kind == SL_POLYGON};
}

// Corners and edges past the last repeat it.
SL_INLINE sl_vec2 tiny_corner(const tiny_shape *shape, unsigned corner) {
  return shape->points[corner < shape->last_point ? corner : shape->last_point];
}

SL_INLINE sl_piece tiny_piece(const tiny_shape *shape, unsigned edge) {
  if (edge > shape->last_edge) edge = shape->last_edge;
  return (sl_piece){.a = shape->points[edge],
                    .b = shape->points[edge < shape->last_point ? edge + 1 : 0]};
}

SL_INLINE sl_box tiny_box(const tiny_shape *shape) {
  return sl_box_padded(sl_box_union(sl_box_of(tiny_corner(shape, 0), tiny_corner(shape, 1)),
                                    sl_box_of(tiny_corner(shape, 2), tiny_corner(shape, 3))),
                       shape->radius);
}

// NaN if a corner is not finite, and otherwise 0.
SL_INLINE double tiny_poison(const tiny_shape *shape) {
  sl_vec2 sum = sl_add(sl_add(tiny_corner(shape, 0), tiny_corner(shape, 1)),
                       sl_add(tiny_corner(shape, 2), tiny_corner(shape, 3)));
  return (sum.x + sum.y) * 0;
}

#define SL_KERNEL "shape/tiny_kernel.h"
#include "base/each_target.h"

bool sl_overlaps(const sl_shape *a, const sl_shape *b) {
  if (!is_tiny(a) || !is_tiny(b)) return any_shapes_overlap(a, b);
  bool in_order = a->count >= b->count;
  return SL_DISPATCH(tiny_shapes_overlap)(in_order ? a : b, in_order ? b : a);
}
