/* Looks up the host's bans and mutes. The Server owns the list, which holds only stored bans. */
#pragma once

#include "server/session/session.h"
#include "server/store/ban.h"

enum { MAX_BANS = 10000 };

/* Both return NULL if there is no such ban. The result is valid until the list changes. */
Ban *bans_find(const BanList *bans, BanKind kind, const char *subject);
const Ban *bans_match(const BanList *bans, BanKind kind, const PublicKey *key, const char *address);

/* A banned address may make a few handshakes a second, so that it can be told of the ban. */
bool bans_allow_handshake(BanList *bans, NetAddress address, uint64_t now_ms);

bool ban_is_for_address(const Ban *ban);

/* Sets the error that the banned player sees. Returns false. */
bool ban_error(const Ban *ban, Error *err);
