#include "ray/hit.h"

#include "scene/solid.h"

// Each of these is a share of the largest coordinate of the wall and the origin.
//
// How far a point may be moved: half of the error that docs/rules.md allows it.
#define HIT_LEEWAY 5e-14
// How close another wall or a corner must be for rounding the point to matter.
#define HIT_ROOM (SL_POINT_ERROR / 4)
// Along the wall's normal, this outweighs the rounding of a point on it.
#define HIT_LIFT (8 * SL_ROUNDOFF)
// Back along the ray, this gains as much from any wall that the ray does not graze.
#define HIT_RETREAT (2 * HIT_LIFT / SL_GRAZING_SINE)

// One intersection, and the walls that tie with it.
typedef struct hit_site {
  const sl_scene *scene;
  const sl_exact_ray *ray;
  const sl_wall *wall;
  const sl_isect *isect;
  const sl_tie *tie;
} hit_site;

static hit_site site_of_best(const sl_search *search) {
  return (hit_site){search->scene, &search->ray, &search->wall, &search->best, &search->tie};
}

static double site_size(const hit_site *site) {
  double size = sl_max(sl_magnitude(site->wall->a), sl_magnitude(site->wall->b));
  return sl_max(size, sl_magnitude(site->ray->origin));
}

// ---- Whether to stop short ----

// Whether a ray from this exact point could leave on another side than this one came from: at a
// thin wall, or where more walls meet than the two at a corner of one solid.
static bool has_other_side(const hit_site *site) {
  bool is_solid = site->wall->tag & (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT);
  return (!is_solid && !sl_wall_is_point(site->wall)) || site->tie->is_shared ||
         site->tie->count > (site->isect->kind == SL_ISECT_CORNER ? 2 : 1);
}

static bool came_through_solid(const hit_site *site) {
  const sl_wall *wall = site->wall;
  const sl_exact_ray *ray = site->ray;
  if (site->isect->kind == SL_ISECT_CORNER) {
    const sl_obstacle *obstacle = sl_obstacle_of(site->scene, wall->id);
    sl_exact_ray back = {site->isect->a, ray->head, ray->tail, sl_negate(ray->direction)};
    // This is a first hit, so a ray that starts clear of the solid has never been in it.
    return (obstacle->options.room || sl_box_holds(obstacle->bounds, ray->origin)) &&
           sl_enters_solid(site->scene, obstacle, &back);
  }
  bool is_from_left = sl_wall_is_round(wall)
                          ? site->isect->kind == SL_ISECT_LEAVE
                          : sl_cross(ray->direction, sl_sub(wall->b, wall->a)) >= 0;
  return (wall->tag & (is_from_left ? SL_WALL_SOLID_LEFT : SL_WALL_SOLID_RIGHT)) != 0;
}

// ---- Rounding ----

// Whether a crossing of the wall's line is at a junction, or within rounding of one of its ends.
static bool is_near_corner(const hit_site *site) {
  const sl_wall *wall = site->wall;
  if (site->tie->is_junction || sl_wall_is_round(wall)) return site->tie->is_junction;
  sl_vec2 point = sl_step(site->ray->origin, site->ray->direction, site->isect->t);
  return sl_min(sl_magnitude(sl_sub(point, wall->a)), sl_magnitude(sl_sub(point, wall->b))) <
         HIT_ROOM * site_size(site);
}

static void describe_tile_hit(const hit_site *site, sl_hit *hit) {
  const sl_wall *wall = site->wall;
  const sl_tile_grid *grid = sl_obstacle_of(site->scene, wall->id)->tiles;
  hit->cell = sl_cell_of_hit(grid, site->ray, wall, site->isect->kind, hit->point);
  // Where a long edge leaves its chunk there is no corner, and the normal is the edge's.
  if (site->isect->kind != SL_ISECT_CORNER || site->tie->is_junction ||
      !sl_is_chunk_seam(grid, site->isect->a))
    return;
  sl_vec2 edge = sl_sub(wall->b, wall->a);
  double facing = copysign(sl_length(edge), sl_cross(site->ray->direction, edge));
  hit->normal = (sl_vec2){0 - edge.y / facing, edge.x / facing + 0};
}

static void describe_site(const hit_site *site, sl_hit *hit) {
  sl_set_hit(hit, sl_round_isect(site->ray, site->isect), site->wall);
  if (site->tie->is_junction) hit->normal = sl_ray_reverse(site->ray);
  if (site->wall->tag & SL_WALL_TILE) describe_tile_hit(site, hit);
}

static void move_hit_point(const hit_site *site, sl_vec2 way, double share, sl_hit *hit) {
  double length = share * site_size(site);
  bool fits = hit->distance > length * sl_length(way);
  hit->point = fits ? sl_step(hit->point, way, length) : site->ray->origin;
}

bool sl_describe_lone_entry(sl_exact_ray ray, const sl_wall *circle, sl_hit *hit) {
  sl_isect entry;
  if (circle->tag & SL_WALL_SOLID_RIGHT ||
      !sl_certify_circle_entry(&ray, circle->a, circle->b.x, &entry))
    return false;
  sl_set_hit(hit, sl_round_isect(&ray, &entry), circle);
  return true;
}

void sl_describe_later_hit(const sl_scene *scene, const sl_exact_ray *ray, const sl_wall *wall,
                           const sl_isect *isect, const sl_tie *tie, sl_hit *hit) {
  const hit_site site = {scene, ray, wall, isect, tie};
  bool stop_short = has_other_side(&site);
  bool is_at_corner = isect->kind == SL_ISECT_CORNER || is_near_corner(&site);
  if (isect->kind == SL_ISECT_EDGE && !is_at_corner &&
      sl_describe_lone_crossing(scene, ray, wall, stop_short, hit))
    return;
  describe_site(&site, hit);
  if (!stop_short || sl_isect_is_at_origin(isect)) return;
  if (!tie->is_grazing) move_hit_point(&site, sl_ray_reverse(ray), HIT_RETREAT, hit);
  else if (!is_at_corner && isect->kind == SL_ISECT_EDGE)
    move_hit_point(&site, hit->normal, HIT_LIFT, hit);
}

// ---- First hits, whose points must be in sight of the origin ----

static bool has_close_runner_up(const sl_search *search) {
  const hit_site site = site_of_best(search);
  return (search->runner_up - search->best.t) * sl_magnitude(search->ray.direction) <
         HIT_ROOM * site_size(&site);
}

// Looks for a point close to the hit that the origin reaches without touching any outline: back
// along the ray, and where that grazes a wall, a little to either side.
static bool find_clear_point(const sl_search *search, sl_hit *hit) {
  // Eight doublings take two roundings past HIT_LEEWAY. The rest are for a wall whose coordinates
  // are larger than the hit's, and their number was chosen by measurement.
  enum { MOST_DOUBLINGS = 11 };
  // The last two steps aside are no wider than `least` until that has been doubled twice.
  enum { NARROW_ASIDES = 3, ALL_ASIDES = 5 };
  const hit_site site = site_of_best(search);
  sl_vec2 origin = search->ray.origin;
  sl_vec2 back = sl_ray_reverse(&search->ray);
  double least = 2 * SL_ROUNDOFF * sl_max(sl_magnitude(hit->point), sl_magnitude(origin));
  for (int doublings = 0; doublings <= MOST_DOUBLINGS; doublings++) {
    double retreat = sl_min(least * (1 << doublings), HIT_LEEWAY * site_size(&site));
    const double asides[ALL_ASIDES] = {0, least, -least, retreat / 2, -retreat / 2};
    for (int i = 0; i < (doublings > 1 ? ALL_ASIDES : NARROW_ASIDES); i++) {
      sl_vec2 point = sl_step(sl_step(hit->point, back, retreat), sl_perp(back), asides[i]);
      if (retreat >= hit->distance) point = origin;
      if (!sl_is_clear(search->scene, &search->filter, origin, point)) continue;
      hit->point = point;
      return true;
    }
  }
  return false;
}

// A shallow hit's point is lifted off its outline sideways, so it may pass a wall that runs along
// the ray.
static bool is_lifted_past_a_wall(const sl_search *search, const sl_hit *hit) {
  bool is_shallow = search->best.kind == SL_ISECT_TANGENT ||
                    sl_dot(hit->normal, sl_ray_reverse(&search->ray)) <= SL_SHALLOW_SINE;
  return is_shallow && !sl_finds_nothing_between(search->scene, &search->filter, SL_GOAL_SIGHT,
                                                 search->ray.origin, hit->point, 0);
}

// A corner is exact, so its point needs care only if it moves. Any other has been rounded.
static void make_point_safe(const sl_search *search, bool stop_short, sl_hit *hit) {
  const hit_site site = site_of_best(search);
  sl_isect_kind kind = search->best.kind;
  stop_short = stop_short || came_through_solid(&site);
  // Backing away along a tangent gains no distance from the circle.
  bool needs_search =
      has_close_runner_up(search) ||
      (kind == SL_ISECT_CORNER ? stop_short && search->tie.is_grazing
                               : is_near_corner(&site) || (stop_short && kind == SL_ISECT_TANGENT));
  if (needs_search) {
    if (!find_clear_point(search, hit)) hit->normal = sl_ray_reverse(&search->ray);
  } else if (stop_short && kind == SL_ISECT_CORNER) {
    move_hit_point(&site, sl_ray_reverse(&search->ray), HIT_RETREAT, hit);
  } else if (stop_short) {
    move_hit_point(&site, sl_way_off_outline(&search->ray, hit->normal), HIT_LIFT, hit);
  }
  if (needs_search || kind == SL_ISECT_CORNER || !is_lifted_past_a_wall(search, hit)) return;
  // At so shallow an angle the search's own t is rough, but the hit's distance has been refined.
  double t = hit->distance / sl_length(search->ray.direction);
  sl_hit on_ray = *hit;
  on_ray.point = sl_step(search->ray.origin, search->ray.direction, t);
  if (find_clear_point(search, &on_ray)) *hit = on_ray;
}

void sl_describe_first_hit(sl_search *search, bool stop_short, sl_hit *hit) {
  const hit_site site = site_of_best(search);
  stop_short |= has_other_side(&site);
  if (search->best.kind == SL_ISECT_EDGE && !has_close_runner_up(search) &&
      !is_near_corner(&site) &&
      sl_describe_lone_crossing(search->scene, &search->ray, &search->wall, stop_short, hit))
    return;
  if (!search->tie.count) sl_add_to_tie(&search->tie, &search->ray, &search->wall);
  describe_site(&site, hit);
  if (!sl_isect_is_at_origin(&search->best)) make_point_safe(search, stop_short, hit);
}

// ---- Bounces ----

// In a gap too thin to hold a point, the hit may have been rounded onto or past a wall. It then
// goes back along the leg to where there is room, at worst to the leg's origin, and faces that way.
static void back_out_of_gap(const sl_search *search, sl_hit *hit) {
  const sl_exact_ray *leg = &search->ray;
  sl_vec2 end = hit->point;
  double retreat = 2 * HIT_ROOM * sl_max(sl_magnitude(end), sl_magnitude(leg->origin));
  hit->normal = sl_ray_reverse(leg);
  do {
    bool fits = retreat > 0 && retreat < hit->distance;
    hit->point = fits ? sl_step(end, hit->normal, retreat) : leg->origin;
    retreat *= 2;
  } while (!sl_is_clear(search->scene, &search->filter, leg->origin, hit->point));
}

void sl_clear_for_bounce(const sl_search *search, sl_hit *hit) {
  // A leg gets into a thin gap only within about a degree of its walls, or by being not much longer
  // than the gap is wide. Any other has merely threaded between two corners on its way.
  const double shallow_sine = 0x1p-6;
  const double short_leg = 0x1p-32;
  const sl_exact_ray *leg = &search->ray;
  if (sl_is_clear(search->scene, &search->filter, leg->origin, hit->point) ||
      find_clear_point(search, hit))
    return;
  sl_vec2 back = sl_ray_reverse(leg);
  if (sl_same(hit->normal, back) || sl_dot(hit->normal, back) < shallow_sine ||
      hit->distance < short_leg * sl_magnitude(hit->point))
    back_out_of_gap(search, hit);
}
