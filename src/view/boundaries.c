// The scene reports only a grid's outline. From there a walk goes on from cell to cell (Amanatides
// and Woo, "A fast voxel traversal algorithm", 1987) until it is clear of the solid again, and
// stands in for the scene's hits on that grid meanwhile.
#include "view/boundaries.h"

#include "sightline/overlap.h"

// ---- Solids at a point ----

// Over the obstacle's largest coordinate: some 30 times the 1e-13 by which a hit's point may be
// off.
#define SOLID_PROBE_STEP 0x1p-38
enum { SOLID_PROBES = 16 };

bool sl_solid_lies_towards(const sl_obstacle_info *info, sl_vec2 point, sl_vec2 direction) {
  double size = sl_max(sl_magnitude(info->bounds.min), sl_magnitude(info->bounds.max));
  point = sl_step(point, direction, SOLID_PROBE_STEP * size / sl_magnitude(direction));
  if (!info->is_tiles) return sl_contains_point(&info->shape, point) != info->options.room;
  sl_cell_frame grid = sl_cell_frame_of(info);
  sl_vec2 place = sl_point_in_cells(&grid, point);
  return sl_min(place.x, place.y) >= 0 && place.x < grid.columns && place.y < grid.rows &&
         info->tiles.solid[sl_cell_nearest(&grid, place)];
}

bool sl_solid_surrounds(const sl_obstacle_info *info, sl_vec2 point) {
  const double off_the_axes = 0.1;
  for (int i = 0; i < SOLID_PROBES; i++)
    if (!sl_solid_lies_towards(info, point,
                               sl_direction(off_the_axes + i * (2 * SL_PI / SOLID_PROBES))))
      return false;
  return true;
}

bool sl_find_ray_start(sl_view *view, const sl_scene *scene, const sl_filter *filter, sl_vec2 point,
                       sl_ray_start *start) {
  size_t count = 0;
  do {
    if (!SL_RESERVE(&view->allocator, view->around_start, count + 1)) return false;
    count = sl_obstacles_at(scene, point, filter, view->around_start.items,
                            view->around_start.capacity);
  } while (count > view->around_start.capacity);
  view->around_start.count = count;

  *start = (sl_ray_start){.point = point};
  for (size_t i = 0; i < count && start->grid_count < SL_MOST_TILE_WALKS; i++) {
    sl_id id = view->around_start.items[i];
    sl_obstacle_info info;
    if (sl_material_entry_of(view, id)->tiles.count && sl_scene_get(scene, id, &info) == SL_OK &&
        info.is_tiles && sl_solid_surrounds(&info, point))
      start->grids[start->grid_count++] = id;
  }
  return true;
}

// ---- Walks ----

// A ray through the corner where two solid cells touch passes one empty cell on the way, and a
// rounding may add another. A walk ends at the next, when the scene's hit where it left is behind
// it.
enum { EMPTY_CELLS_TO_END_A_WALK = 3 };

// Arrays are indexed by axis, and count in cells.
typedef struct tile_walk {
  const sl_material_entry *grid;
  const uint8_t *solid;
  int64_t size[2], at[2];
  double origin[2], rate[2]; // The ray, for each unit of distance.
  double exit;               // The distance at which it leaves this cell.
  int exit_axis;
  int empty_cells;     // How many it has been in since the last solid one; 0 if this one is solid.
  uint32_t cell, tile; // Of the last solid one.
} tile_walk;

typedef struct boundary_search {
  const sl_view *view;
  const sl_scene *scene;
  const sl_ray *ray;
  sl_boundary_visitor *visit;
  void *context;
  bool stopped;
  size_t walk_count;
  tile_walk walks[SL_MOST_TILE_WALKS];
} boundary_search;

static void report_tile(boundary_search *search, const tile_walk *walk, sl_passage passage,
                        double distance, uint32_t side) {
  sl_boundary boundary = {
      passage,
      {.distance = distance, .id = walk->grid->key, .edge = side, .cell = walk->cell},
      walk->tile};
  if (!search->stopped) search->stopped = !search->visit(search->context, &boundary);
}

static void find_cell_exit(tile_walk *walk, double reached) {
  double exits[2];
  for (int axis = 0; axis < 2; axis++) {
    double rate = walk->rate[axis];
    double line = (double)(walk->at[axis] + (rate > 0));
    exits[axis] = rate == 0 ? HUGE_VAL : (line - walk->origin[axis]) / rate;
  }
  walk->exit_axis = exits[1] < exits[0];
  walk->exit = sl_max(exits[walk->exit_axis], reached);
}

// Starts in the hit's cell, or with no hit at the ray's origin.
static void begin_tile_walk(boundary_search *search, const sl_material_entry *grid,
                            const sl_hit *hit) {
  sl_obstacle_info info;
  if (sl_scene_get(search->scene, grid->key, &info) != SL_OK || !info.is_tiles) return;
  sl_cell_frame frame = sl_cell_frame_of(&info);
  sl_vec2 direction = search->ray->direction;
  sl_vec2 origin = sl_point_in_cells(&frame, search->ray->origin);
  sl_vec2 rate = sl_vector_in_cells(&frame, sl_scale(direction, 1 / sl_length(direction)));
  // From a line between cells, the ray starts in the one that it heads into.
  sl_vec2 first = {rate.x < 0 ? ceil(origin.x) - 1 : origin.x,
                   rate.y < 0 ? ceil(origin.y) - 1 : origin.y};
  uint32_t cell = hit ? hit->cell : sl_cell_nearest(&frame, first);
  if (!info.tiles.solid[cell]) return;

  SL_ASSERT(search->walk_count < SL_MOST_TILE_WALKS);
  tile_walk *walk = &search->walks[search->walk_count++];
  *walk = (tile_walk){.grid = grid,
                      .solid = info.tiles.solid,
                      .size = {frame.columns, frame.rows},
                      .at = {cell % frame.columns, cell / frame.columns},
                      .origin = {origin.x, origin.y},
                      .rate = {rate.x, rate.y},
                      .cell = cell,
                      .tile = sl_tile_of(search->view, grid, cell)};
  find_cell_exit(walk, hit ? hit->distance : 0);
  if (hit) report_tile(search, walk, SL_ENTERS_TILE, hit->distance, hit->edge);
  else report_tile(search, walk, SL_STARTS_IN_TILE, 0, 0);
}

static void step_tile_walk(boundary_search *search, tile_walk *walk) {
  // By axis, and then by whether the ray runs towards the higher cells.
  static const uint32_t exit_sides[2][2] = {{SL_SIDE_LEFT, SL_SIDE_RIGHT},
                                            {SL_SIDE_TOP, SL_SIDE_BOTTOM}};
  int axis = walk->exit_axis;
  bool rising = walk->rate[axis] > 0;
  walk->at[axis] += rising ? 1 : -1;
  bool within = walk->at[0] >= 0 && walk->at[0] < walk->size[0] && walk->at[1] >= 0 &&
                walk->at[1] < walk->size[1];
  uint32_t cell = (uint32_t)(walk->at[1] * walk->size[0] + walk->at[0]);
  bool solid = within && walk->solid[cell];
  bool was_solid = walk->empty_cells == 0;
  uint32_t tile = solid ? sl_tile_of(search->view, walk->grid, cell) : walk->tile;
  bool changes = solid != was_solid || tile != walk->tile;

  if (changes && was_solid)
    report_tile(search, walk, SL_LEAVES_TILE, walk->exit, exit_sides[axis][rising]);
  walk->empty_cells = solid ? 0 : walk->empty_cells + 1;
  walk->tile = tile;
  if (solid) walk->cell = cell;
  if (changes && solid)
    report_tile(search, walk, SL_ENTERS_TILE, walk->exit, exit_sides[axis][!rising]);
  find_cell_exit(walk, walk->exit);
}

// Steps all the walks, the nearest first, out to this distance.
static void advance_tile_walks(boundary_search *search, double distance) {
  while (search->walk_count && !search->stopped) {
    tile_walk *nearest = search->walks;
    for (size_t i = 1; i < search->walk_count; i++)
      if (search->walks[i].exit < nearest->exit) nearest = &search->walks[i];
    if (nearest->exit > distance) return;
    step_tile_walk(search, nearest);
    if (nearest->empty_cells == EMPTY_CELLS_TO_END_A_WALK)
      *nearest = search->walks[--search->walk_count];
  }
}

static bool visit_outline_hit(void *context, const sl_hit *hit) {
  boundary_search *search = context;
  advance_tile_walks(search, hit->distance);
  if (search->stopped) return false;
  sl_boundary boundary = {SL_MEETS_OUTLINE, *hit, SL_NO_TILE};
  if (hit->cell != SL_NO_CELL) {
    const sl_material_entry *grid = sl_material_entry_of(search->view, hit->id);
    for (size_t i = 0; i < search->walk_count; i++)
      if (search->walks[i].grid == grid) return true;
    if (grid->tiles.count && search->walk_count < SL_MOST_TILE_WALKS) {
      begin_tile_walk(search, grid, hit);
      return !search->stopped;
    }
    boundary.tile = sl_tile_of(search->view, grid, hit->cell);
  }
  search->stopped = !search->visit(search->context, &boundary);
  return !search->stopped;
}

void sl_each_boundary(const sl_view *view, const sl_scene *scene, const sl_filter *filter,
                      const sl_ray_start *start, const sl_ray *ray, sl_boundary_visitor *visit,
                      void *context) {
  SL_ASSERT(sl_same(start->point, ray->origin));
  boundary_search search; // Its walks are too large to clear for every ray.
  search.view = view;
  search.scene = scene;
  search.ray = ray;
  search.visit = visit;
  search.context = context;
  search.stopped = false;
  search.walk_count = 0;
  for (size_t i = 0; i < start->grid_count; i++)
    begin_tile_walk(&search, sl_material_entry_of(view, start->grids[i]), NULL);
  sl_cast_each(scene, ray, filter, visit_outline_hit, &search);
  advance_tile_walks(&search, ray->range);
}
