// Where a light's region ends at something that light passes, rays a pixel apart carry it on. Their
// ends stand in for that stretch of the outline, and the shadows along them are cut out as holes.
#include "view/shadows.h"

// Along one ray. Any more run into the last.
enum { MOST_SHADOWS = 3 };

static bool is_see_through(sl_view *view, const sl_material *material) {
  sl_skin skin;
  // Its texture was generated when it was set, so only a default one, which is opaque, can fail.
  return sl_skin_of(view, material->side, view->look.walls, SL_TEXTURE_PLAIN, &skin) == SL_OK &&
         skin.see_through;
}

static bool light_passes(sl_view *view, const sl_material *material) {
  double height = view->look.light_height;
  return material->base > height || sl_material_top(view, material) < height ||
         is_see_through(view, material);
}

// Distances along a ray: the start and end of each shadow, in order, and then where it stops.
typedef struct shadow_ray {
  sl_shadow_job *job;
  double marks[2 * MOST_SHADOWS + 1];
  size_t count;
  sl_id under; // A raised obstacle that the ray has just gone under.
} shadow_ray;

enum { STOP_MARK = 2 * MOST_SHADOWS };

static bool visit_shadow_hit(void *context, const sl_hit *hit) {
  shadow_ray *ray = context;
  sl_view *view = ray->job->view;
  const sl_material *material = sl_material_of(view, hit->id);
  if (!light_passes(view, material)) {
    ray->marks[STOP_MARK] = hit->distance;
    return false;
  }
  double height = view->look.light_height;
  double top = sl_material_top(view, material);
  if (top <= 0 || top >= height || is_see_through(view, material)) return true;
  ray->job->met_low = true;
  if (!ray->job->on_floor) return true;

  double start = hit->distance * height / (height - sl_max(material->base, 0));
  double end = hit->distance * height / (height - top);
  bool leaving = ray->under == hit->id;
  ray->under = material->base > 0 && !leaving ? hit->id : SL_NO_ID;
  if (ray->count == 0 ||
      (ray->count < STOP_MARK && !leaving && start > ray->marks[ray->count - 1])) {
    ray->marks[ray->count++] = start;
    ray->marks[ray->count++] = end;
  }
  ray->marks[ray->count - 1] = sl_max(ray->marks[ray->count - 1], end);
  return true;
}

static sl_vec2 heading_to(const sl_eye *eye, sl_vec2 point) {
  sl_vec2 offset = sl_sub(point, eye->position);
  return sl_scale(offset, 1 / sl_max(sl_length(offset), SL_LEAST_SIZE));
}

static double distance_to_side(double from, double rate, double low, double high) {
  return rate == 0 ? HUGE_VAL : sl_max(((rate > 0 ? high : low) - from) / rate, 0);
}

static shadow_ray cast_shadow_ray(sl_shadow_job *job, const sl_eye *eye, sl_vec2 heading) {
  sl_ray ray = {eye->position, heading, sl_min(eye->range, 4 * SL_MAX_COORDINATE)};
  const sl_box *clip = eye->clip;
  if (clip) {
    ray.range =
        sl_min(ray.range, distance_to_side(ray.origin.x, heading.x, clip->min.x, clip->max.x));
    ray.range =
        sl_min(ray.range, distance_to_side(ray.origin.y, heading.y, clip->min.y, clip->max.y));
  }
  shadow_ray found = {.job = job, .marks[STOP_MARK] = ray.range};
  sl_cast_each(job->scene, &ray, job->filter, visit_shadow_hit, &found);
  double stop = found.marks[STOP_MARK];
  for (size_t i = 0; i < STOP_MARK; i++)
    found.marks[i] = i < found.count ? sl_min(found.marks[i], stop) : stop;
  return found;
}

// Where the outline and each side of each shadow have been drawn to.
typedef struct shadow_front {
  sl_vec2 at[STOP_MARK + 1];
} shadow_front;

static void advance_front(sl_pen *pen, shadow_front *front, sl_vec2 origin, sl_vec2 heading,
                          const double *marks) {
  shadow_front next;
  for (size_t i = 0; i <= STOP_MARK; i++) next.at[i] = sl_step(origin, heading, marks[i]);
  for (size_t i = 0; i < STOP_MARK; i += 2) {
    if (sl_same(front->at[i], front->at[i + 1]) && sl_same(next.at[i], next.at[i + 1])) continue;
    sl_pen_line(pen, front->at[i], next.at[i]);
    sl_pen_line(pen, next.at[i + 1], front->at[i + 1]);
  }
  sl_pen_line(pen, front->at[STOP_MARK], next.at[STOP_MARK]);
  *front = next;
}

// Draws in place of the region's edges from `first` up to `end`.
static void carry_light_on(sl_shadow_job *job, const sl_region *region, size_t first, size_t end,
                           sl_pen *pen) {
  const sl_vec2 *points = sl_region_points(region);
  sl_eye eye = sl_region_eye(region);
  shadow_front front;
  for (size_t i = 0; i <= STOP_MARK; i++) front.at[i] = points[first];
  shadow_ray ray = {0};
  sl_vec2 b = points[first];
  for (size_t edge = first; edge < end; edge++) {
    sl_vec2 from = heading_to(&eye, b);
    b = points[(edge + 1) % sl_region_count(region)];
    sl_vec2 to = heading_to(&eye, b);
    double start = sl_angle_of(from);
    double turn = sl_angle_of((sl_vec2){sl_dot(from, to), fabs(sl_cross(from, to))});
    uint32_t rays = 1 + (uint32_t)(turn * pen->mask->width / 2);
    for (uint32_t i = 0; i < rays; i++) {
      sl_vec2 heading = sl_direction(start + turn * (i + 0.5) / rays);
      ray = cast_shadow_ray(job, &eye, heading);
      if (edge == first && i == 0) advance_front(pen, &front, eye.position, from, ray.marks);
      advance_front(pen, &front, eye.position, heading, ray.marks);
    }
  }
  advance_front(pen, &front, eye.position, heading_to(&eye, b), ray.marks);
  advance_front(pen, &front, b, (sl_vec2){0, 0}, ray.marks);
}

void sl_outline_lamplight(void *context, const sl_region *region, sl_pen *pen) {
  sl_shadow_job *job = context;
  const sl_vec2 *points = sl_region_points(region);
  const sl_region_edge *edges = sl_region_edges(region);
  size_t count = sl_region_count(region);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && edges[end].id != SL_NO_ID &&
           light_passes(job->view, sl_material_of(job->view, edges[end].id)))
      end++;
    if (end > first) carry_light_on(job, region, first, end, pen);
    else sl_pen_line(pen, points[first], points[++end % count]);
  }
}
