#include "room.h"

sl_scene *scene;
sl_painter *painter;

void open_room(void) {
  scene = sl_scene_create(NULL);
  painter = sl_painter_create(NULL);
}

void close_room(void) {
  sl_painter_destroy(painter);
  sl_scene_destroy(scene);
}

sl_id add(sl_shape shape) {
  sl_id id = SL_NO_ID;
  OK(sl_scene_add(scene, &shape, NULL, &id));
  return id;
}

sl_shape box(double left, double top, double right, double bottom) {
  return sl_rectangle((sl_box){{left, top}, {right, bottom}});
}

sl_shape wall_at(double x) { return sl_segment((sl_vec2){x, -500}, (sl_vec2){x, 500}); }

sl_id add_plan(const char *plan, double cell_size) {
  uint8_t solid[1024];
  uint32_t count = 0;
  sl_tiles tiles = {.cell_size = {cell_size, cell_size}, .solid = solid};
  tiles.columns = (uint32_t)strcspn(plan, "|");
  for (; *plan; plan++) {
    if (*plan == '|') tiles.rows++;
    else solid[count++] = *plan == '#';
  }
  sl_id id = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &tiles, NULL, &id));
  return id;
}
