/* The people whom locked rooms have refused lately. The list is not part of a room, since an empty
 * room leaves memory. The Server owns it, it starts as all zeroes, and it is never stored. */
#pragma once

#include "common/net/keys.h"
#include "common/text/name.h"

typedef struct {
    uint64_t room_uid;
    PublicKey key;
    Name name;         /* at the first attempt, so that new names do not reach the owner */
    uint64_t address;  /* from ip_limits_hash */
    uint64_t tried_ms; /* of the latest attempt */
    uint64_t room_name_hash;
    uint32_t told_to; /* the id of the member whose client lists it, or 0 */
} Knock;

typedef LIST_OF(Knock) KnockList; /* the oldest first */
