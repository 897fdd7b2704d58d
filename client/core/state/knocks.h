/* The people who are knocking at a locked room, as its owner's client knows them. It is a plain
 * value that starts as all zeroes. */
#pragma once

#include "common/base/buffer.h"
#include "common/codec/message.h"

typedef struct {
    char name[MAX_NAME + 1], fingerprint[MAX_ID + 1];
} ClientKnock;

typedef struct {
    ClientKnock items[MAX_KNOCKS]; /* the oldest first */
    size_t count;
} ClientKnocks;

/* Applies a `knock`. Returns true if it added one, which is then the last. */
bool client_knocks_apply(ClientKnocks *knocks, const Message *knock);

/* Appends the name and the start of the fingerprint, which tells two people of one name apart. */
void client_knock_describe(const ClientKnock *knock, Buffer *out);
