// GeoJSON (RFC 7946).
#include "features/features.h"
#include "formats/formats.h"
#include "load/projection.h"

typedef struct geojson_reader {
  sl_features features;
  const sl_node *root;
  size_t count;
  bool has_foreign_data; // A feature has something that release 0.1 did not write.
  sl_names dropped;      // Members that a level does not hold.
  sl_table listed_dropped;
} geojson_reader;

bool sl_is_geojson(const sl_node *root) {
  if (root->type == SL_ITEMS) root = sl_item(root, 0);
  return sl_member(root, "features") || sl_member(root, "coordinates") ||
         sl_member(root, "geometries") || sl_member_is(root, "type", "Feature") ||
         sl_member_is(root, "type", "FeatureCollection");
}

// ---- Foreign members (RFC 7946, section 6.1) ----

// The members that are read. Those of a geometry include its box, which follows from them.
static const char *const collection_keys[] = {"type",      "features",  "properties",
                                              "sightline", "cell_size", NULL};
static const char *const feature_keys[] = {"type", "geometry",  "properties",
                                           "id",   "sightline", NULL};
static const char *const geometry_keys[] = {"type", "coordinates", "geometries", "bbox", NULL};

static bool is_read(const sl_node *object, const sl_node *member, const char *const *keys) {
  for (; *keys; keys++) {
    if (!sl_same_ascii(member->key, *keys)) continue;
    return member->type == SL_NULL || sl_member(object, *keys) == member;
  }
  return false;
}

// A box with heights would not fit what is written, which has no Z.
static bool is_box_in_space(const sl_node *member) {
  return strcmp(member->key, "bbox") == 0 && sl_item_count(member) > 4;
}

static void list_dropped(geojson_reader *reader, const char *key) {
  sl_load *load = reader->features.load;
  sl_list_once(load, &reader->dropped, &reader->listed_dropped, sl_keep_text(load, key));
}

static void drop_foreign(geojson_reader *reader, const sl_node *object, const char *const *keys) {
  for (size_t i = 0; i < sl_member_count(object); i++) {
    const sl_node *member = &object->children[i];
    if (member->type != SL_NULL && !is_read(object, member, keys))
      list_dropped(reader, member->key);
  }
}

typedef bool member_test(const geojson_reader *reader, const sl_node *object,
                         const sl_node *member);

// A lone feature's "crs" is the file's, and other programs look for that on the collection.
static bool belongs_to_level(const geojson_reader *reader, const sl_node *object,
                             const sl_node *member) {
  if (object != reader->root) return false;
  if (sl_member(object, "features")) return !is_read(object, member, collection_keys);
  return strcmp(member->key, "crs") == 0;
}

static bool is_bare_geometry(const sl_node *json) {
  return !sl_member(json, "geometry") && !sl_member_is(json, "type", "Feature");
}

static bool belongs_to_feature(const geojson_reader *reader, const sl_node *object,
                               const sl_node *member) {
  return !is_read(object, member, feature_keys) && !belongs_to_level(reader, object, member) &&
         !(is_bare_geometry(object) && is_read(object, member, geometry_keys));
}

static sl_level_properties keep_foreign(const geojson_reader *reader, const sl_node *object,
                                        member_test *belongs) {
  sl_load *load = reader->features.load;
  sl_level_property *items = NULL;
  size_t count = 0;
  for (size_t i = 0; i < sl_member_count(object); i++) {
    const sl_node *member = &object->children[i];
    if (!belongs(reader, object, member) || is_box_in_space(member)) continue;
    if (!items) items = sl_keep(load, object->count - i, sizeof *items);
    if (!items) break;
    items[count++] = (sl_level_property){sl_keep_text(load, member->key), sl_as_text(load, member),
                                         member->type != SL_STRING};
  }
  return (sl_level_properties){items, count};
}

// ---- Geometry ----

static bool check_array(sl_load *load, const sl_node *array) {
  return array->type == SL_ITEMS ||
         SL_MALFORMED(load, "the coordinates do not fit the type: expected an array, found %.60s",
                      sl_as_text(load, array));
}

static bool gather_position(sl_features *features, const sl_node *position) {
  sl_load *load = features->load;
  sl_vec2 point;
  if (!sl_as_pair(position, &point))
    return SL_MALFORMED(load, "expected a position [x, y], found %.60s",
                        sl_as_text(load, position));
  double z = 0;
  load->level->dropped_z |= sl_as_number(sl_item(position, 2), &z) && z != 0;
  return SL_PUSH(load, features->rings.points, point);
}

static bool gather_ring(sl_features *features, const sl_node *ring) {
  for (size_t i = 0; i < sl_item_count(ring); i++) {
    if (!gather_position(features, sl_item(ring, i))) return false;
  }
  return check_array(features->load, ring) && sl_end_ring(features->load, &features->rings);
}

static bool gather_part(sl_features *features, sl_shape_kind kind, const sl_node *coordinates) {
  if (!check_array(features->load, coordinates)) return false;
  if (coordinates->count == 0) return true;
  if (kind == SL_POINT && !gather_position(features, coordinates)) return false;
  if (kind == SL_CHAIN && !gather_ring(features, coordinates)) return false;
  for (size_t i = 0; kind == SL_POLYGON && i < coordinates->count; i++) {
    if (!gather_ring(features, sl_item(coordinates, i))) return false;
  }
  return sl_end_part(features, kind);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool gather_geometry(geojson_reader *reader, const sl_node *geometry) {
  sl_features *features = &reader->features;
  sl_load *load = features->load;
  if (!geometry || geometry->type == SL_NULL) return true;
  const char *type = sl_text_member(geometry, "type");
  if (!*type && (sl_member(geometry, "rings") || sl_member(geometry, "paths")))
    return SL_MALFORMED(load, "this is Esri's JSON: export it as GeoJSON");
  if (!*type) return SL_MALFORMED(load, "the geometry has no \"type\"");
  bool is_collection = sl_is_key(type, "geometrycollection");
  bool is_multi = sl_starts_with(type, "Multi");
  const char *part_type = is_multi ? type + 5 : type;
  sl_shape_kind kind = SL_POINT;
  if (sl_is_key(part_type, "polygon")) kind = SL_POLYGON;
  else if (sl_is_key(part_type, "linestring")) kind = SL_CHAIN;
  else if (!is_collection && !sl_is_key(part_type, "point"))
    return SL_MALFORMED(load, "\"%.40s\" is not a type of GeoJSON geometry", type);
  const char *key = is_collection ? "geometries" : "coordinates";
  const sl_node *parts = sl_array_member(load, geometry, key);
  if (!parts) return SL_MALFORMED(load, "the %s has no \"%s\"", type, key);
  if (!is_collection && !is_multi) return gather_part(features, kind, parts);
  for (size_t i = 0; i < parts->count; i++) {
    const sl_node *part = sl_item(parts, i);
    if (is_collection) drop_foreign(reader, part, geometry_keys);
    if (!(is_multi ? gather_part(features, kind, part) : gather_geometry(reader, part)))
      return false;
  }
  return true;
}

// ---- Features ----

// Release 0.1 wrote three members for a feature, and only these properties for an obstacle.
static bool has_foreign_data(const sl_node *json, const sl_feature *feature) {
  const sl_node *properties = feature->properties;
  for (size_t i = 0; feature->traits.marked >= 0 && i < sl_member_count(properties); i++) {
    if (!sl_is_one_of(properties->children[i].key, " name layer color texture base height layers "
                                                   "room oneway moving tilegrid radius solid "))
      return true;
  }
  return sl_member_count(json) != 3;
}

static bool read_feature(geojson_reader *reader, const sl_node *json) {
  sl_features *features = &reader->features;
  const sl_node *geometry = is_bare_geometry(json) ? json : sl_member(json, "geometry");
  features->is_point =
      sl_member_is(geometry, "type", "Point") || sl_member_is(geometry, "type", "MultiPoint");
  sl_feature feature = {.properties = sl_member(json, "properties"),
                        .id = sl_member(json, "id"),
                        .notes = sl_member(json, "sightline"),
                        .foreign_members = keep_foreign(reader, json, belongs_to_feature)};
  if (!sl_read_feature(features, &feature) || !gather_geometry(reader, geometry)) return false;
  if (geometry != json) drop_foreign(reader, geometry, geometry_keys);
  reader->has_foreign_data = reader->has_foreign_data || has_foreign_data(json, &feature);
  const sl_node *grid = sl_member(feature.properties, "tile_grid");
  bool is_grid = feature.solid && sl_has_tile_grid(grid) &&
                 sl_add_tile_grid(features, &feature, grid, geometry != NULL);
  bool is_object = !is_grid && !sl_member(feature.notes, "role");
  for (size_t i = 0; !is_object && i < feature.foreign_members.count; i++)
    list_dropped(reader, feature.foreign_members.items[i].name);
  return is_grid || (sl_sound(features->load) && sl_add_parts(features, &feature));
}

// Reads a collection, a feature, a bare geometry or an array of them.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool read_object(geojson_reader *reader, const sl_node *object) {
  sl_load *load = reader->features.load;
  const sl_node *list =
      object->type == SL_ITEMS ? object : sl_array_member(load, object, "features");
  for (size_t i = 0; i < sl_item_count(list); i++) {
    if (i % 4096 == 4095) sl_report_progress(load, "features", i, list->count);
    if (!read_object(reader, sl_item(list, i))) return false;
  }
  if (list && object != reader->root) drop_foreign(reader, object, collection_keys);
  if (list || object->type == SL_NULL) return true;
  if (sl_member_is(object, "type", "FeatureCollection"))
    return SL_MALFORMED(load, "the FeatureCollection has no \"features\"");
  sl_set_place(load, "feature %zu", ++reader->count);
  return read_feature(reader, object);
}

// The first version of `convert`'s output was always flat, and did not say so. It is known by its
// layout, which JSON libraries do not produce.
static bool is_first_version(const geojson_reader *reader, sl_text text) {
  return !reader->has_foreign_data &&
         sl_starts_with(sl_skip_space(text.start),
                        "{\"type\": \"FeatureCollection\", \"features\": [\n"
                        "{\"type\": \"Feature\", \"properties\": {");
}

// What the file says of its coordinates, in notes or in the "crs" member from before the RFC.
static sl_level_coordinates stated_coordinates(const sl_node *root) {
  const sl_node *notes = sl_member(root, "sightline");
  if (sl_member_is(notes, "coordinates", "degrees")) return SL_LEVEL_DEGREES;
  if (sl_member_is(notes, "coordinates", "flat")) return SL_LEVEL_FLAT;
  const char *system = sl_text_member(sl_member(sl_member(root, "crs"), "properties"), "name");
  const char *colon = strrchr(system, ':');
  bool is_projected = strstr(system, "EPSG") && colon && !sl_may_be_degrees(colon + 1);
  return is_projected ? SL_LEVEL_FLAT : SL_LEVEL_GUESS_COORDINATES;
}

bool sl_read_geojson(sl_load *load, const sl_node *root, sl_text text) {
  sl_level *level = load->level;
  level->format = "GeoJSON";
  level->rule = "every feature but named points, lights and those with \"solid\": false";
  if (sl_as_number(sl_member(root, "cell_size"), &level->cell_size))
    level->cell_size = sl_clamp(level->cell_size, 0, SL_MAX_COORDINATE);
  geojson_reader reader = {.features.load = load, .root = root};
  level->foreign_members = keep_foreign(&reader, root, belongs_to_level);
  if (!sl_read_level_notes(&reader.features, sl_member(root, "sightline"))) return false;
  if (sl_member(root, "features") && sl_member(root, "properties"))
    level->properties = sl_keep_properties(load, sl_member(root, "properties"));
  if (!read_object(&reader, root)) return false;
  if (reader.dropped.count)
    level->dropped_members = sl_name_list(load, reader.dropped.items, reader.dropped.count);
  if (!is_first_version(&reader, text)) return sl_choose_projection(load, stated_coordinates(root));
  if (!load->options.coordinates && sl_looks_geographic(load))
    sl_warn(load, "This is laid out as Sightline 0.1 wrote it, so its coordinates are taken as "
                  "flat. For longitude and latitude, give --coordinates degrees.");
  return sl_choose_projection(load, SL_LEVEL_FLAT);
}
