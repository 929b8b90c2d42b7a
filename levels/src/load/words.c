#include "load/words.h"

#include <glib.h>
#include <string.h>

enum { NEGATES = 1 << 8, WALKABLE = 1 << 9, WORD_ROOM = 16 };

static const struct {
  unsigned meaning;
  const char *words;
} vocabulary[] = {
    {SL_NAMED_SOLID, " collision collisions collider colliders collide collides collidable solid "
                     "solids blocking blocked blocker blockers nonpassable impassable unwalkable "
                     "boundary boundaries "},
    {SL_NAMED_WALL, " wall walls obstacle obstacles platform platforms "},
    {SL_NAMED_SCENERY, " background foreground bg fg decor deco decoration decorations shadow "
                       "shadows "},
    {SL_NAMED_PASSABLE, " water lava ladder ladders sky air empty "},
    {SL_NAMED_LIGHT, " light lights torch lamp "},
    {NEGATES, " no non not without "},
    {WALKABLE, " passable walkable "},
};

static bool is_letter(char c) { return g_ascii_isalpha(c) || (unsigned char)c >= 0x80; }

// "stoneWall" and "NPCWall" are two words each.
static bool starts_word(const char *at) {
  if (!g_ascii_isupper(*at)) return false;
  return g_ascii_islower(at[-1]) || (g_ascii_islower(at[1]) && g_ascii_islower(at[2]));
}

// What the word at `*at` means. Moves past it.
static unsigned read_word(const char **at) {
  char word[WORD_ROOM + 3] = " ";
  size_t length = 1;
  do {
    if (length <= WORD_ROOM) word[length++] = g_ascii_tolower(**at);
    ++*at;
  } while (is_letter(**at) && !starts_word(*at));
  word[length] = ' ';
  for (size_t i = 0; i < G_N_ELEMENTS(vocabulary); i++) {
    if (strstr(vocabulary[i].words, word)) return vocabulary[i].meaning;
  }
  return 0;
}

unsigned sl_name_suggests(const char *name) {
  unsigned suggested = 0;
  unsigned previous = 0;
  for (const char *at = name; *at;) {
    if (!is_letter(*at)) {
      at++;
      continue;
    }
    unsigned meaning = read_word(&at);
    if (previous != NEGATES) suggested |= meaning;
    else if (meaning == WALKABLE) suggested |= SL_NAMED_SOLID;
    previous = meaning;
  }
  return suggested & ~(unsigned)(NEGATES | WALKABLE);
}

bool sl_is_key(const char *name, const char *key) {
  for (; *name; name++) {
    if (*name == '_' || *name == '-' || *name == ' ') continue;
    if (g_ascii_tolower(*name) != *key++) return false;
  }
  return !*key;
}

bool sl_is_solid_property(const char *name) {
  static const char *const keys[] = {"collides", "collide", "gecollide", "collidable",  "collision",
                                     "solid",    "issolid", "blocked",   "iscollidable"};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    if (sl_is_key(name, keys[i])) return true;
  }
  return false;
}

static char *fold(const char *text) {
  char *folded = g_utf8_casefold(text, -1);
  char *composed = g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT_COMPOSE);
  g_free(folded);
  return composed;
}

bool sl_same_name(const char *a, const char *b) {
  enum { LONGEST_FOLDED = 1000 }; // Normalizing a long run of accents takes quadratic time.
  if (g_ascii_strcasecmp(a, b) == 0) return true;
  if (strlen(a) > LONGEST_FOLDED || strlen(b) > LONGEST_FOLDED || g_str_is_ascii(a) ||
      !g_utf8_validate(a, -1, NULL) || !g_utf8_validate(b, -1, NULL))
    return false;
  char *folded_a = fold(a);
  char *folded_b = fold(b);
  bool same = strcmp(folded_a, folded_b) == 0;
  g_free(folded_a);
  g_free(folded_b);
  return same;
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
  for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
    if (sl_is_key(text, colors[i].name)) return 0xFF000000 | colors[i].rgb;
  }
  return 0;
}

uint32_t sl_parse_color(const char *text, bool alpha_first) {
  const char *digits = text + strspn(text, " #");
  size_t count = strspn(digits, "0123456789abcdefABCDEF");
  if (digits[count + strspn(digits + count, " ")]) return named_color(text);
  uint32_t value = (uint32_t)g_ascii_strtoull(digits, NULL, 16);
  if (count == 3)
    return 0xFF000000 | ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
  if (count == 6) return 0xFF000000 | value;
  if (count == 8) return alpha_first ? value : value << 24 | value >> 8;
  return 0;
}
