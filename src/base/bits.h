// Sets of small numbers, as arrays of words.
#ifndef JN_BITS_H
#define JN_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t jn_words_for(size_t bits) {
    return (bits + 63) / 64;
}

static inline bool jn_bit(const uint64_t *words, size_t index) {
    return words[index / 64] >> (index % 64) & 1;
}

static inline void jn_set_bit(uint64_t *words, size_t index) {
    words[index / 64] |= (uint64_t)1 << (index % 64);
}

static inline void jn_clear_bit(uint64_t *words, size_t index) {
    words[index / 64] &= ~((uint64_t)1 << (index % 64));
}

/// `word` is not zero.
static inline uint32_t jn_lowest_bit(uint64_t word) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(word);
#else
    uint32_t index = 0;
    while (!(word >> index & 1))
        index++;
    return index;
#endif
}

#endif
