/* The Server's lifetime and its tick. It uses no socket and reads no clock, so tests
 * can drive it directly. It belongs to the main thread. */
#pragma once

#include "server/lobby/sessions.h"

/* The Server must stay at this address, and the settings must outlive it. */
bool server_init(Server *server, const Settings *settings, Error *err);
void server_free(Server *server);

/* Moves the stored rooms into the server at start-up. Their members start as away, so no game
 * advances until someone reconnects. Returns false if a room is invalid or memory runs out. */
bool server_recover(Server *server, EncodedRoomList *stored);

/* Call before handling a tick's messages. It releases seats and rooms that were held too long. */
void server_set_time(Server *server, uint64_t now_ms);

/* Advances every room by one tick, and commits the changes. */
void server_tick(Server *server);

/* True if nothing waits to be stored or read, so that ticks may stop while nobody is connected. */
bool server_is_idle(const Server *server);
