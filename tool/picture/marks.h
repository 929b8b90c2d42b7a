// The marks that show an answer: sources, beams, points, arrows and words.
#ifndef TOOL_MARKS_H
#define TOOL_MARKS_H

#include "canvas.h"

enum {
  WHITE = 0xFFFFFF,
  INK = 0x07090F,
  AMBER = 0xFFC262,
  SKY = 0x4FB8FF,
  ROSE = 0xFF5C8A,
  MINT = 0x5FE3A1,
  VIOLET = 0xB08CFF,
  SILVER = 0xB4BFDC
};

/// A colour for each of several things, round and round.
rgb nth_color(size_t n);

/// A glowing point, where a light or ray starts.
void draw_source(canvas *c, sl_vec2 at, rgb color);
/// A glowing line. A `weight` below 1 makes it finer, for when there are many.
void draw_beam(canvas *c, sl_vec2 from, sl_vec2 to, rgb color, double weight);
void draw_dashes(canvas *c, sl_vec2 from, sl_vec2 to, rgb color);
void draw_point(canvas *c, sl_vec2 at, rgb color, double weight);
void draw_arrow(canvas *c, sl_vec2 from, sl_vec2 to, rgb color);
/// A short arrow along a unit vector.
void draw_normal(canvas *c, sl_vec2 at, sl_vec2 normal);
/// Words beside a point.
void draw_label(canvas *c, sl_vec2 at, const char *text, rgb color);

/// The point at this multiple of `step` from `start`.
static inline sl_vec2 stepped(sl_vec2 start, sl_vec2 step, double times) {
  return (sl_vec2){start.x + step.x * times, start.y + step.y * times};
}

#endif
