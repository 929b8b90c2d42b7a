// The static half of a scene: a copy of each static run's walls, the ray grid of them, and a
// mesh for regions.
//
// A run that moves or goes is retired. Its walls leave the ray grid at once, but stay in the mesh,
// switched off, until optimize/ takes them out: that costs far more, and may allocate.
#ifndef SL_SCENE_STATICS_H
#define SL_SCENE_STATICS_H

#include "index/grid.h"
#include "mesh/hints.h"
#include "sightline/scene.h"

// What a grid was laid out for. optimize/regrid.c compares it with the scene as it is.
typedef struct sl_grid_plan {
  sl_box box;    // Of the walls, but for any that lie far from the rest.
  sl_box roomy;  // A wall beyond this says that the world is outgrowing the grid.
  sl_box added;  // Around the walls that have become static since.
  size_t edges;  // In the scene.
  size_t pieces; // In the grid, when it was done.
  size_t edits;  // Walls that have become static since, or been retired.
} sl_grid_plan;

typedef enum sl_regrid_phase {
  SL_REGRID_IDLE,
  SL_REGRID_MEASURE,   // Runs, for the layout.
  SL_REGRID_ADD_ROWS,  // Of empty cells.
  SL_REGRID_EXPECT,    // Walls, to count each cell's pieces.
  SL_REGRID_ALLOT,     // Rows, to give each cell its block.
  SL_REGRID_ADD_WALLS, // From here on, edits reach the part that is done.
  SL_REGRID_ADD_RUNS
} sl_regrid_phase;

// The edges of some runs.
typedef struct sl_edge_totals {
  sl_box box;
  double count;
  double length; // Across plus down, which is in proportion to the cells that they pass.
} sl_edge_totals;

// A grid that is being built, a little at a time, to replace the one in use.
typedef struct sl_regrid {
  sl_regrid_phase phase;
  size_t done; // How many of the phase's runs, rows or walls.
  sl_grid grid;
  sl_grid_plan plan;
  sl_box core; // Where most runs are.
  sl_edge_totals in_core, everywhere;
  size_t expected_pieces;
  bool leaves_room; // The world has outgrown a grid before, so the next is made larger than it.
} sl_regrid;

// Walls, linked through sl_statics.next_walls.
typedef struct sl_wall_list {
  uint32_t first, count;
} sl_wall_list;

// All zeros is none.
typedef struct sl_statics {
  sl_grid grid;
  SL_ARRAY(sl_wall) walls; // Those that are retired, free or of no length have the id SL_NO_ID.
  sl_mesh mesh;
  sl_mesh_hints hints;
  size_t straight_count, meshed_count; // Of the walls that have an id.

  SL_ARRAY(sl_mesh_wall) placed; // For each wall.
  SL_ARRAY(uint32_t) next_walls; // For each wall: the next of its run, or of its list below.
  sl_wall_list retired, free;
  sl_box retired_bounds; // Around the retired walls, while there are any.
  size_t edits; // Walls that have become static or been retired, since the last whole rebuild.
  sl_grid_plan plan;
  sl_regrid regrid;
} sl_statics;

// Makes room for this many walls in all. False if memory runs out.
bool sl_reserve_walls(sl_statics *statics, const sl_allocator *allocator, size_t count);
void sl_statics_free(sl_statics *statics, const sl_allocator *allocator);

SL_INLINE void sl_push_wall(sl_statics *statics, sl_wall_list *list, uint32_t index) {
  statics->next_walls.items[index] = list->first;
  *list = (sl_wall_list){index, list->count + 1};
}

SL_INLINE uint32_t sl_pop_wall(const sl_statics *statics, sl_wall_list *list) {
  uint32_t index = list->first;
  SL_ASSERT(list->count > 0);
  *list = (sl_wall_list){statics->next_walls.items[index], list->count - 1};
  return index;
}

// Counts a wall that has just been stored and placed, and puts it in the grids.
void sl_enlist_wall(sl_statics *statics, const sl_allocator *allocator, uint32_t index);
// Each of these takes the walls of one run.
void sl_retire_walls(sl_statics *statics, sl_wall_list walls);
void sl_set_wall_layers(sl_statics *statics, sl_wall_list walls, uint32_t layers);

// Call when a dynamic run has got this box in its tree, and before it loses it.
void sl_add_run_to_grids(sl_statics *statics, const sl_allocator *allocator, uint32_t run,
                         sl_box box);
void sl_remove_run_from_grids(sl_statics *statics, uint32_t run, sl_box box);

// False if a region would cross so many triangles in vain that the trees are quicker: nearly all
// walls cross each other and are not in the mesh, or most of those in it are retired.
SL_INLINE bool sl_is_mesh_worth_crossing(const sl_statics *statics) {
  enum { MOST_WALLS_PER_MESHED = 16, MOST_RETIRED_PER_WALL = 3 }; // Chosen by measurement.
  return MOST_WALLS_PER_MESHED * statics->meshed_count >= statics->straight_count &&
         statics->retired.count <= MOST_RETIRED_PER_WALL * statics->straight_count;
}

#endif
