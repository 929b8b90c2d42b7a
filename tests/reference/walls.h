// A model's outlines as one flat list, in the order that settles ties.
#ifndef TESTS_REFERENCE_WALLS_H
#define TESTS_REFERENCE_WALLS_H

#include "reference/exact.h"
#include "reference/model.h"

// An edge from a to b, a point if they are equal, or a circle about a.
typedef struct ref_wall {
  sl_vec2 a, b;
  double radius;
  bool round;
  bool solid;  // It bounds a polygon, circle or grid.
  bool closed; // It is part of a ring.
  bool room, one_way;
  bool
      blurred; // Of a grid turned off the axes, whose long edges pass only near its lattice points.
  uint32_t layers;
  size_t obstacle; // Its index in the model.
  uint32_t edge, cell;
} ref_wall;

typedef struct ref_walls {
  ref_wall *items;
  size_t count, capacity;
  sl_box bounds; // The least box of doubles that holds them.
} ref_walls;

// The walls of the enabled obstacles, as posed. A grid gives each side of a cell on its own.
ref_walls ref_walls_of(const model *m);
ref_walls ref_walls_of_shape(const sl_shape *shape);
void ref_walls_add(ref_walls *walls, ref_wall wall);
void ref_walls_free(ref_walls *walls);

bool ref_wall_passes(const ref_wall *wall, model_filter filter);
bool ref_wall_is_point(const ref_wall *wall);
// Its largest coordinate.
double ref_wall_size(const ref_wall *wall);

// Whether the point just beyond `origin` + `offset` along `direction` is inside the rings that
// these walls make. The direction must not run along a wall there.
bool ref_is_inside(const ref_wall *walls, size_t count, sl_vec2 origin, exact2 offset,
                   exact2 direction);
// -1 if the point is inside the rings that these walls make, 0 if it is on one, 1 if it is outside.
int ref_side(const ref_wall *walls, size_t count, sl_vec2 point);
bool ref_wall_holds(const ref_wall *wall, sl_vec2 point);

// realloc that aborts in place of failing.
void *ref_resize(void *block, size_t count, size_t item_size);

#endif
