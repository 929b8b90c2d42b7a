#include "framing.h"

/// About as many edges as a picture shows clearly.
#define CLEAR_EDGES 700.0
/// The frame is at most this many times as wide as the focus, unless that has no size.
#define WIDEST_CONTEXT 14.0
#define LANDSCAPE 1.6

sl_box box_with_point(sl_box box, sl_vec2 point) {
  return box_with_box(box, (sl_box){point, point});
}

sl_box box_with_box(sl_box box, sl_box other) {
  if (box_extent(other) < 0) return box;
  if (box_extent(box) < 0) return other;
  return (sl_box){{fmin(box.min.x, other.min.x), fmin(box.min.y, other.min.y)},
                  {fmax(box.max.x, other.max.x), fmax(box.max.y, other.max.y)}};
}

double box_extent(sl_box box) { return fmax(box.max.x - box.min.x, box.max.y - box.min.y); }

sl_vec2 box_middle(sl_box box) {
  return (sl_vec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

sl_box box_around(sl_vec2 middle, double width, double height) {
  return (sl_box){{middle.x - width / 2, middle.y - height / 2},
                  {middle.x + width / 2, middle.y + height / 2}};
}

static double kept_between(double x, double low, double high) { return fmax(low, fmin(x, high)); }

sl_box frame_for(sl_scene_summary map, sl_box focus) {
  sl_box whole = box_with_box(map.bounds, focus);
  if (box_extent(focus) < 0 || map.edges == 0) return whole;
  double context = box_extent(whole) * sqrt(CLEAR_EDGES / (double)map.edges);
  if (box_extent(focus) > 0) context = fmin(context, WIDEST_CONTEXT * box_extent(focus));
  double needed = 1.1 * fmax(focus.max.x - focus.min.x, LANDSCAPE * (focus.max.y - focus.min.y));
  double width = fmax(context, needed);
  // A crop that leaves out only a little looks like a mistake.
  if (width > 0.85 * fmax(whole.max.x - whole.min.x, LANDSCAPE * (whole.max.y - whole.min.y)))
    return whole;
  double height = fmin(width / LANDSCAPE, whole.max.y - whole.min.y);
  width = fmin(width, whole.max.x - whole.min.x);
  sl_vec2 middle = box_middle(focus);
  middle.x = kept_between(middle.x, whole.min.x + width / 2, whole.max.x - width / 2);
  middle.y = kept_between(middle.y, whole.min.y + height / 2, whole.max.y - height / 2);
  return box_around(middle, width, height);
}
