#include "server/room/commands/command.h"

#include "common/game/marker.h"
#include "common/text/unicode.h"
#include "server/room/sync/notify.h"

SavedGame *command_game(const RoomCommand *cmd) {
    return room_game(cmd->room, cmd->member->game);
}

bool command_is_stale(const RoomCommand *cmd) {
    return cmd->epoch != command_game(cmd)->epoch;
}

bool require_current_epoch(RoomCommand *cmd) {
    return !command_is_stale(cmd) ||
           error_set(&cmd->err, REASON_STALE, "The game was started afresh just before that.");
}

bool require_player(RoomCommand *cmd) {
    const Race *race = cmd->room->saved.race;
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
           error_set(&cmd->err, REASON_NOT_ALLOWED, "%s has turned %s off.",
                     cmd->room->saved.work ? "The teacher" : "The room's owner", what);
}

bool require_race(RoomCommand *cmd) {
    return cmd->room->saved.race ||
           error_set(&cmd->err, REASON_BAD_COMMAND, "This room is not a race.");
}

bool require_room_running(RoomCommand *cmd) {
    const Room *room = cmd->room;
    if (room_race_is_over(room)) return error_set(&cmd->err, REASON_GAME_OVER, "The race is over.");
    if (room->saved.race && room->saved.race->phase != PHASE_RUNNING)
        return error_set_reason(&cmd->err, REASON_NOT_STARTED);
    return !room_is_stopped(room) || error_set_reason(&cmd->err, REASON_PAUSED);
}

bool require_game_in_play(RoomCommand *cmd) {
    Status status = game_status(&command_game(cmd)->game);
    if (status == STATUS_PLAYING) return true;
    const Room *room = cmd->room;
    return error_set(&cmd->err, REASON_GAME_OVER, "%s",
                     room_race_is_over(room) ? "The race is over."
                     : room->saved.race && status == STATUS_WON
                         ? "You have finished this round."
                         : "The game is over. Restart it to play again.");
}

void command_defer(RoomCommand *cmd, ReplyCondition until) {
    cmd->is_deferred = true;
    cmd->reply->until = until;
}

static void resolve_command(RoomCommand *cmd, bool succeeded) {
    if (succeeded && cmd->reply->payload.failed) succeeded = error_out_of_memory(&cmd->err);
    if (!cmd->is_deferred)
        outbox_resolve_reply(&cmd->room->outbox, cmd->reply, succeeded ? NULL : &cmd->err);
}

void command_report(const RoomCommand *cmd, uint32_t about) {
    const Member *member = cmd->member;
    Buffer frame = {0};
    if (message_write(&frame, cmd->action)) {
        Message event = {MSG_ACTION_EVENT, .did = {member->id, member->name.text, member->game,
                                                   buffer_bytes(&frame)}};
        message_write(&cmd->room->outbox.open.frames, &event);
        outbox_address_viewers(&cmd->room->outbox, about);
    }
    buffer_free(&frame);
}

static bool check_well_formed(RoomCommand *cmd, uint32_t game) {
    const Message *action = cmd->action;
    const Scene *scene = cmd->room->saved.scene;
    Error *err = &cmd->err;
    /* A race keeps reassigning its games, so there the epoch identifies the game instead. */
    if (game > 0 && !cmd->room->saved.race)
        return error_set(err, REASON_BAD_COMMAND, "This room has no such game.");
    /* A stale move may have been valid in the previous scene, so it fails as stale instead. */
    if (message_info(action->type).route == ROUTE_GAME_ACTION)
        return command_is_stale(cmd) || scene->kind->check_action(scene->spec, action, err);
    if (action->type == MSG_POINT)
        return command_is_stale(cmd) || marker_has_subject(scene, action->point.subject) ||
               error_set(err, REASON_BAD_COMMAND, "This scene has no such thing to point at.");
    if (action->type == MSG_SAY)
        return (text_is_utf8(action->say.text) && text_is_visible(action->say.text)) ||
               error_set(err, REASON_BAD_COMMAND, "Chat needs some visible UTF-8 text.");
    return cmd->reply->handler ||
           error_set(err, REASON_BAD_COMMAND, "This server does not know that command.");
}

/* In a class's game nobody is the owner, and nothing may get a mark more easily than by playing. */
static bool class_game_admits(RoomCommand *cmd) {
    Room *room = cmd->room;
    MessageType type = cmd->action->type;
    bool is_won = game_status(&command_game(cmd)->game) == STATUS_WON;
    if (type == MSG_SAY || type == MSG_POINT || type == MSG_WAIT || type == MSG_LOOK ||
        (type == MSG_REVIEW && is_won))
        return true;
    if (cmd->member->part != PART_PLAYER)
        return error_set(&cmd->err, REASON_SPECTATOR, "You are only watching this game.");
    room->class_game.idle_ticks = 0;
    if (room->class_game.rules.is_paused)
        return error_set(&cmd->err, REASON_PAUSED, "The teacher has paused the class.");
    if (type == MSG_UNDO || type == MSG_REDO) return !is_won || require_game_in_play(cmd);
    return type == MSG_RESTART || type == MSG_HINT || type == MSG_REVIEW || type == MSG_MAP ||
           message_info(type).route == ROUTE_GAME_ACTION ||
           error_set(&cmd->err, REASON_NOT_ALLOWED, "That cannot be done in a class's game.");
}

static size_t output_bytes(const RoomCommand *cmd, size_t first_message, uint32_t epoch_before) {
    const Room *room = cmd->room;
    const SavedGame *entry = command_game(cmd);
    /* A game with a new epoch is stored whole, together with the game that it replaced. */
    size_t stored =
        entry->epoch > epoch_before ? entry->game.log.size + entry->before_restart.log.size : 0;
    return outbox_count_bytes(&room->outbox, first_message, &room->members) +
           cmd->reply->payload.size + stored;
}

static size_t logged_bytes(const Room *room) {
    size_t bytes = 0;
    for (size_t i = 0; i < room->saved.games.count; i++) bytes += room_game(room, i)->game.log.size;
    return bytes;
}

/* A command that was on its way while its room moved to another node is for the same game. */
static uint32_t epoch_after_loading(const Member *member, uint32_t epoch) {
    const LiveGame *live = &member->room->live_games[member->game];
    return epoch == live->stored_epoch ? live->loaded_epoch : epoch;
}

size_t command_run(Member *member, const Message *command, Message *action, CommandHandler *handler,
                   bool within_limit) {
    Room *room = member->room;
    RoomCommand cmd = {
        .room = room,
        .member = member,
        .epoch = epoch_after_loading(member, command->command.epoch),
        .action = action,
        .reply = outbox_add_reply(&room->outbox, member->session, command->command.number),
    };
    if (!cmd.reply) {
        error_out_of_memory(&cmd.err);
        session_answer(member->session, command->command.number, &cmd.err);
        return 0;
    }
    cmd.reply->type = action->type;
    cmd.reply->epoch = cmd.epoch;
    cmd.reply->handler = handler;
    size_t first_message = room->outbox.open.messages.count, logged_before = logged_bytes(room);
    uint32_t epoch_before = room->saved.last_epoch, changes_before = room->change_count;
    bool succeeded = check_well_formed(&cmd, command->command.game) &&
                     (within_limit ? (!room->saved.work || class_game_admits(&cmd)) && handler(&cmd)
                                   : rate_limit_error(&cmd.err));
    resolve_command(&cmd, succeeded);
    /* A reply must not confirm a change that was not stored. */
    if (room->change_count != changes_before && !cmd.reply->keeps_result_on_rollback)
        room_mark_dirty(room, ROOM_MUST_COMMIT);
    size_t logged = logged_bytes(room);
    if (!succeeded || action->type != MSG_CHANGE_SCENE)
        return output_bytes(&cmd, first_message, epoch_before) +
               (logged > logged_before ? logged - logged_before : 0);
    /* A new scene counts against the room's rate limit, so the owner can still send commands. */
    room_charge_scene_change(room);
    return 0;
}

void deferred_replies_drop_departed(Room *room) {
    for (size_t i = 0; i < room->outbox.replies.count; i++) {
        PendingReply *reply = &room->outbox.replies.items[i];
        const Member *member = reply->session->member;
        if (!reply->resolved_batch && !(member && member->room == room && reply_is_awaited(reply)))
            outbox_fail_reply(&room->outbox, reply, REASON_NOT_IN_ROOM, "You have left the room.");
    }
}

static bool condition_holds(const Room *room, const SavedGame *entry, PendingReply *reply) {
    switch (reply->until) {
    case UNTIL_TICKS:
        if (reply->ticks > 0) reply->ticks--; /* After a rollback it is already 0. */
        return reply->ticks == 0;
    case UNTIL_READ:
        return false;
    case UNTIL_GONE:
        return !room_find_member(room, reply->member);
    case UNTIL_PHASE:
        return room->saved.race->phase == reply->phase;
    case UNTIL_STILL_OR_PAUSED:
        return !game_busy(&entry->game) || room_is_stopped(room);
    default:
        return !game_busy(&entry->game);
    }
}

static void poll_reply(Room *room, PendingReply *reply) {
    Member *member = reply->session->member;
    const SavedGame *entry = room_game(room, member->game);
    if (reply->until == UNTIL_SOLVED) {
        /* Only a `show` that turns showing on has a field and waits for the solver. */
        Message action = {reply->type, .show = {true}};
        RoomCommand cmd = {room, member, reply->epoch, &action, .reply = reply};
        resolve_command(&cmd, reply->handler(&cmd));
        /* The command takes effect only now, so it fails if this batch's commit does. */
        if (reply->resolved_batch) reply->received_batch = reply->resolved_batch;
    } else if (reply->until == UNTIL_MOVE_ENDS && reply->epoch != entry->epoch) {
        outbox_fail_reply(&room->outbox, reply, REASON_STALE,
                          "The game was started afresh before that move ended.");
    } else if (condition_holds(room, entry, reply)) {
        /* Motion causes no state messages, so the client that waited is sent the current state. */
        if (room->saved.scene->kind->bodies) notify_game_state(room, member->game, member);
        outbox_resolve_reply(&room->outbox, reply, NULL);
    } else if (reply->until == UNTIL_MOVE_ENDS && room_race_is_over(room)) {
        outbox_fail_reply(&room->outbox, reply, REASON_GAME_OVER,
                          "The race ended before that move did.");
    }
}

void deferred_replies_poll(Room *room) {
    for (size_t i = 0; i < room->outbox.replies.count; i++)
        if (!room->outbox.replies.items[i].resolved_batch)
            poll_reply(room, &room->outbox.replies.items[i]);
}
