/* Reads the list of people who are kicked out of a room, which its owner can ask the server for.
 * The ClientRoom owns the rows. */
#pragma once

#include "common/base/buffer.h"

/* Both texts point into the rows. */
typedef struct {
    const char *name; /* empty if the server does not know it */
    const char *fingerprint;
} KickedPerson;

/* Removes the first row and reads it. Returns false if there is none, or it is malformed. */
bool kicks_next(Bytes *rows, KickedPerson *person);
