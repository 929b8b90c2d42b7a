// A rounded filter for two shapes of at most four corners, which never leaves the registers.

SL_INLINE sl_edge_lanes SL_TARGET(tiny_edges)(const tiny_ring *ring, unsigned first) {
  const sl_vec2 *c = ring->corners;
  const sl_vec2 *round[TINY_CORNERS + 1] = {c, c + 1, c + 2, c + 3, c};
  return sl_edge_lanes_between(round + first, round + first + 1);
}

SL_INLINE bool SL_TARGET(tiny_holds)(const tiny_ring *ring, sl_vec2 point, unsigned *doubt) {
  unsigned crossed = 0;
  for (unsigned i = 0; i < TINY_CORNERS; i += SL_F64_LANES)
    crossed ^= sl_lanes_right_of(SL_TARGET(tiny_edges)(ring, i), point, doubt);
  return sl_odd_bits(crossed);
}

static bool SL_TARGET(ring_overlaps_disc)(const sl_shape *shape, const sl_shape *disc) {
  tiny_ring ring = tiny_ring_of(shape);
  sl_vec2 center = *sl_shape_points(disc);
  // False is also the answer for invalid shapes.
  if (!sl_boxes_meet(tiny_box(&ring), sl_box_padded((sl_box){center, center}, disc->radius)))
    return false;
  double size = tiny_size(&ring) + size_sum(center, (sl_vec2){disc->radius, 0});
  double error = 32 * SL_ROUNDOFF * size + 0x1p-400;
  double inner = sl_max(disc->radius - error, 0);
  double outer = disc->radius + error;
  unsigned reached = 0;
  unsigned doubt = 0;
  for (unsigned i = 0; i < TINY_CORNERS; i += SL_F64_LANES) {
    sl_edge_lanes edges = SL_TARGET(tiny_edges)(&ring, i);
    sl_f64v edge_x = edges.bx - edges.ax;
    sl_f64v edge_y = edges.by - edges.ay;
    sl_f64v to_x = center.x - edges.ax;
    sl_f64v to_y = center.y - edges.ay;
    sl_f64v along =
        (to_x * edge_x + to_y * edge_y) / (edge_x * edge_x + edge_y * edge_y + 0x1p-900);
    along = sl_f64_min(sl_f64_max(along, sl_f64_all(0)), sl_f64_all(1));
    to_x -= along * edge_x;
    to_y -= along * edge_y;
    sl_f64v squared = to_x * to_x + to_y * to_y;
    reached |= sl_f64_bits(squared < sl_f64_all(inner * inner));
    doubt |= sl_f64_bits(squared <= sl_f64_all(outer * outer));
  }
  bool inside = SL_TARGET(tiny_holds)(&ring, center, &doubt);
  return settle_overlap(verdict_of(reached, doubt, inside), size, shape, disc);
}

static bool SL_TARGET(segments_overlap)(const sl_shape *a, const sl_shape *b) {
  const sl_vec2 *p = sl_shape_points(a);
  const sl_vec2 *q = sl_shape_points(b);
  sl_edge_lanes edge = {sl_f64_all(p[0].x), sl_f64_all(p[0].y), sl_f64_all(p[1].x),
                        sl_f64_all(p[1].y)};
  sl_f64v clearance = sl_lanes_clearance(edge, q[0], q[1]);
  double size = size_sum(p[0], p[1]) + size_sum(q[0], q[1]);
  double length = size_sum(sl_sub(p[1], p[0]), sl_sub(q[1], q[0]));
  sl_f64v error = sl_f64_all(sl_clearance_error(length, size));
  return settle_overlap(
      verdict_of(sl_f64_bits(clearance < -error), sl_f64_bits(clearance <= error), false), size, a,
      b);
}

// `a` is a polygon, and `b` is one or a segment.
static bool SL_TARGET(rings_overlap)(const sl_shape *a, const sl_shape *b) {
  tiny_ring first = tiny_ring_of(a);
  tiny_ring second = tiny_ring_of(b);
  if (!sl_boxes_meet(tiny_box(&first), tiny_box(&second))) return false;
  const sl_vec2 *c = second.corners;
  sl_f64v least = sl_f64_all(HUGE_VAL);
  for (unsigned i = 0; i < TINY_CORNERS; i += SL_F64_LANES) {
    sl_edge_lanes edges = SL_TARGET(tiny_edges)(&first, i);
    least = sl_f64_min(least, sl_lanes_clearance(edges, c[0], c[1]));
    if (b->count == 2) continue;
    least = sl_f64_min(least, sl_lanes_clearance(edges, c[1], c[2]));
    least = sl_f64_min(least, sl_lanes_clearance(edges, c[3], c[0]));
    if (b->count == 4) least = sl_f64_min(least, sl_lanes_clearance(edges, c[2], c[3]));
  }
  double size = tiny_size(&first) + tiny_size(&second);
  sl_box box = sl_box_union(tiny_box(&first), tiny_box(&second));
  sl_f64v error = sl_f64_all(sl_clearance_error(sl_box_extent(box), size));
  unsigned doubt = sl_f64_bits(least <= error);
  bool a_holds = SL_TARGET(tiny_holds)(&first, c[0], &doubt);
  bool b_holds = SL_TARGET(tiny_holds)(&second, first.corners[0], &doubt);
  return settle_overlap(verdict_of(sl_f64_bits(least < -error), doubt, a_holds | b_holds), size, a,
                        b);
}
