/* The Server's lifetime, its sessions and its tick. It uses no socket and reads no clock, so tests
 * can drive it directly. It belongs to the main thread. */
#pragma once

#include "server/lobby/server_state.h"

/* The Server must stay at this address, and the settings must outlive it. */
bool server_init(Server *server, const Settings *settings, Error *err);
void server_free(Server *server);

/* Moves the stored rooms into the server at start-up. Their members start as away, so no game
 * advances until someone reconnects. Returns false if a room is invalid or memory runs out. */
bool server_recover(Server *server, EncodedRoomList *stored);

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

/* Call before handling a tick's messages. It releases seats and rooms that were held too long. */
void server_set_time(Server *server, uint64_t now_ms);

/* Advances every room by one tick, and commits the changes. */
void server_tick(Server *server);

/* True if nothing waits to be stored or read, so that ticks may stop while nobody is connected. */
bool server_is_idle(const Server *server);
