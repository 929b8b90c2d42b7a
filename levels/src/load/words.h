// The words by which people name what is solid, and their colours.
#ifndef SL_LOAD_WORDS_H
#define SL_LOAD_WORDS_H

#include <stdbool.h>
#include <stdint.h>

// What a name suggests, as bits.
enum {
  SL_NAMED_SOLID = 1,    // "Collisions"
  SL_NAMED_WALL = 2,     // "Walls"
  SL_NAMED_SCENERY = 4,  // "Background"
  SL_NAMED_PASSABLE = 8, // "Water"
  SL_NAMED_LIGHT = 16
};

// Goes by whole words, so "sidewall" and "no_collision" suggest nothing and "StoneWalls2" does.
unsigned sl_name_suggests(const char *name);

// Whether a property of this name says if a thing is solid: "collides", "isSolid".
bool sl_is_solid_property(const char *name);

// Whether `name` is the lower-case `key`, but for letter case and what stands between its words.
bool sl_is_key(const char *name, const char *key);

// Whether the texts are equal but for letter case and the way that accents are encoded.
bool sl_same_name(const char *a, const char *b);

// 0xAARRGGBB from 3, 6 or 8 hexadecimal digits or a basic name; 0 if it is none of those.
uint32_t sl_parse_color(const char *text, bool alpha_first);

#endif
