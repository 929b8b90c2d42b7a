// Shortest paths by brute force: every tangent between every two corners or circles, tested against
// every wall by distances in plain floating point. On a small lattice a tolerance tells touching
// from overlapping, and a very small disc stands in for a point.
#ifndef TESTS_PATH_REFERENCE_H
#define TESTS_PATH_REFERENCE_H

#include "sightline.h"

enum { MOST_WALLS = 256, MOST_DISCS = 256, MOST_STRETCHES = 16384 };

#define POINT_RADIUS 0x1p-24

typedef struct reference_wall {
  sl_vec2 a, b;
  double radius; // Of a circle around a; below 0 for a room.
  bool one_way, is_thin;
} reference_wall;

// A circle that the walker's centre may go round.
typedef struct reference_disc {
  sl_vec2 center;
  double radius;
} reference_disc;

// A clear tangent.
typedef struct reference_stretch {
  sl_vec2 start, end;
  int from, to;           // Discs.
  int from_side, to_side; // 1 if the disc is on the left.
  double distance;        // From the origin to its end.
  bool is_done;
} reference_stretch;

typedef struct reference {
  const sl_scene *scene;
  const sl_filter *filter;
  double radius;
  bool has_one_way;
  reference_wall walls[MOST_WALLS];
  reference_disc discs[MOST_DISCS];
  reference_stretch stretches[MOST_STRETCHES];
  int wall_count, disc_count, stretch_count;
  int first_origin; // The discs from here on have no radius.
} reference;

void reference_read(reference *r, const sl_scene *scene, const sl_filter *filter, double radius);
// How much room the walker has to spare along the segment. One-way walls are left out.
double reference_room(const reference *r, sl_vec2 from, sl_vec2 to);
bool reference_is_free(const reference *r, sl_vec2 p);
// Whether the segment passes from one side of a straight wall to the other, where that stops it.
bool reference_crosses(const reference *r, sl_vec2 from, sl_vec2 to, bool only_thin);
bool reference_overlaps_one_way(const reference *r, sl_vec2 p);
bool reference_touches_circle(const reference *r, sl_vec2 p);

// The origin and the goal are free, or for a point, on an outline.
void reference_search(reference *r, sl_vec2 origin);
double reference_distance(const reference *r, sl_vec2 goal);

#endif
