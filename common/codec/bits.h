/* Numbers in as few bits as they need, from the highest bit of each byte to the lowest.
 * A writer borrows its buffer, and a reader its bytes. */
#pragma once

#include "common/base/buffer.h"

typedef struct {
    Buffer *output;
    unsigned free_bits; /* in its last byte */
} BitWriter;

typedef struct {
    Bytes input;
    size_t position; /* in bits */
    bool failed;     /* from then on it gives zeroes */
} BitReader;

void bit_write(BitWriter *writer, bool bit);
bool bit_read(BitReader *reader);

/* Exp-Golomb codes: value + 2^order in binary, after a 0 for each of its digits beyond the first
 * order + 1. A higher order suits larger values. Values and 2^order are below 2^30. */
void golomb_write(BitWriter *writer, uint32_t value, unsigned order);
uint32_t golomb_read(BitReader *reader, unsigned order);
unsigned golomb_length(uint32_t value, unsigned order);

/* 0, -1, 1, -2 ... become 0, 1, 2, 3 ... and back. */
uint32_t zigzag(int32_t value);
int32_t unzigzag(uint32_t value);
