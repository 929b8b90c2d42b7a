// What the WebAssembly exports share. They turn the C library's structs into plain numbers, so
// that JavaScript knows no layout; js/src/wasm/exports.ts lists them.
//
// Arguments arrive as scalars. A result of fixed size is left in `record`, and any other in the
// list. An export that returns a count returns a negated sl_status if it fails. An instance of the
// module has one thread, so these globals are its own.
#ifndef SL_JS_GLUE_H
#define SL_JS_GLUE_H

#include "base/vec.h"
#include "sightline.h"

#include <string.h>

#define EXPORT __attribute__((visibility("default")))
#define XY(x, y) ((sl_vec2){x, y})

extern double record[64];

// Copies the numbers to `at`, and returns their end.
#define PUT(at, ...)                                                                               \
  put_numbers(at, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))
SL_INLINE double *put_numbers(double *at, const double *numbers, size_t bytes) {
  memcpy(at, numbers, bytes);
  return at + bytes / sizeof(double);
}

// Room in the list for `count` items of `numbers` each. It keeps what it holds. NULL if memory
// runs out.
double *list_reserve(size_t count, size_t numbers);
// The same for a second block, where the C library writes what is then turned into the list.
void *staging_reserve(size_t count, size_t item_size);
size_t staging_capacity(size_t item_size);

// These two return the count.
int list_ids(const sl_id *ids, size_t count);
// Records the address of each array. `ids` are the rays' ids as doubles.
int record_fan_rays(sl_fan_rays rays, const void *ids);

// Ids are below 2^53. Whatever else JavaScript passes names no obstacle.
SL_INLINE sl_id id_from(double number) {
  if (!(number >= 1 && number < 0x1p53)) return SL_NO_ID;
  int64_t id = (int64_t)number;
  return (double)id == number ? (sl_id)id : SL_NO_ID;
}
SL_INLINE double id_number(sl_id id) { return (double)(int64_t)id; }
SL_INLINE double address_number(const void *address) { return (double)(uintptr_t)address; }

// Whether the number is one that a uint32_t holds.
SL_INLINE bool is_index(double number) {
  return number >= 0 && number <= UINT32_MAX && floor(number) == number;
}

const sl_id *staged_ignore_list(void);

// `ignore` is an id, or the negated length of the list that js/src/wasm/filter.ts has staged.
SL_INLINE sl_filter filter_from(uint32_t layers, double ignore) {
  if (ignore < 0) return (sl_filter){layers, SL_NO_ID, staged_ignore_list(), (size_t)-ignore};
  return (sl_filter){.layers = layers, .ignore = id_from(ignore)};
}

SL_INLINE sl_status points_check(sl_vec2 a, sl_vec2 b) {
  sl_status status = sl_point_check(a);
  return status != SL_OK ? status : sl_point_check(b);
}

// For a radius or size.
SL_INLINE sl_status size_check(sl_vec2 size) {
  sl_status status = sl_point_check(size);
  return status == SL_OK && (size.x < 0 || size.y < 0) ? SL_ERROR_NEGATIVE : status;
}

SL_INLINE int failure(sl_status status) { return -(int)status; }

SL_INLINE double *put_box(double *at, sl_box box) {
  return PUT(at, box.min.x, box.min.y, box.max.x, box.max.y);
}
SL_INLINE double *put_gap(double *at, sl_gap gap) {
  return PUT(at, gap.distance, gap.on_a.x, gap.on_a.y, gap.on_b.x, gap.on_b.y);
}
SL_INLINE double *put_contact(double *at, sl_contact c) {
  return PUT(at, c.point.x, c.point.y, c.fraction, c.normal.x, c.normal.y);
}

enum { WALL_NUMBERS = 6 };
SL_INLINE double *put_wall(double *at, sl_wall_piece wall) {
  return PUT(at, wall.a.x, wall.a.y, wall.b.x, wall.b.y, id_number(wall.id), wall.edge);
}

// Lists the shape's points and then its ring ends. Returns the count of points.
int list_shape(const sl_shape *shape);
// Lists where the outlines cross, as x, y and the two edges.
int shape_crossings(const sl_shape *a, const sl_shape *b);

// The region that JavaScript last asked about.
const sl_region *loaded_region(void);

#endif
