// Many eyes against many shapes. Each target is bounded by a disc, and three tests discard discs
// before sl_region_sees decides: against the range, against the cone, and against the region's
// sectors. Each test errs towards keeping a disc, so none changes an answer.
//
// Every watcher scans every disc. That takes about a nanosecond, so up to several thousand targets
// the scan costs less than the watcher's region, and less than an index that is built each frame.
#include "sightline/sightings.h"
#include "base/memory.h"
#include "base/vec.h"
#include "sight/query.h"
#include "sightings/sectors.h"

// A disc is widened by this share of the coordinates involved. The tests round a few times, at
// 2^-53 each, and a cone's edges turn by a rounding of an angle of up to SIGHTING_MAX_ANGLE.
#define SIGHTING_SLACK 0x1p-30
#define SIGHTING_MAX_ANGLE 0x1p18
// Measuring a region's sectors takes as long as about this many calls of sl_region_sees.
enum { SIGHTING_SECTORS_COST = 3 };

typedef struct target_disc {
  sl_vec2 center;
  double radius;
  uint32_t teams;
  bool center_is_inside; // Of the target, and not on its outline.
} target_disc;

struct sl_sightings {
  sl_allocator allocator;
  sl_region *region;
  SL_ARRAY(target_disc) discs;
  SL_ARRAY(uint32_t) candidates; // The targets that the current watcher may see, in order.
  SL_ARRAY(sl_sighting) pairs;
  size_t regions;
  sl_sectors sectors;
};

sl_sightings *sl_sightings_create(const sl_allocator *allocator) {
  sl_allocator own = sl_allocator_or_default(allocator);
  sl_sightings *sightings = sl_allocate(&own, 1, sizeof *sightings);
  if (!sightings) return NULL;
  *sightings = (sl_sightings){.allocator = own, .region = sl_region_create(&own)};
  sl_sectors_init(&sightings->sectors);
  if (sightings->region) return sightings;
  sl_sightings_destroy(sightings);
  return NULL;
}

void sl_sightings_destroy(sl_sightings *sightings) {
  if (!sightings) return;
  sl_allocator allocator = sightings->allocator;
  sl_region_destroy(sightings->region);
  SL_FREE_ARRAY(&allocator, sightings->discs);
  SL_FREE_ARRAY(&allocator, sightings->candidates);
  SL_FREE_ARRAY(&allocator, sightings->pairs);
  sl_release(&allocator, sightings, 1, sizeof *sightings);
}

sl_sighting_list sl_sightings_results(const sl_sightings *sightings) {
  return (sl_sighting_list){sightings->pairs.count, sightings->pairs.items, sightings->regions};
}

// False if that is hard to tell.
static bool is_inside_target(const sl_shape *shape, sl_vec2 point) {
  if (shape->kind == SL_CIRCLE) return shape->radius > 0;
  if (shape->kind != SL_POLYGON || shape->ring_ends || shape->index) return false;
  sl_shape outline = sl_loop(sl_shape_points(shape), shape->count);
  return sl_contains_point(shape, point) && !sl_contains_point(&outline, point);
}

static target_disc disc_round_target(const sl_target *target) {
  const sl_shape *shape = &target->shape;
  sl_vec2 center = sl_shape_points(shape)[0];
  double radius = shape->radius;
  if (shape->kind != SL_CIRCLE) {
    sl_box box = sl_shape_bounds(shape);
    center = sl_scale(sl_add(box.min, box.max), 0.5);
    radius = sl_length(sl_sub(box.max, center));
  }
  radius += SIGHTING_SLACK * (radius + sl_magnitude(center));
  return (target_disc){center, radius, target->teams ? target->teams : 1,
                       is_inside_target(shape, center)};
}

static sl_status bound_targets(sl_sightings *sightings, const sl_target *targets, size_t count) {
  if (!SL_RESERVE(&sightings->allocator, sightings->discs, count) ||
      !SL_RESERVE(&sightings->allocator, sightings->candidates, count))
    return SL_ERROR_MEMORY;
  for (size_t i = 0; i < count; i++) {
    sl_status status = sl_shape_check(&targets[i].shape);
    if (status != SL_OK) return status;
    sightings->discs.items[i] = disc_round_target(&targets[i]);
  }
  sightings->discs.count = count;
  return SL_OK;
}

static double slack_of_eye(const sl_eye *eye) {
  return SIGHTING_SLACK * sl_magnitude(eye->position);
}

static void list_targets_in_range(sl_sightings *sightings, const sl_watcher *watcher) {
  sl_vec2 from = watcher->eye.position;
  double range = watcher->eye.range + slack_of_eye(&watcher->eye);
  uint32_t teams = watcher->teams ? watcher->teams : UINT32_MAX;
  const target_disc *discs = sightings->discs.items;
  uint32_t *candidates = sightings->candidates.items;
  size_t kept = 0;
  for (size_t i = 0, count = sightings->discs.count; i < count; i++) {
    sl_vec2 to = sl_sub(discs[i].center, from);
    double reach = range + discs[i].radius;
    candidates[kept] = (uint32_t)i;
    kept += (sl_dot(to, to) <= reach * reach) & ((discs[i].teams & teams) != 0);
  }
  sightings->candidates.count = kept;
}

// A cone of up to half a turn is where two half planes meet, and a wider one is their union.
static void keep_targets_in_cone(sl_sightings *sightings, const sl_eye *eye) {
  if (eye->fov >= 2 * SL_PI || fabs(eye->angle) > SIGHTING_MAX_ANGLE) return;
  sl_vec2 first = sl_direction(eye->angle - eye->fov / 2);
  sl_vec2 last = sl_direction(eye->angle + eye->fov / 2);
  int needed = eye->fov <= SL_PI ? 2 : 1;
  uint32_t *candidates = sightings->candidates.items;
  size_t kept = 0;
  for (size_t i = 0; i < sightings->candidates.count; i++) {
    const target_disc *disc = &sightings->discs.items[candidates[i]];
    sl_vec2 to = sl_sub(disc->center, eye->position);
    double radius = disc->radius + slack_of_eye(eye);
    candidates[kept] = candidates[i];
    kept += (sl_cross(to, first) <= radius) + (sl_cross(last, to) <= radius) >= needed;
  }
  sightings->candidates.count = kept;
}

// The eye, with a range that ends beyond the last candidate. That also keeps an unlimited eye's
// region from ending at the box round the obstacles.
static sl_eye eye_for_candidates(const sl_sightings *sightings, sl_eye eye) {
  double farthest_squared = 0;
  double widest = 0;
  for (size_t i = 0; i < sightings->candidates.count; i++) {
    const target_disc *disc = &sightings->discs.items[sightings->candidates.items[i]];
    sl_vec2 to = sl_sub(disc->center, eye.position);
    farthest_squared = sl_max(farthest_squared, sl_dot(to, to));
    widest = sl_max(widest, disc->radius);
  }
  // The 1 is for a point at the eye, since a range of 0 sees nothing.
  eye.range = sl_min(eye.range, sqrt(farthest_squared) + widest + slack_of_eye(&eye) + 1);
  eye.arc_tolerance = SL_SECTORS_ARC_TOLERANCE;
  return eye;
}

static void keep_targets_in_reach(sl_sightings *sightings, const sl_eye *eye) {
  sl_sectors_measure(&sightings->sectors, sightings->region);
  uint32_t *candidates = sightings->candidates.items;
  size_t kept = 0;
  for (size_t i = 0; i < sightings->candidates.count; i++) {
    const target_disc *disc = &sightings->discs.items[candidates[i]];
    candidates[kept] = candidates[i];
    kept += sl_sectors_may_reach(&sightings->sectors, sl_sub(disc->center, eye->position),
                                 disc->radius + slack_of_eye(eye));
  }
  sightings->candidates.count = kept;
}

// A region is the closure of its inside. So if it holds a point inside a target, the target has a
// point inside the region.
static bool region_sees_target(const sl_region *region, const target_disc *disc,
                               const sl_shape *shape) {
  return (disc->center_is_inside && sl_region_contains(region, disc->center)) ||
         sl_region_sees(region, shape);
}

static sl_status look_for_targets(sl_sightings *sightings, const sl_scene *scene,
                                  const sl_watcher *watcher, uint32_t index,
                                  const sl_target *targets) {
  sl_status status = sl_eye_check(&watcher->eye);
  if (status != SL_OK || watcher->eye.range == 0 || watcher->eye.fov == 0) return status;
  list_targets_in_range(sightings, watcher);
  if (sightings->candidates.count) keep_targets_in_cone(sightings, &watcher->eye);
  size_t count = sightings->candidates.count;
  if (count == 0) return SL_OK;

  if (!SL_RESERVE(&sightings->allocator, sightings->pairs, sightings->pairs.count + count))
    return SL_ERROR_MEMORY;
  sl_eye eye = eye_for_candidates(sightings, watcher->eye);
  status = sl_visibility(scene, &eye, &watcher->filter, sightings->region);
  if (status != SL_OK) return status;
  sightings->regions++;
  if (sl_region_count(sightings->region) == 0) return SL_OK;
  if (count > SIGHTING_SECTORS_COST) keep_targets_in_reach(sightings, &eye);
  for (size_t i = 0; i < sightings->candidates.count; i++) {
    uint32_t target = sightings->candidates.items[i];
    if (region_sees_target(sightings->region, &sightings->discs.items[target],
                           &targets[target].shape))
      sightings->pairs.items[sightings->pairs.count++] = (sl_sighting){index, target};
  }
  return SL_OK;
}

sl_status sl_find_sightings(const sl_scene *scene, const sl_watcher *watchers, size_t watcher_count,
                            const sl_target *targets, size_t target_count,
                            sl_sightings *sightings) {
  sightings->pairs.count = sightings->regions = 0;
  if (watcher_count > SL_MAX_OBSTACLES || target_count > SL_MAX_OBSTACLES) return SL_ERROR_LIMIT;
  sl_status status = bound_targets(sightings, targets, target_count);
  for (size_t i = 0; status == SL_OK && i < watcher_count; i++)
    status = look_for_targets(sightings, scene, &watchers[i], (uint32_t)i, targets);
  if (status != SL_OK) sightings->pairs.count = 0;
  return status;
}
