#include "canvas.h"

#include "../output.h"

#include <cairo-svg.h>
#include <sightline_levels.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LONGER_SIDE 1280.0
#define THINNEST 0.4 ///< The least ratio of a picture's sides, unless its size is given.
#define MARGIN 0.035
/// Cairo's coordinates overflow, so paths are kept within this many pixels of the picture.
#define FARTHEST 1e5

/// The file is made in memory, and replaces the old one only when it is whole.
struct file_bytes {
  unsigned char *bytes;
  size_t size, capacity;
};

// ---- Opening and finishing ----

static bool has_extension(const char *path, const char *extension) {
  const char *dot = path ? strrchr(path, '.') : NULL;
  return dot && strcasecmp(dot, extension) == 0;
}

void check_picture_options(const request *r, bool allow_svg) {
  const char *path = r->of[OPT_OUTPUT].text;
  if (path && !has_extension(path, ".png") && !(allow_svg && has_extension(path, ".svg")))
    quit(BAD_USAGE, "-o %s: the name must end in .png%s", path, allow_svg ? " or .svg" : "");
  const char *frame = r->of[OPT_FRAME].text;
  if (frame && strcasecmp(frame, "map") != 0)
    quit(BAD_USAGE, "--frame takes X0,Y0,X1,Y1 or map, not '%s'", frame);
}

static cairo_status_t append_bytes(void *context, const unsigned char *bytes, unsigned size) {
  struct file_bytes *file = context;
  file->bytes = reserved(file->bytes, &file->capacity, file->size + size, 1);
  memcpy(file->bytes + file->size, bytes, size);
  file->size += size;
  return CAIRO_STATUS_SUCCESS;
}

static void fit_frame(canvas *c, sl_box frame) {
  if (box_extent(frame) < 0) frame = (sl_box){{0, 0}, {1, 1}};
  sl_vec2 middle = box_middle(frame);
  // A frame must span enough doubles to draw with, even round a single point.
  double extent = box_extent(frame) > 1e-100 ? box_extent(frame) : 1;
  extent = fmax(extent, 1e-14 * (fabs(middle.x) + fabs(middle.y)));
  double least = c->width ? 1e-3 * extent : THINNEST * extent;
  bool is_wide = frame.max.x - frame.min.x >= frame.max.y - frame.min.y;
  double width = 2 * MARGIN * extent + (is_wide ? extent : fmax(frame.max.x - frame.min.x, least));
  double height = 2 * MARGIN * extent + (is_wide ? fmax(frame.max.y - frame.min.y, least) : extent);
  if (c->width == 0) {
    c->width = (int)lround(LONGER_SIDE * width / fmax(width, height));
    c->height = (int)lround(LONGER_SIDE * height / fmax(width, height));
  }
  c->scale = fmin(c->width / width, c->height / height);
  c->frame = box_around(middle, c->width / c->scale, c->height / c->scale);
  c->pen = fmax(0.75, fmax(c->width, c->height) / LONGER_SIDE);
}

canvas canvas_create(const char *path, sl_box frame, int width, int height) {
  canvas c = {
      .width = width, .height = height, .is_svg = has_extension(path, ".svg"), .path = path};
  fit_frame(&c, frame);
  c.file = allocated(calloc(1, sizeof *c.file));
  cairo_surface_t *surface =
      c.is_svg ? cairo_svg_surface_create_for_stream(append_bytes, c.file, c.width, c.height)
               : cairo_image_surface_create(CAIRO_FORMAT_RGB24, c.width, c.height);
  if (c.is_svg) cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
  c.cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_set_fill_rule(c.cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_cap(c.cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(c.cr, CAIRO_LINE_JOIN_ROUND);
  return c;
}

canvas canvas_open(const request *r, const map *m, sl_box focus) {
  sl_scene_summary summary = m->summary;
  if (m->level->picture || summary.obstacles == 0)
    summary.bounds = box_with_box(summary.bounds, (sl_box){{0, 0}, m->level->place.size});
  const value *chosen = &r->of[OPT_FRAME];
  sl_box frame = frame_for(summary, focus);
  if (chosen->given)
    frame = chosen->text ? box_with_box(summary.bounds, focus) : map_box(m, chosen);
  sl_vec2 size = vector_of(&r->of[OPT_SIZE]);
  return canvas_create(r->of[OPT_OUTPUT].text, frame, (int)size.x, (int)size.y);
}

/// Puts the tool's signature after a PNG's header chunk, or an SVG's first line.
static void sign(const canvas *c) {
  enum { PNG_HEADER_END = 33 };
  struct file_bytes *file = c->file;
  const char *signature = c->is_svg ? SVG_SIGNATURE : png_signature;
  size_t size = c->is_svg ? strlen(SVG_SIGNATURE) : PNG_SIGNATURE_SIZE;
  const unsigned char *line_end = memchr(file->bytes, '\n', file->size);
  size_t at = c->is_svg ? (size_t)(line_end + 1 - file->bytes) : PNG_HEADER_END;
  file->bytes = reserved(file->bytes, &file->capacity, file->size + size, 1);
  memmove(file->bytes + at + size, file->bytes + at, file->size - at);
  memcpy(file->bytes + at, signature, size);
  file->size += size;
}

static void save(const canvas *c) {
  cairo_surface_t *surface = cairo_get_target(c->cr);
  cairo_status_t status = cairo_status(c->cr);
  if (c->is_svg) cairo_surface_finish(surface);
  else if (!status) status = cairo_surface_write_to_png_stream(surface, append_bytes, c->file);
  if (!status) status = cairo_surface_status(surface);
  if (status) quit(BAD_INPUT, "%s: %s", c->path, cairo_status_to_string(status));
  sign(c);
  sl_level_error error;
  if (!sl_level_write_file(c->path, c->file->bytes, c->file->size, &error))
    quit(BAD_INPUT, "%s", error.message);
}

void canvas_finish(canvas *c) {
  if (c->path) save(c);
  cairo_destroy(c->cr);
  free(c->file->bytes);
  free(c->file);
}

// ---- Paths ----

sl_vec2 to_pixels(const canvas *c, sl_vec2 point) {
  return (sl_vec2){(point.x - c->frame.min.x) * c->scale, (point.y - c->frame.min.y) * c->scale};
}

bool canvas_shows(const canvas *c, sl_box box) {
  sl_vec2 min = to_pixels(c, box.min), max = to_pixels(c, box.max);
  double slack = 16 * c->pen;
  return max.x >= -slack && max.y >= -slack && min.x <= c->width + slack &&
         min.y <= c->height + slack;
}

static double kept_near(double pixels) { return fmax(-FARTHEST, fmin(pixels, FARTHEST)); }

void path_move(canvas *c, sl_vec2 point) {
  c->last = to_pixels(c, point);
  cairo_move_to(c->cr, kept_near(c->last.x), kept_near(c->last.y));
}

/// The least share of the way from `a` to `b`, past `after`, at which it passes a limit; else 1.
static double next_limit(double a, double b, double after) {
  double next = 1;
  for (int side = -1; side <= 1 && a != b; side += 2) {
    double share = (side * FARTHEST - a) / (b - a);
    if (share > after) next = fmin(next, share);
  }
  return next;
}

// What lies past the limits is pressed flat against them, which changes nothing in view.
void path_line(canvas *c, sl_vec2 point) {
  sl_vec2 a = c->last, b = to_pixels(c, point);
  double share = 0;
  while ((share = fmin(next_limit(a.x, b.x, share), next_limit(a.y, b.y, share))) < 1)
    cairo_line_to(c->cr, kept_near(a.x + share * (b.x - a.x)),
                  kept_near(a.y + share * (b.y - a.y)));
  cairo_line_to(c->cr, kept_near(b.x), kept_near(b.y));
  c->last = b;
}

void path_points(canvas *c, const sl_vec2 *points, size_t count, bool closed) {
  if (count == 0) return;
  path_move(c, points[0]);
  for (size_t i = 1; i < count; i++) path_line(c, points[i]);
  if (closed || count == 1) path_line(c, points[0]);
  if (closed) cairo_close_path(c->cr);
}

static void path_circle(canvas *c, sl_vec2 center, double pixels) {
  sl_vec2 at = to_pixels(c, center);
  if (fabs(at.x) + fabs(at.y) + pixels < FARTHEST) {
    cairo_new_sub_path(c->cr);
    cairo_arc(c->cr, at.x, at.y, pixels, 0, 2 * SL_PI);
    cairo_close_path(c->cr);
  } else if (pixels > c->width) {
    sl_vec2 radii = {pixels / c->scale, pixels / c->scale};
    double tolerance = fmax(0.25 / c->scale, 1e-8 * radii.x);
    size_t count = sl_ellipse_points(center, radii, 0, tolerance, NULL, 0);
    sl_vec2 *points = resized(NULL, count, sizeof *points);
    path_points(c, points, sl_ellipse_points(center, radii, 0, tolerance, points, count), true);
    free(points);
  }
}

void path_dot(canvas *c, sl_vec2 point, double pens) { path_circle(c, point, pens * c->pen); }

void path_shape(canvas *c, const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  if (shape->kind == SL_POINT) path_dot(c, points[0], 2.5);
  else if (shape->kind == SL_CIRCLE)
    path_circle(c, points[0], fmax(shape->radius * c->scale, c->pen));
  else if (!shape->ring_ends) path_points(c, points, shape->count, shape->kind != SL_CHAIN);
  else
    for (size_t ring = 0, start = 0; ring < shape->ring_count; start = shape->ring_ends[ring++])
      path_points(c, points + start, shape->ring_ends[ring] - start, true);
}

// ---- Paint ----

static double channel(rgb color, int shift) { return ((color >> shift) & 0xFF) / 255.0; }

rgb mix(rgb from, rgb to, double share) {
  rgb mixed = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    double level = channel(from, shift) * (1 - share) + channel(to, shift) * share;
    mixed |= (rgb)lround(255 * level) << shift;
  }
  return mixed;
}

rgb deepened(rgb color) {
  double most = fmax(channel(color, 0), fmax(channel(color, 8), channel(color, 16)));
  rgb deep = 0;
  for (int shift = 0; shift < 24 && most > 0; shift += 8)
    deep |= (rgb)lround(255 * most * pow(channel(color, shift) / most, 1.9)) << shift;
  return deep;
}

void use_color(canvas *c, rgb color, double alpha) {
  cairo_set_source_rgba(c->cr, channel(color, 16), channel(color, 8), channel(color, 0), alpha);
}

void add_color_stop(cairo_pattern_t *gradient, double at, rgb color, double alpha) {
  cairo_pattern_add_color_stop_rgba(gradient, at, channel(color, 16), channel(color, 8),
                                    channel(color, 0), alpha);
}

void use_light_blending(canvas *c, bool on) {
  cairo_set_operator(c->cr, on && !c->is_svg ? CAIRO_OPERATOR_SCREEN : CAIRO_OPERATOR_OVER);
}

void fill_with(canvas *c, rgb color, double alpha) {
  use_color(c, color, alpha);
  cairo_fill_preserve(c->cr);
}

void stroke_with(canvas *c, rgb color, double alpha, double pens) {
  use_color(c, color, alpha);
  cairo_set_line_width(c->cr, pens * c->pen);
  cairo_stroke_preserve(c->cr);
}
