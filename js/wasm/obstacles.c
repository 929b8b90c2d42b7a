// The exports that build, edit and read back a scene.
#include "glue.h"

enum { ROOM = 1, ONE_WAY = 2, MOVING = 4, ENABLED = 8, IS_TILES = 16 };

static sl_obstacle_options options_from(uint32_t layers, int flags) {
  return (sl_obstacle_options){layers, flags & ROOM, flags & ONE_WAY, flags & MOVING, 0};
}

EXPORT sl_scene *scene_create(void) { return sl_scene_create(NULL); }
EXPORT void scene_destroy(sl_scene *scene) { sl_scene_destroy(scene); }

EXPORT double scene_add(sl_scene *scene, const sl_shape *shape, uint32_t layers, int flags) {
  sl_obstacle_options options = options_from(layers, flags);
  sl_id id;
  sl_status status = sl_scene_add(scene, shape, &options, &id);
  return status == SL_OK ? id_number(id) : failure(status);
}

static bool is_int32(double number) { return fabs(number) <= INT32_MAX && floor(number) == number; }

EXPORT double scene_add_tiles(sl_scene *scene, const uint8_t *solid, double columns, double rows,
                              double cell_width, double cell_height, double first_column,
                              double first_row, uint32_t layers, int flags) {
  if (!is_index(columns) || !is_index(rows) || !is_int32(first_column) || !is_int32(first_row))
    return failure(SL_ERROR_ARGUMENT);
  sl_tiles tiles = {(uint32_t)columns,     (uint32_t)rows,    {cell_width, cell_height}, solid,
                    (int32_t)first_column, (int32_t)first_row};
  sl_obstacle_options options = options_from(layers, flags);
  sl_id id;
  sl_status status = sl_scene_add_tiles(scene, &tiles, &options, &id);
  return status == SL_OK ? id_number(id) : failure(status);
}

EXPORT sl_status scene_remove(sl_scene *scene, double id) {
  return sl_scene_remove(scene, id_from(id));
}

EXPORT sl_status scene_set_pose(sl_scene *scene, double id, double x, double y, double angle) {
  return sl_scene_set_pose(scene, id_from(id), XY(x, y), angle);
}

EXPORT sl_status scene_set_shape(sl_scene *scene, double id, const sl_shape *shape) {
  return sl_scene_set_shape(scene, id_from(id), shape);
}

EXPORT sl_status scene_set_cell(sl_scene *scene, double id, double column, double row, bool solid) {
  if (!is_index(column) || !is_index(row)) return SL_ERROR_ARGUMENT;
  return sl_scene_set_cell(scene, id_from(id), (uint32_t)column, (uint32_t)row, solid);
}

EXPORT int scene_cell_at(const sl_scene *scene, double id, double x, double y) {
  return (int32_t)sl_scene_cell_at(scene, id_from(id), XY(x, y));
}

EXPORT sl_status scene_set_enabled(sl_scene *scene, double id, bool enabled) {
  return sl_scene_set_enabled(scene, id_from(id), enabled);
}

EXPORT sl_status scene_set_layers(sl_scene *scene, double id, uint32_t layers) {
  return sl_scene_set_layers(scene, id_from(id), layers);
}

EXPORT sl_status scene_optimize(sl_scene *scene) { return sl_scene_optimize(scene); }

EXPORT sl_status scene_optimize_some(sl_scene *scene, double edges) {
  if (!(edges >= 0)) return SL_ERROR_ARGUMENT;
  return sl_scene_optimize_some(scene, (size_t)sl_min(ceil(edges), UINT32_MAX));
}

EXPORT size_t scene_loose_edges(const sl_scene *scene) {
  return sl_scene_summarize(scene).loose_edges;
}

EXPORT sl_status scene_get(const sl_scene *scene, double id) {
  sl_obstacle_info info;
  sl_status status = sl_scene_get(scene, id_from(id), &info);
  if (status != SL_OK) return status;
  int flags = info.options.room * ROOM + info.options.one_way * ONE_WAY +
              info.options.moving * MOVING + info.enabled * ENABLED + info.is_tiles * IS_TILES;
  double layers = info.options.layers ? info.options.layers : 1;
  put_box(PUT(record, layers, flags, info.position.x, info.position.y, info.angle), info.bounds);
  return SL_OK;
}

EXPORT int scene_get_outline(const sl_scene *scene, double id) {
  sl_obstacle_info info;
  sl_status status = sl_scene_get(scene, id_from(id), &info);
  if (status != SL_OK) return failure(status);
  if (info.is_tiles) {
    sl_tiles t = info.tiles;
    PUT(record, t.columns, t.rows, t.cell_size.x, t.cell_size.y, address_number(t.solid),
        t.first_column, t.first_row);
    return 0;
  }
  sl_shape s = info.shape;
  PUT(record, s.kind, (double)s.count, s.ring_ends ? (double)s.ring_count : 0, s.radius);
  return list_shape(&s);
}

EXPORT int scene_ids(const sl_scene *scene) {
  int count = 0;
  for (sl_id id = sl_scene_next(scene, SL_NO_ID); id; id = sl_scene_next(scene, id)) {
    double *list = list_reserve(count + 1, 1);
    if (!list) return failure(SL_ERROR_MEMORY);
    list[count++] = id_number(id);
  }
  return count;
}

typedef struct edge_listing {
  sl_id id;
  int count;
} edge_listing;

static void list_edge(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  edge_listing *listing = context;
  double *list = listing->count < 0 ? NULL : list_reserve(listing->count + 1, WALL_NUMBERS);
  if (list)
    put_wall(list + WALL_NUMBERS * listing->count++, (sl_wall_piece){a, b, listing->id, edge});
  else listing->count = failure(SL_ERROR_MEMORY);
}

EXPORT int scene_edges(const sl_scene *scene, double id) {
  edge_listing listing = {id_from(id), 0};
  sl_status status = sl_scene_each_edge(scene, listing.id, list_edge, &listing);
  return status == SL_OK ? listing.count : failure(status);
}

EXPORT void scene_summarize(const sl_scene *scene) {
  sl_scene_summary s = sl_scene_summarize(scene);
  put_box(PUT(record, (double)s.obstacles, (double)s.edges, (double)s.loose_edges), s.bounds);
}
