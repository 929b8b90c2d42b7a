#include "light/corners.h"

#include "light/chunks.h"

// The x up to which the strip's base has its own solid on the inner side, and the solid `other` on
// the outer side. Beyond that, the base would leave the wall, or run along a face in another room.
static double buried_length(const sl_tracer *tracer, const sl_inset_strip *s, sl_id other) {
  double length = 1, slack = SL_FACE_SLACKS * s->slack / sl_length(s->along);
  for (size_t i = 0; i < tracer->edges.count; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = sl_in_strip_axes(s, edge->a), b = sl_in_strip_axes(s, edge->b);
    for (int inner = 0; inner < 2; inner++) {
      double y = inner ? s->slack : -s->slack;
      if ((a.y > y) == (b.y > y) || edge->id != (inner ? s->id : other)) continue;
      double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
      if (x > (inner ? -slack : slack)) length = sl_min(length, x);
    }
  }
  return length;
}

// How thick the strip's solid is just before its start. The face's own strip ends there, so the
// corner must go no deeper.
static double thickness_before(const sl_tracer *tracer, const sl_inset_strip *s) {
  double thickness = s->depth, x = -s->slack / sl_length(s->along);
  for (size_t i = 0; i < tracer->edges.count; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = sl_in_strip_axes(s, edge->a), b = sl_in_strip_axes(s, edge->b);
    if ((a.x > x) == (b.x > x) || edge->id != s->id) continue;
    double y = a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    if (y > SL_FACE_SLACKS * s->slack) thickness = sl_min(thickness, y);
  }
  return thickness;
}

// Where a face meets another in an inner corner, their strips part. This carries one strip on past
// the corner to the mitre, which is `tangent` further along for each unit of depth. If the other
// face is another obstacle's, the corner may belong to this one alone, so it goes past the mitre.
static void fill_inner_corner(sl_tracer *tracer, const sl_id ids[2], sl_vec2 corner,
                              sl_vec2 onwards, sl_vec2 inwards, double tangent, double share) {
  double depth = sl_lit_depth(tracer, sl_obstacle_of(tracer->scene, ids[0]), inwards);
  sl_inset_strip s =
      sl_strip_from(tracer, ids[0], corner, sl_scale(onwards, depth * tangent), inwards);
  if (!sl_gather_for_strip(tracer, &s, ids)) return;
  sl_id other =
      tracer->grids.count < 2 ? ids[1] : sl_join_chunks(tracer, sl_strip_bounds(&s), ids, s.slack);
  double length = buried_length(tracer, &s, other);
  s.depth = thickness_before(tracer, &s);
  if (!sl_find_far_side(tracer, &s, other == ids[0] ? SL_NO_ID : other)) return;
  sl_affine deep = sl_affine_scaled(s.y, 1 / depth, 0), mitre = sl_affine_sum(deep, s.x, -1);
  for (size_t k = 0; k < tracer->profile.spans.count; k++) {
    sl_convex polygon, part;
    if (!sl_strip_polygon(&s, &tracer->profile.spans.items[k], 0, length, &polygon)) continue;
    if (sl_convex_clip(&polygon, mitre, &part))
      sl_add_fading_patch(tracer, &part, sl_affine_constant(share), deep);
    if (other != ids[0] && sl_convex_clip(&polygon, sl_affine_scaled(mitre, -1, 0), &part))
      sl_add_fading_patch(tracer, &part, sl_affine_constant(share), s.x);
  }
}

static bool is_round_face(const sl_tracer *tracer, const sl_lit_face *face) {
  return sl_obstacle_is_round(sl_obstacle_of(tracer->scene, face->id));
}

void sl_join_faces(sl_tracer *tracer, const sl_lit_face *face, const sl_lit_face *next,
                   double share) {
  if (share <= SL_UNSEEN_SHARE || sl_face_turn(face, next) <= 0 ||
      !sl_lit_faces_meet(tracer, face, next))
    return;
  // The chords of a round room part as any faces do, but no corner runs on into a circle.
  if (face->id != next->id && (is_round_face(tracer, face) || is_round_face(tracer, next))) return;
  sl_vec2 before = sl_face_direction(face), after = sl_face_direction(next);
  // The tangent of half the turn. A mitre sharper than 53 degrees is cut short.
  double tangent = sl_min(sl_cross(before, after) / (1 + sl_dot(before, after)), 2);
  if (!(tangent > SL_STRIP_SLIVER * SL_FACE_SLACKS)) return;
  fill_inner_corner(tracer, (sl_id[]){face->id, next->id}, face->b, before, sl_to_the_right(before),
                    tangent, share);
  fill_inner_corner(tracer, (sl_id[]){next->id, face->id}, face->b, sl_negate(after),
                    sl_to_the_right(after), tangent, share);
}
