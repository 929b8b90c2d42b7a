// How cast and sees report a hit.
#ifndef TOOL_HITS_H
#define TOOL_HITS_H

#include "map.h"
#include "writer.h"

/// `hit` may be NULL.
void put_hit(writer *w, const char *key, const map *m, const sl_hit *hit);

/// Prints the rest of a line: what was hit, and where.
void print_hit(const map *m, const sl_hit *hit);

#endif
