// Triangular expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, Efficient Computation of
// Visibility Polygons, 2014). The view starts as a few wedges, and each crosses triangles,
// splitting at the vertices that it meets, until it reaches a wall. The wedges become the spans.
#include "scene/locate.h"
#include "sight/wedges.h"

#define SL_KERNEL "sight/expand_kernel.h"
#include "base/each_target.h"

enum { END_WEDGE, FIRST_WEDGE, FEWEST_WEDGES = 512 };

// Where the mesh would take quadratic time, the trees take over. Along a row of vertices every
// wedge may cross the same long fan of slivers, so steps are reviewed at intervals. Wedges may also
// look at wall after wall that is filtered out, or that lies on another.
enum {
  STEPS_PER_REVIEW = 1 << 12,
  MOST_STEPS_PER_WEDGE = 40,
  FREE_LOOKS = 256,
  MOST_LOOKS_PER_WEDGE = 12
};

typedef struct expansion {
  sl_wedge_walk walk;
  sl_visibility_query *query;
  sl_wedge *wedges;
  size_t capacity;   // Of wedges. The queue has room for twice as many.
  size_t steps;      // Taken by all wedges.
  size_t looks;      // At walls that did not stop a wedge.
  size_t most_looks; // For the wedges that there are so far.
  bool is_on_edge;   // The eye is on an edge of the mesh.
} expansion;

typedef enum expansion_result {
  EXPANSION_DONE,
  EXPANSION_NEEDS_ROOM,
  EXPANSION_GAVE_UP // It is too slow, the query is abandoned, or memory has run out.
} expansion_result;

// The sign of cross(the wedge's first side, p - eye).
SL_INLINE int side_of_wedge(sl_vec2 eye, const sl_wedge *wedge, sl_vec2 p) {
  if (!wedge->vertex) return sl_cross_sign((sl_vec2){0, 0}, wedge->vector, eye, p);
  return sl_orient(eye, *wedge->vertex, p);
}

SL_NOINLINE unsigned sl_place_between_wedges(const sl_wedge_walk *walk, const sl_wedge *wedge,
                                             const sl_wedge *next, const sl_vec2 *vertex) {
  int first = side_of_wedge(walk->eye, wedge, *vertex);
  int last = side_of_wedge(walk->eye, next, *vertex);
  if (walk->notes_sides && first * last == 0)
    sl_note_corner(walk->notes_sides,
                   (sl_corner){*vertex,
                               sl_direction_to(&walk->notes_sides->envelope, *vertex).pseudo_angle,
                               false});
  return (first > 0 ? SL_PAST_FIRST_SIDE : 0U) | (last < 0 ? SL_BEFORE_LAST_SIDE : 0U);
}

// Queues the wedge if its link is open.
SL_INLINE void queue_wedge(sl_wedge_walk *walk, sl_wedge *wedge) {
  *walk->tail = (sl_queued_wedge){wedge->link, wedge};
  walk->tail += wedge->link / SL_LINK_OPEN;
}

static size_t count_wedges(const expansion *work) {
  return (size_t)(work->walk.unused - work->wedges);
}

// Takes every queued wedge to a constraint.
static expansion_result advance_all(expansion *work) {
  enum { FEWEST_STEPS_AT_ONCE = 16 };
  sl_wedge_walk *walk = &work->walk;
  sl_visibility_query *query = work->query;
  while (walk->head != walk->tail) {
    // A step adds at most one wedge, and two to the queue.
    size_t steps = (work->capacity - count_wedges(work)) / 2;
    if (steps < FEWEST_STEPS_AT_ONCE) return EXPANSION_NEEDS_ROOM;
    size_t until_review = STEPS_PER_REVIEW - work->steps % STEPS_PER_REVIEW;
    const sl_queued_wedge *first = walk->head;
    SL_DISPATCH(take_steps)(walk, steps < until_review ? steps : until_review);
    work->steps += (size_t)(walk->head - first);
    if (work->steps % STEPS_PER_REVIEW == 0) {
      query->is_abandoned = !work->is_on_edge && query->options.most_spans &&
                            count_wedges(work) > query->options.most_spans;
      if (query->is_abandoned || work->steps / MOST_STEPS_PER_WEDGE > count_wedges(work))
        return EXPANSION_GAVE_UP;
    }
    size_t waiting = (size_t)(walk->tail - walk->head);
    if (waiting) memmove(query->queue.items, walk->head, waiting * sizeof *walk->head);
    walk->head = query->queue.items;
    walk->tail = walk->head + waiting;
  }
  return EXPANSION_DONE;
}

// ---- Starting ----

// As sl_place_between_wedges, for the end of a half-edge and the view's first and last directions.
SL_INLINE unsigned place_in_view(const expansion *work, uint32_t edge) {
  const sl_mesh *mesh = work->walk.mesh;
  const sl_vec2 *vertex = &mesh->vertices.items[mesh->ends.items[edge]];
  const sl_wedge *wedges = work->wedges;
  sl_vec2 offset = sl_sub(*vertex, work->walk.eye);
  double past_first = sl_cross(wedges[FIRST_WEDGE].vector, offset);
  double before_last = sl_cross(offset, wedges[END_WEDGE].vector);
  if (SL_UNLIKELY(sl_min(fabs(past_first), fabs(before_last)) <= mesh->cross_error))
    return sl_place_between_wedges(&work->walk, &wedges[FIRST_WEDGE], &wedges[END_WEDGE], vertex);
  return (unsigned)(past_first > 0) * SL_PAST_FIRST_SIDE |
         (unsigned)(before_last > 0) * SL_BEFORE_LAST_SIDE;
}

// The half-edges around the eye are those of its triangle, or of all that meet where it is, less
// those that it is on. This gives the next by increasing angle.
SL_INLINE uint32_t next_edge_around(const expansion *work, uint32_t edge) {
  const sl_mesh *mesh = work->walk.mesh;
  uint32_t next = sl_next_edge(edge);
  while (work->is_on_edge &&
         sl_orient(work->walk.eye, sl_edge_end(mesh, edge), sl_edge_end(mesh, next)) == 0)
    next = sl_link_exit(mesh->links.items[next]);
  return next;
}

// Makes a wedge for each half-edge around the eye that is in the view. `edge` is any one of them.
static bool start_wedges(expansion *work, uint32_t edge) {
  sl_wedge_walk *walk = &work->walk;
  const sl_mesh *mesh = walk->mesh;
  const sl_span *spans = work->query->builder.envelope.spans.items;
  sl_wedge *first = &work->wedges[FIRST_WEDGE];
  sl_wedge *end = &work->wedges[END_WEDGE];
  *first = (sl_wedge){.vector = spans[SL_FIRST_SPAN].start.vector};
  *end = (sl_wedge){.vector = spans[SL_END_SPAN].start.vector};
  walk->unused = first + 1;
  walk->head = walk->tail = work->query->queue.items;

  for (bool was_before = false;; edge = next_edge_around(work, edge)) {
    bool is_past = place_in_view(work, edge) & SL_PAST_FIRST_SIDE;
    if (was_before && is_past) break;
    was_before = !is_past;
  }
  // The view ends where a vertex before its last direction is followed by one past it.
  bool was_before = work->query->is_cone &&
                    sl_cross_sign((sl_vec2){0, 0}, first->vector, (sl_vec2){0, 0}, end->vector) > 0;
  for (sl_wedge *wedge = first;; edge = next_edge_around(work, edge)) {
    wedge->link = mesh->links.items[edge];
    wedge->next = end;
    queue_wedge(walk, wedge);
    bool is_past = !(place_in_view(work, edge) & SL_BEFORE_LAST_SIDE);
    if (was_before && is_past) return true;
    if (count_wedges(work) == work->capacity) return false;
    was_before = !is_past;
    wedge = wedge->next = walk->unused++;
    wedge->vertex = &mesh->vertices.items[mesh->ends.items[edge]];
    wedge->vector = sl_sub(*wedge->vertex, walk->eye);
  }
}

// ---- Constraints ----

SL_INLINE const sl_wall *wall_of_constraint(const sl_visibility_query *query, uint32_t constraint) {
  return &query->scene->statics.walls.items[constraint & SL_CONSTRAINT_WALL];
}

SL_INLINE bool constraint_stops_sight(const sl_visibility_query *query, uint32_t constraint) {
  const sl_wall *wall = wall_of_constraint(query, constraint);
  // A one-way wall stops rays that cross it towards its left, so those from its right.
  return sl_filter_admits(&query->filter, wall->layers, wall->id) &&
         (SL_LIKELY(!(wall->tag & SL_WALL_ONE_WAY)) ||
          (constraint & SL_CONSTRAINT_REVERSED && !query->options.only_fixed_walls));
}

// Copies the constraint's wall so that it runs towards larger angles, without a branch.
SL_INLINE void face_wall(sl_wall *facing, const sl_wall *wall, uint32_t constraint) {
  const size_t size = sizeof wall->a;
  size_t swap = constraint & SL_CONSTRAINT_REVERSED ? size : 0;
  memcpy((char *)facing + swap, &wall->a, size);
  memcpy((char *)facing + (swap ^ size), &wall->b, size);
  facing->id = wall->id;
  facing->tag = wall->tag | (~constraint & SL_CONSTRAINT_REVERSED) *
                                (SL_WALL_EYE_ON_LEFT / SL_CONSTRAINT_REVERSED);
}

// Returns the one of two constraints in the same place that is seen, and lists the other's wall.
static uint32_t seen_of_two(sl_visibility_query *query, uint32_t one, uint32_t other) {
  sl_envelope *envelope = &query->builder.envelope;
  bool wins = sl_is_seen_in_tie(query->scene, wall_of_constraint(query, one),
                                wall_of_constraint(query, other));
  uint32_t loser = wins ? other : one;
  envelope->has_ties = true;
  if (SL_BUILDER_RESERVE(&query->builder, envelope->walls, envelope->walls.count + 1))
    face_wall(&envelope->walls.items[envelope->walls.count++], wall_of_constraint(query, loser),
              loser);
  return wins ? one : other;
}

// The constraint that is seen, if any in the stack stops sight.
static uint32_t seen_in_stack(expansion *work, uint32_t rest) {
  const uint32_t *stacks = work->walk.mesh->stacks.items;
  uint32_t best = stacks[rest & SL_CONSTRAINT_WALL];
  do {
    rest = stacks[(rest & SL_CONSTRAINT_WALL) + 1];
    uint32_t top = rest & SL_CONSTRAINT_STACK ? stacks[rest & SL_CONSTRAINT_WALL] : rest;
    if (constraint_stops_sight(work->query, top))
      best = constraint_stops_sight(work->query, best) ? seen_of_two(work->query, top, best) : top;
  } while (++work->looks <= work->most_looks && rest & SL_CONSTRAINT_STACK);
  return best;
}

// Leaves the wedge at the wall that is seen, or else queues it to go on beyond.
SL_INLINE void stop_or_pass(expansion *work, sl_wedge *wedge) {
  uint32_t constraint = (uint32_t)wedge->link;
  if (constraint == SL_CONSTRAINT_FRAME) return;
  if (constraint & SL_CONSTRAINT_STACK) constraint = seen_in_stack(work, constraint);
  sl_link open = sl_open_link(work->walk.mesh, sl_link_exit(wedge->link));
  wedge->link =
      open ^ ((open ^ constraint) & (0 - (sl_link)constraint_stops_sight(work->query, constraint)));
  queue_wedge(&work->walk, wedge);
}

// Joins to the wedge those after it that have reached the same half-edge. Each vertex of a wall
// that lets sight through has split a wedge, and the parts would otherwise go on side by side.
SL_INLINE void join_wedges(sl_wedge *wedge) {
  if (wedge->link == SL_LINK_NOWHERE) return;
  sl_wedge *next = wedge->next;
  for (; next->link == wedge->link && next->next; next = next->next) next->link = SL_LINK_NOWHERE;
  wedge->next = next;
}

// Sends wedges on through the walls that do not stop sight, all together, a wall at a time. Each
// round looks at the wedges that the last one passed on, and at those that have split off since.
static expansion_result pass_open_walls(expansion *work) {
  sl_wedge_walk *walk = &work->walk;
  sl_visibility_query *query = work->query;
  if (!SL_BUILDER_RESERVE(&query->builder, query->passing, work->capacity))
    return EXPANSION_GAVE_UP;
  sl_queued_wedge *passed = query->passing.items;
  size_t count = 0;
  for (sl_wedge *fresh = &work->wedges[FIRST_WEDGE];;) {
    for (; fresh < walk->unused; fresh++) passed[count++].wedge = fresh;
    for (size_t i = 0; i < count && !query->builder.wants_corners; i++)
      join_wedges(passed[i].wedge);
    work->most_looks = FREE_LOOKS + MOST_LOOKS_PER_WEDGE * count_wedges(work);
    for (size_t i = 0; i < count; i++) stop_or_pass(work, passed[i].wedge);
    count = (size_t)(walk->tail - walk->head);
    work->looks += count;
    if (work->looks + MOST_LOOKS_PER_WEDGE * count > work->most_looks) return EXPANSION_GAVE_UP;
    if (!count) return EXPANSION_DONE;
    memcpy(passed, walk->head, count * sizeof *passed);
    expansion_result result = advance_all(work);
    if (result != EXPANSION_DONE) return result;
  }
}

// ---- From wedges to spans ----

// Whether the filter's list names an obstacle that may be in the mesh. Most name only moving ones.
static bool may_ignore_statics(const sl_visibility_query *query) {
  for (size_t i = 0; i < query->filter.ignore_count; i++) {
    const sl_obstacle *obstacle = sl_find_obstacle(query->scene, query->filter.ignore_list[i]);
    if (obstacle && !obstacle->options.moving) return true;
  }
  return false;
}

// Undoes what write_spans has done to the list, and returns false.
static bool forget_spans(sl_envelope *envelope) {
  envelope->spans.items[SL_FIRST_SPAN].wall = SL_RANGE_WALL;
  envelope->spans.items[SL_FIRST_SPAN].next = SL_END_SPAN;
  return false;
}

// Makes the wedges the envelope's spans. Returns false, with the envelope as it was, if one of them
// is at a stack or at a wall that does not stop sight, or if memory runs out.
static bool write_spans(const expansion *work) {
  sl_visibility_query *query = work->query;
  sl_envelope_builder *builder = &query->builder;
  sl_envelope *envelope = &builder->envelope;
  if (!SL_BUILDER_RESERVE(builder, envelope->spans, count_wedges(work)) ||
      !SL_BUILDER_RESERVE(builder, envelope->walls, envelope->walls.count + count_wedges(work)))
    return false;

  // Wedges that end on one wall were parted by a vertex that hides nothing, and become one span,
  // unless a ray through that vertex matters. No constraint has both of these flags, so with them
  // set, the loop below that skips such wedges finds none.
  const uint32_t keeps_apart =
      builder->wants_corners ? SL_CONSTRAINT_STACK | SL_CONSTRAINT_FRAME : 0;
  // Copies, so that they need not be read again after each store.
  const sl_wall *statics = query->scene->statics.walls.items;
  const sl_filter filter = query->filter;
  const bool checks_list = may_ignore_statics(query);

  sl_span *span = &envelope->spans.items[SL_FIRST_SPAN];
  sl_wall *facing = &envelope->walls.items[envelope->walls.count];
  uint32_t wall_count = (uint32_t)envelope->walls.count;
  uint32_t index = SL_FIRST_SPAN;
  for (const sl_wedge *wedge = &work->wedges[FIRST_WEDGE];; index++) {
    uint32_t constraint = (uint32_t)wedge->link;
    span->next = index + 1;
    span->previous = index - 1;
    if (constraint & (SL_CONSTRAINT_FRAME | SL_CONSTRAINT_STACK)) {
      if (constraint & SL_CONSTRAINT_STACK) return forget_spans(envelope);
      span->wall = SL_RANGE_WALL;
    } else {
      const sl_wall *wall = &statics[constraint & SL_CONSTRAINT_WALL];
      if (SL_UNLIKELY(!sl_filter_admits_unless_listed(&filter, wall->layers, wall->id) ||
                      !sl_stops_every_crossing(wall->tag) || checks_list) &&
          !constraint_stops_sight(query, constraint))
        return forget_spans(envelope);
      face_wall(facing++, wall, constraint);
      span->wall = wall_count++;
    }
    do wedge = wedge->next;
    while (SL_UNLIKELY((uint32_t)wedge->link == (constraint | keeps_apart)) && wedge->next);
    if (!wedge->next) break;
    span++;
    span->start.vector = wedge->vector;
    span->start.corner = *wedge->vertex;
    span->start.kind = SL_TO_CORNER;
  }
  query->may_be_open = wall_count - envelope->walls.count < index + 1 - SL_FIRST_SPAN;
  envelope->walls.count = wall_count;
  sl_adopt_spans(builder, index + 1);
  return true;
}

// Leaves the wedges as the query's result, if it takes them and they are the whole view.
static bool hand_over_wedges(const expansion *work) {
  sl_visibility_query *query = work->query;
  const sl_filter filter = query->filter;
  if (!query->options.takes_wedges || sl_has_walls_outside_mesh(query) || may_ignore_statics(query))
    return false;
  const sl_wall *statics = query->scene->statics.walls.items;
  bool all_stop = true;
  for (const sl_wedge *wedge = &work->wedges[FIRST_WEDGE]; wedge < work->walk.unused; wedge++) {
    uint32_t constraint = (uint32_t)wedge->link;
    if (constraint & SL_CONSTRAINT_STACK) return false;
    if (constraint & SL_CONSTRAINT_FRAME) continue;
    const sl_wall *wall = &statics[constraint & SL_CONSTRAINT_WALL];
    all_stop &= sl_filter_admits_unless_listed(&filter, wall->layers, wall->id) &
                sl_stops_every_crossing(wall->tag);
  }
  query->split_wedges = all_stop ? &work->wedges[FIRST_WEDGE + 1] : NULL;
  query->split_count = count_wedges(work) - (FIRST_WEDGE + 1);
  return all_stop;
}

// Most views meet only walls that stop sight, so the spans are written on that assumption first.
static expansion_result try_expansion(expansion *work, uint32_t edge) {
  work->steps = work->looks = 0;
  expansion_result result = start_wedges(work, edge) ? advance_all(work) : EXPANSION_NEEDS_ROOM;
  if (result != EXPANSION_DONE || hand_over_wedges(work) || write_spans(work)) return result;
  result = pass_open_walls(work);
  if (result == EXPANSION_DONE && write_spans(work)) return result;
  work->query->builder.envelope.walls.count = SL_FIRST_ADDED_WALL; // Forgets the ties.
  return result == EXPANSION_DONE ? EXPANSION_GAVE_UP : result;
}

bool sl_expand(sl_visibility_query *query) {
  const sl_statics *statics = &query->scene->statics;
  sl_envelope_builder *builder = &query->builder;
  SL_ASSERT(builder->envelope.walls.count == SL_FIRST_ADDED_WALL);
  if (!sl_is_mesh_worth_crossing(statics)) return false;
  const sl_vec2 eye = builder->envelope.eye;
  expansion work = {
      .walk = {.mesh = &statics->mesh, .eye = eye, .reach_squared = sl_reach_squared(query)},
      .query = query};
  unsigned on_edges;
  uint32_t triangle = sl_locate_in_mesh(query->scene, eye, &on_edges);
  work.walk.notes_sides = query->options.only_fixed_walls ? builder : NULL;
  builder->is_on_wall = work.is_on_edge = on_edges != 0;
  // If the wedges outgrow their array, start again with a larger one, which later queries keep.
  for (size_t needed = FEWEST_WEDGES;; needed = 4 * work.capacity) {
    if (!SL_BUILDER_RESERVE(builder, query->wedges, needed) ||
        !SL_BUILDER_RESERVE(builder, query->queue, 2 * query->wedges.capacity))
      return false;
    work.wedges = query->wedges.items;
    work.capacity = query->wedges.capacity;
    expansion_result result = try_expansion(&work, triangle + sl_lowest_bit(~on_edges));
    if (result != EXPANSION_NEEDS_ROOM) return result == EXPANSION_DONE;
  }
}
