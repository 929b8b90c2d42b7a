// A scene as plain data, which the reference reads and from which real scenes are built.
#ifndef TESTS_REFERENCE_MODEL_H
#define TESTS_REFERENCE_MODEL_H

#include "sightline.h"

enum { MODEL_POINTS = 48, MODEL_RINGS = 3, MODEL_CELLS = 1600, MODEL_OBSTACLES = 400 };

// A shape that holds all its points.
typedef struct figure {
  sl_shape_kind kind;
  size_t count;
  sl_vec2 points[MODEL_POINTS];
  size_t ring_count; // 0 means one ring.
  size_t ring_ends[MODEL_RINGS];
  double radius;
} figure;

typedef struct model_obstacle {
  figure figure;          // Unless it has columns.
  uint32_t columns, rows; // Of a tile grid.
  int32_t first_column, first_row;
  sl_vec2 cell_size;
  uint8_t solid[MODEL_CELLS];
  sl_obstacle_options options;
  bool disabled, posed;
  sl_vec2 position;
  double angle;
} model_obstacle;

// The obstacles are in the order of adding.
typedef struct model {
  size_t count;
  model_obstacle obstacles[MODEL_OBSTACLES];
} model;

// Which obstacles a query notices.
typedef struct model_filter {
  uint32_t layers;
  size_t ignore;                 // An index plus one; 0 for none.
  size_t list_start, list_count; // These obstacles in a row are ignored too.
} model_filter;

// A view of the figure.
sl_shape figure_shape(const figure *f);
sl_tiles model_tiles(const model_obstacle *obstacle);
// Closes the gap, keeping the order.
void model_remove(model *m, size_t index);

// Ways to arrive at the same scene, which lead through different code.
typedef enum history {
  NEVER_OPTIMIZED,
  OPTIMIZED_LAST,
  OPTIMIZED_MIDWAY, // With two thirds of the obstacles in, and none yet posed or disabled.
  // By sl_scene_optimize_some, between the edits, with other obstacles coming and going. Some of
  // the work may be left undone.
  OPTIMIZED_IN_STEPS,
  HISTORIES
} history;

// How many obstacles are in when OPTIMIZED_MIDWAY optimises.
size_t model_midway(const model *m);

// A real scene, and the id of each of the model's obstacles in it.
typedef struct replica {
  sl_scene *scene;
  sl_id ids[MODEL_OBSTACLES];
} replica;

// Adds the obstacle, with no pose and enabled.
sl_status replica_add(sl_scene *scene, const model_obstacle *obstacle, sl_id *id);
// Returns the first failure. The scene is yours to destroy either way.
sl_status replica_build(replica *r, const model *m, history how, const sl_allocator *allocator);
// The filter points into the replica.
sl_filter replica_filter(const replica *r, model_filter filter);

#endif
