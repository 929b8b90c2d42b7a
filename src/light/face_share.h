// How much of a soft light reaches each point of a face: the sum over the polygons that end there.
#ifndef SL_LIGHT_FACE_SHARE_H
#define SL_LIGHT_FACE_SHARE_H

#include "light/strip.h"

// Prepares a soft light for sl_find_faces_along. False if memory runs out.
bool sl_index_faces(sl_tracer *tracer);

// Lists the faces that lie along the strip's base in `chosen`, and the x of their ends in `cuts`.
void sl_find_faces_along(sl_tracer *tracer, const sl_inset_strip *s, const sl_lit_face *own);

// The share between two neighbouring cuts, taken as linear. False if the face `chosen[0]` should
// leave this stretch to another: the first that adds light to it.
bool sl_share_between(const sl_tracer *tracer, const sl_inset_strip *s, double low, double high,
                      sl_affine *share);

#endif
