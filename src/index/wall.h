// One edge or circle of an obstacle, with all that a query needs to know about it. It is here,
// below scene/, because the ray grid and the mesh are made of walls.
#ifndef SL_INDEX_WALL_H
#define SL_INDEX_WALL_H

#include "base/vec.h"

// A wall's tag. Bits 0 to 25 are its edge number: the edge's index in a shape, or for a tile grid
// the side of the cell, from 0 to 3, which all walls that face that way share. The rest are flags.
// None is free, since an envelope keeps SL_WALL_EYE_ON_LEFT in bit 31.
enum {
  SL_WALL_EDGE = (1 << 26) - 1,
  SL_WALL_ROUND = 1 << 26, // The circle around a, whose radius is b.x.
  SL_WALL_ONE_WAY = 1 << 27,
  SL_WALL_TILE = 1 << 28,
  // Which side the solid may be on, if any: the inside of a circle is its left. For a polygon this
  // is a guess from the ring's winding, and no yes/no answer may rest on it.
  SL_WALL_SOLID_LEFT = 1 << 29,
  SL_WALL_SOLID_RIGHT = 1 << 30
};

typedef struct sl_wall {
  sl_vec2 a, b;
  uint64_t id; // The obstacle's.
  uint32_t tag;
  uint32_t layers; // 0 once the wall is disabled or gone.
} sl_wall;

SL_INLINE bool sl_wall_is_round(const sl_wall *wall) { return (wall->tag & SL_WALL_ROUND) != 0; }
SL_INLINE bool sl_wall_is_point(const sl_wall *wall) {
  return sl_wall_is_round(wall) ? wall->b.x == 0 : sl_same(wall->a, wall->b);
}
SL_INLINE uint32_t sl_wall_edge(const sl_wall *wall) { return wall->tag & SL_WALL_EDGE; }

// Whether a wall or run with this tag stops every ray that crosses it, if the filter admits it.
// Shortcuts ask this, and leave any other wall to the full rules.
SL_INLINE bool sl_stops_every_crossing(uint32_t tag) { return !(tag & SL_WALL_ONE_WAY); }

#endif
