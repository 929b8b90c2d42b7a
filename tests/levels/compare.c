#include "compare.h"

#include <string.h>

static bool same_point(sl_vec2 a, sl_vec2 b) { return a.x == b.x && a.y == b.y; }

static bool same_shape(const sl_shape *a, const sl_shape *b) {
  if (a->kind != b->kind || a->count != b->count || a->radius != b->radius ||
      a->ring_count != b->ring_count || !a->ring_ends != !b->ring_ends)
    return false;
  for (size_t i = 0; i < a->count; i++) {
    if (!same_point(sl_shape_points(a)[i], sl_shape_points(b)[i])) return false;
  }
  return !a->ring_ends || memcmp(a->ring_ends, b->ring_ends, a->ring_count * sizeof(size_t)) == 0;
}

static bool same_tiles(const sl_tiles *a, const sl_tiles *b) {
  return a->columns == b->columns && a->rows == b->rows && same_point(a->cell_size, b->cell_size) &&
         memcmp(a->solid, b->solid, (size_t)a->columns * a->rows) == 0;
}

static const char *obstacle_difference(const sl_level_obstacle *a, const sl_level_obstacle *b) {
  if (a->is_tiles != b->is_tiles || !same_point(a->position, b->position) ||
      !(a->is_tiles ? same_tiles(&a->tiles, &b->tiles) : same_shape(&a->shape, &b->shape)))
    return "an obstacle's geometry";
  if (a->options.layers != b->options.layers || a->options.room != b->options.room ||
      a->options.one_way != b->options.one_way || a->options.moving != b->options.moving ||
      a->options.user != b->options.user)
    return "an obstacle's options";
  if (strcmp(a->name, b->name) != 0 || strcmp(a->layer, b->layer) != 0) return "an obstacle's name";
  if (strcmp(a->texture, b->texture) != 0 || a->color != b->color) return "an obstacle's surface";
  return a->base == b->base && a->height == b->height ? NULL : "an obstacle's height";
}

static const char *marker_difference(const sl_level_marker *a, const sl_level_marker *b) {
  if (strcmp(a->name, b->name) != 0 || strcmp(a->layer, b->layer) != 0) return "a marker's name";
  if (!same_point(a->position, b->position) || a->angle != b->angle) return "a marker's pose";
  if (a->is_light != b->is_light || a->range != b->range || a->color != b->color)
    return "a marker's light";
  if (a->properties.count != b->properties.count) return "a marker's number of properties";
  for (size_t i = 0; i < a->properties.count; i++) {
    if (strcmp(a->properties.items[i].name, b->properties.items[i].name) != 0 ||
        strcmp(a->properties.items[i].value, b->properties.items[i].value) != 0)
      return "a marker's property";
  }
  return NULL;
}

const char *scene_difference(const sl_level *a, const sl_level *b) {
  if (a->obstacle_count != b->obstacle_count) return "the number of obstacles";
  if (a->marker_count != b->marker_count) return "the number of markers";
  const char *difference = a->cell_size == b->cell_size ? NULL : "the cell size";
  for (size_t i = 0; !difference && i < a->obstacle_count; i++)
    difference = obstacle_difference(&a->obstacles[i], &b->obstacles[i]);
  for (size_t i = 0; !difference && i < a->marker_count; i++)
    difference = marker_difference(&a->markers[i], &b->markers[i]);
  return difference;
}

static bool same_properties(sl_level_properties a, sl_level_properties b) {
  for (size_t i = 0; a.count == b.count && i < a.count; i++) {
    if (strcmp(a.items[i].name, b.items[i].name) != 0 || a.items[i].is_json != b.items[i].is_json ||
        strcmp(a.items[i].value, b.items[i].value) != 0)
      return false;
  }
  return a.count == b.count;
}

static const char *object_difference(const sl_level_object *a, const sl_level_object *b) {
  if (strcmp(a->name, b->name) != 0 || strcmp(a->class_name, b->class_name) != 0 ||
      strcmp(a->layer, b->layer) != 0 || strcmp(a->id, b->id) != 0)
    return "an object's name, class, layer or id";
  if (!same_shape(&a->shape, &b->shape) || a->part != b->part) return "an object's shape";
  if (!same_point(a->position, b->position) || !same_point(a->size, b->size) ||
      a->angle != b->angle)
    return "an object's pose";
  if (a->solid != b->solid || a->tile != b->tile) return "an object's solidity or tile";
  return same_properties(a->properties, b->properties) ? NULL : "an object's properties";
}

static const char *origin_difference(const sl_level_obstacle *a, const sl_level_obstacle *b) {
  if (a->object != b->object || a->layer_index != b->layer_index) return "an obstacle's origin";
  uint32_t cells = a->is_tiles ? a->tiles.columns * a->tiles.rows : 1;
  for (uint32_t cell = 0; cell < cells; cell++) {
    if (sl_level_tile_at(a, cell) != sl_level_tile_at(b, cell)) return "an obstacle's tiles";
  }
  return strcmp(a->class_name, b->class_name) == 0 ? NULL : "an obstacle's class";
}

static const char *layer_difference(const sl_level_layer *a, const sl_level_layer *b) {
  if (strcmp(a->name, b->name) != 0 || strcmp(a->kind, b->kind) != 0 ||
      !same_properties(a->properties, b->properties) || !same_point(a->origin, b->origin) ||
      a->chunk_count != b->chunk_count || a->tile_count != b->tile_count)
    return "a layer";
  for (size_t i = 0; i < a->chunk_count; i++) {
    const sl_level_chunk *p = &a->chunks[i], *q = &b->chunks[i];
    if (p->column != q->column || p->row != q->row || p->columns != q->columns ||
        p->rows != q->rows ||
        memcmp(p->tile_numbers, q->tile_numbers, sizeof(uint32_t) * p->columns * p->rows) != 0)
      return "a layer's cells";
  }
  for (size_t i = 0; i < a->tile_count; i++) {
    if (a->tiles[i].number != b->tiles[i].number || a->tiles[i].art.x != b->tiles[i].art.x ||
        !same_properties(a->tiles[i].properties, b->tiles[i].properties))
      return "a layer's tiles";
  }
  return NULL;
}

const char *level_difference(const sl_level *a, const sl_level *b) {
  const char *difference = scene_difference(a, b);
  if (difference) return difference;
  if (a->object_count != b->object_count) return "the number of objects";
  if (a->layer_count != b->layer_count) return "the number of layers";
  if (!same_properties(a->properties, b->properties)) return "the level's properties";
  for (size_t i = 0; !difference && i < a->object_count; i++)
    difference = object_difference(&a->objects[i], &b->objects[i]);
  for (size_t i = 0; !difference && i < a->obstacle_count; i++)
    difference = origin_difference(&a->obstacles[i], &b->obstacles[i]);
  for (size_t i = 0; !difference && i < a->layer_count; i++)
    difference = layer_difference(&a->layers[i], &b->layers[i]);
  return difference;
}
