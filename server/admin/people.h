/* Finds the person whom an admin command names by a name, a fingerprint, the start of one or an
 * address. It keeps no state, and leaves what it finds in the request. */
#pragma once

#include "server/admin/request.h"

/* Sets the `subject` and `name` of the request's ban from the players who are present. An address
 * or a whole fingerprint is accepted even if it matches nobody. */
bool admin_find_player(AdminRequest *request);
/* The same, from the existing bans of the request's kind. */
bool admin_find_banned_player(AdminRequest *request);
/* The same, from the hosts. It also sets the fingerprint of the request's host. */
bool admin_find_host(AdminRequest *request);

/* Whether it is connected, or has a place held in a room. */
bool session_is_present(const Session *session);

/* Returns the session's place in a room, or NULL if it has none or is in a class's game. */
const Member *session_public_member(const Session *session);
/* `subject` is a fingerprint or an address. */
bool session_matches(const Session *session, const char *subject);
void session_kick(Server *server, Session *session, const Error *err);

typedef struct {
    char text[MAX_NAME + 64];
} BanLabel;

/* "Ann (1a2b-3c4d)", or else the address or the whole fingerprint. */
BanLabel ban_label(const Ban *ban);
