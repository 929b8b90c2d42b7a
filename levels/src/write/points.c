#include "write/write.h"

void sl_write_point(GString *out, const sl_notation *notation, sl_vec2 point) {
  point = sl_level_unproject(notation->projection, point);
  g_string_append(out, notation->point_open);
  g_string_append(out, sl_spell_number(point.x).text);
  g_string_append(out, notation->point_middle);
  g_string_append(out, sl_spell_number(point.y).text);
  g_string_append(out, notation->point_close);
}

// Points past `count` are the first one again.
static void write_list(GString *out, const sl_notation *notation, const sl_vec2 *points,
                       size_t count, size_t written) {
  g_string_append(out, notation->list_open);
  for (size_t i = 0; i < written; i++) {
    if (i) g_string_append(out, ", ");
    sl_write_point(out, notation, points[i < count ? i : 0]);
  }
  g_string_append(out, notation->list_close);
}

void sl_write_points(GString *out, const sl_notation *notation, const sl_shape *shape) {
  enum { SHORTEST_RING = 4 }; // Both standards ask for this many points.
  const sl_vec2 *points = sl_shape_points(shape);
  if (shape->kind != SL_POLYGON) {
    write_list(out, notation, points, shape->count, shape->count + (shape->kind == SL_LOOP));
    return;
  }
  g_string_append(out, notation->list_open);
  for (size_t ring = 0, start = 0; start < shape->count; ring++) {
    size_t count = (shape->ring_ends ? shape->ring_ends[ring] : shape->count) - start;
    if (ring) g_string_append(out, ", ");
    write_list(out, notation, points + start, count, SL_GREATER(count + 1, SHORTEST_RING));
    start += count;
  }
  g_string_append(out, notation->list_close);
}

void sl_each_patch(const sl_level_obstacle *grid, sl_polygon_visitor *visit, void *context) {
  sl_status status = sl_trace_tiles(&grid->tiles, grid->position, NULL, visit, context);
  if (status != SL_OK) g_error("%s", sl_status_text(status));
}
