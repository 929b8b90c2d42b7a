#include "hits.h"

void put_hit(writer *w, const char *key, const map *m, const sl_hit *hit) {
  if (!hit) {
    put_raw(w, key, "null");
    return;
  }
  size_t index = map_index_of(m, hit->id);
  const sl_level_obstacle *obstacle = &m->level->obstacles[index];
  put_open(w, key, '{');
  put_point(w, "point", map_place(m, hit->point));
  put_number(w, "distance", hit->distance);
  put_point(w, "normal", hit->normal);
  put_count(w, "obstacle", index);
  put_count(w, "edge", hit->edge);
  if (*obstacle->name) put_text(w, "name", obstacle->name);
  if (obstacle->is_tiles) {
    put_open(w, "cell", '[');
    put_count(w, NULL, hit->cell % obstacle->tiles.columns);
    put_count(w, NULL, hit->cell / obstacle->tiles.columns);
    put_close(w, ']');
  }
  uint32_t tile = sl_level_tile_at(obstacle, hit->cell) & SL_LEVEL_TILE_BITS;
  if (tile) put_count(w, "tile", tile);
  put_close(w, '}');
}

void print_hit(const map *m, const sl_hit *hit) {
  static const char *const sides[] = {"top", "right", "bottom", "left"};
  size_t index = map_index_of(m, hit->id);
  const sl_level_obstacle *obstacle = &m->level->obstacles[index];
  map_print_obstacle(m, index);
  if (obstacle->is_tiles)
    printf(", %s of cell %u,%u", sides[hit->edge % 4], hit->cell % obstacle->tiles.columns,
           hit->cell / obstacle->tiles.columns);
  else printf(", edge %u", hit->edge);
  sl_vec2 at = map_place(m, hit->point);
  // Adding zero turns -0 into 0.
  printf(", at %.10g,%.10g (distance %.10g, normal %.4g,%.4g).\n", at.x, at.y, hit->distance,
         hit->normal.x + 0.0, hit->normal.y + 0.0);
}
