// The exports for sightline/sightings.h. JavaScript hands over watchers and targets one by one, and
// they are copied here, with all that they point to, until the search.
#include "base/memory.h"
#include "glue.h"
#include "sight/query.h"

#include <stdlib.h>

// A copy of what a watcher or target points to.
typedef struct kept {
  struct kept *next;
  double bytes[];
} kept;

static sl_sightings *sightings;
static sl_allocator heap;
static SL_ARRAY(sl_watcher) watchers;
static SL_ARRAY(sl_target) targets;
static kept *copies;
static bool out_of_memory;

static const void *keep(const void *items, size_t count, size_t item_size) {
  if (!items) return NULL;
  kept *copy = malloc(sizeof *copy + count * item_size);
  out_of_memory |= !copy;
  if (!copy) return NULL;
  copy->next = copies;
  copies = copy;
  return memcpy(copy->bytes, items, count * item_size);
}

EXPORT void sightings_begin(void) {
  while (copies) {
    kept *next = copies->next;
    free(copies);
    copies = next;
  }
  heap = sl_allocator_or_default(NULL);
  watchers.count = targets.count = 0;
  out_of_memory = false;
}

// The clip box, if there is one, arrives in the record.
EXPORT sl_status sightings_watcher(double x, double y, double range, double angle, double fov,
                                   uint32_t layers, double ignore, uint32_t teams, bool clipped) {
  sl_box clip = {{record[0], record[1]}, {record[2], record[3]}};
  sl_eye eye = {{x, y}, range, angle, fov, keep(clipped ? &clip : NULL, 1, sizeof clip), 0};
  sl_filter filter = filter_from(layers, ignore);
  filter.ignore_list = keep(filter.ignore_list, filter.ignore_count, sizeof(sl_id));
  if (out_of_memory || !SL_RESERVE(&heap, watchers, watchers.count + 1)) return SL_ERROR_MEMORY;
  watchers.items[watchers.count++] = (sl_watcher){eye, filter, teams};
  return sl_eye_check(&eye);
}

EXPORT sl_status sightings_target(const sl_shape *shape, uint32_t teams) {
  sl_shape copy = *shape;
  copy.points = keep(shape->points, shape->count, sizeof(sl_vec2));
  copy.ring_ends = keep(shape->ring_ends, shape->ring_count, sizeof(size_t));
  if (out_of_memory || !SL_RESERVE(&heap, targets, targets.count + 1)) return SL_ERROR_MEMORY;
  targets.items[targets.count++] = (sl_target){copy, teams};
  return SL_OK;
}

// Records the address of the pairs and the number of regions.
EXPORT int sightings_find(const sl_scene *scene) {
  if (!sightings) sightings = sl_sightings_create(NULL);
  if (!sightings) return failure(SL_ERROR_MEMORY);
  sl_status status = sl_find_sightings(scene, watchers.items, watchers.count, targets.items,
                                       targets.count, sightings);
  if (status != SL_OK) return failure(status);
  sl_sighting_list list = sl_sightings_results(sightings);
  PUT(record, address_number(list.pairs), (double)list.regions);
  return (int)list.count;
}
