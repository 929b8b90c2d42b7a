// A range coder for WebAssembly, a quarter tighter than deflate, and itself a small module. It is
// built with PACKING for the build, and without for the package, which unpacks on import.
#include "model.h"

#define EXPORT(name) __attribute__((export_name(name)))
// Engines switch to optimized code only at a call.
#define APART __attribute__((noinline))

#ifdef PACKING
enum { IS_PACKING = true };
#else
enum { IS_PACKING = false };
#endif

enum { ROOM = 1 << 22, LEAST_RANGE = 1 << 23, FAVORITES = VALUES - 1, STAGES = 3 };

// A symbol is one choice if it is among its role's favourites, and otherwise three: the 16th value,
// and then its two halves.
typedef struct role_habits {
  uint8_t favorites[FAVORITES];
  uint32_t counts[256];
  per_value weights[STAGES][CONTEXTS];
} role_habits;

static role_habits habits[ROLES];

// The packed bytes are the digits of one number, and each choice narrows the range that it lies in.
static uint8_t plain[ROOM], packed[ROOM];
static uint32_t digits; // Those that `range` and `offset` have taken in.
static uint32_t range, offset;

static void add_to_number(uint32_t carry) {
  for (uint32_t i = digits; carry; carry >>= 8) {
    carry += packed[--i];
    packed[i] = carry;
  }
}

static eight running_sums(eight v) {
  eight zero = {0};
  v += __builtin_shufflevector(zero, v, 7, 8, 9, 10, 11, 12, 13, 14);
  v += __builtin_shufflevector(zero, v, 6, 7, 8, 9, 10, 11, 12, 13);
  return v + __builtin_shufflevector(zero, v, 4, 5, 6, 7, 8, 9, 10, 11);
}

static uint32_t first_above(per_value ends, int16_t target) {
  v128_t above = wasm_i8x16_narrow_i16x8(ends.low > target, ends.high > target);
  return __builtin_ctz(wasm_i8x16_bitmask(above));
}

// Writes `value` if packing, and otherwise reads one.
static uint32_t code_value(per_value chances, uint32_t value) {
  for (; range < LEAST_RANGE; range <<= 8) offset = offset << 8 | packed[digits++];
  uint32_t unit = range >> FRACTION_BITS;
  per_value ends = {.low = running_sums(chances.low), .high = running_sums(chances.high)};
  ends.high += ends.low[7];
  if (!IS_PACKING) value = first_above(ends, offset / unit);
  uint32_t start = (ends.of[value] - chances.of[value]) * unit;
  if (IS_PACKING) add_to_number(start);
  else offset -= start;
  range = chances.of[value] * unit;
  return value;
}

// `path` tells apart a symbol's choices, whose slots lie side by side.
APART static uint32_t code_choice(const reader *r, const uint32_t contexts[CONTEXTS], uint32_t path,
                                  uint32_t value) {
  role_habits *h = &habits[r->role];
  per_value *weights = h->weights[path < STAGES ? path : STAGES - 1];
  uint32_t keys[CONTEXTS];
  for (unsigned i = 0; i < CONTEXTS; i++) keys[i] = contexts[i] + (path << (32 - SLOT_BITS)) + path;
  bool has_traits = path == 0 && names_local(r->role);
  trait_list traits;
  for (unsigned i = 0; has_traits && i < FAVORITES; i++)
    find_traits(r, &r->locals[h->favorites[i]], traits[i]);
  per_value chances = predict(keys, weights, has_traits ? score_traits(traits) : (per_value){0});
  value = code_value(chances, value);
  learn(keys, weights, chances, value);
  if (has_traits) learn_traits(traits, chances, value);
  return value;
}

static uint32_t code_symbol(const reader *r, uint32_t symbol) {
  role_habits *h = &habits[r->role];
  uint32_t contexts[CONTEXTS];
  find_contexts(r, contexts);
  uint32_t place = 0;
  while (IS_PACKING && place < FAVORITES && h->favorites[place] != symbol) place++;
  place = code_choice(r, contexts, 0, place);
  if (place < FAVORITES) return h->favorites[place];
  uint32_t high = code_choice(r, contexts, 1, symbol >> 4);
  symbol = high << 4 | code_choice(r, contexts, 2 + high, symbol & 15);
  // A new favourite spoils what was learnt, so it must be far commoner than the one that it ousts.
  uint8_t *rival = &h->favorites[h->counts[symbol] % FAVORITES];
  if (h->counts[symbol] > 8 * h->counts[*rival] + 8) *rival = symbol;
  return symbol;
}

APART static uint32_t code_byte(reader *r, uint32_t byte) {
  uint32_t symbol = code_symbol(r, IS_PACKING ? symbol_of(r, byte) : 0);
  habits[r->role].counts[symbol]++;
  return read_symbol(r, symbol);
}

static void start_habits(role_habits *h) {
  for (unsigned i = 0; i < FAVORITES; i++) h->favorites[i] = i;
  for (unsigned i = 0; i < STAGES * CONTEXTS; i++)
    h->weights[i / CONTEXTS][i % CONTEXTS] =
        (per_value){.low = all(FIRST_WEIGHT), .high = all(FIRST_WEIGHT)};
}

EXPORT("input") uint8_t *input(void) { return IS_PACKING ? plain : packed; }
EXPORT("output") uint8_t *output(void) { return IS_PACKING ? packed : plain; }

// Codes that many plain bytes, and returns the end of the output. An instance runs once.
EXPORT("run") uint8_t *run(uint32_t size) {
  static reader r;
  start_reading(&r);
  start_model();
  for (unsigned role = 0; role < ROLES; role++) start_habits(&habits[role]);
  range = 1;
  for (uint32_t i = 0; i < size; i++) plain[i] = code_byte(&r, plain[i]);
  return output() + (IS_PACKING ? digits : size);
}
