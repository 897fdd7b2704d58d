/* The Server's lifetime and its tick. It uses no socket and reads no clock, so tests
 * can drive it directly. It belongs to the main thread. */
#pragma once

#include "server/lobby/sessions.h"

/* The Server must stay at this address, and the settings must outlive it. */
bool server_init(Server *server, const Settings *settings, Error *err);
void server_free(Server *server);

/* These three are for start-up. The first takes the seconds for which earlier servers have run. */
void server_set_uptime(Server *server, uint64_t uptime_s);

/* Moves in a decoded room that had members. They start as away, so no game advances until someone
 * reconnects. Returns false if memory runs out. */
bool server_recover_room(Server *server, RoomLoad *load);

/* Moves in the summary of a room that stays stored. Returns false if memory runs out. */
bool server_recover_stored_room(Server *server, RoomSummary *summary);

/* Call before handling a tick's messages. It releases seats and rooms that were held too long. */
void server_set_time(Server *server, uint64_t now_ms);

/* Advances every room by one tick, and commits the changes. */
void server_tick(Server *server);

/* True if nothing waits to be stored or read, so that ticks may stop while nobody is connected. */
bool server_is_idle(const Server *server);

/* Returns a clause that says why nothing can be stored, or "" if all is well. */
const char *server_storage_trouble(const Server *server);
