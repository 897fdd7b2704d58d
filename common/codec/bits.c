#include "common/codec/bits.h"

enum { MAX_DIGITS = 31 };

/* Writes the lowest `count` bits. `count` is at most 64. */
static void write_bits(BitWriter *writer, uint64_t bits, unsigned count) {
    Buffer *output = writer->output;
    while (count > 0) {
        if (writer->free_bits == 0) {
            buffer_append_byte(output, 0);
            writer->free_bits = 8;
        }
        if (output->failed) return;
        unsigned chunk = count < writer->free_bits ? count : writer->free_bits;
        count -= chunk;
        writer->free_bits -= chunk;
        output->data[output->size - 1] |=
            (uint8_t)((bits >> count & ((1U << chunk) - 1)) << writer->free_bits);
    }
}

void bit_write(BitWriter *writer, bool bit) {
    write_bits(writer, bit, 1);
}

bool bit_read(BitReader *reader) {
    if (reader->position / 8 >= reader->input.size) reader->failed = true;
    if (reader->failed) return false;
    size_t at = reader->position++;
    return reader->input.data[at / 8] >> (7 - at % 8) & 1;
}

static unsigned bit_length(uint32_t number) {
    return 32 - (unsigned)__builtin_clz(number);
}

unsigned golomb_length(uint32_t value, unsigned order) {
    return 2 * bit_length(value + (1U << order)) - order - 1;
}

void golomb_write(BitWriter *writer, uint32_t value, unsigned order) {
    write_bits(writer, value + (1U << order), golomb_length(value, order));
}

uint32_t golomb_read(BitReader *reader, unsigned order) {
    reader->failed |= order >= MAX_DIGITS;
    if (reader->failed) return 0;
    unsigned digits = order + 1;
    while (!reader->failed && !bit_read(reader)) reader->failed |= ++digits > MAX_DIGITS;
    uint32_t code = 1;
    while (!reader->failed && --digits > 0) code = code << 1 | bit_read(reader);
    return reader->failed ? 0 : code - (1U << order);
}

uint32_t zigzag(int32_t value) {
    return value < 0 ? 2 * (uint32_t) - (value + 1) + 1 : 2 * (uint32_t)value;
}

int32_t unzigzag(uint32_t value) {
    return value % 2 ? -(int32_t)(value / 2) - 1 : (int32_t)(value / 2);
}
