/* Reads and writes UTF-8 characters, and copies text so that it is safe to print. Results go into
 * buffers or arrays that the caller owns. text/unicode.h builds on this. */
#pragma once

#include "common/base/buffer.h"

enum { INVALID_CHARACTER = -1 };

/* Removes the first character from text that is not empty, and returns it. An invalid byte is
 * removed alone, and returned as INVALID_CHARACTER. */
int32_t utf8_next(Bytes *text);
void utf8_append(Buffer *out, int32_t character);

/* A control character is one that can move a cursor, end a line or reorder the text after it.
 * INVALID_CHARACTER counts as one. character_printable replaces it with U+FFFD. */
bool character_is_control(int32_t character);
int32_t character_printable(int32_t character);

/* Copies as many whole characters as fit, with U+FFFD for each control and invalid byte. */
void text_copy(char *out, size_t capacity, const char *text);
