// A whole level as GeoJSON, a feature a line, in the form that formats/geojson.c reads back.
#include "write/write.h"

#include <string.h>

static const sl_notation notation = {"[", "]", "[", ", ", "]"};

static int append_bytes(const char *bytes, size_t size, void *out) {
  g_string_append_len(out, bytes, (gssize)size);
  return 0;
}

static void write_string(GString *out, const char *text) {
  char *valid = g_utf8_make_valid(text, -1);
  json_t *string = json_string(valid);
  json_dump_callback(string, append_bytes, out, JSON_ENCODE_ANY);
  json_decref(string);
  g_free(valid);
}

static GString *write_key(GString *out, const char *key) {
  if (out->str[out->len - 1] != '{') g_string_append(out, ", ");
  write_string(out, key);
  return g_string_append(out, ": ");
}

static void write_text(GString *out, const char *key, const char *text) {
  if (*text) write_string(write_key(out, key), text);
}

static void write_number(GString *out, const char *key, double number) {
  g_string_append(write_key(out, key), sl_spell_number(number).text);
}

static void write_flag(GString *out, const char *key, bool flag) {
  g_string_append(write_key(out, key), flag ? "true" : "false");
}

static void begin_feature(GString *out, const char *name, const char *layer, uint32_t color) {
  if (out->str[out->len - 1] != '[') g_string_append_c(out, ',');
  g_string_append(out, "\n{\"type\": \"Feature\", \"properties\": {");
  write_text(out, "name", name);
  write_text(out, "layer", layer);
  if (!color) return;
  g_string_append_printf(write_key(out, "color"), "\"#%06x", color & 0xFFFFFF);
  if (color >> 24 != 0xFF) g_string_append_printf(out, "%02x", color >> 24);
  g_string_append_c(out, '"');
}

static void begin_geometry(GString *out, const char *type) {
  g_string_append_printf(out, "}, \"geometry\": {\"type\": \"%s\", \"coordinates\": ", type);
}

static void end_with_shape(GString *out, const sl_shape *shape) {
  if (shape->kind == SL_POINT || shape->kind == SL_CIRCLE) {
    begin_geometry(out, "Point");
    sl_write_point(out, &notation, sl_shape_points(shape)[0]);
  } else {
    begin_geometry(out, shape->kind == SL_POLYGON ? "Polygon" : "LineString");
    sl_write_points(out, &notation, shape);
  }
  g_string_append(out, "}}");
}

typedef struct outline_writer {
  GString *out;
  size_t points_left;
} outline_writer;

static bool write_patch(void *context, const sl_shape *patch) {
  outline_writer *writer = context;
  if (patch->count > writer->points_left) return false;
  writer->points_left -= patch->count;
  if (writer->out->str[writer->out->len - 1] != '[') g_string_append(writer->out, ", ");
  sl_write_points(writer->out, &notation, patch);
  return true;
}

static void end_with_tiles(outline_writer *writer, const sl_tiles *tiles, sl_vec2 position) {
  GString *out = g_string_append_c(write_key(writer->out, "tile_grid"), '{');
  sl_write_point(write_key(out, "position"), &notation, position);
  sl_write_point(write_key(out, "cell_size"), &notation, tiles->cell_size);
  g_string_append_c(write_key(out, "rows"), '[');
  for (size_t row = 0; row < tiles->rows; row++) {
    g_string_append(out, row ? ",\n  \"" : "\n  \"");
    for (size_t cell = row * tiles->columns; cell < (row + 1) * tiles->columns; cell++)
      g_string_append_c(out, tiles->solid && tiles->solid[cell] ? '#' : '.');
    g_string_append_c(out, '"');
  }
  size_t before_geometry = g_string_append(out, "]}")->len;
  begin_geometry(out, "MultiPolygon");
  g_string_append_c(out, '[');
  if (sl_each_patch(tiles, position, write_patch, writer)) g_string_append(out, "]}}");
  else g_string_append(g_string_truncate(out, before_geometry), "}, \"geometry\": null}");
}

// Spells a path from `folder`, so that a level and its textures can move together.
static void write_picture(GString *out, const char *key, const char *texture, const char *folder) {
  GString *path = g_string_new(texture);
  if (folder && *texture == '/' && strchr(strrchr(texture, '/'), '.')) {
    char *inside = g_build_filename(folder, "/", NULL);
    size_t shared = 0;
    for (size_t i = 0; inside[i] && inside[i] == texture[i]; i++) {
      if (inside[i] == '/') shared = i + 1;
    }
    g_string_erase(path, 0, (gssize)shared);
    for (const char *at = inside + shared; *at; at++) {
      if (*at == '/') g_string_prepend(path, "../");
    }
    g_free(inside);
  }
  write_string(write_key(out, key), path->str);
  g_string_free(path, true);
}

static void write_obstacle(outline_writer *writer, const sl_level_obstacle *obstacle,
                           const char *folder) {
  GString *out = writer->out;
  const sl_shape *shape = &obstacle->shape;
  begin_feature(out, obstacle->name, obstacle->layer, obstacle->color);
  if (*obstacle->texture) write_picture(out, "texture", obstacle->texture, folder);
  if (obstacle->base != 0) write_number(out, "base", obstacle->base);
  if (obstacle->height != 0) write_number(out, "height", obstacle->height);
  if (obstacle->options.layers) write_number(out, "layers", obstacle->options.layers);
  if (obstacle->options.room) write_flag(out, "room", true);
  if (obstacle->options.one_way) write_flag(out, "one_way", true);
  if (obstacle->options.moving) write_flag(out, "moving", true);
  if (obstacle->is_tiles) {
    end_with_tiles(writer, &obstacle->tiles, obstacle->position);
    return;
  }
  if (shape->kind == SL_CIRCLE) write_number(out, "radius", shape->radius);
  if (shape->kind == SL_POINT) write_flag(out, "solid", true);
  end_with_shape(out, shape);
}

// The degrees that give back just this angle, in as few digits as do.
static double exact_degrees(double angle) {
  double nearest = angle / (SL_PI / 180);
  double tries[] = {round(nearest * 1e6) / 1e6, nearest, nextafter(nearest, HUGE_VAL),
                    nextafter(nearest, -HUGE_VAL)};
  for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
    if (sl_radians(tries[i]) == angle) return tries[i];
  }
  return nearest;
}

static void write_property(GString *out, sl_level_property property, const char *folder) {
  if (sl_is_key(property.name, "sprite")) {
    write_picture(out, property.name, property.value, folder);
    return;
  }
  double number = g_ascii_strtod(property.value, NULL);
  bool is_bare = strcmp(property.value, "true") == 0 || strcmp(property.value, "false") == 0 ||
                 (isfinite(number) && strcmp(property.value, sl_spell_number(number).text) == 0);
  write_key(out, property.name);
  if (is_bare) g_string_append(out, property.value);
  else write_string(out, property.value);
}

static void write_marker(GString *out, const sl_level_marker *marker, const char *folder) {
  begin_feature(out, marker->name, marker->layer, marker->color);
  write_flag(out, "solid", false);
  if (marker->is_light || sl_name_suggests(marker->name) & SL_NAMED_LIGHT)
    write_flag(out, "light", marker->is_light);
  if (marker->angle != 0) write_number(out, "angle", exact_degrees(marker->angle));
  if (isfinite(marker->range)) write_number(out, "range", marker->range);
  for (size_t i = 0; i < marker->properties.count; i++)
    write_property(out, marker->properties.items[i], folder);
  sl_shape point = sl_point(marker->position);
  end_with_shape(out, &point);
}

void sl_write_geojson(GString *out, const sl_level *level, const char *folder) {
  // Grids are whole without their outlines, which past this size would be too much to read back.
  enum { MOST_OUTLINE_POINTS = 1000000 };
  outline_writer writer = {out, MOST_OUTLINE_POINTS};
  g_string_append(out, "{\"type\": \"FeatureCollection\"");
  if (level->cell_size > 0) write_number(out, "cell_size", level->cell_size);
  g_string_append_c(write_key(out, "features"), '[');
  for (size_t i = 0; i < level->obstacle_count; i++)
    write_obstacle(&writer, &level->obstacles[i], folder);
  for (size_t i = 0; i < level->marker_count; i++) write_marker(out, &level->markers[i], folder);
  g_string_append(out, "\n]}\n");
}
