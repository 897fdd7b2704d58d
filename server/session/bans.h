/* The host's bans and mutes, as a list and as rows of the database. The lobby owns the list, which
 * starts as all zeroes and holds only what has been stored; release it with free(list.items). */
#pragma once

#include "server/db/sql.h"
#include "server/session/session.h"

enum { MAX_BANS = 10000, MAX_BAN_REASON = 200 };

typedef enum { BAN_LOGIN, BAN_CHAT } BanKind;

typedef struct {
    BanKind kind;
    char subject[sizeof(Fingerprint)];    /* a key's fingerprint, or an IPv4 address */
    char name[MAX_NAME + 1];              /* that the key last went by, or empty */
    char reason_text[MAX_BAN_REASON + 1]; /* as the host gave them, or empty */
    char since[32];
    /* For a banned address: how many handshakes it has been granted in that second. */
    uint64_t second;
    uint32_t handshakes;
} Ban;

typedef LIST_OF(Ban) BanList;

/* Both give NULL if there is none, and otherwise one that is valid until the list changes. */
Ban *bans_find(const BanList *all, BanKind kind, const char *subject);
const Ban *bans_match(const BanList *all, BanKind kind, const PublicKey *key, const char *address);

/* A banned address gets only a few handshakes a second, in which to be told why. */
bool bans_allow_handshake(BanList *all, const char *address, uint64_t now_ms);

bool ban_is_for_address(const Ban *ban);

/* What its subject is told. Gives false. */
bool ban_error(const Ban *ban, Error *err);

void bans_read(BanList *all, Sql *sql);
void ban_write(const Ban *ban, Sql *sql);
void ban_delete(const Ban *ban, Sql *sql);
