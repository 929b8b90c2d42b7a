#include "shape/stretches.h"

#include "shape/locate.h"
#include "shape/pair_search.h"

typedef struct cut_search {
  sl_pair_search search;
  sl_stretch *stretch;
  unsigned outline;
} cut_search;

// Notes a change of surroundings, if no other comes between the stretch's start and it.
static void offer_cut(cut_search *cuts, const sl_touch *touch, sl_surroundings change) {
  sl_stretch *stretch = cuts->stretch;
  int order = sl_touch_order(&stretch->beam, touch, &stretch->to);
  if (order > 0 || sl_touch_order(&stretch->beam, touch, &stretch->from) <= 0) return;
  if (order < 0) {
    stretch->to = *touch;
    stretch->changes[0] = stretch->changes[1] = (sl_surroundings){0};
    cuts->search.limit = touch->along + touch->doubt;
  }
  sl_surroundings *total = &stretch->changes[cuts->outline];
  total->left ^= change.left;
  total->right ^= change.right;
  total->edges_along += change.edges_along;
}

static void cut_by_edge_in_line(cut_search *cuts, const sl_piece *edge) {
  const sl_beam *beam = &cuts->stretch->beam;
  int heading = sl_dot_sign(beam->tail, beam->head, edge->a, edge->b);
  for (int i = 0; heading != 0 && i < 2; i++) {
    sl_vec2 end = i ? edge->b : edge->a;
    int change = i ? -heading : heading;
    if (sl_dot_sign(beam->tail, beam->head, beam->origin, end) > 0) {
      sl_touch touch = sl_touch_at_point(beam, end);
      offer_cut(cuts, &touch, (sl_surroundings){.edges_along = change});
    } else if (sl_touch_is_at_origin(&cuts->stretch->from))
      cuts->stretch->around[cuts->outline].edges_along += change;
  }
}

static void cut_by_piece(sl_pair_search *search, const sl_piece *origin, const sl_piece *piece) {
  (void)origin;
  cut_search *cuts = (cut_search *)search;
  const sl_beam *beam = &cuts->stretch->beam;
  sl_touch touches[2];
  if (piece->radius > 0) {
    int count = sl_touch_circle(beam, piece->a, piece->radius, touches);
    for (int i = 0; i < count; i++)
      if (touches[i].kind != SL_TOUCH_TANGENT)
        offer_cut(cuts, &touches[i], (sl_surroundings){true, true, 0});
    return;
  }
  int side_a = sl_beam_side(beam, piece->a);
  int side_b = sl_beam_side(beam, piece->b);
  bool filled = cuts->stretch->outlines[cuts->outline]->filled;
  if (side_a == 0 && side_b == 0) cut_by_edge_in_line(cuts, piece);
  else if (filled && side_a != side_b && sl_touch_edge(beam, piece->a, piece->b, touches))
    offer_cut(cuts, touches,
              (sl_surroundings){(side_a > 0) != (side_b > 0), (side_a < 0) != (side_b < 0), 0});
}

static bool starts_in_solid(const sl_contour *outline, const sl_piece *edge, int side) {
  if (outline->filled) return sl_solid_beside(outline, edge->a, edge->b, side);
  if (outline->radius == 0) return false;
  int rim = sl_circle_side(outline->points[0], outline->radius, edge->a);
  return rim < 0 || (rim == 0 && sl_dot_sign(edge->a, edge->b, edge->a, outline->points[0]) > 0);
}

void sl_stretches_begin(sl_stretch *stretch, const sl_piece *edge, const sl_contour *first,
                        const sl_contour *second) {
  *stretch = (sl_stretch){.to = {.kind = SL_TOUCH_ORIGIN},
                          .beam = sl_beam_between(edge->a, edge->b),
                          .end = {edge->b, edge->b, 1, 0, SL_TOUCH_CORNER},
                          .outlines = {first, second}};
  for (unsigned i = 0; i < 2 && stretch->outlines[i]; i++) {
    stretch->around[i].left = starts_in_solid(stretch->outlines[i], edge, 1);
    stretch->around[i].right = starts_in_solid(stretch->outlines[i], edge, -1);
  }
}

bool sl_stretches_next(sl_stretch *stretch) {
  if (stretch->to.kind == SL_TOUCH_CORNER && sl_same(stretch->to.a, stretch->end.a)) return false;
  stretch->from = stretch->to;
  stretch->to = stretch->end;
  for (unsigned i = 0; i < 2; i++) {
    stretch->around[i].left ^= stretch->changes[i].left;
    stretch->around[i].right ^= stretch->changes[i].right;
    stretch->around[i].edges_along += stretch->changes[i].edges_along;
    stretch->changes[i] = (sl_surroundings){0};
  }
  // Below the exact range of coordinates the order of cuts is not to be trusted to end the walk.
  if (sl_magnitude(stretch->beam.direction) < 1e-100) return true;
  double start = sl_max(stretch->from.along - stretch->from.doubt, 0);
  cut_search cuts = {{cut_by_piece, true, stretch->beam.direction, start, 1, 0}, stretch, 0};
  sl_contour origin = sl_contour_of_point(&stretch->beam.origin);
  for (; cuts.outline < 2 && stretch->outlines[cuts.outline]; cuts.outline++)
    sl_search_pairs(&origin, stretch->outlines[cuts.outline], &cuts.search);
  return true;
}

double sl_stretch_fraction(const sl_stretch *stretch, const sl_touch *touch) {
  if (touch->kind != SL_TOUCH_EDGE) return touch->along;
  double before = sl_cross_value(touch->a, touch->b, touch->a, stretch->beam.tail);
  double after = sl_cross_value(touch->a, touch->b, touch->a, stretch->beam.head);
  return before == after ? 0 : before / (before - after);
}
