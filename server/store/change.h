/* Names something in the database that one node of a fleet has changed, and that the others keep a
 * copy of. It is a plain value. */
#pragma once

#include "common/net/keys.h"

typedef enum {
    CHANGE_BAN,   /* of a fingerprint or an address */
    CHANGE_MUTE,  /* the same */
    CHANGE_HOST,  /* of a fingerprint */
    CHANGE_KICKS, /* the pending kicks of a key, which is written in hex */
    CHANGE_CLASS, /* by its id */
    CHANGE_KIND_COUNT
} ChangeKind;

typedef struct {
    ChangeKind kind;
    char subject[2 * KEY_SIZE + 1]; /* empty if anything of that kind may have changed */
} Change;

typedef LIST_OF(Change) ChangeList;
