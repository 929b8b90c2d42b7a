// A rounded filter for two shapes of at most four corners, which never leaves the registers.

// The edges from `first` on. Lanes past the last edge repeat it.
SL_INLINE sl_edge_lanes SL_TARGET(tiny_edges)(const tiny_shape *shape, unsigned first) {
  sl_piece p = tiny_piece(shape, first);
#if SL_VECTOR_BYTES == 0
  return (sl_edge_lanes){p.a.x, p.a.y, p.b.x, p.b.y};
#elif SL_VECTOR_BYTES == 16
  sl_piece q = tiny_piece(shape, first + 1);
  return (sl_edge_lanes){{p.a.x, q.a.x}, {p.a.y, q.a.y}, {p.b.x, q.b.x}, {p.b.y, q.b.y}};
#else
  sl_piece q = tiny_piece(shape, first + 1);
  sl_piece r = tiny_piece(shape, first + 2);
  sl_piece s = tiny_piece(shape, first + 3);
  return (sl_edge_lanes){{p.a.x, q.a.x, r.a.x, s.a.x},
                         {p.a.y, q.a.y, r.a.y, s.a.y},
                         {p.b.x, q.b.x, r.b.x, s.b.x},
                         {p.b.y, q.b.y, r.b.y, s.b.y}};
#endif
}

SL_INLINE bool SL_TARGET(tiny_holds)(const tiny_shape *shape, sl_vec2 point, unsigned *doubt) {
  if (!shape->filled) return false;
  unsigned crossed = 0;
  for (unsigned i = 0; i < TINY_CORNERS; i += SL_F64_LANES)
    crossed |= sl_lanes_right_of(SL_TARGET(tiny_edges)(shape, i), point, doubt) << i;
  return sl_odd_bits(crossed & ((2U << shape->last_edge) - 1));
}

SL_INLINE verdict SL_TARGET(tiny_meets_disc)(const tiny_shape *shape, sl_vec2 center, double radius,
                                             double magnitude) {
  double error = 64 * SL_ROUNDOFF * magnitude + 0x1p-400;
  double inner = sl_max(radius - error, 0);
  unsigned reached = 0;
  unsigned doubt = 0;
  for (unsigned i = 0; i < TINY_CORNERS; i += SL_F64_LANES) {
    sl_edge_lanes edges = SL_TARGET(tiny_edges)(shape, i);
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
    doubt |= sl_f64_bits(squared <= sl_f64_all((radius + error) * (radius + error)));
  }
  bool inside = SL_TARGET(tiny_holds)(shape, center, &doubt);
  return verdict_of(reached, doubt, inside);
}

SL_INLINE verdict SL_TARGET(tiny_meets_tiny)(const tiny_shape *a, const tiny_shape *b, sl_box box) {
  sl_f64v least = sl_f64_all(HUGE_VAL);
  for (unsigned i = 0; i < TINY_CORNERS && i <= a->last_edge; i += SL_F64_LANES) {
    sl_edge_lanes edges = SL_TARGET(tiny_edges)(a, i);
    for (unsigned edge = 0; edge <= b->last_edge; edge++) {
      sl_piece piece = tiny_piece(b, edge);
      least = sl_f64_min(least, sl_lanes_clearance(edges, piece.a, piece.b));
    }
  }
  sl_f64v error = sl_f64_all(sl_clearance_error(box));
  unsigned doubt = sl_f64_bits(least <= error);
  bool a_holds = SL_TARGET(tiny_holds)(a, b->points[0], &doubt);
  bool b_holds = SL_TARGET(tiny_holds)(b, a->points[0], &doubt);
  return verdict_of(sl_f64_bits(least < -error), doubt, a_holds | b_holds);
}

// `a` has at least as many corners as `b`.
static bool SL_TARGET(tiny_shapes_overlap)(const sl_shape *a, const sl_shape *b) {
  tiny_shape first = tiny_shape_of(a);
  tiny_shape second = tiny_shape_of(b);
  sl_box box_a = tiny_box(&first);
  sl_box box_b = tiny_box(&second);
  if (!sl_boxes_meet(box_a, box_b)) return false; // So is the answer for invalid shapes.
  sl_box box = sl_box_union(box_a, box_b);
  double magnitude = sl_box_magnitude(box);
  if (!(magnitude + tiny_poison(&first) + tiny_poison(&second) <= SL_MAX_COORDINATE))
    return any_shapes_overlap(a, b);
  verdict found;
  if (b->count == 1)
    found = SL_TARGET(tiny_meets_disc)(&first, second.points[0], first.radius + second.radius,
                                       magnitude);
  else found = SL_TARGET(tiny_meets_tiny)(&first, &second, box);
  return SL_LIKELY(found != VERDICT_UNSURE) ? found == VERDICT_YES : any_shapes_overlap(a, b);
}
