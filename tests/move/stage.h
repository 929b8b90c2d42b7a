// The scene that each worked example starts with, and short ways to fill it.
#ifndef TESTS_MOVE_STAGE_H
#define TESTS_MOVE_STAGE_H

#include "sightline.h"
#include "support/test.h"

extern sl_scene *scene;
void make_scene(void);
void free_scene(void);

#define XY(x, y) ((sl_vec2){x, y})
#define CHECK_AT(mover, at_x, at_y)                                                                \
  CHECK(hypot((mover).position.x - (at_x), (mover).position.y - (at_y)) < 1e-7,                    \
        "it is at %.17g, %.17g", (mover).position.x, (mover).position.y)

sl_shape box(double x, double y, double width, double height);
sl_id add(sl_shape shape);
sl_id add_with(sl_shape shape, sl_obstacle_options options);
void pose(sl_id id, double x, double y, double angle);

typedef enum hero_kind { HERO_BOX, HERO_CAPSULE, HERO_CIRCLE, HERO_HEXAGON, HERO_KINDS } hero_kind;

// A mover with gravity that is 16 wide and 24 high (a circle: 16), with its feet at (x, y).
sl_mover hero_at(hero_kind kind, double x, double y);

// Moves it by the same motion, so many times.
void walk(sl_mover *mover, double dx, double dy, int frames);

#endif
