// The glance's look at circles. Their pieces are only boxes, so each is loaded and measured.

// Narrows the window to where the ray enters the circle, if that is in this cell.
SL_INLINE void SL_TARGET(look_at_circle)(const sl_glance *glance, const sl_cell_walk *walk,
                                         uint32_t index, glance_window *window) {
  const sl_wall *circle = &glance->statics->walls.items[index];
  if (window->found == (int32_t)index || !circle->layers ||
      (glance->filter && !sl_filter_admits(glance->filter, circle->layers, circle->id)))
    return;
  sl_isect entry;
  if (!sl_certify_circle_entry(glance->ray, circle->a, circle->b.x, &entry)) {
    if (sl_certify_circle_miss(glance->ray, circle->a, circle->b.x)) return;
    window->found = SL_GLANCE_UNSURE;
    window->sure_end = -INFINITY;
    return;
  }
  int64_t earliest = sl_walk_place(walk, entry.t - entry.error) - walk->along - SL_WALK_MARGIN;
  int64_t latest = sl_walk_place(walk, entry.t + entry.error) - walk->along + SL_WALK_MARGIN;
  bool is_further_on = earliest > 2 * SL_WALK_ALONG ||
                       (earliest > -2 * SL_WALK_ALONG && !sl_walk_is_in_cell(walk, earliest));
  if (is_further_on || (float)earliest > window->open_end) return;
  bool is_first = (float)latest < window->sure_end && (float)earliest > window->origin;
  window->found = is_first ? (int32_t)index : SL_GLANCE_UNSURE;
  if (is_first) window->open_end = (float)latest;
  if ((float)earliest < window->sure_end) window->sure_end = (float)earliest;
}

// `lanes` has a bit for each piece to look at, and `indexes` are their walls.
SL_INLINE void SL_TARGET(look_at_circles)(const sl_glance *glance, const sl_cell_walk *walk,
                                          const uint32_t *indexes, unsigned lanes,
                                          glance_window *window) {
  for (; lanes; lanes &= lanes - 1) {
    unsigned lane = sl_lowest_bit(lanes);
    unsigned has_twin = indexes[lane + 1] == indexes[lane];
    lanes &= ~(has_twin << (lane + 1));
    SL_TARGET(look_at_circle)(glance, walk, indexes[lane] ^ SL_PIECE_ROUND, window);
  }
}
