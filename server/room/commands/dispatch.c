#include "server/room/commands/dispatch.h"

#include "common/text/unicode.h"
#include "server/room/commands/assist.h"
#include "server/room/commands/moderation.h"
#include "server/room/commands/owner.h"
#include "server/room/commands/race.h"
#include "server/room/members.h"
#include "server/room/persist/wins.h"
#include "server/room/sync/notify.h"

static bool make_move(Request *request) {
    const Member *member = request->member;
    Refusal *why = &request->why;
    if (!request_is_by_player(request) || !request_is_current(request) ||
        !request_finds_game_going(request) || !request_finds_room_running(request))
        return false;
    Verdict verdict = game_apply(&request_game(request)->game, member->seat, request->action, why);
    if (verdict == VERDICT_REFUSED) return false;
    if (verdict == VERDICT_UNDER_WAY) request_wait(request, UNTIL_MOVE_ENDS);
    wins_note(request->room, member->game);
    request_tell_viewers(request);
    bulletin_game_changed(request->room, member->game);
    return true;
}

static bool say(Request *request) {
    Room *room = request->room;
    const Member *member = request->member;
    Bytes typed = request->action->say.text;
    if (!request_is_allowed(request, room->policy.chat || member == room->owner, "chat"))
        return false;
    if (member->session->is_muted)
        return refuse(&request->why, REASON_MUTED, "The host has muted you, so you cannot chat.");
    Buffer tidy = {0};
    text_tidy(&tidy, typed);
    char text[MAX_CHAT + 1];
    text_copy(text, sizeof text, buffer_text(&tidy));
    buffer_free(&tidy);
    outbox_post(&room->outbox, TO_EVERYONE,
                &(Message){MSG_CHAT, .chat = {member->id, member->name.text, text}});
    return true;
}

static bool wait(Request *request) {
    uint32_t ticks = request->action->wait.ticks, phase = request->action->wait.phase;
    if (phase && !request->room->race)
        return refuse(&request->why, REASON_BAD_COMMAND, "This room is not a race.");
    request_wait(request, phase ? UNTIL_PHASE : ticks ? UNTIL_TICKS : UNTIL_STILL_OR_PAUSED);
    request->answer->ticks = ticks;
    request->answer->phase = phase;
    return true;
}

static bool look(Request *request) {
    bulletin_look(request->room, request->member->game, request->member);
    return true;
}

static bool spectate(Request *request) {
    roster_set_spectating(request->member, request->action->spectate.on);
    request->answer->stands_anyway = true;
    return true;
}

static bool (*const handlers[])(Request *request) = {
    [MSG_SAY] = say,
    [MSG_WAIT] = wait,
    [MSG_LOOK] = look,
    [MSG_SPECTATE] = spectate,
    [MSG_PAUSE] = direct_pause,
    [MSG_RESUME] = direct_pause,
    [MSG_RESTART] = direct_restart,
    [MSG_CHANGE_SCENE] = direct_change_scene,
    [MSG_TUNE] = direct_tune,
    [MSG_STEP] = direct_step,
    [MSG_ALLOW] = direct_allow,
    [MSG_KICK] = moderation_kick,
    [MSG_LOCK] = moderation_lock,
    [MSG_HAND_OVER] = moderation_hand_over,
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
    [MSG_TALLY] = race_carry_out,
};

static bool makes_sense(Request *request, uint32_t game) {
    const Message *action = request->action;
    const Scene *scene = request->room->scene;
    Refusal *why = &request->why;
    /* A race deals its copies afresh, so there the epoch says whether the right one was meant. */
    if (game > 0 && !request->room->race)
        return refuse(why, REASON_BAD_COMMAND, "This room has no such game.");
    /* A stale move may have been meant for another scene, where it made sense. */
    if (message_info(action->type).route == ROUTE_GAME_ACTION)
        return request_is_stale(request) || scene->kind->understands(scene->spec, action, why);
    if (action->type == MSG_SAY)
        return (text_is_utf8(action->say.text) && text_is_visible(action->say.text)) ||
               refuse(why, REASON_BAD_COMMAND, "Chat needs some visible UTF-8 text.");
    return (action->type < COUNT_OF(handlers) && handlers[action->type]) ||
           refuse(why, REASON_BAD_COMMAND, "This server does not know that command.");
}

static bool carry_out(Request *request, uint32_t game, bool is_paid) {
    MessageType type = request->action->type;
    if (!makes_sense(request, game)) return false;
    if (!is_paid) return refuse_as_too_fast(&request->why);
    return message_info(type).route == ROUTE_GAME_ACTION ? make_move(request)
                                                         : handlers[type](request);
}

bool command_is_question(const Message *action) {
    return action->type == MSG_HINT || action->type == MSG_REVIEW || action->type == MSG_MAP ||
           action->type == MSG_TALLY;
}

static size_t output_of(const Request *request, size_t first_letter, uint32_t epoch_before) {
    const Room *room = request->room;
    const RoomGame *entry = request_game(request);
    /* A game with a new epoch is stored whole, and so is the one that it set aside. */
    size_t stored =
        entry->epoch > epoch_before ? entry->game.log.size + entry->earlier.log.size : 0;
    return outbox_weigh(&room->outbox, first_letter, &room->members) +
           request->answer->enclosure.size + stored;
}

static size_t logged_bytes(const Room *room) {
    size_t bytes = 0;
    for (size_t i = 0; i < room->games.count; i++) bytes += room->games.items[i].game.log.size;
    return bytes;
}

size_t command_run(Member *member, const Message *command, Message *action, bool is_paid) {
    Room *room = member->room;
    Request request = {
        .room = room,
        .member = member,
        .epoch = command->command.epoch,
        .action = action,
        .answer = outbox_owe(&room->outbox, member->session, command->command.number),
    };
    if (!request.answer) {
        refuse_for_memory(&request.why);
        session_answer(member->session, command->command.number, &request.why);
        return 0;
    }
    request.answer->asked = action->type;
    request.answer->epoch = request.epoch;
    size_t first_letter = room->outbox.open.letters.count, logged_before = logged_bytes(room);
    uint32_t epoch_before = room->last_epoch;
    bool was_unstored = room->unstored;
    room->unstored = false;
    bool is_done = carry_out(&request, command->command.game, is_paid);
    request_settle(&request, is_done);
    room->at_stake |= room->unstored && !request.answer->stands_anyway;
    room->unstored |= was_unstored;
    size_t logged = logged_bytes(room);
    if (!is_done || action->type != MSG_CHANGE_SCENE)
        return output_of(&request, first_letter, epoch_before) +
               (logged > logged_before ? logged - logged_before : 0);
    /* The room pays for this, so that its owner can go on directing it. */
    room_note_scene_change(room);
    return 0;
}
