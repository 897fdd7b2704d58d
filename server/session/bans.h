/* The host's bans and mutes. The lobby owns the list, which
 * starts as all zeroes and holds only what has been stored; release it with free(list.items). */
#pragma once

#include "server/session/session.h"
#include "server/store/ban.h"

enum { MAX_BANS = 10000 };

/* Both give NULL if there is none, and otherwise one that is valid until the list changes. */
Ban *bans_find(const BanList *bans, BanKind kind, const char *subject);
const Ban *bans_match(const BanList *bans, BanKind kind, const PublicKey *key, const char *address);

/* A banned address gets only a few handshakes a second, in which to be told why. */
bool bans_allow_handshake(BanList *bans, NetAddress address, uint64_t now_ms);

bool ban_is_for_address(const Ban *ban);

/* What its subject is told. Gives false. */
bool ban_error(const Ban *ban, Error *err);
