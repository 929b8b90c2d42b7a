// Checks bouncing rays: they must stay on their own side of every closed outline, and keep moving.
#include "support/check.h"

#include <float.h>

enum { BOUNCES = 24 };

typedef struct path {
  bool by_hand;
  bool escapes; // Its last leg hits nothing.
  size_t count;
  sl_hit hits[BOUNCES];
} path;

static sl_vec2 reflect(sl_vec2 direction, sl_vec2 normal) {
  double twice = 2 * (direction.x * normal.x + direction.y * normal.y);
  return (sl_vec2){direction.x - twice * normal.x, direction.y - twice * normal.y};
}

// As a user would write it, with no offset.
static path bounce_by_hand(const sl_scene *scene, sl_ray ray, const sl_filter *filter) {
  path p = {.by_hand = true};
  while (p.count < BOUNCES && sl_cast(scene, &ray, filter, &p.hits[p.count])) {
    const sl_hit *hit = &p.hits[p.count++];
    if (p.count == 1 && hit->distance == 0) return p;
    ray = sl_ray_along(hit->point, reflect(ray.direction, hit->normal));
  }
  p.escapes = p.count < BOUNCES;
  return p;
}

static path bounce_built_in(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter) {
  path p = {0};
  sl_ray rest;
  p.count = sl_bounce(scene, ray, filter, p.hits, BOUNCES, &rest);
  p.escapes = p.count < BOUNCES && rest.range > 0;
  return p;
}

// Whether the ray starts in a circle that holds no point but its centre, and so cannot move.
static bool starts_in_speck(const comparison *c, sl_vec2 origin) {
  for (const ref_wall *wall = c->walls->items; wall < c->walls->items + c->walls->count; wall++)
    if (wall->round && wall->radius > 0 && distance_between(wall->a, origin) == 0 &&
        wall->radius < DBL_EPSILON * fmax(fabs(origin.x), fabs(origin.y)))
      return true;
  return false;
}

// Whether, up to hit `last`, the path runs along a wall within rounding, or if made by hand stops
// by two obstacles.
static bool meets_rounding(const comparison *c, const query *q, const path *p, size_t last) {
  sl_vec2 from = q->ray.origin;
  if (starts_in_speck(c, from)) return true;
  for (size_t i = 0; i <= last; from = p->hits[i++].point) {
    closeness close = closeness_at(c->walls, from, p->hits[i].point);
    // A later leg of no length is what sticking looks like, and no excuse for it.
    bool moves = distance_between(from, p->hits[i].point) > 0;
    if (close.grazes && close.walls > 1 && (moves || i == 0)) return true;
    if (p->by_hand && close.obstacles > 1) return true;
  }
  return false;
}

// Whether the point is beyond the ring, and farther from it than rounding explains.
static bool is_well_beyond(const comparison *c, const ref_wall *ring, size_t count, sl_vec2 point) {
  double tolerance = scene_tolerance(c->walls, point);
  for (size_t i = 0; i < count; i++)
    if (distance_to_wall(&ring[i], point) <= tolerance) return false;
  return true;
}

// Whether hit i is within rounding of two obstacles, one of which its leg runs along. There may be
// no point between them, and sl_cast cannot back up as sl_bounce does, so the next ray may start on
// the far side.
static bool is_in_thin_gap(const comparison *c, const query *q, const path *p, size_t i) {
  sl_vec2 from = i ? p->hits[i - 1].point : q->ray.origin;
  closeness close = closeness_at(c->walls, from, p->hits[i].point);
  return close.obstacles > 1 && close.grazes;
}

static bool check_sides(comparison *c, const query *q, const path *p, const ref_wall *ring,
                        size_t count) {
  int side = ref_side(ring, count, q->ray.origin);
  bool may_have_slipped = false;
  for (size_t i = 0; i < p->count && side; i++) {
    sl_vec2 point = p->hits[i].point;
    int here = ref_side(ring, count, point);
    if (here == -side && excuse(c, may_have_slipped)) return true;
    may_have_slipped |= p->by_hand && here != side && is_in_thin_gap(c, q, p, i);
    if (here != -side) continue;
    if (is_well_beyond(c, ring, count, point) || !excuse(c, meets_rounding(c, q, p, i)))
      return mismatch(c,
                      p->by_hand
                          ? "bouncing by hand crosses obstacle %zu: hit %zu is at (%.17g, %.17g)"
                          : "sl_bounce crosses obstacle %zu: hit %zu is at (%.17g, %.17g)",
                      ring->obstacle, i, point.x, point.y);
  }
  if (side < 0 && p->escapes && !excuse(c, may_have_slipped))
    return mismatch(c,
                    p->by_hand ? "bouncing by hand escapes from obstacle %zu after %zu hits"
                               : "sl_bounce escapes from obstacle %zu after %zu hits",
                    ring->obstacle, p->count);
  return true;
}

// The end of the walls that share an obstacle with this one.
static const ref_wall *end_of_obstacle(const ref_walls *walls, const ref_wall *first) {
  const ref_wall *end = first;
  while (end < walls->items + walls->count && end->obstacle == first->obstacle) end++;
  return end;
}

static bool check_path(comparison *c, const query *q, const path *p) {
  const ref_wall *end = c->walls->items + c->walls->count;
  for (const ref_wall *ring = c->walls->items, *next; ring < end; ring = next) {
    next = end_of_obstacle(c->walls, ring);
    if (ring->closed && !ring->one_way && !ring->blurred && ref_wall_passes(ring, q->filter) &&
        !check_sides(c, q, p, ring, (size_t)(next - ring)))
      return false;
  }
  if (!p->count) return true;
  sl_vec2 last = p->hits[p->count - 1].point;
  size_t still = 0;
  while (still < p->count && distance_between(p->hits[p->count - 1 - still].point, last) == 0)
    still++;
  // A ray may start on one solid and so near another that no double lies between them.
  bool gives_up = !p->escapes && p->count < BOUNCES && distance_between(last, q->ray.origin) > 0;
  if ((still > BOUNCES / 2 || gives_up) && !excuse(c, meets_rounding(c, q, p, p->count - 1)))
    return mismatch(c, "%s sticks at (%.17g, %.17g) from hit %zu",
                    p->by_hand ? "bouncing by hand" : "sl_bounce", last.x, last.y,
                    p->count - still);
  return true;
}

static bool straddles(const ref_wall *a, const ref_wall *b) {
  return ex_orient(a->a, a->b, b->a) * ex_orient(a->a, a->b, b->b) < 0;
}

// Whether each corner is on just two edges, and no edges cross or run along each other.
static bool is_simple(const ref_wall *first, const ref_wall *end) {
  for (const ref_wall *a = first; a < end; a++) {
    int holders = 0;
    for (const ref_wall *b = first; b < end; b++) {
      if (straddles(a, b) && straddles(b, a)) return false;
      if (a != b && ref_wall_holds(b, a->a) && ref_wall_holds(b, a->b)) return false;
      holders += ref_wall_holds(b, a->a);
    }
    if (holders != 2) return false;
  }
  return true;
}

// Bouncing by hand is promised within a polygon only if its rings are simple and apart.
static bool is_in_tangle(const comparison *c, const query *q) {
  const ref_wall *end = c->walls->items + c->walls->count;
  for (const ref_wall *ring = c->walls->items, *next; ring < end; ring = next) {
    next = end_of_obstacle(c->walls, ring);
    if (!ring->solid || ring->round || ring->cell != SL_NO_CELL) continue;
    int side = ref_side(ring, (size_t)(next - ring), q->ray.origin);
    if ((side <= 0 || ring->room) && !is_simple(ring, next)) return true;
  }
  return false;
}

bool check_bounce_query(comparison *c, const query *q) {
  bool in_tangle = is_in_tangle(c, q);
  for (c->replica = 0; c->replica < c->replica_count; c->replica++, c->answers += 2) {
    const replica *r = &c->replicas[c->replica];
    sl_filter filter = replica_filter(r, q->filter);
    path built_in = bounce_built_in(r->scene, &q->ray, &filter);
    path by_hand = bounce_by_hand(r->scene, q->ray, &filter);
    if (!check_path(c, q, &built_in) || (!in_tangle && !check_path(c, q, &by_hand))) return false;
    if (built_in.hits[0].id != by_hand.hits[0].id ||
        built_in.hits[0].distance != by_hand.hits[0].distance)
      return mismatch(c, "sl_bounce starts unlike sl_cast");
  }
  return true;
}
