/* A hash for comparing states, which is the same on every machine. It is not cryptographic. */
#pragma once

#include "common/base/buffer.h"

/* 64-bit FNV-1a. */
uint64_t hash_bytes(Bytes bytes);

/* The last step of SplitMix64, after which each bit depends on all the bits that went in. */
static inline uint64_t hash_scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}
