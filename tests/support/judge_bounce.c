// Judges bouncing rays: they must stay on their own side of every closed outline, and keep moving.
#include "support/judge.h"

enum { BOUNCES = 24 };

typedef struct path {
  const char *maker;
  size_t count;
  sl_hit hits[BOUNCES];
} path;

static sl_vec2 reflect(sl_vec2 direction, sl_vec2 normal) {
  double twice = 2 * (direction.x * normal.x + direction.y * normal.y);
  return (sl_vec2){direction.x - twice * normal.x, direction.y - twice * normal.y};
}

// As a user would write it, with no offset.
static path bounce_by_hand(const sl_scene *scene, sl_ray ray, const sl_filter *filter) {
  path p = {.maker = "bouncing by hand"};
  while (p.count < BOUNCES && sl_cast(scene, &ray, filter, &p.hits[p.count])) {
    const sl_hit *hit = &p.hits[p.count++];
    if (p.count == 1 && hit->distance == 0) break;
    ray = sl_ray_along(hit->point, reflect(ray.direction, hit->normal));
  }
  return p;
}

static bool judge_sides(hearing *h, const query *q, const path *p, const ref_wall *ring,
                        size_t count) {
  int side = ref_side(ring, count, q->ray.origin);
  for (size_t i = 0; i < p->count && side; i++)
    if (ref_side(ring, count, p->hits[i].point) == -side)
      return convict(h, "%s crosses obstacle %zu: hit %zu is at (%.17g, %.17g)", p->maker,
                     ring->obstacle, i, p->hits[i].point.x, p->hits[i].point.y);
  bool never_left = p->count == 1 && p->hits[0].distance == 0;
  if (side < 0 && p->count < BOUNCES && !never_left)
    return convict(h, "%s ends inside obstacle %zu after %zu hits", p->maker, ring->obstacle,
                   p->count);
  return true;
}

static bool judge_path(hearing *h, const query *q, const path *p) {
  const ref_wall *end = h->walls->items + h->walls->count;
  for (const ref_wall *ring = h->walls->items, *next = ring; ring < end; ring = next) {
    while (next < end && next->obstacle == ring->obstacle) next++;
    if (ring->closed && !ring->one_way && ref_wall_passes(ring, q->filter) &&
        !judge_sides(h, q, p, ring, (size_t)(next - ring)))
      return false;
  }
  size_t still = 0;
  while (still < p->count &&
         distance_between(p->hits[p->count - 1 - still].point, p->hits[p->count - 1].point) == 0)
    still++;
  if (still > BOUNCES / 2)
    return convict(h, "%s sticks at (%.17g, %.17g) from hit %zu", p->maker,
                   p->hits[p->count - 1].point.x, p->hits[p->count - 1].point.y, p->count - still);
  return true;
}

bool judge_bounce(hearing *h, const query *q) {
  for (h->replica = 0; h->replica < h->replica_count; h->replica++, h->answers += 2) {
    const replica *r = &h->replicas[h->replica];
    sl_filter filter = replica_filter(r, q->filter);
    path built_in = {.maker = "sl_bounce"};
    built_in.count = sl_bounce(r->scene, &q->ray, &filter, built_in.hits, BOUNCES, NULL);
    path by_hand = bounce_by_hand(r->scene, q->ray, &filter);
    if (!judge_path(h, q, &built_in) || !judge_path(h, q, &by_hand)) return false;
    if (!built_in.count != !by_hand.count ||
        (built_in.count && !same_hit(built_in.hits, by_hand.hits)))
      return convict(h, "sl_bounce starts unlike sl_cast");
  }
  return true;
}
