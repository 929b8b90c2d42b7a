// Memory, and the exports that belong to no object.
#include "glue.h"

#include <stdlib.h>

typedef struct block {
  void *bytes;
  size_t size;
} block;

double record[64];
static block list;
static block staging;
static block ignore_list;

static SL_NOINLINE void *grow(block *b, uint64_t size) {
  size += size / 4 + 1024;
  void *bytes = size <= INT32_MAX ? realloc(b->bytes, (size_t)size) : NULL;
  if (bytes) *b = (block){bytes, (size_t)size};
  return bytes;
}

static void *reserve(block *b, uint64_t size) { return size < b->size ? b->bytes : grow(b, size); }

double *list_reserve(size_t count, size_t numbers) {
  return reserve(&list, (uint64_t)count * numbers * sizeof(double));
}

void *staging_reserve(size_t count, size_t item_size) {
  return reserve(&staging, (uint64_t)count * item_size);
}

size_t staging_capacity(size_t item_size) {
  return staging.size ? (staging.size - 1) / item_size : 0;
}

int list_ids(const sl_id *ids, size_t count) {
  double *at = list_reserve(count, 1);
  if (!at) return failure(SL_ERROR_MEMORY);
  for (size_t i = 0; i < count; i++) at[i] = id_number(ids[i]);
  return (int)count;
}

int record_fan_rays(sl_fan_rays rays, const void *ids) {
  PUT(record, address_number(rays.directions), address_number(rays.depths), address_number(ids),
      address_number(rays.edges));
  return (int)rays.count;
}

const sl_id *staged_ignore_list(void) { return ignore_list.bytes; }

EXPORT void *ignore_list_reserve(size_t count) {
  return reserve(&ignore_list, (uint64_t)count * sizeof(sl_id));
}

// Turns the doubles that JavaScript has written there into ids, in place.
EXPORT size_t ignore_list_commit(size_t count) {
  for (char *at = ignore_list.bytes, *end = at + count * sizeof(sl_id); at < end;
       at += sizeof(sl_id)) {
    double number;
    memcpy(&number, at, sizeof number);
    memcpy(at, &(sl_id){id_from(number)}, sizeof(sl_id));
  }
  return count;
}

EXPORT void *allocate(double bytes) { return bytes <= INT32_MAX ? calloc((size_t)bytes, 1) : NULL; }
EXPORT void release(void *bytes) { free(bytes); }
EXPORT double *record_address(void) { return record; }
EXPORT void *list_address(void) { return list.bytes; }
EXPORT const char *status_text(sl_status status) { return sl_status_text(status); }

EXPORT void direction(double angle) {
  sl_vec2 unit = sl_direction(angle);
  PUT(record, unit.x, unit.y);
}

EXPORT double angle_of(double x, double y) { return sl_angle_of(XY(x, y)); }
