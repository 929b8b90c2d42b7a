// Light enters the solids that it falls on. Each lit face is swept inwards into a strip. A strip
// runs square to its face, so a wall that the light only grazes shows as deeply as any other. On a
// rough outline such strips would cross by the hundred, so there they run on along the light's own
// rays.
#include "light/corners.h"
#include "light/face_share.h"
#include "light/seams.h"

// The tangent of the sharpest turn, 40 degrees, between faces that count as one curve.
#define CURVE_TANGENT 0.839

// An outline is rough if at least this many of its faces are lit in a row, and on average they are
// shorter than this share of the depth.
enum { ROUGH_FACES = 8 };
#define ROUGH_FACE_SHARE (1.0 / 14)

// Returns the share at each end of the face, as x and y.
static sl_vec2 inset_face(sl_tracer *tracer, const sl_lit_face *face, sl_vec2 inwards,
                          double spread) {
  sl_inset_strip s = sl_strip_from(tracer, face->id, face->a, sl_sub(face->b, face->a), inwards);
  s.spread = spread;
  if (!sl_gather_for_strip(tracer, &s, (sl_id[]){s.id, s.id})) return (sl_vec2){1, 1};
  sl_vec2 at_ends = {0, 0};
  sl_find_faces_along(tracer, &s, face);
  if (tracer->failed || !sl_find_far_side(tracer, &s, SL_NO_ID)) return at_ends;
  for (size_t i = 1; i < tracer->cuts.count; i++) {
    double low = tracer->cuts.items[i - 1], high = tracer->cuts.items[i];
    sl_affine share;
    if (high - low <= SL_STRIP_SLIVER || !sl_share_between(tracer, &s, low, high, &share)) continue;
    if (low <= SL_STRIP_SLIVER) at_ends.x = sl_affine_at(share, face->a);
    if (high >= 1 - SL_STRIP_SLIVER) at_ends.y = sl_affine_at(share, face->b);
    for (size_t k = 0; k < tracer->profile.spans.count; k++) {
      const sl_profile_span *span = &tracer->profile.spans.items[k];
      sl_convex polygon;
      if (!sl_strip_polygon(&s, span, low, high, &polygon)) continue;
      sl_add_fading_patch(tracer, &polygon, share, sl_affine_scaled(s.y, 1 / s.depth, 0));
      sl_keep_seam(tracer, &s, span, low, high, share);
    }
  }
  return at_ends;
}

// Whether the two faces are neighbours on an outline that curves gently away from the light.
static bool faces_curve(const sl_tracer *tracer, const sl_lit_face *face, const sl_lit_face *next) {
  if (face->id != next->id || !sl_lit_faces_meet(tracer, face, next)) return false;
  double turn = sl_face_turn(face, next);
  return turn < 0 &&
         -turn < CURVE_TANGENT * sl_dot(sl_sub(face->b, face->a), sl_sub(next->b, next->a));
}

// Insets a loop of `count` faces, of which neighbours need not meet. Square strips on a curve would
// cross and then fan out, so the faces of a curve share one direction: square to its chord.
static void inset_loop(sl_tracer *tracer, const sl_lit_face *faces, size_t count) {
  size_t start = 0;
  while (start < count && faces_curve(tracer, &faces[(start + count - 1) % count], &faces[start]))
    start++;
  const sl_lit_face *before = NULL;
  double first_share = 0, share_before = 0;
  for (size_t i = start, end = start; i < start + count; i = end) {
    while (++end < start + count &&
           faces_curve(tracer, &faces[(end - 1) % count], &faces[end % count])) {
    }
    sl_lit_face chord = {.a = faces[i % count].a, .b = faces[(end - 1) % count].b};
    sl_vec2 inwards = sl_to_the_right(sl_face_direction(&chord));
    for (size_t k = i; k < end; k++) {
      const sl_lit_face *face = &faces[k % count];
      bool enters = end == i + 1 || sl_cross(sl_face_direction(face), inwards) < -SL_STRIP_SLIVER;
      sl_vec2 shares = enters ? inset_face(tracer, face, inwards, 0) : (sl_vec2){0, 0};
      if (before) sl_join_faces(tracer, before, face, sl_max(share_before, shares.x));
      else first_share = shares.x;
      before = face;
      share_before = shares.y;
    }
  }
  if (count > 1)
    sl_join_faces(tracer, before, &faces[start % count], sl_max(share_before, first_share));
}

// The faces are of one obstacle. A smooth curve is not rough, however fine.
static bool is_rough_outline(const sl_tracer *tracer, const sl_lit_face *faces, size_t count) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, faces->id);
  if (count < ROUGH_FACES || sl_obstacle_is_round(obstacle)) return false;
  double length = 0;
  for (size_t i = 0; i < count; i++) length += sl_length(sl_sub(faces[i].b, faces[i].a));
  // However deep the light goes, a face is no detail unless it is small beside its distance too.
  double depth = sl_min(sl_lit_depth(tracer, obstacle, (sl_vec2){1, 0}), sl_length(faces->a));
  if (length >= ROUGH_FACE_SHARE * depth * (double)count) return false;
  for (size_t i = 1; i < count; i++)
    if (!faces_curve(tracer, &faces[i - 1], &faces[i])) return true;
  return false;
}

static void inset_along_rays(sl_tracer *tracer, const sl_lit_face *face) {
  double distance = sl_length(face->a);
  if (sl_cross(face->a, face->b) > SL_FACE_SLACKS * sl_tracer_slack(tracer, face->a) * distance)
    inset_face(tracer, face, sl_scale(face->a, 1 / distance), 1 / distance);
}

// Insets the faces of one polygon of the mesh.
static void inset_polygon_faces(sl_tracer *tracer, const sl_lit_face *faces, size_t count) {
  size_t done = 0;
  for (size_t i = 0, end = 0; i < count; i = end) {
    while (end < count && faces[end].id == faces[i].id) end++;
    if (!is_rough_outline(tracer, faces + i, end - i)) continue;
    inset_loop(tracer, faces + done, i - done);
    for (done = i; done < end; done++) inset_along_rays(tracer, &faces[done]);
  }
  inset_loop(tracer, faces + done, count - done);
}

void sl_inset_faces(sl_tracer *tracer) {
  const sl_lit_face *faces = tracer->faces.items;
  if (tracer->light.radius > 0 && !sl_index_faces(tracer)) return;
  sl_tracer_gather_grids(tracer);
  tracer->seams.count = 0;
  // The faces of one polygon of the mesh follow one another, and have its shading.
  for (size_t first = 0, end = 0; first < tracer->faces.count; first = end) {
    const sl_shading *shading = &faces[first].shading;
    while (end < tracer->faces.count &&
           faces[end].shading.weight.constant == shading->weight.constant &&
           sl_same(faces[end].shading.offset.gradient, shading->offset.gradient))
      end++;
    if (shading->weight.constant > 0) inset_polygon_faces(tracer, faces + first, end - first);
  }
  sl_cross_seams(tracer);
}
