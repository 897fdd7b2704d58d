/* Runs a member's command, and has the checks that handlers share. lobby/dispatch.c chooses the
 * handler. Every command gets exactly one reply, through the room's outbox.
 *
 * A handler or a check returns false after setting `err`. A RoomCommand borrows everything. */
#pragma once

#include "server/room/state/room.h"

struct RoomCommand {
    Room *room;
    Member *member;
    uint32_t epoch; /* of the game, as the client knew it */
    Message *action;
    PendingReply *reply;
    bool is_deferred;
    Error err;
};

/* `handler` is NULL for an unknown action. A command that is not within the rate limit fails.
 * Returns the bytes that it makes the server send or store, for the sender's output rate limit. */
size_t command_run(Member *member, const Message *command, Message *action, CommandHandler *handler,
                   bool within_limit);

/* The game that the member plays or follows. */
SavedGame *command_game(const RoomCommand *cmd);
bool command_is_stale(const RoomCommand *cmd);

bool require_current_epoch(RoomCommand *cmd);
bool require_player(RoomCommand *cmd);
/* `what` completes the sentence "Only the room's owner can ...". */
bool require_owner(RoomCommand *cmd, const char *what);
bool require_allowed(RoomCommand *cmd, bool is_allowed, const char *what);
bool require_race(RoomCommand *cmd);
/* The room is not paused, and its race, if any, is running. */
bool require_room_running(RoomCommand *cmd);
bool require_game_in_play(RoomCommand *cmd);

/* Reports the action to the viewers of the game `about`, or to all if that is ABOUT_THE_ROOM. */
void command_report(const RoomCommand *cmd, uint32_t about);

/* Delays the reply until a condition holds. The handler's result is then ignored. */
void command_defer(RoomCommand *cmd, ReplyCondition until);

/* Call before each tick. It fails the deferred replies of clients that have left. */
void deferred_replies_drop_departed(Room *room);

/* Call after the games have been stepped. It resolves the replies whose condition holds. */
void deferred_replies_poll(Room *room);
