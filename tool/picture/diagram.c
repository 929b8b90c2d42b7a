#include "diagram.h"

#include "marks.h"
#include "scenery.h"

#include <stdlib.h>

static void draw_shape(canvas *c, const map *m, size_t index, rgb color) {
  const sl_level_obstacle *obstacle = &m->level->obstacles[index];
  if (obstacle->options.room) cairo_rectangle(c->cr, 0, 0, c->width, c->height);
  path_solid(c, obstacle);
  use_light_blending(c, true);
  fill_with(c, deepened(color), 0.3);
  use_light_blending(c, false);
  cairo_new_path(c->cr);
  path_outline(c, m, index);
  if (obstacle->shape.kind == SL_POINT) fill_with(c, color, 1);
  stroke_with(c, color, 1, m->summary.edges > 1000 ? 1.2 : 2.4);
  cairo_new_path(c->cr);
}

static void draw_crossings(canvas *c, const comparison *found) {
  double weight = fmin(1.2, 7 / sqrt((double)found->crossing_count + 1));
  for (size_t i = 0; i < found->crossing_count; i++)
    draw_point(c, found->crossings[i].at.point, WHITE, weight);
}

/// Side A, dashed, where a move would leave it.
static void draw_moved(canvas *c, const map *a, sl_vec2 move, rgb color) {
  canvas shifted = *c;
  shifted.frame = (sl_box){stepped(c->frame.min, move, -1), stepped(c->frame.max, move, -1)};
  double dashes[] = {5 * c->pen, 7 * c->pen};
  cairo_set_dash(c->cr, dashes, 2, 0);
  for (size_t i = 0; i < a->level->obstacle_count; i++) {
    path_outline(&shifted, a, i);
    stroke_with(c, color, 0.75, 1.6);
    cairo_new_path(c->cr);
  }
  cairo_set_dash(c->cr, NULL, 0, 0);
}

/// The move worth showing: as far as the sweep gets, or else the push that parts two shapes.
static sl_vec2 move_of(const request *r, const map *a, const map *b, const comparison *found) {
  sl_vec2 none = {0, 0};
  if (r->of[OPT_SWEEP].given)
    return stepped(none, vector_of(&r->of[OPT_SWEEP]),
                   found->has_contact ? found->contact.fraction : 1);
  bool is_one_pair = are_lone_shapes(a, b) && found->pair_count;
  return is_one_pair && found->pairs[0].has_push ? found->pairs[0].push : none;
}

static void draw_measure(canvas *c, sl_vec2 from, sl_vec2 span, const char *name, rgb color) {
  char text[64];
  snprintf(text, sizeof text, "%s %.4g", name, hypot(span.x, span.y));
  sl_vec2 at = stepped(from, span, 0.5);
  // Labels stand above and to the right, which is where a rising line runs.
  if (span.x * span.y < 0) at.y += 30 * c->pen / c->scale;
  draw_label(c, at, text, color);
}

static void draw_move(canvas *c, const map *a, sl_vec2 move, const char *name) {
  if (hypot(move.x, move.y) * c->scale < 1) return;
  sl_vec2 from =
      a->summary.obstacles == 1 ? sl_shape_centroid(shape_in(a, 0)) : box_middle(a->summary.bounds);
  draw_moved(c, a, move, MINT);
  draw_arrow(c, from, stepped(from, move, 1), MINT);
  draw_measure(c, from, move, name, MINT);
}

static void draw_gap(canvas *c, const sl_gap *gap) {
  draw_dashes(c, gap->on_a, gap->on_b, WHITE);
  draw_point(c, gap->on_a, AMBER, 1);
  draw_point(c, gap->on_b, SKY, 1);
  draw_measure(c, gap->on_a, stepped(gap->on_b, gap->on_a, -1), "distance", WHITE);
}

void draw_comparison(const request *r, const map *a, const map *b, const comparison *found) {
  sl_vec2 move = move_of(r, a, b, found);
  sl_box own = a->summary.bounds;
  sl_box moved = {stepped(own.min, move, 1), stepped(own.max, move, 1)};
  sl_box whole = box_with_box(box_with_box(own, moved), b->summary.bounds);
  canvas c = canvas_open(r, b, whole);
  draw_floor(&c, 0);
  for (size_t i = 0; i < b->level->obstacle_count; i++) draw_shape(&c, b, i, SKY);
  for (size_t i = 0; i < a->level->obstacle_count; i++) draw_shape(&c, a, i, AMBER);
  if (a->summary.obstacles) draw_move(&c, a, move, r->of[OPT_SWEEP].given ? "sweep" : "push");
  if (found->has_gap && found->pair_count == 0 && !r->of[OPT_SWEEP].given)
    draw_gap(&c, &found->gap);
  draw_crossings(&c, found);
  if (found->has_contact) {
    draw_normal(&c, found->contact.point, found->contact.normal);
    draw_point(&c, found->contact.point, MINT, 1.2);
  }
  canvas_finish(&c);
}

void draw_pairs(const request *r, const map *m, const comparison *found) {
  bool *overlaps = allocated(calloc(m->level->obstacle_count + 1, sizeof *overlaps));
  for (size_t i = 0; i < found->pair_count; i++)
    overlaps[found->pairs[i].a] = overlaps[found->pairs[i].b] = true;
  canvas c = canvas_open(r, m, m->summary.bounds);
  draw_ground(&c, m, NULL);
  draw_walls(&c, m);
  for (size_t i = 0; i < m->level->obstacle_count; i++)
    if (overlaps[i]) draw_shape(&c, m, i, nth_color(i));
  draw_crossings(&c, found);
  canvas_finish(&c);
  free(overlaps);
}
