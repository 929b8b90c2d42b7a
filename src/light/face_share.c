#include "light/face_share.h"

#include <string.h>

// How far apart two faces on one edge may lie: chords of a circle stray by 0.5% of its radius.
static double face_tolerance(const sl_tracer *tracer, const sl_strip *s) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  return sl_obstacle_is_round(obstacle) ? obstacle->outline.points[1].x / 64
                                        : SL_FACE_SLACKS * s->slack;
}

static size_t face_bucket(const sl_tracer *tracer, sl_id id) {
  return (uint32_t)id % (uint32_t)tracer->faces.count;
}

bool sl_index_faces(sl_tracer *tracer) {
  const sl_lit_face *faces = tracer->faces.items;
  size_t count = tracer->faces.count;
  if (!SL_TRACER_RESERVE(tracer, face_sectors, count) ||
      !SL_TRACER_RESERVE(tracer, face_order, count) ||
      !SL_TRACER_RESERVE(tracer, bucket_starts, count + 1))
    return false;
  uint32_t *starts = memset(tracer->bucket_starts.items, 0, (count + 1) * sizeof *starts);
  for (size_t i = 0; i < count; i++) starts[face_bucket(tracer, faces[i].id)]++;
  for (size_t i = 0; i < count; i++) starts[i + 1] += starts[i];
  for (size_t i = count; i-- > 0;) {
    tracer->face_order.items[--starts[face_bucket(tracer, faces[i].id)]] = (uint32_t)i;
    tracer->face_sectors.items[i] = sl_polar_box_of(tracer, faces[i].a, faces[i].b).sectors;
  }
  return true;
}

void sl_find_faces_along(sl_tracer *tracer, const sl_strip *s, const sl_lit_face *own) {
  tracer->chosen.count = tracer->cuts.count = 0;
  SL_TRACER_PUSH(tracer, cuts, 0);
  SL_TRACER_PUSH(tracer, cuts, 1);
  SL_TRACER_PUSH(tracer, chosen, (uint32_t)(own - tracer->faces.items));
  if (tracer->light.radius == 0) return;
  double tolerance = face_tolerance(tracer, s);
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  bool is_round = sl_obstacle_is_round(obstacle);
  double reach = is_round ? HUGE_VAL : SL_FACE_SLACKS * tolerance;
  const uint64_t *sectors = tracer->face_sectors.items;
  uint64_t own_sectors = is_round ? UINT64_MAX : sectors[own - tracer->faces.items];
  const uint32_t *bucket = tracer->bucket_starts.items + face_bucket(tracer, s->id);
  for (uint32_t k = bucket[0], end = bucket[1]; k < end; k++) {
    uint32_t i = tracer->face_order.items[k];
    if (!(sectors[i] & own_sectors)) continue;
    const sl_lit_face *face = &tracer->faces.items[i];
    if (face->id != s->id || fabs(sl_affine_at(s->y, face->a)) > reach) continue;
    double from = sl_affine_at(s->x, face->a), to = sl_affine_at(s->x, face->b);
    double low = sl_max(from, 0), high = sl_min(to, 1);
    if (high - low <= SL_STRIP_SLIVER || face == own) continue;
    sl_vec2 middle =
        sl_step(face->a, sl_sub(face->b, face->a), ((low + high) / 2 - from) / (to - from));
    if (fabs(sl_affine_at(s->y, middle)) > tolerance) continue;
    SL_TRACER_PUSH(tracer, chosen, i);
    SL_TRACER_PUSH(tracer, cuts, low);
    SL_TRACER_PUSH(tracer, cuts, high);
  }
  sl_sort_cuts(tracer->cuts.items, tracer->cuts.count);
}

bool sl_share_between(const sl_tracer *tracer, const sl_strip *s, double low, double high,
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
