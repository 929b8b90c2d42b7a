// Obstacles that are tile grids: copying and posing them, and redoing the chunks that an edit
// touches.
#include "scene/geometry.h"
#include "scene/tiles.h"

#include <string.h>

static size_t solid_word_count(const sl_tiles *tiles) {
  return (size_t)tiles->columns * tiles->rows / 64 + 3;
}

void sl_tile_grid_free(const sl_allocator *allocator, sl_tile_grid *grid) {
  if (!grid) return;
  for (uint32_t i = 0; grid->chunks && i < grid->chunk_count; i++)
    sl_release(allocator, grid->chunks[i].points, grid->chunks[i].count, sizeof(sl_vec2));
  sl_release(allocator, grid->chunks, grid->chunk_count, sizeof(sl_outline));
  sl_release(allocator, grid->solid, (size_t)grid->cells.columns * grid->cells.rows, 1);
  sl_release(allocator, grid->solid_bits, solid_word_count(&grid->cells), sizeof(uint64_t));
  sl_release(allocator, grid, 1, sizeof *grid);
}

// Around the cells between two points of the lattice.
static sl_box bound_cells(const sl_tile_grid *grid, int32_t left, int32_t top, int32_t right,
                          int32_t bottom) {
  return sl_box_union(
      sl_box_of(sl_lattice_point(grid, left, top), sl_lattice_point(grid, right, bottom)),
      sl_box_of(sl_lattice_point(grid, right, top), sl_lattice_point(grid, left, bottom)));
}

// The bounds of all the cells. False if they leave the valid range.
static bool find_grid_bounds(const sl_tile_grid *grid, sl_box *bounds) {
  *bounds = bound_cells(grid, 0, 0, (int32_t)grid->cells.columns, (int32_t)grid->cells.rows);
  return sl_point_is_valid(bounds->min) && sl_point_is_valid(bounds->max);
}

// Copies a trace's points into an outline with no runs yet. False if memory runs out.
static bool keep_trace(const sl_allocator *allocator, const sl_trace *trace, sl_outline *outline) {
  *outline = (sl_outline){NULL, trace->count, SL_NONE};
  if (!trace->count) return true;
  outline->points = sl_allocate(allocator, trace->count, sizeof(sl_vec2));
  if (outline->points) memcpy(outline->points, trace->points, trace->count * sizeof(sl_vec2));
  return outline->points != NULL;
}

// A run takes up at least two points.
static size_t most_runs_in(const sl_outline *outline) { return outline->count / 2; }

static void add_chunk_runs(sl_run_builder *builder, const sl_obstacle *obstacle,
                           const uint8_t *sides) {
  const sl_outline *outline = builder->outline;
  for (uint32_t at = 0; at < outline->count;) {
    sl_run run = {.points = outline->points + at, .id = obstacle->id};
    run.layers = sl_active_layers(obstacle);
    run.tag = SL_WALL_TILE | SL_WALL_SOLID_LEFT;
    for (; run.count < SL_RUN_EDGES && sides[at] != SL_TRACE_END; run.count++)
      run.tag |= (uint32_t)sides[at++] << 2 * run.count;
    run.last = run.count;
    sl_keep_or_add_run(builder, &run);
    at += sides[at] == SL_TRACE_END;
  }
}

static sl_status check_tiles(const sl_tiles *tiles, const sl_obstacle_options *options) {
  sl_status status = sl_point_check(tiles->cell_size);
  if (status != SL_OK) return status;
  if (tiles->cell_size.x < 0 || tiles->cell_size.y < 0) return SL_ERROR_NEGATIVE;
  if (!tiles->columns || !tiles->rows || tiles->cell_size.x == 0 || tiles->cell_size.y == 0)
    return SL_ERROR_EMPTY;
  if ((uint64_t)tiles->columns * tiles->rows > SL_MAX_CELLS) return SL_ERROR_LIMIT;
  return options->room || options->one_way ? SL_ERROR_ARGUMENT : SL_OK;
}

// `given` may be NULL, for none that is solid.
static void fill_solid_cells(sl_tile_grid *grid, const uint8_t *given) {
  size_t cells = (size_t)grid->cells.columns * grid->cells.rows;
  uint8_t *solid = memset(grid->solid, 0, cells);
  memset(grid->solid_bits, 0, solid_word_count(&grid->cells) * sizeof(uint64_t));
  if (!given) return;
  for (size_t i = 0; i < cells; i++) solid[i] = given[i] != 0;
  for (size_t first = 0; first < cells; first += 64) {
    uint64_t word = 0;
    for (size_t i = first + 64 < cells ? first + 64 : cells; i-- > first;)
      word = 2 * word + solid[i];
    grid->solid_bits[1 + first / 64] = word;
  }
}

static void flip_solid_cell(sl_tile_grid *grid, size_t cell) {
  grid->solid[cell] ^= 1;
  grid->solid_bits[1 + cell / 64] ^= (uint64_t)1 << cell % 64;
}

// A grid with its own cells and empty chunks, or NULL if memory runs out.
static sl_tile_grid *copy_tiles(const sl_allocator *allocator, const sl_tiles *tiles) {
  sl_tile_grid *grid = sl_allocate(allocator, 1, sizeof *grid);
  if (!grid) return NULL;
  size_t cells = (size_t)tiles->columns * tiles->rows;
  *grid = (sl_tile_grid){.cells = *tiles, .turn = {1, 0}};
  grid->chunk_columns = (tiles->columns + SL_CHUNK_CELLS - 1) / SL_CHUNK_CELLS;
  grid->chunk_count = (tiles->rows + SL_CHUNK_CELLS - 1) / SL_CHUNK_CELLS * grid->chunk_columns;
  grid->solid = sl_allocate(allocator, cells, 1);
  grid->cells.solid = grid->solid;
  if (grid->solid)
    grid->solid_bits = sl_allocate(allocator, solid_word_count(tiles), sizeof(uint64_t));
  if (grid->solid_bits)
    grid->chunks = sl_allocate(allocator, grid->chunk_count, sizeof(sl_outline));
  if (!grid->chunks) {
    sl_tile_grid_free(allocator, grid);
    return NULL;
  }
  fill_solid_cells(grid, tiles->solid);
  for (uint32_t i = 0; i < grid->chunk_count; i++) grid->chunks[i] = (sl_outline){NULL, 0, SL_NONE};
  return grid;
}

sl_status sl_geometry_set_tiles(sl_scene *scene, sl_obstacle *obstacle, const sl_tiles *tiles) {
  sl_status status = check_tiles(tiles, &obstacle->options);
  if (status != SL_OK) return status;
  if (!find_grid_bounds(&(sl_tile_grid){.cells = *tiles, .turn = {1, 0}}, &obstacle->bounds))
    return SL_ERROR_TOO_LARGE;
  obstacle->tiles = copy_tiles(&scene->allocator, tiles);
  if (!obstacle->tiles) return SL_ERROR_MEMORY;

  sl_box bounds = sl_box_empty();
  for (uint32_t i = 0; i < obstacle->tiles->chunk_count; i++) {
    sl_outline *chunk = &obstacle->tiles->chunks[i];
    sl_trace trace;
    sl_trace_chunk(obstacle->tiles, i, &trace);
    if (!keep_trace(&scene->allocator, &trace, chunk) ||
        !sl_reserve_runs(scene, most_runs_in(chunk), 0)) {
      sl_geometry_remove(scene, obstacle);
      return SL_ERROR_MEMORY;
    }
    sl_run_builder builder = sl_begin_runs(scene, chunk, SL_NONE);
    add_chunk_runs(&builder, obstacle, trace.sides);
    bounds = sl_box_union(bounds, builder.bounds);
  }
  sl_geometry_changed(scene, obstacle, sl_box_empty(), bounds);
  return SL_OK;
}

sl_status sl_geometry_pose_tiles(sl_scene *scene, sl_obstacle *obstacle, sl_vec2 position,
                                 sl_vec2 turn) {
  sl_tile_grid posed = *obstacle->tiles;
  posed.position = position;
  posed.turn = turn;
  sl_box bounds;
  if (!find_grid_bounds(&posed, &bounds)) return SL_ERROR_TOO_LARGE;
  size_t runs = 0;
  for (uint32_t i = 0; i < posed.chunk_count; i++) runs += sl_count_runs(scene, &posed.chunks[i]);
  if (!sl_reserve_runs(scene, 0, runs)) return SL_ERROR_MEMORY;

  *obstacle->tiles = posed;
  obstacle->bounds = bounds;
  sl_box before = sl_box_empty();
  sl_box after = sl_box_empty();
  for (uint32_t i = 0; i < posed.chunk_count; i++) {
    const sl_outline *chunk = &posed.chunks[i];
    if (!chunk->count) continue;
    before = sl_box_union(before, sl_outline_bounds(scene, chunk));
    sl_trace trace;
    sl_trace_chunk(&posed, i, &trace);
    memcpy(chunk->points, trace.points, chunk->count * sizeof(sl_vec2));
    after = sl_box_union(after, sl_runs_moved(scene, chunk, (sl_vec2){0, 0}));
  }
  sl_geometry_changed(scene, obstacle, before, after);
  return SL_OK;
}

// A chunk's new outline, ready to go in once nothing can fail.
typedef struct new_chunk {
  uint32_t chunk;
  sl_outline outline;
  sl_trace trace;
} new_chunk;

// The cell's own chunk, and those of any solid cells beside it: at most three.
static size_t list_changed_chunks(const sl_tile_grid *grid, int32_t column, int32_t row,
                                  new_chunk *news) {
  size_t count = 0;
  for (unsigned side = 0; side <= 4; side++) {
    int32_t x = column + (side ? sl_side_steps[side - 1][0] : 0);
    int32_t y = row + (side ? sl_side_steps[side - 1][1] : 0);
    if (side && !sl_cell_is_solid(&grid->cells, x, y)) continue;
    uint32_t chunk =
        (uint32_t)y / SL_CHUNK_CELLS * grid->chunk_columns + (uint32_t)x / SL_CHUNK_CELLS;
    if (!side || chunk != news[0].chunk) news[count++].chunk = chunk;
  }
  return count;
}

// Returns a box around the runs that went or came.
static sl_box swap_in_chunk(sl_scene *scene, const sl_obstacle *obstacle, new_chunk *next) {
  sl_outline *chunk = &obstacle->tiles->chunks[next->chunk];
  sl_outline old = *chunk;
  *chunk = next->outline;
  next->outline = old;
  sl_run_builder builder = sl_begin_runs(scene, chunk, old.first_run);
  add_chunk_runs(&builder, obstacle, next->trace.sides);
  sl_box went = sl_remove_runs(scene, builder.old_runs);
  sl_geometry_changed(scene, obstacle, went, builder.bounds);
  return sl_box_union(went, builder.bounds);
}

// On a slant the lattice's points are rounded, so an edge that gets a new end tilts all along.
static void log_cell_change(sl_scene *scene, const sl_obstacle *obstacle, sl_box cell, bool solid,
                            sl_box runs) {
  sl_vec2 turn = obstacle->tiles->turn;
  sl_box tilted = turn.x != 0 && turn.y != 0 ? runs : sl_box_empty();
  cell = sl_box_union(cell, tilted);
  sl_log_change(scene, obstacle->id, solid ? tilted : cell, solid ? cell : tilted);
}

sl_status sl_geometry_set_cell(sl_scene *scene, sl_obstacle *obstacle, uint32_t column,
                               uint32_t row, bool solid) {
  sl_tile_grid *grid = obstacle->tiles;
  if (!grid || column >= grid->cells.columns || row >= grid->cells.rows) return SL_ERROR_ARGUMENT;
  size_t cell = (size_t)row * grid->cells.columns + column;
  if (grid->solid[cell] == solid) return SL_OK;
  flip_solid_cell(grid, cell);

  new_chunk news[3];
  size_t count = list_changed_chunks(grid, (int32_t)column, (int32_t)row, news);
  size_t runs = 0;
  bool ready = true;
  for (size_t i = 0; i < count; i++) {
    sl_trace_chunk(grid, news[i].chunk, &news[i].trace);
    ready &= keep_trace(&scene->allocator, &news[i].trace, &news[i].outline);
    runs += most_runs_in(&news[i].outline);
  }
  ready = ready && sl_reserve_runs(scene, runs, 0);
  if (!ready) flip_solid_cell(grid, cell);
  sl_box changed = sl_box_empty();
  for (size_t i = 0; i < count; i++) {
    if (ready) changed = sl_box_union(changed, swap_in_chunk(scene, obstacle, &news[i]));
    sl_release(&scene->allocator, news[i].outline.points, news[i].outline.count, sizeof(sl_vec2));
  }
  if (!ready) return SL_ERROR_MEMORY;
  sl_box box =
      bound_cells(grid, (int32_t)column, (int32_t)row, (int32_t)column + 1, (int32_t)row + 1);
  log_cell_change(scene, obstacle, box, solid, changed);
  return SL_OK;
}
