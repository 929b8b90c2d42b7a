// The words by which people name what is solid, and their colours.
#ifndef SL_LOAD_WORDS_H
#define SL_LOAD_WORDS_H

#include <stdbool.h>
#include <stdint.h>

// What a name suggests, as bits.
enum {
  SL_NAMED_COLLISION = 1 << 0, // "Collisions": what stands in for the art as the map's walls.
  SL_NAMED_BARRIER = 1 << 1,   // "Boundaries", "blocker": solid, beside whatever else is.
  SL_NAMED_WALL = 1 << 2,      // "Walls"
  SL_NAMED_PLATFORM = 1 << 3, // "Platforms": a wall, and a sign that the map is seen from the side.
  SL_NAMED_GROUND = 1 << 4,   // "Terrain": solid from the side, and floor from above.
  SL_NAMED_FLOOR = 1 << 5,    // "Floor"
  SL_NAMED_SCENERY = 1 << 6,  // "Background"
  SL_NAMED_PASSABLE = 1 << 7, // "Water", "Exit": never guessed to be a wall.
  SL_NAMED_LOGIC = 1 << 8,    // "Camera", "Spawns": for the game's code, and not in its world.
  SL_NAMED_SENSOR = 1 << 9,   // "Trigger": it blocks nothing, even on a solid layer.
  SL_NAMED_LIGHT = 1 << 10,
  SL_NAMED_START = 1 << 11, // "Player", "SpawnPoint"
  SL_NAMED_ACTOR = 1 << 12, // "Coins", "Enemy": its shape is a hitbox, and no wall.
  SL_NAMED_SOLID = SL_NAMED_COLLISION | SL_NAMED_BARRIER,
  SL_NAMED_WALLS = SL_NAMED_WALL | SL_NAMED_PLATFORM,
  SL_NAMED_BLOCKING = SL_NAMED_SOLID | SL_NAMED_WALLS
};

// What the name of a layer or class of cells suggests. It goes by whole words, so "StoneWalls2" is
// a wall, and "sidewall", "no_collision", "CameraBoundary" and "Background walls" are not.
unsigned sl_name_suggests(const char *name);

// The same for an object's name or class, which is freer prose. It must also end with the word for
// a wall, or with one that only places it: "left wall" and "CollisionBox", but not "wall torch".
unsigned sl_object_name_suggests(const char *name);

// How surely the name is that of the player's start: 0 for not at all, and 3 for "start" itself.
int sl_start_rank(const char *name);

// Whether a property of this name says if a thing is solid, in any format: "collides", "isSolid".
bool sl_is_solid_property(const char *name);

// Whether the names are equal but for letter case and what stands between their words.
bool sl_is_key(const char *name, const char *key);
// Whether the name is in that way one of the lower-case keys, which each have a blank on each side.
bool sl_is_one_of(const char *name, const char *keys);

// Whether the texts are equal but for letter case and the way that accents are encoded.
bool sl_same_name(const char *a, const char *b);

// 0xAARRGGBB from 3, 6 or 8 hexadecimal digits or a basic name; 0 if it is none of those.
uint32_t sl_parse_color(const char *text, bool alpha_first);

#endif
