// Naming what went wrong.
#include "base/vec.h"

const char *sl_status_text(sl_status status) {
  switch (status) {
  case SL_OK: return "no error";
  case SL_ERROR_MEMORY: return "out of memory";
  case SL_ERROR_NOT_FINITE: return "a number is NaN or infinite";
  case SL_ERROR_TOO_LARGE: return "a coordinate is larger than 1e15";
  case SL_ERROR_NEGATIVE: return "a radius, range, size or field of view is negative";
  case SL_ERROR_ZERO_DIRECTION: return "the direction is zero";
  case SL_ERROR_EMPTY: return "a shape, ring or grid is empty";
  case SL_ERROR_STALE_ID: return "no obstacle in the scene has this id";
  case SL_ERROR_ARGUMENT: return "the arguments do not fit the call";
  case SL_ERROR_LIMIT: return "too many points, cells or obstacles";
  }
  return "unknown status";
}

sl_status sl_ray_check(const sl_ray *ray) {
  sl_status status = sl_point_check(ray->origin);
  if (status != SL_OK) return status;
  if (!isfinite(ray->direction.x) || !isfinite(ray->direction.y) || isnan(ray->range))
    return SL_ERROR_NOT_FINITE;
  if (ray->direction.x == 0 && ray->direction.y == 0) return SL_ERROR_ZERO_DIRECTION;
  return ray->range < 0 ? SL_ERROR_NEGATIVE : SL_OK;
}
