// A level's outlines as well-known text, and what is lost that way.
#include "write/write.h"

static const sl_notation notation = {"(", ")", "", " ", ""};

static bool write_line(void *context, const sl_shape *shape) {
  GString *out = context;
  if (shape->kind == SL_POINT || shape->kind == SL_CIRCLE) {
    g_string_append(out, "POINT (");
    sl_write_point(out, &notation, sl_shape_points(shape)[0]);
    g_string_append(out, ")");
  } else {
    g_string_append(out, shape->kind == SL_POLYGON ? "POLYGON " : "LINESTRING ");
    sl_write_points(out, &notation, shape);
  }
  g_string_append_c(out, '\n');
  return true;
}

static void write_circle(GString *out, const sl_shape *circle) {
  enum { CORNERS = 72 }; // Their edges stray by under 1/1000 of the radius.
  sl_vec2 center = sl_shape_points(circle)[0];
  sl_vec2 corners[CORNERS];
  for (int i = 0; i < CORNERS; i++) {
    sl_vec2 way = sl_direction(2 * SL_PI * i / CORNERS);
    corners[i] = (sl_vec2){center.x + circle->radius * way.x, center.y + circle->radius * way.y};
  }
  sl_shape polygon = sl_polygon(corners, CORNERS);
  write_line(out, &polygon);
}

static void write_obstacle(GString *out, const sl_level_obstacle *obstacle) {
  const sl_shape *shape = &obstacle->shape;
  if (obstacle->is_tiles) sl_each_patch(&obstacle->tiles, obstacle->position, write_line, out);
  else if (shape->kind == SL_CIRCLE && shape->radius > 0) write_circle(out, shape);
  else write_line(out, shape);
}

void sl_write_wkt(GString *out, const sl_level *level) {
  for (size_t i = 0; i < level->obstacle_count; i++) write_obstacle(out, &level->obstacles[i]);
  if (out->len == 0) g_string_append(out, "GEOMETRYCOLLECTION EMPTY\n");
}

bool sl_level_wkt_losses(const sl_level *level, char *text, size_t capacity) {
  static const char *const losses[] = {"markers",
                                       "names",
                                       "layers",
                                       "heights",
                                       "colours",
                                       "textures",
                                       "true circles (they become polygons)",
                                       "tile grids (they become polygons)",
                                       "rooms (they become solid inside)",
                                       "one-way walls (they block both ways)",
                                       "which obstacles move"};
  bool lost[G_N_ELEMENTS(losses)] = {level->marker_count > 0};
  for (size_t i = 0; i < level->obstacle_count; i++) {
    const sl_level_obstacle *o = &level->obstacles[i];
    const bool has[G_N_ELEMENTS(losses)] = {false,
                                            *o->name,
                                            *o->layer || o->options.layers,
                                            o->height != 0 || o->base != 0,
                                            o->color,
                                            *o->texture,
                                            !o->is_tiles && o->shape.kind == SL_CIRCLE,
                                            o->is_tiles,
                                            o->options.room,
                                            o->options.one_way,
                                            o->options.moving};
    for (size_t k = 0; k < G_N_ELEMENTS(losses); k++) lost[k] |= has[k];
  }
  GString *list = g_string_new("");
  for (size_t k = 0; k < G_N_ELEMENTS(losses); k++) {
    if (lost[k]) g_string_append_printf(list, "%s%s", list->len ? ", " : "", losses[k]);
  }
  bool any = list->len > 0;
  if (capacity) g_strlcpy(text, list->str, capacity);
  g_string_free(list, true);
  return any;
}
