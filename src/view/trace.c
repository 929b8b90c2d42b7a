// Follows each column from the eye outwards, until nothing farther could show.
#include "view/boundaries.h"
#include "view/prisms.h"
#include "view/slices.h"

#include <float.h>

typedef struct column_tracer {
  sl_column column;
  sl_view *view;
  const sl_scene *scene;
  const sl_filter *filter;
  sl_ray_start start;
  double middle;     // Of the column, from the screen's left edge.
  sl_vec2 direction; // Reaches 1 along the view direction.
  double zoom;       // Rows to a unit, at the depth reached so far.
  double wall_depth; // Of the nearest prism that hides planes.
  size_t billboard;  // The next of the strip's.
} column_tracer;

SL_INLINE uint32_t row_of_drop(const sl_camera *camera, double drop, double zoom) {
  return sl_row_at(camera, camera->horizon + drop * zoom);
}

SL_INLINE sl_rows rows_between(const sl_camera *camera, double high, double low, double zoom) {
  return (sl_rows){row_of_drop(camera, camera->eye - high, zoom),
                   row_of_drop(camera, camera->eye - low, zoom)};
}

// Sets the slice's v for a texture that stands at the height `base`.
SL_INLINE void stand_slice(const sl_camera *camera, double base, double zoom, sl_slice *slice) {
  slice->v_step = 1 / (zoom * slice->skin->size.y);
  slice->v =
      ((base - camera->eye) * zoom - camera->horizon) * slice->v_step + slice->skin->offset.y;
}

// ---- Tops and undersides ----

// Adds a slab, keeping those nearest to the eye's level first: they hide the others.
static bool enter_slab(sl_view *view, sl_slabs *slabs, const sl_prism *prism) {
  if (!SL_RESERVE(&view->allocator, *slabs, slabs->count + 1)) return false;
  const sl_plane *planes = view->planes.items;
  size_t i = slabs->count++;
  for (; i > 0 && fabs(planes[slabs->items[i - 1].plane].drop) > fabs(planes[prism->plane].drop);
       i--)
    slabs->items[i] = slabs->items[i - 1];
  slabs->items[i] = (sl_slab){prism->id, prism->plane};
  return true;
}

// A hit at a corner or tangent has a normal along the ray, and one on an edge that the ray runs
// along has it across. Within this many radians of either, the ray may only have grazed the
// outline.
#define GRAZING_ANGLE 0x1p-30

static bool may_only_graze(sl_vec2 normal, sl_vec2 direction) {
  return fabs(sl_cross(normal, direction) * sl_dot(normal, direction)) <
         GRAZING_ANGLE * sl_dot(direction, direction);
}

// Enters or leaves the prism's slab.
static void cross_boundary(column_tracer *tracer, const sl_prism *prism, const sl_prism_face *face,
                           const sl_boundary *boundary) {
  sl_slabs *slabs = &tracer->view->slabs;
  size_t i = 0;
  while (i < slabs->count && slabs->items[i].id != prism->id) i++;
  bool was_inside = i < slabs->count;
  bool inside = was_inside != face->parts_solid;
  if (boundary->passage != SL_MEETS_OUTLINE) inside = boundary->passage != SL_LEAVES_TILE;
  else if (may_only_graze(boundary->hit.normal, tracer->direction))
    inside = sl_solid_lies_towards(&prism->info, boundary->hit.point, tracer->direction);
  if (inside == was_inside) return;
  if (inside) tracer->column.failed |= !enter_slab(tracer->view, slabs, prism);
  else
    for (slabs->count--; i < slabs->count; i++) slabs->items[i] = slabs->items[i + 1];
}

// Finds the solids that the eye is over or under. One whose outline it is on is left to each
// column, which hits it at once if it heads inside. So is a grid with tile numbers.
static bool find_eye_slabs(column_tracer *tracer) {
  sl_view *view = tracer->view;
  sl_vec2 eye = view->camera.position;
  if (!sl_find_ray_start(view, tracer->scene, tracer->filter, eye, &tracer->start)) return false;
  view->eye_slabs.count = 0;
  for (size_t i = 0; i < view->around_start.count; i++) {
    const sl_prism *prism =
        sl_prism_of(view, tracer->scene, view->around_start.items[i], SL_NO_TILE);
    if (!prism) return false;
    bool numbered = prism->info.is_tiles && prism->entry->tiles.count;
    if (prism->plane && !numbered && sl_solid_surrounds(&prism->info, eye) &&
        !enter_slab(view, &view->eye_slabs, prism))
      return false;
  }
  return SL_RESERVE(&view->allocator, view->slabs, view->eye_slabs.count);
}

SL_INLINE void pass_slabs(column_tracer *tracer, double zoom) {
  sl_view *view = tracer->view;
  for (size_t i = 0; i < view->slabs.count; i++) {
    uint32_t plane = view->slabs.items[i].plane;
    double drop = view->planes.items[plane].drop;
    uint32_t near_row = row_of_drop(&view->camera, drop, tracer->zoom);
    uint32_t far_row = row_of_drop(&view->camera, drop, zoom);
    sl_show_plane(&tracer->column, plane,
                  drop > 0 ? (sl_rows){far_row, near_row} : (sl_rows){near_row, far_row});
  }
  tracer->zoom = zoom;
}

// ---- Sprites and sky ----

static void show_billboard(column_tracer *tracer, const sl_billboard *billboard) {
  const sl_camera *camera = &tracer->view->camera;
  double u = (tracer->middle - billboard->left) / billboard->width;
  if (u < 0 || u >= 1) return;
  const double last_coordinate = 1 - 0x1p-32; // 1 itself would wrap round to the first texel.
  double zoom = camera->focal / billboard->depth;
  pass_slabs(tracer, zoom);
  double high = sl_min(billboard->base + billboard->skin.size.y, camera->roof);
  sl_slice slice = {.skin = &billboard->skin,
                    .rows = rows_between(camera, high, sl_max(billboard->base, 0), zoom),
                    .u = billboard->mirrored ? last_coordinate - u : u,
                    .u_step = 1 / billboard->width,
                    .light = billboard->light,
                    .clearness = sl_clearness(camera, billboard->depth),
                    .source = {.kind = SL_PICK_SPRITE,
                               .cell = SL_NO_CELL,
                               .sprite = billboard->sprite,
                               .depth = billboard->depth}};
  stand_slice(camera, billboard->base, zoom, &slice);
  if (slice.rows.first < slice.rows.end) sl_show_slice(&tracer->column, &slice);
}

// Shows all that is not a wall, out to this depth.
SL_INLINE void advance_to(column_tracer *tracer, double depth) {
  const sl_view *view = tracer->view;
  for (; tracer->billboard < view->strip_billboards.count; tracer->billboard++) {
    const sl_billboard *billboard =
        &view->billboards.items[view->strip_billboards.items[tracer->billboard]];
    if (billboard->depth > depth) break;
    show_billboard(tracer, billboard);
  }
  pass_slabs(tracer, view->camera.focal / depth);
}

// The panorama reaches half way to the zenith. Above that is the mean of its top row.
static void show_sky(column_tracer *tracer) {
  const sl_camera *camera = &tracer->view->camera;
  const sl_skin *sky = &tracer->view->sky;
  double repeats = sl_max(floor(2 * SL_PI * sky->size.y / sky->size.x + 0.5), 1);
  uint32_t top_row = sl_row_at(camera, camera->horizon - camera->focal);
  sl_slice slice = {.skin = sky,
                    .rows = {top_row, camera->horizon_row},
                    .u = sl_angle_of(tracer->direction) * repeats / (2 * SL_PI) + sky->offset.x,
                    .u_step = repeats / (2 * SL_PI * camera->focal),
                    .v = -camera->horizon / camera->focal,
                    .v_step = 1 / camera->focal,
                    .light = {1, 1, 1},
                    .clearness = 1,
                    .source = {.kind = SL_PICK_SKY, .cell = SL_NO_CELL, .depth = HUGE_VAL}};
  if (top_row < camera->horizon_row) sl_show_slice(&tracer->column, &slice);
  if (top_row == 0) return;
  slice = (sl_slice){sky, {0, top_row}, 0, 1, 0, 0, {1, 1, 1}, 1, slice.source};
  sl_show_slice(&tracer->column, &slice);
}

// ---- Walls ----

// Sets the slice's u, which grows to the right, and returns the normal that faces the eye.
SL_INLINE sl_vec2 unwrap_hit(const column_tracer *tracer, const sl_prism *prism,
                             const sl_prism_face *face, double depth, sl_slice *slice) {
  sl_vec2 offset = sl_sub(sl_scale(tracer->direction, depth), face->start);
  sl_vec2 tangent = face->tangent;
  double u = face->u + sl_dot(offset, face->run) * face->rate;
  if (face->round) {
    sl_vec2 local = {sl_dot(offset, tangent), sl_cross(tangent, offset)};
    u = sl_angle_of(local) * prism->info.shape.radius * face->rate;
    tangent = sl_scale(sl_perp(offset), 1 / sl_max(sl_length(offset), SL_LEAST_SIZE));
  }
  double facing = sl_cross(tracer->direction, tangent);
  slice->u = (facing < 0 && face->mirrors ? -u : u) + prism->skin.offset.x;
  const double edge_on = 0x1p-60; // Stands in for 0, and picks the narrowest copy of any texture.
  slice->u_step = face->rate / (tracer->zoom * sl_max(fabs(facing), edge_on));
  return sl_scale(sl_perp(tangent), facing < 0 ? -1 : 1);
}

SL_INLINE void show_wall(column_tracer *tracer, const sl_prism *prism, const sl_prism_face *face,
                         uint32_t cell, double depth) {
  sl_view *view = tracer->view;
  const sl_camera *camera = &view->camera;
  if (prism->hides_planes) tracer->wall_depth = sl_min(tracer->wall_depth, depth);
  sl_slice slice;
  slice.rows = rows_between(camera, prism->high, prism->low, tracer->zoom);
  if (!sl_gaps_meet(view, slice.rows)) return;
  slice.skin = &prism->skin;
  slice.source = (sl_slice_source){SL_PICK_WALL, face->edge, cell, 0, prism->id, depth};
  slice.clearness = sl_clearness(camera, depth);
  stand_slice(camera, prism->base, tracer->zoom, &slice);
  sl_vec2 normal = unwrap_hit(tracer, prism, face, depth, &slice);

  // Walls along the two axes differ most, and those along the diagonals differ too.
  double towards = sl_dot(normal, (sl_vec2){0.96, 0.28});
  float shade = view->look.unshaded ? 1 : (float)sl_min(0.7 + 0.3 * towards * towards, 1);
  slice.light = sl_rgbf_times(camera->ambient, (sl_rgbf){shade, shade, shade});
  if (view->lamps_in_view.count)
    slice.light = sl_add_lamplight(view, tracer->scene, slice.light,
                                   sl_step(camera->position, tracer->direction, depth), normal);
  sl_show_slice(&tracer->column, &slice);
}

static bool visit_column_boundary(void *context, const sl_boundary *boundary) {
  const sl_hit *hit = &boundary->hit;
  column_tracer *tracer = context;
  sl_view *view = tracer->view;
  const sl_camera *camera = &view->camera;
  double depth = sl_max(hit->distance / sl_length(tracer->direction), camera->nearest);
  const sl_prism *prism = sl_prism_of(view, tracer->scene, hit->id, boundary->tile);
  if (!prism) {
    tracer->column.failed = true;
    return false;
  }
  const sl_prism_face *face = sl_face_of(view, prism, hit->edge);
  advance_to(tracer, depth);
  if (boundary->passage != SL_STARTS_IN_TILE) show_wall(tracer, prism, face, hit->cell, depth);
  if (prism->plane) cross_boundary(tracer, prism, face, boundary);
  double highest = sl_max(camera->tallest, camera->eye);
  return sl_gaps_meet(view, rows_between(camera, highest, 0, tracer->zoom));
}

// ---- Columns ----

// Most columns end at the first wall, which the fan has found. The others cast a ray of their own.
SL_INLINE void trace_walls(column_tracer *tracer, const sl_fan_rays *rays, uint32_t x) {
  sl_view *view = tracer->view;
  if (rays->ids[x] == SL_NO_ID) return;
  const sl_prism *prism = sl_prism_of(view, tracer->scene, rays->ids[x], SL_NO_TILE);
  uint32_t cell = SL_NO_CELL;
  if (prism && prism->info.is_tiles) {
    sl_vec2 point = sl_step(view->camera.position, tracer->direction, rays->depths[x]);
    cell = sl_cell_behind(&prism->grid, prism->info.tiles.solid, point, rays->edges[x]);
    if (prism->entry->tiles.count)
      prism = sl_prism_of(view, tracer->scene, prism->id, sl_tile_of(view, prism->entry, cell));
  }
  if (!prism) {
    tracer->column.failed = true;
  } else if (prism->hides_the_rest && tracer->start.grid_count == 0) {
    double depth = sl_max(rays->depths[x], view->camera.nearest);
    advance_to(tracer, depth);
    show_wall(tracer, prism, sl_face_of(view, prism, rays->edges[x]), cell, depth);
  } else {
    sl_ray ray = sl_ray_along(view->camera.position, tracer->direction);
    sl_each_boundary(view, tracer->scene, tracer->filter, &tracer->start, &ray,
                     visit_column_boundary, tracer);
  }
}

SL_INLINE void trace_column(column_tracer *tracer, const sl_fan_rays *rays, uint32_t x,
                            sl_strip *strip) {
  sl_view *view = tracer->view;
  const sl_camera *camera = &view->camera;
  tracer->middle = x + 0.5;
  tracer->direction = rays->directions[x];
  tracer->zoom = camera->focal / camera->nearest;
  tracer->billboard = 0;
  tracer->wall_depth = FLT_MAX;
  view->gaps.items[0] = (sl_rows){0, camera->height};
  view->gaps.count = 1;
  view->slabs.count = view->eye_slabs.count;
  for (size_t i = 0; i < view->slabs.count; i++) view->slabs.items[i] = view->eye_slabs.items[i];

  trace_walls(tracer, rays, x);
  if (view->slabs.count || view->strip_billboards.count) advance_to(tracer, HUGE_VAL);
  if (view->look.sky) show_sky(tracer);

  // What is left is ceiling and floor.
  for (size_t i = 0; i < view->gaps.count; i++) {
    sl_rows gap = view->gaps.items[i];
    if (gap.first < camera->horizon_row && gap.end > strip->ceiling_end)
      strip->ceiling_end = gap.end;
    if (gap.end > camera->horizon_row && gap.first < strip->floor_top) strip->floor_top = gap.first;
  }
}

static void find_shared_rows(sl_uprights *uprights, size_t first) {
  for (size_t i = first; i < uprights->count; i++) {
    sl_upright *upright = &uprights->items[i];
    const sl_extent *extent = &upright->extent;
    upright->every = extent->any;
    for (size_t lane = 0; lane < SL_STRIP; lane++) {
      sl_rows rows = {extent->first[lane], extent->first[lane] + extent->count[lane]};
      upright->every = sl_rows_shared(upright->every, rows);
    }
  }
}

static void trace_strip(column_tracer *tracer, const sl_fan_rays *rays, uint32_t index) {
  sl_view *view = tracer->view;
  uint32_t left = index * SL_STRIP;
  view->strip_billboards.count = 0;
  for (uint32_t i = 0; i < view->billboards.count; i++) {
    const sl_billboard *billboard = &view->billboards.items[i];
    if (billboard->left < left + SL_STRIP && billboard->left + billboard->width > left)
      view->strip_billboards.items[view->strip_billboards.count++] = i;
  }

  sl_strip strip = {.floor_top = view->camera.height};
  size_t walls = view->walls.count;
  size_t glass = view->glass.count;
  for (uint32_t lane = 0; lane < SL_STRIP && left + lane < view->camera.width; lane++) {
    tracer->column = (sl_column){view, index, lane, walls, glass, tracer->column.failed};
    trace_column(tracer, rays, left + lane, &strip);
    if (lane == 0) view->wall_depths.items[index + 1] = (float)tracer->wall_depth;
  }
  find_shared_rows(&view->walls, walls);
  strip.walls_end = (uint32_t)view->walls.count;
  strip.glass_end = (uint32_t)view->glass.count;
  view->strips.items[index] = strip;
}

sl_status sl_trace_columns(sl_view *view, const sl_scene *scene, const sl_filter *filter) {
  const sl_allocator *allocator = &view->allocator;
  uint32_t strips = (view->camera.width + SL_STRIP - 1) / SL_STRIP;
  size_t depths = strips + 3 + SL_STRIP; // A vector may read past the end.
  // There is room for far more than a usual frame needs, so that turning round allocates nothing.
  if (!SL_RESERVE(allocator, view->strips, strips) ||
      !SL_RESERVE(allocator, view->wall_depths, depths) ||
      !SL_RESERVE(allocator, view->gaps, view->camera.height / 2 + 1) ||
      !SL_RESERVE(allocator, view->strip_billboards, view->billboards.capacity) ||
      !SL_RESERVE(allocator, view->walls, 6 * strips) ||
      !SL_RESERVE(allocator, view->glass, 6 * strips) ||
      !SL_RESERVE(allocator, view->patches, 6 * strips) ||
      !SL_RESERVE(allocator, view->planes, SL_CACHED_PRISMS) ||
      !SL_RESERVE(allocator, view->slabs, 8) || !SL_RESERVE(allocator, view->eye_slabs, 8))
    return SL_ERROR_MEMORY;
  view->strips.count = strips;
  view->walls.count = view->glass.count = 0;
  view->planes.count = view->patches.count = 1;
  sl_forget_faces(view->faces);

  sl_fan_rays rays = sl_fan_results(view->fan);
  column_tracer tracer = {.view = view, .scene = scene, .filter = filter};
  if (!find_eye_slabs(&tracer)) return SL_ERROR_MEMORY;
  for (uint32_t i = 0; i < strips && !tracer.column.failed; i++) trace_strip(&tracer, &rays, i);
  view->wall_depths.items[0] = 0;
  for (size_t i = strips + 1; i < depths; i++)
    view->wall_depths.items[i] = i == strips + 1 ? (float)tracer.wall_depth : 0;
  return tracer.column.failed ? SL_ERROR_MEMORY : SL_OK;
}
