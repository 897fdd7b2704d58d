/* Checks, cleans and compares Unicode text in UTF-8. Results go into buffers or arrays that the
 * caller owns. */
#pragma once

#include "common/base/utf8.h"

bool character_is_space(int32_t character);

bool text_is_utf8(Bytes text);
bool text_is_printable(Bytes text);
bool text_is_visible(Bytes text);
size_t text_length(Bytes text);

/* Appends the text as one printable line, trimmed, with each run of white space as one space. */
void text_clean_line(Buffer *out, Bytes text);

/* Appends the cleaned text with case, width, composition and invisible marks normalised away (NFKC
 * case folding). Text that is far too long for a name is only cleaned. text_matches folds `text`
 * and compares it with text that is already folded. */
void text_fold(Buffer *out, Bytes text);
void text_copy_folded(char *out, size_t capacity, Bytes text);
bool text_matches(const char *text, const char *folded);

/* Returns the size in bytes of the first character together with its combining marks. */
size_t text_grapheme_size(Bytes text);
