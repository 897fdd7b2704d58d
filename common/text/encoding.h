/* Decodes a text file. It may be UTF-8, with or without a byte-order mark, or UTF-16 with a
 * byte-order mark. The caller owns the buffer. */
#pragma once

#include "common/base/buffer.h"

typedef enum {
    ENCODING_OK,
    ENCODING_INVALID,     /* `out` holds the text before the first bytes that are not Unicode */
    ENCODING_UNSUPPORTED, /* `out` is empty */
} EncodingResult;

/* What an error message calls a file that is ENCODING_UNSUPPORTED. */
#define UNSUPPORTED_ENCODING "zero bytes, as in UTF-32 or in UTF-16 without a byte-order mark"

/* Replaces the content of `out` with the file's text, as UTF-8 without a byte-order mark. */
EncodingResult encoding_decode(Bytes file, Buffer *out);

/* UTF-32 and unmarked UTF-16 can pass for UTF-8 with zero bytes in it. Without this check, the user
 * would be told about a stray U+0000, and not how to save the file. */
bool encoding_is_unsupported(Bytes text);
