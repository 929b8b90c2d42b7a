// Draws a map in first person.
#ifndef TOOL_FIRST_PERSON_H
#define TOOL_FIRST_PERSON_H

#include "../map.h"

/// Writes the PNG that the request asks for. `frame` needs no sprites.
void draw_first_person(const request *r, map *m, sl_frame frame);

#endif
