// Soft shadows from penumbra wedges (Assarsson and Akenine-Moller, A Geometry-based Soft Shadow
// Volume Algorithm Using Graphics Hardware, 2003), made exact for the plane.
//
// Swing a line of sight from a point across the light's disc. It changes between clear and blocked
// only where it grazes a corner. So the share of the disc in sight is 1 or 0, as its centre is or
// is not, plus or minus the slice of the disc beyond each such line. A corner's wedge holds the
// points that have such a line through it: one that is clear from the point to the corner, and on
// from there to the disc.
#include "base/bits.h"
#include "light/sectors.h"

#include <string.h>

// Labels in the profile that name no edge.
#define WEDGE_OPEN UINT32_MAX
#define WEDGE_UNLIT (UINT32_MAX - 1)

// To a corner closer than its radius, the disc shrinks to this share of the distance, which keeps
// the wedge within 64 degrees of its axis.
#define WEDGE_GREATEST_SINE 0.9
// A span of slopes narrower than this share of its wedge's is rounding, where two edges meet.
#define WEDGE_SLIVER 0x1p-30

// A wedge's own frame has x along its axis, away from the light. A line through the corner is known
// by its slope y / x. The profile has -1 / x for each slope, since that is linear along an edge.
typedef struct penumbra_wedge {
  sl_vec2 corner, axis;
  double distance, slack;
  double low, high; // The slopes of the lines that meet the disc.
  // For each side, the slopes whose lines have all the corner's own edges on it: [0] is -y.
  double grazing[2][2];
  sl_bearings bearings;
  uint64_t sectors;
} penumbra_wedge;

SL_INLINE sl_vec2 in_wedge_frame(const penumbra_wedge *w, sl_vec2 p) {
  sl_vec2 offset = sl_sub(p, w->corner);
  return (sl_vec2){sl_dot(w->axis, offset), sl_cross(w->axis, offset)};
}

// An edge leaves the corner for `end`, which is on the +y side of the slopes with y > slope * x.
static void narrow_grazing(penumbra_wedge *w, sl_vec2 end) {
  sl_vec2 e = in_wedge_frame(w, end);
  for (int side = 0; side < 2; side++) {
    double *range = w->grazing[side];
    if (e.x == 0 && (e.y > 0) != side) range[1] = range[0];
    else if (e.x != 0 && (e.x > 0) == side) range[1] = sl_min(range[1], e.y / e.x);
    else if (e.x != 0) range[0] = sl_max(range[0], e.y / e.x);
  }
}

static bool is_silhouette(const penumbra_wedge *w) {
  return w->grazing[0][0] < w->grazing[0][1] || w->grazing[1][0] < w->grazing[1][1];
}

// Keeps the part of a segment that lies between the wedge's sides, ahead of the corner.
SL_INLINE bool clip_to_wedge(const penumbra_wedge *w, sl_vec2 *a, sl_vec2 *b) {
  return sl_clip_segment(a, b, a->y - w->low * a->x, b->y - w->low * b->x) &&
         sl_clip_segment(a, b, w->high * a->x - a->y, w->high * b->x - b->y) &&
         sl_clip_segment(a, b, a->x - w->slack, b->x - w->slack);
}

SL_INLINE bool is_at_distance(sl_value_range distances, double limit, bool away) {
  return away ? distances.high >= limit : distances.low <= limit;
}

// In the index, a point has x and y at the two ends of its bearings. Along a line from the disc,
// the bearings of each point lie within those of the points before it. So the edges that a wedge
// meets have a point in one quadrant about its corner, and even those of a row seen end-on are told
// apart.
static const sl_box EVERY_BEARING = {{4, 4}, {8, 8}};

static sl_box edge_index_box(const sl_tracer *tracer, sl_polar_box edge) {
  if (sl_bearings_wrap(edge.bearings)) return EVERY_BEARING;
  double from = edge.bearings.from, to = edge.bearings.to;
  double inset = sl_stray_at(tracer, edge.nearest) + sl_stray_at(tracer, edge.farthest);
  return (sl_box){{from, from + inset}, {to - inset, to}};
}

static sl_box wedge_quadrant(const penumbra_wedge *w, bool away) {
  if (sl_bearings_wrap(w->bearings)) return EVERY_BEARING;
  double from = w->bearings.from, to = w->bearings.to;
  sl_box quadrant = away ? (sl_box){{from, 4}, {8, to}} : (sl_box){{4, to}, {from, 8}};
  return sl_box_padded(quadrant, 2 * SL_BEARING_ROUNDING + 4 * w->slack / w->distance);
}

static size_t choose_crowded_edges(sl_tracer *tracer, const penumbra_wedge *w, double limit,
                                   bool away) {
  size_t count = 0, found = sl_box_index_find(&tracer->index, wedge_quadrant(w, away));
  for (size_t k = 0; k < found; k++) {
    uint32_t i = tracer->chosen.items[count] = tracer->index.found.items[k];
    count += is_at_distance(tracer->edge_distances.items[i], limit, away);
  }
  return count;
}

// Lists in `chosen` the edges that may meet a line of the wedge, away from the light or towards it.
// Such a line ends level with the centre, which for a corner near the disc is farther out than the
// corner.
SL_INLINE size_t choose_edges_in_wedge(sl_tracer *tracer, const penumbra_wedge *w, bool away) {
  const sl_value_range *distances = tracer->edge_distances.items;
  uint32_t *chosen = tracer->chosen.items;
  double limit = away                       ? w->distance - w->slack
                 : w->sectors == UINT64_MAX ? HUGE_VAL
                                            : w->distance + w->slack;
  if (tracer->edges.count >= SL_CROWDED_SECTORS)
    return choose_crowded_edges(tracer, w, limit, away);
  // A line strays more the nearer it is to the light, and always to one side. So towards the light,
  // the room in the edges' own sectors is enough.
  uint64_t wanted = w->sectors;
  if (!away && wanted != UINT64_MAX)
    wanted = (uint64_t)1 << (uint32_t)(16 * sl_light_pseudo_angle(w->corner)) % 64;
  size_t count = 0;
  for (size_t first = 0; first < tracer->edges.count; first += 64) {
    uint64_t edges = 0;
    for (uint64_t sectors = wanted; sectors; sectors &= sectors - 1)
      edges |= tracer->sector_edges.items[first + sl_lowest_bit_of_word(sectors)];
    for (; edges; edges &= edges - 1) {
      uint32_t i = chosen[count] = (uint32_t)first + sl_lowest_bit_of_word(edges);
      count += is_at_distance(distances[i], limit, away);
    }
  }
  return count;
}

// Marks the lines that the edge stops on their way to the disc. True if that is all of them.
static bool shade_wedge(sl_tracer *tracer, const penumbra_wedge *w, const sl_light_edge *edge) {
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
static bool light_wedge(sl_tracer *tracer, penumbra_wedge *w, size_t owner, size_t *last_blocker) {
  const sl_light_edge *edges = tracer->edges.items;
  // Corners that follow one another tend to be hidden by the same edge.
  if (shade_wedge(tracer, w, &edges[*last_blocker])) return false;
  for (size_t k = 0, count = choose_edges_in_wedge(tracer, w, false); k < count; k++) {
    size_t i = tracer->chosen.items[k];
    bool starts = sl_same(edges[i].a, w->corner), ends = sl_same(edges[i].b, w->corner);
    if (starts || ends) {
      narrow_grazing(w, starts ? edges[i].b : edges[i].a);
      if (i < owner || !is_silhouette(w)) return false;
    } else if (shade_wedge(tracer, w, &edges[i])) {
      *last_blocker = i;
      return false;
    }
  }
  return tracer->profile.spans.count > 1 || tracer->profile.spans.items[0].label != WEDGE_UNLIT;
}

// Whether the corner lies on the edge, away from its ends: then no line grazes it.
SL_INLINE bool passes_through_corner(const penumbra_wedge *w, sl_vec2 a, sl_vec2 b) {
  return sl_dot(a, b) < 0 && fabs(sl_cross(a, b)) <= w->slack * sl_magnitude(sl_sub(b, a));
}

// Finds where each line ends. False if the wedge is empty after all.
static bool extend_wedge(sl_tracer *tracer, const penumbra_wedge *w) {
  for (size_t k = 0, count = choose_edges_in_wedge(tracer, w, true); k < count; k++) {
    uint32_t i = tracer->chosen.items[k];
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = in_wedge_frame(w, edge->a), b = in_wedge_frame(w, edge->b);
    if (passes_through_corner(w, a, b)) return false;
    if (!clip_to_wedge(w, &a, &b)) continue;
    tracer->failed |= !sl_profile_insert(&tracer->profile, (sl_vec2){a.y / a.x, -1 / a.x},
                                         (sl_vec2){b.y / b.x, -1 / b.x}, i);
  }
  return true;
}

static sl_vec2 wedge_point(const penumbra_wedge *w, sl_vec2 in_profile) {
  double x = -1 / in_profile.y;
  return sl_add(w->corner, sl_rotate((sl_vec2){x, x * in_profile.x}, w->axis));
}

// Adds the lit spans from slope `low` to `high` as fans.
static void add_wedge_fans(sl_tracer *tracer, const penumbra_wedge *w, double low, double high,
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
static void add_wedge(sl_tracer *tracer, const penumbra_wedge *w) {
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
static bool begin_wedge(const sl_tracer *tracer, sl_vec2 corner, penumbra_wedge *w) {
  *w = (penumbra_wedge){.corner = corner, .distance = sl_length(corner)};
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
  uint64_t cone; // Its sectors: beyond them, the cone's fade leaves no light.
} penumbra_search;

// Which side of every line from the disc through the corner an edge leaves on: 1, -1, or 0 if that
// is in doubt.
SL_INLINE int side_of_disc(const sl_tracer *tracer, sl_vec2 corner, sl_vec2 end) {
  sl_vec2 along = sl_sub(end, corner);
  double area = sl_cross(corner, along),
         reach = tracer->light.radius * (fabs(along.x) + fabs(along.y));
  return (area > reach) - (area < -reach);
}

// `neighbors` are the far ends of the edges known to meet at the corner.
static void try_wedge(sl_tracer *tracer, penumbra_search *search, size_t owner, sl_vec2 corner,
                      const sl_vec2 neighbors[2]) {
  if (side_of_disc(tracer, corner, neighbors[0]) * side_of_disc(tracer, corner, neighbors[1]) < 0)
    return;
  penumbra_wedge w;
  if (!begin_wedge(tracer, corner, &w)) return;
  narrow_grazing(&w, neighbors[0]);
  narrow_grazing(&w, neighbors[1]);
  if (!is_silhouette(&w)) return;
  w.bearings = sl_bearings_between(tracer, corner, corner, w.distance);
  w.sectors = sl_sectors_of(w.bearings);
  if (!(w.sectors & search->cone)) return;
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

// Wedges end at the box that edges were gathered in.
static void add_box_sides(sl_tracer *tracer, sl_box box) {
  sl_vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  for (int i = 0; i < 4; i++)
    SL_TRACER_PUSH(tracer, edges, (sl_light_edge){corners[i], corners[(i + 1) % 4], SL_NO_ID});
}

SL_INLINE sl_polar_box measure_light_edge(sl_tracer *tracer, size_t i) {
  sl_polar_box box = sl_polar_box_of(tracer, tracer->edges.items[i].a, tracer->edges.items[i].b);
  tracer->edge_distances.items[i] = (sl_value_range){box.nearest, box.farthest};
  return box;
}

static bool index_crowded_edges(sl_tracer *tracer) {
  if (!sl_tracer_begin_index(tracer, tracer->edges.count)) return false;
  for (size_t i = 0; i < tracer->edges.count; i++)
    tracer->index.boxes.items[i] = edge_index_box(tracer, measure_light_edge(tracer, i));
  sl_box_index_build(&tracer->index);
  return true;
}

static bool bound_light_edges(sl_tracer *tracer) {
  size_t count = tracer->edges.count, words = (count + 63) / 64 * 64;
  if (!SL_TRACER_RESERVE(tracer, edge_distances, count) ||
      !SL_TRACER_RESERVE(tracer, chosen, count))
    return false;
  if (count >= SL_CROWDED_SECTORS) return index_crowded_edges(tracer);
  if (!SL_TRACER_RESERVE(tracer, sector_edges, words)) return false;
  uint64_t *table = memset(tracer->sector_edges.items, 0, words * sizeof *table);
  for (size_t i = 0; i < count; i++)
    for (uint64_t sectors = sl_sectors_of(measure_light_edge(tracer, i).bearings); sectors;
         sectors &= sectors - 1)
      table[i / 64 * 64 + sl_lowest_bit_of_word(sectors)] |= (uint64_t)1 << i % 64;
  return true;
}

static uint64_t cone_sectors(const sl_tracer *tracer) {
  const sl_cone_fade *cone = &tracer->mesh->cone;
  if (cone->width == 0 || cone->edge.x <= 0) return UINT64_MAX;
  return sl_sectors_of(
      sl_bearings_between(tracer, sl_rotate(cone->axis, (sl_vec2){cone->edge.x, -cone->edge.y}),
                          sl_rotate(cone->axis, cone->edge), HUGE_VAL));
}

// Each edge from `first` to `last` starts where the one before it ends.
static void try_chain_wedges(sl_tracer *tracer, penumbra_search *search, size_t first,
                             size_t last) {
  const sl_light_edge *edges = tracer->edges.items;
  bool is_loop = sl_same(edges[last].b, edges[first].a);
  sl_vec2 before = is_loop ? edges[last].a : edges[first].b;
  try_wedge(tracer, search, first, edges[first].a, (sl_vec2[]){edges[first].b, before});
  for (size_t i = first; i < last + !is_loop; i++)
    try_wedge(tracer, search, i, edges[i].b,
              (sl_vec2[]){edges[i].a, i < last ? edges[i + 1].b : edges[i].a});
}

static void add_wedges_in(sl_tracer *tracer, sl_box box) {
  sl_tracer_gather(tracer, box, NULL, NULL);
  size_t count = tracer->edges.count;
  add_box_sides(tracer, box);
  if (!bound_light_edges(tracer)) return;
  const sl_light_edge *edges = tracer->edges.items;
  penumbra_search search = {.clearance = HUGE_VAL, .cone = cone_sectors(tracer)};
  for (size_t i = 0; i < count; i++)
    search.clearance = sl_min(search.clearance, tracer->edge_distances.items[i].low);
  for (size_t first = 0, last; first < count && !tracer->failed; first = last + 1) {
    for (last = first; last + 1 < count && sl_same(edges[last].b, edges[last + 1].a);) last++;
    try_chain_wedges(tracer, &search, first, last);
  }
}

// Whether the mesh reaches a side of the box that lies within the tracer's.
static bool reaches_inner_side(const sl_tracer *tracer, sl_box box) {
  sl_box whole = tracer->box, lit = tracer->mesh->bounds;
  lit = sl_box_padded(lit, sl_magnitude(sl_sub(box.max, box.min)) * WEDGE_SLIVER * SL_FACE_SLACKS);
  return (box.min.x > whole.min.x && lit.min.x <= box.min.x) ||
         (box.min.y > whole.min.y && lit.min.y <= box.min.y) ||
         (box.max.x < whole.max.x && lit.max.x >= box.max.x) ||
         (box.max.y < whole.max.y && lit.max.y >= box.max.y);
}

// Penumbras seldom reach far past the region, so only the walls around that are gathered. If a
// wedge does get to the side of their box, it is all done again in a larger one.
void sl_add_penumbras(sl_tracer *tracer) {
  sl_light_mesh *mesh = tracer->mesh;
  const size_t points = mesh->points.count, polygons = mesh->polygons.count,
               faces = tracer->faces.count;
  const sl_box bounds = mesh->bounds;
  sl_box lit = sl_box_with(bounds, (sl_vec2){0, 0});
  double margin = sl_magnitude(sl_sub(lit.max, lit.min)) / 4 + 3 * tracer->light.radius;
  for (;;) {
    // A clip box hides where the wedges end, unless it holds them all.
    bool is_cut = !sl_box_covers(tracer->clip, tracer->box);
    sl_box box = is_cut ? tracer->box : sl_box_common(sl_box_padded(lit, margin), tracer->box);
    add_wedges_in(tracer, box);
    if (tracer->failed || !reaches_inner_side(tracer, box)) return;
    mesh->points.count = points;
    mesh->polygons.count = polygons;
    mesh->bounds = bounds;
    tracer->faces.count = faces;
    margin *= 4;
  }
}
