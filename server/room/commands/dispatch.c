#include "server/room/commands/dispatch.h"

#include "common/text/unicode.h"
#include "server/room/commands/assist.h"
#include "server/room/commands/moderation.h"
#include "server/room/commands/owner.h"
#include "server/room/commands/race.h"
#include "server/room/members/members.h"
#include "server/room/persist/wins.h"
#include "server/room/sync/notify.h"

static bool make_move(RoomCommand *cmd) {
    const Member *member = cmd->member;
    Error *err = &cmd->err;
    if (!require_player(cmd) || !require_current_epoch(cmd) || !require_game_in_play(cmd) ||
        !require_room_running(cmd))
        return false;
    ActionResult verdict = game_apply(&command_game(cmd)->game, member->seat, cmd->action, err);
    if (verdict == ACTION_REFUSED) return false;
    if (verdict == ACTION_IN_PROGRESS) command_defer(cmd, UNTIL_MOVE_ENDS);
    wins_check(cmd->room, member->game);
    command_notify_viewers(cmd);
    notify_game_changed(cmd->room, member->game);
    return true;
}

static bool say(RoomCommand *cmd) {
    Room *room = cmd->room;
    const Member *member = cmd->member;
    Bytes typed = cmd->action->say.text;
    if (!require_allowed(cmd, room->policy.chat || member == room->owner, "chat")) return false;
    if (member->session->is_muted)
        return error_set(&cmd->err, REASON_MUTED, "The host has muted you, so you cannot chat.");
    Buffer tidy = {0};
    text_clean_line(&tidy, typed);
    char text[MAX_CHAT + 1];
    text_copy(text, sizeof text, buffer_text(&tidy));
    buffer_free(&tidy);
    outbox_post(&room->outbox, TO_EVERYONE,
                &(Message){MSG_CHAT, .chat = {member->id, member->name.text, text}});
    return true;
}

static bool wait(RoomCommand *cmd) {
    uint32_t ticks = cmd->action->wait.ticks, phase = cmd->action->wait.phase;
    if (phase && !cmd->room->race)
        return error_set(&cmd->err, REASON_BAD_COMMAND, "This room is not a race.");
    command_defer(cmd, phase ? UNTIL_PHASE : ticks ? UNTIL_TICKS : UNTIL_STILL_OR_PAUSED);
    cmd->answer->ticks = ticks;
    cmd->answer->phase = phase;
    return true;
}

static bool look(RoomCommand *cmd) {
    notify_game_state(cmd->room, cmd->member->game, cmd->member);
    return true;
}

static bool spectate(RoomCommand *cmd) {
    members_set_spectating(cmd->member, cmd->action->spectate.on);
    cmd->answer->survives_rollback = true;
    return true;
}

static bool (*const handlers[])(RoomCommand *cmd) = {
    [MSG_SAY] = say,
    [MSG_WAIT] = wait,
    [MSG_LOOK] = look,
    [MSG_SPECTATE] = spectate,
    [MSG_PAUSE] = on_pause_or_resume,
    [MSG_RESUME] = on_pause_or_resume,
    [MSG_RESTART] = on_restart,
    [MSG_CHANGE_SCENE] = on_change_scene,
    [MSG_TUNE] = on_tune,
    [MSG_STEP] = on_step,
    [MSG_ALLOW] = on_allow,
    [MSG_KICK] = on_kick,
    [MSG_LOCK] = on_lock,
    [MSG_HAND_OVER] = on_hand_over,
    [MSG_UNDO] = help_carry_out,
    [MSG_REDO] = help_carry_out,
    [MSG_HINT] = help_carry_out,
    [MSG_REVIEW] = help_carry_out,
    [MSG_SHOW] = help_carry_out,
    [MSG_MAP] = help_carry_out,
    [MSG_START] = race_carry_out,
    [MSG_FINISH] = race_carry_out,
    [MSG_TEAM] = race_carry_out,
    [MSG_TEAMS] = race_carry_out,
    [MSG_FOLLOW] = race_carry_out,
    [MSG_ASK_RESULTS] = race_carry_out,
};

static bool makes_sense(RoomCommand *cmd, uint32_t game) {
    const Message *action = cmd->action;
    const Scene *scene = cmd->room->scene;
    Error *err = &cmd->err;
    /* A race deals its copies afresh, so there the epoch says whether the right one was meant. */
    if (game > 0 && !cmd->room->race)
        return error_set(err, REASON_BAD_COMMAND, "This room has no such game.");
    /* A stale move may have been meant for another scene, where it made sense. */
    if (message_info(action->type).route == ROUTE_GAME_ACTION)
        return command_is_stale(cmd) || scene->kind->check_action(scene->spec, action, err);
    if (action->type == MSG_SAY)
        return (text_is_utf8(action->say.text) && text_is_visible(action->say.text)) ||
               error_set(err, REASON_BAD_COMMAND, "Chat needs some visible UTF-8 text.");
    return (action->type < COUNT_OF(handlers) && handlers[action->type]) ||
           error_set(err, REASON_BAD_COMMAND, "This server does not know that command.");
}

static bool carry_out(RoomCommand *cmd, uint32_t game, bool within_limit) {
    MessageType type = cmd->action->type;
    if (!makes_sense(cmd, game)) return false;
    if (!within_limit) return rate_limit_error(&cmd->err);
    return message_info(type).route == ROUTE_GAME_ACTION ? make_move(cmd) : handlers[type](cmd);
}

bool command_is_query(const Message *action) {
    return action->type == MSG_HINT || action->type == MSG_REVIEW || action->type == MSG_MAP ||
           action->type == MSG_ASK_RESULTS;
}

static size_t output_of(const RoomCommand *cmd, size_t first_message, uint32_t epoch_before) {
    const Room *room = cmd->room;
    const RoomGame *entry = command_game(cmd);
    /* A game with a new epoch is stored whole, and so is the one that it set aside. */
    size_t stored =
        entry->epoch > epoch_before ? entry->game.log.size + entry->before_restart.log.size : 0;
    return outbox_count_bytes(&room->outbox, first_message, &room->members) +
           cmd->answer->payload.size + stored;
}

static size_t logged_bytes(const Room *room) {
    size_t bytes = 0;
    for (size_t i = 0; i < room->games.count; i++) bytes += room->games.items[i].game.log.size;
    return bytes;
}

size_t command_run(Member *member, const Message *command, Message *action, bool within_limit) {
    Room *room = member->room;
    RoomCommand cmd = {
        .room = room,
        .member = member,
        .epoch = command->command.epoch,
        .action = action,
        .answer = outbox_add_reply(&room->outbox, member->session, command->command.number),
    };
    if (!cmd.answer) {
        error_out_of_memory(&cmd.err);
        session_answer(member->session, command->command.number, &cmd.err);
        return 0;
    }
    cmd.answer->asked = action->type;
    cmd.answer->epoch = cmd.epoch;
    size_t first_message = room->outbox.open.messages.count, logged_before = logged_bytes(room);
    uint32_t epoch_before = room->last_epoch;
    bool was_unstored = room->dirty;
    room->dirty = false;
    bool is_done = carry_out(&cmd, command->command.game, within_limit);
    command_resolve(&cmd, is_done);
    room->must_commit |= room->dirty && !cmd.answer->survives_rollback;
    room->dirty |= was_unstored;
    size_t logged = logged_bytes(room);
    if (!is_done || action->type != MSG_CHANGE_SCENE)
        return output_of(&cmd, first_message, epoch_before) +
               (logged > logged_before ? logged - logged_before : 0);
    /* The room pays for this, so that its owner can go on directing it. */
    room_note_scene_change(room);
    return 0;
}
