// Where a light's region ends at something that light may pass, rays a pixel apart carry it on.
// Their ends stand in for those edges of the outline, and the shadows along them are cut out as
// holes.
//
// A ray falls from the light's height h to the receiver's height z. Where it is at the height y at
// distance d, it lands at distance d (h - z) / (h - y).
#include "view/shadows.h"

#include "view/boundaries.h"

// Along one ray. Any more run into the last.
enum { MOST_SHADOWS = 3 };

typedef enum occluder_kind {
  OCCLUDER_NONE,   // See-through, flat, sunk, or above the light.
  OCCLUDER_LOW,    // Wholly below the light, so it shades only the floor.
  OCCLUDER_RAISED, // Across the light's height, with room under it for light to reach the receiver.
  OCCLUDER_WHOLE
} occluder_kind;

// Walls take the light that reaches half of its own height, from top to bottom.
static double receiver_height(const sl_view *view, sl_receiver receiver) {
  const double shares[SL_RECEIVERS] = {[SL_ON_CEILING] = 1, [SL_ON_WALLS] = 0.5, [SL_ON_FLOOR] = 0};
  return shares[receiver] * view->look.light_height;
}

static bool is_see_through(sl_view *view, const sl_material *material) {
  sl_surface side = sl_surface_over(material->side, view->wall_surface);
  sl_atlas_entry entry;
  // Its texture was generated when it was set, so only a default one, which is opaque, is not
  // found.
  return side.color.a < 255 ||
         (sl_atlas_find(&view->atlas, &view->allocator, side.texture, &entry) == SL_OK &&
          entry.see_through);
}

// Also notes which receivers the material gives shadows of their own.
static occluder_kind meet_occluder(sl_shadow_job *job, const sl_material *material) {
  sl_view *view = job->view;
  double base = material->base;
  double top = sl_material_top(view, material);
  if (base > view->look.light_height || top <= sl_max(base, 0) || is_see_through(view, material))
    return OCCLUDER_NONE;
  bool low = top < view->look.light_height;
  job->differs[SL_ON_FLOOR] |= low || base > 0;
  job->differs[SL_ON_WALLS] |= !low && base > receiver_height(view, SL_ON_WALLS);
  if (low) return OCCLUDER_LOW;
  return base > receiver_height(view, job->receiver) ? OCCLUDER_RAISED : OCCLUDER_WHOLE;
}

// Distances along a ray: the start and end of each shadow, in order, and then where it stops.
typedef struct shadow_ray {
  sl_shadow_job *job;
  double marks[2 * MOST_SHADOWS + 1];
  size_t count;
  sl_id under; // A raised obstacle that the ray has just gone under.
} shadow_ray;

enum { STOP_MARK = 2 * MOST_SHADOWS };

static double landing_distance(const sl_shadow_job *job, double distance, double height) {
  double light = job->view->look.light_height;
  return height < light
             ? distance * (light - receiver_height(job->view, job->receiver)) / (light - height)
             : HUGE_VAL;
}

static void add_floor_shadow(shadow_ray *ray, const sl_hit *hit, const sl_material *material) {
  double start = landing_distance(ray->job, hit->distance, sl_max(material->base, 0));
  double end = landing_distance(ray->job, hit->distance, sl_material_top(ray->job->view, material));
  bool leaving = ray->under == hit->id;
  ray->under = material->base > 0 && !leaving ? hit->id : SL_NO_ID;
  if (ray->count == 0 ||
      (ray->count < STOP_MARK && !leaving && start > ray->marks[ray->count - 1])) {
    ray->marks[ray->count++] = start;
    ray->marks[ray->count++] = end;
  }
  ray->marks[ray->count - 1] = sl_max(ray->marks[ray->count - 1], end);
}

static bool visit_shadow_boundary(void *context, const sl_boundary *boundary) {
  shadow_ray *ray = context;
  const sl_hit *hit = &boundary->hit;
  double *stop = &ray->marks[STOP_MARK];
  if (boundary->passage == SL_STARTS_IN_TILE) return true;
  const sl_material *material = sl_material_of(ray->job->view, hit->id, boundary->tile);
  occluder_kind kind = meet_occluder(ray->job, material);
  if (kind == OCCLUDER_WHOLE) *stop = sl_min(*stop, hit->distance);
  if (kind == OCCLUDER_RAISED)
    *stop = sl_min(*stop, landing_distance(ray->job, hit->distance, material->base));
  if (kind == OCCLUDER_LOW && ray->job->receiver == SL_ON_FLOOR)
    add_floor_shadow(ray, hit, material);
  return hit->distance < *stop;
}

static sl_vec2 heading_to(const sl_eye *eye, sl_vec2 point) {
  sl_vec2 offset = sl_sub(point, eye->position);
  return sl_scale(offset, 1 / sl_max(sl_length(offset), SL_LEAST_SIZE));
}

static double distance_to_side(double from, double rate, double low, double high) {
  return rate == 0 ? HUGE_VAL : sl_max(((rate > 0 ? high : low) - from) / rate, 0);
}

static sl_ray ray_of_light(const sl_eye *eye, sl_vec2 heading) {
  sl_ray ray = {eye->position, heading, sl_min(eye->range, 4 * SL_MAX_COORDINATE)};
  const sl_box *clip = eye->clip;
  if (clip) {
    ray.range =
        sl_min(ray.range, distance_to_side(ray.origin.x, heading.x, clip->min.x, clip->max.x));
    ray.range =
        sl_min(ray.range, distance_to_side(ray.origin.y, heading.y, clip->min.y, clip->max.y));
  }
  return ray;
}

static shadow_ray cast_shadow_ray(sl_shadow_job *job, sl_ray ray) {
  shadow_ray found = {.job = job, .marks[STOP_MARK] = ray.range};
  sl_each_boundary(job->view, job->scene, job->filter, &job->start, &ray, visit_shadow_boundary,
                   &found);
  double stop = found.marks[STOP_MARK];
  for (size_t i = 0; i < STOP_MARK; i++)
    found.marks[i] = i < found.count ? sl_min(found.marks[i], stop) : stop;
  return found;
}

double sl_light_reach(sl_shadow_job *job, const sl_eye *eye, sl_vec2 heading) {
  sl_ray ray = ray_of_light(eye, heading);
  // Most rays end at their first hit, which is far quicker to find alone.
  if (job->start.grid_count == 0) {
    sl_hit hit;
    if (!sl_cast(job->scene, &ray, job->filter, &hit)) return ray.range;
    uint32_t tile = sl_tile_of(job->view, sl_material_entry_of(job->view, hit.id), hit.cell);
    if (meet_occluder(job, sl_material_of(job->view, hit.id, tile)) == OCCLUDER_WHOLE)
      return hit.distance;
  }
  return cast_shadow_ray(job, ray).marks[STOP_MARK];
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
      ray = cast_shadow_ray(job, ray_of_light(&eye, heading));
      if (edge == first && i == 0) advance_front(pen, &front, eye.position, from, ray.marks);
      advance_front(pen, &front, eye.position, heading, ray.marks);
    }
  }
  advance_front(pen, &front, eye.position, heading_to(&eye, b), ray.marks);
  advance_front(pen, &front, b, (sl_vec2){0, 0}, ray.marks);
}

// Whether light may pass any of the grid's cells along its side from a to b.
static bool light_may_pass_cells(sl_shadow_job *job, sl_region_edge edge, sl_vec2 a, sl_vec2 b) {
  const sl_material_entry *entry = sl_material_entry_of(job->view, edge.id);
  sl_obstacle_info info;
  (void)sl_scene_get(job->scene, edge.id, &info);
  if (!info.is_tiles) return meet_occluder(job, &entry->material) != OCCLUDER_WHOLE;
  sl_cell_frame grid = sl_cell_frame_of(&info);
  double cells =
      sl_min(sl_magnitude(sl_vector_in_cells(&grid, sl_sub(b, a))), grid.columns + grid.rows);
  uint32_t steps = 1 + (uint32_t)(2 * cells); // Under half a cell each, so that none is missed.
  for (uint32_t i = 0; i <= steps; i++) {
    uint32_t cell = sl_cell_behind(&grid, info.tiles.solid,
                                   sl_step(a, sl_sub(b, a), (double)i / steps), edge.edge);
    const sl_material *material =
        sl_material_of(job->view, edge.id, sl_tile_of(job->view, entry, cell));
    if (meet_occluder(job, material) != OCCLUDER_WHOLE) return true;
  }
  return false;
}

// Whether the light may end somewhere other than at this edge of its region.
static bool needs_shadow_rays(sl_shadow_job *job, const sl_region *region, size_t index) {
  sl_region_edge edge = sl_region_edges(region)[index];
  sl_vec2 a = sl_region_points(region)[index];
  sl_vec2 b = sl_region_points(region)[(index + 1) % sl_region_count(region)];
  // From within a grid's solid, the region knows nothing of the cells on the way.
  if (job->start.grid_count) return !sl_same(a, job->start.point) && !sl_same(b, job->start.point);
  if (edge.id == SL_NO_ID) return false;
  const sl_material_entry *entry = sl_material_entry_of(job->view, edge.id);
  return entry->tiles.count ? light_may_pass_cells(job, edge, a, b)
                            : meet_occluder(job, &entry->material) != OCCLUDER_WHOLE;
}

void sl_outline_lamplight(void *context, const sl_region *region, sl_pen *pen) {
  sl_shadow_job *job = context;
  pen->failed |= !sl_find_ray_start(job->view, job->scene, job->filter,
                                    sl_region_eye(region).position, &job->start);
  const sl_vec2 *points = sl_region_points(region);
  size_t count = sl_region_count(region);
  for (size_t first = 0, end = 0; first < count && !pen->failed; first = end) {
    while (end < count && needs_shadow_rays(job, region, end)) end++;
    if (end > first) carry_light_on(job, region, first, end, pen);
    else sl_pen_line(pen, points[first], points[++end % count]);
  }
}
