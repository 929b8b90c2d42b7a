#include "ray/hit.h"

#include "scene/solid.h"

// How far a hit's point may be moved, as a share of the largest coordinate involved.
#define HIT_LEEWAY 5e-14
// Likewise, how close another wall must be for rounding to matter.
#define HIT_ROOM 0x1p-45

static double hit_size(const sl_search *search) {
  double size = sl_max(sl_magnitude(search->wall.a), sl_magnitude(search->wall.b));
  return sl_max(size, sl_magnitude(search->ray.origin));
}

// Looks for a point close to the hit that the origin reaches without touching any outline: back
// along the ray, and where that grazes a wall, a little to either side.
static bool find_clear_point(const sl_search *search, sl_hit *hit) {
  sl_vec2 origin = search->ray.origin;
  sl_vec2 back = sl_ray_reverse(&search->ray);
  double size = hit_size(search);
  double least = 2 * SL_ROUNDOFF * sl_max(sl_magnitude(hit->point), sl_magnitude(origin));
  for (int doublings = 0; doublings < 12; doublings++) {
    double retreat = sl_min(least * (1 << doublings), HIT_LEEWAY * size);
    const double asides[] = {0, least, -least, retreat / 2, -retreat / 2};
    for (int i = 0; i < (doublings > 1 ? 5 : 3); i++) {
      sl_vec2 point = sl_step(sl_step(hit->point, back, retreat), sl_perp(back), asides[i]);
      if (retreat >= hit->distance) point = origin;
      if (!sl_is_clear(search->scene, &search->filter, origin, point)) continue;
      hit->point = point;
      return true;
    }
  }
  return false;
}

static bool has_close_runner_up(const sl_search *search) {
  return (search->runner_up - search->best.t) * sl_magnitude(search->ray.direction) <
         HIT_ROOM * hit_size(search);
}

// Whether rounding the point might have carried it onto or past some other wall.
static bool is_crowded(const sl_search *search) {
  const sl_wall *wall = &search->wall;
  const sl_exact_ray *ray = &search->ray;
  double room = HIT_ROOM * hit_size(search);
  if (search->at_junction || has_close_runner_up(search)) return true;
  if (sl_wall_is_round(wall)) return false;
  sl_vec2 point = sl_step(ray->origin, ray->direction, search->best.t);
  return sl_min(sl_magnitude(sl_sub(point, wall->a)), sl_magnitude(sl_sub(point, wall->b))) < room;
}

// Whether the ray came through the solid that it hit: from on its outline, it could not go back.
static bool came_through_solid(const sl_search *search, const sl_hit *hit) {
  const sl_wall *wall = &search->wall;
  const sl_exact_ray *ray = &search->ray;
  if (search->best.kind == SL_ISECT_CORNER) {
    sl_exact_ray back = {hit->point, ray->head, ray->tail, sl_negate(ray->direction)};
    return sl_may_start_in(search, wall) &&
           sl_enters_solid(search->scene, sl_obstacle_of(search->scene, wall->id), &back);
  }
  if (!sl_wall_is_round(wall)) return sl_crosses_from_solid(ray, wall);
  return (wall->tag &
          (search->best.kind == SL_ISECT_LEAVE ? SL_WALL_SOLID_LEFT : SL_WALL_SOLID_RIGHT)) != 0;
}

// A corner is exact. Otherwise the point may be moved, which near other walls takes care.
static void make_point_safe(const sl_search *search, bool stop_short, sl_hit *hit) {
  bool is_corner = search->best.kind == SL_ISECT_CORNER;
  stop_short = stop_short || came_through_solid(search, hit);
  // Backing away along a tangent gains no distance from the circle.
  bool needs_search =
      is_corner ? stop_short || has_close_runner_up(search)
                : is_crowded(search) || (stop_short && search->best.kind == SL_ISECT_TANGENT);
  if (needs_search) {
    if (find_clear_point(search, hit)) return;
    hit->normal = sl_ray_reverse(&search->ray);
  } else if (stop_short) {
    double lift = 8 * SL_ROUNDOFF * hit_size(search);
    hit->point = hit->distance > lift ? sl_step(hit->point, hit->normal, lift) : search->ray.origin;
  }
}

static void describe_tile_hit(const sl_search *search, sl_hit *hit) {
  const sl_wall *wall = &search->wall;
  const sl_tile_grid *grid = sl_obstacle_of(search->scene, wall->id)->grid;
  hit->cell = sl_touched_cell(grid, &search->ray, wall, search->best.kind, hit->point);
  if (search->best.kind != SL_ISECT_CORNER || !sl_is_chunk_seam(grid, search->best.a)) return;
  sl_vec2 edge = sl_sub(wall->b, wall->a);
  double facing = copysign(sl_length(edge), sl_cross(search->ray.direction, edge));
  if (!search->at_junction) hit->normal = (sl_vec2){0 - edge.y / facing, edge.x / facing + 0};
}

bool sl_describe_lone_entry(sl_exact_ray ray, const sl_wall *circle, sl_hit *hit) {
  sl_isect entry;
  if (circle->tag & SL_WALL_SOLID_RIGHT ||
      !sl_certify_circle_entry(&ray, circle->a, circle->b.x, &entry))
    return false;
  sl_set_hit(hit, sl_round_isect(&ray, &entry), circle);
  return true;
}

void sl_describe_hit(const sl_search *search, bool stop_short, sl_hit *hit) {
  const sl_wall *wall = &search->wall;
  // On two outlines at once, a bounce could set off into either. From a corner it only goes back.
  stop_short |=
      search->is_shared && (search->may_be_inside || search->best.kind != SL_ISECT_CORNER);
  if (search->best.kind == SL_ISECT_EDGE && !is_crowded(search) &&
      sl_describe_lone_crossing(search->scene, &search->ray, wall, stop_short, hit))
    return;
  sl_set_hit(hit, sl_round_isect(&search->ray, &search->best), wall);
  if (search->at_junction) hit->normal = sl_ray_reverse(&search->ray);
  if (wall->tag & SL_WALL_TILE) describe_tile_hit(search, hit);
  if (!search->previous && !sl_isect_is_at_origin(&search->best))
    make_point_safe(search, stop_short, hit);
}

// In a gap too thin to hold a point, the hit may have been rounded onto or past a wall. It then
// goes back along the leg to where there is room, at worst to the leg's origin, and faces that way.
static void back_out_of_gap(const sl_scene *scene, const sl_filter *filter, const sl_exact_ray *leg,
                            sl_hit *hit) {
  sl_vec2 end = hit->point;
  double retreat = 0x1p-44 * sl_max(sl_magnitude(end), sl_magnitude(leg->origin));
  do {
    hit->normal = sl_ray_reverse(leg);
    bool fits = retreat > 0 && retreat < hit->distance;
    hit->point = fits ? sl_step(end, hit->normal, retreat) : leg->origin;
    retreat *= 2;
  } while (!sl_is_clear(scene, filter, leg->origin, hit->point));
}

void sl_clear_for_bounce(const sl_search *search, sl_hit *hit) {
  const sl_exact_ray *leg = &search->ray;
  if (sl_is_clear(search->scene, &search->filter, leg->origin, hit->point) ||
      find_clear_point(search, hit))
    return;
  // A leg gets into a thin gap only at a slant, or by being as short as the gap is wide. Any other
  // has merely threaded between two corners on its way.
  sl_vec2 back = sl_ray_reverse(leg);
  if (sl_same(hit->normal, back) || sl_dot(hit->normal, back) < 0x1p-6 ||
      hit->distance < 0x1p-32 * sl_magnitude(hit->point))
    back_out_of_gap(search->scene, &search->filter, leg, hit);
}
