// What a level's properties do to a view.
#include "stage.h"

#include <sightline_level_view.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FIXTURE(level_view, open_stage, close_stage);

static sl_level_error error;
static sl_sprite sprites[4];

// Dresses the view from a wall at depth 23 and a marker at depth 11, with these properties.
static bool dress(const char *wall, const char *marker, const sl_level_view_options *options) {
  char text[1024];
  snprintf(text, sizeof text,
           "{\"type\": \"FeatureCollection\", \"cell_size\": 10, \"features\": ["
           "{\"type\": \"Feature\", \"properties\": {%s}, \"geometry\":"
           " {\"type\": \"LineString\", \"coordinates\": [[23, -99], [23, 99]]}},"
           "{\"type\": \"Feature\", \"properties\": {\"name\": \"it\"%s}, \"geometry\":"
           " {\"type\": \"Point\", \"coordinates\": [11, 0]}}]}",
           wall, marker);
  sl_level *level = sl_level_read(text, strlen(text), BUILD_DIR "/level.geojson", NULL, &error);
  CHECK(level, "%s", error.message);
  close_stage();
  open_stage();
  OK(sl_level_add_to_scene(level, scene, NULL));
  frame.sprites = sprites;
  bool dressed =
      sl_level_dress_view(level, scene, options, view, sprites, &frame.sprite_count, &error);
  sl_level_destroy(level);
  if (!dressed) return false;
  look = sl_view_look(view);
  render();
  return true;
}

static void write_beside_level(const char *name, const void *bytes, size_t size) {
  char path[1024];
  snprintf(path, sizeof path, "%s/%s", BUILD_DIR, name);
  CHECK(sl_level_write_file(path, bytes, size, NULL));
}

TEST(level_view, heights_colours_and_sprites) {
  sl_level_view_options options = {.look = look};
  CHECK(dress("\"color\": \"#ff0000\", \"base\": 2, \"height\": 4",
              ", \"sprite\": \"plain\", \"color\": \"#00ff00\", \"base\": 1, \"height\": 2",
              &options));
  expect_rows(10, RED, screen_y(6, 23), screen_y(2, 23));
  expect_rows(100, GREEN, screen_y(3, 11), screen_y(1, 11));
}

TEST(level_view, a_black_grid_is_still_textured) {
  sl_level_obstacle grid = {.is_tiles = true,
                            .tiles = {1, 1, {10, 10}, .solid = (const uint8_t[]){1}},
                            .position = {10, -5},
                            .texture = "",
                            .color = 0xff000000};
  sl_level level = {.obstacles = &grid, .obstacle_count = 1};
  OK(sl_level_add_to_scene(&level, scene, NULL));
  CHECK(sl_level_dress_view(&level, scene, NULL, view, sprites, &frame.sprite_count, &error));
  render();
  CHECK(picture[50][100].g > 30 && color_at(100, 50) != color_at(80, 70));
}

TEST(level_view, tall_obstacles_bring_a_sky) {
  CHECK(dress("", "", NULL));
  CHECK(look.wall_height == 10 && !look.sky && frame.sprite_count == 0);
  CHECK(dress("\"height\": 25", "", NULL));
  CHECK(look.wall_height == 10 && look.sky);
}

TEST(level_view, a_light_marker_shines_in_its_cone) {
  const char *light = ", \"light\": true, \"color\": \"#0000ff\", \"fov\": 60";
  sl_level_view_options options = {.look = look};
  options.look.ambient = sl_rgb(0);
  CHECK(dress("", light, &options));
  CHECK(picture[60][100].b > 200 && picture[60][100].r == 0 && color_at(10, 60) == 0);
  CHECK(frame.sprite_count == 1 && sprites[0].glows);
  options.unlit = true;
  CHECK(dress("", light, &options));
  CHECK(color_at(100, 60) == 0 && frame.sprite_count == 0);
}

TEST(level_view, texture_files_are_found_beside_the_level) {
  // A TGA picture of one pixel, which is stored blue first.
  const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0x33, 0x22, 0x11};
  write_beside_level("one pixel.tga", tga, sizeof tga);
  sl_level_view_options options = {.look = look};
  CHECK(dress("\"texture\": \"one pixel.tga\"", ", \"sprite\": \"one pixel.tga\"", &options), "%s",
        error.message);
  CHECK(color_at(10, 60) == 0x112233);
  CHECK(color_at(100, 100) == 0x112233);
}

// Reads the level, and looks at the middle of each cell of its top row from the row below.
static void see_top_row(const char *name, const char *text, uint32_t *colors, int count) {
  sl_level *level = sl_level_read(text, strlen(text), name, NULL, &error);
  CHECK(level, "%s", error.message);
  OK(sl_level_add_to_scene(level, scene, NULL));
  sl_level_view_options options = {.look = {.unshaded = true, .fog_distance = SL_UNLIMITED}};
  CHECK(sl_level_dress_view(level, scene, &options, view, sprites, &frame.sprite_count, &error),
        "%s", error.message);
  look = sl_view_look(view);
  frame.angle = -SL_PI / 2;
  for (int i = 0; i < count; i++) {
    frame.position = (sl_vec2){(i + 0.5) * level->cell_size, 1.5 * level->cell_size};
    render();
    colors[i] = color_at(110, 70);
  }
  sl_level_destroy(level);
}

TEST(level_view, each_tile_number_has_a_texture_of_its_own) {
  uint32_t colors[6];
  see_top_row("five.csv", "1,2,3,4,5,2\n0,0,0,0,0,0\n", colors, 6);
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < i; j++) CHECK(colors[i] != colors[j], "%d and %d", i, j);
  CHECK(colors[5] == colors[1]);
}

TEST(level_view, tiles_show_their_art) {
  const uint8_t tga[] = {0, 0, 2, 0, 0,  0, 0, 0, 0,   0, 0,   0,
                         2, 0, 1, 0, 24, 0, 0, 0, 255, 0, 255, 0};
  write_beside_level("two tiles.tga", tga, sizeof tga);
  uint32_t colors[3];
  see_top_row(BUILD_DIR "/art.tmx",
              "<map orientation='orthogonal' width='3' height='2' tilewidth='1' tileheight='1'>"
              "<tileset firstgid='1' tilewidth='1' tileheight='1' tilecount='2' columns='2'>"
              "<image source='two tiles.tga' width='2' height='1'/></tileset>"
              "<tileset firstgid='3' tilewidth='1' tileheight='1' tilecount='1' columns='1'>"
              "<image source='absent.png' width='1' height='1'/></tileset>"
              "<layer name='walls' width='3' height='2'><data "
              "encoding='csv'>2,1,3,0,0,0</data></layer></map>",
              colors, 3);
  CHECK(colors[0] == GREEN && colors[1] == RED, "%06x, %06x", colors[0], colors[1]);
  CHECK(colors[2] != GREEN && colors[2] != RED);
}

TEST(level_view, bad_textures_are_named) {
  const uint8_t huge[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 99, 1, 0, 24, 0};
  write_beside_level("huge.tga", huge, sizeof huge);
  write_beside_level("text.png", "hello", 5);
  const char *cases[][2] = {{"\"texture\": \"absent.png\"", "absent.png: there is no such"},
                            {"\"texture\": \"huge.tga\"", "huge.tga: a texture may be at most"},
                            {"\"texture\": \"text.png\"", "text.png: cannot read"},
                            {"\"texture\": \"marble\"", "\"marble\": a texture is a picture's"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    CHECK(!dress(cases[i][0], "", NULL));
    CHECK(strstr(error.message, cases[i][1]), "%s", error.message);
  }
}
