#include "load/build.h"

#include "load/outline.h"

#include <string.h>

sl_label sl_label_of(const sl_traits *layer, const sl_traits *thing) {
  return (sl_label){*thing->name ? thing->name : thing->class_name, layer->name,
                    sl_style_over(thing->style, &layer->style)};
}

static bool check_point(sl_load *load, sl_vec2 point) {
  if (fabs(point.x) <= SL_MAX_COORDINATE && fabs(point.y) <= SL_MAX_COORDINATE) return true;
  return SL_MALFORMED(load, "the point (%s, %s) is %s", sl_spell_number(point.x).text,
                      sl_spell_number(point.y).text,
                      isfinite(point.x) && isfinite(point.y) ? "too large: the limit is 1e15"
                                                             : "not finite");
}

static sl_obstacle_options options_for(sl_load *load, const sl_style *style,
                                       const sl_level_obstacle *obstacle) {
  sl_shape_kind kind = obstacle->is_tiles ? SL_POINT : obstacle->shape.kind;
  sl_obstacle_options options = {
      .layers = style->layers,
      .room = style->room > 0 && (kind == SL_POLYGON || kind == SL_CIRCLE),
      .one_way = style->one_way > 0 && (kind == SL_CHAIN || kind == SL_LOOP),
      .moving = style->moving > 0,
      .user = load->store->obstacles->len};
  if (style->room > 0 && !options.room)
    sl_warn(load, "Only polygons and circles can be rooms; elsewhere \"room\" is ignored.");
  if (style->one_way > 0 && !options.one_way)
    sl_warn(load, "Only lines can be one-way walls; elsewhere \"one_way\" is ignored.");
  return options;
}

static bool add_obstacle(sl_load *load, const sl_label *label, sl_level_obstacle *obstacle) {
  if (!sl_spend(load, 1, sizeof *obstacle)) return false;
  obstacle->options = options_for(load, &label->style, obstacle);
  obstacle->name = label->name;
  obstacle->layer = label->layer;
  obstacle->texture = label->style.texture ? label->style.texture : "";
  obstacle->base = label->style.base;
  obstacle->height = label->style.height;
  obstacle->color = label->style.color;
  g_array_append_vals(load->store->obstacles, obstacle, 1);
  return true;
}

static bool same_point(sl_vec2 a, sl_vec2 b) { return a.x == b.x && a.y == b.y; }

// Copies a ring but for repeats of its first point at its end, and returns how many points are
// left.
static size_t copy_ring(sl_vec2 *to, const sl_vec2 *from, size_t count) {
  while (count > 1 && same_point(from[count - 1], from[0])) count--;
  memcpy(to, from, count * sizeof *to);
  return count;
}

static bool copy_polygon(sl_load *load, const sl_shape *shape, sl_vec2 *points, sl_shape *copy) {
  if (!shape->ring_ends || shape->ring_count == 1) {
    *copy = sl_polygon(points, copy_ring(points, sl_shape_points(shape), shape->count));
    return true;
  }
  size_t *ends = sl_keep(load, shape->ring_count, sizeof *ends);
  if (!ends) return false;
  for (size_t ring = 0, start = 0, used = 0; ring < shape->ring_count; ring++) {
    used += copy_ring(points + used, shape->points + start, shape->ring_ends[ring] - start);
    ends[ring] = used;
    start = shape->ring_ends[ring];
  }
  *copy = sl_polygon_rings(points, ends, shape->ring_count);
  return true;
}

// Makes the shape, which is a chain or polygon, independent of the caller's memory.
static bool keep_points(sl_load *load, sl_shape *shape) {
  sl_shape given = *shape;
  const sl_vec2 *from = sl_shape_points(&given);
  sl_vec2 *points = sl_keep(load, given.count, sizeof *points);
  if (!points) return false;
  if (given.kind == SL_POLYGON) return copy_polygon(load, &given, points, shape);
  memcpy(points, from, given.count * sizeof *points);
  bool closed = given.count > 3 && same_point(from[0], from[given.count - 1]);
  *shape = closed ? sl_loop(points, given.count - 1) : sl_chain(points, given.count);
  if (given.count == 1) *shape = sl_segment(from[0], from[0]);
  return true;
}

bool sl_add_shape(sl_load *load, const sl_label *label, const sl_shape *shape) {
  if (shape->count == 0) return true;
  for (size_t i = 0; i < shape->count; i++) {
    if (!check_point(load, sl_shape_points(shape)[i])) return false;
  }
  if (shape->kind == SL_CIRCLE && !(shape->radius >= 0 && shape->radius <= SL_MAX_COORDINATE))
    return SL_MALFORMED(load, "the radius %s is %s", sl_spell_number(shape->radius).text,
                        shape->radius < 0 ? "negative" : "too large: the limit is 1e15");
  sl_level_obstacle obstacle = {.shape = *shape};
  bool has_one_point = shape->kind == SL_POINT || shape->kind == SL_CIRCLE;
  return (has_one_point || keep_points(load, &obstacle.shape)) &&
         add_obstacle(load, label, &obstacle);
}

typedef struct patch_adder {
  sl_load *load;
  const sl_label *label;
} patch_adder;

static bool add_patch(void *context, const sl_shape *patch) {
  const patch_adder *adder = context;
  return sl_add_shape(adder->load, adder->label, patch);
}

bool sl_add_tiles(sl_load *load, const sl_label *label, const sl_tiles *tiles, sl_vec2 position) {
  if (load->options.tiles_as_polygons)
    return sl_each_patch(tiles, position, add_patch, &(patch_adder){load, label});
  sl_vec2 size = {tiles->columns * tiles->cell_size.x, tiles->rows * tiles->cell_size.y};
  sl_level_obstacle obstacle = {.is_tiles = true, .tiles = *tiles, .position = position};
  return check_point(load, position) && check_point(load, size) &&
         check_point(load, (sl_vec2){position.x + size.x, position.y + size.y}) &&
         add_obstacle(load, label, &obstacle);
}

// Puts the property in the marker's own field for it. False if there is none.
static bool read_marker_field(sl_level_marker *marker, const char *key, const json_t *value) {
  double number = 0;
  bool is_number = sl_as_number(value, &number);
  if (sl_is_key(key, "angle") && is_number) marker->angle = sl_radians(number);
  if (sl_is_key(key, "range") && is_number && number >= 0) marker->range = number;
  if (sl_is_key(key, "light") && sl_as_truth(value)) marker->is_light = sl_as_truth(value) > 0;
  static const char *const fields[] = {"angle",  "range", "light", "color",
                                       "colour", "name",  "layer"};
  for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
    if (sl_is_key(key, fields[i])) return true;
  }
  return sl_is_solid_property(key);
}

static void read_marker_properties(sl_load *load, sl_level_marker *marker, const sl_traits *thing) {
  json_t *all = json_object();
  for (size_t i = 0; i < SL_MOST_ANCESTORS; i++) {
    // Counting the work bounds it, where many objects inherit many properties.
    if (sl_spend(load, json_object_size(thing->properties[i]), SL_MEMBER_COST))
      json_object_update_missing(all, thing->properties[i]);
  }
  sl_level_property *items = sl_keep(load, json_object_size(all), sizeof *items);
  marker->properties.items = items;
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(all, key, value) {
    if (!items || read_marker_field(marker, key, value)) continue;
    const char *text =
        thing->sprite && sl_is_key(key, "sprite") ? thing->sprite : sl_as_text(load, value);
    items[marker->properties.count++] = (sl_level_property){sl_keep_text(load, key), text};
  }
  json_decref(all);
}

bool sl_add_marker(sl_load *load, const sl_traits *layer, const sl_traits *thing, sl_vec2 position,
                   double degrees) {
  sl_label label = sl_label_of(layer, thing);
  sl_level_marker marker = {.name = label.name,
                            .layer = label.layer,
                            .position = position,
                            .angle = sl_radians(degrees),
                            .is_light = (thing->named | thing->class_named) & SL_NAMED_LIGHT,
                            .range = SL_UNLIMITED,
                            .color = label.style.color};
  if (!check_point(load, position) || !sl_spend(load, 1, sizeof marker)) return false;
  read_marker_properties(load, &marker, thing);
  g_array_append_val(load->store->markers, marker);
  return sl_sound(load);
}

size_t sl_add_layer(sl_load *load, const char *name, const char *kind) {
  sl_level_layer layer = {name, kind, 0, 0};
  g_array_append_val(load->store->layers, layer);
  return load->store->layers->len - 1;
}

void sl_count_items(sl_load *load, size_t layer, size_t count, bool solid) {
  sl_level_layer *listed = &g_array_index(load->store->layers, sl_level_layer, layer);
  listed->items += count;
  if (solid) listed->solid += count;
}

sl_rings sl_rings_create(void) {
  return (sl_rings){g_array_new(false, false, sizeof(sl_vec2)),
                    g_array_new(false, false, sizeof(size_t))};
}

void sl_rings_destroy(sl_rings *rings) {
  g_array_unref(rings->points);
  g_array_unref(rings->ends);
}

void sl_end_ring(sl_rings *rings) {
  size_t end = rings->points->len;
  size_t start = rings->ends->len ? g_array_index(rings->ends, size_t, rings->ends->len - 1) : 0;
  if (end > start) g_array_append_val(rings->ends, end);
}

bool sl_add_rings(sl_load *load, const sl_label *label, sl_shape_kind kind, sl_rings *rings) {
  sl_end_ring(rings);
  if (rings->points->len == 0) return true;
  const sl_vec2 *points = (const sl_vec2 *)rings->points->data;
  sl_shape shape = kind == SL_POINT ? sl_point(points[0]) : sl_chain(points, rings->points->len);
  if (kind == SL_POLYGON)
    shape = sl_polygon_rings(points, (const size_t *)rings->ends->data, rings->ends->len);
  bool added = sl_add_shape(load, label, &shape);
  g_array_set_size(rings->points, 0);
  g_array_set_size(rings->ends, 0);
  return added;
}
