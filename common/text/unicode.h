/* UTF-8 text: checking it, making it safe to print, and comparing it as a reader would.
 * Results go into buffers or arrays that the caller owns. */
#pragma once

#include "common/base/utf8.h"

bool character_is_space(int32_t character);

bool text_is_utf8(Bytes text);
bool text_is_printable(Bytes text);
bool text_is_visible(Bytes text);
size_t text_length(Bytes text);

/* Appends one printable line: trimmed, with each run of white space as one space. */
void text_clean_line(Buffer *out, Bytes text);

/* Appends a tidy form in which case, width, composition and invisible marks make no difference.
 * Text that is far too long for a name is only tidied. */
void text_fold(Buffer *out, Bytes text);
void text_copy_folded(char *out, size_t capacity, Bytes text);
bool text_matches(const char *text, const char *folded);

/* The closest of a NULL-ended list of words, by edit distance; NULL if the list is empty. */
const char *text_nearest(const char *word, const char *const *known);

/* The size of the first character as a reader sees it, with any marks that cling to it. */
size_t text_grapheme_size(Bytes text);
