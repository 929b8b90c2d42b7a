// A push that parts two shapes. For concave ones it tries likely headings, finds how far along each
// the shapes first come clear, and takes the shortest.
#include "shape/convex.h"
#include "shape/distance.h"
#include "shape/near.h"
#include "shape/overlaps.h"
#include "shape/pair_search.h"

enum {
  MOST_CONTACT_HEADINGS = 12,
  MOST_CLEARING_VISITS = 4,
  CAREFUL_STEPS = 8,
  HEADING_REFINEMENTS = 6
};

typedef struct parting {
  const sl_contour *a, *b;
  double margin; // The gap to leave, which is more than the rounding of a pose can close.
  sl_push best;
  sl_vec2 headings[MOST_CONTACT_HEADINGS];
  unsigned heading_count, contacts;
} parting;

// Looks, at the distance `start` along a heading, for the pieces that are touching.
typedef struct clearing_search {
  sl_pair_search search; // Its limit becomes where pieces next touch.
  double leave;          // Where those that touch now have parted, or some of them.
  unsigned visits;
} clearing_search;

static void time_passage(sl_pair_search *search, const sl_edge *a, const sl_edge *b) {
  clearing_search *clearing = (clearing_search *)search;
  sl_interval passage = sl_edges_overlap_times(a, search->motion, b, search->margin);
  if (!(passage.leave > search->start)) return;
  if (passage.enter <= search->start) clearing->leave = sl_max(clearing->leave, passage.leave);
  search->limit = sl_min(search->limit, sl_max(passage.enter, search->start));
  if (clearing->leave >= 0 && ++clearing->visits > MOST_CLEARING_VISITS) search->limit = -1;
}

static bool one_holds_other(const parting *parts, sl_vec2 shift) {
  sl_vec2 start;
  return sl_ring_inside(parts->a, shift, parts->b, &start) ||
         sl_ring_inside(parts->b, sl_negate(shift), parts->a, &start);
}

static void try_heading(parting *parts, sl_vec2 heading) {
  double clear = sl_boxes_overlap_times(parts->a->box, heading, parts->b->box, parts->margin).leave;
  double end = sl_min(clear, parts->best.length);
  double least_stride = end / 256;
  double distance = 0;
  for (unsigned step = 0; distance < end; step++) {
    clearing_search clearing = {{time_passage, true, heading, distance, end, parts->margin}, -1, 0};
    sl_search_pairs(parts->a, parts->b, &clearing.search);
    if (clearing.leave < 0 && !one_holds_other(parts, sl_scale(heading, distance))) break;
    // Strides lengthen, so that outlines of many small edges take few of them.
    double stride = step < CAREFUL_STEPS ? 0 : sl_max(distance / 8, least_stride);
    distance =
        sl_max(distance + stride, clearing.leave < 0 ? clearing.search.limit : clearing.leave);
  }
  distance = sl_min(distance, clear);
  if (distance < parts->best.length) parts->best = (sl_push){heading, distance};
}

static void note_heading(parting *parts, sl_vec2 toward) {
  sl_vec2 heading = sl_unit_or_zero(toward);
  if (sl_magnitude(heading) == 0 || parts->heading_count == MOST_CONTACT_HEADINGS) return;
  for (unsigned i = 0; i < parts->heading_count; i++)
    if (fabs(sl_cross(heading, parts->headings[i])) < 1e-9) return;
  parts->headings[parts->heading_count++] = heading;
}

static bool note_contact_normals(void *context, const sl_edge *a, const sl_edge *b) {
  parting *parts = context;
  if (!sl_edges_touch(a, b)) return false;
  if (a->radius > 0) note_heading(parts, sl_sub(a->a, sl_nearest_on_segment(b->a, b->b, a->a)));
  if (b->radius > 0) note_heading(parts, sl_sub(b->a, sl_nearest_on_segment(a->a, a->b, b->a)));
  note_heading(parts, sl_perp(sl_sub(b->b, b->a)));
  note_heading(parts, sl_perp(sl_sub(a->b, a->a)));
  return ++parts->contacts == 4 * MOST_CONTACT_HEADINGS;
}

static void gather_headings(parting *parts) {
  static const sl_vec2 compass[4] = {{0, -1}, {1, 0}, {1, 1}, {1, -1}};
  for (unsigned i = 0; i < 4; i++) note_heading(parts, compass[i]);
  sl_any_pair_near(parts->a, parts->b, note_contact_normals, parts);
  sl_gap gap;
  if (parts->contacts == 0 && sl_nearest_edges(parts->a, parts->b, SL_UNLIMITED, &gap))
    note_heading(parts, sl_sub(gap.on_b, gap.on_a));
}

static sl_push concave_push(const sl_contour *a, const sl_contour *b, double margin) {
  parting parts = {.a = a, .b = b, .margin = margin, .best = {{0, -1}, HUGE_VAL}};
  gather_headings(&parts);
  // The likeliest were noted last, and an early short push cuts the other tries short.
  for (unsigned i = parts.heading_count; i-- > 0;) {
    try_heading(&parts, parts.headings[i]);
    try_heading(&parts, sl_negate(parts.headings[i]));
  }
  double slant = 0.4;
  for (unsigned i = 0; i < HEADING_REFINEMENTS; i++) {
    sl_vec2 heading = parts.best.heading;
    try_heading(&parts, sl_unit_or_zero(sl_step(heading, sl_perp(heading), slant)));
    try_heading(&parts, sl_unit_or_zero(sl_step(heading, sl_perp(heading), -slant)));
    slant /= 2;
  }
  return parts.best;
}

bool sl_separation(const sl_shape *a, const sl_shape *b, sl_vec2 *push) {
  sl_contour_storage rooms[2];
  const sl_contour *first = sl_contour_of(a, &rooms[0]);
  const sl_contour *second = sl_contour_of(b, &rooms[1]);
  if (!first || !second || !sl_contours_overlap(first, second)) return false;
  double margin = 0x1p-46 * sl_max(sl_box_magnitude(sl_box_union(first->box, second->box)), 1e-30);
  sl_push found;
  if (sl_convex_push(first, second, &found)) found.length += margin;
  else found = concave_push(first, second, margin);
  *push = sl_scale(found.heading, found.length);
  return true;
}
