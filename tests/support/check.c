#include "support/check.h"

#include <stdarg.h>
#include <stdio.h>

static bool check_by_kind(comparison *c, const query *q) {
  switch (q->kind) {
  case QUERY_CAST: return check_cast_query(c, q);
  case QUERY_SEES: return check_sees_query(c, q);
  case QUERY_BOUNCE: return check_bounce_query(c, q);
  case QUERY_FAN: return check_fan_query(c, q);
  default: return check_region_query(c, q);
  }
}

bool check_query(comparison *c, const query *q) {
  c->needed_excuse = false;
  bool passed = check_by_kind(c, q);
  c->excused += c->needed_excuse;
  return passed;
}

bool mismatch(comparison *c, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): va_start is just above.
  (void)vsnprintf(c->text, sizeof c->text, format, arguments);
  va_end(arguments);
  c->fault = format;
  return false;
}

bool excuse(comparison *c, bool applies) {
  c->needed_excuse |= applies;
  return applies;
}

int obstacle_index(const comparison *c, sl_id id) {
  for (int i = 0; i < MODEL_OBSTACLES && id != SL_NO_ID; i++)
    if (c->replicas[c->replica].ids[i] == id) return i;
  return -1;
}

bool names_hit(const comparison *c, sl_id id, uint32_t edge, const ref_hit *right) {
  return id == c->replicas[c->replica].ids[right->wall->obstacle] && edge == right->edge;
}

double hit_tolerance(sl_vec2 origin, const ref_hit *right) {
  const ref_wall *wall = right->wall;
  double tolerance =
      POINT_TOLERANCE * fmax(ref_wall_size(wall), fmax(fabs(origin.x), fabs(origin.y)));
  // A cell's side is part of an edge up to 16 cells long.
  if (wall->cell != SL_NO_CELL)
    tolerance += POINT_TOLERANCE * 16 * distance_between(wall->a, wall->b);
  if (!wall->blurred) return tolerance;
  // A wall that is itself off by rounding moves the hit further, the shallower the crossing.
  double across = (wall->b.x - wall->a.x) * right->back.y - (wall->b.y - wall->a.y) * right->back.x;
  return tolerance * distance_between(wall->a, wall->b) / fabs(across);
}

bool same_hit(const sl_hit *a, const sl_hit *b) {
  return a->point.x == b->point.x && a->point.y == b->point.y && a->distance == b->distance &&
         a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->id == b->id &&
         a->edge == b->edge && a->cell == b->cell;
}

double distance_between(sl_vec2 a, sl_vec2 b) { return hypot(a.x - b.x, a.y - b.y); }
