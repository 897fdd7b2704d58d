/* The keys that a room remembers of people who need not be in it. A list starts as all zeroes;
 * release it with free(list.items). */
#pragma once

#include "common/net/keys.h"

enum { MAX_LISTED_KEYS = 256 };

typedef LIST_OF(PublicKey) KeyList;

bool key_list_has(const KeyList *list, const PublicKey *key);

/* A full list forgets its oldest. Both give false when memory has run out. */
bool key_list_add(KeyList *list, const PublicKey *key);
bool key_list_copy(KeyList *to, const KeyList *from);
