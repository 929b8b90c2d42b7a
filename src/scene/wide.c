#include "scene/wide.h"

bool sl_reserve_wide(sl_scene *scene) {
  return SL_RESERVE(&scene->allocator, scene->wide_places, scene->obstacles.count) &&
         sl_tree_reserve(&scene->wide_tree, &scene->allocator, 1);
}

void sl_refile_wide(sl_scene *scene, sl_obstacle *obstacle, bool is_wide) {
  sl_tree *tree = &scene->wide_tree;
  uint32_t *places = scene->wide_places.items;
  uint32_t slot = (uint32_t)(obstacle - scene->obstacles.items);
  sl_box box = sl_obstacle_extent(obstacle);
  if (!is_wide) sl_tree_remove(tree, places, slot);
  else if (!obstacle->is_wide) sl_tree_insert(tree, places, slot, box, SL_NONE);
  else if (!sl_box_covers(sl_tree_box_at(tree, places[slot]), box))
    sl_tree_move(tree, places, slot,
                 sl_box_padded(box, sl_magnitude(sl_sub(box.max, box.min)) / 8));
  obstacle->is_wide = is_wide;
}
