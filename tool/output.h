// Keeps -o from destroying what the user has made.
#ifndef TOOL_OUTPUT_H
#define TOOL_OUTPUT_H

#include <sightline_levels.h>

/// Ends the program if the path is a file that the level was read from, or one that it names.
void protect_sources(const char *path, const sl_level *level);

/// Ends the program if the path holds anything but the tool's own picture or copy of the demo
/// level. With no map given, it is most likely the map that was meant to be read.
void protect_from_demo(const char *path);

/// What a picture holds near its start, so that protect_from_demo knows it: a PNG's text chunk
/// "Software", or an SVG's comment.
extern const char png_signature[];
enum { PNG_SIGNATURE_SIZE = 30 };
#define SVG_SIGNATURE "<!-- Drawn by Sightline -->\n"

#endif
