/* Writes users' text into a CSV file so that a spreadsheet shows it as text. The caller owns the
 * buffer. */
#pragma once

#include "common/base/buffer.h"

/* Without the byte order mark, some spreadsheets misread UTF-8. */
#define CSV_START "\xEF\xBB\xBF"

/* Appends one quoted cell, with ' in front if it would be taken for a formula, number or date. */
void csv_write_text(const char *text, Buffer *out);
