// The step of triangular expansion: a wedge crosses one triangle, and is split in two if the
// triangle's far vertex, the apex, is inside it.
//
// Wedges take turns, and a step has no branch to mispredict. Steps of different wedges do not
// depend on each other, so the processor overlaps them.
#ifndef SL_SIGHT_WEDGES_H
#define SL_SIGHT_WEDGES_H

#include "sight/query.h"

// A part of the view on its way through the mesh. Wedges make a list by increasing angle.
typedef struct sl_wedge {
  sl_vec2 vector;        // Along its first side. Its last side is the next wedge's first.
  struct sl_wedge *next; // NULL in the wedge that marks the view's end.
  sl_link link;          // The half-edge that it has reached.
  const sl_vec2 *vertex; // What its first side passes through, or NULL if `vector` is exact.
} sl_wedge;

// A wedge that waits to cross a triangle. The copy of its link saves waiting for two loads.
typedef struct sl_queued_wedge {
  sl_link link;
  sl_wedge *wedge;
} sl_queued_wedge;

// The link of a wedge that has stopped at no wall: it has left the mesh, or the range.
#define SL_LINK_NOWHERE ((sl_link)SL_CONSTRAINT_FRAME)

// Wedges on their way through a mesh.
typedef struct sl_wedge_walk {
  const sl_mesh *mesh;
  sl_vec2 eye;
  double reach_squared;         // Rounded up. May be infinite.
  sl_wedge *unused;             // The next free wedge.
  sl_queued_wedge *head, *tail; // The queue of wedges that have not reached a constraint.
  // If set, this is told of each vertex on the side of a wedge, since those start no span.
  sl_envelope_builder *notes_sides;
} sl_wedge_walk;

enum { SL_PAST_FIRST_SIDE = 1, SL_BEFORE_LAST_SIDE = 2 };

// Which of those two flags a vertex has, exactly, for the sides of two wedges.
unsigned sl_place_between_wedges(const sl_wedge_walk *walk, const sl_wedge *wedge,
                                 const sl_wedge *next, const sl_vec2 *vertex);

// Whether the half-edge by which a wedge enters, and so all behind it, is out of reach.
SL_INLINE bool sl_entry_is_out_of_reach(const sl_wedge_walk *walk, uint32_t exit) {
  return sl_segment_is_beyond(sl_sub(sl_edge_end(walk->mesh, sl_next_edge(exit)), walk->eye),
                              sl_sub(sl_edge_end(walk->mesh, sl_previous_edge(exit)), walk->eye),
                              walk->reach_squared);
}

// All that a step reads of what steps write. It is loaded before the step ahead stores anything,
// since the processor would otherwise wait to learn where those stores go.
typedef struct sl_loaded_wedge {
  sl_link link;
  sl_wedge *wedge, *next;
  sl_vec2 first_side, last_side;
} sl_loaded_wedge;

SL_INLINE sl_loaded_wedge sl_load_wedge(const sl_queued_wedge *queued) {
  sl_wedge *wedge = queued->wedge;
  return (sl_loaded_wedge){queued->link, wedge, wedge->next, wedge->vector, wedge->next->vector};
}

// What the steps use of a walk and its mesh, to be kept in registers.
typedef struct sl_step_registers {
  const sl_link *links;
  const sl_vec2 *vertices;
  sl_vec2 eye;
  double cross_error;
  sl_queued_wedge *tail;
  sl_wedge *unused;
} sl_step_registers;

// Sends the wedge out by the triangle's first exit, its last, or both, as two masks say. The second
// half is written whether or not there is a split, and counted only if there is.
SL_INLINE void sl_leave_triangle(sl_step_registers *at, sl_loaded_wedge now, sl_vec2 to_apex,
                                 uint64_t takes_first, uint64_t takes_last) {
  uint64_t splits = takes_first & takes_last;
  uint32_t first_exit = sl_link_exit(now.link);
  sl_link last_link = at->links[sl_next_edge(first_exit)];
  sl_link link = last_link ^ ((last_link ^ at->links[first_exit]) & takes_first);
  sl_wedge *half = at->unused;
  *half = (sl_wedge){to_apex, now.next, last_link, &at->vertices[(uint32_t)now.link]};
  now.wedge->link = link;
  now.wedge->next =
      (sl_wedge *)((char *)now.next + (((char *)half - (char *)now.next) & (ptrdiff_t)splits));
  *at->tail = (sl_queued_wedge){link, now.wedge};
  at->tail += link / SL_LINK_OPEN;
  *at->tail = (sl_queued_wedge){last_link, half};
  at->tail += (last_link & splits) / SL_LINK_OPEN;
  at->unused = (sl_wedge *)((char *)half + (sizeof *half & splits));
}

SL_INLINE void sl_cross_triangle(const sl_wedge_walk *walk, sl_step_registers *at,
                                 sl_loaded_wedge now) {
  const sl_vec2 *apex = &at->vertices[(uint32_t)now.link];
  sl_vec2 to_apex = sl_sub(*apex, at->eye);
  double to_first = sl_cross(to_apex, now.first_side);
  double from_last = sl_cross(now.last_side, to_apex);
  uint64_t takes_first = (uint64_t)sl_sign_mask(to_first);
  uint64_t takes_last = (uint64_t)sl_sign_mask(from_last);
  if (SL_UNLIKELY(sl_min(fabs(to_first), fabs(from_last)) <= at->cross_error)) {
    unsigned place = sl_place_between_wedges(walk, now.wedge, now.next, apex);
    takes_first = 0 - (uint64_t)((place & SL_PAST_FIRST_SIDE) != 0);
    takes_last = 0 - (uint64_t)((place & SL_BEFORE_LAST_SIDE) != 0);
  }
  sl_leave_triangle(at, now, to_apex, takes_first, takes_last);
}

// Takes up to `steps` steps. The queue is not empty, and there is room for what the steps add.
SL_INLINE void sl_step_wedges(sl_wedge_walk *walk, size_t steps, bool has_reach) {
  const sl_mesh *mesh = walk->mesh;
  sl_step_registers at = {mesh->links.items, mesh->vertices.items, sl_load_point(walk->eye),
                          mesh->cross_error, walk->tail,           walk->unused};
  sl_queued_wedge *head = walk->head;
  const sl_queued_wedge *stop = head + steps;
  for (sl_loaded_wedge coming = sl_load_wedge(head);;) {
    sl_loaded_wedge now = coming;
    bool is_alone = ++head == at.tail;
    if (SL_LIKELY(!is_alone)) coming = sl_load_wedge(head);
    if (has_reach && sl_entry_is_out_of_reach(walk, sl_link_exit(now.link)))
      now.wedge->link = SL_LINK_NOWHERE;
    else sl_cross_triangle(walk, &at, now);
    if (SL_UNLIKELY(head == stop)) break;
    if (SL_LIKELY(!is_alone)) continue;
    if (head == at.tail) break;
    coming = sl_load_wedge(head);
  }
  walk->head = head;
  walk->tail = at.tail;
  walk->unused = at.unused;
}

#endif
