/* A room's commit. It stores the room's changes, and delivers the room's outbox only afterwards. If
 * a ROOM_MUST_COMMIT change cannot be stored, no client hears of it, and the room rolls back to its
 * last commit. A room has one commit in progress at a time. */
#pragma once

#include "server/room/state/room.h"

/* Call once a tick. Output that has no change behind it is delivered without a write, but still
 * after the output of a commit that is in progress. */
void room_commit(Room *room);
bool room_is_committing(const Room *room);

/* Call once a tick while members are present. It marks the room dirty a few seconds after one of
 * its games has advanced, since motion alone does not. */
void room_autosave(Room *room, bool has_advanced);

/* Marks the room dirty if its last commit failed. Call it only while the database is healthy. */
void room_retry_commit(Room *room);

/* Moves a win into the next commit. Returns false, and moves nothing, if memory runs out. */
bool room_commit_add_win(Room *room, const Win *win);

/* The same for the replay of a win in a class's game. */
bool room_commit_add_replay(Room *room, const WinReplay *replay);

/* Has the next commit tell the MarkListener, if it succeeds. */
void room_commit_note_changed_mark(Room *room);

/* Call before the owner hands the room over, so that a rollback can give it back. */
void room_commit_remember_owner(Room *room);

/* True if the commit of that outbox batch, or of a later one, has succeeded. */
bool room_batch_is_stored(const Room *room, uint64_t batch);

/* Marks the room's rows for deletion, if it has any. */
void room_delete_stored(const Room *room);

/* True if the database has the room just as it is. */
bool room_is_stored(const Room *room);

/* The summary of the last commit that succeeded. It is all zeroes before the first. */
const RoomSummary *room_stored_summary(const Room *room);

/* What the room counts for in a quota, which includes a new scene that has yet to be stored. */
uint64_t room_stored_bytes(const Room *room);

/* For lifecycle.c. The state takes over `stored`, which has no scene for a new room. */
bool commit_state_create(Room *room, EncodedRoom *stored);
void commit_state_destroy(struct CommitState *state); /* accepts NULL */
