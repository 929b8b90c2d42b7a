// Rows of bits, kept in 64-bit words with the lowest bit first.
#ifndef SL_BASE_BITS_H
#define SL_BASE_BITS_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

// The word is not 0.
SL_INLINE uint32_t sl_lowest_bit_of_word(uint64_t word) {
#ifdef __GNUC__
  return (uint32_t)__builtin_ctzll(word);
#else
  return (uint32_t)word ? sl_lowest_bit((uint32_t)word)
                        : 32 + sl_lowest_bit((uint32_t)(word >> 32));
#endif
}

// The word is not 0.
SL_INLINE uint32_t sl_highest_bit_of_word(uint64_t word) {
#ifdef __GNUC__
  return 63 - (uint32_t)__builtin_clzll(word);
#else
  uint32_t bit = 0;
  while (word >>= 1) bit++;
  return bit;
#endif
}

// Of the word that holds this bit: the bits from it on, and the bits up to and including it.
SL_INLINE uint64_t sl_bits_from(uint32_t bit) { return UINT64_MAX << bit % 64; }
SL_INLINE uint64_t sl_bits_through(uint32_t bit) { return UINT64_MAX >> (63 - bit % 64); }

// The bits from `first` to `last`, which is no less, of a word that is closed into a ring.
SL_INLINE uint64_t sl_ring_bits(uint32_t first, uint32_t last) {
  uint64_t bits = last - first < 64 ? sl_bits_through(last - first) : UINT64_MAX;
  return bits << first % 64 | bits >> (64 - first % 64) % 64;
}

// The first bit that is set from this one on, and the last up to this one. There must be one.
SL_INLINE uint32_t sl_next_set_bit(const uint64_t *words, uint32_t bit) {
  uint32_t i = bit / 64;
  uint64_t word = words[i] & sl_bits_from(bit);
  while (!word) word = words[++i];
  return 64 * i + sl_lowest_bit_of_word(word);
}
SL_INLINE uint32_t sl_previous_set_bit(const uint64_t *words, uint32_t bit) {
  uint32_t i = bit / 64;
  uint64_t word = words[i] & sl_bits_through(bit);
  while (!word) word = words[--i];
  return 64 * i + sl_highest_bit_of_word(word);
}

// Sets the bits from `first` to `last`, which is no less.
SL_INLINE void sl_set_bits(uint64_t *words, uint32_t first, uint32_t last) {
  uint64_t bits = sl_bits_from(first);
  for (uint32_t i = first / 64; i < last / 64; i++, bits = UINT64_MAX) words[i] |= bits;
  words[last / 64] |= bits & sl_bits_through(last);
}

#endif
