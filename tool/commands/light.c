// sightline light: what can be seen from a point.
#include "../picture/lighting.h"
#include "../picture/marks.h"
#include "../writer.h"

#include <stdlib.h>
#include <strings.h>

// ---- From options to lamps ----

/// A number among the marker's properties, read as the option of that name would be.
static value property_value(const sl_level_marker *marker, option_id id) {
  const char *text = sl_level_find_property(marker->properties, option_specs[id].name);
  value v = {0};
  problem why;
  return text && value_from_text(id, text, &v, &why) ? v : (value){0};
}

/// The marker supplies what the options leave out.
static bool lamp_at(const map *m, const sl_level_marker *marker, const query *q, size_t number,
                    lamp *l, problem *why) {
  value fov = property_value(marker, OPT_FOV), soft = property_value(marker, OPT_SOFT);
  *l = (lamp){.eye = sl_eye_at(marker->position),
              .is_clipped = q->of[OPT_CLIP].given,
              .clip = map_box(m, &q->of[OPT_CLIP]),
              .color = marker->color ? marker->color : nth_color(number),
              .softness = number_or(&q->of[OPT_SOFT], number_or(&soft, 0))};
  l->eye.range = number_or(&q->of[OPT_RANGE], marker->range);
  l->eye.angle = radians_or(&q->of[OPT_ANGLE], marker->angle);
  l->eye.fov = radians_or(&q->of[OPT_FOV], radians_or(&fov, 2 * SL_PI));
  const char *color = q->of[OPT_COLOR].text;
  if (color && !sl_level_parse_color(color, &l->color))
    return refuse(why, BAD_USAGE, "color takes a name or #RRGGBB, not '%s'", color);
  const value *depth = &q->of[OPT_DEPTH];
  if (depth->text && strcasecmp(depth->text, "whole") != 0)
    return refuse(why, BAD_USAGE, "depth takes a distance or 'whole', not '%s'", depth->text);
  l->wall_depth = depth->text ? SL_UNLIMITED : number_or(depth, SL_AUTO);
  l->lists_cells = q->of[OPT_CELLS].given;
  l->has_probe = q->of[OPT_TO].given;
  sl_level_marker probe = {0};
  if (l->has_probe && !map_find_place(m, q, OPT_TO, &probe, why)) return false;
  l->probe = probe.position;
  return map_find_filter(m, q, &l->filter, why);
}

static bool lamp_of(const map *m, const query *q, size_t number, lamp *l, problem *why) {
  sl_level_marker marker;
  return map_find_origin(m, q, OPT_AT, &marker, why) && lamp_at(m, &marker, q, number, l, why);
}

/// One for each --at; or else the level's own lights; or else one at its start or in the open.
static size_t gather_lamps(const request *r, const map *m, lamp *lamps) {
  size_t count = 0;
  problem why;
  for (; count < r->eye_count; count++)
    if (!lamp_of(m, &r->eyes[count], count, &lamps[count], &why)) quit(why.blame, "%s", why.text);
  for (size_t i = 0; i < m->level->marker_count && r->eye_count == 0; i++) {
    const sl_level_marker *marker = &m->level->markers[i];
    if (!marker->is_light) continue;
    if (!lamp_at(m, marker, &r->query, count, &lamps[count], &why)) quit(why.blame, "%s", why.text);
    map_check_eye(m, marker->position, &lamps[count].filter);
    count++;
  }
  if (count > 0 && r->eye_count == 0 && r->operand_count > 0)
    warn("with no --at, the level's own %s used", count == 1 ? "light is" : "lights are");
  if (count == 0 && !lamp_of(m, &r->query, 0, &lamps[count++], &why))
    quit(why.blame, "%s", why.text);
  return count;
}

// ---- Answers ----

static int by_value(const void *a, const void *b) {
  sl_id x = *(const sl_id *)a, y = *(const sl_id *)b;
  return (x > y) - (x < y);
}

/// The file's indexes of the obstacles that bound the region, in order. The caller frees them.
static sl_id *bounding_obstacles(const map *m, size_t *count) {
  sl_id *found = resized(NULL, sl_region_count(m->region), sizeof *found);
  *count = sl_region_obstacles(m->region, found, sl_region_count(m->region));
  for (size_t i = 0; i < *count; i++) found[i] = map_index_of(m, found[i]);
  qsort(found, *count, sizeof *found, by_value);
  return found;
}

static double share_at_probe(const map *m, const lamp *l) {
  sl_painter *painter = allocated(sl_painter_create(NULL));
  sl_light_mesh *mesh = allocated(sl_light_mesh_create(NULL));
  sl_light light = light_of(m, l);
  // With no limit, the light would end at the map's own bounds.
  sl_box around = box_with_point(box_with_point(m->summary.bounds, l->eye.position), l->probe);
  double margin = box_extent(around);
  around = (sl_box){{fmax(around.min.x - margin, -SL_MAX_COORDINATE),
                     fmax(around.min.y - margin, -SL_MAX_COORDINATE)},
                    {fmin(around.max.x + margin, SL_MAX_COORDINATE),
                     fmin(around.max.y + margin, SL_MAX_COORDINATE)}};
  if (!light.eye.clip) light.eye.clip = &around;
  require(sl_trace_light(painter, m->scene, &light, mesh), "light");
  double share = sl_light_mesh_share(mesh, l->probe);
  sl_light_mesh_destroy(mesh);
  sl_painter_destroy(painter);
  return share;
}

/// The cells in sight of the obstacle at `index`, or NULL if that is no grid. The caller frees
/// them.
static sl_cell_list *cells_in_sight(const map *m, const lamp *l, size_t index, uint32_t *columns) {
  sl_obstacle_info info;
  if (sl_scene_get(m->scene, m->ids[index], &info) != SL_OK || !info.is_tiles) return NULL;
  *columns = info.tiles.columns;
  sl_cell_list *list = allocated(sl_cell_list_create(NULL));
  sl_light light = light_of(m, l);
  require(sl_visible_cells(m->scene, m->ids[index], &light.eye, &l->filter, list), "cells");
  return list;
}

static void put_cells(writer *w, const map *m, const lamp *l) {
  put_open(w, "grids", '[');
  for (size_t i = 0; i < m->level->obstacle_count; i++) {
    uint32_t columns = 0;
    sl_cell_list *list = cells_in_sight(m, l, i, &columns);
    if (!list) continue;
    put_open(w, NULL, '{');
    put_count(w, "obstacle", i);
    put_count(w, "columns", columns);
    put_open(w, "cells", '[');
    for (size_t k = 0; k < sl_cell_list_count(list); k++)
      put_count(w, NULL, sl_cell_list_cells(list)[k]);
    put_close(w, ']');
    put_close(w, '}');
    sl_cell_list_destroy(list);
  }
  put_close(w, ']');
}

static void print_cells(const map *m, const lamp *l) {
  size_t grids = 0;
  for (size_t i = 0; i < m->level->obstacle_count; i++) {
    uint32_t columns = 0;
    sl_cell_list *list = cells_in_sight(m, l, i, &columns);
    if (!list) continue;
    grids++;
    printf("Cells in sight: %zu of ", sl_cell_list_count(list));
    map_print_obstacle(m, i);
    printf(".\n");
    sl_cell_list_destroy(list);
  }
  if (grids == 0) printf("The map has no tile grid, and so no cells.\n");
}

static void put_region(writer *w, const map *m, const lamp *l) {
  put_point(w, "at", map_place(m, sl_region_eye(m->region).position));
  put_number(w, "area", sl_region_area(m->region));
  const sl_vec2 *points = sl_region_points(m->region);
  size_t count = sl_region_count(m->region);
  put_open(w, "points", '[');
  for (size_t i = 0; i < count; i++) put_point(w, NULL, map_place(m, points[i]));
  put_close(w, ']');
  sl_id *indexes = bounding_obstacles(m, &count);
  put_open(w, "obstacles", '[');
  for (size_t i = 0; i < count; i++) put_count(w, NULL, (size_t)indexes[i]);
  put_close(w, ']');
  free(indexes);
  if (l->has_probe) put_number(w, "share", share_at_probe(m, l));
  if (l->lists_cells) put_cells(w, m, l);
}

static void put_lamps(map *m, const lamp *lamps, size_t count) {
  writer w = {0};
  require(shine(m, &lamps[0]), "light");
  put_open(&w, NULL, '{');
  put_region(&w, m, &lamps[0]);
  if (count > 1) {
    put_open(&w, "lights", '[');
    for (size_t i = 0; i < count; i++) {
      require(shine(m, &lamps[i]), "light");
      put_open(&w, NULL, '{');
      put_region(&w, m, &lamps[i]);
      put_close(&w, '}');
    }
    put_close(&w, ']');
  }
  put_end(&w);
  writer_flush(&w);
}

static void print_lamp(map *m, const lamp *l) {
  require(shine(m, l), "light");
  size_t count = 0;
  free(bounding_obstacles(m, &count));
  sl_vec2 at = map_place(m, l->eye.position);
  printf("From %.10g,%.10g: an area of %.10g, with %zu corners, bounded by %zu obstacle%s.\n", at.x,
         at.y, sl_region_area(m->region), sl_region_count(m->region), count, count == 1 ? "" : "s");
  if (l->has_probe) printf("The share of the light at --to is %.3g.\n", share_at_probe(m, l));
  if (l->lists_cells) print_cells(m, l);
}

static bool answer_light(map *m, const query *q, writer *w, problem *why) {
  lamp l;
  if (!lamp_of(m, q, 0, &l, why)) return false;
  map_expect(m, 0, 1);
  sl_status status = shine(m, &l);
  if (status != SL_OK) return refuse(why, BAD_INPUT, "%s", sl_status_text(status));
  put_region(w, m, &l);
  return true;
}

static void run_light(const request *r) {
  check_picture_options(r, true);
  // Someone who only asks for a picture gets one, with the warning that nothing is solid.
  sl_level_options options = {.allow_empty = r->of[OPT_OUTPUT].given && r->eye_count == 0};
  map m = map_of_level(level_open(r, r->operands[0], options), r->operands[0]);
  lamp *lamps = resized(NULL, r->eye_count + m.level->marker_count + 1, sizeof *lamps);
  size_t count = gather_lamps(r, &m, lamps);
  map_expect(&m, 0, count);
  if (r->of[OPT_JSON].given) put_lamps(&m, lamps, count);
  else
    for (size_t i = 0; i < count; i++) print_lamp(&m, &lamps[i]);
  if (r->of[OPT_OUTPUT].given) {
    canvas c = canvas_open(r, &m, lit_bounds(&m, lamps, count));
    draw_lit_map(&c, &m, lamps, count);
    if (r->of[OPT_FOG].given) draw_fog(&c, &m, lamps, count);
    canvas_finish(&c);
  }
  free(lamps);
  map_close(&m);
}

static const option_use light_options[] = {
    {OPT_AT, "where a light is; may be repeated"},
    {OPT_RANGE, "how far it reaches (default: no limit)"},
    {OPT_ANGLE, "the middle of its cone"},
    {OPT_FOV, "the cone's whole width (default: 360)"},
    {OPT_CLIP, "cut the region to this box"},
    {OPT_COLOR, "its colour in the picture: a name or #RRGGBB"},
    {OPT_SOFT, "its size in the picture, which softens shadows"},
    {OPT_DEPTH, "how far it shows walls (default: about a tile)"},
    {OPT_TO, "also give the share of the light that reaches this point"},
    {OPT_CELLS, "also give the cells of each tile grid that are in sight"},
    {OPT_FOG, "black out all that no light reaches, in the picture"},
    {0}};

const command light_command = {
    .name = "light",
    .usage = "[MAP] [--at X,Y] [OPTION...]",
    .summary = "What can be seen, or lit, from a point",
    .details = "A light's options follow its --at; those before the first --at hold for all.\n"
               "With no --at, it uses the level's own lights, its start, or an open place.\n",
    .examples = "  sightline light -o light.png\n"
                "  sightline light --at start --angle 20 --fov 70 --json\n"
                "  sightline light --soft 6 -o soft.png\n"
                "  sightline light level.tmx --range 300 --at 90,80 --color orange \\\n"
                "      --at 400,260 --color '#40a0ff' -o two.svg\n"
                "  echo '{\"at\": \"start\", \"range\": 150}' | sightline light --stdin\n",
    .most_operands = 1,
    .many_eyes = true,
    .options = {light_options, question_options, json_options, picture_options, map_options},
    .run = run_light,
    .answer = answer_light};
