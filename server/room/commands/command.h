/* One command while it is being carried out, and the checks that many commands share. A Request
 * borrows everything. Each check gives false after filling in `err`. */
#pragma once

#include "server/room/state/room.h"

typedef struct {
    Room *room;
    Member *member;
    uint32_t epoch;
    Message *action;
    PendingReply *answer;
    bool waits; /* the answer is to be settled later */
    Error err;
} RoomCommand;

/* The one that the member plays or follows. */
RoomGame *command_game(const RoomCommand *cmd);

bool command_is_stale(const RoomCommand *cmd);
bool require_current_epoch(RoomCommand *cmd);
bool require_player(RoomCommand *cmd);
/* `what` ends the sentence "Only the room's owner can ...". */
bool require_owner(RoomCommand *cmd, const char *what);
bool require_allowed(RoomCommand *cmd, bool is_allowed, const char *what);

/* The room lets its games run: no race is waiting or over, and there is no pause. */
bool require_room_running(RoomCommand *cmd);
bool require_game_in_play(RoomCommand *cmd);

void command_defer(RoomCommand *cmd, ReplyCondition until);
void command_resolve(RoomCommand *cmd, bool done);

/* A `did`, for those who see the member's game or for the whole room. */
void command_notify_viewers(const RoomCommand *cmd);
void command_notify_room(const RoomCommand *cmd);
