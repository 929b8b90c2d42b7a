#include "room.h"

#include <stdlib.h>
#include <string.h>

outside outside_of(const sl_shape *wall, sl_box reach) {
  if (wall->kind == SL_CIRCLE) return (outside){wall, NULL};
  // The frame may touch the wall: an outline belongs to its polygon whichever side is solid.
  sl_box own = sl_shape_bounds(wall);
  sl_shape frame =
      sl_rectangle((sl_box){{fmin(own.min.x, reach.min.x), fmin(own.min.y, reach.min.y)},
                            {fmax(own.max.x, reach.max.x), fmax(own.max.y, reach.max.y)}});
  size_t count = wall->count + frame.count, rings = wall->ring_ends ? wall->ring_count : 1;
  sl_vec2 *points = resized(NULL, count, sizeof *points);
  memcpy(points, sl_shape_points(wall), wall->count * sizeof *points);
  memcpy(points + wall->count, sl_shape_points(&frame), frame.count * sizeof *points);
  size_t *ends = resized(NULL, rings + 1, sizeof *ends);
  for (size_t i = 0; i < rings; i++) ends[i] = wall->ring_ends ? wall->ring_ends[i] : wall->count;
  ends[rings] = count;
  sl_shape framed = sl_polygon_rings(points, ends, rings + 1);
  outside o = {wall, allocated(sl_shape_prepare(&framed, NULL))};
  free(ends);
  free(points);
  return o;
}

void outside_free(outside *o) { sl_shape_destroy(o->solid); }

// ---- Round rooms ----

typedef struct chord_search {
  const sl_shape *circle;
  bool found;
} chord_search;

static void look_for_chord(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  (void)edge;
  chord_search *search = context;
  sl_shape segment = sl_segment(a, b);
  search->found = search->found || sl_crossings(&segment, search->circle, NULL, 0) > 1;
}

static bool is_strictly_inside(const sl_shape *circle, sl_vec2 at) {
  sl_shape point = sl_point(at);
  return sl_contains_point(circle, at) && sl_crossings(&point, circle, NULL, 0) == 0;
}

/// A shape enters a circle by holding its centre, having a corner in it, or cutting its rim twice.
static bool enters_circle(const sl_shape *circle, const map *m, size_t index) {
  const sl_shape *shape = shape_in(m, index);
  if (circle->radius == 0) return false;
  if (sl_contains_point(shape, sl_shape_points(circle)[0])) return true;
  for (size_t i = 0; i < shape->count; i++)
    if (is_strictly_inside(circle, sl_shape_points(shape)[i])) return true;
  if (shape->kind == SL_CIRCLE) return sl_crossings(shape, circle, NULL, 0) > 1;
  chord_search search = {circle, false};
  require(sl_scene_each_edge(m->scene, m->ids[index], look_for_chord, &search), m->name);
  return search.found;
}

bool outside_covers(const outside *o, const map *m, size_t index) {
  return o->solid ? sl_covers(o->solid, shape_in(m, index)) : !enters_circle(o->wall, m, index);
}
