#include "load/build.h"

sl_label sl_label_of(const sl_traits *layer, const sl_traits *thing) {
  return (sl_label){.name = *thing->name ? thing->name : thing->class_name,
                    .layer = layer->name,
                    .class_name = thing->class_name,
                    .style = sl_style_over(thing->style, &layer->style),
                    .properties = thing->properties,
                    .object = SL_LEVEL_NO_OBJECT,
                    .layer_index = layer->layer_index};
}

void sl_label_tile(sl_load *load, sl_label *label, uint32_t number) {
  uint32_t *kept = number ? sl_keep(load, 1, sizeof *kept) : NULL;
  if (kept) *kept = number;
  label->tile_numbers = kept;
}

// ---- Obstacles ----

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
      .user = load->obstacles.count};
  if (style->room > 0 && !options.room)
    sl_warn(load, "Only polygons and circles can be rooms; elsewhere \"room\" is ignored.");
  if (style->one_way > 0 && !options.one_way)
    sl_warn(load, "Only lines can be one-way walls; elsewhere \"one_way\" is ignored.");
  return options;
}

static bool add_obstacle(sl_load *load, const sl_label *label, sl_level_obstacle *obstacle) {
  obstacle->options = options_for(load, &label->style, obstacle);
  obstacle->name = label->name;
  obstacle->layer = label->layer;
  obstacle->texture = label->style.texture ? label->style.texture : "";
  obstacle->base = label->style.base;
  obstacle->height = label->style.height;
  obstacle->color = label->style.color;
  obstacle->class_name = label->class_name;
  obstacle->properties = label->properties;
  obstacle->object = label->object;
  obstacle->layer_index = label->layer_index;
  obstacle->tile_numbers = label->tile_numbers;
  obstacle->tile_stride = label->tile_stride;
  return SL_PUSH(load, load->obstacles, *obstacle);
}

// Copies a ring but for repeats of its first point at its end, and returns how many points are
// left.
static size_t copy_ring(sl_vec2 *to, const sl_vec2 *from, size_t count) {
  while (count > 1 && sl_same(from[count - 1], from[0])) count--;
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
  bool closed = given.count > 3 && sl_same(from[0], from[given.count - 1]);
  *shape = closed ? sl_loop(points, given.count - 1) : sl_chain(points, given.count);
  if (given.count == 1) *shape = sl_segment(from[0], from[0]);
  return true;
}

bool sl_keep_shape(sl_load *load, sl_shape *shape) {
  for (size_t i = 0; i < shape->count; i++) {
    if (!check_point(load, sl_shape_points(shape)[i])) return false;
  }
  if (shape->kind == SL_CIRCLE && !(shape->radius >= 0 && shape->radius <= SL_MAX_COORDINATE))
    return SL_MALFORMED(load, "the radius %s is %s", sl_spell_number(shape->radius).text,
                        shape->radius < 0 ? "negative" : "too large: the limit is 1e15");
  if (shape->count == 0) *shape = (sl_shape){0};
  return shape->kind == SL_POINT || shape->kind == SL_CIRCLE || keep_points(load, shape);
}

bool sl_add_kept_shape(sl_load *load, const sl_label *label, const sl_shape *shape) {
  return shape->count == 0 || add_obstacle(load, label, &(sl_level_obstacle){.shape = *shape});
}

bool sl_add_shape(sl_load *load, const sl_label *label, sl_shape shape) {
  return sl_keep_shape(load, &shape) && sl_add_kept_shape(load, label, &shape);
}

bool sl_add_traced_polygon(void *adder, const sl_shape *polygon) {
  const sl_polygon_adder *to = adder;
  return sl_add_shape(to->load, to->label, *polygon);
}

bool sl_add_tiles(sl_load *load, const sl_label *label, const sl_tiles *tiles, sl_vec2 position) {
  if (load->options.tiles_as_polygons) {
    sl_label patch = *label;
    patch.tile_numbers = NULL;
    sl_polygon_adder adder = {load, &patch};
    if (sl_trace_tiles(tiles, position, NULL, sl_add_traced_polygon, &adder) != SL_OK)
      sl_fail_memory(load);
    return sl_sound(load);
  }
  sl_vec2 size = {tiles->columns * tiles->cell_size.x, tiles->rows * tiles->cell_size.y};
  sl_level_obstacle obstacle = {.is_tiles = true, .tiles = *tiles, .position = position};
  return check_point(load, position) && check_point(load, size) &&
         check_point(load, sl_add(position, size)) && add_obstacle(load, label, &obstacle);
}

// ---- Objects and markers ----

void sl_measure_object(sl_level_object *object) {
  const sl_shape *shape = &object->shape;
  sl_box bounds = shape->count ? sl_box_empty() : (sl_box){{0, 0}, {0, 0}};
  for (size_t i = 0; i < shape->count; i++) bounds = sl_box_with(bounds, sl_shape_points(shape)[i]);
  object->position = sl_scale(sl_add(bounds.min, bounds.max), 0.5);
  object->size = sl_sub(bounds.max, bounds.min);
  if (shape->kind == SL_CIRCLE) object->size = (sl_vec2){2 * shape->radius, 2 * shape->radius};
}

sl_level_object sl_object_of(const sl_traits *thing, const sl_shape *shape) {
  sl_level_object object = {.name = thing->name,
                            .class_name = thing->class_name,
                            .id = "",
                            .shape = *shape,
                            .properties = thing->properties};
  sl_measure_object(&object);
  return object;
}

bool sl_add_object(sl_load *load, sl_label *label, const sl_level_object *object) {
  label->object = load->objects.count;
  if (!check_point(load, object->position) || !SL_PUSH(load, load->objects, *object)) return false;
  load->objects.items[label->object].layer = label->layer;
  return true;
}

// The properties that a marker has no field for.
static sl_level_properties marker_properties(sl_load *load, sl_level_properties all) {
  sl_level_property *items = all.count ? sl_keep(load, all.count, sizeof *items) : NULL;
  size_t count = 0;
  for (size_t i = 0; items && i < all.count; i++) {
    const char *name = all.items[i].name;
    if (!sl_is_one_of(name, " angle range light color colour name layer ") &&
        !sl_is_solid_property(name))
      items[count++] = all.items[i];
  }
  return (sl_level_properties){items, count};
}

bool sl_add_marker(sl_load *load, const sl_label *label, const sl_traits *thing) {
  const sl_level_object *object = &load->objects.items[label->object];
  bool is_named_light = (thing->named | thing->class_named) & SL_NAMED_LIGHT;
  sl_level_marker marker = {.name = label->name,
                            .layer = label->layer,
                            .position = object->position,
                            .angle = isnan(thing->angle) ? object->angle : sl_radians(thing->angle),
                            .is_light = thing->light ? thing->light > 0 : is_named_light,
                            .range = isnan(thing->range) ? SL_UNLIMITED : thing->range,
                            .color = label->style.color,
                            .properties = marker_properties(load, object->properties),
                            .object = label->object};
  return SL_PUSH(load, load->markers, marker);
}

bool sl_add_thing(sl_load *load, sl_label *label, const sl_traits *thing,
                  const sl_level_object *object) {
  if (!sl_add_object(load, label, object)) return false;
  return object->solid ? sl_add_kept_shape(load, label, &object->shape)
                       : sl_add_marker(load, label, thing);
}

// ---- Layers ----

size_t sl_add_layer(sl_load *load, sl_traits *layer, const char *kind) {
  sl_level_layer listed = {.name = layer->name,
                           .kind = kind,
                           .class_name = layer->class_name,
                           .properties = layer->properties};
  layer->layer_index = load->layers.count;
  (void)SL_PUSH(load, load->layers, listed);
  return layer->layer_index;
}

void sl_count_items(sl_load *load, size_t layer, size_t count, bool solid) {
  if (!sl_sound(load)) return;
  load->layers.items[layer].items += count;
  if (solid) load->layers.items[layer].solid += count;
}

// ---- Rings ----

bool sl_end_ring(sl_load *load, sl_rings *rings) {
  size_t start = rings->ends.count ? rings->ends.items[rings->ends.count - 1] : 0;
  return rings->points.count == start || SL_PUSH(load, rings->ends, rings->points.count);
}

bool sl_take_rings(sl_load *load, sl_rings *rings, sl_shape_kind kind, sl_shape *shape) {
  const sl_vec2 *points = rings->points.items;
  if (!sl_end_ring(load, rings)) return false;
  if (rings->points.count == 0) *shape = (sl_shape){0};
  else if (kind == SL_POINT) *shape = sl_point(points[0]);
  else if (kind == SL_CHAIN) *shape = sl_chain(points, rings->points.count);
  else *shape = sl_polygon_rings(points, rings->ends.items, rings->ends.count);
  rings->points.count = rings->ends.count = 0;
  return sl_keep_shape(load, shape);
}
