// Light enters the solids that it falls on. Each lit face is swept inwards into a strip, which ends
// at the wall depth, at the far side of its own obstacle, or at a thin wall. A strip runs square to
// its face, so a wall that the light only grazes shows as deeply as any other. On a rough
// outline such strips would cross by the hundred, so there they run on along the light's own rays.
// A shape that rests on a tile grid, as a slope does, passes its strips on into that grid, and so
// does one chunk of a map to the next.
#include "light/tracer.h"
#include "scene/solid.h"

#include <string.h>

// A strip is fully lit for two thirds of its depth, and then fades. By default the part that is
// fully lit is one tile deep.
#define FULLY_LIT_SHARE (2.0 / 3)
#define TILES_LIT 1.5
// The least tile of an obstacle that is no grid: the usual one, in pixels.
#define USUAL_TILE 32.0
// The tangent of the sharpest turn, 40 degrees, between faces that count as one curve.
#define CURVE_TANGENT 0.839
// A part of a strip that is narrower than this share of it is rounding, where two edges meet.
#define STRIP_SLIVER 0x1p-30
// A share of the light that rounds to 0 in a byte.
#define UNSEEN_SHARE (1.0 / 512)

// An outline is rough if at least this many of its faces are lit in a row, and on average they are
// shorter than this share of the depth.
enum { ROUGH_FACES = 8 };
#define ROUGH_FACE_SHARE (1.0 / 14)

// The points start + x * along + y * inwards, for y from 0 to `depth` and x from 0 to
// 1 + spread * y. Its own frame divides x and y by that, which keeps lines straight.
typedef struct inset_strip {
  sl_id id;
  sl_vec2 start, along, inwards;
  double depth, slack;
  double spread; // 0 if its sides are parallel; else they meet at the light.
  sl_affine x, y;
} inset_strip;

static double cell_size_along(const sl_tile_grid *grid, sl_vec2 inwards) {
  bool across_columns = fabs(sl_dot(inwards, grid->turn)) > fabs(sl_cross(inwards, grid->turn));
  return across_columns ? grid->cells.cell_size.x : grid->cells.cell_size.y;
}

// A shape among large tiles shows as deeply as they do.
static double tile_size_of(const sl_tracer *tracer, const sl_obstacle *obstacle, sl_vec2 inwards) {
  if (obstacle->tiles) return cell_size_along(obstacle->tiles, inwards);
  double size = USUAL_TILE;
  for (size_t i = 0; i < tracer->grids.count; i++) {
    const sl_obstacle *map = sl_obstacle_of(tracer->scene, tracer->grids.items[i]);
    if (sl_box_covers(map->bounds, obstacle->bounds))
      size = sl_max(size, cell_size_along(map->tiles, inwards));
  }
  return size;
}

static double lit_depth(const sl_tracer *tracer, const sl_obstacle *obstacle, sl_vec2 inwards) {
  double depth = tracer->light.wall_depth;
  if (depth == SL_AUTO) depth = TILES_LIT * tile_size_of(tracer, obstacle, inwards);
  // This is as good as no end: the part that is fully lit is longer than the box's diagonal.
  return sl_min(depth, 3 * sl_magnitude(sl_sub(tracer->box.max, tracer->box.min)));
}

// `inwards` is a unit vector, to the right of `along` or to its left.
static inset_strip strip_from(const sl_tracer *tracer, sl_id id, sl_vec2 start, sl_vec2 along,
                              sl_vec2 inwards) {
  double depth = lit_depth(tracer, sl_obstacle_of(tracer->scene, id), inwards);
  double scale = 1 / sl_cross(along, inwards);
  return (inset_strip){id,
                       start,
                       along,
                       inwards,
                       depth,
                       sl_tracer_slack(tracer, start) +
                           sl_tracer_slack(tracer, sl_add(start, along)),
                       0,
                       sl_affine_from(start, sl_scale(sl_perp(inwards), -scale)),
                       sl_affine_from(start, sl_scale(sl_perp(along), scale))};
}

// From the strip's own frame.
SL_INLINE sl_vec2 strip_point(const inset_strip *s, double x, double y) {
  double width = s->spread == 0 ? 1 : 1 / (1 - s->spread * y);
  return sl_step(sl_step(s->start, s->along, x * width), s->inwards, y * width);
}

SL_INLINE sl_vec2 in_strip_axes(const inset_strip *s, sl_vec2 p) {
  return (sl_vec2){sl_affine_at(s->x, p), sl_affine_at(s->y, p)};
}

SL_INLINE sl_vec2 in_strip_frame(const inset_strip *s, sl_vec2 in_axes) {
  return s->spread == 0 ? in_axes : sl_scale(in_axes, 1 / (1 + s->spread * in_axes.y));
}

static double depth_in_frame(const inset_strip *s) {
  return in_strip_frame(s, (sl_vec2){0, s->depth}).y;
}

static sl_box strip_bounds(const inset_strip *s) {
  double depth = depth_in_frame(s);
  sl_box box = sl_box_union(sl_box_of(s->start, strip_point(s, 1, 0)),
                            sl_box_of(strip_point(s, 0, depth), strip_point(s, 1, depth)));
  return sl_box_padded(box, 2 * s->slack);
}

// The context is a pair of ids.
static bool ends_strips(const void *context, const sl_obstacle *obstacle) {
  const sl_id *ids = context;
  if (obstacle->tiles || obstacle->kind == SL_POLYGON)
    return obstacle->id == ids[0] || obstacle->id == ids[1];
  return obstacle->kind != SL_CIRCLE;
}

// Gathers the edges that may end the strip. False if the strip would add nothing.
static bool gather_for_strip(sl_tracer *tracer, const inset_strip *s, const sl_id ids[2]) {
  sl_box box = strip_bounds(s);
  if (tracer->into && tracer->into->covers(tracer->into->context, box)) return false;
  sl_tracer_gather(tracer, box, ends_strips, ids);
  return true;
}

// How far the strip runs within a circle, from the end of a chord.
static double depth_in_circle(const sl_tracer *tracer, const inset_strip *s, double x) {
  const sl_vec2 *circle = sl_obstacle_of(tracer->scene, s->id)->outline.points;
  sl_vec2 offset = sl_sub(sl_sub(circle[0], tracer->light.eye.position), strip_point(s, x, 0));
  double ahead = sl_dot(offset, s->inwards), aside = sl_cross(offset, s->inwards);
  return ahead + sqrt(sl_max(circle[1].x * circle[1].x - aside * aside, 0));
}

// Leaves how deep the strip gets in the profile, given the gathered edges. Those of `passed` do not
// end it.
static bool find_far_side(sl_tracer *tracer, const inset_strip *s, sl_id passed) {
  sl_profile *profile = &tracer->profile;
  double depth = depth_in_frame(s);
  bool ok = sl_profile_begin(profile, (sl_profile_span){{0, depth}, {1, depth}, UINT32_MAX});
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  if (ok && sl_obstacle_is_round(obstacle) && !obstacle->options.room)
    ok = sl_profile_insert(profile, (sl_vec2){0, depth_in_circle(tracer, s, 0)},
                           (sl_vec2){1, depth_in_circle(tracer, s, 1)}, UINT32_MAX - 1);
  for (size_t i = 0; i < tracer->edges.count && ok; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = in_strip_axes(s, edge->a), b = in_strip_axes(s, edge->b);
    if (edge->id == passed || sl_min(a.y, b.y) >= s->depth || !sl_clip_segment(&a, &b, a.y, b.y))
      continue;
    a = in_strip_frame(s, a);
    b = in_strip_frame(s, b);
    if (a.x == b.x || !sl_clip_segment(&a, &b, a.x, b.x) ||
        !sl_clip_segment(&a, &b, 1 - a.x, 1 - b.x))
      continue;
    // The face itself lies at no depth.
    if (sl_max(a.y, b.y) > s->slack) ok = sl_profile_insert(profile, a, b, (uint32_t)i);
  }
  tracer->failed |= !ok;
  return ok;
}

// `depth` runs from 0 to 1. In a penumbra, the part that fades is a patch of its own, so that the
// brightness of each is nearly linear.
static void add_fading_patch(sl_tracer *tracer, const sl_convex *polygon, sl_affine share,
                             sl_affine depth) {
  if (!SL_TRACER_RESERVE(tracer, patches, tracer->patches.count + 2)) return;
  // Rounding must not leave a sliver that fades in a wall of just the depth that is fully lit.
  double rate = 1 / (1 - FULLY_LIT_SHARE);
  sl_affine fade = sl_affine_scaled(depth, tracer->into ? 0 : rate, 1 - rate - STRIP_SLIVER);
  bool is_shallow = sl_convex_range(polygon, fade).high <= 0;
  if (is_shallow) fade = sl_affine_constant(0);
  if (is_shallow || (sl_magnitude(share.gradient) == 0 && share.constant == 1)) {
    tracer->patches.items[tracer->patches.count++] = (sl_solid_patch){*polygon, share, fade};
    return;
  }
  for (int fades = 0; fades < 2; fades++) {
    sl_solid_patch *patch = &tracer->patches.items[tracer->patches.count];
    patch->share = share;
    patch->fade = fades ? fade : sl_affine_constant(0);
    tracer->patches.count +=
        sl_convex_clip(polygon, sl_affine_scaled(fade, fades ? 1 : -1, 0), &patch->polygon);
  }
}

// The part of the strip above a span of its profile, from x = `low` to `high`.
static bool strip_polygon(const inset_strip *s, const sl_profile_span *whole, double low,
                          double high, sl_convex *polygon) {
  sl_profile_span span;
  if (!sl_profile_span_within(whole, low, high, STRIP_SLIVER, &span) ||
      sl_max(span.from.y, span.to.y) <= s->slack)
    return false;
  bool is_left = sl_cross(s->along, s->inwards) > 0;
  sl_vec2 first = is_left ? span.from : span.to, second = is_left ? span.to : span.from;
  polygon->count = 0;
  polygon->points[polygon->count++] = strip_point(s, first.x, 0);
  polygon->points[polygon->count++] = strip_point(s, second.x, 0);
  if (second.y > s->slack) polygon->points[polygon->count++] = strip_point(s, second.x, second.y);
  if (first.y > s->slack) polygon->points[polygon->count++] = strip_point(s, first.x, first.y);
  return true;
}

// ---- How much of a soft light reaches each point of a face ----

// How far apart two faces on one edge may lie: chords of a circle stray by 0.5% of its radius.
static double face_tolerance(const sl_tracer *tracer, const inset_strip *s) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  return sl_obstacle_is_round(obstacle) ? obstacle->outline.points[1].x / 64
                                        : SL_FACE_SLACKS * s->slack;
}

static size_t face_bucket(const sl_tracer *tracer, sl_id id) {
  return (uint32_t)id % (uint32_t)tracer->faces.count;
}

// Sorts the faces into buckets by obstacle, with a counting sort that keeps their order. Otherwise
// a forest would have every face compared with every other.
static bool index_faces(sl_tracer *tracer) {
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

// Lists the faces that lie along the strip's base in `chosen`, and the x of their ends in `cuts`.
static void find_faces_along(sl_tracer *tracer, const inset_strip *s, const sl_lit_face *own) {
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
    if (high - low <= STRIP_SLIVER || face == own) continue;
    sl_vec2 middle =
        sl_step(face->a, sl_sub(face->b, face->a), ((low + high) / 2 - from) / (to - from));
    if (fabs(sl_affine_at(s->y, middle)) > tolerance) continue;
    SL_TRACER_PUSH(tracer, chosen, i);
    SL_TRACER_PUSH(tracer, cuts, low);
    SL_TRACER_PUSH(tracer, cuts, high);
  }
  sl_sort_cuts(tracer->cuts.items, tracer->cuts.count);
}

// The share between two neighbouring cuts, taken as linear. False if the face `chosen[0]` should
// leave this stretch to another: the first that adds light to it.
static bool share_between(const sl_tracer *tracer, const inset_strip *s, double low, double high,
                          sl_affine *share) {
  *share = sl_affine_constant(1);
  if (tracer->chosen.count == 1 &&
      sl_shading_is_full(&tracer->faces.items[tracer->chosen.items[0]].shading))
    return true;
  sl_vec2 ends[] = {strip_point(s, low, 0), strip_point(s, high, 0)};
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
  return values[0] + values[1] > UNSEEN_SHARE;
}

// ---- From a shape into the grid that it rests on, and from chunk to chunk ----

// Keeps the far end of a part of the strip, if that is its own shape's outline. What moves is no
// part of the ground, and keeps its shadow on a wall that it touches.
static void keep_seam(sl_tracer *tracer, const inset_strip *s, const sl_profile_span *whole,
                      double low, double high, sl_affine share) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  sl_profile_span span;
  size_t own_grids = obstacle->tiles != NULL;
  if (obstacle->options.moving || tracer->grids.count <= own_grids || s->spread != 0 ||
      whole->label >= tracer->edges.count || tracer->edges.items[whole->label].id != s->id ||
      !sl_profile_span_within(whole, low, high, STRIP_SLIVER, &span))
    return;
  sl_vec2 a = strip_point(s, span.from.x, span.from.y), b = strip_point(s, span.to.x, span.to.y);
  if (fabs(sl_cross(sl_sub(b, a), s->inwards)) > SL_FACE_SLACKS * s->slack)
    SL_TRACER_PUSH(tracer, seams, (sl_lit_seam){s->id, a, b, s->inwards, share, s->y, s->depth});
}

// Lists in `cuts` the strip's sides, and each x where the gathered edges cross the depth y.
static void cut_at_depth(sl_tracer *tracer, const inset_strip *s, double y) {
  tracer->cuts.count = 0;
  SL_TRACER_PUSH(tracer, cuts, 0);
  SL_TRACER_PUSH(tracer, cuts, 1);
  for (size_t i = 0; i < tracer->edges.count; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = in_strip_axes(s, edge->a), b = in_strip_axes(s, edge->b);
    if ((a.y > y) == (b.y > y)) continue;
    double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    if (x > 0 && x < 1) SL_TRACER_PUSH(tracer, cuts, x);
  }
  sl_sort_cuts(tracer->cuts.items, tracer->cuts.count);
}

static void cross_seam(sl_tracer *tracer, const sl_lit_seam *seam, const sl_obstacle *grid) {
  inset_strip s = strip_from(tracer, grid->id, seam->a, sl_sub(seam->b, seam->a), seam->inwards);
  if (!gather_for_strip(tracer, &s, (sl_id[]){s.id, s.id}) || !find_far_side(tracer, &s, SL_NO_ID))
    return;
  sl_affine deep = sl_affine_scaled(seam->deep, 1 / sl_min(seam->depth, s.depth), 0);
  double beyond = 4 * s.slack;
  cut_at_depth(tracer, &s, beyond);
  for (size_t i = 1; i < tracer->cuts.count; i++) {
    double low = tracer->cuts.items[i - 1], high = tracer->cuts.items[i];
    sl_vec2 middle = sl_add(strip_point(&s, (low + high) / 2, beyond), tracer->light.eye.position);
    if (!sl_obstacle_contains(tracer->scene, grid, middle)) continue;
    for (size_t k = 0; k < tracer->profile.spans.count; k++) {
      sl_convex polygon;
      if (strip_polygon(&s, &tracer->profile.spans.items[k], low, high, &polygon) &&
          sl_convex_clip(&polygon, sl_affine_scaled(deep, -1, 1), &polygon))
        add_fading_patch(tracer, &polygon, seam->share, deep);
    }
  }
}

// Chunks share a lattice, and start at different places on it. Layers of one map start at the same.
static bool are_chunks_of_one_map(const sl_tile_grid *a, const sl_tile_grid *b) {
  return (a->cells.first_column != b->cells.first_column ||
          a->cells.first_row != b->cells.first_row) &&
         sl_same(a->cells.cell_size, b->cells.cell_size) && sl_same(a->position, b->position) &&
         sl_same(a->turn, b->turn);
}

static void cross_seams(sl_tracer *tracer) {
  for (size_t i = 0; i < tracer->seams.count; i++) {
    const sl_lit_seam *seam = &tracer->seams.items[i];
    sl_box box = sl_box_moved(sl_box_of(seam->a, seam->b), tracer->light.eye.position);
    box = sl_box_padded(box, sl_tracer_slack(tracer, seam->a) + sl_tracer_slack(tracer, seam->b));
    const sl_tile_grid *from = sl_obstacle_of(tracer->scene, seam->id)->tiles;
    for (size_t k = 0; k < tracer->grids.count; k++) {
      const sl_obstacle *grid = sl_obstacle_of(tracer->scene, tracer->grids.items[k]);
      if (sl_boxes_meet(grid->bounds, box) && (!from || are_chunks_of_one_map(from, grid->tiles)))
        cross_seam(tracer, seam, grid);
    }
  }
}

// ---- Faces, and the corners between them ----

// Returns the share at each end of the face, as x and y.
static sl_vec2 inset_face(sl_tracer *tracer, const sl_lit_face *face, sl_vec2 inwards,
                          double spread) {
  inset_strip s = strip_from(tracer, face->id, face->a, sl_sub(face->b, face->a), inwards);
  s.spread = spread;
  if (!gather_for_strip(tracer, &s, (sl_id[]){s.id, s.id})) return (sl_vec2){1, 1};
  sl_vec2 at_ends = {0, 0};
  find_faces_along(tracer, &s, face);
  if (tracer->failed || !find_far_side(tracer, &s, SL_NO_ID)) return at_ends;
  for (size_t i = 1; i < tracer->cuts.count; i++) {
    double low = tracer->cuts.items[i - 1], high = tracer->cuts.items[i];
    sl_affine share;
    if (high - low <= STRIP_SLIVER || !share_between(tracer, &s, low, high, &share)) continue;
    if (low <= STRIP_SLIVER) at_ends.x = sl_affine_at(share, face->a);
    if (high >= 1 - STRIP_SLIVER) at_ends.y = sl_affine_at(share, face->b);
    for (size_t k = 0; k < tracer->profile.spans.count; k++) {
      const sl_profile_span *span = &tracer->profile.spans.items[k];
      sl_convex polygon;
      if (!strip_polygon(&s, span, low, high, &polygon)) continue;
      add_fading_patch(tracer, &polygon, share, sl_affine_scaled(s.y, 1 / s.depth, 0));
      keep_seam(tracer, &s, span, low, high, share);
    }
  }
  return at_ends;
}

// The x up to which the strip's base has its own solid on the inner side, and the solid `other` on
// the outer side. Beyond that, the base would leave the wall, or run along a face in another room.
static double buried_length(const sl_tracer *tracer, const inset_strip *s, sl_id other) {
  double length = 1, slack = SL_FACE_SLACKS * s->slack / sl_length(s->along);
  for (size_t i = 0; i < tracer->edges.count; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = in_strip_axes(s, edge->a), b = in_strip_axes(s, edge->b);
    for (int inner = 0; inner < 2; inner++) {
      double y = inner ? s->slack : -s->slack;
      if ((a.y > y) == (b.y > y) || edge->id != (inner ? s->id : other)) continue;
      double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
      if (x > (inner ? -slack : slack)) length = sl_min(length, x);
    }
  }
  return length;
}

// How thick the strip's solid is just before its start. The face's own strip ends there, so the
// corner must go no deeper.
static double thickness_before(const sl_tracer *tracer, const inset_strip *s) {
  double thickness = s->depth, x = -s->slack / sl_length(s->along);
  for (size_t i = 0; i < tracer->edges.count; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = in_strip_axes(s, edge->a), b = in_strip_axes(s, edge->b);
    if ((a.x > x) == (b.x > x) || edge->id != s->id) continue;
    double y = a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    if (y > SL_FACE_SLACKS * s->slack) thickness = sl_min(thickness, y);
  }
  return thickness;
}

// Where a face meets another in an inner corner, their strips part. This carries one strip on past
// the corner to the mitre, which is `tangent` further along for each unit of depth. If the other
// face is another obstacle's, the corner may belong to this one alone, so it goes past the mitre.
static void fill_inner_corner(sl_tracer *tracer, const sl_id ids[2], sl_vec2 corner,
                              sl_vec2 onwards, sl_vec2 inwards, double tangent, double share) {
  double depth = lit_depth(tracer, sl_obstacle_of(tracer->scene, ids[0]), inwards);
  inset_strip s = strip_from(tracer, ids[0], corner, sl_scale(onwards, depth * tangent), inwards);
  if (!gather_for_strip(tracer, &s, ids)) return;
  double length = buried_length(tracer, &s, ids[1]);
  s.depth = thickness_before(tracer, &s);
  if (!find_far_side(tracer, &s, ids[1] == ids[0] ? SL_NO_ID : ids[1])) return;
  sl_affine deep = sl_affine_scaled(s.y, 1 / depth, 0), mitre = sl_affine_sum(deep, s.x, -1);
  for (size_t k = 0; k < tracer->profile.spans.count; k++) {
    sl_convex polygon, part;
    if (!strip_polygon(&s, &tracer->profile.spans.items[k], 0, length, &polygon)) continue;
    if (sl_convex_clip(&polygon, mitre, &part))
      add_fading_patch(tracer, &part, sl_affine_constant(share), deep);
    if (ids[1] != ids[0] && sl_convex_clip(&polygon, sl_affine_scaled(mitre, -1, 0), &part))
      add_fading_patch(tracer, &part, sl_affine_constant(share), s.x);
  }
}

static sl_vec2 face_direction(const sl_lit_face *face) {
  sl_vec2 along = sl_sub(face->b, face->a);
  return sl_scale(along, 1 / sl_length(along));
}

SL_INLINE sl_vec2 to_the_right(sl_vec2 v) { return (sl_vec2){v.y, -v.x}; }

static bool lit_faces_meet(const sl_tracer *tracer, const sl_lit_face *face,
                           const sl_lit_face *next) {
  return sl_magnitude(sl_sub(face->b, next->a)) <=
         SL_FACE_SLACKS * sl_tracer_slack(tracer, face->b);
}

// Above 0 at an inner corner, and below 0 at an outer one.
static double face_turn(const sl_lit_face *face, const sl_lit_face *next) {
  return sl_cross(sl_sub(face->b, face->a), sl_sub(next->b, next->a));
}

static bool is_round_face(const sl_tracer *tracer, const sl_lit_face *face) {
  return sl_obstacle_is_round(sl_obstacle_of(tracer->scene, face->id));
}

static void join_faces(sl_tracer *tracer, const sl_lit_face *face, const sl_lit_face *next,
                       double share) {
  if (share <= UNSEEN_SHARE || face_turn(face, next) <= 0 || !lit_faces_meet(tracer, face, next))
    return;
  // The chords of a round room part as any faces do, but no corner runs on into a circle.
  if (face->id != next->id && (is_round_face(tracer, face) || is_round_face(tracer, next))) return;
  sl_vec2 before = face_direction(face), after = face_direction(next);
  // The tangent of half the turn. A mitre sharper than 53 degrees is cut short.
  double tangent = sl_min(sl_cross(before, after) / (1 + sl_dot(before, after)), 2);
  if (!(tangent > STRIP_SLIVER * SL_FACE_SLACKS)) return;
  fill_inner_corner(tracer, (sl_id[]){face->id, next->id}, face->b, before, to_the_right(before),
                    tangent, share);
  fill_inner_corner(tracer, (sl_id[]){next->id, face->id}, face->b, sl_negate(after),
                    to_the_right(after), tangent, share);
}

// Whether the two faces are neighbours on an outline that curves gently away from the light.
static bool faces_curve(const sl_tracer *tracer, const sl_lit_face *face, const sl_lit_face *next) {
  if (face->id != next->id || !lit_faces_meet(tracer, face, next)) return false;
  double turn = face_turn(face, next);
  return turn < 0 &&
         -turn < CURVE_TANGENT * sl_dot(sl_sub(face->b, face->a), sl_sub(next->b, next->a));
}

// Insets a loop of `count` faces, of which neighbours need not meet. Square strips on a curve would
// cross and then fan out, so the faces of a curve share one direction: square to its chord.
static void inset_loop(sl_tracer *tracer, const sl_lit_face *faces, size_t count) {
  size_t start = 0;
  while (start < count && faces_curve(tracer, &faces[(start + count - 1) % count], &faces[start]))
    start++;
  const sl_lit_face *before = NULL;
  double first_share = 0, share_before = 0;
  for (size_t i = start, end = start; i < start + count; i = end) {
    while (++end < start + count &&
           faces_curve(tracer, &faces[(end - 1) % count], &faces[end % count])) {
    }
    sl_lit_face chord = {.a = faces[i % count].a, .b = faces[(end - 1) % count].b};
    sl_vec2 inwards = to_the_right(face_direction(&chord));
    for (size_t k = i; k < end; k++) {
      const sl_lit_face *face = &faces[k % count];
      bool enters = end == i + 1 || sl_cross(face_direction(face), inwards) < -STRIP_SLIVER;
      sl_vec2 shares = enters ? inset_face(tracer, face, inwards, 0) : (sl_vec2){0, 0};
      if (before) join_faces(tracer, before, face, sl_max(share_before, shares.x));
      else first_share = shares.x;
      before = face;
      share_before = shares.y;
    }
  }
  if (count > 1)
    join_faces(tracer, before, &faces[start % count], sl_max(share_before, first_share));
}

// The faces are of one obstacle. A smooth curve is not rough, however fine.
static bool is_rough_outline(const sl_tracer *tracer, const sl_lit_face *faces, size_t count) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, faces->id);
  if (count < ROUGH_FACES || sl_obstacle_is_round(obstacle)) return false;
  double length = 0;
  for (size_t i = 0; i < count; i++) length += sl_length(sl_sub(faces[i].b, faces[i].a));
  // However deep the light goes, a face is no detail unless it is small beside its distance too.
  double depth = sl_min(lit_depth(tracer, obstacle, (sl_vec2){1, 0}), sl_length(faces->a));
  if (length >= ROUGH_FACE_SHARE * depth * (double)count) return false;
  for (size_t i = 1; i < count; i++)
    if (!faces_curve(tracer, &faces[i - 1], &faces[i])) return true;
  return false;
}

static void inset_along_rays(sl_tracer *tracer, const sl_lit_face *face) {
  double distance = sl_length(face->a);
  if (sl_cross(face->a, face->b) > SL_FACE_SLACKS * sl_tracer_slack(tracer, face->a) * distance)
    inset_face(tracer, face, sl_scale(face->a, 1 / distance), 1 / distance);
}

// Insets the faces of one polygon of the mesh.
static void inset_polygon_faces(sl_tracer *tracer, const sl_lit_face *faces, size_t count) {
  size_t done = 0;
  for (size_t i = 0, end = 0; i < count; i = end) {
    while (end < count && faces[end].id == faces[i].id) end++;
    if (!is_rough_outline(tracer, faces + i, end - i)) continue;
    inset_loop(tracer, faces + done, i - done);
    for (done = i; done < end; done++) inset_along_rays(tracer, &faces[done]);
  }
  inset_loop(tracer, faces + done, count - done);
}

void sl_inset_faces(sl_tracer *tracer) {
  const sl_lit_face *faces = tracer->faces.items;
  if (tracer->light.radius > 0 && !index_faces(tracer)) return;
  sl_tracer_gather_grids(tracer);
  tracer->seams.count = 0;
  // The faces of one polygon of the mesh follow one another, and have its shading.
  for (size_t first = 0, end = 0; first < tracer->faces.count; first = end) {
    const sl_shading *shading = &faces[first].shading;
    while (end < tracer->faces.count &&
           faces[end].shading.weight.constant == shading->weight.constant &&
           sl_same(faces[end].shading.offset.gradient, shading->offset.gradient))
      end++;
    if (shading->weight.constant > 0) inset_polygon_faces(tracer, faces + first, end - first);
  }
  cross_seams(tracer);
}
