/* Whom the host means by a name, a fingerprint, the start of one, or an address. */
#pragma once

#include "server/admin/request.h"

/* Both fill in the `subject` and `name` of the call's sanction, or refuse the call. The first looks
 * among those who are here, but takes any address or whole fingerprint. The second looks among the
 * sanctions of the kind that the call's has. */
bool people_find(Call *call);
bool people_find_sanctioned(Call *call);

/* Connected, or with a place held in a room. */
bool session_is_here(const Session *session);

/* `subject` is a fingerprint or an address. */
bool session_is_subject(const Session *session, const char *subject);

/* Takes its place in a room, and its connection with a goodbye. */
void session_send_away(Lobby *lobby, Session *session, const Refusal *why);

typedef struct {
    char text[MAX_NAME + 64];
} Label;

/* "Ann (1a2b-3c4d)", or else the address or the whole fingerprint. */
Label label_of(const Sanction *sanction);
