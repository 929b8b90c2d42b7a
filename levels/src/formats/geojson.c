// GeoJSON (RFC 7946), as flat coordinates. Properties make circles, markers and tile grids.
#include "formats/formats.h"
#include "load/outline.h"

#include <string.h>

typedef struct geojson_layer {
  sl_traits traits;
  size_t index;
} geojson_layer;

typedef struct geojson_reader {
  sl_load *load;
  GHashTable *layers; // By kept name.
  sl_rings rings;
  size_t features;
  // The feature being read:
  const json_t *properties;
  const geojson_layer *layer;
  sl_traits traits;
  sl_label label;
  bool solid;
} geojson_reader;

bool sl_is_geojson(const json_t *root) {
  if (json_is_array(root)) root = json_array_get(root, 0);
  return sl_member(root, "features") || sl_member(root, "coordinates") ||
         sl_member(root, "geometries") || sl_member_is(root, "type", "Feature") ||
         sl_member_is(root, "type", "FeatureCollection");
}

static bool as_position(const json_t *position, sl_vec2 *point) {
  return sl_as_number(json_array_get(position, 0), &point->x) &&
         sl_as_number(json_array_get(position, 1), &point->y);
}

static bool read_position(sl_load *load, const json_t *position, sl_vec2 *point) {
  return as_position(position, point) ||
         SL_MALFORMED(load, "expected a position [x, y], found %.60s", sl_as_text(load, position));
}

static bool check_array(sl_load *load, const json_t *array) {
  return json_is_array(array) ||
         SL_MALFORMED(load, "the coordinates do not fit the type: expected an array, found %.60s",
                      sl_as_text(load, array));
}

static bool gather_ring(geojson_reader *reader, const json_t *ring) {
  for (size_t i = 0; i < json_array_size(ring); i++) {
    sl_vec2 point;
    if (!read_position(reader->load, json_array_get(ring, i), &point)) return false;
    g_array_append_val(reader->rings.points, point);
  }
  sl_end_ring(&reader->rings);
  return check_array(reader->load, ring);
}

static bool read_point(geojson_reader *reader, const json_t *position) {
  sl_load *load = reader->load;
  sl_vec2 point = {0, 0};
  if (!read_position(load, position, &point)) return false;
  if (!reader->solid) return sl_add_marker(load, &reader->layer->traits, &reader->traits, point, 0);
  double radius = sl_number_member(load, reader->properties, "radius", NAN);
  sl_shape shape = isnan(radius) ? sl_point(point) : sl_circle(point, radius);
  return sl_sound(load) && sl_add_shape(load, &reader->label, &shape);
}

static bool read_part(geojson_reader *reader, sl_shape_kind kind, const json_t *coordinates) {
  if (!check_array(reader->load, coordinates)) return false;
  if (json_array_size(coordinates) == 0) return true;
  if (kind == SL_POINT) return read_point(reader, coordinates);
  if (!reader->solid) return true;
  if (kind == SL_CHAIN && !gather_ring(reader, coordinates)) return false;
  for (size_t i = 0; kind == SL_POLYGON && i < json_array_size(coordinates); i++) {
    if (!gather_ring(reader, json_array_get(coordinates, i))) return false;
  }
  return sl_add_rings(reader->load, &reader->label, kind, &reader->rings);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool read_geometry(geojson_reader *reader, const json_t *geometry) {
  sl_load *load = reader->load;
  if (!geometry || json_is_null(geometry)) return true;
  const char *type = sl_text_member(geometry, "type");
  bool is_collection = sl_is_key(type, "geometrycollection");
  bool is_multi = sl_starts_with(type, "Multi");
  const char *part_type = is_multi ? type + 5 : type;
  sl_shape_kind kind = SL_POINT;
  if (sl_is_key(part_type, "polygon")) kind = SL_POLYGON;
  else if (sl_is_key(part_type, "linestring")) kind = SL_CHAIN;
  else if (!is_collection && !sl_is_key(part_type, "point"))
    return SL_MALFORMED(load, "\"%.40s\" is not a type of GeoJSON geometry", type);
  const char *key = is_collection ? "geometries" : "coordinates";
  const json_t *parts = sl_array_member(load, geometry, key);
  if (!parts) return SL_MALFORMED(load, "the %s has no \"%s\"", type, key);
  if (!is_collection && !is_multi) return read_part(reader, kind, parts);
  for (size_t i = 0; i < json_array_size(parts); i++) {
    const json_t *part = json_array_get(parts, i);
    if (!(is_multi ? read_part(reader, kind, part) : read_geometry(reader, part))) return false;
  }
  return true;
}

typedef struct outline_match {
  const json_t *polygons;
  size_t matched;
} outline_match;

static bool match_patch(void *context, const sl_shape *patch) {
  outline_match *match = context;
  const json_t *rings = json_array_get(match->polygons, match->matched++);
  if (json_array_size(rings) != patch->ring_count) return false;
  for (size_t r = 0, start = 0; r < patch->ring_count; start = patch->ring_ends[r++]) {
    const json_t *ring = json_array_get(rings, r);
    if (json_array_size(ring) != patch->ring_ends[r] - start + 1) return false;
    for (size_t i = start; i < patch->ring_ends[r]; i++) {
      sl_vec2 point;
      if (!as_position(json_array_get(ring, i - start), &point) || point.x != patch->points[i].x ||
          point.y != patch->points[i].y)
        return false;
    }
  }
  return true;
}

static bool read_cells(sl_load *load, const json_t *rows, sl_tiles *tiles) {
  size_t columns = json_string_length(json_array_get(rows, 0));
  for (size_t row = 0; row < json_array_size(rows); row++) {
    const char *text = json_string_value(json_array_get(rows, row));
    if (!text || !columns || strspn(text, "#.") != columns || text[columns])
      return SL_MALFORMED(load, "row %zu of its tile grid should be as many # and . as the first",
                          row + 1);
  }
  uint8_t *solid = sl_keep(load, json_array_size(rows), columns);
  if (!solid) return false;
  for (size_t row = 0; row < json_array_size(rows); row++) {
    const char *text = json_string_value(json_array_get(rows, row));
    for (size_t column = 0; column < columns; column++)
      solid[row * columns + column] = text[column] == '#';
  }
  tiles->columns = (uint32_t)columns;
  tiles->rows = (uint32_t)json_array_size(rows);
  tiles->solid = solid;
  return true;
}

// A grid's geometry is its outline, for other programs. If one has edited it, the edit counts.
static bool read_tiles(geojson_reader *reader, const json_t *grid, const json_t *geometry) {
  sl_load *load = reader->load;
  sl_tiles tiles = {0};
  sl_vec2 position = {0, 0};
  if (!read_position(load, sl_member(grid, "cell_size"), &tiles.cell_size) ||
      !read_position(load, sl_member(grid, "position"), &position) ||
      !read_cells(load, sl_member(grid, "rows"), &tiles))
    return false;
  if (tiles.cell_size.x <= 0 || tiles.cell_size.y <= 0)
    return SL_MALFORMED(load, "the cell size of its tile grid should be above zero");
  outline_match match = {sl_member(geometry, "coordinates"), 0};
  if (!geometry || (sl_each_patch(&tiles, position, match_patch, &match) &&
                    match.matched == json_array_size(match.polygons)))
    return sl_add_tiles(load, &reader->label, &tiles, position);
  sl_warn(load, "The geometry of %s differs from its \"tile_grid\", which is ignored.",
          load->place);
  return read_geometry(reader, geometry);
}

static const geojson_layer *find_layer(geojson_reader *reader) {
  sl_load *load = reader->load;
  const char *name = sl_keep_text(load, sl_as_text(load, sl_member(reader->properties, "layer")));
  geojson_layer *layer = g_hash_table_lookup(reader->layers, name);
  if (layer) return layer;
  layer = sl_scratch(load, 1, sizeof *layer);
  if (!layer) return NULL;
  *layer = (geojson_layer){sl_read_layer_traits(load, name, "", NULL),
                           sl_add_layer(load, name, "features")};
  g_hash_table_insert(reader->layers, (void *)name, layer);
  return layer;
}

static bool is_solid(const geojson_reader *reader, const json_t *geometry) {
  const sl_traits *traits = &reader->traits;
  bool is_point =
      sl_member_is(geometry, "type", "Point") || sl_member_is(geometry, "type", "MultiPoint");
  bool is_light = sl_as_truth(sl_member(reader->properties, "light")) > 0;
  bool is_named = *traits->name && !sl_member(reader->properties, "radius");
  if (is_point && (traits->marked ? traits->marked < 0 : is_light || is_named)) return false;
  if (sl_options_choose(reader->load))
    return sl_is_chosen(reader->load, &reader->layer->traits, traits);
  return traits->marked >= 0;
}

static bool read_feature(geojson_reader *reader, json_t *properties, const json_t *geometry) {
  sl_load *load = reader->load;
  reader->properties = properties;
  reader->layer = find_layer(reader);
  if (!reader->layer) return false;
  reader->traits =
      sl_read_traits(load, sl_as_text(load, sl_member(properties, "name")), "", properties);
  reader->label = sl_label_of(&reader->layer->traits, &reader->traits);
  reader->solid = is_solid(reader, geometry);
  const json_t *grid = sl_member(properties, "tile_grid");
  bool has_grid = json_array_size(sl_member(grid, "rows")) > 0 &&
                  json_string_length(json_array_get(sl_member(grid, "rows"), 0)) > 0;
  sl_count_items(load, reader->layer->index, 1, reader->solid && (geometry || has_grid));
  if (has_grid && reader->solid) return read_tiles(reader, grid, geometry);
  return read_geometry(reader, geometry) && sl_sound(load);
}

// Reads a collection, a feature, a bare geometry or an array of them.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool read_object(geojson_reader *reader, const json_t *object) {
  sl_load *load = reader->load;
  const json_t *list = json_is_array(object) ? object : sl_array_member(load, object, "features");
  for (size_t i = 0; i < json_array_size(list); i++) {
    if (i % 4096 == 4095) sl_report_progress(load, "features", i, json_array_size(list));
    if (!read_object(reader, json_array_get(list, i))) return false;
  }
  if (list || json_is_null(object)) return true;
  if (sl_member_is(object, "type", "FeatureCollection"))
    return SL_MALFORMED(load, "the FeatureCollection has no \"features\"");
  sl_set_place(load, "feature %zu", ++reader->features);
  const json_t *geometry = sl_member(object, "geometry");
  bool is_feature = geometry || sl_member_is(object, "type", "Feature");
  return read_feature(reader, sl_member(object, "properties"), is_feature ? geometry : object);
}

bool sl_read_geojson(sl_load *load, const json_t *root) {
  sl_level *level = &load->store->level;
  level->format = "GeoJSON";
  level->rule = "every feature but named points, lights and those with \"solid\": false";
  if (sl_as_number(sl_member(root, "cell_size"), &level->cell_size))
    level->cell_size = CLAMP(level->cell_size, 0, SL_MAX_COORDINATE);
  geojson_reader reader = {
      .load = load, .layers = g_hash_table_new(NULL, NULL), .rings = sl_rings_create()};
  read_object(&reader, root);
  g_hash_table_unref(reader.layers);
  sl_rings_destroy(&reader.rings);
  return sl_sound(load);
}
