// Pictures show what was answered, in the right place.
#include "shell.h"

#include <stb_image.h>

TOOL_SUITE(pictures);

/// Pictures of room.wkt in which a unit is 20 pixels, and 0,0 is at pixel 7,7.
#define SMALL " --size 214x214 -o out.png"

typedef struct pixel {
  int red, green, blue;
} pixel;

static pixel pixel_at(int x, int y) {
  int width = 0, height = 0, channels = 0;
  unsigned char *pixels = stbi_load("out.png", &width, &height, &channels, 3);
  CHECK(pixels && x < width && y < height);
  const unsigned char *p = pixels + 3 * (y * width + x);
  pixel found = {p[0], p[1], p[2]};
  stbi_image_free(pixels);
  return found;
}

static pixel color_at(double x, double y) { return pixel_at((int)(7 + 20 * x), (int)(7 + 20 * y)); }

static void draw(const char *words) {
  outcome done = run("sightline %s", words);
  CHECK(done.code == 0, "%s: %s", words, done.err);
}

TEST(pictures, light_fades_and_leaves_shadows) {
  draw("light room.wkt --at 5,2" SMALL);
  CHECK(color_at(6.5, 2.5).red > color_at(9.5, 2.5).red + 30);
  CHECK(color_at(9.5, 8.5).red > color_at(5.5, 8.5).red + 15);
  CHECK(color_at(5, 4).red > color_at(5, 6).red + 80, "the near face is lit");
  CHECK(pixel_at(0, 0).blue < color_at(5.5, 8.5).blue, "the outside is darker than shadow");
}

TEST(pictures, a_solid_with_a_torch_on_it_is_not_a_border) {
  draw("light 'POLYGON ((4 4, 6 4, 6 6, 4 6))' --at 4,5 --range 1 --frame 0,0,10,10" SMALL);
  CHECK(color_at(5.5, 5.5).blue > color_at(8.5, 8.5).blue + 20);
}

TEST(pictures, lights_keep_their_colours) {
  draw("light room.wkt --range 4 --at 2,2 --color '#ff0000' --at 8,8 --color '#0000ff'" SMALL);
  CHECK(color_at(3.2, 2.5).red > color_at(3.2, 2.5).blue + 30);
  CHECK(color_at(6.8, 8.5).blue > color_at(6.8, 8.5).red + 30);
}

TEST(pictures, a_wide_light_has_a_penumbra) {
  draw("light room.wkt --at 5,2" SMALL);
  int shadow = color_at(7.3, 7.5).red, lit = color_at(8.2, 7.5).red;
  draw("light room.wkt --at 5,2 --soft 1" SMALL);
  CHECK(color_at(7.3, 7.5).red > shadow + 4);
  CHECK(color_at(8.2, 7.5).red < lit - 4);
  CHECK(color_at(5.5, 7.5).red == shadow);
}

TEST(pictures, rays_stop_where_they_hit) {
  draw("cast room.wkt --from 0.5,5 --dir 1,0" SMALL);
  CHECK(color_at(2, 5).red > 150);
  CHECK(color_at(8.5, 5).red < 50);
  draw("cast room.wkt --from 0.5,5 --dir 1,0 --all" SMALL);
  CHECK(color_at(7.5, 5).red > 150);
  draw("sees room.wkt --from 1,1.5 --to 9,1.5" SMALL);
  CHECK(color_at(5.5, 1.5).green > 150);
}

TEST(pictures, overlap_marks_its_crossings) {
  draw("overlap 'POLYGON ((0 0, 7 0, 7 7, 0 7))' 'POLYGON ((3 3, 10 3, 10 10, 3 10))' "
       "--frame 0,0,10,10" SMALL);
  CHECK(color_at(7, 3).blue + color_at(7, 3).red == 2 * 255);
  CHECK(color_at(1.5, 5.5).red > color_at(8.5, 8.5).red + 20);
}

TEST(pictures, far_corners_do_not_bend_lines) {
  draw("info 'POLYGON ((-1e9 -2e9, 1e9 2e9, -1e9 2e9))' --frame 0,0,10,10" SMALL);
  CHECK(color_at(3.5, 7.5).blue > color_at(4.5, 7.5).blue + 15);
}

TEST(pictures, any_scale_fills_the_picture) {
  static const double sizes[] = {1e-20, 1, 1e15};
  for (size_t i = 0; i < 3; i++) {
    double s = sizes[i];
    outcome done = run("sightline light 'POLYGON ((0 0, %g 0, %g %g, 0 %g))' --at %g,%g" SMALL, s,
                       s, s, s, s / 2, s / 2);
    CHECK(done.code == 0, "%s", done.err);
    CHECK(color_at(9.5, 9.5).red > pixel_at(0, 0).red + 25);
  }
  draw("light 'POINT EMPTY' --at 3,4" SMALL);
  draw("cast 'POINT (1e15 1e15)' --from 1e15,1e15 --dir 1e300,1" SMALL);
}

TEST(pictures, svg_is_drawn_with_paths) {
  draw("light -o out.svg");
  const char *svg = read_file("out.svg");
  CHECK(strstr(svg, "<svg") && strstr(svg, "radialGradient") && strstr(svg, "</svg>"));
  CHECK(!strstr(svg, "<image"));
}

TEST(pictures, a_view_takes_textures_from_the_level) {
  draw("light 'POINT EMPTY' --at 0,0 --color '#00ff00' --size 64x64 -o green.png");
  write_file("wall.geojson",
             "{\"type\":\"Feature\",\"properties\":{\"texture\":\"green.png\"},"
             "\"geometry\":{\"type\":\"LineString\",\"coordinates\":[[1,-9],[1,9]]}}");
  draw("view wall.geojson --at 0,0 --angle 0 --wall-height 2" SMALL);
  pixel wall = pixel_at(107, 150), corner = pixel_at(30, 30);
  CHECK(wall.green > wall.red + 15);
  draw("view wall.geojson --at 0,0 --angle 0 --wall-height 2 --minimap" SMALL);
  CHECK(pixel_at(107, 150).green == wall.green);
  CHECK(pixel_at(30, 30).green != corner.green);
}
