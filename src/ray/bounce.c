// A ray that reflects off all it hits.
#include "ray/cast.h"

// The ray that leaves the leg's hit.
static sl_ray next_leg(const sl_ray *leg, const sl_hit *hit) {
  sl_exact_ray ray = sl_exact_ray_along(leg->origin, leg->direction);
  sl_vec2 direction =
      sl_same(hit->normal, sl_ray_reverse(&ray))
          ? sl_negate(leg->direction)
          : sl_step(ray.direction, hit->normal, -2 * sl_dot(ray.direction, hit->normal));
  return (sl_ray){hit->point, direction, hit->distance == 0 ? 0 : leg->range - hit->distance};
}

size_t sl_bounce(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hits,
                 size_t capacity, sl_ray *rest) {
  sl_ray leg = *ray;
  size_t count = 0;
  double travelled = 0;
  while (count < capacity && sl_cast_ray(scene, &leg, filter, &hits[count], true)) {
    sl_hit *hit = &hits[count++];
    leg = next_leg(&leg, hit);
    travelled += hit->distance;
    hit->distance = travelled;
  }
  if (rest) *rest = leg;
  return count;
}
