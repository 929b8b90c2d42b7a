// Patches overlap at a solid's corners, and where solids do. Each point goes to the patch that is
// brightest there, so that the mesh can be drawn by plain adding.
#include "light/tracer.h"

// Brightnesses that differ by less than a byte can show count as equal, and the earlier patch wins.
#define EQUAL_BRIGHTNESS (1.0 / 1024)

// The patch's value, made linear. Where its fade is below 0 this is above 1, which ranks it rightly
// only because such a patch has the whole of the light.
static sl_affine patch_brightness(const sl_solid_patch *patch) {
  const sl_convex *polygon = &patch->polygon;
  double share = (sl_affine_at(patch->share, polygon->points[0]) +
                  sl_affine_at(patch->share, polygon->points[polygon->count / 2])) /
                 2;
  return sl_affine_sum(patch->share, patch->fade, -share);
}

// Above 0 where the rival is brighter. Two that fade in different directions tie only along a line,
// and moving that line off their corners would leave slivers.
static sl_affine brightness_lead(sl_affine rival, sl_affine own, bool wins_ties) {
  sl_affine lead = sl_affine_sum(rival, own, -1);
  double steepest = sl_max(sl_magnitude(rival.gradient), sl_magnitude(own.gradient));
  if (sl_magnitude(lead.gradient) <= steepest / 2)
    lead.constant += wins_ties ? EQUAL_BRIGHTNESS : -EQUAL_BRIGHTNESS;
  return lead;
}

// Takes the part of `cutter` where `lead` is above 0 out of a fragment. What is left of it goes to
// the end of the list. False if they overlap by no more than `slack`: then nothing is added.
static bool cut_fragment(sl_tracer *tracer, size_t index, const sl_convex *cutter, sl_affine lead,
                         double slack) {
  if (!SL_TRACER_RESERVE(tracer, fragments, tracer->fragments.count + cutter->count + 1))
    return false;
  sl_convex *fragments = tracer->fragments.items, insides[2];
  const sl_convex *rest = &fragments[index];
  size_t count = tracer->fragments.count;
  // The lead goes first, since at a solid's corner it is the only cut that is needed.
  for (uint32_t k = 0; k <= cutter->count; k++) {
    sl_affine side = k ? sl_convex_side(cutter, k - 1) : lead;
    double length = sl_magnitude(side.gradient);
    // An edge no longer than the slack has no direction to speak of.
    if (k && length <= slack) continue;
    sl_value_range range = sl_convex_range(rest, side);
    if (range.high <= slack * length) return false;
    if (range.low >= -slack * length) continue;
    sl_convex *inside = &insides[rest == insides];
    sl_convex_split(rest, side, slack * length, inside, &fragments[count++]);
    rest = inside;
  }
  tracer->fragments.count = count;
  return true;
}

static void cut_fragments(sl_tracer *tracer, const sl_convex *cutter, sl_affine lead,
                          double slack) {
  for (size_t i = tracer->fragments.count; i-- > 0;)
    if (cut_fragment(tracer, i, cutter, lead, slack))
      tracer->fragments.items[i] = tracer->fragments.items[--tracer->fragments.count];
}

// Leaves the parts of the patch where no other is brighter in `fragments`.
static void cut_to_brightest(sl_tracer *tracer, size_t index) {
  const sl_solid_patch *patches = tracer->patches.items;
  const sl_box *boxes = tracer->index.boxes.items;
  // Cuts add their own rounding to that of the faces.
  double slack =
      64 * (sl_tracer_slack(tracer, boxes[index].min) + sl_tracer_slack(tracer, boxes[index].max));
  const sl_affine *brightnesses = tracer->brightnesses.items;
  size_t count = sl_box_index_find(&tracer->index, sl_box_padded(boxes[index], -slack));
  for (size_t k = 0; k < count && tracer->fragments.count > 0; k++) {
    size_t i = tracer->index.found.items[k];
    if (i == index) continue;
    sl_affine lead = brightness_lead(brightnesses[i], brightnesses[index], i < index);
    if (sl_magnitude(lead.gradient) == 0 && lead.constant <= 0) continue;
    // A speck has no sides to bound its cut.
    if (boxes[i].max.x - boxes[i].min.x <= 4 * slack &&
        boxes[i].max.y - boxes[i].min.y <= 4 * slack)
      continue;
    cut_fragments(tracer, &patches[i].polygon, lead, slack);
  }
}

static bool index_patches(sl_tracer *tracer) {
  if (!SL_TRACER_RESERVE(tracer, brightnesses, tracer->patches.count) ||
      !sl_tracer_begin_index(tracer, tracer->patches.count))
    return false;
  for (size_t i = 0; i < tracer->patches.count; i++) {
    const sl_convex *polygon = &tracer->patches.items[i].polygon;
    tracer->index.boxes.items[i] = sl_bounds_of_points(polygon->points, polygon->count);
    tracer->brightnesses.items[i] = patch_brightness(&tracer->patches.items[i]);
  }
  sl_box_index_build(&tracer->index);
  return true;
}

// A fragment that ends before the fade starts is plainly lit, which is quicker to paint.
static void add_patch_fragment(sl_tracer *tracer, const sl_solid_patch *patch,
                               const sl_convex *fragment) {
  sl_shading shading = {.along = sl_affine_constant(1), .weight = patch->share};
  if (sl_convex_range(fragment, patch->fade).high > 0) shading.offset = patch->fade;
  sl_tracer_add_fan(tracer, fragment->points, fragment->count, &shading);
}

void sl_add_brightest_patches(sl_tracer *tracer) {
  if (!SL_TRACER_RESERVE(tracer, fragments, 1) || (!tracer->into && !index_patches(tracer))) return;
  for (size_t i = 0; i < tracer->patches.count; i++) {
    const sl_solid_patch *patch = &tracer->patches.items[i];
    tracer->fragments.items[0] = patch->polygon;
    tracer->fragments.count = 1;
    if (!tracer->into) cut_to_brightest(tracer, i);
    for (size_t k = 0; k < tracer->fragments.count; k++)
      add_patch_fragment(tracer, patch, &tracer->fragments.items[k]);
  }
}
