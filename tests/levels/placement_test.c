// Walls lie where Tiled itself draws them. placement/render made the pictures.
#include "reading.h"

#include <stb/stb_image.h>

FIXTURE(placement, NULL, end_test);

static bool is_in_wall(const sl_level *level, sl_vec2 point) {
  for (size_t i = 0; i < level->obstacle_count; i++) {
    if (sl_contains_point(&level->obstacles[i].shape, point)) return true;
  }
  return false;
}

// Whether the pixel is like all eight around it, and so clear of edges and of Tiled's outlines.
static bool is_flat(const uint32_t *pixel, int width) {
  for (int i = 0; i < 9; i++) {
    if (pixel[(i / 3 - 1) * width + i % 3 - 1] != *pixel) return false;
  }
  return true;
}

static void check_map(const char *name) {
  const char *stem = formatted("%s/tests/levels/placement/%s", PROJECT_DIR, name);
  const sl_level *level = open_level(formatted("%s.tmx", stem), OPTIONS(.tiles_as_polygons = true));
  int width = 0;
  int height = 0;
  uint32_t *pixels = (uint32_t *)stbi_load(formatted("%s.png", stem), &width, &height, NULL, 4);
  CHECK(pixels, "%s.png is missing", stem);
  size_t drawn = 0;
  size_t wrong = 0;
  for (int y = 1; y < height - 1; y++) {
    for (int x = 1; x < width - 1; x++) {
      const uint8_t *rgba = (const uint8_t *)&pixels[y * width + x];
      bool is_handle = rgba[3] == 255 && rgba[0] > 0; // The grey dot on a polygon's first point.
      if (is_handle || !is_flat(&pixels[y * width + x], width)) continue;
      drawn += rgba[3] > 0;
      wrong += (rgba[3] > 0) != is_in_wall(level, (sl_vec2){x + 0.5, y + 0.5});
    }
  }
  stbi_image_free(pixels);
  CHECK(drawn > 4000 && wrong == 0, "%s: %zu pixels wrong, %zu drawn", name, wrong, drawn);
}

TEST(placement, flips_offsets_and_groups) { check_map("flips"); }

TEST(placement, objects) {
  check_map("objects");
  check_map("alignment");
}

TEST(placement, isometric) {
  check_map("isometric");
  check_map("isometric_objects");
}

TEST(placement, staggered_and_hexagonal) {
  for (int i = 0; i < 8; i++)
    check_map(formatted("%s_%s_%s", i & 4 ? "hexagonal" : "staggered", i & 2 ? "x" : "y",
                        i & 1 ? "odd" : "even"));
}

// What follows is newer than the Tiled that made the pictures.

TEST(placement, oblique_cells_and_objects_slant_but_tile_art_does_not) {
  const char *map =
      "<map orientation='oblique' skewx='16' skewy='8' width='2' height='2' tilewidth='32' "
      "tileheight='32'>"
      "<tileset firstgid='1' tilewidth='32' tileheight='32'><tile id='1'><objectgroup>"
      "<object width='32' height='32'/></objectgroup></tile></tileset>"
      "<layer name='solid'><data encoding='csv'>0,1,2,0</data></layer>"
      "<objectgroup name='solid'><object x='32' width='32' height='32'/></objectgroup></map>";
  CHECK_TEXT(outlines(read_level(map, NULL)), "POLYGON ((32 8, 64 16, 80 48, 48 40, 32 8))\n"
                                              "POLYGON ((32 32, 64 32, 64 64, 32 64, 32 32))\n"
                                              "POLYGON ((32 8, 64 16, 80 48, 48 40, 32 8))\n");
}

TEST(placement, tiles_scale_to_the_cell) {
  const char *map = "<map width='1' height='1' tilewidth='16' tileheight='16'>"
                    "<tileset firstgid='1' tilerendersize='grid' fillmode='%s'>"
                    "<tile id='0' width='64' height='32'><image width='500' height='500'/>"
                    "<objectgroup><object width='32' height='32'/></objectgroup></tile></tileset>"
                    "<layer><data encoding='csv'>1</data></layer></map>";
  CHECK_TEXT(outlines(read_level(formatted(map, "stretch"), NULL)),
             "POLYGON ((0 0, 8 0, 8 16, 0 16, 0 0))\n");
  CHECK_TEXT(outlines(read_level(formatted(map, "preserve-aspect-fit"), NULL)),
             "POLYGON ((0 4, 8 4, 8 12, 0 12, 0 4))\n");
}

TEST(placement, a_capsule_has_half_its_shorter_side_as_radius) {
  const sl_level *level =
      read_level("<map tilewidth='8' tileheight='8'><objectgroup name='solid'>"
                 "<object x='8' y='8' width='16' height='48'><capsule/></object>"
                 "</objectgroup></map>",
                 NULL);
  double flattening = 16 * SL_PI * 0.024; // The length of its arcs, times their tolerance.
  CHECK_NEAR(sl_shape_area(&level->obstacles[0].shape), 16 * 32 + SL_PI * 64, flattening);
  CHECK(is_in_wall(level, (sl_vec2){16, 8.1}) && !is_in_wall(level, (sl_vec2){10, 10}));
}
