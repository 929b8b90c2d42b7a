// A scene, a view and a picture, for tests of the first-person view.
#ifndef TESTS_VIEW_STAGE_H
#define TESTS_VIEW_STAGE_H

#include "sightline.h"
#include "support/test.h"

#define OK(call) CHECK((call) == SL_OK)

// With a fov of 90 degrees, a unit at depth d is FOCAL / d pixels.
enum { WIDTH = 200, HEIGHT = 120, FOCAL = 100, WALL = 10 };
enum { FLOOR = 0x202020, CEILING = 0x404040, WHITE = 0xffffff };
enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, YELLOW = 0xffff00 };

extern sl_scene *scene;
extern sl_view *view;
extern sl_frame frame; // At (0, 0), looking along +x.
extern sl_look look;   // Flat colours, with no fog or shading.
extern sl_color picture[HEIGHT][WIDTH];

void open_stage(void);
void close_stage(void);

sl_id add(sl_shape shape, sl_material material);
sl_shape box(double left, double top, double right, double bottom);
// A thin wall across the whole view.
sl_shape wall_at(double depth);
sl_material flat(uint32_t color, double base, double height);
// 64 by 64, where texel (u, v) has the red 4u and the green 4v.
sl_texture coordinate_texture(void);

// Makes the floor and ceiling white and the ambient light black, and sets a light.
void light_in_the_dark(sl_vec2 at, double range, uint32_t index, uint32_t color);
// The pixel that shows this place on the floor, from the frame's position.
sl_color floor_at(double depth, double aside);

// Applies `look`, and draws `frame` into `picture`.
void render(void);
uint32_t color_at(int x, int y);
// Asserts that exactly the rows of column x whose middles are from `top` to `bottom` have the
// colour.
void expect_rows(int x, uint32_t color, double top, double bottom);
// Where a height is on screen at this depth, for an eye half way up the wall.
double screen_y(double height, double depth);
// How far the middle of column x is to the right, at depth 1.
double slope_of(int x);

// Fills a scene and a view with one of everything, and returns a frame that shows it all.
sl_status build_showcase(sl_scene *into, sl_view *shown, bool sky, sl_frame *showing);

#endif
