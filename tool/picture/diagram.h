// Draws how shapes overlap.
#ifndef TOOL_DIAGRAM_H
#define TOOL_DIAGRAM_H

#include "../comparison.h"

/// Both sides, with their crossings and their gap, push or sweep.
void draw_comparison(const request *r, const map *a, const map *b, const comparison *found);

/// One map, with the shapes that overlap picked out.
void draw_pairs(const request *r, const map *m, const comparison *found);

#endif
