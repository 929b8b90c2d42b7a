#include "sight/flush.h"

#define SOLID_SIDES (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT)

// Whether the edge is one of the solid's own, or lies along the side of a tile that faces the eye.
// A tile grid's walls have the solid on their left, and may run along several tiles.
static bool is_own_edge(const sl_wall *edge, const sl_wall *wall) {
  if (wall->tag & SL_WALL_TILE) return !(wall->tag & SL_WALL_EYE_ON_LEFT);
  return wall->tag & SOLID_SIDES && sl_same(edge->a, wall->a) && sl_same(edge->b, wall->b);
}

static bool is_in_line_with(const sl_wall *edge, const sl_wall *wall) {
  return !sl_wall_is_round(wall) && sl_orient(edge->a, edge->b, wall->a) == 0 &&
         sl_orient(edge->a, edge->b, wall->b) == 0;
}

// Whether thin walls lie on the probe all the way from one direction to the other.
static bool thin_walls_cover(const sl_envelope *envelope, sl_exact_direction from,
                             const sl_exact_direction *to) {
  for (bool has_moved = true; has_moved && sl_turn(envelope, &from, to) > 0;) {
    has_moved = false;
    for (size_t i = SL_FIRST_ADDED_WALL; i < envelope->walls.count; i++) {
      const sl_wall *wall = &envelope->walls.items[i];
      if (wall->id == SL_NO_ID || wall->tag & SOLID_SIDES ||
          !is_in_line_with(envelope->probe, wall))
        continue;
      sl_exact_direction start = sl_direction_to(envelope, wall->a);
      sl_exact_direction end = sl_direction_to(envelope, wall->b);
      if (sl_turn(envelope, &start, &from) < 0 || sl_turn(envelope, &from, &end) <= 0) continue;
      from = end;
      has_moved = true;
    }
  }
  return sl_turn(envelope, &from, to) <= 0;
}

// Where walls coincide, a span names only the one that was added first. That must not decide what
// is seen, so they are all looked at: any may be the polygon's own, and a thin one hides it.
bool sl_flush_edge_shows(const sl_envelope *envelope, const sl_wall *wall,
                         const sl_exact_direction *from, const sl_exact_direction *to) {
  const sl_wall *edge = envelope->probe;
  if (!envelope->has_ties) return is_own_edge(edge, wall);
  for (size_t i = SL_FIRST_ADDED_WALL; i < envelope->walls.count; i++) {
    const sl_wall *own = &envelope->walls.items[i];
    if (!is_own_edge(edge, own) || !is_in_line_with(edge, own)) continue;
    sl_exact_direction start = sl_direction_to(envelope, own->a);
    sl_exact_direction end = sl_direction_to(envelope, own->b);
    if (!thin_walls_cover(envelope, sl_turn(envelope, from, &start) > 0 ? start : *from,
                          sl_turn(envelope, &end, to) > 0 ? &end : to))
      return true;
    if (!(own->tag & SL_WALL_TILE))
      break; // It covers the whole interval, so all of that is hidden.
  }
  return false;
}
