/* The commands of any member in any room: moves, chat, pointing, waiting, looking and spectating.
 */
#include "common/game/marker.h"
#include "common/text/unicode.h"
#include "server/room/commands/handlers.h"
#include "server/room/members/members.h"
#include "server/room/persist/wins.h"
#include "server/room/sync/notify.h"

bool on_move(RoomCommand *cmd) {
    const Member *member = cmd->member;
    Error *err = &cmd->err;
    if (!require_player(cmd) || !require_current_epoch(cmd) || !require_game_in_play(cmd) ||
        !require_room_running(cmd))
        return false;
    ActionResult result = game_apply(&command_game(cmd)->game, member->seat, cmd->action, err);
    if (result == ACTION_REFUSED) return false;
    if (result == ACTION_IN_PROGRESS) command_defer(cmd, UNTIL_MOVE_ENDS);
    room_check_win(cmd->room, member->game);
    command_report(cmd, cmd->member->game);
    notify_game_changed(cmd->room, member->game);
    return true;
}

/* `verb` completes the sentence "You cannot ...". */
static bool require_may_chat(RoomCommand *cmd, const char *verb) {
    const Room *room = cmd->room;
    bool is_in_charge =
        cmd->member == room->owner || cmd->member->session->attendance.role == CLASS_TEACHER;
    if (!require_allowed(cmd, room->saved.permissions.chat || is_in_charge, "chat")) return false;
    return !cmd->member->session->is_muted ||
           error_set(&cmd->err, REASON_MUTED, "The host has muted you, so you cannot %s.", verb);
}

bool on_say(RoomCommand *cmd) {
    Room *room = cmd->room;
    const Member *member = cmd->member;
    Bytes typed = cmd->action->say.text;
    if (!require_may_chat(cmd, "chat")) return false;
    Buffer cleaned = {0};
    text_clean_line(&cleaned, typed);
    char text[MAX_CHAT + 1];
    text_copy(text, sizeof text, buffer_text(&cleaned));
    buffer_free(&cleaned);
    outbox_post(&room->outbox, TO_EVERYONE,
                (Message){MSG_CHAT, .chat = {member->id, member->name.text, text}});
    return true;
}

static bool gets_marker(const Member *from, const Member *to) {
    const Room *room = from->room;
    const Race *race = room->saved.race;
    return to->session->wants_markers && !to->away && room_can_see(room, to, from->game) &&
           (!race || marker_may_pass(race->phase, from->part, to->part));
}

bool on_point(RoomCommand *cmd) {
    Room *room = cmd->room;
    const Member *member = cmd->member;
    const Message *action = cmd->action;
    if (!require_allowed(cmd, room_can_see(room, member, member->game), "the boards") ||
        !require_may_chat(cmd, "point") || !require_current_epoch(cmd))
        return false;
    Message marker = {MSG_MARKER,
                      .marker = {member->id, member->name.text, member->game, action->point.subject,
                                 action->point.x, action->point.y, action->point.z}};
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *to = room->members.items[i];
        if (gets_marker(member, to)) outbox_post(&room->outbox, to->id, marker);
    }
    return true;
}

bool on_wait(RoomCommand *cmd) {
    uint32_t ticks = cmd->action->wait.ticks, phase = cmd->action->wait.phase;
    if (phase && !require_race(cmd)) return false;
    command_defer(cmd, phase ? UNTIL_PHASE : ticks ? UNTIL_TICKS : UNTIL_STILL_OR_PAUSED);
    cmd->reply->ticks = ticks;
    cmd->reply->phase = phase;
    return true;
}

bool on_look(RoomCommand *cmd) {
    notify_game_state(cmd->room, cmd->member->game, cmd->member);
    return true;
}

bool on_spectate(RoomCommand *cmd) {
    members_set_spectating(cmd->member, cmd->action->spectate.on);
    cmd->reply->keeps_result_on_rollback = true;
    return true;
}
