/* The part of a cast entry that says how a role looks and what it is called. It fills in and reads
 * a Looks that the puzzle owns. */
#pragma once

#include "common/crossing/puzzle.h"

/* Defaults differ from one `position` in the cast to the next. */
void looks_read(Looks *looks, const JsonValue *entry, const char *role, uint32_t position);
void looks_write(const Looks *looks, cJSON *entry);
