/* Whom the host means by a name, a fingerprint, the start of one, or an address. */
#pragma once

#include "server/admin/request.h"

/* Both fill in the `subject` and `name` of the call's sanction, or refuse the call. The first looks
 * among those who are here, but takes any address or whole fingerprint. The second looks among the
 * sanctions of the kind that the call's has. */
bool find_player(AdminRequest *request);
bool find_banned_player(AdminRequest *request);

/* Connected, or with a place held in a room. */
bool session_is_present(const Session *session);

/* `subject` is a fingerprint or an address. */
bool session_matches(const Session *session, const char *subject);

/* Takes its place in a room, and its connection with a goodbye. */
void session_kick(Server *server, Session *session, const Error *err);

typedef struct {
    char text[MAX_NAME + 64];
} BanLabel;

/* "Ann (1a2b-3c4d)", or else the address or the whole fingerprint. */
BanLabel ban_label(const Ban *ban);
