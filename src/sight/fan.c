// Fans: many rays from one eye, read off its horizon. A ray that the horizon cannot vouch for, such
// as one through a corner, is cast on its own.
#include "sight/fan.h"

#include "base/isect.h"
#include "base/lanes.h"
#include "sight/survey.h"

enum {
  FAN_BLOCK = 8,   // Rays are filled in this many at a time, so the arrays have that much spare.
  FAN_FEWEST = 32, // With fewer rays than this, casting each is quicker than a survey.
  FAN_MOST = 1 << 24
};

struct sl_fan {
  sl_survey survey;
  size_t count; // Of results.

  // The pattern of rays, kept from one cast to the next while these stay the same.
  size_t pattern_count;
  double fov, angle;
  sl_spacing spacing;
  SL_ARRAY(double) forward; // Each ray's parts along and across the view direction.
  SL_ARRAY(double) sideways;
  SL_ARRAY(double) keys;
  SL_ARRAY(uint32_t) first_rays; // For each bucket of keys, the first ray in or after it.
  double buckets_per_key;
  SL_ARRAY(sl_vec2) directions;

  SL_ARRAY(double) depths;
  SL_ARRAY(sl_id) ids;
  SL_ARRAY(uint32_t) edges;
  bool has_double_ids;
};

SL_INLINE sl_id id_as_given(const sl_fan *fan, sl_id id) {
  double number = (double)(int64_t)id;
  if (fan->has_double_ids) memcpy(&id, &number, sizeof id);
  return id;
}

#define SL_KERNEL "sight/fan_kernel.h"
#include "base/each_target.h"

sl_fan *sl_fan_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_fan *fan = sl_allocate(&chosen, 1, sizeof *fan);
  if (fan) *fan = (sl_fan){.survey = {.allocator = chosen, .wants_needles = true}};
  return fan;
}

void sl_fan_destroy(sl_fan *fan) {
  if (!fan) return;
  sl_allocator allocator = fan->survey.allocator;
  sl_survey_free(&fan->survey);
  SL_FREE_ARRAY(&allocator, fan->forward);
  SL_FREE_ARRAY(&allocator, fan->sideways);
  SL_FREE_ARRAY(&allocator, fan->keys);
  SL_FREE_ARRAY(&allocator, fan->first_rays);
  SL_FREE_ARRAY(&allocator, fan->directions);
  SL_FREE_ARRAY(&allocator, fan->depths);
  SL_FREE_ARRAY(&allocator, fan->ids);
  SL_FREE_ARRAY(&allocator, fan->edges);
  sl_release(&allocator, fan, 1, sizeof *fan);
}

void sl_fan_give_ids_as_doubles(sl_fan *fan) { fan->has_double_ids = true; }

sl_fan_rays sl_fan_results(const sl_fan *fan) {
  return (sl_fan_rays){fan->count, fan->directions.items, fan->depths.items, fan->ids.items,
                       fan->edges.items};
}

// ---- The pattern ----

static bool reserve_rays(sl_fan *fan, size_t count) {
  const sl_allocator *allocator = &fan->survey.allocator;
  size_t room = count + FAN_BLOCK;
  return SL_RESERVE(allocator, fan->forward, room) && SL_RESERVE(allocator, fan->sideways, room) &&
         SL_RESERVE(allocator, fan->keys, room) &&
         SL_RESERVE(allocator, fan->first_rays, 2 * room) &&
         SL_RESERVE(allocator, fan->directions, room) && SL_RESERVE(allocator, fan->depths, room) &&
         SL_RESERVE(allocator, fan->ids, room) && SL_RESERVE(allocator, fan->edges, room);
}

// Ray i, with the view direction as +x. `edge` is the cone's last edge.
static sl_vec2 pattern_ray(const sl_fan *fan, sl_vec2 edge, size_t i) {
  double count = (double)fan->pattern_count;
  if (fan->spacing == SL_BY_SCREEN)
    return (sl_vec2){1, (2 * (double)i + 1 - count) / count * (edge.y / edge.x)};
  if (fan->fov >= 2 * SL_PI) return sl_direction(2 * SL_PI * ((double)i / count));
  return sl_direction(count > 1 ? fan->fov * ((double)i / (count - 1) - 0.5) : 0);
}

static void lay_out_pattern(sl_fan *fan) {
  size_t count = fan->pattern_count;
  sl_vec2 edge = fan->fov < 2 * SL_PI ? sl_direction(fan->fov / 2) : (sl_vec2){1, 0};
  double *keys = fan->keys.items;
  for (size_t i = 0; i < count + FAN_BLOCK; i++) {
    sl_vec2 ray = i < count ? pattern_ray(fan, edge, i) : (sl_vec2){1, 0};
    sl_vec2 from_first_edge = sl_rotate(ray, edge);
    fan->forward.items[i] = ray.x;
    fan->sideways.items[i] = ray.y;
    keys[i] = i < count ? sl_key_of(from_first_edge.x, from_first_edge.y) : HUGE_VAL;
    // Rounding may put an outermost ray on the wrong side of the first edge.
    if (4 * i < count && keys[i] > 3) keys[i] = 0;
    if (i > 0)
      keys[i] = sl_max(keys[i], keys[i - 1] > 3 && keys[i] < 1 ? SL_KEY_TURN : keys[i - 1]);
  }
  fan->buckets_per_key = 2 * (double)count / (keys[count - 1] + 1e-6);
  for (uint32_t bucket = 0, ray = 0; bucket <= 2 * count; bucket++) {
    while (keys[ray] * fan->buckets_per_key < bucket) ray++;
    fan->first_rays.items[bucket] = ray;
  }
}

static void aim_rays(sl_fan *fan, const sl_eye *eye, sl_spacing spacing, size_t count) {
  bool is_same = fan->pattern_count == count && fan->fov == eye->fov && fan->spacing == spacing;
  if (is_same && fan->angle == eye->angle) return;
  fan->pattern_count = count;
  fan->fov = eye->fov;
  fan->spacing = spacing;
  fan->angle = eye->angle;
  if (!is_same) lay_out_pattern(fan);
  sl_vec2 turn = sl_direction(eye->angle);
  const double *forward = fan->forward.items;
  const double *sideways = fan->sideways.items;
  sl_vec2 *directions = fan->directions.items;
  for (size_t i = 0; i < count; i++)
    directions[i] = sl_rotate((sl_vec2){forward[i], sideways[i]}, turn);
}

// The first ray whose key is at least this.
SL_INLINE size_t first_ray_from(const sl_fan *fan, double key) {
  double bucket = sl_clamp(key * fan->buckets_per_key, 0, 2 * (double)fan->pattern_count);
  size_t ray = fan->first_rays.items[(int32_t)bucket];
  ray += fan->keys.items[ray] < key;
  while (fan->keys.items[ray] < key) ray++;
  return ray;
}

// ---- Casting ----

typedef struct fan_cast {
  sl_fan *fan;
  const sl_scene *scene;
  const sl_eye *eye;
  const sl_filter *filter;
  sl_vec2 turn_back; // From the world's frame to the pattern's.
} fan_cast;

static void set_result(sl_fan *fan, size_t i, double depth, sl_id id, uint32_t edge) {
  fan->depths.items[i] = depth;
  fan->ids.items[i] = id_as_given(fan, id);
  fan->edges.items[i] = edge;
}

static void cast_alone(const fan_cast *cast, size_t i) {
  sl_ray ray = {cast->eye->position, cast->fan->directions.items[i],
                cast->eye->fov > 0 ? cast->eye->range : 0};
  sl_hit hit = {.distance = HUGE_VAL};
  sl_cast(cast->scene, &ray, cast->filter, &hit);
  set_result(cast->fan, i, hit.distance / sl_length(ray.direction), hit.id, hit.edge);
}

// Casts the rays that come near a needle. Any number of needles may share a ray, so rays are first
// marked with a depth below zero, and only the needles that mark one are kept.
static void cast_near_needles(const fan_cast *cast, double doubt) {
  const sl_fan *fan = cast->fan;
  double *needles = fan->survey.needles.items;
  double *depths = fan->depths.items;
  size_t kept = 0;
  for (size_t k = 0; k < fan->survey.needles.count; k++) {
    double key = needles[k];
    bool has_ray = false;
    for (size_t i = first_ray_from(fan, key - doubt); fan->keys.items[i] <= key + doubt; i++) {
      depths[i] = -1;
      has_ray = true;
    }
    needles[kept] = key;
    kept += has_ray;
  }
  for (const double *key = needles; kept > 0; key++, kept--)
    for (size_t i = first_ray_from(fan, *key - doubt); fan->keys.items[i] <= *key + doubt; i++)
      if (depths[i] < 0) cast_alone(cast, i);
}

// Recasts rays from either end of the stretch while they meet the wall too flatly for fill_depths.
static void recast_grazing(const fan_cast *cast, size_t first, size_t end, sl_vec2 edge) {
  const sl_fan *fan = cast->fan;
  for (int from_end = 0; from_end < 2; from_end++)
    for (; first < end; from_end ? end-- : first++) {
      size_t i = from_end ? end - 1 : first;
      sl_vec2 ray = {fan->forward.items[i], fan->sideways.items[i]};
      if (SL_LIKELY(sl_cross(ray, edge) * 64 > sl_magnitude(ray) * sl_magnitude(edge))) break;
      cast_alone(cast, i);
    }
}

static void fill_from_circle(const fan_cast *cast, size_t first, size_t end,
                             const sl_wall *circle) {
  for (size_t i = first; i < end; i++) {
    sl_exact_ray ray = sl_exact_ray_along(cast->eye->position, cast->fan->directions.items[i]);
    sl_isect isects[2];
    if (sl_intersect_circle(&ray, circle->a, circle->b.x, isects) && !sl_isect_is_at_origin(isects))
      set_result(cast->fan, i, isects[0].t, circle->id, 0);
    else cast_alone(cast, i);
  }
}

static void drop_out_of_range(const fan_cast *cast, size_t first, size_t end) {
  sl_fan *fan = cast->fan;
  double range = cast->eye->range;
  for (size_t i = first; i < end; i++) {
    double share = fan->depths.items[i] * sl_length(fan->directions.items[i]) / range;
    if (share > 1 + SL_KEY_DOUBT) set_result(fan, i, HUGE_VAL, SL_NO_ID, 0);
    else if (share > 1 - SL_KEY_DOUBT) cast_alone(cast, i);
  }
}

static void fill_span(const fan_cast *cast, size_t first, size_t end, uint32_t index) {
  const sl_horizon *horizon = &cast->fan->survey.horizon;
  const sl_seen *seen = &horizon->walls.items[index];
  const sl_wall *wall = &seen->wall;
  if (index < SL_SEEN_FIXED) {
    for (size_t i = first; i < end; i++)
      if (index == SL_SEEN_RANGE) set_result(cast->fan, i, HUGE_VAL, SL_NO_ID, 0);
      else cast_alone(cast, i);
    return;
  }
  if (sl_wall_is_round(wall)) {
    fill_from_circle(cast, first, end, wall);
  } else {
    sl_vec2 edge = sl_rotate(sl_sub(wall->b, wall->a), cast->turn_back);
    double gap = sl_cross_value(horizon->eye, wall->a, wall->a, wall->b);
    SL_DISPATCH(fill_depths)(cast->fan, first, end, wall, edge, gap);
    recast_grazing(cast, first, end, edge);
  }
  if (cast->eye->range < HUGE_VAL && seen->farthest >= cast->eye->range * cast->eye->range)
    drop_out_of_range(cast, first, end);
}

static void read_horizon(const fan_cast *cast) {
  const sl_fan *fan = cast->fan;
  const sl_survey *survey = &fan->survey;
  const sl_span *spans = survey->horizon.spans.items;
  // The pattern's keys and the horizon's differ by the rounding of the eye's angle.
  double doubt = SL_KEY_DOUBT + fabs(cast->eye->angle) * 0x1p-48;
  if (cast->eye->range < HUGE_VAL) sl_measure_horizon(&cast->fan->survey);
  else sl_measure_keys(&cast->fan->survey);
  size_t first = 0;
  for (uint32_t i = SL_SPAN_FIRST;; i = spans[i].next) {
    for (; fan->keys.items[first] <= spans[i].start.key + doubt; first++) cast_alone(cast, first);
    if (i == SL_SPAN_LAST) break;
    size_t end = first_ray_from(fan, spans[spans[i].next].start.key - doubt);
    if (first >= end) continue;
    fill_span(cast, first, end, spans[i].wall);
    first = end;
  }
  for (; first < fan->pattern_count; first++) cast_alone(cast, first);
  cast_near_needles(cast, doubt);
}

sl_status sl_cast_fan(const sl_scene *scene, const sl_eye *eye, const sl_filter *filter,
                      sl_spacing spacing, size_t count, sl_fan *fan) {
  sl_eye unclipped = *eye;
  unclipped.clip = NULL;
  fan->count = 0;
  sl_status status = sl_eye_check(&unclipped);
  if (status != SL_OK) return status;
  if (spacing != SL_BY_ANGLE && (spacing != SL_BY_SCREEN || eye->fov >= SL_PI))
    return SL_ERROR_ARGUMENT;
  if (count > FAN_MOST) return SL_ERROR_LIMIT;
  if (count == 0) return SL_OK;
  if (!reserve_rays(fan, count)) return SL_ERROR_MEMORY;
  aim_rays(fan, eye, spacing, count);

  sl_vec2 turn = sl_direction(eye->angle);
  fan_cast cast = {fan, scene, eye, filter, {turn.x, -turn.y}};
  if (count >= FAN_FEWEST) sl_survey_run(&fan->survey, scene, &unclipped, filter, turn);
  if (count >= FAN_FEWEST && fan->survey.out_of_memory) return SL_ERROR_MEMORY;
  if (count >= FAN_FEWEST && !fan->survey.is_empty && !fan->survey.has_graze) read_horizon(&cast);
  else
    for (size_t i = 0; i < count; i++) cast_alone(&cast, i);
  fan->count = count;
  return SL_OK;
}
