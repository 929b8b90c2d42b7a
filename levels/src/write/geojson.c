// A whole level as GeoJSON, a feature a line, in the form that features/ reads back.
#include "write/feature.h"

// Grids are whole without their outlines, which past this size would be too much to read back.
enum { MOST_OUTLINE_POINTS = 1000000, FORMAT_VERSION = 2 };

typedef struct geojson_writer {
  GString *out;
  const sl_level *level;
  const char *folder;
  sl_notation notation;
  sl_load load;
  GHashTable *first_layers; // By name.
  size_t outline_points_left;
  bool outline_is_cut;
  size_t obstacle, marker; // The next of each to write.
} geojson_writer;

// ---- Geometry ----

static bool is_point(const sl_shape *shape) {
  return shape->count > 0 && (shape->kind == SL_POINT || shape->kind == SL_CIRCLE);
}

static const char *type_of(const sl_shape *shape) {
  if (is_point(shape)) return "Point";
  return shape->kind == SL_POLYGON ? "Polygon" : "LineString";
}

static void write_coordinates(geojson_writer *writer, const sl_shape *shape) {
  if (is_point(shape)) sl_write_point(writer->out, &writer->notation, sl_shape_points(shape)[0]);
  else sl_write_points(writer->out, &writer->notation, shape);
}

static void write_shape(geojson_writer *writer, const sl_shape *shape) {
  if (shape->count == 0) {
    g_string_append(writer->out, "null");
    return;
  }
  g_string_append_printf(writer->out, "{\"type\": \"%s\", \"coordinates\": ", type_of(shape));
  write_coordinates(writer, shape);
  g_string_append_c(writer->out, '}');
}

static bool are_of_one_type(const sl_level_object *parts, size_t count) {
  for (size_t i = 1; i < count; i++) {
    if (strcmp(type_of(&parts[i].shape), type_of(&parts->shape)) != 0) return false;
  }
  return true;
}

static void write_parts(geojson_writer *writer, const sl_level_object *parts, size_t count) {
  GString *out = writer->out;
  bool is_multi = are_of_one_type(parts, count);
  if (is_multi)
    g_string_append_printf(out, "{\"type\": \"Multi%s\", \"coordinates\": [",
                           type_of(&parts->shape));
  else g_string_append(out, "{\"type\": \"GeometryCollection\", \"geometries\": [");
  for (size_t i = 0; i < count; i++) {
    sl_write_comma(out);
    (is_multi ? write_coordinates : write_shape)(writer, &parts[i].shape);
  }
  g_string_append(out, "]}");
}

static bool write_patch(void *context, const sl_shape *patch) {
  geojson_writer *writer = context;
  writer->outline_is_cut = patch->count > writer->outline_points_left;
  if (writer->outline_is_cut) return false;
  writer->outline_points_left -= patch->count;
  sl_write_points(sl_write_comma(writer->out), &writer->notation, patch);
  return true;
}

static void write_outline(geojson_writer *writer, const sl_level_obstacle *grid) {
  size_t start = writer->out->len;
  g_string_append(writer->out, "{\"type\": \"MultiPolygon\", \"coordinates\": [");
  writer->outline_is_cut = false;
  sl_each_patch(grid, write_patch, writer);
  if (writer->outline_is_cut) g_string_truncate(writer->out, start);
  g_string_append(writer->out, writer->outline_is_cut ? "null" : "]}");
}

// ---- Features ----

static bool has_earlier_namesake(const geojson_writer *writer, size_t layer) {
  const sl_level *level = writer->level;
  return layer < level->layer_count &&
         g_hash_table_lookup(writer->first_layers, level->layers[layer].name) !=
             &level->layers[layer];
}

static void write_foreign_members(GString *out, sl_level_properties members) {
  for (size_t i = 0; i < members.count; i++) sl_write_property(out, members.items[i], NULL);
}

// Writes all but its geometry and its closing bracket.
static void begin_feature(geojson_writer *writer, sl_feature_parts *parts) {
  if (parts->obstacle && has_earlier_namesake(writer, parts->obstacle->layer_index))
    parts->layer_index = parts->obstacle->layer_index;
  GString *out = writer->out;
  if (out->str[out->len - 1] != '[') g_string_append_c(out, ',');
  g_string_append(out, "\n{\"type\": \"Feature\"");
  const sl_level_object *object = parts->object;
  if (object && *object->id)
    sl_write_property(out, (sl_level_property){"id", object->id, object->id_is_number}, NULL);
  if (object) write_foreign_members(out, object->foreign_members);
  sl_write_feature_members(out, &writer->load, parts, writer->folder);
  sl_write_key(out, "geometry");
}

// One that is no object: some cells, or a collider.
static void write_bare_obstacle(geojson_writer *writer) {
  sl_level_obstacle obstacle = writer->level->obstacles[writer->obstacle++];
  if (obstacle.object >= writer->level->object_count) obstacle.object = SL_LEVEL_NO_OBJECT;
  const sl_shape *shape = obstacle.is_tiles ? NULL : &obstacle.shape;
  begin_feature(writer, &(sl_feature_parts){.obstacle = &obstacle,
                                            .shape = shape,
                                            .is_point = shape && is_point(shape)});
  if (shape) write_shape(writer, shape);
  else write_outline(writer, &obstacle);
  g_string_append_c(writer->out, '}');
}

// The next obstacle, if it is just this object's shape and not a collider of its tile.
static const sl_level_obstacle *own_obstacle(const geojson_writer *writer, size_t index) {
  const sl_level *level = writer->level;
  if (writer->obstacle == level->obstacle_count) return NULL;
  const sl_level_obstacle *next = &level->obstacles[writer->obstacle];
  const sl_shape *shape = &level->objects[index].shape;
  bool is_own = next->object == index && next->shape.kind == shape->kind &&
                (is_point(shape) || next->shape.points == shape->points);
  return is_own ? next : NULL;
}

// Writes the object, or all the parts of a multi-geometry, and returns how many that is.
static size_t write_object(geojson_writer *writer, size_t index) {
  const sl_level *level = writer->level;
  const sl_level_object *object = &level->objects[index];
  size_t count = 1;
  while (index + count < level->object_count && object[count].part == count) count++;
  sl_feature_parts parts = {.object = object,
                            .obstacle = own_obstacle(writer, index),
                            .shape = &object->shape,
                            .is_point = is_point(&object->shape) && are_of_one_type(object, count)};
  for (; writer->marker < level->marker_count; writer->marker++) {
    const sl_level_marker *marker = &level->markers[writer->marker];
    if (marker->object >= index + count) break;
    if (marker->object == index) parts.marker = marker;
  }
  begin_feature(writer, &parts);
  if (count == 1) write_shape(writer, &object->shape);
  else write_parts(writer, object, count);
  g_string_append_c(writer->out, '}');
  if (parts.obstacle) writer->obstacle += count;
  return count;
}

// A marker that a program made itself, with no object.
static void write_bare_marker(geojson_writer *writer, const sl_level_marker *marker) {
  sl_level_object object = {.name = marker->name,
                            .class_name = "",
                            .layer = marker->layer,
                            .id = "",
                            .shape = sl_point(marker->position),
                            .position = marker->position,
                            .properties = marker->properties};
  begin_feature(writer, &(sl_feature_parts){&object, NULL, marker, &object.shape, 0, true});
  write_shape(writer, &object.shape);
  g_string_append_c(writer->out, '}');
}

// Obstacles, objects and markers each keep their order.
static void write_features(geojson_writer *writer) {
  const sl_level *level = writer->level;
  for (size_t next = 0; next < level->object_count || writer->obstacle < level->obstacle_count;) {
    size_t owner =
        writer->obstacle < level->obstacle_count ? level->obstacles[writer->obstacle].object : next;
    if (owner < next || owner >= level->object_count) write_bare_obstacle(writer);
    else next += write_object(writer, next);
  }
  while (writer->marker < level->marker_count)
    write_bare_marker(writer, &level->markers[writer->marker++]);
}

// ---- The level's notes ----

static void write_art(GString *out, const sl_level_art *art, const char *folder) {
  if (!*art->path) return;
  size_t start = sl_open_member(out, "art");
  sl_write_path(sl_write_key(out, "path"), art->path, folder);
  sl_write_number(out, "x", art->x);
  sl_write_number(out, "y", art->y);
  sl_write_number(out, "width", art->width);
  sl_write_number(out, "height", art->height);
  sl_close_member(out, start);
}

static void write_cells(GString *out, const sl_level_layer *layer, const char *folder) {
  sl_write_pair(out, "cell_size", layer->cell_size);
  sl_write_number(out, "cells", (double)layer->items);
  sl_write_number(out, "solid_cells", (double)layer->solid);
  g_string_append_c(sl_write_key(out, "tiles"), '[');
  for (const sl_level_tile *tile = layer->tiles; tile < layer->tiles + layer->tile_count; tile++) {
    sl_write_number(g_string_append_c(sl_write_comma(out), '{'), "number", tile->number);
    if (tile->solid) g_string_append(sl_write_key(out, "solid"), "true");
    sl_write_text(out, "class", tile->class_name);
    sl_write_properties(out, tile->properties, folder);
    write_art(out, &tile->art, folder);
    g_string_append_c(out, '}');
  }
  g_string_append_c(sl_write_key(g_string_append_c(out, ']'), "chunks"), '[');
  for (size_t i = 0; i < layer->chunk_count; i++) {
    const sl_level_chunk *chunk = &layer->chunks[i];
    sl_write_number(g_string_append_c(sl_write_comma(out), '{'), "column", (double)chunk->column);
    sl_write_number(out, "row", (double)chunk->row);
    sl_write_number(out, "columns", chunk->columns);
    sl_write_number(out, "rows", chunk->rows);
    sl_write_tile_numbers(out, chunk->tile_numbers, chunk->columns, chunk->rows, chunk->columns);
    g_string_append_c(out, '}');
  }
  g_string_append_c(out, ']');
}

static void write_level_notes(GString *out, const sl_level *level, const char *folder) {
  sl_open_member(out, "sightline");
  sl_write_number(out, "version", FORMAT_VERSION);
  sl_write_text(out, "coordinates", level->projection.geographic ? "degrees" : "flat");
  sl_write_pair(out, "at", level->place.position);
  sl_write_pair(out, "size", level->place.size);
  sl_write_number(out, "depth", level->place.depth);
  sl_write_properties(out, level->properties, folder);
  g_string_append_c(sl_write_key(out, "layers"), '[');
  for (size_t i = 0; i < level->layer_count; i++) {
    const sl_level_layer *layer = &level->layers[i];
    g_string_append(out, i ? ",\n {" : "\n {");
    sl_write_text(out, "name", layer->name);
    sl_write_text(out, "kind", layer->kind);
    sl_write_text(out, "class", layer->class_name);
    sl_write_properties(out, layer->properties, folder);
    sl_write_pair(out, "origin", layer->origin);
    if (layer->chunk_count || layer->tile_count) write_cells(out, layer, folder);
    g_string_append_c(out, '}');
  }
  g_string_append(out, "]}");
}

void sl_write_geojson(GString *out, const sl_level *level, const char *folder) {
  geojson_writer writer = {.out = out,
                           .level = level,
                           .folder = folder,
                           .notation = {"[", "]", "[", ", ", "]", level->projection},
                           .outline_points_left = MOST_OUTLINE_POINTS};
  if (!sl_load_begin(&writer.load, "", NULL)) g_error("out of memory");
  g_autoptr(GHashTable) first_layers = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = level->layer_count; i-- > 0;)
    g_hash_table_insert(first_layers, (void *)level->layers[i].name, (void *)&level->layers[i]);
  writer.first_layers = first_layers;
  g_string_append(out, "{\"type\": \"FeatureCollection\"");
  write_foreign_members(out, level->foreign_members);
  sl_write_number(out, "cell_size", level->cell_size);
  write_level_notes(out, level, folder);
  g_string_append_c(sl_write_key(out, "features"), '[');
  write_features(&writer);
  g_string_append(out, "\n]}\n");
  sl_level_destroy(sl_load_end(&writer.load, NULL));
}
