/* Checks and normalises the names of players and rooms. A Name is a plain value. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char text[MAX_NAME + 1];
    uint64_t folded_hash; /* equal for names that text_fold makes equal */
} Name;

/* `what` is the subject of the error message: "Your name", "A room's name". */
bool name_parse(Bytes typed, const char *what, Name *name, Error *err);

/* "Ann" and 2 give "Ann (2)". */
Name name_with_suffix(const Name *name, uint32_t number);
