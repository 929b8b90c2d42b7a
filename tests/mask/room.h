// A scene and a painter, for tests of light and fog.
#ifndef TESTS_MASK_ROOM_H
#define TESTS_MASK_ROOM_H

#include "sightline.h"
#include "support/test.h"

#define OK(call) CHECK((call) == SL_OK)

extern sl_scene *scene;
extern sl_painter *painter;

void open_room(void);
void close_room(void);

sl_id add(sl_shape shape);
sl_shape box(double left, double top, double right, double bottom);
// A long, upright, thin wall.
sl_shape wall_at(double x);
// A grid of square cells, from rows of text that each end in '|'. A '#' is solid.
sl_id add_plan(const char *plan, double cell_size);

#endif
