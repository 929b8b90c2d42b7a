// After the shortest push, a corner of one shape rests on an edge of the other, with both of its
// own edges on one side. The shifts that bring about one such contact form a segment, and those
// segments are the reduced convolution (Behar and Lien, 2011), which holds the outline of the
// Minkowski sum. So the push ends at the foot of a perpendicular on one segment, or where two
// cross.
//
// Those candidates are tried in order of length, in bands of growing radius. Only pairs of edges
// that are within the band's radius of each other can give a segment, or stand in a candidate's
// way.
#include "shape/convolution_push.h"

#include "shape/cspace.h"
#include "shape/directional_push.h"
#include "shape/pair_search.h"

enum {
  BAND_PAIRS = 2048,
  BAND_SEGMENTS = 256,
  BAND_CANDIDATES = 512,
  MOST_BANDS = 40,
  MOST_FULL_BANDS = 3
};

typedef struct edge_numbers {
  uint32_t a, b;
} edge_numbers;

typedef struct push_band {
  sl_pair_search search;
  const sl_contour *a, *b;
  double clearance;
  double inner, outer; // The lengths of the pushes in the band.
  bool is_full;        // One of the lists has run out of room.
  unsigned pair_count, segment_count, candidate_count;
  edge_numbers pairs[BAND_PAIRS];
  sl_curve segments[BAND_SEGMENTS]; // Each normal points to the side where the contact opens.
  sl_vec2 candidates[BAND_CANDIDATES];
} push_band;

// How far apart two results may be that stand for the same point.
static double band_slack(const push_band *band) { return 4 * band->clearance; }

static void add_band_segment(push_band *band, sl_vec2 from, sl_vec2 to) {
  double length = sl_length(sl_sub(to, from));
  sl_vec2 normal = sl_scale(sl_perp(sl_sub(from, to)), 1 / length);
  band->is_full |= band->segment_count == BAND_SEGMENTS;
  if (!band->is_full)
    band->segments[band->segment_count++] =
        (sl_curve){false, sl_step(from, normal, band->clearance), normal, length};
}

static bool meets_band(const push_band *band, sl_vec2 from, sl_vec2 to) {
  double inner = sl_max(band->inner - band_slack(band), 0);
  double outer = band->outer + band_slack(band);
  sl_vec2 nearest = sl_nearest_on_segment(from, to, (sl_vec2){0, 0});
  return sl_max(sl_dot(from, from), sl_dot(to, to)) >= inner * inner &&
         sl_dot(nearest, nearest) <= outer * outer && !sl_same(from, to);
}

// `sign` is 1 if the corner is on the shape that is pushed, and -1 if the edge is.
SL_INLINE void add_corner_contacts(push_band *band, sl_vec2 before, sl_vec2 corner, sl_vec2 after,
                                   const sl_edge *edge, double sign) {
  sl_vec2 along = sl_sub(edge->b, edge->a);
  sl_vec2 back = sl_sub(before, corner);
  sl_vec2 on = sl_sub(after, corner);
  double first = sl_cross(along, back);
  double second = sl_cross(along, on);
  if (first * second < 0) return;
  bool is_straight = first == 0 && second == 0 && sl_dot(back, on) < 0;
  sl_vec2 from = sl_scale(sl_sub(edge->a, corner), sign);
  sl_vec2 to = sl_scale(sl_sub(edge->b, corner), sign);
  if (is_straight || !meets_band(band, from, to)) return;
  if (first + second <= 0) add_band_segment(band, from, to);
  if (first + second >= 0) add_band_segment(band, to, from);
}

// Each edge stands for the corner at its start, and a chain's last edge for the one at its end too.
static void add_edge_contacts(push_band *band, const sl_contour *contour, const sl_edge *own,
                              const sl_edge *other, double sign) {
  sl_vec2 before = own->a;
  if (!own->starts_ring) before = contour->points[own->index - 1];
  else if (contour->closed) before = contour->points[sl_ring_around(contour, own->index).end - 1];
  add_corner_contacts(band, before, own->a, own->b, other, sign);
  if (!contour->closed && own->index + 1 == contour->edge_count)
    add_corner_contacts(band, own->a, own->b, own->b, other, sign);
}

static void add_band_pair(sl_pair_search *search, const sl_edge *a, const sl_edge *b) {
  push_band *band = (push_band *)search;
  band->is_full |= band->pair_count == BAND_PAIRS;
  if (band->is_full) {
    search->limit = -1;
    return;
  }
  band->pairs[band->pair_count++] = (edge_numbers){a->index, b->index};
  add_edge_contacts(band, band->a, a, b, 1);
  add_edge_contacts(band, band->b, b, a, -1);
}

static void add_band_candidate(push_band *band, sl_vec2 push) {
  double length = sl_length(push);
  if (length <= band->inner || length > band->outer) return;
  band->is_full |= band->candidate_count == BAND_CANDIDATES;
  if (!band->is_full) band->candidates[band->candidate_count++] = push;
}

// A push is a local minimum only if the contacts resist its being shortened, which is when it is a
// sum of their normals with no negative weight.
static void list_band_candidates(push_band *band) {
  double slack = band_slack(band);
  for (const sl_curve *p = band->segments; p < band->segments + band->segment_count; p++) {
    double height = sl_dot(p->normal, p->point);
    double along = sl_cross(p->point, p->normal);
    if (height >= 0 && along >= -slack && along <= p->size + slack)
      add_band_candidate(band, sl_scale(p->normal, height));
    for (const sl_curve *q = band->segments; q < p; q++) {
      double other_height = sl_dot(q->normal, q->point);
      double cosine = sl_dot(p->normal, q->normal);
      sl_vec2 points[2];
      if (height - cosine * other_height >= -slack && other_height - cosine * height >= -slack &&
          sl_curves_meet(p, q, slack, points))
        add_band_candidate(band, points[0]);
    }
  }
}

// Whether both ends of `edge` are further than `gap` to one side of the line of `line`.
static bool is_beyond_line(const sl_edge *line, const sl_edge *edge, double gap) {
  sl_vec2 along = sl_sub(line->b, line->a);
  double least = gap * (fabs(along.x) + fabs(along.y));
  double first = sl_cross(along, sl_sub(edge->a, line->a));
  double second = sl_cross(along, sl_sub(edge->b, line->a));
  return (sl_min(first, second) > least) | (sl_max(first, second) < -least);
}

// The pair that rules a push out moves to the front, since it is likely to rule out the next.
static bool parts_band_pairs(push_band *band, sl_vec2 push) {
  double gap = band->clearance / 2;
  for (unsigned i = 0; i < band->pair_count; i++) {
    edge_numbers pair = band->pairs[i];
    sl_edge a = sl_contour_edge(band->a, pair.a);
    sl_edge b = sl_contour_edge(band->b, pair.b);
    a.a = sl_add(a.a, push);
    a.b = sl_add(a.b, push);
    if (is_beyond_line(&b, &a, gap) || is_beyond_line(&a, &b, gap) ||
        (!sl_edges_touch(&a, &b) && sl_edges_gap(&a, &b).distance > gap))
      continue;
    band->pairs[i] = band->pairs[i / 4];
    band->pairs[i / 4] = band->pairs[0];
    band->pairs[0] = pair;
    return false;
  }
  return true;
}

// The shorter comes first, and of equals the one that is higher, then further left.
static bool push_precedes(sl_vec2 p, sl_vec2 q) {
  if (sl_dot(p, p) != sl_dot(q, q)) return sl_dot(p, p) < sl_dot(q, q);
  return p.y != q.y ? p.y < q.y : p.x < q.x;
}

static bool find_push_in_band(push_band *band, sl_vec2 *push) {
  sl_vec2 *list = band->candidates;
  for (unsigned count = band->candidate_count; count > 0; count--) {
    unsigned best = 0;
    for (unsigned i = 1; i < count; i++) best = push_precedes(list[i], list[best]) ? i : best;
    sl_vec2 next = list[best];
    list[best] = list[count - 1];
    if (parts_band_pairs(band, next) && !sl_either_ring_inside(band->a, next, band->b)) {
      *push = sl_add(next, (sl_vec2){0, 0});
      return true;
    }
  }
  return false;
}

// About half the length of an edge: a band that narrow costs little more than the overlap test.
static double first_band_radius(const sl_contour *contour) {
  return 2 * sl_box_extent(contour->box) / contour->edge_count;
}

bool sl_convolution_push(const sl_contour *a, const sl_contour *b, double clearance,
                         sl_vec2 *push) {
  SL_ASSERT(a->radius == 0 && b->radius == 0);
  push_band band; // Clearing its arrays would cost more than most searches.
  band.a = a;
  band.b = b;
  band.clearance = clearance;
  band.inner = 0;
  double finer = sl_min(first_band_radius(a), first_band_radius(b));
  double coarser = sl_max(first_band_radius(a), first_band_radius(b));
  band.outer = sl_max(sl_max(finer, coarser / 16), band_slack(&band));
  for (unsigned bands = 0, full = 0; bands < MOST_BANDS && full < MOST_FULL_BANDS; bands++) {
    band.search = (sl_pair_search){.visit = add_band_pair, .limit = band.outer + band_slack(&band)};
    band.pair_count = band.segment_count = band.candidate_count = 0;
    band.is_full = false;
    sl_search_pairs(a, b, &band.search);
    if (!band.is_full) list_band_candidates(&band);
    if (band.is_full) {
      band.outer = band.inner + (band.outer - band.inner) / 4;
      full++;
      continue;
    }
    if (find_push_in_band(&band, push)) return true;
    double width = full ? band.outer - band.inner : band.outer;
    band.inner = band.outer;
    band.outer += width;
  }
  return false;
}
