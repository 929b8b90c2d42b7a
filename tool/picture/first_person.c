#include "first_person.h"

#include "lighting.h"
#include "marks.h"

#include <sightline_level_view.h>
#include <stdlib.h>

/// The minimap's share of the picture's width, and the most wall heights that it spans.
#define MINIMAP_SHARE 0.25
#define MINIMAP_SPAN 20

static void draw_frame(canvas *c, const sl_view *view) {
  cairo_surface_t *surface = cairo_get_target(c->cr);
  cairo_surface_flush(surface);
  uint32_t *pixels = allocated(cairo_image_surface_get_data(surface));
  sl_image image = {pixels, (uint32_t)c->width, (uint32_t)c->height, 0};
  require(sl_view_draw(view, &image), "view");
  // Cairo wants each pixel as one number, 0xRRGGBB.
  for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
    const uint8_t *bytes = (const uint8_t *)&pixels[i];
    pixels[i] = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
  }
  cairo_surface_mark_dirty(surface);
}

static void path_rounded_box(cairo_t *cr, double x, double y, double width, double height,
                             double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, x + width - radius, y + radius, radius, -SL_PI / 2, 0);
  cairo_arc(cr, x + width - radius, y + height - radius, radius, 0, SL_PI / 2);
  cairo_arc(cr, x + radius, y + height - radius, radius, SL_PI / 2, SL_PI);
  cairo_arc(cr, x + radius, y + radius, radius, SL_PI, 1.5 * SL_PI);
  cairo_close_path(cr);
}

static sl_box minimap_frame(const map *m, const sl_frame *frame, double wall_height) {
  sl_box whole = box_with_point(m->summary.bounds, frame->position);
  double span = MINIMAP_SPAN * wall_height;
  if (box_extent(whole) <= 1.5 * span) return whole;
  return box_around(stepped(frame->position, sl_direction(frame->angle), 0.15 * span), span,
                    span / 1.6);
}

static void draw_minimap(canvas *c, map *m, const sl_frame *frame, double wall_height) {
  int width = (int)ceil(MINIMAP_SHARE * fmin(c->width, 2 * c->height)),
      height = (int)ceil(width / 1.6);
  canvas mini = canvas_create(NULL, minimap_frame(m, frame, wall_height), width, height);
  mini.pen = 0.5 * c->pen;
  lamp cone = {.eye = sl_eye_at(frame->position), .filter = frame->filter, .color = AMBER};
  cone.eye.angle = frame->angle;
  cone.eye.fov = frame->fov;
  draw_lit_map(&mini, m, &cone, 1);

  double inset = ceil(width / 20.0);
  path_rounded_box(c->cr, inset, inset, width, height, inset / 2);
  cairo_set_source_surface(c->cr, cairo_get_target(mini.cr), inset, inset);
  cairo_fill_preserve(c->cr);
  stroke_with(c, SILVER, 0.5, 1.5);
  cairo_new_path(c->cr);
  canvas_finish(&mini);
}

void draw_first_person(const request *r, map *m, sl_frame frame) {
  sl_level_view_options options = {
      .look = {.wall_height = number_or(&r->of[OPT_WALL_HEIGHT], 0),
               .sky = r->of[OPT_SKY].given,
               .fog_distance = r->of[OPT_NO_FOG].given ? SL_UNLIMITED : 0},
      .unlit = r->of[OPT_UNLIT].given};
  sl_view *view = allocated(sl_view_create(NULL));
  sl_sprite *sprites = resized(NULL, m->level->marker_count, sizeof *sprites);
  sl_level_error error;
  if (!sl_level_dress_view(m->level, m->scene, &options, view, sprites, &frame.sprite_count,
                           &error))
    quit(BAD_INPUT, "%s", error.message);
  frame.sprites = sprites;
  require(sl_view_prepare(view, m->scene, &frame), "view");

  canvas c = canvas_create(r->of[OPT_OUTPUT].text, EMPTY_BOX, (int)frame.width, (int)frame.height);
  draw_frame(&c, view);
  if (r->of[OPT_MINIMAP].given) draw_minimap(&c, m, &frame, sl_view_look(view).wall_height);
  canvas_finish(&c);
  free(sprites);
  sl_view_destroy(view);
}
