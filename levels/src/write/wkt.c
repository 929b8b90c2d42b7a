// A level's outlines as well-known text.
#include "write/write.h"

typedef struct wkt_writer {
  GString *out;
  sl_notation notation;
} wkt_writer;

static bool write_line(void *context, const sl_shape *shape) {
  const wkt_writer *writer = context;
  GString *out = writer->out;
  if (shape->kind == SL_POINT || shape->kind == SL_CIRCLE) {
    g_string_append(out, "POINT (");
    sl_write_point(out, &writer->notation, sl_shape_points(shape)[0]);
    g_string_append(out, ")");
  } else {
    g_string_append(out, shape->kind == SL_POLYGON ? "POLYGON " : "LINESTRING ");
    sl_write_points(out, &writer->notation, shape);
  }
  g_string_append_c(out, '\n');
  return true;
}

static void write_circle(wkt_writer *writer, const sl_shape *circle) {
  enum { CORNERS = 72 }; // Their edges stray by under 1/1000 of the radius.
  sl_vec2 center = sl_shape_points(circle)[0];
  sl_vec2 corners[CORNERS];
  for (int i = 0; i < CORNERS; i++) {
    sl_vec2 way = sl_direction(2 * SL_PI * i / CORNERS);
    corners[i] = (sl_vec2){center.x + circle->radius * way.x, center.y + circle->radius * way.y};
  }
  sl_shape polygon = sl_polygon(corners, CORNERS);
  write_line(writer, &polygon);
}

static void write_obstacle(wkt_writer *writer, const sl_level_obstacle *obstacle) {
  const sl_shape *shape = &obstacle->shape;
  if (obstacle->is_tiles) sl_each_patch(obstacle, write_line, writer);
  else if (shape->kind == SL_CIRCLE && shape->radius > 0) write_circle(writer, shape);
  else write_line(writer, shape);
}

void sl_write_wkt(GString *out, const sl_level *level) {
  wkt_writer writer = {out, {"(", ")", "", " ", "", level->projection}};
  for (size_t i = 0; i < level->obstacle_count; i++) write_obstacle(&writer, &level->obstacles[i]);
  if (out->len == 0) g_string_append(out, "GEOMETRYCOLLECTION EMPTY\n");
}
