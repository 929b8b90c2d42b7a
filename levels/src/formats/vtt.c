// Universal VTT (.dd2vtt, .df2vtt, .uvtt), which tabletop map makers export. The file counts in
// squares of its grid, and the level is in the pixels of its picture.
#include "formats/formats.h"

typedef struct vtt_reader {
  sl_load *load;
  sl_vec2 origin; // The square at the picture's top left.
  double scale;   // Pixels in a square.
  sl_rings rings;
  // The layer being read:
  sl_traits layer;
  size_t layer_index;
} vtt_reader;

bool sl_is_vtt(const sl_node *root) {
  return sl_member(root, "line_of_sight") ||
         sl_member(sl_member(root, "resolution"), "pixels_per_grid");
}

static bool gather_point(vtt_reader *reader, const sl_node *json) {
  sl_load *load = reader->load;
  sl_vec2 point = {0, 0};
  if (!sl_as_number(sl_member(json, "x"), &point.x) ||
      !sl_as_number(sl_member(json, "y"), &point.y))
    return SL_MALFORMED(load, "expected a point with \"x\" and \"y\", found %.60s",
                        json ? sl_as_text(load, json) : "none");
  return SL_PUSH(load, reader->rings.points,
                 sl_scale(sl_sub(point, reader->origin), reader->scale));
}

static bool gather_line(vtt_reader *reader, const sl_node *points) {
  if (!sl_node_is(points, SL_ITEMS))
    return SL_MALFORMED(reader->load, "expected an array of points");
  for (size_t i = 0; i < points->count && gather_point(reader, sl_item(points, i));) i++;
  return sl_sound(reader->load);
}

// Adds what has been gathered. A point is a marker, and never solid.
static bool add_gathered(vtt_reader *reader, sl_shape_kind kind, const sl_traits *thing,
                         bool by_default) {
  sl_load *load = reader->load;
  sl_shape shape;
  if (!sl_take_rings(load, &reader->rings, kind, &shape) || shape.count == 0) return sl_sound(load);
  sl_level_object object = sl_object_of(thing, &shape);
  object.solid = kind != SL_POINT &&
                 (sl_options_choose(load) ? sl_is_chosen(load, &reader->layer, thing) : by_default);
  sl_count_items(load, reader->layer_index, 1, object.solid);
  sl_label label = sl_label_of(&reader->layer, thing);
  return sl_add_thing(load, &label, thing, &object);
}

static bool read_wall(vtt_reader *reader, const sl_node *json) {
  sl_traits traits = sl_read_traits(reader->load, "", "wall", NULL);
  return gather_line(reader, json) && add_gathered(reader, SL_CHAIN, &traits, true);
}

// The outline of a tree or pillar goes all round it, but is written without its last edge.
static bool read_outline(vtt_reader *reader, const sl_node *json) {
  sl_traits traits = sl_read_traits(reader->load, "", "object", NULL);
  if (!gather_line(reader, json)) return false;
  size_t count = reader->rings.points.count;
  const sl_vec2 *points = reader->rings.points.items;
  double longest = 0;
  for (size_t i = 1; i < count; i++)
    longest = fmax(longest, sl_length(sl_sub(points[i], points[i - 1])));
  double gap = count > 2 ? sl_length(sl_sub(points[0], points[count - 1])) : 0;
  if (gap > 0 && gap <= fmin(longest, reader->scale / 2)) gather_point(reader, sl_item(json, 0));
  return add_gathered(reader, SL_CHAIN, &traits, true);
}

// The members that are plain values, and room for two more.
static sl_node plain_members(sl_load *load, const sl_node *json, sl_node **members) {
  *members = sl_scratch(load, sl_member_count(json) + 2, sizeof **members);
  size_t count = 0;
  for (size_t i = 0; *members && i < sl_member_count(json); i++) {
    const sl_node *member = &json->children[i];
    if (member->type < SL_ITEMS && !sl_is_one_of(member->key, " range color "))
      (*members)[count++] = *member;
  }
  return sl_object_node(*members, count);
}

static bool read_door(vtt_reader *reader, const sl_node *json) {
  sl_node *members = NULL;
  sl_node properties = plain_members(reader->load, json, &members);
  sl_traits traits = sl_read_traits(reader->load, "", "door", &properties);
  traits.style.moving = 1;
  bool is_closed = sl_as_truth(sl_member(json, "closed")) >= 0;
  return gather_line(reader, sl_member(json, "bounds")) &&
         add_gathered(reader, SL_CHAIN, &traits, is_closed);
}

static bool read_light(vtt_reader *reader, const sl_node *json) {
  sl_load *load = reader->load;
  sl_node *members = NULL;
  sl_node properties = plain_members(load, json, &members);
  if (!members) return false;
  double range = sl_number_member(load, json, "range", NAN) * reader->scale;
  uint32_t color = sl_parse_color(sl_text_member(json, "color"), true);
  if (isfinite(range)) members[properties.count++] = sl_number_node("range", range);
  if (color)
    members[properties.count++] =
        sl_string_node("color", sl_keep_format(load, "#%06x", (unsigned)color & 0xFFFFFF));
  sl_traits traits = sl_read_traits(load, "", "light", &properties);
  return gather_point(reader, sl_member(json, "position")) &&
         add_gathered(reader, SL_POINT, &traits, false);
}

static bool read_layers(vtt_reader *reader, const sl_node *root) {
  static const struct {
    const char *key, *name;
    bool (*read)(vtt_reader *reader, const sl_node *json);
  } layers[] = {{"line_of_sight", "walls", read_wall},
                {"objects_line_of_sight", "objects", read_outline},
                {"portals", "doors", read_door},
                {"lights", "lights", read_light}};
  sl_load *load = reader->load;
  for (size_t i = 0; i < SL_LENGTH(layers) && sl_sound(load); i++) {
    sl_clear_place(load);
    const sl_node *items = sl_array_member(load, root, layers[i].key);
    reader->layer = sl_read_layer_traits(load, layers[i].name, "", NULL);
    reader->layer_index = sl_add_layer(load, &reader->layer, "objects");
    for (size_t k = 0; k < sl_item_count(items) && sl_sound(load); k++) {
      sl_set_place(load, "item %zu of \"%s\"", k + 1, layers[i].key);
      layers[i].read(reader, sl_item(items, k));
    }
  }
  return sl_sound(load);
}

static bool read_picture(sl_load *load, const char *text) {
  sl_clear_place(load);
  if (sl_starts_with(text, "data:") && strchr(text, ',')) text = strchr(text, ',') + 1;
  if (!*text || !sl_check_base64(load, text, "its \"image\"")) return sl_sound(load);
  size_t room = strlen(text) / 4 * 3;
  void *bytes = sl_keep(load, room, 1);
  if (!bytes) return false;
  sl_syntax_error error = {0};
  load->level->picture = bytes;
  load->level->picture_size = sl_host_unpack(text, SL_UNCOMPRESSED, bytes, room, &error);
  return !*error.cause || SL_MALFORMED(load, "its \"image\" is broken: %s", error.cause);
}

bool sl_read_vtt(sl_load *load, const sl_node *root) {
  sl_level *level = load->level;
  level->format = "Universal VTT";
  level->rule = "walls, the outlines of objects, and closed doors";
  const sl_node *resolution = sl_member(root, "resolution");
  vtt_reader reader = {.load = load,
                       .origin =
                           sl_vector_members(load, sl_member(resolution, "map_origin"), "x", "y"),
                       .scale = sl_number_member(load, resolution, "pixels_per_grid", 0)};
  sl_vec2 size = sl_vector_members(load, sl_member(resolution, "map_size"), "x", "y");
  level->place.size = sl_scale(size, reader.scale);
  if (reader.scale <= 0 || reader.scale > INT32_MAX || !sl_point_is_valid(level->place.size))
    return SL_MALFORMED(load, "its \"resolution\" needs a \"pixels_per_grid\" above 0, and a "
                              "\"map_size\" of at most 1e15 pixels");
  level->cell_size = reader.scale;
  level->properties = sl_keep_properties(load, sl_member(root, "environment"));
  return read_layers(&reader, root) && read_picture(load, sl_text_member(root, "image"));
}
