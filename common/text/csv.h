/* Users' text as the cells of a CSV file, which a spreadsheet must show as text. The caller owns
 * the buffer. */
#pragma once

#include "common/base/buffer.h"

/* Without the byte order mark, some spreadsheets misread UTF-8. */
#define CSV_START "\xEF\xBB\xBF"

/* Appends one quoted cell, with ' in front if it would be taken for a formula, number or date. */
void csv_write_text(const char *text, Buffer *out);

/* If `text` is exactly one quoted cell, this replaces it with the cell's contents. */
void csv_unquote(Buffer *text);
