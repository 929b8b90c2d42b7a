// sightline cast: what a ray, or a fan of them, hits.
#include "../hits.h"
#include "../picture/marks.h"
#include "../picture/scenery.h"

/// The rays to cast. A fan's directions are in the map's fan.
typedef struct volley {
  sl_ray ray;
  sl_filter filter;
  size_t rays, bounces;
  bool is_fan, all, bouncing;
} volley;

/// Where one ray went. Its hits last until the next one is traced.
typedef struct trail {
  sl_ray ray;
  const sl_hit *hits;
  size_t count;
  sl_ray rest; ///< The last stretch, which hits nothing. Its range is 0 if there is none.
} trail;

// ---- From options to rays ----

static bool find_direction(const map *m, const query *q, const sl_level_marker *origin,
                           sl_vec2 *direction, problem *why) {
  int ways = q->of[OPT_DIR].given + q->of[OPT_ANGLE].given + q->of[OPT_TO].given;
  if (ways > 1) return refuse(why, BAD_USAGE, "give only one of dir, angle and to");
  if (ways == 0 && !*origin->name && !q->of[OPT_FAN].given)
    return refuse(why, BAD_USAGE, "the direction is missing: give dir, angle or to");
  if (q->of[OPT_TO].given) {
    sl_level_marker target;
    if (!map_find_place(m, q, OPT_TO, &target, why)) return false;
    *direction = stepped(target.position, origin->position, -1);
  } else if (q->of[OPT_DIR].given) *direction = vector_of(&q->of[OPT_DIR]);
  else *direction = sl_direction(radians_or(&q->of[OPT_ANGLE], origin->angle));
  return true;
}

static sl_status spread_fan(map *m, const query *q, const volley *v) {
  sl_eye eye = sl_eye_at(v->ray.origin);
  eye.range = v->ray.range;
  eye.angle = radians_or(&q->of[OPT_ANGLE], sl_angle_of(v->ray.direction));
  eye.fov = radians_or(&q->of[OPT_FOV], eye.fov);
  return sl_cast_fan(m->scene, &eye, &v->filter, SL_BY_ANGLE, v->rays, m->fan);
}

static bool aim(map *m, const query *q, volley *v, problem *why) {
  *v = (volley){.ray.range = number_or(&q->of[OPT_RANGE], SL_UNLIMITED),
                .rays = (size_t)number_or(&q->of[OPT_FAN], 1),
                .bounces = (size_t)number_or(&q->of[OPT_BOUNCES], 0),
                .is_fan = q->of[OPT_FAN].given,
                .all = q->of[OPT_ALL].given,
                .bouncing = q->of[OPT_BOUNCES].given};
  if (v->all && v->bouncing) return refuse(why, BAD_USAGE, "give only one of all and bounces");
  if (q->of[OPT_FOV].given && !v->is_fan) return refuse(why, BAD_USAGE, "fov needs fan");
  sl_level_marker origin;
  if (!map_find_origin(m, q, OPT_FROM, &origin, why) ||
      !find_direction(m, q, &origin, &v->ray.direction, why) ||
      !map_find_filter(m, q, &v->filter, why))
    return false;
  v->ray.origin = origin.position;
  map_expect(m, v->rays * (v->bounces + 1), 0);
  sl_status status = sl_ray_check(&v->ray);
  if (status == SL_OK && v->is_fan) status = spread_fan(m, q, v);
  return status == SL_OK || refuse(why, BAD_INPUT, "ray: %s", sl_status_text(status));
}

static trail trace(map *m, const volley *v, size_t number) {
  trail t = {.ray = v->ray};
  if (v->is_fan) t.ray.direction = sl_fan_results(m->fan).directions[number];
  t.rest = t.ray;
  size_t most = v->bounces + 1;
  m->hits = reserved(m->hits, &m->hit_capacity, most, sizeof *m->hits);
  if (v->all) {
    while ((t.count = sl_cast_all(m->scene, &t.ray, &v->filter, m->hits, m->hit_capacity)) ==
           m->hit_capacity)
      m->hits = reserved(m->hits, &m->hit_capacity, 2 * t.count, sizeof *m->hits);
  } else if (v->bouncing) t.count = sl_bounce(m->scene, &t.ray, &v->filter, m->hits, most, &t.rest);
  else t.count = sl_cast(m->scene, &t.ray, &v->filter, m->hits);
  t.hits = m->hits;
  bool is_stuck = t.count > 0 && t.hits[t.count - 1].distance == 0;
  if (!v->all && (t.count == most || is_stuck)) t.rest.range = 0;
  return t;
}

// ---- Answers ----

static void put_trail(writer *w, const map *m, const volley *v, trail t) {
  put_hit(w, "hit", m, t.count ? t.hits : NULL);
  if (!v->all && !v->bouncing) return;
  put_open(w, "hits", '[');
  for (size_t i = 0; i < t.count; i++) put_hit(w, NULL, m, &t.hits[i]);
  put_close(w, ']');
}

static void put_volley(writer *w, map *m, const volley *v) {
  if (!v->is_fan) {
    put_trail(w, m, v, trace(m, v, 0));
    return;
  }
  put_open(w, "rays", '[');
  for (size_t i = 0; i < v->rays; i++) {
    trail t = trace(m, v, i);
    put_open(w, NULL, '{');
    put_point(w, "dir", t.ray.direction);
    put_trail(w, m, v, t);
    put_close(w, '}');
  }
  put_close(w, ']');
}

static void print_volley(map *m, const volley *v) {
  for (size_t i = 0; i < v->rays; i++) {
    trail t = trace(m, v, i);
    if (v->is_fan) printf("%8.3f degrees: ", sl_angle_of(t.ray.direction) / SL_PI * 180);
    if (t.count == 0) puts("Hits nothing.");
    for (size_t k = 0; k < t.count; k++) {
      printf("%*s%s ", k > 0 && v->is_fan ? 18 : 0, "", k == 0 ? "Hits" : "Then");
      print_hit(m, &t.hits[k]);
    }
  }
}

static bool answer_cast(map *m, const query *q, writer *w, problem *why) {
  volley v;
  if (!aim(m, q, &v, why)) return false;
  put_volley(w, m, &v);
  return true;
}

// ---- The picture ----

static sl_vec2 end_of(const sl_ray *ray, double farthest) {
  return stepped(ray->origin, sl_direction(sl_angle_of(ray->direction)),
                 fmin(ray->range, farthest));
}

static sl_box volley_bounds(map *m, const volley *v) {
  sl_box bounds = {v->ray.origin, v->ray.origin};
  double extent = box_extent(box_with_box(m->summary.bounds, bounds));
  for (size_t i = 0; i < v->rays; i++) {
    trail t = trace(m, v, i);
    for (size_t k = 0; k < t.count; k++) bounds = box_with_point(bounds, t.hits[k].point);
    if (t.rest.range > 0 && (t.rest.range <= extent || (extent == 0 && isfinite(t.rest.range))))
      bounds = box_with_point(bounds, end_of(&t.rest, SL_UNLIMITED));
  }
  return bounds;
}

static void draw_trail(canvas *c, const volley *v, trail t, double weight) {
  sl_vec2 from = t.ray.origin;
  for (size_t k = 0; k < t.count; from = t.hits[k++].point) {
    rgb color = mix(AMBER, ROSE, v->bounces ? (double)k / (double)v->bounces : 0);
    draw_beam(c, from, t.hits[k].point, color, weight);
  }
  if (t.rest.range <= 0) return;
  sl_vec2 away = stepped(box_middle(c->frame), t.rest.origin, -1);
  sl_vec2 end = end_of(&t.rest, hypot(away.x, away.y) + box_extent(c->frame));
  draw_beam(c, from, end, v->bouncing && t.count ? ROSE : AMBER, weight);
}

/// Marks shrink as they grow in number.
static double weight_for(size_t count) { return fmin(1, 4 / sqrt((double)count + 1)); }

static void draw_volley(const request *r, map *m, const volley *v) {
  canvas c = canvas_open(r, m, volley_bounds(m, v));
  draw_ground(&c, m, &v->ray.origin);
  draw_walls(&c, m);
  double weight = weight_for(v->rays * (v->bounces + 1));
  for (size_t i = 0; i < v->rays; i++) draw_trail(&c, v, trace(m, v, i), weight);
  draw_source(&c, v->ray.origin, AMBER);
  for (size_t i = 0; i < v->rays; i++) {
    trail t = trace(m, v, i);
    for (size_t k = 0; k < t.count; k++) {
      if (weight > 0.75) draw_normal(&c, t.hits[k].point, t.hits[k].normal);
      draw_point(&c, t.hits[k].point, mix(AMBER, WHITE, 0.7), weight);
    }
  }
  canvas_finish(&c);
}

static void run_cast(const request *r) {
  check_picture_options(r, true);
  map m = map_open(r);
  volley v;
  problem why;
  if (!aim(&m, &r->query, &v, &why)) quit(why.blame, "%s", why.text);
  if (r->of[OPT_JSON].given) {
    writer w = {0};
    put_open(&w, NULL, '{');
    put_volley(&w, &m, &v);
    put_end(&w);
    writer_flush(&w);
  } else print_volley(&m, &v);
  if (r->of[OPT_OUTPUT].given) draw_volley(r, &m, &v);
  map_close(&m);
}

static const option_use cast_options[] = {
    {OPT_FROM, "where the ray starts (default: the marker 'start')"},
    {OPT_DIR, "its direction, of any length; or"},
    {OPT_ANGLE, "its angle; or"},
    {OPT_TO, "a point to aim at"},
    {OPT_RANGE, "how far it goes (default: no limit)"},
    {OPT_ALL, "go through everything, and list every hit"},
    {OPT_BOUNCES, "reflect off walls this many times"},
    {OPT_FAN, "cast this many rays, evenly spaced by angle"},
    {OPT_FOV, "the fan's whole width (default: 360)"},
    {0}};

const command cast_command = {
    .name = "cast",
    .usage = "[MAP] --from X,Y (--dir X,Y | --angle DEGREES) [OPTION...]",
    .summary = "What a ray hits",
    .details = "Obstacles are numbered from 0, in the order of the file.\n",
    .examples = "  sightline cast --from start --dir 1,-0.25\n"
                "  sightline cast --from start --angle 20 --bounces 8 -o ray.png\n"
                "  sightline cast --from start --fan 360 --range 400 -o lidar.svg\n"
                "  sightline cast level.wkt --from -3,2.5 --angle 90 --all --json\n"
                "  echo '{\"from\": [90, 80], \"dir\": [1, 0]}' | sightline cast --stdin\n",
    .most_operands = 1,
    .options = {cast_options, question_options, json_options, picture_options, map_options},
    .run = run_cast,
    .answer = answer_cast};
