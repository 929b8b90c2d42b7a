// Patches overlap at a solid's corners, and where solids do. Each point goes to the patch that is
// brightest there, so that the mesh can be drawn by plain adding.
#include "light/tracer.h"

// Patches are culled in groups of this many. Their boxes follow those of the patches.
enum { PATCH_GROUP = 8 };
// Brightnesses that differ by less than a byte can show count as equal, and the earlier patch wins.
#define EQUAL_BRIGHTNESS (1.0 / 1024)

// The patch's value, made linear.
static sl_affine patch_brightness(const sl_solid_patch *patch) {
  const sl_convex *polygon = &patch->polygon;
  double share = (sl_affine_at(patch->share, polygon->points[0]) +
                  sl_affine_at(patch->share, polygon->points[polygon->count / 2])) /
                 2;
  return sl_affine_sum(patch->share, patch->fade, -share);
}

// Takes a convex polygon out of each fragment.
static void cut_fragments(sl_tracer *tracer, const sl_convex *cutter, double slack) {
  for (size_t i = tracer->fragments.count; i-- > 0;) {
    if (sl_convex_are_apart(&tracer->fragments.items[i], cutter, slack)) continue;
    if (!SL_TRACER_RESERVE(tracer, fragments, tracer->fragments.count + cutter->count)) return;
    sl_convex *fragments = tracer->fragments.items, rest = fragments[i];
    fragments[i] = fragments[--tracer->fragments.count];
    for (uint32_t k = 0; k < cutter->count; k++) {
      sl_affine side = sl_convex_side(cutter, k);
      double length = sl_magnitude(side.gradient);
      if (length <= slack) continue;
      sl_affine outside = sl_affine_scaled(side, -1, -slack * length);
      if (!sl_convex_clip(&rest, outside, &fragments[tracer->fragments.count])) continue;
      tracer->fragments.count++;
      if (!sl_convex_clip(&rest, side, &rest)) break;
    }
  }
}

// Most boxes fail the first test or two, so this stops early, as sl_boxes_meet does not.
SL_INLINE bool patch_boxes_meet(const sl_box *a, const sl_box *b) {
  return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y &&
         b->min.y <= a->max.y;
}

// Leaves the parts of the patch where no other is brighter in `fragments`.
static void cut_to_brightest(sl_tracer *tracer, size_t index) {
  const sl_solid_patch *patches = tracer->patches.items;
  const sl_box *boxes = tracer->patch_boxes.items;
  size_t count = tracer->patches.count;
  // Cuts add their own rounding to that of the faces.
  double slack =
      64 * (sl_tracer_slack(tracer, boxes[index].min) + sl_tracer_slack(tracer, boxes[index].max));
  sl_box box = sl_box_padded(boxes[index], -slack);
  sl_affine own = patch_brightness(&patches[index]);
  for (size_t first = 0; first < count; first += PATCH_GROUP) {
    if (!patch_boxes_meet(&box, &boxes[count + first / PATCH_GROUP])) continue;
    for (size_t i = first; i < count && i < first + PATCH_GROUP; i++) {
      if (!patch_boxes_meet(&box, &boxes[i]) || i == index) continue;
      sl_affine lead = sl_affine_sum(patch_brightness(&patches[i]), own, -1);
      lead.constant += i < index ? EQUAL_BRIGHTNESS : -EQUAL_BRIGHTNESS;
      if (sl_magnitude(lead.gradient) == 0 && lead.constant < 0) continue;
      sl_convex cutter;
      if (sl_convex_clip(&patches[i].polygon, lead, &cutter)) cut_fragments(tracer, &cutter, slack);
      if (tracer->fragments.count == 0) return;
    }
  }
}

static bool bound_patches(sl_tracer *tracer) {
  size_t count = tracer->patches.count;
  if (!SL_TRACER_RESERVE(tracer, patch_boxes, count + count / PATCH_GROUP + 1)) return false;
  sl_box *boxes = tracer->patch_boxes.items;
  for (size_t i = 0; i < count; i++) {
    const sl_convex *polygon = &tracer->patches.items[i].polygon;
    sl_box *group = &boxes[count + i / PATCH_GROUP];
    boxes[i] = sl_bounds_of_points(polygon->points, polygon->count);
    *group = i % PATCH_GROUP ? sl_box_union(*group, boxes[i]) : boxes[i];
  }
  return true;
}

void sl_add_brightest_patches(sl_tracer *tracer) {
  if (!SL_TRACER_RESERVE(tracer, fragments, 1) || (!tracer->union_only && !bound_patches(tracer)))
    return;
  for (size_t i = 0; i < tracer->patches.count; i++) {
    const sl_solid_patch *patch = &tracer->patches.items[i];
    tracer->fragments.items[0] = patch->polygon;
    tracer->fragments.count = 1;
    if (!tracer->union_only) cut_to_brightest(tracer, i);
    sl_shading shading = {
        .offset = patch->fade, .along = sl_affine_constant(1), .weight = patch->share};
    for (size_t k = 0; k < tracer->fragments.count; k++)
      sl_tracer_add_fan(tracer, tracer->fragments.items[k].points, tracer->fragments.items[k].count,
                        &shading);
  }
}
