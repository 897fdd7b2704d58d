/* The rooms that are only in the database. An empty room is unloaded and leaves just its summary in
 * memory, until somebody asks for it or it expires. A node of a fleet has a summary only while it
 * holds the room's claim. The Server owns the summaries and the loads. */
#pragma once

#include "server/lobby/server_state.h"

/* Returns NULL if there is none. The pointer is valid until the stored rooms next change. */
const RoomSummary *stored_rooms_find(const Server *server, uint64_t name_hash);

/* Takes ownership of the summary, unless it returns false because memory has run out. */
bool stored_rooms_add(Server *server, const RoomSummary *summary);

/* Drops the summary of a room that stays in the database, because this node no longer holds it. */
void stored_rooms_forget(Server *server, const RoomSummary *summary);

/* Deletes a stored room for good. */
void stored_rooms_close(Server *server, const RoomSummary *summary);

/* Logs that a room is damaged, and has the database keep its bytes apart from the other rooms. */
void stored_rooms_set_aside(Server *server, const Name *name);

/* Starts to load a stored room, if that has not begun. Returns false while it is being loaded, or
 * is waiting for its turn. After that it is in memory, or was damaged and is gone, or else
 * stored_rooms_load_error says why it is still stored. */
bool stored_rooms_load(Server *server, const RoomSummary *summary);
bool stored_rooms_may_load(const Server *server,
                           const RoomSummary *summary); /* Its turn has come. */
bool stored_rooms_has_load(const Server *server, const RoomSummary *summary);
bool stored_rooms_load_error(const Server *server, const RoomSummary *summary, Error *err);

/* Counts the loads either of games played alone, or of other rooms. */
size_t stored_rooms_count_loads(const Server *server, bool is_alone);

/* Moves a decoded room into the server's rooms. Returns NULL if memory runs out. */
Room *stored_rooms_adopt(Server *server, RoomLoad *load);

/* Returns a scene in memory that has this canonical form and revision, or NULL. It is borrowed. */
Scene *server_find_equal_scene(const Server *server, Bytes canonical, uint32_t revision);

/* Closes the rooms that have expired, and forgets the loads that have failed. */
void stored_rooms_sweep(Server *server);

/* No load may be in progress. */
void stored_rooms_free(Server *server);
