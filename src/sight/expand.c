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
  sl_wedge *wedges;
  sl_stride *head, *tail;   // Of the queue of wedges that have not reached a face.
  uint32_t count, capacity; // Of wedges. The queue has room for twice as many.
  double doubt;             // No cross product of two directions within the mesh is off by more.
  double range_squared;
} expansion;

// The sign of cross(the wedge's first edge, p - eye).
SL_INLINE int side_of_wedge(const expansion *work, const sl_wedge *wedge, sl_vec2 p) {
  if (wedge->corner == SL_NONE)
    return sl_cross_sign((sl_vec2){0, 0}, wedge->direction, work->eye, p);
  return sl_orient(work->eye, work->mesh->corners.items[wedge->corner], p);
}

SL_INLINE int64_t sign_mask_of(double value) {
  int64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits >> 63;
}

// As sl_stride.way. For a face, the corner means nothing.
SL_INLINE uint64_t way_through(const uint32_t *words, uint32_t link) {
  return (uint64_t)words[link & ~(uint32_t)((int32_t)link >> 31)] << 32 | link;
}

// Queues the wedge at its link, unless that is a face.
SL_INLINE void queue_wedge(expansion *work, uint32_t index, bool is_at_face) {
  *work->tail = (sl_stride){way_through(work->mesh->words.items, work->wedges[index].link), index};
  work->tail += !is_at_face;
}

// Whether the line of the portal's side, and so all behind it, is out of range.
SL_INLINE bool is_out_of_range(const expansion *work, uint32_t portal) {
  const uint32_t *words = work->mesh->words.items;
  const sl_vec2 *corners = work->mesh->corners.items;
  sl_vec2 one = corners[words[portal + 1]];
  sl_vec2 side = sl_sub(corners[words[portal % 4 ? portal - 1 : portal + 2]], one);
  sl_vec2 to_one = sl_sub(one, work->eye);
  double left = to_one.x * side.y;
  double gap = fabs(left - to_one.y * side.x) - 4 * SL_CROSS_ERROR * fabs(left);
  return gap * fabs(gap) > work->range_squared * sl_dot(side, side);
}

#define SL_KERNEL "sight/expand_kernel.h"
#include "base/each_target.h"

// Runs the queued wedges to their faces. False if there is no room for more wedges.
static bool advance_all(expansion *work) {
  sl_stride *queue = work->survey->queue.items;
  while (work->head != work->tail) {
    // A step adds at most one wedge, and two to the queue.
    size_t steps = (work->capacity - work->count) / 2;
    if (steps < 16) return false;
    SL_DISPATCH(take_steps)(work, steps);
    size_t waiting = (size_t)(work->tail - work->head);
    if (waiting) memmove(queue, work->head, waiting * sizeof *queue);
    work->head = queue;
    work->tail = queue + waiting;
  }
  return true;
}

// ---- Starting ----

// The sides around the eye: those of its triangle, or of all that meet where it is. Each is named
// by its link's word.
static uint32_t side_after(uint32_t side) { return side % 4 == 2 ? side - 2 : side + 1; }

static uint32_t side_corner(const expansion *work, uint32_t side) {
  return work->mesh->words.items[side - SL_TRIANGLE_LINKS];
}

static sl_vec2 side_end(const expansion *work, uint32_t side) {
  return work->mesh->corners.items[side_corner(work, side)];
}

// Skips the sides that the eye is on, by going through them.
static uint32_t next_side_around(const expansion *work, uint32_t side) {
  sl_vec2 corner = side_end(work, side);
  side = side_after(side);
  while (work->survey->is_on_outline && sl_orient(work->eye, corner, side_end(work, side)) == 0)
    side = sl_mesh_through(work->mesh, work->mesh->words.items[side]) + SL_TRIANGLE_LINKS;
  return side;
}

static void start_wedge(expansion *work, uint32_t index, uint32_t side) {
  uint32_t link = work->mesh->words.items[side];
  work->wedges[index].link = link;
  work->wedges[index].next = SL_SPAN_LAST;
  queue_wedge(work, index, link & SL_MESH_FACE);
}

// Makes a wedge for each side between the horizon's first edge and its last.
static bool start_wedges(expansion *work, uint32_t side) {
  const sl_span *spans = work->survey->horizon.spans.items;
  sl_wedge *first = &work->wedges[SL_SPAN_FIRST];
  sl_wedge *last = &work->wedges[SL_SPAN_LAST];
  *first = (sl_wedge){.direction = spans[SL_SPAN_FIRST].start.direction, .corner = SL_NONE};
  *last = (sl_wedge){.direction = spans[SL_SPAN_LAST].start.direction, .corner = SL_NONE};
  work->count = 2;
  work->head = work->tail = work->survey->queue.items;

  for (bool was_before = false;; side = next_side_around(work, side)) {
    bool is_past = side_of_wedge(work, first, side_end(work, side)) > 0;
    if (was_before && is_past) break;
    was_before = !is_past;
  }
  bool may_end =
      sl_cross_sign((sl_vec2){0, 0}, first->direction, (sl_vec2){0, 0}, last->direction) > 0;
  for (uint32_t index = SL_SPAN_FIRST;; side = next_side_around(work, side)) {
    start_wedge(work, index, side);
    bool is_past = side_of_wedge(work, last, side_end(work, side)) >= 0;
    if (may_end && is_past) return true;
    if (work->count == work->capacity - 1) return false;
    may_end = !is_past;
    index = work->wedges[index].next = work->count++;
    work->wedges[index].direction = sl_sub(side_end(work, side), work->eye);
    work->wedges[index].corner = side_corner(work, side);
  }
}

// ---- From wedges to spans ----

SL_INLINE bool face_blocks(const sl_survey *survey, const sl_face *face, const sl_wall *wall) {
  // A one-way wall stops rays that cross it towards its left, so those from its right.
  return sl_filter_admits(&survey->filter, wall->layers, wall->id) &
         (!(wall->tag & SL_WALL_ONE_WAY) | ((face->wall & SL_FACE_REVERSED) != 0));
}

// Of the walls stacked here, the one that is seen; NULL if none stops sight.
static const sl_face *face_seen(const sl_survey *survey, const sl_face *face) {
  const sl_wall *walls = survey->scene->settled.walls.items;
  const sl_face *best = NULL;
  do {
    const sl_wall *wall = &walls[face->wall & SL_FACE_WALL];
    if (face_blocks(survey, face, wall) &&
        (!best || sl_wall_outranks(survey->scene, wall, &walls[best->wall & SL_FACE_WALL])))
      best = face;
  } while (face++->wall & SL_FACE_STACKED);
  return best;
}

typedef enum expansion_result {
  EXPANSION_DONE,
  EXPANSION_NEEDS_ROOM,
  EXPANSION_IN_VAIN
} expansion_result;

// Leaves the wedge's link at the face that is seen, or else queues it to go on beyond.
SL_INLINE void pass_open_face(expansion *work, uint32_t index) {
  sl_wedge *wedge = &work->wedges[index];
  if (wedge->link == SL_MESH_FACE) return;
  const sl_face *faces = work->mesh->faces.items;
  const sl_face *top = &faces[wedge->link ^ SL_MESH_FACE];
  const sl_face *face = top;
  bool blocks = face_blocks(work->survey, top,
                            &work->survey->scene->settled.walls.items[top->wall & SL_FACE_WALL]);
  if (top->wall & SL_FACE_STACKED) {
    face = face_seen(work->survey, top);
    blocks = face != NULL;
  }
  wedge->link = blocks ? (uint32_t)(face - faces) | SL_MESH_FACE : top->beyond;
  queue_wedge(work, index, blocks);
}

// Sends wedges on through the walls that are gone or filtered out, all together, a wall at a time.
static expansion_result pass_open_faces(expansion *work) {
  sl_stride *sent = work->survey->queue.items + 2 * (size_t)work->capacity;
  size_t sent_count = 1;
  size_t passes = 0;
  sent[0].wedge = SL_SPAN_FIRST;
  for (uint32_t checked = SL_SPAN_LAST + 1;;) {
    for (size_t i = 0; i < sent_count; i++) pass_open_face(work, sent[i].wedge);
    for (; checked < work->count; checked++) pass_open_face(work, checked);
    sent_count = (size_t)(work->tail - work->head);
    if (!sent_count) return EXPANSION_DONE;
    passes += sent_count;
    if (passes > 256 + 12 * (work->count - sent_count)) return EXPANSION_IN_VAIN;
    memcpy(sent, work->head, sent_count * sizeof *sent);
    if (!advance_all(work)) return EXPANSION_NEEDS_ROOM;
  }
}

// Writes the finished wedges as spans, in order. Wedges that end on the same face were only parted
// by the corner of a wall that is gone, and become one span again.
static void write_spans(const expansion *work) {
  sl_survey *survey = work->survey;
  const sl_horizon *horizon = &survey->horizon;
  const sl_face *faces = work->mesh->faces.items;
  const sl_wall *walls = survey->scene->settled.walls.items;
  const sl_vec2 *corners = work->mesh->corners.items;
  const sl_wedge *wedges = work->wedges;
  sl_span *spans = horizon->spans.items;
  sl_seen *seen = horizon->walls.items;
  uint32_t kept = SL_SEEN_FIXED;
  uint32_t count = SL_SPAN_LAST + 1;
  uint32_t link = SL_NONE;
  for (const sl_wedge *wedge = wedges; wedge != &wedges[SL_SPAN_LAST];
       wedge = &wedges[wedge->next]) {
    if (SL_UNLIKELY(wedge->link == link) && !survey->wants_needles) continue;
    sl_span *span = spans;
    if (SL_LIKELY(wedge != wedges)) {
      span = &spans[count++];
      span->start.direction = wedge->direction;
      span->start.corner = corners[wedge->corner];
      span->start.kind = SL_BEARING_CORNER;
    }
    link = wedge->link;
    uint32_t face = faces[link ^ SL_MESH_FACE].wall;
    const sl_wall *wall = &walls[face & SL_FACE_WALL];
    size_t flip = face & SL_FACE_REVERSED ? sizeof wall->a : 0;
    memcpy((char *)&seen[kept].wall + flip, &wall->a, sizeof wall->a);
    memcpy((char *)&seen[kept].wall + sizeof wall->a - flip, &wall->b, sizeof wall->b);
    memcpy((char *)&seen[kept].wall + offsetof(sl_wall, id),
           (const char *)wall + offsetof(sl_wall, id), sizeof *wall - offsetof(sl_wall, id));
    span->wall = link == SL_MESH_FACE ? SL_SEEN_RANGE : kept;
    kept += link != SL_MESH_FACE;
    span->next = count;
  }
  survey->late_span = count > SL_SPAN_LAST + 1 ? count - 1 : SL_SPAN_FIRST;
  spans[survey->late_span].next = SL_SPAN_LAST;
  survey->has_opening = kept - SL_SEEN_FIXED < count - 1;
  survey->horizon.walls.count = kept;
  survey->horizon.spans.count = survey->span_count = count;
}

static expansion_result try_expansion(expansion *work, uint32_t side) {
  const sl_survey *survey = work->survey;
  if (!start_wedges(work, side) || !advance_all(work)) return EXPANSION_NEEDS_ROOM;
  if (sl_all_settled_stop(&survey->scene->settled, &survey->filter) && !work->mesh->has_stacks)
    return EXPANSION_DONE;
  return pass_open_faces(work);
}

bool sl_expand(sl_survey *survey) {
  const sl_settled *settled = &survey->scene->settled;
  if (settled->passable_count > settled->run_count - settled->run_count / 4) return false;
  expansion work = {.survey = survey, .mesh = &settled->mesh, .eye = survey->horizon.eye};
  sl_box frame = work.mesh->frame;
  double size = sl_magnitude(sl_sub(frame.max, frame.min));
  work.doubt = 2 * SL_CROSS_ERROR * size * sl_max(size, 1);
  work.range_squared = survey->horizon.walls.items[SL_SEEN_RANGE].farthest;
  unsigned on_sides;
  uint32_t start = work.mesh->starts.items[sl_grid_cell_near(&settled->grid, work.eye)];
  uint32_t triangle = sl_mesh_locate(work.mesh, start, work.eye, &on_sides);
  survey->is_on_outline = on_sides != 0;
  // When the wedges outgrow their room, start again with more: a warm survey never does.
  for (work.capacity = survey->queue.count ? (uint32_t)survey->queue.count : 512;;
       work.capacity *= 4) {
    if (!SL_SURVEY_RESERVE(survey, wedges, work.capacity) ||
        !SL_SURVEY_RESERVE(survey, queue, 3 * (size_t)work.capacity) ||
        !SL_SURVEY_RESERVE(survey, horizon.spans, work.capacity) ||
        !SL_SURVEY_RESERVE(survey, horizon.walls, work.capacity + SL_SEEN_FIXED))
      return false;
    survey->queue.count = work.capacity;
    work.wedges = survey->wedges.items;

    expansion_result result =
        try_expansion(&work, triangle + SL_TRIANGLE_LINKS + sl_lowest_bit(~on_sides));
    if (result == EXPANSION_DONE) write_spans(&work);
    if (result != EXPANSION_NEEDS_ROOM) return result == EXPANSION_DONE;
  }
}
