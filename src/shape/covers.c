// Whether one shape holds all of another.
//
// Outer covers inner if it holds inner's outline, and no hole or bay of outer lies in inner's
// solid. Such a hole would be bounded by outer's edges, so both tests are walks along edges.
#include "shape/locate.h"
#include "shape/near.h"
#include "shape/overlaps.h"
#include "shape/prepare.h"
#include "shape/subedges.h"

typedef struct cover_pair {
  const sl_contour *outer, *inner;
} cover_pair;

static bool disc_covers(const sl_contour *disc, const sl_contour *inner) {
  if (inner->radius > disc->radius) return false;
  for (uint32_t i = 0; i < inner->point_count; i++)
    if (sl_compare_distance(disc->points[0], inner->points[i], disc->radius, -inner->radius) > 0)
      return false;
  return true;
}

static bool covers_edge(const sl_contour *outer, const sl_edge *edge) {
  sl_subedges walk;
  sl_subedges_begin(&walk, edge, outer, NULL);
  while (sl_subedges_next(&walk))
    if (!walk.labels[0].left && !walk.labels[0].edges_along) return false;
  return true;
}

static bool covers_outline(const sl_contour *outer, const sl_contour *inner) {
  for (uint32_t i = 0; i < inner->point_count; i++)
    if (!sl_contour_contains(outer, inner->points[i])) return false;
  for (uint32_t i = 0; i < inner->edge_count; i++) {
    sl_edge edge = sl_contour_edge(inner, i);
    if (!sl_edge_is_point(&edge) && !covers_edge(outer, &edge)) return false;
  }
  return true;
}

// Whether the inner solid lies somewhere beside this outer edge where the outer solid does not.
static bool borders_uncovered_solid(void *context, const sl_edge *edge) {
  const cover_pair *pair = context;
  if (sl_edge_is_point(edge)) return false;
  sl_subedges walk;
  sl_subedges_begin(&walk, edge, pair->outer, pair->inner);
  const sl_edge_label *outer = &walk.labels[0];
  const sl_edge_label *inner = &walk.labels[1];
  while (sl_subedges_next(&walk))
    if (inner->left > outer->left || inner->right > outer->right) return true;
  return false;
}

// Whether the solid is beside the centre, so that a thin line through it does not count.
static bool fills_center(const sl_contour *outer, sl_vec2 center) {
  sl_vec2 elsewhere = {center.x == 0 ? 1 : 0, center.y};
  return outer->filled && sl_solid_beside(outer, center, elsewhere, 1);
}

// If the outlines do not touch, each ring is wholly in or wholly out.
static bool covers_each_ring(const sl_contour *outer, const sl_contour *inner) {
  for (uint32_t ring = 0; ring < inner->ring_count; ring++)
    if (!sl_contour_contains(outer, inner->points[sl_contour_ring(inner, ring).start]))
      return false;
  return true;
}

static bool contour_covers(const sl_contour *outer, const sl_contour *inner) {
  if (outer->radius > 0) return disc_covers(outer, inner);
  if (inner->radius > 0) {
    if (!fills_center(outer, inner->points[0])) return false;
  } else if (sl_any_pair_near(outer, inner, NULL, NULL)) {
    if (!covers_outline(outer, inner)) return false;
    if (!inner->filled) return true;
  } else {
    sl_vec2 start;
    if (!covers_each_ring(outer, inner)) return false;
    if (!sl_ring_inside(outer, (sl_vec2){0, 0}, inner, &start)) return true;
  }
  return !sl_any_edge_near(outer, inner->box, borders_uncovered_solid, &(cover_pair){outer, inner});
}

bool sl_covers(const sl_shape *outer, const sl_shape *inner) {
  sl_contour_pair pair;
  if (!sl_contour_pair_of(outer, inner, &pair) || !sl_box_covers(pair.a->box, pair.b->box))
    return false;
  sl_index_pair(&pair, SL_MANY_SEARCHES); // Even one edge may be cut many times.
  bool covers = contour_covers(pair.a, pair.b);
  sl_release_pair(&pair);
  return covers;
}
