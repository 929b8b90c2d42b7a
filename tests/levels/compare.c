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

const char *level_difference(const sl_level *a, const sl_level *b) {
  if (a->obstacle_count != b->obstacle_count) return "the number of obstacles";
  if (a->marker_count != b->marker_count) return "the number of markers";
  const char *difference = a->cell_size == b->cell_size ? NULL : "the cell size";
  for (size_t i = 0; !difference && i < a->obstacle_count; i++)
    difference = obstacle_difference(&a->obstacles[i], &b->obstacles[i]);
  for (size_t i = 0; !difference && i < a->marker_count; i++)
    difference = marker_difference(&a->markers[i], &b->markers[i]);
  return difference;
}
