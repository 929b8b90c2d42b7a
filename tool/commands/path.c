// sightline path: the shortest way from one point to another.
#include "../picture/marks.h"
#include "../picture/scenery.h"
#include "../writer.h"

typedef struct journey {
  sl_trip trip;
  sl_path path;
} journey;

/// The map keeps a pathfinder for as long as the questions have the same layers.
static bool find_journey(map *m, const query *q, journey *found, problem *why) {
  sl_level_marker from, to;
  sl_filter filter;
  // A start inside a solid needs no warning here, since the walker steps out.
  if (!(q->of[OPT_FROM].given ? map_find_place : map_find_origin)(m, q, OPT_FROM, &from, why) ||
      !map_find_place(m, q, OPT_TO, &to, why) || !map_find_filter(m, q, &filter, why))
    return false;
  if (!m->pathfinder || m->pathfinder_layers != filter.layers) {
    sl_pathfinder_destroy(m->pathfinder);
    m->pathfinder = sl_pathfinder_create(m->scene, &(sl_filter){.layers = filter.layers}, NULL);
    m->pathfinder_layers = filter.layers;
  }
  found->trip = sl_trip_between(from.position, to.position);
  found->trip.radius = number_or(&q->of[OPT_RADIUS], 0);
  sl_trip trip = found->trip;
  trip.ignore_list = &filter.ignore;
  trip.ignore_count = 1;
  // A first path looks around from a good share of the map's corners.
  map_expect(m, 0, 2 + m->summary.edges / 16);
  sl_status status =
      m->pathfinder ? sl_find_path(m->pathfinder, &trip, &found->path) : SL_ERROR_MEMORY;
  return status == SL_OK || refuse(why, BAD_INPUT, "path: %s", sl_status_text(status));
}

static void put_path(writer *w, const map *m, const sl_path *path) {
  put_bool(w, "arrives", path->arrives);
  put_number(w, "length", path->length);
  put_open(w, "points", '[');
  for (size_t i = 0; i < path->count; i++) put_point(w, NULL, map_place(m, path->points[i]));
  put_close(w, ']');
}

static void print_journey(const map *m, const journey *found) {
  const sl_path *path = &found->path;
  sl_vec2 end = path->points[path->count - 1];
  sl_vec2 place = map_place(m, end);
  if (!path->arrives)
    printf("The goal cannot be reached. The nearest place is %.10g,%.10g, which is %g from it.\n",
           place.x, place.y, hypot(end.x - found->trip.to.x, end.y - found->trip.to.y));
  printf("The path is %.10g long, and has %zu point%s.\n", path->length, path->count,
         path->count == 1 ? "" : "s");
}

static void draw_journey(const request *r, const map *m, const journey *found) {
  const sl_path *path = &found->path;
  const sl_trip *trip = &found->trip;
  sl_box focus = {trip->to, trip->to};
  for (size_t i = 0; i < path->count; i++) {
    focus = box_with_point(focus, stepped(path->points[i], (sl_vec2){1, 1}, trip->radius));
    focus = box_with_point(focus, stepped(path->points[i], (sl_vec2){1, 1}, -trip->radius));
  }
  canvas c = canvas_open(r, m, focus);
  draw_ground(&c, m, &trip->from);
  rgb color = path->arrives ? MINT : AMBER;
  sl_vec2 end = path->points[path->count - 1];
  cairo_new_path(c.cr);
  path_points(&c, path->points, path->count, false);
  stroke_with(&c, color, 0.2, 2 * trip->radius * c.scale / c.pen);
  stroke_with(&c, color, 1, 2);
  cairo_new_path(c.cr);
  draw_walls(&c, m);
  if (!path->arrives) draw_dashes(&c, end, trip->to, SILVER);
  draw_source(&c, trip->from, color);
  draw_point(&c, trip->to, path->arrives ? MINT : SILVER, 1.2);
  if (!path->arrives) draw_point(&c, end, color, 1);
  canvas_finish(&c);
}

static bool answer_path(map *m, const query *q, writer *w, problem *why) {
  journey found;
  if (!find_journey(m, q, &found, why)) return false;
  put_path(w, m, &found.path);
  return true;
}

static void run_path(const request *r) {
  check_picture_options(r, true);
  map m = map_open(r);
  journey found;
  problem why;
  if (!find_journey(&m, &r->query, &found, &why)) quit(why.blame, "%s", why.text);
  if (r->of[OPT_JSON].given) {
    writer w = {0};
    put_open(&w, NULL, '{');
    put_path(&w, &m, &found.path);
    put_end(&w);
    writer_flush(&w);
  } else print_journey(&m, &found);
  if (r->of[OPT_OUTPUT].given) draw_journey(r, &m, &found);
  map_close(&m);
}

static const option_use path_options[] = {{OPT_FROM, "the start (default: the marker 'start')"},
                                          {OPT_TO, "the goal"},
                                          {OPT_RADIUS, "of the walker (default: 0)"},
                                          {0}};

const command path_command = {
    .name = "path",
    .usage = "[MAP] --from X,Y --to X,Y [OPTION...]",
    .summary = "The shortest way from one point to another",
    .details = "If the goal cannot be reached, the path ends at the nearest place that can,\n"
               "and the exit code is still 0.\n",
    .examples = "  sightline path --from start --to 500,300 --radius 12 -o path.png\n"
                "  sightline path level.tmx --from guard --to player --json\n",
    .most_operands = 1,
    .options = {path_options, question_options, json_options, picture_options, map_options},
    .run = run_path,
    .answer = answer_path};
