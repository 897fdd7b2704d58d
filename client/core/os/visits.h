/* What a profile remembers of the rooms that it has entered: with which keys, and under which
 * names. Each key's visit to each room is a small file, which only the program that has the key in
 * that room writes, so programs never undo each other's changes. The caller owns the lists. */
#pragma once

#include "client/core/os/profile.h"

/* Beyond this many, the profile forgets the visits that were longest ago. */
enum { MAX_VISITS = 1000 };

typedef struct {
    unsigned key_number;
    uint64_t name_hash;  /* the folded hash of the player's name, or 0 if the file is damaged */
    uint32_t precedence; /* highest for the key that last entered as the owner; 0 if it never did */
} Visit;

typedef LIST_OF(Visit) Visits;

/* `room` is a hash of the server's key and the room's name. A hash with the player's name instead
 * stands for all the server's rooms. If this fails, `visits` still has all that could be read,
 * which includes the keys of damaged files. */
bool visits_read(const Profile *profile, uint64_t room, Visits *visits, Error *err);

bool visits_write(const Profile *profile, uint64_t room, const Visit *visit, Error *err);
