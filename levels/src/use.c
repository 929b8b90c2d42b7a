// What a program does with a level once it is open.
#include "load/words.h"

#include <glib.h>
#include <sightline_levels.h>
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
  sl_id *added = ids ? ids : g_try_new(sl_id, level->obstacle_count + 1);
  if (!added) return SL_ERROR_MEMORY;
  sl_status status = SL_OK;
  size_t count = 0;
  while (count < level->obstacle_count &&
         (status = add_obstacle(scene, &level->obstacles[count], &added[count])) == SL_OK)
    count++;
  while (status != SL_OK && count > 0) sl_scene_remove(scene, added[--count]);
  if (!ids) g_free(added);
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
