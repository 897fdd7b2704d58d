#include "server/session/bans.h"

#include <string.h>

enum { HANDSHAKES_PER_SECOND = 4 };

Ban *bans_find(const BanList *bans, BanKind kind, const char *subject) {
    for (size_t i = 0; i < bans->count; i++)
        if (bans->items[i].kind == kind && strcmp(bans->items[i].subject, subject) == 0)
            return &bans->items[i];
    return NULL;
}

const Ban *bans_match(const BanList *bans, BanKind kind, const PublicKey *key,
                      const char *address) {
    const Ban *of_key = bans_find(bans, kind, key_fingerprint(key).text);
    return of_key ? of_key : bans_find(bans, kind, address);
}

bool bans_allow_handshake(BanList *bans, NetAddress address, uint64_t now_ms) {
    Ban *ban = bans_find(bans, BAN_LOGIN, ip_limits_key(address).text);
    if (!ban) return true;
    if (ban->second != now_ms / 1000) ban->handshakes = 0;
    ban->second = now_ms / 1000;
    return ban->handshakes++ < HANDSHAKES_PER_SECOND;
}

bool ban_is_for_address(const Ban *ban) {
    return strpbrk(ban->subject, ".:") != NULL;
}

bool ban_error(const Ban *ban, Error *err) {
    bool is_ban = ban->kind == BAN_LOGIN;
    return error_set(err, is_ban ? REASON_BANNED : REASON_MUTED, "The host has %s %s%s%s%s",
                     is_ban ? "banned" : "muted", ban_is_for_address(ban) ? "your address" : "you",
                     is_ban ? " from this server" : "", ban->reason_text[0] ? ": " : ".",
                     ban->reason_text);
}
