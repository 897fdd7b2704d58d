/* The Server's sessions: finding them by key, logging in and out, and holding the places of those
 * who are away. The Server owns the sessions. */
#pragma once

#include "server/lobby/server_state.h"

/* Returns the next session whose key begins with `prefix`, which has at least KEY_PREFIX_SIZE
 * bytes, or NULL after the last. Pass NULL as `after` for the first. */
Session *server_next_session(const Server *server, Bytes prefix, const Session *after);

/* Returns the session that a login continues, or NULL. That is the session of the same client
 * instance. A login that does not share its key continues any session of that key. */
Session *server_find_session(const Server *server, const PublicKey *key, const Message *login);
/* The same, but creates the session if there is none. Returns NULL if memory runs out. */
Session *server_get_session(Server *server, const PublicKey *key, const Message *login);

/* Sets the address that the session's next connection comes from. */
void server_set_session_ip(Session *session, IpState *ip);

/* Connects the login's session, which must not be connected already, and sends `welcome`. */
Session *server_log_in(Server *server, const PublicKey *key, const Message *login, const Name *name,
                       Sender sender);
void server_disconnect(Server *server, Session *session);

/* Ends the session's connection, if it has one, because another client instance takes over. */
void server_replace_client(Server *server, Session *session);

/* Returns false if more clients are connected than the limits allow, at `ip` or in all. */
bool server_check_client_limits(const Server *server, const IpState *ip, Error *err);
/* These set the errors of those limits, and return false. */
bool error_address_full(const Settings *settings, Error *err);
bool error_server_full(Error *err);

/* Sets the session's is_muted from the list of bans. */
void server_apply_mutes(const Server *server, Session *session);

/* Releases the places that were held too long, and frees the sessions that nothing needs. */
void server_sweep_sessions(Server *server);

/* Gives a room that has just been loaded its stored members, who start as away. Returns false if
 * memory runs out. */
bool server_recover_members(Server *server, Room *room);

/* The same for a room that was loaded on demand. It has members only if it was taken over from
 * another node, or could not be read at start-up. Whoever does not fit in memory loses their seat.
 */
void server_recover_loaded_members(Server *server, Room *room);
