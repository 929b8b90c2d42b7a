// The export for sightline/trace.h.
#include "glue.h"

typedef struct polygon_list {
  size_t used;
  bool failed;
} polygon_list;

// Each ring is its count of points and then those. A count of 0 ends the polygon.
static bool list_polygon(void *context, const sl_shape *polygon) {
  polygon_list *list = context;
  size_t needed = list->used + 2 * polygon->count + polygon->ring_count + 1;
  double *start = list_reserve(needed, 1);
  list->failed = !start;
  if (!start) return false;
  double *at = start + list->used;
  for (size_t r = 0, first = 0; r < polygon->ring_count; first = polygon->ring_ends[r++]) {
    size_t count = polygon->ring_ends[r] - first;
    at = put_numbers(PUT(at, count), &polygon->points[first].x, count * sizeof(sl_vec2));
  }
  PUT(at, 0);
  list->used = needed;
  return true;
}

// Returns how many numbers it has listed.
EXPORT int trace_image(void *pixels, uint32_t width, uint32_t height, sl_trace_channel channel,
                       double threshold, double tolerance) {
  polygon_list list = {0};
  sl_status status =
      sl_trace_image(&(sl_image){pixels, width, height, 0},
                     &(sl_trace_options){channel, threshold, tolerance}, NULL, list_polygon, &list);
  if (list.failed) status = SL_ERROR_MEMORY;
  return status == SL_OK ? (int)list.used : failure(status);
}
