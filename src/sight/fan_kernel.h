// Fills in the rays of a fan that hit one straight wall.
#include "sight/fan.h"

// Sets the rays from `first` to `end`, and the rest of the last block, which later walls write
// over. A depth is twice_area / cross(ray, edge), where `edge` is the wall in the rays' own frame.
static void SL_TARGET(fill_depths)(const sl_fan *fan, size_t first, size_t end, const sl_wall *wall,
                                   sl_vec2 edge, double twice_area) {
  const double *forward = fan->forward.items;
  const double *sideways = fan->sideways.items;
  double *depths = fan->depths.items;
  sl_id *ids = fan->ids.items;
  uint32_t *edges = fan->edges.items;
  const sl_id id = wall->id;
  const uint32_t number = sl_wall_edge(wall);
  for (size_t block = first; block < end; block += SL_FAN_BLOCK) {
    for (size_t i = block; i < block + SL_FAN_BLOCK; i += SL_F64_LANES)
      sl_f64_store(depths + i, twice_area / (sl_f64_load(forward + i) * edge.y -
                                             sl_f64_load(sideways + i) * edge.x));
    for (size_t i = 0; i < SL_FAN_BLOCK; i++) ids[block + i] = id;
    for (size_t i = 0; i < SL_FAN_BLOCK; i++) edges[block + i] = number;
  }
}
