// sightline info: what a level holds, and what was taken as solid.
#include "../picture/backdrop.h"
#include "../picture/marks.h"
#include "../picture/scenery.h"
#include "../writer.h"

/// People are shown this many of a long list; JSON has them all.
enum { MOST_LISTED = 40 };

static void count_edge(void *count, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  (void)a, (void)b, (void)edge;
  ++*(size_t *)count;
}

/// As people would count them: a circle is one, and so is a straight run of tiles.
static size_t edges_in(const map *m) {
  size_t total = 0;
  for (size_t i = 0; i < m->level->obstacle_count; i++) {
    const sl_level_obstacle *o = &m->level->obstacles[i];
    if (!o->is_tiles && o->shape.kind == SL_CIRCLE) total++;
    else require(sl_scene_each_edge(m->scene, m->ids[i], count_edge, &total), m->name);
  }
  return total;
}

// ---- JSON ----

static void put_names(writer *w, const char *key, const char *const *names, size_t count) {
  put_open(w, key, '[');
  for (size_t i = 0; i < count; i++) put_text(w, NULL, names[i]);
  put_close(w, ']');
}

static void put_layers(writer *w, const sl_level *level) {
  put_open(w, "layers", '[');
  for (size_t i = 0; i < level->layer_count; i++) {
    put_open(w, NULL, '{');
    put_text(w, "name", level->layers[i].name);
    put_text(w, "kind", level->layers[i].kind);
    put_count(w, "items", level->layers[i].items);
    put_count(w, "solid", level->layers[i].solid);
    put_close(w, '}');
  }
  put_close(w, ']');
}

static void put_markers(writer *w, const sl_level *level) {
  put_open(w, "markers", '[');
  for (size_t i = 0; i < level->marker_count; i++) {
    put_open(w, NULL, '{');
    put_text(w, "name", level->markers[i].name);
    put_point(w, "at", sl_level_unproject(level->projection, level->markers[i].position));
    put_bool(w, "light", level->markers[i].is_light);
    put_close(w, '}');
  }
  put_close(w, ']');
}

static void put_properties(writer *w, const char *key, sl_level_properties properties) {
  put_open(w, key, '{');
  for (size_t i = 0; i < properties.count; i++) {
    const sl_level_property *property = &properties.items[i];
    put_key(w, property->name);
    (property->is_json ? put_raw : put_text)(w, NULL, property->value);
  }
  put_close(w, '}');
}

static void put_objects(writer *w, const map *m) {
  put_open(w, "objects", '[');
  for (size_t i = 0; i < m->level->object_count; i++) {
    const sl_level_object *object = &m->level->objects[i];
    put_open(w, NULL, '{');
    if (*object->id) (object->id_is_number ? put_raw : put_text)(w, "id", object->id);
    put_text(w, "name", object->name);
    put_text(w, "class", object->class_name);
    put_text(w, "layer", object->layer);
    put_bool(w, "solid", object->solid);
    put_point(w, "at", map_place(m, object->position));
    put_point(w, "size", object->size);
    put_properties(w, "properties", object->properties);
    put_close(w, '}');
  }
  put_close(w, ']');
}

static void put_place(writer *w, const char *key, sl_level_place place) {
  put_open(w, key, '{');
  put_point(w, "at", place.position);
  put_point(w, "size", place.size);
  put_number(w, "depth", place.depth);
  put_close(w, '}');
}

/// In the user's coordinates.
static sl_box bounds_of(const map *m) {
  if (box_extent(m->summary.bounds) < 0) return m->summary.bounds;
  sl_vec2 corner = map_place(m, m->summary.bounds.min);
  return box_with_point((sl_box){corner, corner}, map_place(m, m->summary.bounds.max));
}

static void put_bounds(writer *w, sl_box bounds) {
  if (box_extent(bounds) < 0) {
    put_raw(w, "bounds", "null");
    return;
  }
  double sides[] = {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y};
  put_open(w, "bounds", '[');
  for (size_t i = 0; i < 4; i++) put_number(w, NULL, sides[i]);
  put_close(w, ']');
}

static void put_info(const map *m) {
  const sl_level *level = m->level;
  writer w = {0};
  put_open(&w, NULL, '{');
  put_count(&w, "obstacles", m->summary.obstacles);
  put_count(&w, "edges", edges_in(m));
  put_bounds(&w, bounds_of(m));
  put_text(&w, "coordinates", level->projection.geographic ? "degrees" : "flat");
  put_text(&w, "format", level->format);
  put_text(&w, "rule", level->rule);
  put_layers(&w, level);
  put_names(&w, "properties", level->property_names, level->property_count);
  put_markers(&w, level);
  put_objects(&w, m);
  put_text(&w, "level", level->name);
  put_place(&w, "place", level->place);
  put_properties(&w, "level_properties", level->properties);
  put_names(&w, "levels", level->level_names, level->level_count);
  put_names(&w, "warnings", level->warnings, level->warning_count);
  put_end(&w);
  writer_flush(&w);
}

// ---- For people ----

static void start_row(const char *heading, const char *text) {
  printf("%-12s", heading);
  print_plain(stdout, text);
}

static void print_names(const char *heading, const char *const *names, size_t count) {
  if (count == 0) return;
  start_row(heading, names[0]);
  for (size_t i = 1; i < count && i < MOST_LISTED; i++) {
    printf(", ");
    print_plain(stdout, names[i]);
  }
  if (count > MOST_LISTED) printf(" and %zu more", count - MOST_LISTED);
  putchar('\n');
}

static void print_layers(const sl_level *level) {
  for (size_t i = 0; i < level->layer_count; i++) {
    const sl_level_layer *layer = &level->layers[i];
    start_row(i ? "" : "Layers", *layer->name ? layer->name : "-");
    printf(" (%s): %zu of %zu solid\n", layer->kind, layer->solid, layer->items);
  }
}

static void print_markers(const sl_level *level) {
  for (size_t i = 0; i < level->marker_count && i < MOST_LISTED; i++) {
    const sl_level_marker *marker = &level->markers[i];
    start_row(i ? "" : "Markers", marker->name);
    sl_vec2 at = sl_level_unproject(level->projection, marker->position);
    printf(" at %.10g,%.10g%s\n", at.x, at.y, marker->is_light ? " (a light)" : "");
  }
  if (level->marker_count > MOST_LISTED)
    printf("%-12sand %zu more\n", "", level->marker_count - MOST_LISTED);
}

static void print_info(const map *m) {
  const sl_level *level = m->level;
  sl_box bounds = bounds_of(m);
  printf("Format      %s%s\n", level->format,
         level->projection.geographic ? ", in longitude and latitude; distances are metres" : "");
  print_names("Level", &level->name, *level->name ? 1 : 0);
  if (*level->name)
    printf("In world    at %.10g,%.10g, depth %d\n", level->place.position.x,
           level->place.position.y, level->place.depth);
  print_names("Solid", &level->rule, 1);
  printf("Obstacles   %zu\nEdges       %zu\n", m->summary.obstacles, edges_in(m));
  if (box_extent(bounds) >= 0)
    printf("Bounds      %.10g,%.10g to %.10g,%.10g\n", bounds.min.x, bounds.min.y, bounds.max.x,
           bounds.max.y);
  if (level->object_count) printf("Objects     %zu\n", level->object_count);
  print_layers(level);
  print_names("Properties", level->property_names, level->property_count);
  print_markers(level);
  print_names("Levels", level->level_names, level->level_count);
}

static void draw_plan(const request *r, const map *m) {
  const sl_level_marker *markers = m->level->markers;
  size_t count = m->level->marker_count;
  sl_box whole = m->summary.bounds;
  for (size_t i = 0; i < count; i++) whole = box_with_point(whole, markers[i].position);
  canvas c = canvas_open(r, m, whole);
  draw_ground(&c, m, NULL);
  draw_open_objects(&c, m->level);
  draw_walls(&c, m);
  for (size_t i = 0; i < count; i++) {
    draw_point(&c, markers[i].position, markers[i].is_light ? AMBER : MINT, 0.7);
    if (count <= MOST_LISTED) draw_label(&c, markers[i].position, markers[i].name, SILVER);
  }
  canvas_finish(&c);
}

static void run_info(const request *r) {
  check_picture_options(r, true);
  const char *source = r->operands[0];
  map m = map_of_level(level_open(r, source, (sl_level_options){.allow_empty = true}), source);
  if (r->of[OPT_JSON].given) put_info(&m);
  else print_info(&m);
  if (r->of[OPT_OUTPUT].given) draw_plan(r, &m);
  map_close(&m);
}

const command info_command = {
    .name = "info",
    .usage = "[MAP] [OPTION...]",
    .summary = "What a level holds, and what counts as solid",
    .details = "It lists the layers, properties, markers and levels that other options can name.\n",
    .examples = "  sightline info level.tmx\n"
                "  sightline info level.tmx --layer Walls -o walls.png\n"
                "  sightline info world.ldtk --level Cave --json\n",
    .most_operands = 1,
    .options = {json_options, picture_options, map_options},
    .run = run_info};
