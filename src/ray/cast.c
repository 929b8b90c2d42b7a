// The public ray queries.
#include "base/lanes.h"
#include "ray/glance.h"
#include "ray/hit.h"
#include "ray/shortlist.h"

SL_INLINE bool ray_can_hit(const sl_ray *ray) {
  bool is_ordinary = sl_point_is_valid(ray->origin) && sl_direction_is_ordinary(ray->direction);
  return (is_ordinary || sl_ray_check(ray) == SL_OK) && ray->range > 0;
}

SL_INLINE void begin_cast(sl_search *search, const sl_scene *scene, const sl_ray *ray,
                          const sl_filter *filter) {
  search->ray = sl_exact_ray_along(ray->origin, ray->direction);
  sl_isect limit = sl_isect_at_range(&search->ray, ray->range);
  sl_search_begin(search, scene, filter, SL_GOAL_NEAREST, &limit);
}

static SL_NOINLINE bool cast_by_search(const sl_scene *scene, const sl_ray *ray,
                                       const sl_filter *filter, sl_glimpse glimpse, bool stop_short,
                                       sl_hit *hit) {
  if (!ray_can_hit(ray)) return false;
  sl_search search;
  begin_cast(&search, scene, ray, filter);
  sl_search_run(&search, glimpse);
  if (!search.found || !hit) return search.found;
  sl_describe_hit(&search, stop_short, hit);
  hit->distance = sl_min(hit->distance, ray->range);
  // A glance settles only hits that have no other wall near, so only these need it.
  if (stop_short) sl_clear_for_bounce(&search, hit);
  return true;
}

static SL_NOINLINE bool finds_nothing_between(const sl_scene *scene, const sl_filter *filter,
                                              sl_goal goal, sl_glimpse glimpse, sl_vec2 from,
                                              sl_vec2 to) {
  if (!sl_point_is_valid(from) || !sl_point_is_valid(to)) return false;
  if (sl_same(from, to)) return true;
  sl_search search;
  search.ray = sl_exact_ray_between(from, to);
  sl_isect limit = {to, to, 1, 4 * SL_ROUNDOFF, SL_ISECT_CORNER};
  sl_search_begin(&search, scene, filter, goal, &limit);
  sl_search_run(&search, glimpse);
  return !search.found;
}

#define SL_KERNEL "ray/cast_kernel.h"
#include "base/each_target.h"

SL_INLINE bool grid_is_all_walls(const sl_scene *scene, const sl_filter *filter) {
  sl_filter chosen = sl_filter_or_default(filter);
  return sl_all_statics_block(&scene->statics, &chosen);
}

// Whether all in the grid is straight and stops a ray, and nothing else can.
SL_INLINE bool is_plain_query(const sl_scene *scene, const sl_filter *filter) {
  return !(scene->trees[SL_DYNAMIC].height | scene->statics.grid.circle_count) &&
         grid_is_all_walls(scene, filter);
}

bool sl_cast(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hit) {
  if (is_plain_query(scene, filter)) return SL_DISPATCH(cast_plain_ray)(scene, ray, hit);
  return SL_DISPATCH(cast_any_ray)(scene, ray, filter, hit, false);
}

bool sl_sees(const sl_scene *scene, sl_vec2 from, sl_vec2 to, const sl_filter *filter) {
  if (is_plain_query(scene, filter)) return SL_DISPATCH(is_in_plain_sight)(scene, from, to);
  return SL_DISPATCH(is_in_any_sight)(scene, from, to, filter);
}

bool sl_is_clear(const sl_scene *scene, const sl_filter *filter, sl_vec2 from, sl_vec2 to) {
  return finds_nothing_between(scene, filter, SL_GOAL_CONTACT, SL_NO_GLIMPSE, from, to);
}

// Makes the search take up where an earlier one on the same ray found its hit.
static void resume_after(sl_search *search, const sl_search *previous) {
  const sl_isect *last = &previous->best;
  search->previous = previous;
  search->from = sl_max(last->t - last->error - search->slack, 0);
  search->plainly_after = last->t + last->error;
}

// Finds the hit after `previous`, or the first if that is NULL. `count` hits have gone before.
static void find_next_hit(sl_search *search, const sl_search *previous, size_t count,
                          sl_shortlist *list) {
  enum { FEW_HITS = 32 }; // Most callers stop before a list would pay.
  if (previous) resume_after(search, previous);
  if (count > FEW_HITS) {
    sl_search trial = *search;
    if (sl_search_shortlist(list, &trial)) {
      *search = trial;
      return;
    }
  }
  if (count >= FEW_HITS) {
    sl_search listing = *search;
    sl_fill_shortlist(list, &listing);
  }
  sl_search_run(search, SL_NO_GLIMPSE);
}

void sl_cast_each(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter,
                  bool (*visit)(void *context, const sl_hit *hit), void *context) {
  if (!ray_can_hit(ray)) return;
  sl_search searches[2];
  const sl_search *previous = NULL;
  sl_hit hit = {0};
  sl_shortlist list;
  for (size_t count = 0;; count++) {
    sl_search *search = &searches[count % 2];
    begin_cast(search, scene, ray, filter);
    find_next_hit(search, previous, count, &list);
    if (!search->found) return;
    if (previous && previous->at_junction)
      search->at_junction |= sl_isect_order(&search->ray, &search->best, &previous->best) == 0;
    double passed = hit.distance;
    sl_describe_hit(search, false, &hit);
    hit.distance = sl_clamp(hit.distance, passed, ray->range);
    if (!visit(context, &hit)) return;
    previous = search;
  }
}

typedef struct hit_buffer {
  sl_hit *hits;
  size_t count, capacity;
} hit_buffer;

static bool store_hit(void *context, const sl_hit *hit) {
  hit_buffer *buffer = context;
  buffer->hits[buffer->count++] = *hit;
  return buffer->count < buffer->capacity;
}

size_t sl_cast_all(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hits,
                   size_t capacity) {
  hit_buffer buffer = {hits, 0, capacity};
  if (capacity) sl_cast_each(scene, ray, filter, store_hit, &buffer);
  return buffer.count;
}

// The ray that leaves the leg's hit.
static sl_ray next_leg(const sl_ray *leg, const sl_hit *hit) {
  sl_exact_ray ray = sl_exact_ray_along(leg->origin, leg->direction);
  sl_vec2 back = sl_ray_reverse(&ray);
  sl_vec2 direction = sl_same(hit->normal, back) ? sl_negate(leg->direction)
                                                 : sl_step(ray.direction, hit->normal,
                                                           -2 * sl_dot(ray.direction, hit->normal));
  return (sl_ray){hit->point, direction, hit->distance == 0 ? 0 : leg->range - hit->distance};
}

size_t sl_bounce(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hits,
                 size_t capacity, sl_ray *rest) {
  sl_ray leg = *ray;
  size_t count = 0;
  double travelled = 0;
  while (count < capacity && SL_DISPATCH(cast_any_ray)(scene, &leg, filter, &hits[count], true)) {
    sl_hit *hit = &hits[count++];
    leg = next_leg(&leg, hit);
    travelled += hit->distance;
    hit->distance = travelled;
  }
  if (rest) *rest = leg;
  return count;
}

size_t sl_cast_batch(const sl_scene *scene, const sl_ray *rays, size_t count,
                     const sl_filter *filter, sl_hit *hits) {
  size_t found = 0;
  for (size_t i = 0; i < count; i++) {
    if (sl_cast(scene, &rays[i], filter, &hits[i])) found++;
    else hits[i] = (sl_hit){.distance = HUGE_VAL, .cell = SL_NO_CELL};
  }
  return found;
}

size_t sl_sees_batch(const sl_scene *scene, const sl_vec2 *from, const sl_vec2 *to, size_t count,
                     const sl_filter *filter, bool *seen) {
  size_t clear = 0;
  for (size_t i = 0; i < count; i++) {
    seen[i] = sl_sees(scene, from[i], to[i], filter);
    clear += seen[i];
  }
  return clear;
}
