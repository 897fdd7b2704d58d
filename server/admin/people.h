/* Finds the person whom an admin command names by a name, a fingerprint, the start of one or an
 * address, and applies bans to people. It keeps no state, and leaves what it finds in the request.
 */
#pragma once

#include "server/admin/request.h"

/* Adds everyone on this node whom `typed` might mean to a JSON list. That is the task `find`. */
void people_add_candidates(const Server *server, const char *typed, cJSON *list);

/* Sets the `subject` and `name` of the request's ban from the answers to `find`. An address or a
 * whole fingerprint is accepted even if it matches nobody. */
bool admin_find_player(AdminRequest *request);
/* The same, from the existing bans of the request's kind. */
bool admin_find_banned_player(AdminRequest *request);
/* The same, from the hosts. It also sets the fingerprint of the request's host. */
bool admin_find_host(AdminRequest *request);

/* Counts the people in the answers to `find` who have that fingerprint or address. */
size_t admin_count_found(const AdminRequest *request, const char *subject);

/* Applies the list of bans or mutes to those who match `subject`, or to everyone if it is empty. */
void people_enforce(Server *server, BanKind kind, const char *subject);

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
