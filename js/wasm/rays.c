// The exports for rays through a scene. Input is checked only after a miss, which is what the C
// library makes of anything invalid.
#include "glue.h"

enum { HIT_NUMBERS = 8 };

SL_INLINE double *put_hit(double *at, const sl_hit *hit) {
  return PUT(at, hit->point.x, hit->point.y, hit->distance, hit->normal.x, hit->normal.y,
             id_number(hit->id), hit->edge, (int32_t)hit->cell);
}

EXPORT int cast(const sl_scene *scene, double x, double y, double dx, double dy, double range,
                uint32_t layers, double ignore) {
  sl_ray ray = {{x, y}, {dx, dy}, range};
  sl_filter filter = filter_from(layers, ignore);
  sl_hit hit;
  if (!sl_cast(scene, &ray, &filter, &hit)) return failure(sl_ray_check(&ray));
  put_hit(record, &hit);
  return 1;
}

EXPORT int sees(const sl_scene *scene, double x1, double y1, double x2, double y2, uint32_t layers,
                double ignore) {
  sl_filter filter = filter_from(layers, ignore);
  if (sl_sees(scene, XY(x1, y1), XY(x2, y2), &filter)) return 1;
  return failure(points_check(XY(x1, y1), XY(x2, y2)));
}

// Returns the count.
static int list_hits_found(const sl_hit *hits, size_t count, const sl_ray *ray) {
  double *at = list_reserve(count, HIT_NUMBERS);
  if (!at) return failure(SL_ERROR_MEMORY);
  for (size_t i = 0; i < count; i++) at = put_hit(at, &hits[i]);
  return count ? (int)count : failure(sl_ray_check(ray));
}

// Casts again with twice the room until every hit fits. The room is kept for later calls.
EXPORT int cast_all(const sl_scene *scene, double x, double y, double dx, double dy, double range,
                    uint32_t layers, double ignore, double limit) {
  enum { LEAST_ROOM = 64 };
  if (!is_index(limit) && limit != SL_UNLIMITED) return failure(SL_ERROR_ARGUMENT);
  sl_ray ray = {{x, y}, {dx, dy}, range};
  sl_filter filter = filter_from(layers, ignore);
  size_t kept = staging_capacity(sizeof(sl_hit));
  for (size_t room = kept < LEAST_ROOM ? LEAST_ROOM : kept;; room *= 2) {
    size_t capacity = (size_t)sl_min((double)room, limit);
    sl_hit *hits = staging_reserve(capacity, sizeof *hits);
    if (!hits) return failure(SL_ERROR_MEMORY);
    size_t count = sl_cast_all(scene, &ray, &filter, hits, capacity);
    if (count < capacity || (double)room >= limit) return list_hits_found(hits, count, &ray);
  }
}

// The ray that leaves the last hit goes to the record.
EXPORT int bounce(const sl_scene *scene, double x, double y, double dx, double dy, double range,
                  uint32_t layers, double ignore, double limit) {
  if (!is_index(limit)) return failure(SL_ERROR_ARGUMENT);
  sl_ray ray = {{x, y}, {dx, dy}, range};
  sl_filter filter = filter_from(layers, ignore);
  sl_hit *hits = staging_reserve((size_t)limit, sizeof *hits);
  if (!hits) return failure(SL_ERROR_MEMORY);
  sl_ray rest = ray;
  size_t count = sl_bounce(scene, &ray, &filter, hits, (size_t)limit, &rest);
  PUT(record, rest.origin.x, rest.origin.y, rest.direction.x, rest.direction.y, rest.range);
  return list_hits_found(hits, count, &ray);
}

// A batch goes to the C library in runs that stay in the cache.
enum { RUN = 128 };

static size_t run_length(size_t left) { return left < RUN ? left : RUN; }

EXPORT int cast_batch(const sl_scene *scene, const sl_vec2 *pairs, size_t count, double range,
                      uint32_t layers, double ignore) {
  static const sl_hit miss = {{NAN, NAN}, SL_UNLIMITED, {NAN, NAN}, SL_NO_ID, 0, SL_NO_CELL};
  sl_filter filter = filter_from(layers, ignore);
  double *at = list_reserve(count, HIT_NUMBERS);
  if (!at) return failure(SL_ERROR_MEMORY);
  for (size_t run; count > 0; count -= run, pairs += 2 * run) {
    sl_ray rays[RUN];
    sl_hit hits[RUN];
    run = run_length(count);
    for (size_t i = 0; i < run; i++) rays[i] = (sl_ray){pairs[2 * i], pairs[2 * i + 1], range};
    sl_cast_batch(scene, rays, run, &filter, hits);
    for (size_t i = 0; i < run; i++) {
      sl_status status = hits[i].id ? SL_OK : sl_ray_check(&rays[i]);
      if (status != SL_OK) return failure(status);
      at = put_hit(at, hits[i].id ? &hits[i] : &miss);
    }
  }
  return 0;
}

EXPORT int sees_batch(const sl_scene *scene, const sl_vec2 *pairs, size_t count, uint32_t layers,
                      double ignore) {
  sl_filter filter = filter_from(layers, ignore);
  double *at = list_reserve(count, 1);
  if (!at) return failure(SL_ERROR_MEMORY);
  for (size_t run; count > 0; count -= run, pairs += 2 * run) {
    sl_vec2 from[RUN];
    sl_vec2 to[RUN];
    bool seen[RUN];
    run = run_length(count);
    for (size_t i = 0; i < run; i++) {
      from[i] = pairs[2 * i];
      to[i] = pairs[2 * i + 1];
      sl_status status = points_check(from[i], to[i]);
      if (status != SL_OK) return failure(status);
    }
    sl_sees_batch(scene, from, to, run, &filter, seen);
    for (size_t i = 0; i < run; i++) *at++ = seen[i];
  }
  return 0;
}
