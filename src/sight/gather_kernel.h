// Views the boxes of a tree's node from the eye, a vector of them at a time.
#include "sight/box_queue.h"

// As sl_pseudo_angle. The last term keeps a box that holds the eye from dividing by 0.
SL_INLINE sl_f32v SL_TARGET(pseudo_angles_of)(const sl_float_view *view, sl_f32v x, sl_f32v y) {
  sl_f32v along = x * view->edge_x + y * view->edge_y;
  sl_f32v across = y * view->edge_x - x * view->edge_y;
  sl_f32v share = along / (sl_f32_abs(along) + sl_f32_abs(across) + SL_LEAST_FLOAT_DEPTH);
  return sl_f32_select(across >= 0, 1 - share, 3 + share);
}

// Boxes as offsets from the eye, and the point of each that is nearest to it.
typedef struct SL_TARGET(float_boxes) {
  sl_f32v min_x, min_y, max_x, max_y, x, y;
} SL_TARGET(float_boxes);

// From lane i of the node on.
SL_INLINE SL_TARGET(float_boxes)
    SL_TARGET(load_boxes)(const sl_float_view *view, const sl_node *node, unsigned i) {
  const sl_f32v most = sl_f32_all(SL_MOST_FLOAT_OFFSET);
  SL_TARGET(float_boxes) boxes;
  boxes.min_x = sl_f32_max(sl_f32_narrow(node->boxes.min[0] + i, view->eye.x, view->scale), -most);
  boxes.min_y = sl_f32_max(sl_f32_narrow(node->boxes.min[1] + i, view->eye.y, view->scale), -most);
  boxes.max_x = sl_f32_min(sl_f32_narrow(node->boxes.max[0] + i, view->eye.x, view->scale), most);
  boxes.max_y = sl_f32_min(sl_f32_narrow(node->boxes.max[1] + i, view->eye.y, view->scale), most);
  boxes.x = sl_f32_max(boxes.min_x, sl_f32_min(boxes.max_x, sl_f32_all(0)));
  boxes.y = sl_f32_max(boxes.min_y, sl_f32_min(boxes.max_y, sl_f32_all(0)));
  return boxes;
}

// Stores the interval that each box covers, from lane i on. Returns which are in the cone.
SL_INLINE sl_i32v SL_TARGET(find_intervals)(const sl_float_view *view, SL_TARGET(float_boxes) b,
                                            sl_i32v is_apart, sl_viewed_node *viewed, unsigned i) {
  const sl_f32v zero = sl_f32_all(0);
  const sl_f32v turn = sl_f32_all((float)SL_FULL_TURN);
  const sl_f32v end = sl_f32_all(view->end);
  // The side of the eye that a box is on says which two corners are its silhouette.
  sl_f32v first = SL_TARGET(pseudo_angles_of)(
      view, sl_f32_select(b.y > 0, b.max_x, sl_f32_select(b.y < 0, b.min_x, b.x)),
      sl_f32_select(b.x > 0, b.min_y, sl_f32_select(b.x < 0, b.max_y, b.y)));
  sl_f32v last = SL_TARGET(pseudo_angles_of)(
      view, sl_f32_select(b.y > 0, b.min_x, sl_f32_select(b.y < 0, b.max_x, b.x)),
      sl_f32_select(b.x > 0, b.max_y, sl_f32_select(b.x < 0, b.min_y, b.y)));
  first -= SL_FLOAT_BOX_ERROR;
  last += SL_FLOAT_BOX_ERROR;
  first += sl_f32_select(first < 0, turn, zero);
  last += sl_f32_select(last < first, turn, zero);
  first = sl_f32_select(is_apart, first, zero);
  last = sl_f32_select(is_apart, last, turn - SL_FLOAT_BOX_ERROR);
  sl_i32v starts_in = first <= end;
  sl_i32v wraps = last >= turn;
  sl_f32_store(viewed->first + i, sl_f32_select(starts_in, first, zero));
  sl_f32_store(viewed->last + i, sl_f32_min(last - sl_f32_select(wraps, turn, zero), end));
  return starts_in | wraps;
}

// Fills in the boxes that are within reach and in the cone, and returns a bit for each.
static unsigned SL_TARGET(view_boxes)(const sl_float_view *view, sl_viewed_node *viewed) {
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F32_LANES) {
    SL_TARGET(float_boxes) boxes = SL_TARGET(load_boxes)(view, viewed->node, i);
    sl_f32v nearest = (boxes.x * boxes.x + boxes.y * boxes.y) * (1 - SL_FLOAT_BOX_ERROR);
    sl_i32v is_near = (nearest <= view->reach_squared) & (boxes.x >= view->min_x) &
                      (boxes.x <= view->max_x) & (boxes.y >= view->min_y) &
                      (boxes.y <= view->max_y);
    sl_i32v is_apart = nearest > SL_LEAST_FLOAT_DEPTH;
    sl_f32_store(viewed->nearest + i, sl_f32_select(is_apart, nearest, sl_f32_all(0)));
    lanes |= sl_f32_bits(is_near & SL_TARGET(find_intervals)(view, boxes, is_apart, viewed, i))
             << i;
  }
  return lanes;
}

// Those of the node's lanes whose boxes the depth buffer does not hide.
static unsigned SL_TARGET(cull_by_depth)(const sl_depth_buffer *buffer,
                                         const sl_viewed_node *viewed, unsigned lanes) {
  unsigned shown = 0;
  for (; lanes; lanes &= lanes - 1) {
    unsigned lane = sl_lowest_bit(lanes);
    float nearest = viewed->nearest[lane];
    int32_t first = (int32_t)sl_first_bin(buffer, viewed->first[lane]);
    int32_t last = (int32_t)sl_last_bin(buffer, viewed->last[lane]);
    bool shows =
        SL_LIKELY(first <= last)
            ? SL_TARGET(sl_bins_reach)(buffer, nearest, first, last)
            : SL_TARGET(sl_bins_reach)(buffer, nearest, 0, last) ||
                  SL_TARGET(sl_bins_reach)(buffer, nearest, first, (int32_t)buffer->bin_count - 1);
    shown |= (unsigned)shows << lane;
  }
  return shown;
}
