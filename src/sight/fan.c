// Fans: many rays from one eye, read off its envelope. A ray whose answer the envelope cannot
// certify, such as one through a corner, is cast on its own.
#include "sight/fan.h"

#include "base/isect.h"

#define SL_KERNEL "sight/fan_kernel.h"
#include "base/each_target.h"

enum {
  FEWEST_FAN_RAYS = 32, // With fewer, casting each is quicker than building an envelope.
  MOST_FAN_RAYS = 1 << 24,
  // A span costs about as much as a ray, so a view of more spans than these allow is abandoned.
  FREE_FAN_SPANS = 256,
  FAN_SPANS_PER_RAY = 2
};

// A ray that meets its wall at a smaller sine loses more than 6 bits of its depth to cancellation.
#define LEAST_FAN_SINE 0x1p-6
// Bounds how far a ray's pseudo-angle is from the envelope's, over the eye's angle, which the
// first edge rounds: 32 roundings.
#define FAN_ANGLE_ERROR 0x1p-48
// Keeps the bins of a pattern finite when its rays are all one.
#define LEAST_PATTERN_WIDTH 1e-6

sl_fan *sl_fan_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_fan *fan = sl_allocate(&chosen, 1, sizeof *fan);
  if (fan) *fan = (sl_fan){.query.builder.allocator = chosen};
  return fan;
}

void sl_fan_destroy(sl_fan *fan) {
  if (!fan) return;
  sl_allocator allocator = fan->query.builder.allocator;
  sl_free_query(&fan->query);
  SL_FREE_ARRAY(&allocator, fan->forward);
  SL_FREE_ARRAY(&allocator, fan->sideways);
  SL_FREE_ARRAY(&allocator, fan->pseudo_angles);
  SL_FREE_ARRAY(&allocator, fan->first_rays);
  SL_FREE_ARRAY(&allocator, fan->directions);
  SL_FREE_ARRAY(&allocator, fan->depths);
  SL_FREE_ARRAY(&allocator, fan->ids);
  SL_FREE_ARRAY(&allocator, fan->edges);
  SL_FREE_ARRAY(&allocator, fan->is_cast);
  sl_release(&allocator, fan, 1, sizeof *fan);
}

sl_fan_rays sl_fan_results(const sl_fan *fan) {
  return (sl_fan_rays){fan->count, fan->directions.items, fan->depths.items, fan->ids.items,
                       fan->edges.items};
}

// ---- The pattern ----

static bool reserve_rays(sl_fan *fan, size_t count) {
  const sl_allocator *allocator = &fan->query.builder.allocator;
  size_t room = count + SL_FAN_BLOCK;
  return SL_RESERVE(allocator, fan->forward, room) && SL_RESERVE(allocator, fan->sideways, room) &&
         SL_RESERVE(allocator, fan->pseudo_angles, room) &&
         SL_RESERVE(allocator, fan->first_rays, 2 * room) &&
         SL_RESERVE(allocator, fan->directions, room) && SL_RESERVE(allocator, fan->depths, room) &&
         SL_RESERVE(allocator, fan->ids, room) && SL_RESERVE(allocator, fan->edges, room) &&
         SL_RESERVE(allocator, fan->is_cast, room);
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
  double *angles = fan->pseudo_angles.items;
  for (size_t i = 0; i < count + SL_FAN_BLOCK; i++) {
    sl_vec2 ray = i < count ? pattern_ray(fan, edge, i) : (sl_vec2){1, 0};
    sl_vec2 from_first_direction = sl_rotate(ray, edge);
    fan->forward.items[i] = ray.x;
    fan->sideways.items[i] = ray.y;
    angles[i] =
        i < count ? sl_pseudo_angle(from_first_direction.x, from_first_direction.y) : HUGE_VAL;
    // Rounding may put an outermost ray on the wrong side of the first edge.
    const double last_quarter = SL_FULL_TURN - SL_QUARTER_TURN;
    if (4 * i < count && angles[i] > last_quarter) angles[i] = 0;
    if (i > 0)
      angles[i] = sl_max(angles[i], angles[i - 1] > last_quarter && angles[i] < SL_QUARTER_TURN
                                        ? SL_FULL_TURN
                                        : angles[i - 1]);
  }
  fan->density = 2 * (double)count / (angles[count - 1] + LEAST_PATTERN_WIDTH);
  for (uint32_t bin = 0, ray = 0; bin <= 2 * count; bin++) {
    while (angles[ray] * fan->density < bin) ray++;
    fan->first_rays.items[bin] = ray;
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

// The first ray whose pseudo-angle is at least this.
SL_INLINE size_t first_ray_from(const sl_fan *fan, double pseudo_angle) {
  double bin = sl_clamp(pseudo_angle * fan->density, 0, 2 * (double)fan->pattern_count);
  size_t ray = fan->first_rays.items[(int32_t)bin];
  ray += fan->pseudo_angles.items[ray] < pseudo_angle;
  while (fan->pseudo_angles.items[ray] < pseudo_angle) ray++;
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
  fan->ids.items[i] = id;
  fan->edges.items[i] = edge;
}

static void cast_alone(const fan_cast *cast, size_t i) {
  sl_ray ray = {cast->eye->position, cast->fan->directions.items[i],
                cast->eye->fov > 0 ? cast->eye->range : 0};
  sl_hit hit = {.distance = HUGE_VAL};
  sl_cast(cast->scene, &ray, cast->filter, &hit);
  set_result(cast->fan, i, hit.distance / sl_length(ray.direction), hit.id, hit.edge);
  cast->fan->is_cast.items[i] = true;
}

// Casts the rays that may pass through a corner within a span, each once.
static void cast_near_corners(const fan_cast *cast, double error) {
  const sl_fan *fan = cast->fan;
  const sl_envelope_builder *builder = &fan->query.builder;
  for (size_t k = 0; k < builder->corners.count; k++) {
    double corner = builder->corners.items[k].pseudo_angle;
    for (size_t i = first_ray_from(fan, corner - error);
         fan->pseudo_angles.items[i] <= corner + error; i++)
      if (!fan->is_cast.items[i]) cast_alone(cast, i);
  }
}

// Recasts rays from either end of the interval while they meet the wall too flatly for fill_depths.
static void recast_grazing(const fan_cast *cast, size_t first, size_t end, sl_vec2 edge) {
  const sl_fan *fan = cast->fan;
  for (int from_end = 0; from_end < 2; from_end++)
    for (; first < end; from_end ? end-- : first++) {
      size_t i = from_end ? end - 1 : first;
      sl_vec2 ray = {fan->forward.items[i], fan->sideways.items[i]};
      if (SL_LIKELY(sl_cross(ray, edge) > LEAST_FAN_SINE * sl_magnitude(ray) * sl_magnitude(edge)))
        break;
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
    if (share > 1 + SL_PRODUCT_ERROR) set_result(fan, i, HUGE_VAL, SL_NO_ID, 0);
    else if (share > 1 - SL_PRODUCT_ERROR) cast_alone(cast, i);
  }
}

static void fill_span(const fan_cast *cast, size_t first, size_t end, uint32_t index) {
  const sl_envelope *envelope = &cast->fan->query.builder.envelope;
  const sl_wall *wall = &envelope->walls.items[index];
  if (index < SL_FIRST_ADDED_WALL) {
    for (size_t i = first; i < end; i++)
      if (index == SL_RANGE_WALL) set_result(cast->fan, i, HUGE_VAL, SL_NO_ID, 0);
      else cast_alone(cast, i);
    return;
  }
  if (sl_wall_is_round(wall)) {
    fill_from_circle(cast, first, end, wall);
  } else {
    sl_vec2 edge = sl_rotate(sl_sub(wall->b, wall->a), cast->turn_back);
    double twice_area = sl_cross_value(envelope->eye, wall->a, wall->a, wall->b);
    SL_DISPATCH(fill_depths)(cast->fan, first, end, wall, edge, twice_area);
    recast_grazing(cast, first, end, edge);
  }
  if (cast->eye->range < HUGE_VAL &&
      sl_farthest_of(envelope->eye, wall) >= cast->eye->range * cast->eye->range)
    drop_out_of_range(cast, first, end);
}

static void read_envelope(const fan_cast *cast) {
  const sl_fan *fan = cast->fan;
  const sl_span *spans = fan->query.builder.envelope.spans.items;
  double error = SL_PSEUDO_ANGLE_ERROR + fabs(cast->eye->angle) * FAN_ANGLE_ERROR;
  memset(fan->is_cast.items, 0, fan->pattern_count * sizeof(bool));
  size_t first = 0;
  for (uint32_t i = SL_FIRST_SPAN;; i = spans[i].next) {
    for (; fan->pseudo_angles.items[first] <= spans[i].start.pseudo_angle + error; first++)
      cast_alone(cast, first);
    if (i == SL_END_SPAN) break;
    size_t end = first_ray_from(fan, spans[spans[i].next].start.pseudo_angle - error);
    if (first >= end) continue;
    fill_span(cast, first, end, spans[i].wall);
    first = end;
  }
  for (; first < fan->pattern_count; first++) cast_alone(cast, first);
  cast_near_corners(cast, error);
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
  if (count > MOST_FAN_RAYS) return SL_ERROR_LIMIT;
  if (count == 0) return SL_OK;
  if (!reserve_rays(fan, count)) return SL_ERROR_MEMORY;
  aim_rays(fan, eye, spacing, count);

  sl_vec2 turn = sl_direction(eye->angle);
  fan_cast cast = {fan, scene, eye, filter, {turn.x, -turn.y}};
  sl_query_options options = {turn, FREE_FAN_SPANS + FAN_SPANS_PER_RAY * count,
                              .wants_corners = true};
  bool has_envelope =
      count >= FEWEST_FAN_RAYS && sl_run_query(&fan->query, scene, &unclipped, filter, &options);
  if (count >= FEWEST_FAN_RAYS && fan->query.builder.out_of_memory) return SL_ERROR_MEMORY;
  // Where a circle grazes a wall, a ray may name either.
  if (has_envelope && !fan->query.builder.has_graze) read_envelope(&cast);
  else
    for (size_t i = 0; i < count; i++) cast_alone(&cast, i);
  fan->count = count;
  return SL_OK;
}
