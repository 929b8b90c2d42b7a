// Opens a level, and turns its structs into plain numbers, so that JavaScript knows no layout.
// js/src/levels/copy.ts reads the record in the same order. Texts and arrays go as their addresses.
#include "../glue.h"

#include <sightline_levels.h>
#include <stdlib.h>

#define AT(pointer) address_number(pointer)
#define PROPERTIES(list) AT((list).items), (list).count

double record[64];

EXPORT double *record_address(void) { return record; }

static sl_level_error last_error;

// Takes the next of several texts that lie end to end.
static const char *take_text(const char **texts) {
  const char *text = *texts;
  *texts += strlen(text) + 1;
  return text;
}

// `texts` are the path, the level, the project, and then the layers and the properties; they are
// copied first, as their buffer is soon reused. A channel below 0, or a tolerance that is NaN, is
// left to the reader. On failure the record has the fault and its message.
EXPORT sl_level *open_level(const char *texts, size_t size, size_t layers, size_t properties,
                            bool allow_empty, bool tiles_as_polygons, bool in_world,
                            sl_level_coordinates coordinates, int channel, double tolerance) {
  const char **names = (const char **)malloc((layers + properties) * sizeof *names + size + 1);
  if (!names) __builtin_trap();
  const char *at = memcpy((void *)(names + layers + properties), texts, size + 1);
  const char *path = take_text(&at), *level = take_text(&at), *project = take_text(&at);
  for (size_t i = 0; i < layers + properties; i++) names[i] = take_text(&at);
  sl_trace_channel chosen_channel = (sl_trace_channel)channel;
  sl_level_options options = {.level = *level ? level : NULL,
                              .layers = names,
                              .layer_count = layers,
                              .properties = names + layers,
                              .property_count = properties,
                              .allow_empty = allow_empty,
                              .tiles_as_polygons = tiles_as_polygons,
                              .in_world = in_world,
                              .project = *project ? project : NULL,
                              .coordinates = coordinates,
                              .trace_channel = channel < 0 ? NULL : &chosen_channel,
                              .trace_tolerance = isnan(tolerance) ? NULL : &tolerance};
  sl_level *opened = sl_level_open(path, &options, &last_error);
  free((void *)names);
  PUT(record, last_error.fault, AT(last_error.message));
  return opened;
}

EXPORT void close_level(sl_level *level) { sl_level_destroy(level); }

static double *put_place(double *at, sl_level_place place) {
  return PUT(at, place.position.x, place.position.y, place.size.x, place.size.y, place.depth);
}

EXPORT void get_level(const sl_level *level) {
  const sl_level_marker *start = sl_level_find_start(level);
  double *at = PUT(record, AT(level->format), AT(level->rule), AT(level->name), level->cell_size,
                   PROPERTIES(level->properties), AT(level->picture), level->picture_size);
  at = PUT(put_place(at, level->place), level->projection.geographic, level->projection.origin.x,
           level->projection.origin.y, start ? (double)(start - level->markers) : -1);
  PUT(at, level->object_count, level->obstacle_count, level->marker_count, level->layer_count,
      level->level_count, level->warning_count);
}

static double *put_shape(double *at, const sl_shape *shape) {
  return PUT(at, shape->kind, AT(sl_shape_points(shape)), shape->count, shape->radius,
             AT(shape->ring_ends), shape->ring_count);
}

static double index_number(size_t index) {
  return index == SL_LEVEL_NO_OBJECT ? -1 : (double)index;
}

EXPORT void get_object(const sl_level *level, size_t index) {
  const sl_level_object *o = &level->objects[index];
  double *at = PUT(record, AT(o->id), o->id_is_number, AT(o->name), AT(o->class_name), AT(o->layer),
                   o->solid, o->position.x, o->position.y, o->size.x, o->size.y, o->angle, o->tile,
                   PROPERTIES(o->properties));
  put_shape(at, &o->shape);
}

EXPORT void get_obstacle(const sl_level *level, size_t index) {
  const sl_level_obstacle *o = &level->obstacles[index];
  double *at = PUT(record, index_number(o->object), AT(o->name), AT(o->class_name), AT(o->layer),
                   PROPERTIES(o->properties), o->options.layers, o->options.room,
                   o->options.one_way, o->options.moving, AT(o->texture), o->base, o->height,
                   o->color, o->position.x, o->position.y, o->is_tiles);
  if (o->is_tiles)
    PUT(at, o->tiles.columns, o->tiles.rows, o->tiles.cell_size.x, o->tiles.cell_size.y,
        AT(o->tiles.solid), AT(o->tile_numbers), o->tile_stride);
  else put_shape(PUT(at, sl_level_tile_at(o, 0)), &o->shape);
}

EXPORT void get_marker(const sl_level *level, size_t index) {
  const sl_level_marker *m = &level->markers[index];
  PUT(record, m->object, AT(m->name), m->position.x, m->position.y, m->angle, m->is_light, m->range,
      m->color);
}

EXPORT void get_layer(const sl_level *level, size_t index) {
  const sl_level_layer *l = &level->layers[index];
  PUT(record, AT(l->name), AT(l->kind), AT(l->class_name), PROPERTIES(l->properties), l->items,
      l->solid, l->origin.x, l->origin.y, l->cell_size.x, l->cell_size.y, l->chunk_count,
      l->tile_count);
}

EXPORT void get_chunk(const sl_level *level, size_t layer, size_t index) {
  const sl_level_chunk *c = &level->layers[layer].chunks[index];
  PUT(record, (double)c->column, (double)c->row, c->columns, c->rows, AT(c->tile_numbers));
}

EXPORT void get_tile(const sl_level *level, size_t layer, size_t index) {
  const sl_level_tile *t = &level->layers[layer].tiles[index];
  PUT(record, t->number, t->solid, AT(t->class_name), PROPERTIES(t->properties), AT(t->art.path),
      t->art.x, t->art.y, t->art.width, t->art.height);
}

EXPORT void get_listed_level(const sl_level *level, size_t index) {
  put_place(PUT(record, AT(level->level_names[index])), level->level_places[index]);
}

EXPORT const char *get_warning(const sl_level *level, size_t index) {
  return level->warnings[index];
}

EXPORT const char *property_name(const sl_level_property *items, size_t index) {
  return items[index].name;
}
EXPORT const char *property_value(const sl_level_property *items, size_t index) {
  return items[index].value;
}
EXPORT bool property_is_json(const sl_level_property *items, size_t index) {
  return items[index].is_json;
}

EXPORT void project_point(bool backwards, double longitude, double latitude, double x, double y) {
  sl_level_projection projection = {true, {longitude, latitude}};
  sl_vec2 point = (backwards ? sl_level_unproject : sl_level_project)(projection, XY(x, y));
  PUT(record, point.x, point.y);
}
