// Triangular expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, Efficient Computation of
// Visibility Polygons, 2014). The view starts as a few wedges, and each crosses triangles,
// splitting at the corners that it meets, until it reaches a wall.
//
// Wedges take turns, a triangle at a time, and a step has no branch to mispredict. Steps of
// different wedges do not depend on each other, so the processor overlaps them.
#include "sight/survey.h"

typedef struct expansion {
  sl_survey *survey;
  const sl_mesh *mesh;
  sl_vec2 eye;
  sl_wedge *wedges;
  uint32_t *queue;          // A ring of wedges that have not reached a face.
  uint32_t count, capacity; // The capacity is a power of two, and the ring's too.
  uint32_t queued;
} expansion;

// The sign of cross(the wedge's first edge, p - eye).
static int side_of_wedge(const expansion *work, const sl_wedge *wedge, sl_vec2 p) {
  if (wedge->corner == SL_NONE)
    return sl_cross_sign((sl_vec2){0, 0}, wedge->direction, work->eye, p);
  return sl_orient(work->eye, work->mesh->corners.items[wedge->corner], p);
}

// Bit 0: the apex is past the wedge's first edge. Bit 1: it is before its last.
static SL_NOINLINE unsigned place_apex_exactly(const expansion *work, const sl_wedge *wedge,
                                               sl_vec2 apex) {
  return (unsigned)(side_of_wedge(work, wedge, apex) > 0) |
         (unsigned)(side_of_wedge(work, &work->wedges[wedge->next], apex) < 0) << 1;
}

// Whether the line of the portal's side, and so all behind it, is out of range.
SL_INLINE bool is_out_of_range(const expansion *work, uint32_t portal, double range_squared) {
  const uint32_t *words = work->mesh->words.items;
  const sl_vec2 *corners = work->mesh->corners.items;
  sl_vec2 one = corners[words[portal + 1]];
  sl_vec2 side = sl_sub(corners[words[portal % 4 ? portal - 1 : portal + 2]], one);
  sl_vec2 to_one = sl_sub(one, work->eye);
  double left = to_one.x * side.y;
  double gap = fabs(left - to_one.y * side.x) - 4 * SL_CROSS_ERROR * fabs(left);
  return gap * fabs(gap) > range_squared * sl_dot(side, side);
}

// Runs the queued wedges to their faces. False if there is no room for more wedges.
SL_INLINE bool advance_wedges(expansion *work, bool has_range) {
  const uint32_t *words = work->mesh->words.items;
  const sl_vec2 *corners = work->mesh->corners.items;
  const sl_vec2 eye = work->eye;
  const double range_squared = work->survey->horizon.walls.items[SL_SEEN_RANGE].farthest;
  const uint32_t mask = work->capacity - 1;
  sl_wedge *wedges = work->wedges;
  uint32_t *queue = work->queue;
  uint32_t count = work->count;
  for (uint32_t head = 0, tail = work->queued; head != tail; head++) {
    if (SL_UNLIKELY(count == mask)) return false;
    uint32_t index = queue[head & mask];
    sl_wedge *wedge = &wedges[index];
    uint32_t portal = wedge->link;
    if (has_range && is_out_of_range(work, portal, range_squared)) {
      wedge->link = SL_MESH_FACE;
      continue;
    }
    uint32_t next = wedge->next;
    uint32_t apex = words[portal];
    sl_vec2 to_apex = sl_sub(corners[apex], eye);
    double first_part = wedge->direction.x * to_apex.y;
    double last_part = wedges[next].direction.y * to_apex.x;
    double past_first = first_part - wedge->direction.y * to_apex.x;
    double before_last = last_part - wedges[next].direction.x * to_apex.y;
    uint32_t takes_first = past_first > 0;
    uint32_t takes_last = before_last > 0;
    if (SL_UNLIKELY(fabs(past_first) < 2 * SL_CROSS_ERROR * fabs(first_part) ||
                    fabs(before_last) < 2 * SL_CROSS_ERROR * fabs(last_part))) {
      unsigned place = place_apex_exactly(work, wedge, corners[apex]);
      takes_first = place & 1;
      takes_last = place >> 1;
    }
    // Write the far half whether or not there is a split, and count it only if there is.
    uint32_t splits = takes_first & takes_last;
    uint32_t last_exit = words[portal + SL_TRIANGLE_LINKS + 1];
    uint32_t link = words[portal + SL_TRIANGLE_LINKS + 1 - takes_first];
    wedges[count] = (sl_wedge){to_apex, apex, next, last_exit};
    wedge->link = link;
    wedge->next = next ^ ((next ^ count) & (0 - splits));
    queue[tail & mask] = index;
    tail += ~link >> 31;
    queue[tail & mask] = count;
    tail += splits & ~last_exit >> 31;
    count += splits;
  }
  work->count = count;
  work->queued = 0;
  return true;
}

static bool advance_all(expansion *work) {
  return work->survey->range < HUGE_VAL ? advance_wedges(work, true) : advance_wedges(work, false);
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
  if (!(link & SL_MESH_FACE)) work->queue[work->queued++] = index;
}

// Makes a wedge for each side between the horizon's first edge and its last.
static bool start_wedges(expansion *work, uint32_t side) {
  const sl_span *spans = work->survey->horizon.spans.items;
  sl_wedge *first = &work->wedges[SL_SPAN_FIRST];
  sl_wedge *last = &work->wedges[SL_SPAN_LAST];
  *first = (sl_wedge){spans[SL_SPAN_FIRST].start.direction, SL_NONE, SL_SPAN_LAST, 0};
  *last = (sl_wedge){spans[SL_SPAN_LAST].start.direction, SL_NONE, SL_NONE, 0};
  work->count = 2;
  work->queued = 0;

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

SL_INLINE uint32_t keep_wall(sl_horizon *horizon, const sl_wall *wall, bool is_reversed) {
  sl_seen *kept = &horizon->walls.items[horizon->walls.count];
  const sl_vec2 *ends[2] = {&wall->a, &wall->b};
  kept->wall =
      (sl_wall){*ends[is_reversed], *ends[!is_reversed], wall->id, wall->tag, wall->layers};
  sl_measure_wall(kept, horizon->eye, sl_wall_gap(horizon->eye, kept->wall.a, kept->wall.b));
  return (uint32_t)horizon->walls.count++;
}

// Writes the wedge's span, first sending it on through any wall that is gone or filtered out.
SL_INLINE bool settle_wedge(expansion *work, uint32_t index) {
  sl_survey *survey = work->survey;
  const sl_wall *walls = survey->scene->settled.walls.items;
  sl_wedge *wedge = &work->wedges[index];
  sl_span *span = &survey->horizon.spans.items[index];
  span->wall = SL_SEEN_RANGE;
  while (wedge->link != SL_MESH_FACE) {
    const sl_face *top = &work->mesh->faces.items[wedge->link ^ SL_MESH_FACE];
    const sl_face *face = top;
    if (SL_UNLIKELY(top->wall & SL_FACE_STACKED ||
                    !face_blocks(survey, top, &walls[top->wall & SL_FACE_WALL])))
      face = face_seen(survey, top);
    if (face) {
      span->wall = keep_wall(&survey->horizon, &walls[face->wall & SL_FACE_WALL],
                             face->wall & SL_FACE_REVERSED);
      break;
    }
    wedge->link = top->beyond;
    work->queue[work->queued++] = index;
    if (!advance_all(work)) return false;
  }
  survey->has_opening |= span->wall == SL_SEEN_RANGE;
  span->next = wedge->next;
  if (index == SL_SPAN_FIRST) return true;
  span->start.direction = wedge->direction;
  span->start.corner = work->mesh->corners.items[wedge->corner];
  span->start.kind = SL_BEARING_CORNER;
  sl_set_key(&survey->horizon, &span->start);
  return true;
}

static bool try_expansion(expansion *work, uint32_t side) {
  sl_survey *survey = work->survey;
  survey->horizon.walls.count = SL_SEEN_FIXED;
  survey->has_opening = false;
  if (!start_wedges(work, side) || !advance_all(work) || !settle_wedge(work, SL_SPAN_FIRST))
    return false;
  for (uint32_t index = SL_SPAN_LAST + 1; index < work->count; index++)
    if (!settle_wedge(work, index)) return false;
  // A wedge that was sent on may have split, but always into later ones.
  survey->horizon.spans.count = survey->span_count = work->count;
  return true;
}

void sl_expand(sl_survey *survey) {
  const sl_settled *settled = &survey->scene->settled;
  expansion work = {.survey = survey, .mesh = &settled->mesh, .eye = survey->horizon.eye};
  unsigned on_sides;
  uint32_t start = work.mesh->starts.items[sl_grid_cell_near(&settled->grid, work.eye)];
  uint32_t triangle = sl_mesh_locate(work.mesh, start, work.eye, &on_sides);
  survey->is_on_outline = on_sides != 0;
  // When the wedges outgrow their room, start again with more: a warm survey never does.
  for (work.capacity = survey->queue.count ? (uint32_t)survey->queue.count : 256;;
       work.capacity *= 4) {
    if (!SL_SURVEY_RESERVE(survey, wedges, work.capacity) ||
        !SL_SURVEY_RESERVE(survey, queue, work.capacity) ||
        !SL_SURVEY_RESERVE(survey, horizon.spans, work.capacity) ||
        !SL_SURVEY_RESERVE(survey, horizon.walls, work.capacity + SL_SEEN_FIXED))
      return;
    survey->queue.count = work.capacity;
    work.wedges = survey->wedges.items;
    work.queue = survey->queue.items;
    if (try_expansion(&work, triangle + SL_TRIANGLE_LINKS + sl_lowest_bit(~on_sides))) return;
  }
}
