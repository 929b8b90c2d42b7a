// A PNG or SVG being drawn with cairo, and paths on it in the world's coordinates.
#ifndef TOOL_CANVAS_H
#define TOOL_CANVAS_H

#include "../map.h"
#include "framing.h"

#include <cairo.h>

/// 0xRRGGBB; any higher bits are ignored.
typedef uint32_t rgb;

typedef struct canvas {
  cairo_t *cr; ///< Its coordinates are pixels.
  int width, height;
  sl_box frame; ///< The part of the world that it shows.
  double scale; ///< Pixels in one unit of the world.
  double pen;   ///< Pixels in a thin line.
  sl_vec2 last; ///< Where the path has got to, in pixels.
  bool is_svg;
  const char *path;
  struct file_bytes *file;
} canvas;

/// Ends the program if the picture options make no sense. Call it before the work begins.
void check_picture_options(const request *r, bool allow_svg);

/// The picture that the request asks for. Unless --frame overrules it, it shows `focus` in the map.
canvas canvas_open(const request *r, const map *m, sl_box focus);
/// A picture of `frame` with a margin. A width of 0 leaves the size to the frame's shape.
canvas canvas_create(const char *path, sl_box frame, int width, int height);
/// Writes the file, if it has a path, and frees the canvas; or ends the program.
void canvas_finish(canvas *c);

sl_vec2 to_pixels(const canvas *c, sl_vec2 point);
/// Whether any of the box is in the picture, or near enough for its lines to show.
bool canvas_shows(const canvas *c, sl_box box);

void path_move(canvas *c, sl_vec2 point);
void path_line(canvas *c, sl_vec2 point);
void path_points(canvas *c, const sl_vec2 *points, size_t count, bool closed);
void path_shape(canvas *c, const sl_shape *shape);
/// A circle whose radius is in pens, so that it looks the same at any scale.
void path_dot(canvas *c, sl_vec2 point, double pens);

rgb mix(rgb from, rgb to, double share);
/// The same hue, richer.
rgb deepened(rgb color);
void use_color(canvas *c, rgb color, double alpha);
void add_color_stop(cairo_pattern_t *gradient, double at, rgb color, double alpha);
/// While on, colours add up as lights do. An SVG has no such blending, and lays them over.
void use_light_blending(canvas *c, bool on);

// These keep the path, for another coat.
void fill_with(canvas *c, rgb color, double alpha);
void stroke_with(canvas *c, rgb color, double alpha, double pens);

#endif
