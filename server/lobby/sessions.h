/* The Server's sessions: finding them by key, logging in and out, and holding the places of those
 * who are away. The Server owns the sessions. */
#pragma once

#include "server/lobby/server_state.h"

Session *server_find_session(const Server *server, const PublicKey *key);
/* Creates the session if there is none. Returns NULL if memory runs out. */
Session *server_get_session(Server *server, const PublicKey *key);

/* Sets the address that the session's next connection comes from. */
void server_set_session_ip(Session *session, IpState *ip);

/* Connects the key's session, which must not be connected already, and sends `welcome`. */
Session *server_log_in(Server *server, const PublicKey *key, const Message *login, const Name *name,
                       Sender sender);
void server_disconnect(Server *server, Session *session);

/* Sets the session's is_muted from the list of bans. */
void server_apply_mutes(const Server *server, Session *session);

/* Releases the places that were held too long, and frees the sessions that nothing needs. */
void server_sweep_sessions(Server *server);

/* Gives a room that has just been loaded its stored members, who start as away. Returns false if
 * memory runs out. */
bool server_recover_members(Server *server, Room *room);
