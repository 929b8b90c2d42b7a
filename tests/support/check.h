// Puts a query to real scenes and holds their answers against the reference.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "reference/rays.h"
#include "reference/region.h"
#include "support/query.h"

// The error allowed in a computed point, over the largest coordinate involved.
#define POINT_TOLERANCE 1e-13

typedef struct comparison {
  const ref_walls *walls;
  const replica *replicas; // Scenes that all hold those walls.
  size_t replica_count;
  size_t answers;     // How many have been checked.
  size_t excused;     // Queries with an answer that was off, but only where rounding may show.
  bool needed_excuse; // Whether the query being checked is one of those.
  size_t replica;     // The one being checked; after a failure, the one at fault.
  const char *fault;  // After a failure: its kind, as the format of `text`.
  char text[400];
} comparison;

// False, with the reason in c->text, if any scene's answer breaks the rules.
bool check_query(comparison *c, const query *q);

// ---- For the checks of each kind of query ----

bool check_cast_query(comparison *c, const query *q);
bool check_sees_query(comparison *c, const query *q);
bool check_bounce_query(comparison *c, const query *q);
bool check_fan_query(comparison *c, const query *q);
bool check_region_query(comparison *c, const query *q);
bool check_outline(comparison *c, const query *q, const ref_region *right, const sl_region *region);

// Records the reason, and returns false.
__attribute__((format(printf, 2, 3))) bool mismatch(comparison *c, const char *format, ...);
// The model's index for an id in the scene being checked; -1 if there is none.
int obstacle_index(const comparison *c, sl_id id);
// Whether the id and edge name the reference's hit.
bool names_hit(const comparison *c, sl_id id, uint32_t edge, const ref_hit *right);
double hit_tolerance(sl_vec2 origin, const ref_hit *right);
bool same_hit(const sl_hit *a, const sl_hit *b);
double distance_between(sl_vec2 a, sl_vec2 b);

// ---- Where rounding may show ----

// Records an excuse if there is one, and returns whether there is.
bool excuse(comparison *c, bool applies);
double distance_to_wall(const ref_wall *wall, sl_vec2 p);
double scene_tolerance(const ref_walls *walls, sl_vec2 viewer);

// What lies within the tolerance of a point.
typedef struct closeness {
  int walls, obstacles;
  bool grazes; // One of those walls is as close to `from`.
} closeness;

closeness closeness_at(const ref_walls *walls, sl_vec2 from, sl_vec2 point);
// Whether the point is in the sliver by a tangent: within the tolerance both of a circle and of a
// wall, circle or shadow's edge that nearly touches it. Such a sliver is about as long as the root
// of the tolerance times the radius.
bool is_in_sliver(const ref_walls *walls, sl_vec2 eye, sl_vec2 p);

#endif
