// A floating-point filter for the overlap of two shapes of at most four corners. It needs no
// contour and never leaves the registers. What it cannot certify goes to sl_overlaps_exactly.

#ifndef SL_SHAPE_SMALL_KERNEL_TYPES
#define SL_SHAPE_SMALL_KERNEL_TYPES
enum { QUAD_CORNERS = 4 };

// A segment or polygon as a ring of four, by repeating its last point.
typedef struct quad {
  sl_pair corners[QUAD_CORNERS];
  sl_pair min, max;
} quad;

SL_INLINE quad quad_of(const sl_shape *shape) {
  size_t count = shape->count;
  const sl_vec2 *p = sl_shape_points(shape);
  sl_pair a = sl_pair_of(p[0]);
  sl_pair b = sl_pair_of(p[1]);
  sl_pair c = sl_pair_of(p[1 + (count > 2)]);
  sl_pair d = sl_pair_of(p[count - 1]);
  return (quad){{a, b, c, d},
                sl_pair_min(sl_pair_min(a, b), sl_pair_min(c, d)),
                sl_pair_max(sl_pair_max(a, b), sl_pair_max(c, d))};
}

SL_INLINE bool quad_box_meets(const quad *ring, sl_pair min, sl_pair max) {
  return !(sl_pair_above(ring->min, max) | sl_pair_above(min, ring->max));
}

SL_INLINE bool quad_box_covers(const quad *ring, sl_pair min, sl_pair max) {
  return !(sl_pair_above(ring->min, min) | sl_pair_above(max, ring->max));
}

// No less than any coordinate's size, and NaN if one is.
SL_INLINE double size_sum(sl_pair a, sl_pair b) {
  sl_pair sum = sl_pair_add(sl_pair_abs(a), sl_pair_abs(b));
  return sl_pair_x(sum) + sl_pair_y(sum);
}

SL_INLINE double quad_size(const quad *ring) {
  return size_sum(ring->corners[0], ring->corners[1]) +
         size_sum(ring->corners[2], ring->corners[3]);
}

// The answer, given bits for the edges that surely touch and for those that may, whether one shape
// holds a point of the other, and a size_sum that shows whether the coordinates are valid.
SL_INLINE bool certify_overlap(unsigned touching, unsigned uncertain, bool inside, double size,
                               const sl_shape *a, const sl_shape *b) {
  if (SL_LIKELY(((uncertain != 0) <= (touching != 0)) & (size <= SL_MAX_COORDINATE)))
    return (touching != 0) | inside;
  return sl_overlaps_exactly(a, b);
}

static bool discs_overlap(const sl_shape *a, const sl_shape *b) {
  sl_vec2 center = *sl_shape_points(a);
  sl_vec2 other = *sl_shape_points(b);
  sl_vec2 between = sl_sub(other, center);
  double radii = a->radius + b->radius;
  double excess = sl_dot(between, between) - radii * radii;
  // Near a tie the two squares are equal, and off by 4 and 3 roundoffs. This is twice that.
  double error = 16 * SL_ROUNDOFF * radii * radii + SL_UNDERFLOW_ERROR;
  return certify_overlap(excess < -error, excess <= error, false,
                         size_sum(sl_pair_of(center), sl_pair_of(other)) + radii, a, b);
}
#endif

SL_INLINE sl_edge_lanes SL_TARGET(quad_edges)(const quad *ring, unsigned first) {
  const sl_pair *p = ring->corners;
  const sl_vec2 c[QUAD_CORNERS] = {sl_pair_point(p[0]), sl_pair_point(p[1]), sl_pair_point(p[2]),
                                   sl_pair_point(p[3])};
  const sl_vec2 *round[QUAD_CORNERS + 1] = {c, c + 1, c + 2, c + 3, c};
  return sl_edge_lanes_between(round + first, round + first + 1);
}

SL_INLINE bool SL_TARGET(quad_holds)(const quad *ring, sl_vec2 point, unsigned *uncertain) {
  unsigned crossed = 0;
  for (unsigned i = 0; i < QUAD_CORNERS; i += SL_F64_LANES)
    crossed ^= sl_lanes_right_of(SL_TARGET(quad_edges)(ring, i), point, uncertain);
  return sl_odd_bits(crossed);
}

static bool SL_TARGET(quad_overlaps_disc)(const sl_shape *shape, const sl_shape *disc) {
  quad ring = quad_of(shape);
  sl_vec2 center = *sl_shape_points(disc);
  sl_pair min = sl_pair_sub(sl_pair_of(center), sl_pair_all(disc->radius));
  sl_pair max = sl_pair_add(sl_pair_of(center), sl_pair_all(disc->radius));
  if (!quad_box_meets(&ring, min, max)) return false; // That is also the answer if one is invalid.
  double size = quad_size(&ring) + size_sum(sl_pair_of(center), (sl_pair){disc->radius, 0});
  // The distance to an edge takes under 16 roundings, each of a length below twice the size.
  double error = 32 * SL_ROUNDOFF * size + SL_NEGLIGIBLE_LENGTH;
  double inner = sl_max(disc->radius - error, 0);
  double outer = disc->radius + error;
  unsigned reached = 0;
  unsigned uncertain = 0;
  for (unsigned i = 0; i < QUAD_CORNERS; i += SL_F64_LANES) {
    sl_edge_lanes edges = SL_TARGET(quad_edges)(&ring, i);
    sl_f64v edge_x = edges.bx - edges.ax;
    sl_f64v edge_y = edges.by - edges.ay;
    sl_f64v to_x = center.x - edges.ax;
    sl_f64v to_y = center.y - edges.ay;
    sl_f64v t =
        (to_x * edge_x + to_y * edge_y) / (edge_x * edge_x + edge_y * edge_y + SL_UNDERFLOW_ERROR);
    t = sl_f64_min(sl_f64_max(t, sl_f64_all(0)), sl_f64_all(1));
    to_x -= t * edge_x;
    to_y -= t * edge_y;
    sl_f64v squared = to_x * to_x + to_y * to_y;
    reached |= sl_f64_bits(squared < sl_f64_all(inner * inner));
    uncertain |= sl_f64_bits(squared <= sl_f64_all(outer * outer));
  }
  bool inside =
      quad_box_covers(&ring, min, max) && SL_TARGET(quad_holds)(&ring, center, &uncertain);
  return certify_overlap(reached, uncertain, inside, size, shape, disc);
}

static bool SL_TARGET(segments_overlap)(const sl_shape *a, const sl_shape *b) {
  const sl_vec2 *p = sl_shape_points(a);
  const sl_vec2 *q = sl_shape_points(b);
  sl_edge_lanes edge = {sl_f64_all(p[0].x), sl_f64_all(p[0].y), sl_f64_all(p[1].x),
                        sl_f64_all(p[1].y)};
  sl_f64v clearance = sl_lanes_clearance(edge, q[0], q[1]);
  double size =
      size_sum(sl_pair_of(p[0]), sl_pair_of(p[1])) + size_sum(sl_pair_of(q[0]), sl_pair_of(q[1]));
  double length = size_sum(sl_pair_of(sl_sub(p[1], p[0])), sl_pair_of(sl_sub(q[1], q[0])));
  sl_f64v error = sl_f64_all(sl_clearance_error(length, size));
  return certify_overlap(sl_f64_bits(clearance < -error), sl_f64_bits(clearance <= error), false,
                         size, a, b);
}

SL_INLINE sl_f64v SL_TARGET(quad_clearance)(sl_edge_lanes edges, const quad *ring, unsigned edge) {
  return sl_lanes_clearance(edges, sl_pair_point(ring->corners[edge]),
                            sl_pair_point(ring->corners[(edge + 1) % QUAD_CORNERS]));
}

// Whether `inner` is inside `outer`, if no edges touch.
SL_INLINE bool SL_TARGET(quad_encloses)(const quad *outer, const quad *inner, unsigned *uncertain) {
  return quad_box_covers(outer, inner->min, inner->max) &&
         SL_TARGET(quad_holds)(outer, sl_pair_point(inner->corners[0]), uncertain);
}

// `a` is a polygon, and `b` is one or a segment.
static bool SL_TARGET(quads_overlap)(const sl_shape *a, const sl_shape *b) {
  quad first = quad_of(a);
  quad second = quad_of(b);
  if (!quad_box_meets(&first, second.min, second.max)) return false;
  sl_f64v least = sl_f64_all(HUGE_VAL);
  for (unsigned i = 0; i < QUAD_CORNERS; i += SL_F64_LANES) {
    sl_edge_lanes edges = SL_TARGET(quad_edges)(&first, i);
    least = sl_f64_min(least, SL_TARGET(quad_clearance)(edges, &second, 0));
    if (b->count == 2) continue;
    least = sl_f64_min(least, SL_TARGET(quad_clearance)(edges, &second, 1));
    least = sl_f64_min(least, SL_TARGET(quad_clearance)(edges, &second, 3));
    if (b->count == 4) least = sl_f64_min(least, SL_TARGET(quad_clearance)(edges, &second, 2));
  }
  double size = quad_size(&first) + quad_size(&second);
  double extent = size_sum(sl_pair_sub(first.max, first.min), sl_pair_sub(second.max, second.min));
  sl_f64v error = sl_f64_all(sl_clearance_error(extent, size));
  unsigned uncertain = sl_f64_bits(least <= error);
  bool inside = SL_TARGET(quad_encloses)(&first, &second, &uncertain) ||
                SL_TARGET(quad_encloses)(&second, &first, &uncertain);
  return certify_overlap(sl_f64_bits(least < -error), uncertain, inside, size, a, b);
}
