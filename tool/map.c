#include "map.h"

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

sl_level *level_open(const request *r, const char *source, sl_level_options options) {
  options.level = r->of[OPT_LEVEL].text;
  options.layers = r->layers.names;
  options.layer_count = r->layers.count;
  options.properties = r->properties.names;
  options.property_count = r->properties.count;
  if (!source) {
    if (options.level || options.layer_count || options.property_count)
      quit(BAD_USAGE, "--layer, --property and --level need a map file");
    return allocated(sl_level_demo());
  }
  progress shown = {.next_time = seconds_now() + 0.2};
  options.progress = isatty(STDERR_FILENO) ? show_progress : NULL;
  options.progress_context = &shown;
  sl_level_error error;
  sl_level *level = is_geometry_text(source)
                        ? sl_level_read(source, strlen(source), name_of(source), &options, &error)
                        : sl_level_open(source, &options, &error);
  if (shown.shown) fputs("\r\033[K", stderr);
  if (!level) quit(BAD_INPUT, "%s", error.message);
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
  return map_of_level(level_open(r, r->operands[0], (sl_level_options){0}), r->operands[0]);
}

void map_close(map *m) {
  for (size_t i = 0; m->prepared && i < m->level->obstacle_count; i++)
    sl_shape_destroy(m->prepared[i]);
  free((void *)m->prepared);
  free(m->hits);
  free(m->ids);
  sl_fan_destroy(m->fan);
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

bool map_find_place(const map *m, const query *q, option_id id, sl_level_marker *place,
                    problem *why) {
  const value *v = &q->of[id];
  const char *option = option_specs[id].name;
  if (!v->given) return refuse(why, BAD_USAGE, "'%s' is missing: give X,Y or a marker", option);
  if (!v->text) {
    *place = (sl_level_marker){.name = "", .position = vector_of(v), .range = SL_UNLIMITED};
    return true;
  }
  const sl_level_marker *marker = sl_level_find_marker(m->level, v->text);
  if (marker) *place = *marker;
  return marker ||
         refuse(why, m->level->marker_count ? BAD_INPUT : BAD_USAGE,
                "%s '%s' is neither X,Y nor a marker in %s ('sightline info' lists markers)",
                option, v->text, m->name);
}

bool map_find_origin(const map *m, const query *q, option_id id, sl_level_marker *place,
                     problem *why) {
  const sl_level_marker *start = q->of[id].given ? NULL : sl_level_find_marker(m->level, "start");
  if (start) *place = *start;
  return start || map_find_place(m, q, id, place, why);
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
