#include "path/arc.h"
#include "path/pathfinder.h"

// A point that walks along a thin wall is on neither side of it, and a new path could leave by the
// wrong one. So a follower has at least this radius, over the size of the trip's numbers.
#define LEAST_FOLLOWER_RADIUS 0x1p-32
// It plans again once it is further off its path than this share of its radius.
#define MOST_STRAYING 0.25
// A mover blocks the path if it overlaps the walker by more than this share of its radius. Less is
// what the points of an arc may stray by.
#define LEAST_BLOCKING 0x1p-8

struct sl_follower {
  sl_pathfinder *finder;
  sl_allocator allocator;
  SL_ARRAY(sl_vec2) points; // None if there is no path yet.
  size_t next;              // The point that it heads for. The one before is where it last was.
  SL_ARRAY(sl_vec2) passed; // In the last step. It has room for as many as the path has points.
  // What the path was planned for.
  sl_vec2 goal;
  double radius;
  SL_ARRAY(sl_id) ignored;
  SL_ARRAY(sl_id) avoided; // The movers that were in the way. No other can open a shorter one.
  uint64_t version;        // Of the scene, when the path was last known to be clear.
  bool arrives;
};

sl_follower *sl_follower_create(sl_pathfinder *finder, const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_follower *follower = sl_allocate(&chosen, 1, sizeof *follower);
  if (follower) *follower = (sl_follower){.finder = finder, .allocator = chosen};
  return follower;
}

void sl_follower_destroy(sl_follower *follower) {
  if (!follower) return;
  sl_allocator allocator = follower->allocator;
  SL_FREE_ARRAY(&allocator, follower->points);
  SL_FREE_ARRAY(&allocator, follower->passed);
  SL_FREE_ARRAY(&allocator, follower->ignored);
  SL_FREE_ARRAY(&allocator, follower->avoided);
  sl_release(&allocator, follower, 1, sizeof *follower);
}

// ---- Whether the path still holds ----

static bool is_same_trip(const sl_follower *follower, const sl_trip *trip) {
  bool is_same = follower->points.count && sl_same(follower->goal, trip->to) &&
                 follower->radius == trip->radius && follower->ignored.count == trip->ignore_count;
  for (size_t i = 0; is_same && i < trip->ignore_count; i++)
    is_same = follower->ignored.items[i] == trip->ignore_list[i];
  return is_same;
}

// Passes the points that the walker has got beyond. False if it is off the path.
static bool find_place_on_path(sl_follower *follower, sl_vec2 position, double tolerance) {
  const sl_vec2 *points = follower->points.items;
  for (; follower->next < follower->points.count; follower->next++) {
    sl_vec2 a = points[follower->next - 1];
    sl_vec2 b = points[follower->next];
    if (sl_dot(sl_sub(b, a), sl_sub(position, b)) < 0 ||
        follower->next + 1 == follower->points.count)
      return sl_length(sl_offset_to_edge(position, a, b)) <= tolerance;
  }
  return sl_length(sl_sub(position, points[follower->next - 1])) <= tolerance * LEAST_BLOCKING;
}

typedef struct noticed_edits {
  const sl_filter *filter;
  bool any;
} noticed_edits;

static void notice_edit(void *context, const sl_change *change) {
  noticed_edits *edits = context;
  edits->any |= sl_filter_admits(edits->filter, UINT32_MAX, change->id);
}

static bool has_edits_since(const sl_terrain *terrain, uint64_t version, bool with_moving) {
  noticed_edits edits = {&terrain->filter, false};
  return !sl_scene_changes_since(terrain->scene, version, with_moving, notice_edit, &edits) ||
         edits.any;
}

typedef struct noticed_movers {
  const sl_follower *follower;
  bool any;
} noticed_movers;

static void notice_mover(void *context, const sl_change *change) {
  noticed_movers *movers = context;
  for (size_t i = 0; i < movers->follower->avoided.count; i++)
    movers->any |= movers->follower->avoided.items[i] == change->id;
}

static bool avoided_movers_changed(const sl_follower *follower, const sl_scene *scene) {
  if (!follower->avoided.count) return false;
  noticed_movers movers = {follower, false};
  return !sl_scene_changes_since(scene, follower->version, true, notice_mover, &movers) ||
         movers.any;
}

static bool movers_block_path(const sl_follower *follower, const sl_terrain *terrain,
                              double radius) {
  const sl_vec2 *points = follower->points.items;
  for (size_t i = follower->next; i < follower->points.count; i++) {
    sl_tangent piece;
    if (sl_tangent_between((sl_pivot){points[i - 1], 0, 0}, (sl_pivot){points[i], 0, 0},
                           radius * (1 - LEAST_BLOCKING), &piece) &&
        sl_find_blocker(terrain, SL_BARRIER_MOVING, &piece) != SL_NO_ID)
      return true;
  }
  return false;
}

// Any edit may open the way to a goal that could not be reached. A shorter way may be opened by a
// fixed one, or by a mover that the path goes round.
static bool keeps_path(sl_follower *follower, const sl_trip *trip, double radius) {
  const sl_terrain *terrain = &follower->finder->graph.terrain;
  if (!is_same_trip(follower, trip) ||
      !find_place_on_path(follower, trip->from, radius * MOST_STRAYING))
    return false;
  if (follower->version == sl_scene_version(terrain->scene)) return true;
  return !has_edits_since(terrain, follower->version, !follower->arrives) &&
         !avoided_movers_changed(follower, terrain->scene) &&
         !movers_block_path(follower, terrain, radius);
}

static sl_status plan_path(sl_follower *follower, const sl_trip *trip, double radius) {
  sl_trip wider = *trip;
  wider.radius = radius;
  sl_path path;
  sl_status status = sl_find_path(follower->finder, &wider, &path);
  if (status != SL_OK) return status;
  const sl_path_search *search = &follower->finder->search;
  if (!SL_RESERVE(&follower->allocator, follower->points, path.count) ||
      !SL_RESERVE(&follower->allocator, follower->passed, path.count) ||
      !SL_RESERVE(&follower->allocator, follower->avoided, search->movers.count) ||
      !SL_RESERVE(&follower->allocator, follower->ignored, trip->ignore_count))
    return SL_ERROR_MEMORY;
  for (size_t i = 0; i < path.count; i++) follower->points.items[i] = path.points[i];
  for (size_t i = 0; i < trip->ignore_count; i++) follower->ignored.items[i] = trip->ignore_list[i];
  for (size_t i = 0; i < search->movers.count; i++)
    follower->avoided.items[i] = search->movers.items[i];
  follower->points.count = path.count;
  follower->avoided.count = search->movers.count;
  follower->ignored.count = trip->ignore_count;
  follower->next = 1;
  follower->goal = trip->to;
  follower->radius = trip->radius;
  // The added radius keeps it from a goal on a wall, and by several times as much in a corner.
  double short_by = sl_length(sl_sub(path.points[path.count - 1], trip->to));
  follower->arrives = path.arrives || short_by < 16 * (radius - trip->radius);
  return SL_OK;
}

// ---- Steps ----

static double least_radius_for(const sl_trip *trip) {
  double size = sl_max(sl_magnitude(trip->from), sl_magnitude(trip->to));
  return size > 0 ? sl_power_of_two_above(size) * LEAST_FOLLOWER_RADIUS : 0;
}

// Goes on from `position` to each point in turn, and returns where it stops.
static sl_vec2 walk_path(sl_follower *follower, sl_vec2 position, double distance) {
  follower->passed.count = 0;
  for (; follower->next < follower->points.count; follower->next++) {
    sl_vec2 target = follower->points.items[follower->next];
    double length = sl_length(sl_sub(target, position));
    if (length > distance) return sl_step(position, sl_sub(target, position), distance / length);
    position = follower->passed.items[follower->passed.count++] = target;
    distance -= length;
  }
  return position;
}

sl_status sl_follow(sl_follower *follower, const sl_trip *trip, double distance,
                    sl_progress *progress) {
  const sl_terrain *terrain = &follower->finder->graph.terrain;
  sl_walker walker = sl_walker_of(trip);
  sl_status status = sl_trip_check(trip);
  if (status == SL_OK) status = sl_length_check(distance);
  if (status == SL_OK) status = sl_prepare_for_walker(follower->finder, &walker, 0);
  if (status != SL_OK) return status;
  double radius = trip->radius > 0 ? trip->radius : least_radius_for(trip);

  bool plans = !keeps_path(follower, trip, radius);
  if (plans) status = plan_path(follower, trip, radius);
  if (status != SL_OK) return status;
  follower->version = sl_scene_version(terrain->scene);
  sl_vec2 position = walk_path(follower, trip->from, distance);
  sl_vec2 *rest = &follower->points.items[follower->next - 1];
  size_t count = follower->points.count - follower->next + 1;
  *rest = position;
  *progress = (sl_progress){position,
                            follower->passed.items,
                            follower->passed.count,
                            {rest, count, sl_polyline_length(rest, count), follower->arrives},
                            plans};
  return SL_OK;
}

sl_status sl_follow_with_mover(sl_follower *follower, const sl_trip *trip, double distance,
                               sl_mover *mover, sl_progress *progress) {
  const sl_terrain *terrain = &follower->finder->graph.terrain;
  sl_trip from_mover = *trip;
  from_mover.from = mover->position;
  sl_progress step;
  sl_status status = sl_follow(follower, &from_mover, distance, &step);
  for (size_t i = 0; status == SL_OK && i <= step.passed_count; i++) {
    sl_vec2 target = i < step.passed_count ? step.passed[i] : step.position;
    status = sl_move(terrain->scene, mover, sl_sub(target, mover->position), &terrain->filter);
  }
  if (status != SL_OK) return status;
  *progress = step;
  progress->position = mover->position;
  return SL_OK;
}
