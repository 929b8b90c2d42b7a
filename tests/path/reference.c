#include "reference.h"

#include "support/test.h"

#define TOUCHING 1e-12
// A point on an outline starts this far from it, in each free sector.
#define BESIDE 0x1p-14

enum { SECTOR_SAMPLES = 1024, MOST_SECTORS = 16 };

static sl_vec2 minus(sl_vec2 a, sl_vec2 b) { return (sl_vec2){a.x - b.x, a.y - b.y}; }
static double dot(sl_vec2 a, sl_vec2 b) { return a.x * b.x + a.y * b.y; }
static double cross(sl_vec2 a, sl_vec2 b) { return a.x * b.y - a.y * b.x; }
static double norm(sl_vec2 v) { return sqrt(dot(v, v)); }
static double angle_to(sl_vec2 from, sl_vec2 to) { return atan2(to.y - from.y, to.x - from.x); }
static sl_vec2 polar(sl_vec2 center, double radius, double angle) {
  return (sl_vec2){center.x + radius * cos(angle), center.y + radius * sin(angle)};
}

static double to_segment(sl_vec2 p, sl_vec2 a, sl_vec2 b) {
  sl_vec2 edge = minus(b, a);
  double share = dot(edge, edge) > 0 ? dot(minus(p, a), edge) / dot(edge, edge) : 0;
  share = share < 0 ? 0 : share > 1 ? 1 : share;
  return norm(minus(p, (sl_vec2){a.x + share * edge.x, a.y + share * edge.y}));
}

static bool passes_through(const reference_wall *wall, sl_vec2 from, sl_vec2 to, double slack) {
  sl_vec2 edge = minus(wall->b, wall->a);
  sl_vec2 step = minus(to, from);
  double before = cross(edge, minus(from, wall->a));
  double after = cross(edge, minus(to, wall->a));
  double one = cross(step, minus(wall->a, from));
  double other = cross(step, minus(wall->b, from));
  bool changes_side =
      (before < -slack && after > slack) || (!wall->one_way && before > slack && after < -slack);
  return changes_side && fmin(one, other) <= -slack && fmax(one, other) >= slack;
}

static double to_wall(const reference_wall *wall, sl_vec2 from, sl_vec2 to) {
  if (wall->radius < 0)
    return -wall->radius - fmax(norm(minus(from, wall->a)), norm(minus(to, wall->a)));
  if (wall->radius > 0) return to_segment(wall->a, from, to) - wall->radius;
  if (passes_through(wall, from, to, TOUCHING / 16)) return 0;
  return fmin(fmin(to_segment(wall->a, from, to), to_segment(wall->b, from, to)),
              fmin(to_segment(from, wall->a, wall->b), to_segment(to, wall->a, wall->b)));
}

// ---- Reading the scene ----

static void add_disc(reference *r, sl_vec2 center, double radius) {
  for (int i = 0; i < r->disc_count; i++)
    if (norm(minus(r->discs[i].center, center)) == 0 && r->discs[i].radius == radius) return;
  CHECK(r->disc_count < MOST_DISCS);
  r->discs[r->disc_count++] = (reference_disc){center, radius};
}

static void add_wall(reference *r, reference_wall wall) {
  CHECK(r->wall_count < MOST_WALLS);
  r->walls[r->wall_count++] = wall;
  if (wall.radius < 0) return;
  add_disc(r, wall.a, wall.radius + r->radius);
  add_disc(r, wall.b, wall.radius + r->radius);
}

static void add_edge(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  (void)edge;
  add_wall(context, (reference_wall){a, b, .radius = 0});
}

static bool admits(const sl_filter *filter, sl_id id, const sl_obstacle_info *info) {
  for (size_t i = 0; i < filter->ignore_count; i++)
    if (filter->ignore_list[i] == id) return false;
  uint32_t layers = info->options.layers ? info->options.layers : 1;
  return info->enabled && id != filter->ignore && (!filter->layers || filter->layers & layers);
}

void reference_read(reference *r, const sl_scene *scene, const sl_filter *filter, double radius) {
  r->scene = scene;
  r->filter = filter;
  r->radius = radius > 0 ? radius : POINT_RADIUS;
  r->wall_count = r->disc_count = 0;
  r->has_one_way = false;
  for (sl_id id = sl_scene_next(scene, SL_NO_ID); id; id = sl_scene_next(scene, id)) {
    sl_obstacle_info info;
    sl_scene_get(scene, id, &info);
    if (!admits(filter, id, &info)) continue;
    int first = r->wall_count;
    if (info.is_tiles || (info.shape.kind != SL_CIRCLE && info.shape.kind != SL_POINT)) {
      sl_scene_each_edge(scene, id, add_edge, r);
    } else {
      sl_vec2 center = *sl_shape_points(&info.shape);
      double size = info.shape.kind == SL_CIRCLE ? info.shape.radius : 0;
      add_wall(r, (reference_wall){center, center, .radius = info.options.room ? -size : size});
    }
    for (int i = first; i < r->wall_count; i++) {
      r->walls[i].one_way = info.options.one_way;
      r->walls[i].is_thin = !info.is_tiles && info.shape.kind != SL_POLYGON;
    }
    r->has_one_way |= info.options.one_way;
  }
  r->first_origin = r->disc_count;
}

// ---- Room ----

double reference_room(const reference *r, sl_vec2 from, sl_vec2 to) {
  double least = HUGE_VAL;
  for (int i = 0; i < r->wall_count; i++)
    if (!r->walls[i].one_way) least = fmin(least, to_wall(&r->walls[i], from, to));
  return least - r->radius;
}

bool reference_is_free(const reference *r, sl_vec2 p) {
  if (reference_room(r, p, p) < -TOUCHING) return false;
  for (int i = 0; i < r->wall_count && r->radius == POINT_RADIUS; i++)
    if (to_wall(&r->walls[i], p, p) < r->radius) return false;
  sl_id ids[MOST_WALLS];
  for (size_t i = sl_obstacles_at(r->scene, p, r->filter, ids, MOST_WALLS); i-- > 0;) {
    sl_obstacle_info info;
    sl_scene_get(r->scene, ids[i], &info);
    if (!info.options.one_way) return false;
  }
  return true;
}

bool reference_crosses(const reference *r, sl_vec2 from, sl_vec2 to, bool only_thin) {
  for (const reference_wall *wall = r->walls; wall < r->walls + r->wall_count; wall++)
    if ((wall->is_thin || !only_thin) && passes_through(wall, from, to, 1e-9)) return true;
  return false;
}

bool reference_overlaps_one_way(const reference *r, sl_vec2 p) {
  for (int i = 0; i < r->wall_count; i++)
    if (r->walls[i].one_way && to_wall(&r->walls[i], p, p) < r->radius - TOUCHING) return true;
  return false;
}

bool reference_touches_circle(const reference *r, sl_vec2 p) {
  for (int i = 0; i < r->wall_count; i++)
    if (r->walls[i].radius != 0 && fabs(to_wall(&r->walls[i], p, p)) < BESIDE) return true;
  return false;
}

// A one-way wall stops the walker's centre, which is right only for a point.
static bool segment_is_clear(const reference *r, sl_vec2 from, sl_vec2 to) {
  for (const reference_wall *wall = r->walls; wall < r->walls + r->wall_count; wall++)
    if (wall->one_way ? passes_through(wall, from, to, 0)
                      : to_wall(wall, from, to) < r->radius - TOUCHING)
      return false;
  return true;
}

// The angles at which the circle's distance to the wall may be least. Returns how many.
static int critical_angles(reference_disc disc, const reference_wall *wall, double *angles) {
  int count = 0;
  angles[count++] = angle_to(disc.center, wall->a) + (wall->radius < 0 ? SL_PI : 0);
  if (wall->radius != 0) return count;
  angles[count++] = angle_to(disc.center, wall->b);
  sl_vec2 edge = minus(wall->b, wall->a);
  if (norm(edge) == 0) return count;
  double normal = angle_to(wall->a, wall->b) + SL_PI / 2;
  double offset = cross(edge, minus(wall->a, disc.center)) / norm(edge) / disc.radius;
  double spread = acos(fmax(-1, fmin(1, offset)));
  angles[count++] = normal + spread;
  angles[count++] = normal - spread;
  return count;
}

static double turn_between(double from, double to, int side) {
  double turn = side * (to - from);
  return turn - 2 * SL_PI * floor((turn + 1e-7) / (2 * SL_PI));
}

static bool arc_is_clear(const reference *r, reference_disc disc, int side, double from,
                         double turn) {
  for (const reference_wall *wall = r->walls; wall < r->walls + r->wall_count; wall++) {
    if (wall->radius >= 0 && to_wall(wall, disc.center, disc.center) > disc.radius + r->radius)
      continue;
    double angles[4];
    for (int i = critical_angles(disc, wall, angles); i-- > 0;) {
      double reached = turn_between(from, angles[i], side);
      if (reached < 0 || reached > turn) continue;
      sl_vec2 p = polar(disc.center, disc.radius, angles[i]);
      sl_vec2 heading = polar((sl_vec2){0, 0}, side, angles[i] + SL_PI / 2);
      bool stops = !wall->one_way || cross(minus(wall->b, wall->a), heading) > 1e-9;
      if (stops && to_wall(wall, p, p) < (wall->one_way ? TOUCHING : r->radius - TOUCHING))
        return false;
    }
  }
  return true;
}

// ---- The search ----

static bool find_stretch(const reference *r, reference_disc from, reference_disc to,
                         reference_stretch *stretch) {
  sl_vec2 span = minus(to.center, from.center);
  double shift = stretch->to_side * to.radius - stretch->from_side * from.radius;
  double squared = dot(span, span) - shift * shift;
  if (norm(span) == 0 || squared < -TOUCHING) return false;
  double right = atan2(span.y, span.x) - atan2(shift, sqrt(fmax(squared, 0))) - SL_PI / 2;
  stretch->start = polar(from.center, stretch->from_side * from.radius, right);
  stretch->end = polar(to.center, stretch->to_side * to.radius, right);
  return segment_is_clear(r, stretch->start, stretch->end);
}

// The distance to the end of `next` by way of `last`, if that is less than `best`.
static double distance_via(const reference *r, const reference_stretch *last,
                           const reference_stretch *next, double best) {
  if (last->to != next->from || last->to_side != next->from_side) return best;
  reference_disc disc = r->discs[last->to];
  double from = angle_to(disc.center, last->end);
  double turn = turn_between(from, angle_to(disc.center, next->start), last->to_side);
  double distance = last->distance + disc.radius * fabs(turn) + norm(minus(next->end, next->start));
  return distance < best && arc_is_clear(r, disc, last->to_side, from, turn) ? distance : best;
}

// The point itself if it is free, or one in the middle of each free sector around it.
static int places_at(const reference *r, sl_vec2 p, sl_vec2 *places) {
  places[0] = p;
  if (r->radius > POINT_RADIUS || reference_is_free(r, p)) return reference_is_free(r, p);
  int count = 0;
  sl_vec2 before = p;
  bool is_listed = false;
  for (int i = 0; i < SECTOR_SAMPLES; i++) {
    sl_vec2 sample = polar(p, BESIDE, 2 * SL_PI * (i + 0.37) / SECTOR_SAMPLES);
    for (int k = 0; k < r->wall_count && is_listed; k++)
      is_listed = to_wall(&r->walls[k], before, sample) >= r->radius &&
                  !passes_through(&r->walls[k], sample, before, 0) &&
                  !passes_through(&r->walls[k], before, sample, 0);
    if (!is_listed && reference_is_free(r, sample)) {
      CHECK(count < MOST_SECTORS);
      places[count++] = sample;
      is_listed = true;
    }
    before = sample;
  }
  return count;
}

static void list_stretches_between(reference *r, int from, int to) {
  for (int sides = 0; sides < (from < r->first_origin ? 4 : 2); sides++) {
    reference_stretch stretch = {.from = from, .to = to, .distance = HUGE_VAL};
    stretch.from_side = sides / 2 ? 1 : -1;
    stretch.to_side = sides % 2 ? 1 : -1;
    if (!find_stretch(r, r->discs[from], r->discs[to], &stretch)) continue;
    if (from >= r->first_origin) stretch.distance = norm(minus(stretch.end, stretch.start));
    CHECK(r->stretch_count < MOST_STRETCHES);
    r->stretches[r->stretch_count++] = stretch;
  }
}

static void list_stretches(reference *r) {
  r->stretch_count = 0;
  for (int from = 0; from < r->disc_count; from++)
    for (int to = 0; to < r->first_origin; to++) list_stretches_between(r, from, to);
}

void reference_search(reference *r, sl_vec2 origin) {
  sl_vec2 places[MOST_SECTORS];
  r->disc_count = r->first_origin;
  for (int i = places_at(r, origin, places); i-- > 0;) add_disc(r, places[i], 0);
  list_stretches(r);
  for (;;) {
    reference_stretch *nearest = NULL;
    for (reference_stretch *s = r->stretches; s < r->stretches + r->stretch_count; s++)
      if (!s->is_done && s->distance < (nearest ? nearest->distance : HUGE_VAL)) nearest = s;
    if (!nearest) return;
    nearest->is_done = true;
    for (reference_stretch *s = r->stretches; s < r->stretches + r->stretch_count; s++)
      s->distance = distance_via(r, nearest, s, s->distance);
  }
}

static double distance_to_place(const reference *r, sl_vec2 goal, double best) {
  for (int from = 0; from < r->disc_count; from++) {
    sl_vec2 center = r->discs[from].center;
    if (from >= r->first_origin) {
      if (segment_is_clear(r, center, goal)) best = fmin(best, norm(minus(goal, center)));
      continue;
    }
    for (int side = -1; side <= 1; side += 2) {
      reference_stretch last = {.from = from, .from_side = side};
      if (!find_stretch(r, r->discs[from], (reference_disc){goal, 0}, &last)) continue;
      for (int i = 0; i < r->stretch_count; i++)
        if (r->stretches[i].is_done) best = distance_via(r, &r->stretches[i], &last, best);
    }
  }
  return best;
}

double reference_distance(const reference *r, sl_vec2 goal) {
  sl_vec2 places[MOST_SECTORS];
  double best = HUGE_VAL;
  for (int i = places_at(r, goal, places); i-- > 0;) best = distance_to_place(r, places[i], best);
  return best;
}
