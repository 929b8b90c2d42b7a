// Gives adopted spans their pseudo-angles.
#include "sight/envelope/pseudo_angle_kernel.h"

// For the spans after the first, up to `end`. The last vector overlaps the one before it.
static void SL_TARGET(set_pseudo_angles)(const sl_envelope *envelope, size_t end) {
  sl_span *spans = envelope->spans.items;
  const sl_vec2 first_direction = envelope->first_direction;
  bool is_unsure = end < SL_FIRST_SPAN + 1 + SL_F64_LANES;
  for (size_t i = SL_FIRST_SPAN + 1; i < end && !is_unsure; i += SL_F64_LANES) {
    sl_span *block = spans + (i + SL_F64_LANES < end ? i : end - SL_F64_LANES);
    const sl_vec2 *vectors[SL_F64_LANES];
    double pseudo_angles[SL_F64_LANES];
    for (unsigned k = 0; k < SL_F64_LANES; k++) vectors[k] = &block[k].start.vector;
    is_unsure = SL_TARGET(sl_store_pseudo_angles)(first_direction, sl_f64_of_points(vectors, 0),
                                                  sl_f64_of_points(vectors, 1), pseudo_angles);
    for (unsigned k = 0; k < SL_F64_LANES; k++) block[k].start.pseudo_angle = pseudo_angles[k];
  }
  for (size_t i = SL_FIRST_SPAN + 1; i < end && is_unsure; i++)
    sl_set_pseudo_angle(envelope, &spans[i].start);
}
