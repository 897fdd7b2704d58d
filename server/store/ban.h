/* Bans and pending kicks as plain values, which is how the database stores them.
 * server/session/bans.h and pending_kicks.h enforce them. */
#pragma once

#include "common/net/address.h"
#include "common/net/keys.h"

enum { MAX_BAN_REASON = 200, MAX_PENDING_KICKS = 4096 };

typedef enum { BAN_LOGIN, BAN_CHAT } BanKind; /* Users call a ban from chat a mute. */

typedef struct {
    BanKind kind;
    char subject[MAX_ADDRESS_TEXT];       /* a key's fingerprint, or an IP address */
    char name[MAX_NAME + 1];              /* the last name used with the key, or empty */
    char reason_text[MAX_BAN_REASON + 1]; /* the host's words, or empty */
    char since[32];
    /* Not stored: the number of handshakes that a banned address has had in that second. */
    uint64_t second;
    uint32_t handshakes;
} Ban;

typedef LIST_OF(Ban) BanList;

/* The error that a kicked client gets if it reconnects without having heard of the kick. */
typedef struct {
    PublicKey key;
    uint32_t client_instance;
    uint64_t room; /* the folded hash of the room's name, or 0 for the whole server */
    Error err;
} PendingKick;

typedef LIST_OF(PendingKick) PendingKickList;
