/* Checks and normalises the names of players and rooms. A Name is a plain value. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char text[MAX_NAME + 1];
    uint64_t folded_hash; /* equal for names that text_fold makes equal */
    /* Hashes of the text's skeleton, with and without its letter case. They are never stored. */
    uint64_t skeleton_hash, folded_skeleton_hash;
} Name;

/* `what` is the subject of the error message: "Your name", "A room's name". */
bool name_parse(Bytes typed, const char *what, Name *name, Error *err);

/* For text that name_parse has accepted before. */
Name name_from_text(const char *text);

/* True if two people with these names could be mistaken for each other. Besides what text_fold
 * ignores, it ignores the differences between Latin, Greek and Cyrillic look-alikes. */
bool names_look_alike(const Name *a, const Name *b);

/* "Ann" and 2 give "Ann (2)". */
Name name_with_suffix(const Name *name, uint32_t number);
