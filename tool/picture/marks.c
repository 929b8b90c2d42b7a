#include "marks.h"

rgb nth_color(size_t n) {
  static const rgb colors[] = {AMBER, SKY, ROSE, MINT, VIOLET};
  return colors[n % (sizeof colors / sizeof colors[0])];
}

static bool shows_point(const canvas *c, sl_vec2 at) { return canvas_shows(c, (sl_box){at, at}); }

void draw_source(canvas *c, sl_vec2 at, rgb color) {
  if (!shows_point(c, at)) return;
  const double halo_pens = 20;
  sl_vec2 p = to_pixels(c, at);
  cairo_pattern_t *halo = cairo_pattern_create_radial(p.x, p.y, 0, p.x, p.y, halo_pens * c->pen);
  add_color_stop(halo, 0, WHITE, 0.9);
  add_color_stop(halo, 0.35, mix(color, WHITE, 0.6), 0.35);
  add_color_stop(halo, 1, color, 0);
  cairo_set_source(c->cr, halo);
  cairo_pattern_destroy(halo);
  path_dot(c, at, halo_pens);
  cairo_fill(c->cr);
  path_dot(c, at, 4.5);
  fill_with(c, WHITE, 1);
  cairo_new_path(c->cr);
}

void draw_beam(canvas *c, sl_vec2 from, sl_vec2 to, rgb color, double weight) {
  path_move(c, from);
  path_line(c, to);
  use_light_blending(c, true);
  if (weight > 0.5) {
    stroke_with(c, color, 0.07, 11 * weight);
    stroke_with(c, color, 0.16, 5 * weight);
  }
  stroke_with(c, color, fmin(1, 0.2 + 1.6 * weight), fmax(0.9, 2 * weight));
  use_light_blending(c, false);
  cairo_new_path(c->cr);
}

void draw_dashes(canvas *c, sl_vec2 from, sl_vec2 to, rgb color) {
  double dashes[] = {4 * c->pen, 7 * c->pen};
  cairo_set_dash(c->cr, dashes, 2, 0);
  path_move(c, from);
  path_line(c, to);
  stroke_with(c, color, 0.85, 1.8);
  cairo_new_path(c->cr);
  cairo_set_dash(c->cr, NULL, 0, 0);
}

void draw_point(canvas *c, sl_vec2 at, rgb color, double weight) {
  if (!shows_point(c, at)) return;
  path_dot(c, at, 1 + 4 * weight);
  if (weight > 0.5) stroke_with(c, INK, 0.8, 3.5 * weight);
  fill_with(c, color, 1);
  cairo_new_path(c->cr);
}

void draw_arrow(canvas *c, sl_vec2 from, sl_vec2 to, rgb color) {
  sl_vec2 span = stepped(to, from, -1);
  double head = fmin(11 * c->pen / c->scale, hypot(span.x, span.y));
  double angle = sl_angle_of(span);
  sl_vec2 corners[] = {to, stepped(to, sl_direction(angle + 0.4), -head),
                       stepped(to, sl_direction(angle - 0.4), -head)};
  path_move(c, from);
  path_line(c, stepped(to, sl_direction(angle), -0.8 * head));
  stroke_with(c, color, 1, 2);
  cairo_new_path(c->cr);
  path_points(c, corners, 3, true);
  fill_with(c, color, 1);
  cairo_new_path(c->cr);
}

void draw_normal(canvas *c, sl_vec2 at, sl_vec2 normal) {
  draw_arrow(c, at, stepped(at, normal, 38 * c->pen / c->scale), SKY);
}

void draw_label(canvas *c, sl_vec2 at, const char *text, rgb color) {
  if (!shows_point(c, at)) return;
  cairo_select_font_face(c->cr, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(c->cr, 16 * c->pen);
  cairo_text_extents_t size;
  cairo_text_extents(c->cr, text, &size);
  sl_vec2 p = to_pixels(c, at);
  double gap = 11 * c->pen;
  bool fits = p.x + gap + size.x_advance < c->width;
  cairo_move_to(c->cr, fits ? p.x + gap : p.x - gap - size.x_advance, p.y - 0.8 * gap);
  cairo_text_path(c->cr, text);
  stroke_with(c, INK, 0.75, 4);
  fill_with(c, color, 1);
  cairo_new_path(c->cr);
}
