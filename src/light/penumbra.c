// Soft shadows from penumbra wedges (Assarsson and Akenine-Moller, A Geometry-based Soft Shadow
// Volume Algorithm Using Graphics Hardware, 2003), made exact for the plane.
//
// Swing a line of sight from a point across the light's disc. It changes between clear and blocked
// only where it grazes a corner. So the share of the disc in sight is 1 or 0, as its centre is or
// is not, plus or minus the slice of the disc beyond each such line. A corner's wedge holds the
// points that have such a line through it: one that is clear from the point to the corner, and on
// from there to the disc.
#include "light/tracer.h"

// Edges are culled in groups of this many.
enum { PENUMBRA_GROUP = 8 };
// Labels in the profile that name no edge.
enum { WEDGE_OPEN = UINT32_MAX, WEDGE_UNLIT = UINT32_MAX - 1 };

// To a corner closer than its radius, the disc shrinks to this share of the distance, which keeps
// the wedge within 64 degrees of its axis.
#define WEDGE_GREATEST_SINE 0.9
// A span of slopes narrower than this share of its wedge's is rounding, where two edges meet.
#define WEDGE_SLIVER 0x1p-30

// A wedge's own frame has x along its axis, away from the light. A line through the corner is known
// by its slope y / x. The profile has -1 / x for each slope, since that is linear along an edge.
typedef struct wedge {
  sl_vec2 corner, axis;
  double distance, slack;
  double low, high; // The slopes of the lines that meet the disc.
  // For each side, the slopes whose lines have all the corner's own edges on it: [0] is -y.
  double grazing[2][2];
} wedge;

SL_INLINE sl_vec2 in_wedge_frame(const wedge *w, sl_vec2 p) {
  sl_vec2 offset = sl_sub(p, w->corner);
  return (sl_vec2){sl_dot(w->axis, offset), sl_cross(w->axis, offset)};
}

// An edge leaves the corner for `end`, which is on the +y side of the slopes with y > slope * x.
static void narrow_grazing(wedge *w, sl_vec2 end) {
  sl_vec2 e = in_wedge_frame(w, end);
  for (int side = 0; side < 2; side++) {
    double *range = w->grazing[side];
    if (e.x == 0 && (e.y > 0) != side) range[1] = range[0];
    else if (e.x != 0 && (e.x > 0) == side) range[1] = sl_min(range[1], e.y / e.x);
    else if (e.x != 0) range[0] = sl_max(range[0], e.y / e.x);
  }
}

static bool is_silhouette(const wedge *w) {
  return w->grazing[0][0] < w->grazing[0][1] || w->grazing[1][0] < w->grazing[1][1];
}

// Keeps the part of a segment that lies between the wedge's sides, ahead of the corner.
SL_INLINE bool clip_to_wedge(const wedge *w, sl_vec2 *a, sl_vec2 *b) {
  return sl_clip_segment(a, b, a->y - w->low * a->x, b->y - w->low * b->x) &&
         sl_clip_segment(a, b, w->high * a->x - a->y, w->high * b->x - b->y) &&
         sl_clip_segment(a, b, a->x - w->slack, b->x - w->slack);
}

// Whether the box may meet a line of the wedge: towards the light if `sense` is -1, or away if 1.
SL_INLINE bool box_meets_wedge(const wedge *w, sl_box box, double sense) {
  sl_vec2 half = sl_scale(sl_sub(box.max, box.min), 0.5);
  sl_vec2 middle = sl_scale(in_wedge_frame(w, sl_add(box.min, half)), sense);
  double along = fabs(w->axis.x) * half.x + fabs(w->axis.y) * half.y + w->slack;
  double across = fabs(w->axis.y) * half.x + fabs(w->axis.x) * half.y + w->slack;
  double farthest = middle.x + along;
  return (farthest >= 0) & (sense > 0 || middle.x - along <= w->distance) &
         (middle.y + across >= w->low * farthest) & (middle.y - across <= w->high * farthest);
}

// Marks the lines that the edge stops on their way to the disc. True if that is all of them.
static bool shade_wedge(sl_tracer *tracer, const wedge *w, const sl_light_edge *edge) {
  sl_vec2 a = sl_negate(in_wedge_frame(w, edge->a)), b = sl_negate(in_wedge_frame(w, edge->b));
  if (!clip_to_wedge(w, &a, &b) || !sl_clip_segment(&a, &b, w->distance - a.x, w->distance - b.x))
    return false;
  double nearest = -2 / w->slack; // Before any edge that clip_to_wedge keeps.
  sl_vec2 from = {a.y / a.x, nearest}, to = {b.y / b.x, nearest};
  if (fabs(to.x - from.x) >= (w->high - w->low) * (1 - WEDGE_SLIVER)) return true;
  tracer->failed |= !sl_profile_insert(&tracer->profile, from, to, WEDGE_UNLIT);
  return false;
}

// Looks from the corner towards the light. False if the wedge is empty, or if an edge before
// `owner` has this corner too, and so has made its wedge.
static bool light_wedge(sl_tracer *tracer, wedge *w, size_t owner, size_t *last_blocker) {
  const sl_light_edge *edges = tracer->edges.items;
  // Corners that follow one another tend to be hidden by the same edge.
  if (shade_wedge(tracer, w, &edges[*last_blocker])) return false;
  for (size_t group = 0; group < tracer->edge_groups.count; group++) {
    if (!box_meets_wedge(w, tracer->edge_groups.items[group], -1)) continue;
    for (size_t i = group * PENUMBRA_GROUP;
         i < tracer->edges.count && i < (group + 1) * PENUMBRA_GROUP; i++) {
      bool starts = sl_same(edges[i].a, w->corner), ends = sl_same(edges[i].b, w->corner);
      if (starts || ends) {
        narrow_grazing(w, starts ? edges[i].b : edges[i].a);
        if (i < owner || !is_silhouette(w)) return false;
      } else if (shade_wedge(tracer, w, &edges[i])) {
        *last_blocker = i;
        return false;
      }
    }
  }
  return tracer->profile.spans.count > 1 || tracer->profile.spans.items[0].label != WEDGE_UNLIT;
}

// Whether the corner lies on the edge, away from its ends: then no line grazes it.
SL_INLINE bool passes_through_corner(const wedge *w, sl_vec2 a, sl_vec2 b) {
  return sl_dot(a, b) < 0 && fabs(sl_cross(a, b)) <= w->slack * sl_magnitude(sl_sub(b, a));
}

// Finds where each line ends. False if the wedge is empty after all.
static bool extend_wedge(sl_tracer *tracer, const wedge *w) {
  for (size_t group = 0; group < tracer->edge_groups.count; group++) {
    if (!box_meets_wedge(w, tracer->edge_groups.items[group], 1)) continue;
    for (size_t i = group * PENUMBRA_GROUP;
         i < tracer->edges.count && i < (group + 1) * PENUMBRA_GROUP; i++) {
      const sl_light_edge *edge = &tracer->edges.items[i];
      sl_vec2 a = in_wedge_frame(w, edge->a), b = in_wedge_frame(w, edge->b);
      if (passes_through_corner(w, a, b)) return false;
      if (!clip_to_wedge(w, &a, &b)) continue;
      tracer->failed |= !sl_profile_insert(&tracer->profile, (sl_vec2){a.y / a.x, -1 / a.x},
                                           (sl_vec2){b.y / b.x, -1 / b.x}, (uint32_t)i);
    }
  }
  return true;
}

static sl_vec2 wedge_point(const wedge *w, sl_vec2 in_profile) {
  double x = -1 / in_profile.y;
  return sl_add(w->corner, sl_rotate((sl_vec2){x, x * in_profile.x}, w->axis));
}

// Adds the lit spans from slope `low` to `high` as fans.
static void add_wedge_fans(sl_tracer *tracer, const wedge *w, double low, double high,
                           const sl_shading *shading) {
  const sl_profile_spans *spans = &tracer->profile.spans;
  if (!SL_TRACER_RESERVE(tracer, fan, 2 * spans->count + 1)) return;
  sl_vec2 *fan = tracer->fan.items;
  size_t count = 1;
  fan[0] = w->corner;
  for (size_t i = 0; i < spans->count; i++) {
    sl_profile_span span;
    if (!sl_profile_span_within(&spans->items[i], low, high, (w->high - w->low) * WEDGE_SLIVER,
                                &span))
      continue;
    if (span.label == WEDGE_UNLIT) {
      sl_tracer_add_fan(tracer, fan, count, shading);
      count = 1;
      continue;
    }
    sl_vec2 a = fan[count++] = wedge_point(w, span.from);
    sl_vec2 b = fan[count++] = wedge_point(w, span.to);
    sl_id id = span.label == WEDGE_OPEN ? SL_NO_ID : tracer->edges.items[span.label].id;
    if (id != SL_NO_ID) SL_TRACER_PUSH(tracer, faces, (sl_lit_face){a, b, id, *shading});
  }
  sl_tracer_add_fan(tracer, fan, count, shading);
}

// The half of the wedge on the obstacle's side gains light, and the other half loses it.
static void add_wedge(sl_tracer *tracer, const wedge *w) {
  sl_shading shading = {.along = sl_affine_from(w->corner, w->axis),
                        .across = sl_affine_from(w->corner, sl_perp(w->axis))};
  for (int half = 0; half < 2; half++) {
    double slope = half ? w->high : w->low;
    if (slope == 0) continue;
    shading.offset = sl_affine_scaled(shading.across, sqrt(1 + slope * slope) / slope, 0);
    for (int side = 0; side < 2; side++) {
      double low = sl_max(w->grazing[side][0], half ? 0 : w->low);
      double high = sl_min(w->grazing[side][1], half ? w->high : 0);
      shading.weight = sl_affine_constant((side ? slope : -slope) / (w->high - w->low));
      if (low < high) add_wedge_fans(tracer, w, low, high, &shading);
    }
  }
}

// How far the disc reaches from its centre along a unit vector. Only the part of it that is in
// sight of the centre glows, so a light beside a wall does not shine through.
static double glowing_extent(const sl_tracer *tracer, sl_vec2 direction, double most) {
  sl_ray ray = {tracer->light.eye.position, direction, most};
  sl_hit hit;
  return sl_cast(tracer->scene, &ray, &tracer->light.filter, &hit) ? hit.distance : most;
}

// Sets the slopes. False if there are none, or the corner is out of range.
static bool begin_wedge(const sl_tracer *tracer, sl_vec2 corner, wedge *w) {
  *w = (wedge){.corner = corner, .distance = sl_length(corner)};
  w->slack = sl_tracer_slack(tracer, corner);
  if (w->distance <= w->slack || w->distance >= tracer->light.eye.range ||
      !sl_box_holds(sl_box_padded(tracer->box, -w->slack), corner))
    return false;
  w->axis = sl_scale(corner, 1 / w->distance);
  double sine = sl_min(tracer->light.radius / w->distance, WEDGE_GREATEST_SINE);
  w->high = w->grazing[0][1] = w->grazing[1][1] = sine / sqrt(1 - sine * sine);
  w->low = w->grazing[0][0] = w->grazing[1][0] = -w->high;
  return w->low < w->high;
}

typedef struct penumbra_search {
  double clearance; // From the light to the nearest edge.
  size_t last_blocker;
} penumbra_search;

// `neighbors` are the far ends of the edges known to meet at the corner.
static void try_wedge(sl_tracer *tracer, penumbra_search *search, size_t owner, sl_vec2 corner,
                      const sl_vec2 neighbors[2]) {
  wedge w;
  if (!begin_wedge(tracer, corner, &w)) return;
  narrow_grazing(&w, neighbors[0]);
  narrow_grazing(&w, neighbors[1]);
  if (!is_silhouette(&w)) return;
  double extent = w.high * w.distance;
  if (search->clearance <= extent) {
    w.low = -glowing_extent(tracer, sl_perp(w.axis), extent) / w.distance;
    w.high = glowing_extent(tracer, sl_negate(sl_perp(w.axis)), extent) / w.distance;
    if (!(w.low < w.high)) return;
  }
  double far = sl_min(tracer->light.eye.range - w.distance,
                      sl_length(sl_sub(tracer->box.max, tracer->box.min)));
  sl_profile_span open = {{w.low, -1 / far}, {w.high, -1 / far}, WEDGE_OPEN};
  if (!sl_profile_begin(&tracer->profile, open)) tracer->failed = true;
  else if (light_wedge(tracer, &w, owner, &search->last_blocker) && extend_wedge(tracer, &w))
    add_wedge(tracer, &w);
}

static double distance_to_light(const sl_light_edge *edge) {
  sl_vec2 along = sl_sub(edge->b, edge->a);
  double t = -sl_dot(edge->a, along) / sl_dot(along, along);
  return sl_length(sl_step(edge->a, along, t > 0 ? sl_min(t, 1) : 0));
}

// Adds the sides of the tracer's box, where wedges end as the region does, and groups the edges.
static void close_and_group_edges(sl_tracer *tracer) {
  sl_box box = tracer->box;
  sl_vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  for (int i = 0; i < 4 && (tracer->light.eye.clip || tracer->light.eye.range > SL_MAX_COORDINATE);
       i++)
    SL_TRACER_PUSH(tracer, edges, (sl_light_edge){corners[i], corners[(i + 1) % 4], SL_NO_ID});
  tracer->edge_groups.count = 0;
  for (size_t i = 0; i < tracer->edges.count && !tracer->failed; i++) {
    sl_box bounds = sl_box_of(tracer->edges.items[i].a, tracer->edges.items[i].b);
    if (i % PENUMBRA_GROUP == 0) SL_TRACER_PUSH(tracer, edge_groups, bounds);
    if (tracer->failed) return;
    sl_box *group = &tracer->edge_groups.items[i / PENUMBRA_GROUP];
    *group = sl_box_union(*group, bounds);
  }
}

void sl_add_penumbras(sl_tracer *tracer) {
  sl_tracer_gather(tracer, tracer->box, NULL, NULL);
  size_t count = tracer->edges.count;
  close_and_group_edges(tracer);
  const sl_light_edge *edges = tracer->edges.items;
  penumbra_search search = {.clearance = HUGE_VAL};
  for (size_t i = 0; i < count; i++)
    search.clearance = sl_min(search.clearance, distance_to_light(&edges[i]));
  for (size_t i = 0; i < count && !tracer->failed; i++) {
    const sl_light_edge *edge = &edges[i];
    if (i == 0 || !sl_same(edge[-1].b, edge->a))
      try_wedge(tracer, &search, i, edge->a, (sl_vec2[]){edge->b, edge->b});
    bool goes_on = i + 1 < count && sl_same(edge[1].a, edge->b);
    try_wedge(tracer, &search, i, edge->b, (sl_vec2[]){edge->a, goes_on ? edge[1].b : edge->a});
  }
}
