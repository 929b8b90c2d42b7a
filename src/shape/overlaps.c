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
    if (!sl_box_covers(room, rings->box)) return false;
    *start = sl_add(rings->points[0], shift);
    return sl_contour_contains(polygon, *start);
  }
  ring_hunt hunt = {polygon, shift, {0, 0}};
  bool found = sl_any_piece_near(rings, room, starts_ring_inside, &hunt);
  *start = hunt.start;
  return found;
}

SL_INLINE bool both_fill(const sl_shape_index *a, const sl_shape_index *b, sl_vec2 point) {
  sl_cover in_a = sl_cover_at(a, point);
  sl_cover in_b = sl_cover_at(b, point);
  return (in_a == SL_COVER_FULL) & (in_b == SL_COVER_FULL);
}

// Whether both grids show one of a few points, in the box that the shapes share, to be solid.
static bool grids_overlap(const sl_shape_index *a, const sl_shape_index *b) {
  if (!a->grid.side || !b->grid.side) return false;
  sl_box both = sl_box_shared(a->outline.box, b->outline.box);
  sl_vec2 middle = sl_scale(sl_add(both.min, both.max), 0.5);
  if (both_fill(a, b, middle)) return true;
  if (a->outline.height + b->outline.height < 4) return false; // The walk is as quick.
  sl_vec2 low = sl_scale(sl_add(both.min, middle), 0.5);
  sl_vec2 high = sl_scale(sl_add(both.max, middle), 0.5);
  unsigned found = 0;
  for (unsigned i = 0; i < 4; i++)
    found |= both_fill(a, b, (sl_vec2){i % 2 ? high.x : low.x, i / 2 ? high.y : low.y});
  return found;
}

bool sl_contours_overlap(const sl_contour *a, const sl_contour *b) {
  if (!sl_boxes_meet(a->box, b->box)) return false;
  if (a->point_count == 1 && a->radius == 0) return sl_contour_contains(b, a->points[0]);
  if (b->point_count == 1 && b->radius == 0) return sl_contour_contains(a, b->points[0]);
  if (a->index && b->index) {
    sl_prefetch_branch(a, sl_contour_top(a));
    sl_prefetch_branch(b, sl_contour_top(b));
    if (grids_overlap(a->index, b->index)) return true;
  }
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

typedef enum shape_verdict { VERDICT_NO, VERDICT_YES, VERDICT_UNSURE } shape_verdict;

SL_INLINE shape_verdict verdict_of(unsigned touches, unsigned doubt, bool inside) {
  if (SL_UNLIKELY((doubt != 0) > (touches != 0))) return VERDICT_UNSURE;
  return (shape_verdict)((touches != 0) | inside);
}

// A segment or polygon as a ring of four, by repeating its last point. A segment's goes there and
// back.
typedef struct tiny_ring {
  sl_vec2 corners[TINY_CORNERS];
} tiny_ring;

SL_INLINE bool is_tiny(const sl_shape *shape) {
  if (shape->ring_ends) return false;
  if (shape->kind == SL_POLYGON) return shape->count - 3 <= TINY_CORNERS - 3;
  if (shape->kind == SL_CHAIN) return shape->count == 2;
  return shape->kind == SL_CIRCLE && shape->count == 1 && shape->radius >= 0;
}

SL_INLINE tiny_ring tiny_ring_of(const sl_shape *shape) {
  size_t count = shape->count;
  const sl_vec2 *p = sl_shape_points(shape);
  return (tiny_ring){{p[0], p[1], p[1 + (count > 2)], p[count - 1]}};
}

SL_INLINE sl_box tiny_box(const tiny_ring *ring) {
  const sl_vec2 *c = ring->corners;
  return sl_box_union(sl_box_of(c[0], c[1]), sl_box_of(c[2], c[3]));
}

// No less than any coordinate's size, and NaN if one is.
SL_INLINE double size_sum(sl_vec2 a, sl_vec2 b) {
  return (fabs(a.x) + fabs(b.x)) + (fabs(a.y) + fabs(b.y));
}

SL_INLINE double tiny_size(const tiny_ring *ring) {
  return size_sum(ring->corners[0], ring->corners[1]) +
         size_sum(ring->corners[2], ring->corners[3]);
}

SL_INLINE bool settle_overlap(shape_verdict found, double size, const sl_shape *a,
                              const sl_shape *b) {
  if (SL_LIKELY((found != VERDICT_UNSURE) & (size <= SL_MAX_COORDINATE))) return found;
  return any_shapes_overlap(a, b);
}

static bool discs_overlap(const sl_shape *a, const sl_shape *b) {
  sl_vec2 center = *sl_shape_points(a);
  sl_vec2 other = *sl_shape_points(b);
  sl_vec2 between = sl_sub(other, center);
  double reach = a->radius + b->radius;
  double excess = sl_dot(between, between) - reach * reach;
  double error = 16 * SL_ROUNDOFF * reach * reach + 0x1p-900;
  return settle_overlap(verdict_of(excess < -error, excess <= error, false),
                        size_sum(center, other) + reach, a, b);
}

#define SL_KERNEL "shape/tiny_kernel.h"
#include "base/each_target.h"

bool sl_overlaps(const sl_shape *a, const sl_shape *b) {
  if (!is_tiny(a) || !is_tiny(b)) return any_shapes_overlap(a, b);
  const sl_shape *more = a->count >= b->count ? a : b;
  const sl_shape *fewer = a->count >= b->count ? b : a;
  if (more->count == 1) return discs_overlap(a, b);
  if (fewer->count == 1) return SL_DISPATCH(ring_overlaps_disc)(more, fewer);
  return more->count == 2 ? SL_DISPATCH(segments_overlap)(a, b)
                          : SL_DISPATCH(rings_overlap)(more, fewer);
}
