// Triangular expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, Efficient Computation of
// Visibility Polygons, 2014). The view starts as a few wedges, and each crosses triangles,
// splitting at the corners that it meets, until it reaches a wall.
//
// Wedges take turns, a triangle at a time, and a step has no branch to mispredict. Steps of
// different wedges do not depend on each other, so the processor overlaps them.
#include "base/lanes.h"
#include "sight/survey.h"

typedef struct expansion {
  sl_survey *survey;
  const sl_mesh *mesh;
  sl_vec2 eye;
  sl_wedge *wedges, *unused; // The first two are the horizon's first and last.
  sl_stride *head, *tail;    // Of the queue of wedges that have not reached a face.
  size_t capacity;           // Of wedges. The queue has room for three times as many.
  size_t steps;              // Taken so far, by all wedges.
  double range_squared;
} expansion;

typedef enum expansion_result {
  EXPANSION_DONE,
  EXPANSION_NEEDS_ROOM,
  EXPANSION_IN_VAIN
} expansion_result;

// Along a row of corners, every wedge may cross the same long fan of slivers. The trees then cost
// less, so the steps are reviewed at intervals, and must not outrun the wedges.
enum { STEPS_PER_REVIEW = 1 << 12, MOST_STEPS_PER_WEDGE = 40 };

// The sign of cross(the wedge's first edge, p - eye).
SL_INLINE int side_of_wedge_exactly(const expansion *work, const sl_wedge *wedge, sl_vec2 p) {
  if (!wedge->corner) return sl_cross_sign((sl_vec2){0, 0}, wedge->direction, work->eye, p);
  return sl_orient(work->eye, *wedge->corner, p);
}

// Bit 0: the corner is past the wedge's first edge. Bit 1: it is before the next wedge's.
static SL_NOINLINE unsigned place_in_wedge(const expansion *work, const sl_wedge *wedge,
                                           const sl_wedge *next, const sl_vec2 *corner) {
  return (unsigned)(side_of_wedge_exactly(work, wedge, *corner) > 0) |
         (unsigned)(side_of_wedge_exactly(work, next, *corner) < 0) << 1;
}

// As place_in_wedge, for the horizon's first and last edges.
SL_INLINE unsigned place_in_horizon(const expansion *work, uint32_t side) {
  const sl_vec2 *corner = &work->mesh->vertices.items[work->mesh->ends.items[side]];
  const sl_wedge *edges = work->wedges;
  sl_vec2 offset = sl_sub(*corner, work->eye);
  double past_first = sl_cross(edges[SL_SPAN_FIRST].direction, offset);
  double before_last = sl_cross(offset, edges[SL_SPAN_LAST].direction);
  if (SL_UNLIKELY(sl_min(fabs(past_first), fabs(before_last)) <= work->mesh->cross_error))
    return place_in_wedge(work, &edges[SL_SPAN_FIRST], &edges[SL_SPAN_LAST], corner);
  return (unsigned)(past_first > 0) | (unsigned)(before_last > 0) << 1;
}

// Queues the wedge if its link is open.
SL_INLINE void queue_wedge(expansion *work, sl_wedge *wedge) {
  *work->tail = (sl_stride){wedge->link, wedge};
  work->tail += wedge->link >> 63;
}

// Whether the line of the portal's side, and so all behind it, is out of range.
SL_INLINE bool is_out_of_range(const expansion *work, uint32_t portal) {
  sl_vec2 one = sl_edge_end(work->mesh, sl_next_edge(portal));
  sl_vec2 side = sl_sub(sl_edge_end(work->mesh, sl_previous_edge(portal)), one);
  sl_vec2 to_one = sl_sub(one, work->eye);
  double left = to_one.x * side.y;
  double gap = fabs(left - to_one.y * side.x) - 4 * SL_CROSS_ERROR * fabs(left);
  return gap * fabs(gap) > work->range_squared * sl_dot(side, side);
}

// All that a step reads of what steps write. It is loaded before the step ahead stores anything,
// since the processor would otherwise wait to learn where those stores go.
typedef struct wedge_in_step {
  sl_link link;
  sl_wedge *wedge, *next;
  sl_vec2 first_edge, last_edge;
} wedge_in_step;

SL_INLINE wedge_in_step load_wedge(const sl_stride *stride) {
  sl_wedge *wedge = stride->wedge;
  return (wedge_in_step){stride->link, wedge, wedge->next, wedge->direction,
                         wedge->next->direction};
}

// What the steps use of an expansion, to be kept in registers.
typedef struct stepper {
  const sl_link *links;
  const sl_vec2 *corners;
  sl_vec2 eye;
  double doubt;
  sl_stride *tail;
  sl_wedge *unused;
} stepper;

// Takes the wedge across its triangle. `takes_first` and `takes_last` are masks for the two exits.
// The far half is written whether or not there is a split, and counted only if there is.
SL_INLINE void send_wedge_on(stepper *at, wedge_in_step now, sl_vec2 to_apex, uint64_t takes_first,
                             uint64_t takes_last) {
  uint64_t splits = takes_first & takes_last;
  uint32_t portal = sl_link_exit(now.link);
  sl_link far_link = at->links[sl_next_edge(portal)];
  sl_link link = far_link ^ ((far_link ^ at->links[portal]) & takes_first);
  sl_wedge *far = at->unused;
  *far = (sl_wedge){to_apex, now.next, far_link, &at->corners[(uint32_t)now.link]};
  now.wedge->link = link;
  now.wedge->next =
      (sl_wedge *)((char *)now.next + (((char *)far - (char *)now.next) & (ptrdiff_t)splits));
  *at->tail = (sl_stride){link, now.wedge};
  at->tail += link >> 63;
  *at->tail = (sl_stride){far_link, far};
  at->tail += (far_link & splits) >> 63;
  at->unused = (sl_wedge *)((char *)far + (sizeof *far & splits));
}

SL_INLINE void cross_triangle(const expansion *work, stepper *at, wedge_in_step now) {
  const sl_vec2 *apex = &at->corners[(uint32_t)now.link];
  sl_vec2 to_apex = sl_sub(*apex, at->eye);
  double to_first = sl_cross(to_apex, now.first_edge);
  double from_last = sl_cross(now.last_edge, to_apex);
  uint64_t takes_first = (uint64_t)sl_sign_mask(to_first);
  uint64_t takes_last = (uint64_t)sl_sign_mask(from_last);
  if (SL_UNLIKELY(sl_min(fabs(to_first), fabs(from_last)) <= at->doubt)) {
    unsigned place = place_in_wedge(work, now.wedge, now.next, apex);
    takes_first = 0 - (uint64_t)(place & 1);
    takes_last = 0 - (uint64_t)(place >> 1);
  }
  send_wedge_on(at, now, to_apex, takes_first, takes_last);
}

// Takes up to `steps` queued wedges, of which there is one at least, across one triangle each.
SL_INLINE void step_wedges(expansion *work, size_t steps, bool has_range) {
  const sl_mesh *mesh = work->mesh;
  stepper at = {mesh->links.items, mesh->vertices.items, sl_load_point(work->eye),
                mesh->cross_error, work->tail,           work->unused};
  sl_stride *head = work->head;
  const sl_stride *stop = head + steps;
  for (wedge_in_step coming = load_wedge(head);;) {
    wedge_in_step now = coming;
    bool is_alone = ++head == at.tail;
    if (SL_LIKELY(!is_alone)) coming = load_wedge(head);
    if (has_range && is_out_of_range(work, sl_link_exit(now.link)))
      now.wedge->link = SL_CONSTRAINT_FRAME;
    else cross_triangle(work, &at, now);
    if (SL_UNLIKELY(head == stop)) break;
    if (SL_LIKELY(!is_alone)) continue;
    if (head == at.tail) break;
    coming = load_wedge(head);
  }
  work->head = head;
  work->tail = at.tail;
  work->unused = at.unused;
}

#define SL_KERNEL "sight/expand_kernel.h"
#include "base/each_target.h"

// Runs the queued wedges to their faces.
static expansion_result advance_all(expansion *work) {
  sl_stride *queue = work->survey->queue.items;
  while (work->head != work->tail) {
    // A step adds at most one wedge, and two to the queue.
    size_t steps = (size_t)(work->wedges + work->capacity - work->unused) / 2;
    if (steps < 16) return EXPANSION_NEEDS_ROOM;
    size_t until_review = STEPS_PER_REVIEW - work->steps % STEPS_PER_REVIEW;
    const sl_stride *first = work->head;
    SL_DISPATCH(take_steps)(work, steps < until_review ? steps : until_review);
    work->steps += (size_t)(work->head - first);
    if (work->steps % STEPS_PER_REVIEW == 0 &&
        work->steps / MOST_STEPS_PER_WEDGE > (size_t)(work->unused - work->wedges))
      return EXPANSION_IN_VAIN;
    size_t waiting = (size_t)(work->tail - work->head);
    if (waiting) memmove(queue, work->head, waiting * sizeof *queue);
    work->head = queue;
    work->tail = queue + waiting;
  }
  return EXPANSION_DONE;
}

// ---- Starting ----

// The sides around the eye: those of its triangle, or of all that meet where it is. Each is named
// by its link's slot.
static sl_vec2 side_end(const expansion *work, uint32_t side) {
  return sl_edge_end(work->mesh, side);
}

// Skips the sides that the eye is on, by going through them.
static uint32_t next_side_off_eye(const expansion *work, uint32_t side) {
  sl_vec2 corner = side_end(work, side);
  side = sl_next_edge(side);
  while (sl_orient(work->eye, corner, side_end(work, side)) == 0)
    side = sl_link_exit(work->mesh->links.items[side]);
  return side;
}

SL_INLINE uint32_t next_side_around(const expansion *work, uint32_t side) {
  return work->survey->is_on_outline ? next_side_off_eye(work, side) : sl_next_edge(side);
}

// Makes a wedge for each side between the horizon's first edge and its last.
static bool start_wedges(expansion *work, uint32_t side) {
  const sl_mesh *mesh = work->mesh;
  const sl_span *spans = work->survey->horizon.spans.items;
  sl_wedge *first = &work->wedges[SL_SPAN_FIRST];
  sl_wedge *last = &work->wedges[SL_SPAN_LAST];
  *first = (sl_wedge){.direction = spans[SL_SPAN_FIRST].start.direction};
  *last = (sl_wedge){.direction = spans[SL_SPAN_LAST].start.direction};
  work->unused = last + 1;
  work->head = work->tail = work->survey->queue.items;

  for (bool was_before = false;; side = next_side_around(work, side)) {
    bool is_past = place_in_horizon(work, side) & 1;
    if (was_before && is_past) break;
    was_before = !is_past;
  }
  bool may_end = work->survey->is_cone && sl_cross_sign((sl_vec2){0, 0}, first->direction,
                                                        (sl_vec2){0, 0}, last->direction) > 0;
  for (sl_wedge *wedge = first;; side = next_side_around(work, side)) {
    wedge->link = mesh->links.items[side];
    wedge->next = last;
    queue_wedge(work, wedge);
    bool is_past = !(place_in_horizon(work, side) & 2);
    if (may_end && is_past) return true;
    if (work->unused == work->wedges + work->capacity) return false;
    may_end = !is_past;
    wedge = wedge->next = work->unused++;
    wedge->corner = &mesh->vertices.items[mesh->ends.items[side]];
    wedge->direction = sl_sub(*wedge->corner, work->eye);
  }
}

// ---- Walls that let sight through ----

SL_INLINE const sl_wall *wall_of_face(const sl_survey *survey, uint32_t face) {
  return &survey->scene->statics.walls.items[face & SL_CONSTRAINT_WALL];
}

SL_INLINE bool face_blocks(const sl_survey *survey, uint32_t face) {
  const sl_wall *wall = wall_of_face(survey, face);
  // A one-way wall stops rays that cross it towards its left, so those from its right.
  return sl_filter_admits(&survey->filter, wall->layers, wall->id) &
         (!(wall->tag & SL_WALL_ONE_WAY) | ((face & SL_CONSTRAINT_REVERSED) != 0));
}

// The face that is seen, if any stops sight.
static uint32_t face_seen_in_stack(const sl_survey *survey, uint32_t rest) {
  const uint32_t *stacks = survey->scene->statics.mesh.stacks.items;
  uint32_t best = stacks[rest & SL_CONSTRAINT_WALL];
  do {
    rest = stacks[(rest & SL_CONSTRAINT_WALL) + 1];
    uint32_t face = rest & SL_CONSTRAINT_STACK ? stacks[rest & SL_CONSTRAINT_WALL] : rest;
    if (face_blocks(survey, face) &&
        (!face_blocks(survey, best) ||
         sl_wall_outranks(survey->scene, wall_of_face(survey, face), wall_of_face(survey, best))))
      best = face;
  } while (rest & SL_CONSTRAINT_STACK);
  return best;
}

// Leaves the wedge at the face that is seen, or else queues it to go on beyond.
SL_INLINE void pass_open_face(expansion *work, sl_wedge *wedge) {
  uint32_t face = (uint32_t)wedge->link;
  if (face == SL_CONSTRAINT_FRAME) return;
  if (face & SL_CONSTRAINT_STACK) face = face_seen_in_stack(work->survey, face);
  sl_link open = sl_open_link(work->mesh, sl_link_exit(wedge->link));
  wedge->link = open ^ ((open ^ face) & (0 - (sl_link)face_blocks(work->survey, face)));
  queue_wedge(work, wedge);
}

// Joins to the wedge those after it that have reached the same face. Each corner of a wall that is
// gone has split a wedge, and the parts would otherwise go on side by side.
SL_INLINE void join_wedges(sl_wedge *wedge) {
  if (wedge->link == SL_CONSTRAINT_FRAME) return;
  sl_wedge *next = wedge->next;
  for (; next->link == wedge->link && next->next; next = next->next)
    next->link = SL_CONSTRAINT_FRAME;
  wedge->next = next;
}

// Sends wedges on through the walls that are gone or filtered out, all together, a wall at a time.
static expansion_result pass_open_faces(expansion *work) {
  sl_stride *sent = work->survey->queue.items + 2 * work->capacity;
  size_t sent_count = 1;
  size_t passes = 0;
  sent[0].wedge = &work->wedges[SL_SPAN_FIRST];
  for (sl_wedge *checked = &work->wedges[SL_SPAN_LAST + 1];;) {
    if (!work->survey->wants_needles) {
      for (size_t i = 0; i < sent_count; i++) join_wedges(sent[i].wedge);
      for (sl_wedge *wedge = checked; wedge < work->unused; wedge++) join_wedges(wedge);
    }
    for (size_t i = 0; i < sent_count; i++) pass_open_face(work, sent[i].wedge);
    for (; checked < work->unused; checked++) pass_open_face(work, checked);
    sent_count = (size_t)(work->tail - work->head);
    if (!sent_count) return EXPANSION_DONE;
    passes += sent_count;
    if (passes > 256 + 12 * ((size_t)(work->unused - work->wedges) - sent_count))
      return EXPANSION_IN_VAIN;
    memcpy(sent, work->head, sent_count * sizeof *sent);
    expansion_result result = advance_all(work);
    if (result != EXPANSION_DONE) return result;
  }
}

// ---- From wedges to spans ----

// Copies the face's wall so that it runs towards larger angles, without a branch.
SL_INLINE void copy_face(sl_wall *copy, const sl_wall *wall, uint32_t face) {
  const size_t size = sizeof wall->a;
  size_t flip = face & SL_CONSTRAINT_REVERSED ? size : 0;
  memcpy((char *)copy + flip, &wall->a, size);
  memcpy((char *)copy + (flip ^ size), &wall->b, size);
  memcpy((char *)copy + 2 * size, (const char *)wall + 2 * size, sizeof *wall - 2 * size);
}

// Wedges that end on the same face were only parted by a corner that hides nothing, and become one
// span again, unless a lone ray might meet that corner.
static void write_spans(const expansion *work) {
  sl_survey *survey = work->survey;
  const sl_wall *walls = survey->scene->statics.walls.items;
  const sl_wedge *wedge = &work->wedges[SL_SPAN_FIRST];
  const uint32_t never_same = survey->wants_needles ? SL_CONSTRAINT_STACK : 0;
  sl_span *spans = survey->horizon.spans.items;
  sl_seen *seen = survey->horizon.walls.items;
  sl_span *span = &spans[SL_SPAN_FIRST];
  sl_span *unused = &spans[SL_SPAN_LAST + 1];
  uint32_t count = SL_SPAN_LAST + 1;
  uint32_t kept = SL_SEEN_FIXED;
  for (seen += kept;; span = unused++, count++) {
    uint32_t face = (uint32_t)wedge->link;
    span->wall = SL_SEEN_RANGE;
    span->next = count;
    if (face != SL_CONSTRAINT_FRAME) {
      copy_face(&seen++->wall, &walls[face & SL_CONSTRAINT_WALL], face);
      span->wall = kept++;
    }
    do wedge = wedge->next;
    while (SL_UNLIKELY((uint32_t)wedge->link == (face | never_same)) && wedge->next);
    if (!wedge->next) break;
    unused->start.direction = wedge->direction;
    unused->start.corner = *wedge->corner;
    unused->start.kind = SL_BEARING_CORNER;
  }
  span->next = SL_SPAN_LAST;
  survey->late_span = (uint32_t)(span - spans);
  survey->has_opening = kept - SL_SEEN_FIXED < count - 1;
  survey->horizon.walls.count = kept;
  survey->horizon.spans.count = survey->span_count = count;
}

static expansion_result try_expansion(expansion *work, uint32_t side) {
  const sl_survey *survey = work->survey;
  work->steps = 0;
  expansion_result result = start_wedges(work, side) ? advance_all(work) : EXPANSION_NEEDS_ROOM;
  if (result != EXPANSION_DONE) return result;
  if (sl_all_statics_block(&survey->scene->statics, &survey->filter) && !work->mesh->stacks.count)
    return EXPANSION_DONE;
  return pass_open_faces(work);
}

bool sl_expand(sl_survey *survey) {
  const sl_statics *statics = &survey->scene->statics;
  if (sl_most_statics_are_passable(statics)) return false;
  expansion work = {.survey = survey, .mesh = &statics->mesh, .eye = survey->horizon.eye};
  work.range_squared = survey->horizon.walls.items[SL_SEEN_RANGE].farthest;
  unsigned on_sides;
  uint32_t start = sl_mesh_start_near(work.mesh, &statics->grid, work.eye);
  uint32_t triangle = sl_mesh_locate(work.mesh, start, work.eye, &on_sides);
  survey->is_on_outline = on_sides != 0;
  // When the wedges outgrow their room, start again with more: a warm survey never does.
  for (work.capacity = survey->queue.count ? survey->queue.count : 512;; work.capacity *= 4) {
    if (!SL_SURVEY_RESERVE(survey, wedges, work.capacity) ||
        !SL_SURVEY_RESERVE(survey, queue, 3 * work.capacity) ||
        !SL_SURVEY_RESERVE(survey, horizon.spans, work.capacity) ||
        !SL_SURVEY_RESERVE(survey, horizon.walls, work.capacity + SL_SEEN_FIXED))
      return false;
    survey->queue.count = work.capacity;
    work.wedges = survey->wedges.items;

    expansion_result result = try_expansion(&work, triangle + sl_lowest_bit(~on_sides));
    if (result == EXPANSION_DONE) write_spans(&work);
    if (result != EXPANSION_NEEDS_ROOM) return result == EXPANSION_DONE;
  }
}
