#include "move/audit.h"

#include <stdlib.h>

enum { CELLS = 256, MOST_NEAR = 4096, MOST_MOVING = 256, MOST_CORNERS = 64, DIRECTIONS = 24 };

// A segment, or a circle about `a`.
typedef struct wall {
  sl_vec2 a, b;
  double radius;
  bool room, one_way, moving;
  size_t seen; // The last search that listed it.
} wall;

typedef struct wall_link {
  size_t wall, next;
} wall_link;

struct audit {
  const sl_scene *scene;
  wall *walls; // The fixed ones, then the moving ones.
  size_t count, fixed_count, capacity, searches;
  sl_id moving[MOST_MOVING];
  size_t moving_count;
  sl_box bounds;
  size_t cells[CELLS][CELLS]; // One past the first link of a list of the fixed walls over each.
  wall_link *links;
  size_t link_count;
  const wall *near[MOST_NEAR];
  size_t near_count;
  sl_obstacle_options options;   // Of the obstacle that is being read.
  sl_vec2 places[2], motions[2]; // The start and motion of the last step, and of the one before.
  size_t calm_steps;             // Since a moving wall was near, or the mover was placed.
  sl_vec2 end;
  bool dropped;
};

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }
static sl_vec2 plus(sl_vec2 a, sl_vec2 b) { return (sl_vec2){a.x + b.x, a.y + b.y}; }
static sl_vec2 minus(sl_vec2 a, sl_vec2 b) { return (sl_vec2){a.x - b.x, a.y - b.y}; }
static sl_vec2 times(sl_vec2 a, double by) { return (sl_vec2){a.x * by, a.y * by}; }
static double dot(sl_vec2 a, sl_vec2 b) { return a.x * b.x + a.y * b.y; }
static double cross(sl_vec2 a, sl_vec2 b) { return a.x * b.y - a.y * b.x; }
static double length(sl_vec2 a) { return sqrt(dot(a, a)); }
static bool same(sl_vec2 a, sl_vec2 b) { return a.x == b.x && a.y == b.y; }

// ---- The walls ----

static void *resized(void *block, size_t size) {
  void *larger = realloc(block, size);
  if (!larger) abort();
  return larger;
}

static void add_wall(audit *check, sl_vec2 a, sl_vec2 b, double radius) {
  if (check->count == check->capacity)
    check->walls = resized(check->walls, (check->capacity += check->capacity + 64) * sizeof(wall));
  sl_obstacle_options o = check->options;
  check->walls[check->count++] = (wall){a, b, radius, o.room && radius > 0, o.one_way, o.moving, 0};
}

static void add_edge(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  (void)edge;
  add_wall(context, a, b, 0);
}

static void read_obstacle(audit *check, sl_id id) {
  sl_obstacle_info info;
  if (sl_scene_get(check->scene, id, &info) != SL_OK || !info.enabled) return;
  check->options = info.options;
  if (info.is_tiles || info.shape.kind != SL_CIRCLE)
    sl_scene_each_edge(check->scene, id, add_edge, check);
  else add_wall(check, info.shape.held[0], info.shape.held[0], info.shape.radius);
}

static sl_box box_around(sl_vec2 a, sl_vec2 b, double by) {
  return (sl_box){{lesser(a.x, b.x) - by, lesser(a.y, b.y) - by},
                  {greater(a.x, b.x) + by, greater(a.y, b.y) + by}};
}

typedef struct cell_range {
  int left, top, right, bottom;
} cell_range;

static int cell_of(double at, double low, double high) {
  return (int)lesser(greater((at - low) / (high - low + 1e-9) * CELLS, 0), CELLS - 1);
}

static cell_range cells_under(const audit *check, sl_box box) {
  sl_box all = check->bounds;
  return (cell_range){
      cell_of(box.min.x, all.min.x, all.max.x), cell_of(box.min.y, all.min.y, all.max.y),
      cell_of(box.max.x, all.min.x, all.max.x), cell_of(box.max.y, all.min.y, all.max.y)};
}

static void link_walls(audit *check) {
  size_t capacity = 0;
  for (size_t i = 0; i < check->fixed_count; i++) {
    const wall *w = &check->walls[i];
    cell_range range = cells_under(check, box_around(w->a, w->b, w->radius));
    for (int y = range.top; y <= range.bottom; y++)
      for (int x = range.left; x <= range.right; x++) {
        if (check->link_count == capacity)
          check->links = resized(check->links, (capacity += capacity + 64) * sizeof(wall_link));
        check->links[check->link_count++] = (wall_link){i, check->cells[y][x]};
        check->cells[y][x] = check->link_count;
      }
  }
}

audit *audit_create(const sl_scene *scene) {
  audit *check = calloc(1, sizeof *check);
  if (!check) abort();
  check->scene = scene;
  check->bounds = sl_scene_summarize(scene).bounds;
  for (sl_id id = sl_scene_next(scene, SL_NO_ID); id; id = sl_scene_next(scene, id)) {
    sl_obstacle_info info;
    sl_scene_get(scene, id, &info);
    if (!info.options.moving) read_obstacle(check, id);
    else if (check->moving_count < MOST_MOVING) check->moving[check->moving_count++] = id;
    else abort();
  }
  check->fixed_count = check->count;
  // Small scenes need few cells.
  if (check->count < 2000)
    check->bounds.max =
        plus(check->bounds.min, times(minus(check->bounds.max, check->bounds.min), CELLS / 16.0));
  link_walls(check);
  return check;
}

void audit_destroy(audit *check) {
  free(check->walls);
  free(check->links);
  free(check);
}

static void list_if_near(audit *check, wall *w, sl_box box) {
  sl_box own = box_around(w->a, w->b, w->radius);
  if (w->seen == check->searches || own.min.x > box.max.x || own.min.y > box.max.y ||
      own.max.x < box.min.x || own.max.y < box.min.y)
    return;
  if (check->near_count == MOST_NEAR) abort();
  w->seen = check->searches;
  check->near[check->near_count++] = w;
}

static void find_near_walls(audit *check, sl_box box) {
  check->count = check->fixed_count;
  for (size_t i = 0; i < check->moving_count; i++) read_obstacle(check, check->moving[i]);
  check->near_count = 0;
  check->searches++;
  for (size_t i = check->fixed_count; i < check->count; i++)
    list_if_near(check, &check->walls[i], box);
  cell_range range = cells_under(check, box);
  for (int y = range.top; y <= range.bottom; y++)
    for (int x = range.left; x <= range.right; x++)
      for (size_t link = check->cells[y][x]; link; link = check->links[link - 1].next)
        list_if_near(check, &check->walls[check->links[link - 1].wall], box);
}

// ---- Distances ----

// A mover in the world: a convex ring, grown by a radius.
typedef struct footprint {
  sl_vec2 corners[MOST_CORNERS];
  size_t count;
  double radius, size;
  sl_vec2 center;
} footprint;

static footprint footprint_of(const sl_mover *mover) {
  footprint f = {.count = mover->shape.count, .radius = mover->radius + mover->shape.radius};
  for (size_t i = 0; i < f.count; i++) {
    f.corners[i] = plus(sl_shape_points(&mover->shape)[i], mover->position);
    f.center = plus(f.center, times(f.corners[i], 1.0 / f.count));
  }
  for (size_t i = 0; i < f.count; i++)
    f.size = greater(f.size, 2 * (length(minus(f.corners[i], f.center)) + f.radius));
  return f;
}

static double to_segment(sl_vec2 p, sl_vec2 a, sl_vec2 b) {
  sl_vec2 edge = minus(b, a);
  double share = same(a, b) ? 0 : lesser(greater(dot(minus(p, a), edge) / dot(edge, edge), 0), 1);
  return length(minus(minus(p, a), times(edge, share)));
}

// The gap along an axis between the wall and all that the ring covers on its way along `sweep`.
static double gap_along(const footprint *f, sl_vec2 sweep, const wall *w, sl_vec2 axis) {
  double size = length(axis);
  if (size == 0) return -HUGE_VAL;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (size_t i = 0; i < f->count; i++) {
    low = lesser(low, cross(axis, minus(f->corners[i], w->a)));
    high = greater(high, cross(axis, minus(f->corners[i], w->a)));
  }
  double end = cross(axis, minus(w->b, w->a));
  double shift = cross(axis, sweep);
  return greater(low + lesser(shift, 0) - greater(end, 0),
                 lesser(end, 0) - high - greater(shift, 0)) /
         size;
}

static double clearance_of_rim(const footprint *f, sl_vec2 sweep, const wall *w) {
  double far = 0;
  for (size_t i = 0; i < f->count; i++) {
    sl_vec2 offset = minus(f->corners[i], w->a);
    far = greater(far, greater(length(offset), length(plus(offset, sweep))));
  }
  return w->radius - f->radius - far;
}

// The least distance from the wall on the way along `sweep`, or minus the depth in it. For a wall
// that is well away, it is a lower bound.
static double clearance(const footprint *f, sl_vec2 sweep, const wall *w) {
  if (w->room) return clearance_of_rim(f, sweep, w);
  double at_least = to_segment(f->center, w->a, w->b) - w->radius - f->size / 2 - length(sweep);
  if (at_least > f->size / 64) return at_least;
  double gap = greater(gap_along(f, sweep, w, minus(w->b, w->a)), gap_along(f, sweep, w, sweep));
  double least = HUGE_VAL;
  for (size_t i = 0; i < f->count; i++) {
    sl_vec2 p = f->corners[i];
    sl_vec2 q = f->corners[(i + 1) % f->count];
    gap = greater(gap, gap_along(f, sweep, w, minus(q, p)));
    least =
        lesser(least, lesser(to_segment(p, w->a, w->b), to_segment(plus(p, sweep), w->a, w->b)));
    for (int k = 0; k < 2; k++) {
      sl_vec2 end = k ? w->a : w->b;
      least = lesser(least, lesser(to_segment(end, p, q), to_segment(minus(end, sweep), p, q)));
      least = lesser(least, to_segment(end, p, plus(p, sweep)));
    }
  }
  // With no separating axis they overlap, unless all the axes were one and the same.
  return (gap < 0 && gap > -HUGE_VAL ? gap : least) - f->radius - w->radius;
}

// How far the whole footprint is in front of a one-way wall's line.
static double height_in_front(const footprint *f, const wall *w) {
  sl_vec2 edge = minus(w->b, w->a);
  double least = HUGE_VAL;
  for (size_t i = 0; i < f->count; i++)
    least = lesser(least, cross(minus(f->corners[i], w->a), edge));
  return least / length(edge) - f->radius;
}

static const sl_vec2 still = {0, 0};

// Twice what rounding a gap to float32 can take from it, and a little more.
static double tolerance_for(const footprint *f, const wall *w) {
  return 0x1p-21 * (greater(length(w->a), length(w->b)) + w->radius + 2 * f->size) + 1e-9;
}

static bool is_in_solid(const audit *check, const footprint *f) {
  sl_id ids[8];
  size_t count = sl_obstacles_at(check->scene, f->center, NULL, ids, 8);
  for (size_t i = 0; i < count && i < 8; i++) {
    sl_obstacle_info info;
    if (sl_scene_get(check->scene, ids[i], &info) == SL_OK && !info.options.one_way) return true;
  }
  return false;
}

bool audit_is_clear(audit *check, const sl_mover *mover) {
  footprint f = footprint_of(mover);
  find_near_walls(check, box_around(f.center, f.center, f.size));
  for (size_t i = 0; i < check->near_count; i++)
    if (clearance(&f, still, check->near[i]) <= 0) return false;
  return !is_in_solid(check, &f);
}

// ---- One step ----

typedef struct step {
  const sl_mover *before, *after;
  footprint from, to;
  sl_vec2 motion, travel;
  double reach;    // No part of its path can be further than this from where it began.
  double rounding; // Of a position.
  bool calm;       // No moving wall is near, and it began clear.
} step;

// Whether the straight way is free. Touching does not stop it, nor a one-way wall that it leaves.
static bool is_free(const audit *check, const step *s, sl_vec2 motion) {
  for (size_t i = 0; i < check->near_count; i++) {
    const wall *w = check->near[i];
    if (w->one_way && s->before->drop_through && s->before->up.y == 0) continue;
    if (w->one_way && w->a.y == w->b.y && cross(minus(w->b, w->a), motion) <= 0) continue;
    if (clearance(&s->from, motion, w) < -s->rounding) return false;
  }
  return true;
}

static const char *check_overlaps(const audit *check, const step *s, audit_counts *counts) {
  bool near_moving = false;
  for (size_t i = 0; i < check->near_count; i++) {
    const wall *w = check->near[i];
    near_moving |= w->moving;
    if (w->one_way || (w->moving && s->after->crushed)) continue;
    double depth = -clearance(&s->to, still, w);
    if (depth > tolerance_for(&s->to, w)) return "it overlaps a wall";
    if (!s->after->crushed) counts->deepest = greater(counts->deepest, depth);
  }
  if (s->after->crushed) return near_moving ? NULL : "it is crushed by nothing that moves";
  return is_in_solid(check, &s->to) ? "it is in a solid" : NULL;
}

static bool crosses(const wall *w, sl_vec2 p, sl_vec2 q) {
  sl_vec2 edge = minus(w->b, w->a);
  return cross(edge, minus(p, w->a)) * cross(edge, minus(q, w->a)) < 0 &&
         cross(minus(q, p), minus(w->a, p)) * cross(minus(q, p), minus(w->b, p)) <= 0;
}

// A long step may go round the end of a wall, so that the line between its ends crosses it.
static const char *check_crossings(const audit *check, const step *s) {
  sl_vec2 p = s->from.center;
  sl_vec2 q = s->to.center;
  for (size_t i = 0; i < check->near_count; i++) {
    const wall *w = check->near[i];
    if (w->moving || !crosses(w, p, q)) continue;
    double to_end = lesser(length(minus(w->a, p)), length(minus(w->b, p)));
    if (w->one_way && (s->before->drop_through || to_end < s->reach + s->from.size ||
                       height_in_front(&s->from, w) < -s->rounding))
      continue;
    if (to_end > s->reach || s->reach < s->from.size / 8) return "it passed a wall";
  }
  return NULL;
}

// A mover that has all but cleared a one-way wall is put on it.
static bool has_surfaced(const audit *check, const step *s, sl_vec2 error) {
  for (size_t i = 0; i < check->near_count; i++) {
    const wall *w = check->near[i];
    if (w->one_way && length(error) <= tolerance_for(&s->to, w) &&
        clearance(&s->from, still, w) < 0 && fabs(clearance(&s->to, still, w)) <= s->rounding)
      return true;
  }
  return false;
}

static const char *check_free_step(const audit *check, const step *s) {
  sl_vec2 error = minus(s->travel, s->motion);
  sl_vec2 up = s->before->up;
  if (length(error) <= 4 * s->rounding || has_surfaced(check, s, error)) return NULL;
  bool follows_floor = s->after->on_floor && dot(s->motion, up) <= s->rounding &&
                       dot(error, up) < 0 && fabs(cross(error, up)) <= 0x1p-8 * s->from.size;
  return follows_floor ? NULL : "it refused a free step";
}

// A mover that has stopped must have no free way that the motion favours.
static const char *check_rest(const audit *check, const step *s) {
  double stride = s->from.size / 64;
  sl_vec2 up = s->before->up;
  if (length(s->motion) < stride || s->from.size == 0) return NULL;
  if (length(up) > 0) {
    double sideways = cross(up, s->motion);
    sl_vec2 ahead = times((sl_vec2){-up.y, up.x}, copysign(stride, sideways));
    if (fabs(sideways) > stride && dot(up, s->motion) <= 0 && is_free(check, s, ahead))
      return "it is stuck, though the way ahead is free";
    return dot(up, s->motion) < -stride && !s->after->on_floor && !s->before->on_floor
               ? "it rests on no floor"
               : NULL;
  }
  for (int i = 0; i < DIRECTIONS; i++) {
    sl_vec2 way = sl_direction(2 * SL_PI * i / DIRECTIONS);
    if (dot(way, s->motion) > 0.01 * length(s->motion) && is_free(check, s, times(way, stride)))
      return "it is stuck, though it could slide";
  }
  return NULL;
}

// Under a steady motion, a mover that has stopped keeps its very bits, and none goes to and fro.
static const char *check_jitter(const audit *check, const step *s) {
  sl_vec2 from = s->before->position;
  if (check->calm_steps < 3 || !same(s->motion, check->motions[0]) ||
      !same(s->motion, check->motions[1]) || same(s->travel, still))
    return NULL;
  if (same(from, check->places[0]) && same(from, check->places[1])) return "it crept from rest";
  sl_vec2 last = minus(from, check->places[0]);
  return length(plus(last, s->travel)) < 0.01 * length(last) ? "it jitters" : NULL;
}

static const char *check_calm_step(const audit *check, const step *s, audit_counts *counts) {
  double slack = 0x1p-18 * (length(s->from.center) + s->from.size) + 0x1p-16 * s->from.size;
  if (length(s->before->up) == 0 && length(s->travel) > length(s->motion) + slack)
    return "it outran its motion";
  if (length(s->before->up) == 0 && dot(s->travel, s->motion) < -slack * length(s->motion))
    return "it went backwards";
  const char *fault = check_jitter(check, s);
  if (fault) return fault;
  if (is_free(check, s, s->motion)) {
    counts->free_steps++;
    return check_free_step(check, s);
  }
  bool rests = length(s->travel) <= s->rounding;
  counts->rests += rests;
  counts->slides += !rests;
  bool was_checked = check->calm_steps > 3 && same(s->motion, check->motions[1]) &&
                     same(s->before->position, check->places[1]);
  return rests && !was_checked ? check_rest(check, s) : NULL;
}

// Whether a push ends clear of every wall, and meets none on the way but those that it starts in.
static bool is_way_out(const audit *check, const sl_mover *mover, sl_vec2 push) {
  sl_mover pushed = *mover;
  pushed.position = plus(mover->position, push);
  footprint from = footprint_of(mover);
  footprint to = footprint_of(&pushed);
  for (size_t i = 0; i < check->near_count; i++) {
    const wall *w = check->near[i];
    if (clearance(&to, still, w) < 0 || crosses(w, from.center, to.center)) return false;
    if (clearance(&from, still, w) > -tolerance_for(&from, w) && clearance(&from, push, w) < -1e-9)
      return false;
  }
  return !is_in_solid(check, &to);
}

// A second move, with nothing else changed, shows whether it is crushed where it now is.
static const char *check_crush(const audit *check, const step *s) {
  sl_mover again = *s->after;
  if (sl_move(check->scene, &again, still, NULL) != SL_OK || !again.crushed) return NULL;
  for (int i = 0; i < 4 * DIRECTIONS; i++) {
    int ring = 1 + i / DIRECTIONS;
    sl_vec2 push = times(sl_direction(2 * SL_PI * i / DIRECTIONS), ring * s->to.size / 4);
    if (is_way_out(check, s->after, push)) return "it is crushed, though there is room";
  }
  return NULL;
}

static void study_start(const audit *check, step *s, audit_counts *counts) {
  bool pushed = false;
  s->calm = !s->before->crushed;
  for (size_t i = 0; i < check->near_count; i++) {
    const wall *w = check->near[i];
    double gap = clearance(&s->from, still, w);
    bool nudged = !same(s->before->position, check->end);
    pushed |= gap < -tolerance_for(&s->from, w) / 8 && (!w->one_way || w->moving || nudged);
    if (w->moving && gap < s->reach + s->from.size) s->calm = false;
  }
  counts->pushes += pushed;
  if (pushed) s->calm = false;
  if (!s->calm) s->reach += 3 * s->from.size;
}

const char *audit_move(audit *check, sl_mover *mover, sl_vec2 motion, audit_counts *counts) {
  sl_mover before = *mover;
  if (sl_move(check->scene, mover, motion, NULL) != SL_OK) return "the move failed";
  step s = {&before, mover, footprint_of(&before), footprint_of(mover), motion, still, 0, 0, false};
  s.travel = minus(mover->position, before.position);
  s.reach = length(motion) * (length(mover->up) > 0 ? 3 : 1) + 2 * mover->step_height;
  s.rounding = 0x1p-36 * (length(check->bounds.min) + length(s.from.center) + s.from.size);
  find_near_walls(check,
                  box_around(s.from.center, s.to.center, length(motion) + 2 * s.from.size + 1e-6));
  study_start(check, &s, counts);
  bool unchanged = same(before.position, check->end) && before.drop_through == check->dropped;
  check->calm_steps = s.calm && unchanged ? check->calm_steps + 1 : 0;
  const char *fault = check_overlaps(check, &s, counts);
  if (!fault) fault = check_crossings(check, &s);
  if (!fault && s.calm) fault = check_calm_step(check, &s, counts);
  if (!fault && mover->crushed) fault = check_crush(check, &s);
  counts->steps++;
  counts->crushes += mover->crushed;
  counts->landings += mover->on_floor && !before.on_floor;
  check->places[1] = check->places[0];
  check->motions[1] = check->motions[0];
  check->places[0] = before.position;
  check->motions[0] = motion;
  check->end = mover->position;
  check->dropped = mover->drop_through;
  return fault;
}
