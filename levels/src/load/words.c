#include "load/words.h"

#include "host.h"

#include <stdlib.h>

// Meanings that matter only beside other words.
enum {
  NEGATES = 1 << 16,
  WALKABLE = 1 << 17,
  QUALIFIES = 1 << 18, // It places or shapes the thing that the other words name.
  PLAYER = 1 << 19,
  START = 1 << 20,
  UNKNOWN = 1 << 21,
  PUBLIC_MEANINGS = NEGATES - 1
};
enum { WORD_ROOM = 20 };

static const struct {
  unsigned meaning;
  const char *words;
} vocabulary[] = {
    {SL_NAMED_COLLISION, " collision collisions collider colliders collide collides collidable "
                         "collidables solid solids blocking blocked nonpassable impassable "
                         "unwalkable colliding collideable unpassable impassible nonwalkable "
                         "nowalk collison collisons colision colisions "},
    {SL_NAMED_BARRIER,
     " blocker blockers boundary boundaries barrier barriers occluder occluders "},
    {SL_NAMED_WALL, " wall walls obstacle obstacles obstruction obstructions "},
    {SL_NAMED_PLATFORM, " platform platforms "},
    {SL_NAMED_GROUND, " ground grounds terrain dirt grass sand "},
    {SL_NAMED_FLOOR, " floor floors flooring carpet path paths road roads "},
    {SL_NAMED_SCENERY, " background backgrounds foreground bg fg decor deco decoration decorations "
                       "decorative shadow shadows parallax "},
    {SL_NAMED_PASSABLE, " water lava ladder ladders sky air empty item items exit exits goal "
                        "finish zone zones region regions "},
    {SL_NAMED_LOGIC | SL_NAMED_SENSOR, " trigger triggers sensor sensors event events "},
    {SL_NAMED_LOGIC | START, " spawn spawns spawner spawners spawnpoint "},
    {SL_NAMED_LOGIC | QUALIFIES, " location locations "},
    {SL_NAMED_LOGIC, " camera cameras cam viewport checkpoint checkpoints waypoint waypoints "
                     "patrol navmesh teleport teleports warp warps portal portals cutscene dialog "
                     "dialogue sound music audio "},
    {SL_NAMED_LOGIC, " is are was has when if "}, // A name with one of these is a sentence.
    {SL_NAMED_ACTOR, " enemy enemies monster monsters mob mobs npc npcs pickup pickups "
                     "collectible collectibles collectable collectables powerup powerups coin "
                     "coins gem gems "},
    {SL_NAMED_LIGHT, " light lights torch lamp "},
    {NEGATES, " no non not without "},
    {WALKABLE, " passable walkable "},
    {QUALIFIES, " box boxes rect rectangle shape shapes area poly polygon line block blocks tile "
                "tiles object objects left right top bottom north south east west point points "
                "pos position a b c d "},
    {PLAYER, " player hero avatar "},
    {START, " start starting entrance "},
    // The commonest in Spanish, Portuguese, French, Italian and German.
    {SL_NAMED_COLLISION, " colisión colisiones colisao colisão colisoes colisões colisor colisores "
                         "collisione collisioni kollision kollisionen solido sólido solidos "},
    {SL_NAMED_WALL, " pared parede paredes muro muros mur murs muri pareti wände waende mauer "
                    "mauern obstaculos obstáculos ostacoli hindernisse "},
    {SL_NAMED_PLATFORM, " plataforma plataformas plateforme plateformes piattaforme plattformen "},
    {SL_NAMED_GROUND, " suelo chao chão terreno boden "},
    {SL_NAMED_SCENERY, " fondo fundo fond sfondo hintergrund "},
};

// The word has a blank after it. Preparing a strstr would take longer than this whole search.
static bool has_word(const char *list, const char *word) {
  for (const char *at = list + 1; (at = strchr(at, *word)); at++) {
    if (at[-1] == ' ' && sl_starts_with(at, word)) return true;
  }
  return false;
}

static bool is_letter(char c) { return sl_is_alpha(c) || (uint8_t)c >= 0x80; }

// "stoneWall" and "NPCWall" are two words each.
static bool starts_word(const char *at) {
  if (!sl_is_upper(*at)) return false;
  return sl_is_lower(at[-1]) || (sl_is_lower(at[1]) && sl_is_lower(at[2]));
}

// `word` has room for a blank and a terminator after `length`.
static unsigned look_up_word(char *word, size_t length) {
  word[length] = ' ';
  word[length + 1] = '\0';
  for (size_t i = 0; i < SL_LENGTH(vocabulary); i++) {
    if (has_word(vocabulary[i].words, word)) return vocabulary[i].meaning;
  }
  return UNKNOWN;
}

// The length of a word such as "collisionlayer" without the ending that says what kind of thing it
// names; 0 if it has none.
static size_t stem_length(const char *word, size_t length) {
  static const char *const endings[] = {"layer", "map", "tiles", "objects", "box", "boxes"};
  for (size_t i = 0; i < SL_LENGTH(endings); i++) {
    size_t size = strlen(endings[i]);
    if (length > size && sl_starts_with(word + length - size, endings[i])) return length - size;
  }
  return 0;
}

// What the word at `*at` means. Moves past it.
static unsigned read_word(const char **at) {
  char word[WORD_ROOM + 2] = "";
  size_t length = 0;
  do {
    if (length < WORD_ROOM) word[length++] = sl_to_lower(**at);
    ++*at;
  } while (is_letter(**at) && !starts_word(*at));
  unsigned meaning = look_up_word(word, length);
  size_t stem = meaning == UNKNOWN ? stem_length(word, length) : 0;
  return stem ? look_up_word(word, stem) : meaning;
}

typedef struct phrase {
  unsigned all;  // What any word means.
  unsigned head; // What the last word means that is more than a qualifier.
} phrase;

static phrase read_phrase(const char *name) {
  phrase read = {0};
  unsigned previous = 0;
  for (const char *at = name; *at;) {
    if (!is_letter(*at)) {
      at++;
      continue;
    }
    unsigned meaning = read_word(&at);
    if (previous == NEGATES) meaning = meaning == WALKABLE ? SL_NAMED_COLLISION : UNKNOWN;
    read.all |= meaning;
    if (meaning != QUALIFIES) read.head = meaning;
    previous = meaning;
  }
  return read;
}

// Whether it has only words for the player, for a start, and for a place.
static bool is_start(phrase read) {
  if (read.all & ~(unsigned)(PLAYER | START | QUALIFIES | SL_NAMED_LOGIC)) return false;
  if (read.all & SL_NAMED_LOGIC && !(read.all & (START | QUALIFIES))) return false;
  return read.all & (PLAYER | START);
}

static unsigned meaning_of(phrase read) {
  unsigned all = (read.all & PUBLIC_MEANINGS) | (is_start(read) ? SL_NAMED_START : 0);
  if (all & SL_NAMED_LOGIC) all &= ~(unsigned)(SL_NAMED_BLOCKING | SL_NAMED_GROUND);
  if (all & SL_NAMED_SCENERY) all &= ~(unsigned)(SL_NAMED_WALLS | SL_NAMED_GROUND);
  if (!(read.head & SL_NAMED_SENSOR)) all &= ~(unsigned)SL_NAMED_SENSOR;
  return all;
}

unsigned sl_name_suggests(const char *name) { return meaning_of(read_phrase(name)); }

unsigned sl_object_name_suggests(const char *name) {
  phrase read = read_phrase(name);
  unsigned meaning = meaning_of(read);
  // "wall torch" is a torch, but "collision tree" is the tree's collider.
  bool leads = meaning & SL_NAMED_COLLISION &&
               (sl_starts_with(name, "colli") || sl_starts_with(name, "solid"));
  if (read.head & (SL_NAMED_BLOCKING | SL_NAMED_GROUND) || leads) return meaning;
  return meaning & ~(unsigned)(SL_NAMED_BLOCKING | SL_NAMED_GROUND);
}

int sl_start_rank(const char *name) {
  if (sl_same_ascii(name, "start")) return 3;
  if (strcmp(name, "@") == 0 || sl_is_one_of(name, " playerstart playerspawn startpoint "))
    return 2;
  phrase read = read_phrase(name);
  if (!is_start(read)) return 0;
  return read.all & PLAYER ? 2 : 1;
}

static const char *skip_joiners(const char *at) {
  while (*at == '_' || *at == '-' || *at == ' ') at++;
  return at;
}

bool sl_is_key(const char *name, const char *key) {
  for (;; name++, key++) {
    name = skip_joiners(name);
    key = skip_joiners(key);
    if (sl_to_lower(*name) != sl_to_lower(*key)) return false;
    if (!*name) return true;
  }
}

bool sl_is_one_of(const char *name, const char *keys) {
  char word[WORD_ROOM + 2] = "";
  size_t length = 0;
  for (; *(name = skip_joiners(name)); name++) {
    if (length == WORD_ROOM) return false;
    word[length++] = sl_to_lower(*name);
  }
  word[length] = ' ';
  return has_word(keys, word);
}

bool sl_is_solid_property(const char *name) {
  return sl_is_one_of(name, " collides collide gecollide collidable collision solid issolid "
                            "blocked iscollidable ");
}

// Normalizing a long run of accents takes quadratic time, so only short names are folded.
static bool can_fold(const char *text) {
  enum { LONGEST_FOLDED = 1000 };
  size_t size = 0;
  bool is_ascii = true;
  for (; text[size] && size <= LONGEST_FOLDED; size++) is_ascii &= (uint8_t)text[size] < 0x80;
  return !is_ascii && size <= LONGEST_FOLDED && !sl_find_bad_utf8(text, size);
}

bool sl_same_name(const char *a, const char *b) {
  return sl_same_ascii(a, b) || (can_fold(a) && can_fold(b) && sl_host_same_folded(a, b));
}

static uint32_t named_color(const char *text) {
  static const struct {
    const char *name;
    uint32_t rgb;
  } colors[] = {{"black", 0x000000},  {"white", 0xFFFFFF},  {"gray", 0x808080},
                {"grey", 0x808080},   {"silver", 0xC0C0C0}, {"red", 0xFF0000},
                {"green", 0x008000},  {"blue", 0x0000FF},   {"yellow", 0xFFFF00},
                {"orange", 0xFFA500}, {"purple", 0x800080}, {"brown", 0xA52A2A},
                {"pink", 0xFFC0CB},   {"cyan", 0x00FFFF},   {"magenta", 0xFF00FF}};
  for (size_t i = 0; i < SL_LENGTH(colors); i++) {
    if (sl_is_key(text, colors[i].name)) return 0xFF000000 | colors[i].rgb;
  }
  return 0;
}

uint32_t sl_parse_color(const char *text, bool alpha_first) {
  const char *digits = text + strspn(text, " #");
  size_t count = strspn(digits, "0123456789abcdefABCDEF");
  if (digits[count + strspn(digits + count, " ")]) return named_color(text);
  uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
  if (count == 3)
    return 0xFF000000 | ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
  if (count == 6) return 0xFF000000 | value;
  if (count == 8) return alpha_first ? value : value << 24 | value >> 8;
  return 0;
}
