// What a program does with a level once it is open.
#include "load/words.h"

#include <sightline_levels.h>
#include <stdlib.h>
#include <string.h>

static sl_status add_obstacle(sl_scene *scene, const sl_level_obstacle *obstacle, sl_id *id) {
  if (!obstacle->is_tiles) return sl_scene_add(scene, &obstacle->shape, &obstacle->options, id);
  sl_status status = sl_scene_add_tiles(scene, &obstacle->tiles, &obstacle->options, id);
  if (status != SL_OK || (obstacle->position.x == 0 && obstacle->position.y == 0)) return status;
  status = sl_scene_set_pose(scene, *id, obstacle->position, 0);
  if (status != SL_OK) sl_scene_remove(scene, *id);
  return status;
}

sl_status sl_level_add_to_scene(const sl_level *level, sl_scene *scene, sl_id *ids) {
  sl_id *added = ids ? ids : calloc(level->obstacle_count + 1, sizeof *added);
  if (!added) return SL_ERROR_MEMORY;
  sl_status status = SL_OK;
  size_t count = 0;
  while (count < level->obstacle_count &&
         (status = add_obstacle(scene, &level->obstacles[count], &added[count])) == SL_OK)
    count++;
  while (status != SL_OK && count > 0) sl_scene_remove(scene, added[--count]);
  if (!ids) free(added);
  return status;
}

const sl_level_marker *sl_level_find_marker(const sl_level *level, const char *name) {
  const sl_level_marker *similar = NULL;
  for (size_t i = 0; i < level->marker_count; i++) {
    const sl_level_marker *marker = &level->markers[i];
    if (strcmp(marker->name, name) == 0) return marker;
    if (!similar && sl_same_name(marker->name, name)) similar = marker;
  }
  return similar;
}

const sl_level_marker *sl_level_find_start(const sl_level *level) {
  const sl_level_marker *best = NULL;
  int best_rank = 0;
  for (size_t i = 0; i < level->marker_count; i++) {
    const sl_level_marker *marker = &level->markers[i];
    int rank = sl_start_rank(marker->name);
    if (rank == 0 && marker->object < level->object_count)
      rank = sl_start_rank(level->objects[marker->object].class_name);
    if (rank <= best_rank) continue;
    best = marker;
    best_rank = rank;
  }
  return best;
}

uint32_t sl_level_tile_at(const sl_level_obstacle *obstacle, uint32_t cell) {
  const sl_tiles *tiles = &obstacle->tiles;
  if (!obstacle->tile_numbers) return 0;
  if (!obstacle->is_tiles) return *obstacle->tile_numbers;
  if (cell / tiles->columns >= tiles->rows) return 0;
  return obstacle
      ->tile_numbers[cell / tiles->columns * obstacle->tile_stride + cell % tiles->columns];
}

const sl_level_tile *sl_level_find_tile(const sl_level *level, const sl_level_obstacle *obstacle,
                                        uint32_t number) {
  if (obstacle->layer_index >= level->layer_count) return NULL;
  return sl_level_layer_tile(&level->layers[obstacle->layer_index], number);
}

const sl_level_tile *sl_level_layer_tile(const sl_level_layer *layer, uint32_t number) {
  size_t low = 0;
  for (size_t high = layer->tile_count; low < high;) {
    size_t middle = (low + high) / 2;
    if (layer->tiles[middle].number < number) low = middle + 1;
    else high = middle;
  }
  return low < layer->tile_count && layer->tiles[low].number == number ? &layer->tiles[low] : NULL;
}

const char *sl_level_find_property(sl_level_properties properties, const char *name) {
  for (size_t i = 0; i < properties.count; i++) {
    if (sl_same_name(properties.items[i].name, name)) return properties.items[i].value;
  }
  return NULL;
}

bool sl_level_parse_color(const char *text, uint32_t *color) {
  uint32_t parsed = sl_parse_color(text, false);
  if (parsed) *color = parsed;
  return parsed != 0;
}
