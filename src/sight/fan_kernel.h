// The vector half of fan.c.

// Sets the depths of the rays from `first` to `end`, and perhaps a few after, to those of a
// straight wall: `gap` over the cross product of each ray with `edge`, which is in the rays' own
// frame.
static void SL_TARGET(fill_depths)(const sl_fan *fan, size_t first, size_t end, const sl_wall *wall,
                                   sl_vec2 edge, double gap) {
  const double *forward = fan->forward.items;
  const double *sideways = fan->sideways.items;
  double *depths = fan->depths.items;
  sl_id *ids = fan->ids.items;
  uint32_t *edges = fan->edges.items;
  const sl_id id = id_as_given(fan, wall->id);
  const uint32_t number = sl_wall_edge(wall);
  for (size_t block = first; block < end; block += FAN_BLOCK) {
    for (size_t i = block; i < block + FAN_BLOCK; i += SL_F64_LANES)
      sl_f64_store(depths + i,
                   gap / (sl_f64_load(forward + i) * edge.y - sl_f64_load(sideways + i) * edge.x));
    for (size_t i = 0; i < FAN_BLOCK; i++) ids[block + i] = id;
    for (size_t i = 0; i < FAN_BLOCK; i++) edges[block + i] = number;
  }
}
