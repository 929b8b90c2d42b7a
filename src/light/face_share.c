#include "light/face_share.h"

#include "light/sectors.h"

// How far apart two faces on one edge may lie: chords of a circle stray by 0.5% of its radius.
static double face_tolerance(const sl_tracer *tracer, const sl_inset_strip *s) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  return sl_obstacle_is_round(obstacle) ? obstacle->outline.points[1].x / 64
                                        : SL_FACE_SLACKS * s->slack;
}

// In the index, a face is a range of directions, with no height.
static sl_box face_index_box(sl_bearings bearings) {
  if (sl_bearings_wrap(bearings)) bearings = (sl_bearings){4, 8};
  return (sl_box){{bearings.from, 0}, {bearings.to, 0}};
}

SL_INLINE sl_bearings face_bearings(const sl_tracer *tracer, size_t i) {
  return sl_polar_box_of(tracer, tracer->faces.items[i].a, tracer->faces.items[i].b).bearings;
}

bool sl_index_faces(sl_tracer *tracer) {
  size_t count = tracer->faces.count;
  bool is_crowded = count >= SL_CROWDED_SECTORS;
  if (!sl_bucket_faces(tracer) || !SL_TRACER_RESERVE(tracer, face_sectors, count) ||
      (is_crowded && !sl_tracer_begin_index(tracer, count)))
    return false;
  for (size_t i = 0; i < count; i++) {
    sl_bearings bearings = face_bearings(tracer, i);
    tracer->face_sectors.items[i] = sl_sectors_of(bearings);
    if (is_crowded) tracer->index.boxes.items[i] = face_index_box(bearings);
  }
  if (is_crowded) sl_box_index_build(&tracer->index);
  return true;
}

// Points `list` at faces that include all those along face `own`, in order, and returns how many.
// The chords of a circle may lie along one another in different directions from the light.
static size_t list_nearby_faces(sl_tracer *tracer, size_t own, bool is_round,
                                const uint32_t **list) {
  const uint32_t *bucket = sl_face_bucket(tracer, tracer->faces.items[own].id);
  if (is_round || bucket[1] - bucket[0] < SL_CROWDED_SECTORS) {
    *list = tracer->face_order.items + bucket[0];
    return bucket[1] - bucket[0];
  }
  *list = tracer->index.found.items;
  return sl_box_index_find(&tracer->index, tracer->index.boxes.items[own]);
}

// Adds face i to `chosen`, and its ends to `cuts`, if it is within `tolerance` of the strip's base.
SL_INLINE void choose_face_along(sl_tracer *tracer, const sl_inset_strip *s, uint32_t i,
                                 double tolerance) {
  const sl_lit_face *face = &tracer->faces.items[i];
  double from = sl_affine_at(s->x, face->a), to = sl_affine_at(s->x, face->b);
  double low = sl_max(from, 0), high = sl_min(to, 1);
  if (high - low <= SL_STRIP_SLIVER) return;
  sl_vec2 middle =
      sl_step(face->a, sl_sub(face->b, face->a), ((low + high) / 2 - from) / (to - from));
  if (fabs(sl_affine_at(s->y, middle)) > tolerance) return;
  SL_TRACER_PUSH(tracer, chosen, i);
  SL_TRACER_PUSH(tracer, cuts, low);
  SL_TRACER_PUSH(tracer, cuts, high);
}

void sl_find_faces_along(sl_tracer *tracer, const sl_inset_strip *s, const sl_lit_face *own) {
  size_t number = (size_t)(own - tracer->faces.items);
  tracer->chosen.count = tracer->cuts.count = 0;
  SL_TRACER_PUSH(tracer, cuts, 0);
  SL_TRACER_PUSH(tracer, cuts, 1);
  SL_TRACER_PUSH(tracer, chosen, (uint32_t)number);
  if (tracer->light.radius == 0) return;
  double tolerance = face_tolerance(tracer, s);
  bool is_round = sl_obstacle_is_round(sl_obstacle_of(tracer->scene, s->id));
  double reach = is_round ? HUGE_VAL : SL_FACE_SLACKS * tolerance;
  const uint64_t *sectors = tracer->face_sectors.items;
  uint64_t own_sectors = is_round ? UINT64_MAX : sectors[number];
  const uint32_t *list;
  for (size_t k = 0, count = list_nearby_faces(tracer, number, is_round, &list); k < count; k++) {
    if (!(sectors[list[k]] & own_sectors)) continue;
    const sl_lit_face *face = &tracer->faces.items[list[k]];
    if (face->id == s->id && face != own && fabs(sl_affine_at(s->y, face->a)) <= reach)
      choose_face_along(tracer, s, list[k], tolerance);
  }
  sl_sort_cuts(tracer->cuts.items, tracer->cuts.count);
}

bool sl_share_between(const sl_tracer *tracer, const sl_inset_strip *s, double low, double high,
                      sl_affine *share) {
  *share = sl_affine_constant(1);
  if (tracer->chosen.count == 1 &&
      sl_shading_is_full(&tracer->faces.items[tracer->chosen.items[0]].shading))
    return true;
  sl_vec2 ends[] = {sl_strip_point(s, low, 0), sl_strip_point(s, high, 0)};
  double values[] = {0, 0}, middle = (low + high) / 2;
  for (size_t i = 0; i < tracer->chosen.count; i++) {
    const sl_lit_face *face = &tracer->faces.items[tracer->chosen.items[i]];
    if (sl_affine_at(s->x, face->a) > middle || sl_affine_at(s->x, face->b) < middle) continue;
    if (face->shading.weight.constant > 0 && tracer->chosen.items[i] < tracer->chosen.items[0])
      return false;
    for (int end = 0; end < 2; end++) values[end] += sl_shading_at(&face->shading, ends[end]);
  }
  for (int end = 0; end < 2; end++) values[end] = sl_clamp(values[end], 0, 1);
  double rate = (values[1] - values[0]) / (high - low);
  *share = sl_affine_scaled(s->x, rate, values[0] - rate * low);
  return values[0] + values[1] > SL_UNSEEN_SHARE;
}
