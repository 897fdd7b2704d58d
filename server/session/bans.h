/* The host's bans and mutes, as a list and as rows of the database. The lobby owns the list, which
 * starts as all zeroes and holds only what has been stored; release it with free(list.items). */
#pragma once

#include "server/db/sql.h"
#include "server/session/session.h"

enum { MOST_SANCTIONS = 10000, LONGEST_GROUNDS = 200 };

typedef enum { SANCTION_BAN, SANCTION_MUTE } SanctionKind;

typedef struct {
    SanctionKind kind;
    char subject[sizeof(Fingerprint)]; /* a key's fingerprint, or an IPv4 address */
    char name[MAX_NAME + 1];           /* that the key last went by, or empty */
    char grounds[LONGEST_GROUNDS + 1]; /* as the host gave them, or empty */
    char since[32];
    /* For a banned address: how many handshakes it has been granted in that second. */
    uint64_t second;
    uint32_t handshakes;
} Sanction;

typedef LIST_OF(Sanction) Sanctions;

/* Both give NULL if there is none, and otherwise one that is valid until the list changes. */
Sanction *sanctions_find(const Sanctions *all, SanctionKind kind, const char *subject);
const Sanction *sanctions_against(const Sanctions *all, SanctionKind kind, const PublicKey *key,
                                  const char *address);

/* A banned address gets only a few handshakes a second, in which to be told why. */
bool sanctions_grant_handshake(Sanctions *all, const char *address, uint64_t now_ms);

bool sanction_is_of_address(const Sanction *sanction);

/* What its subject is told. Gives false. */
bool sanction_refuse(const Sanction *sanction, Refusal *why);

void sanctions_read(Sanctions *all, Sql *sql);
void sanction_write(const Sanction *sanction, Sql *sql);
void sanction_delete(const Sanction *sanction, Sql *sql);
