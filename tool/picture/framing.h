// Chooses what part of the world a picture shows.
#ifndef TOOL_FRAMING_H
#define TOOL_FRAMING_H

#include <sightline.h>

#define EMPTY_BOX ((sl_box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

sl_box box_with_point(sl_box box, sl_vec2 point);
sl_box box_with_box(sl_box box, sl_box other);
/// The longer side; negative for an empty box.
double box_extent(sl_box box);
sl_vec2 box_middle(sl_box box);
sl_box box_around(sl_vec2 middle, double width, double height);

/// The whole map if its detail would show; else the focus, and as much around it as stays clear.
sl_box frame_for(sl_scene_summary map, sl_box focus);

#endif
