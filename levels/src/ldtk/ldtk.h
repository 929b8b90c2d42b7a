// LDtk (ldtk.io/json). project.c finds the levels that are wanted, and layers.c reads each, with
// int_grid.c, tiles.c and entities.c for its kinds of layer.
#ifndef SL_LDTK_LDTK_H
#define SL_LDTK_LDTK_H

#include "load/grids.h"

typedef struct ldtk_layer {
  const sl_node *json;
  sl_traits traits;
  sl_chunk chunk;
  sl_cell_layer cells; // Its index and origin are the layer's, for entities too.
} ldtk_layer;

typedef struct ldtk_reader {
  sl_load *load;
  const char *project_file; // Which the paths of tilesets start from.
  sl_table layer_definitions, entity_definitions, tilesets; // By uid.
  sl_table tags;                                            // For tiles.c.
  // What the names of the level's IntGrid layers suggest, and whether any has solid cells.
  unsigned grids_named;
  bool level_has_solid_grid;
  // What has been taken as solid, in all levels:
  bool has_named_grid, has_solid_entity, has_solid_tile;
  sl_names solid_layers, solid_values;
  sl_table listed_layers, listed_values;
} ldtk_reader;

// ---- layers.c ----

// `definitions` is the project's "defs", or NULL if there is no project.
ldtk_reader sl_ldtk_begin(sl_load *load, const sl_node *definitions);
bool sl_ldtk_read_layers(ldtk_reader *reader, const sl_node *layers, const char *level_name,
                         sl_vec2 origin);
void sl_ldtk_describe_rule(const ldtk_reader *reader);

// The items by a number that each holds. One without it goes by its position from 1.
sl_table sl_ldtk_index(sl_load *load, const sl_node *items, const char *member);
// The item whose number the object's member is; else NULL.
const sl_node *sl_ldtk_look_up(sl_load *load, const sl_table *index, const sl_node *object,
                               const char *member);
// The custom fields of a level or entity, as an object.
sl_node sl_ldtk_fields(const ldtk_reader *reader, const sl_node *json);
// How many cells reading these layers will take.
double sl_ldtk_count_cells(const sl_node *layers);
bool sl_ldtk_allocate_cells(sl_load *load, ldtk_layer *layer);
bool sl_ldtk_is_solid(const sl_load *load, const ldtk_layer *layer, const sl_traits *thing,
                      bool by_default);

bool sl_ldtk_add_int_grid(ldtk_reader *reader, ldtk_layer *layer);
bool sl_ldtk_add_tiles(ldtk_reader *reader, ldtk_layer *layer);
bool sl_ldtk_add_entities(ldtk_reader *reader, ldtk_layer *layer);

#endif
