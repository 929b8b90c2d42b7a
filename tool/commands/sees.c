// sightline sees: whether two points are in sight of each other.
#include "../hits.h"
#include "../picture/marks.h"
#include "../picture/scenery.h"

typedef struct sight_line {
  sl_vec2 from, to;
  sl_filter filter;
  bool clear;
} sight_line;

static bool look(map *m, const query *q, sight_line *line, problem *why) {
  sl_level_marker from, to;
  if (!map_find_origin(m, q, OPT_FROM, &from, why) || !map_find_place(m, q, OPT_TO, &to, why) ||
      !map_find_filter(m, q, &line->filter, why))
    return false;
  line->from = from.position;
  line->to = to.position;
  map_expect(m, 1, 0);
  line->clear = sl_sees(m->scene, line->from, line->to, &line->filter);
  return true;
}

/// What is in the way, for people. The ray's direction is rounded, so it may miss a mere graze.
static bool find_blocker(const map *m, const sight_line *line, sl_hit *hit) {
  sl_ray ray = sl_ray_along(line->from, stepped(line->to, line->from, -1));
  ray.range = hypot(ray.direction.x, ray.direction.y) * (1 + 1e-12);
  return !line->clear && sl_cast(m->scene, &ray, &line->filter, hit);
}

static void print_sight_line(const map *m, const sight_line *line) {
  sl_hit hit;
  if (find_blocker(m, line, &hit)) {
    printf("No: blocked by ");
    print_hit(m, &hit);
  } else puts(line->clear ? "Yes: the line of sight is clear." : "No: blocked.");
}

static void draw_sight_line(const request *r, const map *m, const sight_line *line) {
  sl_box focus = box_with_point((sl_box){line->from, line->from}, line->to);
  canvas c = canvas_open(r, m, focus);
  draw_ground(&c, m, &line->from);
  draw_walls(&c, m);
  rgb color = line->clear ? MINT : ROSE;
  sl_hit hit;
  bool stops = find_blocker(m, line, &hit);
  draw_beam(&c, line->from, stops ? hit.point : line->to, color, 1);
  if (stops) draw_dashes(&c, hit.point, line->to, SILVER);
  draw_source(&c, line->from, color);
  draw_point(&c, line->to, line->clear ? MINT : SILVER, 1.2);
  if (stops) draw_point(&c, hit.point, ROSE, 1);
  canvas_finish(&c);
}

static bool answer_sees(map *m, const query *q, writer *w, problem *why) {
  sight_line line;
  if (!look(m, q, &line, why)) return false;
  put_bool(w, "sees", line.clear);
  return true;
}

static void run_sees(const request *r) {
  check_picture_options(r, true);
  map m = map_open(r);
  sight_line line;
  problem why;
  if (!look(&m, &r->query, &line, &why)) quit(why.blame, "%s", why.text);
  if (r->of[OPT_JSON].given) printf("{\"sees\":%s}\n", line.clear ? "true" : "false");
  else print_sight_line(&m, &line);
  if (r->of[OPT_OUTPUT].given) draw_sight_line(r, &m, &line);
  map_close(&m);
}

static const option_use sees_options[] = {
    {OPT_FROM, "one point (default: the marker 'start')"}, {OPT_TO, "the other"}, {0}};

const command sees_command = {
    .name = "sees",
    .usage = "[MAP] --from X,Y --to X,Y [OPTION...]",
    .summary = "Whether one point is in sight of another",
    .details = "The exit code is 0 for either answer.\n",
    .examples = "  sightline sees --from start --to 500,300 -o sight.png\n"
                "  sightline sees level.tmx --from guard --to player --json\n"
                "  echo '{\"from\": [90, 80], \"to\": [500, 300]}' | sightline sees --stdin\n",
    .most_operands = 1,
    .options = {sees_options, question_options, json_options, picture_options, map_options},
    .run = run_sees,
    .answer = answer_sees};
