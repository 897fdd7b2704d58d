/* Reads and decodes a text file one block at a time, in the encodings of encoding.h. A TextReader
 * borrows its file, and starts as all zeroes apart from its first two fields. */
#pragma once

#include "common/text/encoding.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    size_t max_size; /* reading stops soon after this many bytes */

    size_t size;           /* the number of bytes that have been read */
    EncodingResult result; /* if it is not ENCODING_OK, the text has ended at the fault */
    int error;             /* the errno of a read that failed, or 0 */
    bool has_ended;

    /* The rest is private. */
    enum { READER_UTF8, READER_UTF16_LE, READER_UTF16_BE } encoding;
    uint8_t held[4]; /* the start of a character that the last block cut off */
    size_t held_size;
} TextReader;

/* Appends the next block of text as UTF-8, which may be empty, and sets `has_ended` after the last.
 */
void text_reader_read(TextReader *reader, Buffer *out);
