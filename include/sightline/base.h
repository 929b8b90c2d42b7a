// Points, boxes, errors and memory. Include <sightline.h>, not this file.
#ifndef SIGHTLINE_BASE_H
#define SIGHTLINE_BASE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The release that these headers belong to.
#define SL_VERSION "0.1.0"
/// Half a turn, in radians.
#define SL_PI 3.14159265358979323846
/// The largest size of a coordinate or radius. Answers are exact for 0 and from 1e-30 up to this.
#define SL_MAX_COORDINATE 1e15
/// A range with no end.
#define SL_UNLIMITED HUGE_VAL

/// SL_VERSION as the library was built with it, in static storage.
const char *sl_version(void);

/// A point or a vector.
typedef struct sl_vec2 {
  double x, y;
} sl_vec2;

/// An upright box, its sides included.
typedef struct sl_box {
  sl_vec2 min, max;
} sl_box;

/// What a call that can fail returns: SL_OK, which is 0, or the cause.
typedef enum sl_status {
  SL_OK,
  SL_ERROR_MEMORY,         ///< The allocator returned NULL.
  SL_ERROR_NOT_FINITE,     ///< A number is NaN or infinite.
  SL_ERROR_TOO_LARGE,      ///< A coordinate or radius is beyond SL_MAX_COORDINATE.
  SL_ERROR_NEGATIVE,       ///< A radius, range, size or field of view is below zero.
  SL_ERROR_ZERO_DIRECTION, ///< A ray's direction is (0, 0).
  SL_ERROR_EMPTY,          ///< A shape, ring or grid has nothing in it.
  SL_ERROR_STALE_ID,       ///< The id is not that of an obstacle now in this scene.
  SL_ERROR_ARGUMENT,       ///< The arguments do not fit the call or each other.
  SL_ERROR_LIMIT           ///< More points, cells or obstacles than the stated limit.
} sl_status;

/// A short phrase that names the cause, in static storage.
const char *sl_status_text(sl_status status);

/// Where an object gets its memory. It is copied; `context` must outlive the object.
typedef struct sl_allocator {
  /// Like realloc: `block` is NULL for a new one, and a `new_size` of 0 frees. On failure it
  /// returns NULL and leaves `block` alone. Blocks need malloc's alignment.
  void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
  void *context;
} sl_allocator;

/// The unit vector at `angle`, with the same bits on every machine. An angle within rounding of a
/// multiple of 45 degrees counts as that multiple. A non-finite angle gives NaN.
sl_vec2 sl_direction(double angle);

/// The angle of `vector` in (-pi, pi], with the same bits on every machine; 0 for (0, 0).
double sl_angle_of(sl_vec2 vector);

/// A half line, cut off at `range`.
typedef struct sl_ray {
  sl_vec2 origin;
  sl_vec2 direction; ///< Of any finite length but zero.
  double range;      ///< A distance, whatever the direction's length. A hit at the range counts.
} sl_ray;

/// A ray of unlimited range.
inline sl_ray sl_ray_along(sl_vec2 origin, sl_vec2 direction) {
  sl_ray ray = {origin, direction, SL_UNLIMITED};
  return ray;
}

/// SL_OK, or why queries refuse this ray.
sl_status sl_ray_check(const sl_ray *ray);

#ifdef __cplusplus
}
#endif
#endif
