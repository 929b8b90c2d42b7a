// With no limit to the wall depth, an obstacle that the light touches is lit all over. In a grid,
// that is each block of solid cells joined side to side. A room has no far side, so it is left to
// inset.c.
#include "base/heap_sort.h"
#include "cells/places.h"
#include "light/tracer.h"
#include "scene/tiles.h"

#include <string.h>

static void add_even_patch(sl_tracer *tracer, sl_convex polygon, double share) {
  SL_TRACER_PUSH(tracer, patches,
                 (sl_solid_patch){polygon, sl_affine_constant(share), {{0, 0}, 0}});
}

// The most light that this face's own polygon gives it.
static double greatest_share(const sl_lit_face *face) {
  return sl_max(sl_shading_at(&face->shading, face->a), sl_shading_at(&face->shading, face->b));
}

// ---- Shapes, as trapezoids between the heights of their corners ----

static bool is_this_obstacle(const void *context, const sl_obstacle *obstacle) {
  return obstacle == context;
}

static double edge_x_at(const sl_light_edge *edge, double y) {
  return edge->a.x + (edge->b.x - edge->a.x) * (y - edge->a.y) / (edge->b.y - edge->a.y);
}

// A shape with more edges than this has them indexed by height.
enum { FEW_SHAPE_EDGES = 64 };

static bool index_edge_heights(sl_tracer *tracer) {
  if (!sl_tracer_begin_index(tracer, tracer->edges.count)) return false;
  for (size_t i = 0; i < tracer->edges.count; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    tracer->index.boxes.items[i] = sl_box_of((sl_vec2){edge->a.y, 0}, (sl_vec2){edge->b.y, 0});
  }
  sl_box_index_build(&tracer->index);
  return true;
}

// Lists the edges that cross the height y in `chosen`, from left to right.
static void order_edges_at(sl_tracer *tracer, double y) {
  size_t count = 0, near = tracer->edges.count;
  bool is_indexed = near > FEW_SHAPE_EDGES;
  if (is_indexed) near = sl_box_index_find(&tracer->index, (sl_box){{y, 0}, {y, 0}});
  for (uint32_t n = 0; n < near; n++) {
    uint32_t i = is_indexed ? tracer->index.found.items[n] : n;
    const sl_light_edge *edge = &tracer->edges.items[i];
    if ((edge->a.y > y) == (edge->b.y > y)) continue;
    double x = edge_x_at(edge, y);
    size_t k = count++;
    for (; k > 0 && tracer->crossings.items[k - 1] > x; k--) {
      tracer->crossings.items[k] = tracer->crossings.items[k - 1];
      tracer->chosen.items[k] = tracer->chosen.items[k - 1];
    }
    tracer->crossings.items[k] = x;
    tracer->chosen.items[k] = i;
  }
  tracer->chosen.count = count;
}

// The highest place below `top` where two neighbours in `chosen` cross, or else `bottom`.
static double first_edge_crossing(const sl_tracer *tracer, double top, double bottom,
                                  double slack) {
  double first = bottom;
  for (size_t k = 1; k < tracer->chosen.count; k++) {
    const sl_light_edge *left = &tracer->edges.items[tracer->chosen.items[k - 1]];
    const sl_light_edge *right = &tracer->edges.items[tracer->chosen.items[k]];
    double above = edge_x_at(right, top) - edge_x_at(left, top);
    double below = edge_x_at(right, bottom) - edge_x_at(left, bottom);
    if (sl_min(above, below) >= -slack || above == below) continue;
    double y = top + (bottom - top) * above / (above - below);
    if (y > top + slack && y < first - slack) first = y;
  }
  return first;
}

// Adds the solid from `top` down to `bottom`, or to where the outline crosses itself before that.
// Returns where it stopped.
static double cover_slab(sl_tracer *tracer, double top, double bottom, double share) {
  double slack = sl_tracer_slack(tracer, sl_sub(tracer->box.max, tracer->box.min));
  for (double end = HUGE_VAL; bottom < end;) {
    order_edges_at(tracer, (top + bottom) / 2);
    end = bottom;
    bottom = first_edge_crossing(tracer, top, end, slack);
  }
  for (size_t k = 1; k < tracer->chosen.count; k += 2) {
    const sl_light_edge *left = &tracer->edges.items[tracer->chosen.items[k - 1]];
    const sl_light_edge *right = &tracer->edges.items[tracer->chosen.items[k]];
    sl_convex trapezoid = {4,
                           {{edge_x_at(left, top), top},
                            {edge_x_at(right, top), top},
                            {edge_x_at(right, bottom), bottom},
                            {edge_x_at(left, bottom), bottom}}};
    if (sl_convex_clip_to_box(&trapezoid, tracer->box)) add_even_patch(tracer, trapezoid, share);
  }
  return bottom;
}

static void cover_shape(sl_tracer *tracer, const sl_obstacle *obstacle, double share) {
  sl_box box = tracer->box, band = {{-HUGE_VAL, box.min.y}, {HUGE_VAL, box.max.y}};
  sl_box own = sl_box_moved(obstacle->bounds, sl_negate(tracer->light.eye.position));
  own = sl_box_padded(own, sl_tracer_slack(tracer, own.min) + sl_tracer_slack(tracer, own.max));
  sl_tracer_gather(tracer, sl_box_common(band, own), is_this_obstacle, obstacle);
  size_t count = tracer->edges.count;
  if (!SL_TRACER_RESERVE(tracer, cuts, 2 * count) || !SL_TRACER_RESERVE(tracer, chosen, count) ||
      !SL_TRACER_RESERVE(tracer, crossings, count) ||
      (count > FEW_SHAPE_EDGES && !index_edge_heights(tracer)))
    return;
  double *heights = tracer->cuts.items;
  for (size_t i = 0; i < count; i++) {
    heights[2 * i] = sl_clamp(tracer->edges.items[i].a.y, box.min.y, box.max.y);
    heights[2 * i + 1] = sl_clamp(tracer->edges.items[i].b.y, box.min.y, box.max.y);
  }
  sl_sort_cuts(heights, 2 * count);
  for (size_t i = 1; i < 2 * count; i++)
    for (double top = heights[i - 1]; top < heights[i];)
      top = cover_slab(tracer, top, heights[i], share);
}

// ---- Blocks of cells, by flooding a row at a time ----

typedef struct flood {
  sl_tracer *tracer;
  const sl_tile_grid *grid;
  sl_cell_box window; // The cells that `flooded` has a byte for.
} flood;

// NULL unless the cell is solid, in the window, and not yet flooded.
static uint8_t *dry_cell(const flood *f, int32_t column, int32_t row) {
  sl_cell_box w = f->window;
  if (column < w.left || column > w.right || row < w.top || row > w.bottom ||
      !sl_cell_is_solid(&f->grid->cells, column, row))
    return NULL;
  uint8_t *flooded = f->tracer->flooded.items;
  flooded += (size_t)(row - w.top) * (size_t)(w.right - w.left + 1) + (size_t)(column - w.left);
  return *flooded ? NULL : flooded;
}

static void seed_flood(const flood *f, int32_t column, int32_t row) {
  if (!dry_cell(f, column, row)) return;
  SL_TRACER_PUSH(f->tracer, chosen, (uint32_t)row * f->grid->cells.columns + (uint32_t)column);
}

static void flood_row(const flood *f, int32_t left, int32_t row, double share) {
  if (!dry_cell(f, left, row)) return;
  while (dry_cell(f, left - 1, row)) left--;
  int32_t end = left;
  for (uint8_t *cell; (cell = dry_cell(f, end, row)); end++) {
    *cell = 1;
    seed_flood(f, end, row - 1);
    seed_flood(f, end, row + 1);
  }
  sl_convex run = {4, {{0, 0}}};
  for (int i = 0; i < 4; i++)
    run.points[i] = sl_sub(sl_lattice_point(f->grid, i % 3 ? end : left, row + i / 2),
                           f->tracer->light.eye.position);
  add_even_patch(f->tracer, run, share);
}

static void flood_from_face(const flood *f, const sl_lit_face *face) {
  sl_tracer *tracer = f->tracer;
  sl_vec2 along = sl_sub(face->b, face->a);
  sl_vec2 middle = sl_add(sl_step(face->a, along, 0.5), tracer->light.eye.position);
  sl_vec2 size = f->grid->cells.cell_size;
  double half_cell = sl_min(size.x, size.y) / 2;
  sl_vec2 at =
      sl_grid_place(f->grid, sl_step(middle, sl_perp(along), -half_cell / sl_length(along)));
  sl_cell_box seed = sl_cells_meeting(&f->grid->cells, (sl_box){at, at});
  tracer->chosen.count = 0;
  seed_flood(f, seed.right, seed.bottom);
  while (tracer->chosen.count > 0) {
    uint32_t cell = tracer->chosen.items[--tracer->chosen.count], columns = f->grid->cells.columns;
    flood_row(f, (int32_t)(cell % columns), (int32_t)(cell / columns), greatest_share(face));
  }
}

static bool is_brighter_face(void *context, size_t i, size_t j) {
  const sl_tracer *tracer = context;
  const uint32_t *order = tracer->dim_faces.items;
  return greatest_share(&tracer->faces.items[order[i]]) >
         greatest_share(&tracer->faces.items[order[j]]);
}

static void swap_ordered_faces(void *context, size_t i, size_t j) {
  uint32_t *order = ((sl_tracer *)context)->dim_faces.items, kept = order[i];
  order[i] = order[j];
  order[j] = kept;
}

// A block is flooded once, so from its brightest face:
// those in full light go first, and then those of penumbras, in order.
static void cover_blocks(sl_tracer *tracer, const sl_tile_grid *grid, sl_id id) {
  sl_box box = sl_box_moved(tracer->box, tracer->light.eye.position);
  flood f = {tracer, grid, sl_cells_meeting(&grid->cells, sl_grid_box(grid, box))};
  if (f.window.left > f.window.right || f.window.top > f.window.bottom) return;
  size_t count =
      (size_t)(f.window.right - f.window.left + 1) * (size_t)(f.window.bottom - f.window.top + 1);
  if (!SL_TRACER_RESERVE(tracer, flooded, count)) return;
  memset(tracer->flooded.items, 0, count);
  const sl_lit_face *faces = tracer->faces.items;
  tracer->dim_faces.count = 0;
  const uint32_t *bucket = sl_face_bucket(tracer, id);
  for (uint32_t k = bucket[0]; k < bucket[1]; k++) {
    uint32_t i = tracer->face_order.items[k];
    if (faces[i].id != id || faces[i].shading.weight.constant <= 0) continue;
    if (sl_shading_is_full(&faces[i].shading)) flood_from_face(&f, &faces[i]);
    else SL_TRACER_PUSH(tracer, dim_faces, i);
  }
  sl_heap_sort((sl_sortable){tracer, is_brighter_face, swap_ordered_faces},
               tracer->dim_faces.count);
  for (size_t i = 0; i < tracer->dim_faces.count; i++)
    flood_from_face(&f, &faces[tracer->dim_faces.items[i]]);
}

// Strikes out the obstacle's faces, and returns the greatest share that any of them has.
static double take_faces_of(sl_tracer *tracer, sl_id id) {
  double share = 0;
  const uint32_t *bucket = sl_face_bucket(tracer, id);
  for (uint32_t k = bucket[0]; k < bucket[1]; k++) {
    sl_lit_face *face = &tracer->faces.items[tracer->face_order.items[k]];
    if (face->id != id) continue;
    share = sl_max(share, greatest_share(face));
    face->id = SL_NO_ID;
  }
  return share;
}

void sl_cover_whole_obstacles(sl_tracer *tracer) {
  if (!sl_bucket_faces(tracer)) return;
  sl_lit_face *faces = tracer->faces.items;
  size_t rooms = 0;
  for (size_t i = 0; i < tracer->faces.count; i++) {
    sl_id id = faces[i].id;
    if (id == SL_NO_ID) continue;
    const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, id);
    if (obstacle->options.room) {
      faces[rooms++] = faces[i];
      continue;
    }
    if (obstacle->tiles) cover_blocks(tracer, obstacle->tiles, id);
    double share = take_faces_of(tracer, id);
    if (!obstacle->tiles && share > 0) cover_shape(tracer, obstacle, share);
  }
  tracer->faces.count = rooms;
}
