// See edge_lanes.h.

typedef struct sl_edge_lanes {
  sl_f64v ax, ay, bx, by;
} sl_edge_lanes;

SL_INLINE sl_edge_lanes sl_edge_lanes_at(const sl_edge_block *block, unsigned lane) {
  return (sl_edge_lanes){sl_f64_load(block->ax + lane), sl_f64_load(block->ay + lane),
                         sl_f64_load(block->bx + lane), sl_f64_load(block->by + lane)};
}

// The edges from *a[lane] to *b[lane].
SL_INLINE sl_edge_lanes sl_edge_lanes_between(const sl_vec2 *const *a, const sl_vec2 *const *b) {
#if SL_VECTOR_BYTES == 32
#define SL_LANES_OF(points, axis)                                                                  \
  { (points)[0]->axis, (points)[1]->axis, (points)[2]->axis, (points)[3]->axis }
#elif SL_VECTOR_BYTES == 16
#define SL_LANES_OF(points, axis)                                                                  \
  { (points)[0]->axis, (points)[1]->axis }
#else
#define SL_LANES_OF(points, axis) ((points)[0]->axis)
#endif
  return (sl_edge_lanes){SL_LANES_OF(a, x), SL_LANES_OF(a, y), SL_LANES_OF(b, x),
                         SL_LANES_OF(b, y)};
#undef SL_LANES_OF
}

// Above zero where an edge misses segment c-d, and below zero where they cross. This is the
// separating-axis test on the two normals, taken from the midpoints: with e and f the two
// segments and m twice the vector between their midpoints, max(|e x m|, |f x m|) - |e x f|.
SL_INLINE sl_f64v sl_lanes_clearance(sl_edge_lanes edges, sl_vec2 c, sl_vec2 d) {
  sl_f64v edge_x = edges.bx - edges.ax;
  sl_f64v edge_y = edges.by - edges.ay;
  sl_vec2 other = sl_sub(d, c);
  sl_f64v between_x = (c.x + d.x) - (edges.ax + edges.bx);
  sl_f64v between_y = (c.y + d.y) - (edges.ay + edges.by);
  sl_f64v across_edge = sl_f64_abs(edge_x * between_y - edge_y * between_x);
  sl_f64v across_other = sl_f64_abs(other.x * between_y - other.y * between_x);
  return sl_f64_max(across_edge, across_other) - sl_f64_abs(edge_x * other.y - edge_y * other.x);
}

// A bit for each edge that a ray from p towards +x crosses. Sets `uncertain` if p may be on an
// edge.
SL_INLINE unsigned sl_lanes_right_of(sl_edge_lanes edges, sl_vec2 p, unsigned *uncertain) {
  sl_f64v rise_a = edges.ay - p.y;
  sl_f64v rise_b = edges.by - p.y;
  sl_f64v left = (edges.ax - p.x) * rise_b;
  sl_f64v right = (edges.bx - p.x) * rise_a;
  sl_f64v zero = sl_f64_all(0);
  // The two are only close when their signs agree, and then this is the bound of sl_cross_sign.
  *uncertain |=
      sl_f64_bits((sl_f64_abs(left - right) <= SL_CROSS_ERROR * sl_f64_abs(left + right)) &
                  (rise_a * rise_b <= zero));
  unsigned above_b = sl_f64_bits(rise_b > zero);
  return (sl_f64_bits(rise_a > zero) ^ above_b) & (sl_f64_bits(left < right) ^ above_b);
}

// A bit for each edge whose box meets `box`.
SL_INLINE unsigned sl_edges_meeting(const sl_edge_block *block, sl_box box) {
  unsigned bits = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_edge_lanes edges = sl_edge_lanes_at(block, i);
    bits |= sl_f64_bits((sl_f64_min(edges.ax, edges.bx) <= sl_f64_all(box.max.x)) &
                        (sl_f64_min(edges.ay, edges.by) <= sl_f64_all(box.max.y)) &
                        (sl_f64_max(edges.ax, edges.bx) >= sl_f64_all(box.min.x)) &
                        (sl_f64_max(edges.ay, edges.by) >= sl_f64_all(box.min.y)))
            << i;
  }
  return bits & sl_block_lanes(block);
}
