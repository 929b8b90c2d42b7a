#include "stage.h"

sl_scene *scene;
sl_view *view;
sl_frame frame;
sl_look look;
sl_color picture[HEIGHT][WIDTH];

void open_stage(void) {
  scene = sl_scene_create(NULL);
  view = sl_view_create(NULL);
  frame = (sl_frame){.width = WIDTH, .height = HEIGHT, .fov = SL_PI / 2};
  look = (sl_look){.wall_height = WALL,
                   .walls.color = sl_rgb(WHITE),
                   .floor.color = sl_rgb(FLOOR),
                   .ceiling.color = sl_rgb(CEILING),
                   .fog_distance = SL_UNLIMITED,
                   .unshaded = true};
}

void close_stage(void) {
  sl_view_destroy(view);
  sl_scene_destroy(scene);
}

sl_id add(sl_shape shape, sl_material material) {
  sl_id id = SL_NO_ID;
  OK(sl_scene_add(scene, &shape, NULL, &id));
  OK(sl_view_set_material(view, id, &material));
  return id;
}

sl_shape box(double left, double top, double right, double bottom) {
  return sl_rectangle((sl_box){{left, top}, {right, bottom}});
}

sl_shape wall_at(double depth) { return sl_segment((sl_vec2){depth, -500}, (sl_vec2){depth, 500}); }

sl_material flat(uint32_t color, double base, double height) {
  return (sl_material){.side.color = sl_rgb(color), .base = base, .height = height};
}

sl_texture coordinate_texture(void) {
  sl_color texels[64][64];
  for (int v = 0; v < 64; v++)
    for (int u = 0; u < 64; u++) texels[v][u] = (sl_color){4 * u, 4 * v, 0, 255};
  sl_texture texture = 0;
  OK(sl_view_add_texture(view, &(sl_image){texels, 64, 64, 0}, &texture));
  return texture;
}

void render(void) {
  OK(sl_view_set_look(view, scene, &look));
  OK(sl_view_prepare(view, scene, &frame));
  OK(sl_view_draw(view, &(sl_image){picture, WIDTH, HEIGHT, 0}));
}

void light_in_the_dark(sl_vec2 at, double range, uint32_t index, uint32_t color) {
  look.ambient = sl_rgb(0);
  look.floor.color = look.ceiling.color = sl_rgb(WHITE);
  OK(sl_view_set_look(view, scene, &look));
  sl_light light = sl_light_at(at, range);
  OK(sl_view_set_light(view, index, scene, &light, sl_rgb(color)));
}

sl_color floor_at(double depth, double aside) {
  return picture[(int)screen_y(0, depth)][(int)(WIDTH / 2.0 + aside * FOCAL / depth)];
}

uint32_t color_at(int x, int y) {
  sl_color color = picture[y][x];
  return (uint32_t)(255 - color.a) << 24 | color.r << 16 | color.g << 8 | color.b;
}

void expect_rows(int x, uint32_t color, double top, double bottom) {
  for (int y = 0; y < HEIGHT; y++) {
    bool within = y + 0.5 > top && y + 0.5 < bottom;
    bool on_edge = fabs(y + 0.5 - top) < 1e-9 || fabs(y + 0.5 - bottom) < 1e-9;
    if (!on_edge && (color_at(x, y) == color) != within)
      FAIL("pixel (%d, %d) is %06x; %06x runs from %g to %g", x, y, color_at(x, y), color, top,
           bottom);
  }
}

double screen_y(double height, double depth) {
  return HEIGHT / 2.0 + (WALL / 2.0 - height) * FOCAL / depth;
}

double slope_of(int x) { return (x + 0.5 - WIDTH / 2.0) / FOCAL; }

static sl_status add_showcase_obstacles(sl_scene *into, sl_view *shown) {
  sl_vec2 ring[80];
  for (int i = 0; i < 80; i++) {
    sl_vec2 direction = sl_direction(i * SL_PI / 40);
    ring[i] = (sl_vec2){60 * direction.x, 45 * direction.y};
  }
  const struct {
    sl_shape shape;
    sl_material material;
  } things[] = {
      {sl_loop(ring, 80), {.height = WALL}},
      {box(-3, -3, 4, 3), {.side.texture = SL_TEXTURE_PLAIN, .height = 1}},
      {box(10, -6, 14, -1), {.side.color = {255, 200, 0, 255}, .height = 3}},
      {box(18, -9, 24, 9), {.side.color = {90, 90, 255, 255}, .base = 7, .height = 2}},
      {sl_circle((sl_vec2){25, 14}, 4), {.height = 25}},
      {sl_segment((sl_vec2){8, 1}, (sl_vec2){12, 9}), {.side.color = {0, 255, 255, 99}}},
  };
  sl_status status = SL_OK;
  for (size_t i = 0; i < sizeof things / sizeof *things && status == SL_OK; i++) {
    sl_id id = SL_NO_ID;
    status = sl_scene_add(into, &things[i].shape, NULL, &id);
    if (status == SL_OK) status = sl_view_set_material(shown, id, &things[i].material);
  }
  return status;
}

static sl_status add_showcase_tiles(sl_scene *into, sl_view *shown) {
  sl_tiles tiles = {3, 1, {2, 2}, (const uint8_t[]){1, 1, 1}, .first_column = 3, .first_row = 1};
  sl_id id = SL_NO_ID;
  sl_status status = sl_scene_add_tiles(into, &tiles, NULL, &id);
  if (status == SL_OK) status = sl_view_set_tiles(shown, id, 0, (const uint32_t[]){4, 5}, 2);
  return status == SL_OK ? sl_view_set_tile_material(shown, 4, &(sl_material){.height = 2})
                         : status;
}

sl_status build_showcase(sl_scene *into, sl_view *shown, bool sky, sl_frame *showing) {
  static const sl_sprite sprites[] = {
      {.position = {20, -4}, .texture = SL_TEXTURE_LAMP, .glows = true},
      {.position = {12, -3}, .base = 3, .height = 2, .color = {255, 0, 0, 255}}};
  *showing = (sl_frame){.width = 203,
                        .height = 77,
                        .angle = 0.1,
                        .pitch = 0.05,
                        .sprites = sprites,
                        .sprite_count = 2};
  sl_color texels[5][3];
  for (int i = 0; i < 15; i++) texels[i / 3][i % 3] = (sl_color){17 * i, 255 - 9 * i, 77 * i, 255};
  sl_look chosen = {.wall_height = WALL, .sky = sky};
  sl_status status =
      sl_view_add_texture(shown, &(sl_image){texels, 3, 5, 0}, &chosen.walls.texture);
  chosen.floor = chosen.ceiling = chosen.walls;
  if (status == SL_OK) status = sl_view_set_look(shown, into, &chosen);
  if (status == SL_OK) status = add_showcase_obstacles(into, shown);
  if (status == SL_OK) status = add_showcase_tiles(into, shown);
  sl_light far_reaching = sl_light_at((sl_vec2){-30, 99}, SL_UNLIMITED);
  far_reaching.paint.intensity = 0.1;
  far_reaching.filter = (sl_filter){.ignore_list = (const sl_id[]){77, 78}, .ignore_count = 2};
  if (status == SL_OK && sky)
    status = sl_view_set_light(shown, 0, into, &far_reaching, sl_rgb(BLUE));
  sl_light light = sl_light_at((sl_vec2){6, -2}, 25);
  light.radius = 0.5;
  light.samples = 3;
  return status == SL_OK ? sl_view_set_light(shown, 2, into, &light, sl_rgb(0xffc080)) : status;
}
