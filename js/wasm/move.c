// The exports for sightline/move.h.
#include "take.h"

enum { CONTACT_NUMBERS = 6 };

// The mover that is being moved. JavaScript keeps each one's memory, and copies it in and out as
// doubles: none of its words looks like a NaN, so they keep their bits.
static sl_mover moved;
static double contacts[SL_MAX_MOVER_CONTACTS * CONTACT_NUMBERS];

// Records the addresses of the memory and the contacts, and the memory's length in doubles.
EXPORT void mover_layout(void) {
  PUT(record, address_number(&moved.memory), address_number(contacts),
      (double)sizeof moved.memory / sizeof(double));
}

// The bytes of the memory that are in use. Its last fields are for a floor, and for one-way walls.
static size_t memory_in_use(void) {
  if (moved.memory.passing_count) return sizeof moved.memory;
  return moved.memory.floor ? offsetof(sl_mover_memory, passing_ids)
                            : offsetof(sl_mover_memory, floor_point);
}

// Takes the settings from the record, in the order of `Mover.write` in js/src/mover.ts. Records the
// position, the flags and the doubles of memory in use. Writes the contacts, and returns their
// count.
EXPORT int move(const sl_scene *scene, const sl_shape *shape, double dx, double dy, uint32_t layers,
                double ignore) {
  cursor at = record;
  // Field by field, because engines copy a whole struct by a call out of the module.
  moved.shape.kind = shape->kind;
  moved.shape.points = sl_shape_points(shape);
  moved.shape.count = shape->count;
  moved.shape.ring_ends = shape->ring_ends;
  moved.shape.ring_count = shape->ring_count;
  moved.shape.radius = shape->radius;
  moved.position = take_vec2(&at);
  moved.up = take_vec2(&at);
  moved.radius = take(&at);
  moved.max_slope = take(&at);
  moved.step_height = take(&at);
  moved.max_push = take(&at);
  moved.drop_through = take(&at) != 0;
  sl_filter filter = filter_from(layers, ignore);
  sl_status status = sl_move(scene, &moved, XY(dx, dy), &filter);
  if (status != SL_OK) return failure(status);
  PUT(record, moved.position.x, moved.position.y, moved.on_floor, moved.on_wall, moved.on_ceiling,
      moved.crushed, (double)memory_in_use() / sizeof(double));
  double *list = contacts;
  for (const sl_mover_contact *c = moved.contacts; c < moved.contacts + moved.contact_count; c++)
    list = PUT(list, c->point.x, c->point.y, c->normal.x, c->normal.y, id_number(c->id), c->kind);
  return (int)moved.contact_count;
}

EXPORT sl_status move_and_slide(const sl_scene *scene, double x, double y, double radius, double dx,
                                double dy, uint32_t layers, double ignore) {
  sl_filter filter = filter_from(layers, ignore);
  sl_slide s;
  if (sl_move_and_slide(scene, XY(x, y), radius, XY(dx, dy), &filter, &s)) {
    PUT(record, s.position.x, s.position.y, s.normal.x, s.normal.y, id_number(s.id));
    return SL_OK;
  }
  sl_status status = points_check(XY(x, y), XY(dx, dy));
  if (status == SL_OK) status = size_check(XY(radius, 0));
  return status == SL_OK ? SL_ERROR_TOO_LARGE : status; // It would end out of range.
}
