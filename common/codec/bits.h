/* Reads and writes variable-length bit codes, from the highest bit of each byte to the lowest.
 * A writer borrows its buffer, and a reader borrows its bytes. */
#pragma once

#include "common/base/buffer.h"

typedef struct {
    Buffer *output;
    unsigned free_bits; /* in its last byte */
} BitWriter;

typedef struct {
    Bytes input;
    size_t position; /* in bits */
    bool failed;     /* once this is set, reads return zeroes */
} BitReader;

void bit_write(BitWriter *writer, bool bit);
bool bit_read(BitReader *reader);

/* Exp-Golomb codes: value + 2^order in binary, preceded by a 0 for each digit beyond the first
 * order + 1. A higher order suits larger values. Values and 2^order must be below 2^30. */
void golomb_write(BitWriter *writer, uint32_t value, unsigned order);
uint32_t golomb_read(BitReader *reader, unsigned order);
unsigned golomb_length(uint32_t value, unsigned order);

/* Maps 0, -1, 1, -2 ... to 0, 1, 2, 3 ... and back. */
uint32_t zigzag(int32_t value);
int32_t unzigzag(uint32_t value);
