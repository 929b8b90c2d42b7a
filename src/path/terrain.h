// The scene as one walker has it, and the walls that lie near a line.
#ifndef SL_PATH_TERRAIN_H
#define SL_PATH_TERRAIN_H

#include "scene/state.h"

// Over the largest number that a place is computed from: a few times that of a tangent's end.
#define SL_PLACE_ERROR 0x1p-42

// Enlarges a length that must not be too short, by far more than any rounding.
#define SL_SAFETY_FACTOR 1.001

typedef struct sl_terrain {
  const sl_scene *scene;
  sl_filter filter; // With its defaults filled in.
  double radius;    // Of the walker.
  double margin;    // The error of a place that is as large as the trip's own numbers.
  sl_allocator allocator;
  bool out_of_memory;
} sl_terrain;

// SL_RESERVE for more items, which remembers a failure so that callers need not pass one up.
#define SL_TERRAIN_RESERVE(terrain, array, more)                                                   \
  (SL_RESERVE(&(terrain)->allocator, array, (array).count + (more)) ||                             \
   !((terrain)->out_of_memory = true))
#define SL_TERRAIN_PUSH(terrain, array, ...)                                                       \
  (SL_TERRAIN_RESERVE(terrain, array, 1) ? (void)((array).items[(array).count++] = __VA_ARGS__)    \
                                         : (void)0)

// The graph of paths holds only fixed barriers. A search takes in the others when it meets them.
enum {
  SL_BARRIER_FIXED = 1,
  SL_BARRIER_ONE_WAY = 2, // Of an obstacle without the option `moving`.
  SL_BARRIER_MOVING = 4,
  SL_BARRIER_ANY = 7
};

typedef enum sl_barrier_form {
  SL_FORM_EDGE, // From a to b, which are equal for a point.
  SL_FORM_DISC, // Around a, which equals b.
  SL_FORM_ROOM  // All that is outside such a disc.
} sl_barrier_form;

// One edge or circle of an obstacle.
typedef struct sl_barrier {
  sl_vec2 a, b;
  double radius;
  sl_id id;
  sl_barrier_form form;
  unsigned kind; // Such as SL_BARRIER_FIXED.
  bool is_one_way, is_solid;
} sl_barrier;

typedef bool sl_barrier_visitor(void *context, const sl_barrier *barrier);

// Calls `visit` with each barrier of these kinds that may come within `reach` of the segment, and
// with round rooms around it. False if `visit` returned false to stop it.
bool sl_each_barrier_near(const sl_terrain *terrain, unsigned kinds, sl_vec2 from, sl_vec2 to,
                          double reach, sl_barrier_visitor *visit, void *context);

// False only if no obstacle has the option `moving`.
SL_INLINE bool sl_may_have_movers(const sl_scene *scene) {
  return scene->logs[1].count && scene->trees[SL_DYNAMIC].height;
}

// The distance from the point to the furthest corner of the box, or 0 if that is empty.
SL_INLINE double sl_reach_of_box(sl_box box, sl_vec2 p) {
  if (box.min.x > box.max.x) return 0;
  return sl_length((sl_vec2){sl_max(p.x - box.min.x, box.max.x - p.x),
                             sl_max(p.y - box.min.y, box.max.y - p.y)});
}

#endif
