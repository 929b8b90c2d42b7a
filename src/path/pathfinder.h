// What a pathfinder is made of, and how it gets ready for a walker.
#ifndef SL_PATH_PATHFINDER_H
#define SL_PATH_PATHFINDER_H

#include "path/hubs.h"
#include "path/places.h"
#include "path/polyline.h"
#include "sightline/path.h"

// One end of a path: a free place, or several within rounding of a point that is on an outline.
typedef struct sl_path_end {
  SL_ARRAY(sl_vec2) places;
  sl_vec2 shown; // In the path.
  bool is_asked; // It is the point that was asked for.
} sl_path_end;

struct sl_pathfinder {
  sl_path_graph graph;
  sl_landmarks landmarks;
  sl_hub_labels own_hubs;
  const sl_hub_labels *hubs;     // Those, or another pathfinder's.
  SL_ARRAY(sl_id) ignored;       // The filter's, and then the walker's.
  size_t filter_count;           // How many are the filter's.
  SL_ARRAY(sl_id) fixed_ignored; // Those of the walker's that the graph would otherwise hold.

  sl_path_search search;
  sl_path_search probe; // Back from a goal, to learn early that it is shut in.
  sl_hub_query hub_query;
  sl_place_finder places;
  sl_path_end start, goal;
  sl_polylines lines;
  SL_ARRAY(size_t) firsts; // Where each trip's points start.
};

// Checks the walker, and brings the graph and its terrain up to date for it. `size` is the largest
// coordinate that it asks about.
sl_status sl_prepare_for_walker(sl_pathfinder *finder, const sl_walker *walker, double size);

// The least power of two that is at least `size`, which is above 0. Rounding a length in this way
// lets what the graph keeps for it serve other trips too.
SL_INLINE double sl_power_of_two_above(double size) {
  double power = 1;
  while (power > size) power /= 2;
  while (power < size) power *= 2;
  return power;
}

// SL_OK, or why a length that may not be infinite is refused.
SL_INLINE sl_status sl_length_check(double length) {
  sl_status status = sl_point_check((sl_vec2){length, 0});
  return status == SL_OK && length < 0 ? SL_ERROR_NEGATIVE : status;
}

SL_INLINE sl_status sl_trip_check(const sl_trip *trip) {
  sl_status status = sl_point_check(trip->from);
  if (status == SL_OK) status = sl_point_check(trip->to);
  return status == SL_OK ? sl_length_check(trip->radius) : status;
}

SL_INLINE sl_walker sl_walker_of(const sl_trip *trip) {
  return (sl_walker){trip->radius, trip->ignore_list, trip->ignore_count};
}

#endif
