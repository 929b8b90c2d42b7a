#include "map.h"

#include "eye.h"
#include "output.h"
#include "picture/framing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

// ---- Progress ----

typedef struct progress {
  double next_time; ///< A load that ends before the first one shows nothing.
  bool shown;
} progress;

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void show_progress(void *context, const char *stage, double fraction) {
  progress *p = context;
  if (seconds_now() < p->next_time) return;
  fprintf(stderr, "\r\033[K%s: %.0f%%", stage, 100 * fraction);
  *p = (progress){seconds_now() + 0.1, true};
}

// ---- Opening ----

bool is_geometry_text(const char *source) {
  if (access(source, F_OK) == 0) return false;
  // A missing file may have brackets in its name too, but it ends with an extension.
  const char *dot = strrchr(source, '.');
  if (dot && isalpha((unsigned char)dot[1]) && !strpbrk(dot, ")} ")) return false;
  return strpbrk(source, "({") || strcasestr(source, " EMPTY");
}

static const char *name_of(const char *source) {
  if (!source) return "the demo level";
  return is_geometry_text(source) ? "the text given" : source;
}

/// The option's place among the words, from 1; 0 if it is not given.
static int choice_of(const request *r, option_id id, const char *const *words, int count) {
  const char *text = r->of[id].text;
  for (int i = 0; text && i < count; i++)
    if (strcasecmp(text, words[i]) == 0) return i + 1;
  if (text)
    quit(BAD_USAGE, "--%s takes %s, not '%s'", option_specs[id].name, option_specs[id].form, text);
  return 0;
}

static void add_map_options(const request *r, sl_level_options *options) {
  static const sl_trace_channel channels[] = {SL_TRACE_ALPHA, SL_TRACE_DARKNESS,
                                              SL_TRACE_LIGHTNESS};
  options->level = r->of[OPT_LEVEL].text;
  options->layers = r->layers.names;
  options->layer_count = r->layers.count;
  options->properties = r->properties.names;
  options->property_count = r->properties.count;
  options->in_world = r->of[OPT_WORLD].given;
  options->project = r->of[OPT_PROJECT].text;
  options->coordinates =
      (sl_level_coordinates)choice_of(r, OPT_COORDINATES, (const char *[]){"flat", "degrees"}, 2);
  int channel = choice_of(r, OPT_TRACE, (const char *[]){"alpha", "dark", "light"}, 3);
  options->trace_channel = channel ? &channels[channel - 1] : NULL;
  options->trace_tolerance = r->of[OPT_TOLERANCE].given ? r->of[OPT_TOLERANCE].numbers : NULL;
}

static sl_level *open_demo(const request *r) {
  for (const option_use *use = map_options; use->help; use++)
    if (r->of[use->id].given) quit(BAD_USAGE, "--%s needs a map file", option_specs[use->id].name);
  protect_from_demo(r->of[OPT_OUTPUT].text);
  return allocated(sl_level_demo());
}

sl_level *level_open(const request *r, const char *source, sl_level_options options) {
  if (!source) return open_demo(r);
  add_map_options(r, &options);
  progress shown = {.next_time = seconds_now() + 0.2};
  options.progress = isatty(STDERR_FILENO) ? show_progress : NULL;
  options.progress_context = &shown;
  sl_level_error error;
  sl_level *level = is_geometry_text(source)
                        ? sl_level_read(source, strlen(source), name_of(source), &options, &error)
                        : sl_level_open(source, &options, &error);
  if (shown.shown) fputs("\r\033[K", stderr);
  if (!level) quit(BAD_INPUT, "%s", error.message);
  protect_sources(r->of[OPT_OUTPUT].text, level);
  for (size_t i = 0; i < level->warning_count; i++) warn("warning: %s", level->warnings[i]);
  return level;
}

map map_of_level(sl_level *level, const char *source) {
  map m = {.name = name_of(source), .level = level};
  m.scene = allocated(sl_scene_create(NULL));
  m.ids = resized(NULL, level->obstacle_count, sizeof *m.ids);
  m.region = allocated(sl_region_create(NULL));
  m.fan = allocated(sl_fan_create(NULL));
  require(sl_level_add_to_scene(level, m.scene, m.ids), m.name);
  m.summary = sl_scene_summarize(m.scene);
  return m;
}

map map_open(const request *r) {
  map m = map_of_level(level_open(r, r->operands[0], (sl_level_options){0}), r->operands[0]);
  m.is_quiet = r->of[OPT_STDIN].given;
  return m;
}

void map_close(map *m) {
  for (size_t i = 0; m->prepared && i < m->level->obstacle_count; i++)
    sl_shape_destroy(m->prepared[i]);
  free((void *)m->prepared);
  free(m->hits);
  free(m->ids);
  sl_fan_destroy(m->fan);
  sl_pathfinder_destroy(m->pathfinder);
  sl_region_destroy(m->region);
  sl_scene_destroy(m->scene);
  sl_level_destroy(m->level);
}

void map_prepare_shapes(map *m) {
  enum { FEW_POINTS = 64 };
  m->prepared = (sl_shape **)resized(NULL, m->level->obstacle_count, sizeof(sl_shape *));
  for (size_t i = 0; i < m->level->obstacle_count; i++) {
    const sl_shape *shape = &m->level->obstacles[i].shape;
    m->prepared[i] = shape->count > FEW_POINTS ? allocated(sl_shape_prepare(shape, NULL)) : NULL;
  }
}

const sl_shape *shape_in(const map *m, size_t index) {
  return m->prepared && m->prepared[index] ? m->prepared[index] : &m->level->obstacles[index].shape;
}

// What optimising saves on a region, and what it costs for each edge, in what it saves on a ray.
enum { REGION_WORK = 120, EDGE_WORK = 4 };

void map_expect(map *m, size_t rays, size_t regions) {
  size_t price = m->summary.loose_edges * EDGE_WORK + REGION_WORK;
  if (m->work > price) return;
  m->work += rays + regions * REGION_WORK;
  // If memory is too short for it, the answers are merely slower.
  if (m->work > price) (void)sl_scene_optimize(m->scene);
}

// ---- Names ----

size_t map_index_of(const map *m, sl_id id) {
  sl_obstacle_info info;
  require(sl_scene_get(m->scene, id, &info), m->name);
  return (size_t)info.options.user;
}

sl_box map_box(const map *m, const value *v) {
  sl_box given = box_of(v);
  sl_vec2 corner = sl_level_project(m->level->projection, given.min);
  return box_with_point((sl_box){corner, corner},
                        sl_level_project(m->level->projection, given.max));
}

static sl_level_marker bare_marker(sl_vec2 position) {
  return (sl_level_marker){
      .name = "", .position = position, .range = SL_UNLIMITED, .object = SL_LEVEL_NO_OBJECT};
}

void map_check_eye(const map *m, sl_vec2 eye, const sl_filter *filter) {
  if (m->is_quiet || !is_inside_solid(m, eye, filter)) return;
  sl_id id = SL_NO_ID;
  if (sl_obstacles_at(m->scene, eye, filter, &id, 1) == 0) return;
  sl_vec2 at = map_place(m, eye);
  warn("warning: %.10g,%.10g is inside a solid (obstacle %zu), so only its inside is in sight",
       at.x, at.y, map_index_of(m, id));
}

bool map_find_place(const map *m, const query *q, option_id id, sl_level_marker *place,
                    problem *why) {
  const value *v = &q->of[id];
  const char *option = option_specs[id].name;
  if (!v->given) return refuse(why, BAD_USAGE, "'%s' is missing: give X,Y or a marker", option);
  if (!v->text) {
    sl_level_projection projection = m->level->projection;
    *place = bare_marker(sl_level_project(projection, vector_of(v)));
    return !projection.geographic || (fabs(v->numbers[0]) <= 180 && fabs(v->numbers[1]) <= 90) ||
           refuse(why, BAD_INPUT, "%s must be LONGITUDE,LATITUDE, as %s is in degrees", option,
                  m->name);
  }
  const sl_level_marker *marker = sl_level_find_marker(m->level, v->text);
  if (marker) *place = *marker;
  return marker ||
         refuse(why, m->level->marker_count ? BAD_INPUT : BAD_USAGE,
                "%s '%s' is neither X,Y nor a marker in %s ('sightline info' lists markers)",
                option, v->text, m->name);
}

/// The place to take if the option is missing; false if there is none.
static bool choose_origin(const map *m, option_id id, sl_level_marker *place) {
  const sl_level_marker *start = sl_level_find_start(m->level);
  bool may_guess = id == OPT_AT && !m->is_quiet;
  if (start && may_guess && is_inside_solid(m, start->position, NULL)) {
    warn("warning: the marker \"%s\" is inside a solid", start->name);
    start = NULL;
  }
  if (start) {
    *place = *start;
    if (!m->is_quiet && strcmp(start->name, "start") != 0)
      warn("with no --%s, the marker \"%s\" is used", option_specs[id].name, start->name);
  } else if (may_guess) {
    *place = bare_marker((sl_vec2){0, 0});
    place->position = find_open_place(m, &place->angle);
    sl_vec2 at = map_place(m, place->position);
    warn("with no --at and no start to use, the open place %.10g,%.10g is used", at.x, at.y);
  }
  return start || may_guess;
}

bool map_find_origin(const map *m, const query *q, option_id id, sl_level_marker *place,
                     problem *why) {
  bool found =
      (!q->of[id].given && choose_origin(m, id, place)) || map_find_place(m, q, id, place, why);
  sl_filter filter;
  problem unused;
  if (found && !m->is_quiet && map_find_filter(m, q, &filter, &unused))
    map_check_eye(m, place->position, &filter);
  return found;
}

static size_t index_named(const sl_level *level, const char *name) {
  size_t i = 0;
  while (i < level->obstacle_count && strcasecmp(level->obstacles[i].name, name) != 0) i++;
  return i;
}

bool map_find_filter(const map *m, const query *q, sl_filter *filter, problem *why) {
  *filter = (sl_filter){.layers = (uint32_t)number_or(&q->of[OPT_MASK], 0)};
  const value *v = &q->of[OPT_IGNORE];
  if (!v->given) return true;
  size_t index = v->text ? index_named(m->level, v->text) : (size_t)v->numbers[0];
  if (index < m->level->obstacle_count) {
    filter->ignore = m->ids[index];
    return true;
  }
  if (v->text) return refuse(why, BAD_INPUT, "ignore: %s has no obstacle '%s'", m->name, v->text);
  return refuse(why, BAD_INPUT, "ignore: %s has no obstacle %zu", m->name, index);
}

void map_print_obstacle(const map *m, size_t index) {
  const char *name = m->level->obstacles[index].name;
  printf("obstacle %zu", index);
  if (!*name) return;
  printf(" \"");
  print_plain(stdout, name);
  putchar('"');
}
