#include "server/room/commands/command.h"

#include "server/room/sync/notify.h"

RoomGame *command_game(const RoomCommand *cmd) {
    return &cmd->room->games.items[cmd->member->game];
}

bool command_is_stale(const RoomCommand *cmd) {
    return cmd->epoch != command_game(cmd)->epoch;
}

bool require_current_epoch(RoomCommand *cmd) {
    return !command_is_stale(cmd) ||
           error_set(&cmd->err, REASON_STALE, "The game was started afresh just before that.");
}

bool require_player(RoomCommand *cmd) {
    const Race *race = cmd->room->race;
    if (cmd->member->part == PART_PLAYER) return true;
    return error_set(&cmd->err, REASON_SPECTATOR, "You are watching. %s",
                     cmd->member->part == PART_SPECTATOR ? "Take a seat to play."
                     : race && race_has_entrants(race)
                         ? "You will race in the next round."
                         : "You will get the next seat that comes free.");
}

bool require_owner(RoomCommand *cmd, const char *what) {
    const Member *owner = cmd->room->owner;
    if (cmd->member == owner) return true;
    if (!owner)
        return error_set(&cmd->err, REASON_NOT_OWNER, "Only the room's owner, who is away, can %s.",
                         what);
    return error_set(&cmd->err, REASON_NOT_OWNER, "Only the room's owner, %s, can %s.",
                     owner->name.text, what);
}

bool require_allowed(RoomCommand *cmd, bool is_allowed, const char *what) {
    return is_allowed ||
           error_set(&cmd->err, REASON_NOT_ALLOWED, "The room's owner has turned %s off.", what);
}

bool require_room_running(RoomCommand *cmd) {
    const Room *room = cmd->room;
    if (room_race_is_over(room)) return error_set(&cmd->err, REASON_GAME_OVER, "The race is over.");
    if (room->race && room->race->phase != PHASE_RUNNING)
        return error_set(&cmd->err, REASON_NOT_STARTED, "The race has not started yet.");
    return !room->paused || error_set(&cmd->err, REASON_PAUSED, "The game is paused.");
}

bool require_game_in_play(RoomCommand *cmd) {
    Status status = game_status(&command_game(cmd)->game);
    if (status == STATUS_PLAYING) return true;
    const Room *room = cmd->room;
    return error_set(&cmd->err, REASON_GAME_OVER, "%s",
                     room_race_is_over(room) ? "The race is over."
                     : room->race && status == STATUS_WON
                         ? "You have finished this round."
                         : "The game is over. Restart it to play again.");
}

void command_defer(RoomCommand *cmd, ReplyCondition until) {
    cmd->waits = true;
    cmd->answer->until = until;
}

void command_resolve(RoomCommand *cmd, bool done) {
    if (done && cmd->answer->payload.failed) done = error_out_of_memory(&cmd->err);
    if (!cmd->waits) outbox_resolve_reply(&cmd->room->outbox, cmd->answer, done ? NULL : &cmd->err);
}

void command_notify_viewers(const RoomCommand *cmd) {
    notify_action(cmd->room, cmd->member, cmd->action, false);
}

void command_notify_room(const RoomCommand *cmd) {
    notify_action(cmd->room, cmd->member, cmd->action, true);
}
