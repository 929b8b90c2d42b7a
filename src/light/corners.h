// Where two lit faces meet.
#ifndef SL_LIGHT_CORNERS_H
#define SL_LIGHT_CORNERS_H

#include "light/strip.h"

SL_INLINE sl_vec2 sl_face_direction(const sl_lit_face *face) {
  sl_vec2 along = sl_sub(face->b, face->a);
  return sl_scale(along, 1 / sl_length(along));
}

SL_INLINE sl_vec2 sl_to_the_right(sl_vec2 v) { return (sl_vec2){v.y, -v.x}; }

SL_INLINE bool sl_lit_faces_meet(const sl_tracer *tracer, const sl_lit_face *face,
                                 const sl_lit_face *next) {
  return sl_magnitude(sl_sub(face->b, next->a)) <=
         SL_FACE_SLACKS * sl_tracer_slack(tracer, face->b);
}

// Above 0 at an inner corner, and below 0 at an outer one.
SL_INLINE double sl_face_turn(const sl_lit_face *face, const sl_lit_face *next) {
  return sl_cross(sl_sub(face->b, face->a), sl_sub(next->b, next->a));
}

// Lights the solid behind an inner corner, which neither face's strip covers.
void sl_join_faces(sl_tracer *tracer, const sl_lit_face *face, const sl_lit_face *next,
                   double share);

#endif
