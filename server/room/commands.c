#include "server/room/commands.h"

#include "common/text/unicode.h"
#include "server/log.h"
#include "server/room/bulletin.h"
#include "server/room/roster.h"
#include "server/room/steering.h"
#include "server/scene_choice.h"

typedef struct {
    Room *room;
    Member *member;
    uint32_t game, epoch;
    Message *action;
    const Catalog *catalog;
    OwedAnswer *answer;
    bool waits; /* the answer is to be settled later */
    Refusal why;
} Request;

static RoomGame *game_of(const Request *request) {
    return &request->room->games.items[request->game];
}

static bool is_current(Request *request) {
    return request->epoch == game_of(request)->epoch ||
           refuse(&request->why, REASON_STALE, "The game was started afresh just before that.");
}

static bool is_not_over(Request *request) {
    return game_status(&game_of(request)->game) == STATUS_PLAYING ||
           refuse(&request->why, REASON_GAME_OVER, "The game is over. Restart it to play again.");
}

static bool may_direct(Request *request, const char *what) {
    const Member *owner = request->room->owner;
    if (request->member == owner) return is_current(request);
    return refuse(&request->why, REASON_NOT_OWNER, "Only the room's owner, %s, can %s.",
                  owner->name.text, what);
}

static void wait_until(Request *request, Until until, uint32_t ticks) {
    request->waits = true;
    request->answer->until = until;
    request->answer->game = request->game;
    request->answer->epoch = request->epoch;
    request->answer->ticks = ticks;
}

static void tell_deed(const Request *request) {
    bulletin_deed(request->room, request->member, request->game, request->action);
}

static bool make_move(Request *request) {
    const Member *member = request->member;
    const Scene *scene = request->room->scene;
    Refusal *why = &request->why;
    /* A stale move may have been meant for another scene, where it made sense. */
    bool is_stale = request->epoch != game_of(request)->epoch;
    if (!is_stale && !scene->kind->understands(scene->spec, request->action, why)) return false;
    if (member->part != PART_PLAYER || member->game != request->game)
        return refuse(why, REASON_SPECTATOR, "You are watching. %s",
                      member->part == PART_WAITING ? "You will get the next seat that comes free."
                                                   : "Take a seat to play.");
    if (!is_current(request) || !is_not_over(request)) return false;
    if (request->room->paused) return refuse(why, REASON_PAUSED, "The game is paused.");

    Verdict verdict = game_apply(&game_of(request)->game, member->seat, request->action, why);
    if (verdict == VERDICT_REFUSED) return false;
    if (verdict == VERDICT_UNDER_WAY) wait_until(request, UNTIL_MOVE_ENDS, 0);
    tell_deed(request);
    bulletin_game_changed(request->room, request->game);
    return true;
}

static bool set_paused(Request *request, bool paused) {
    if (!may_direct(request, paused ? "pause the game" : "resume the game") ||
        !is_not_over(request))
        return false;
    if (request->room->paused == paused) return true;
    request->room->paused = paused;
    if (paused) steering_forget(request->room);
    tell_deed(request);
    bulletin_games_changed(request->room);
    return true;
}

static bool restart(Request *request) {
    Room *room = request->room;
    if (!may_direct(request, "restart the game")) return false;
    if (!room_restart_games(room)) return refuse_for_memory(&request->why);
    tell_deed(request);
    bulletin_games_changed(room);
    return true;
}

static bool change_scene(Request *request) {
    Room *room = request->room;
    if (!may_direct(request, "change the scene")) return false;
    Scene *scene = scene_choose(request->catalog, request->member->session,
                                request->action->change_scene.scene, &request->why);
    if (!scene) return false;
    bool started = room_start_games(room, scene);
    scene_release(scene);
    if (!started) return refuse_for_memory(&request->why);
    log_line(LOG_INFO, "room \"%s\": the scene is now \"%s\"", room->name.text, room->scene->id);
    request->action->change_scene.scene = bytes_of_text(room->scene->id);
    tell_deed(request);
    bulletin_scene_changed(room);
    roster_deal_seats(room);
    return true;
}

/* It is tried and taken back, because a bad command is refused as such whoever sends it. */
static bool is_good_tuning(Request *request) {
    const char *name = request->action->tune.name;
    Tuning tuning = scene_tuning(request->room->scene, game_of(request)->game.state);
    if (!tuning.table)
        return refuse(&request->why, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    if (!name[0]) return true;
    const Parameter *row = parameter_named(tuning.table, name, &request->why);
    if (!row) return false;
    double before = parameter_get(row, tuning.current);
    bool is_good = tuning_change(tuning, name, request->action->tune.value, &request->why);
    parameter_set(row, tuning.current, before);
    return is_good;
}

static bool tune(Request *request) {
    Room *room = request->room;
    bool is_stale = request->epoch != game_of(request)->epoch;
    if ((!is_stale && !is_good_tuning(request)) || !may_direct(request, "tune the scene"))
        return false;
    /* All the room's games are tuned alike, so the first refuses whatever any would. */
    for (size_t i = 0; i < room->games.count; i++)
        if (game_apply(&room->games.items[i].game, 0, request->action, &request->why) ==
            VERDICT_REFUSED)
            return false;
    bulletin_games_changed(room);
    return true;
}

static bool step(Request *request) {
    if (!may_direct(request, "step the game") || !is_not_over(request)) return false;
    if (!request->room->paused)
        return refuse(&request->why, REASON_NOT_PAUSED, "Pause the game to step it tick by tick.");
    room_step_while_paused(request->room);
    return true;
}

static bool say(Request *request) {
    Bytes typed = request->action->say.text;
    if (!text_is_utf8(typed) || !text_is_visible(typed))
        return refuse(&request->why, REASON_BAD_COMMAND, "Chat needs some visible UTF-8 text.");
    Buffer tidy = {0};
    text_tidy(&tidy, typed);
    char text[MAX_CHAT + 1];
    text_copy(text, sizeof text, buffer_text(&tidy));
    buffer_free(&tidy);
    const Member *member = request->member;
    outbox_post(&request->room->outbox, TO_EVERYONE,
                &(Message){MSG_CHAT, .chat = {member->id, member->name.text, text}});
    return true;
}

static bool carry_out(Request *request) {
    const Message *action = request->action;
    if (request->game >= request->room->games.count)
        return refuse(&request->why, REASON_BAD_COMMAND, "This room has no such game.");
    if (message_info(action->type).route == ROUTE_GAME_ACTION) return make_move(request);
    switch (action->type) {
    case MSG_PAUSE:
    case MSG_RESUME:
        return set_paused(request, action->type == MSG_PAUSE);
    case MSG_RESTART:
        return restart(request);
    case MSG_CHANGE_SCENE:
        return change_scene(request);
    case MSG_TUNE:
        return tune(request);
    case MSG_STEP:
        return step(request);
    case MSG_SAY:
        return say(request);
    case MSG_WAIT:
        wait_until(request, action->wait.ticks ? UNTIL_TICKS : UNTIL_STILL_OR_PAUSED,
                   action->wait.ticks);
        return true;
    case MSG_LOOK:
        bulletin_look(request->room, request->game, request->member);
        return true;
    case MSG_SPECTATE:
        roster_set_spectating(request->member, action->spectate.on);
        request->answer->stands_anyway = true;
        return true;
    default:
        return refuse(&request->why, REASON_BAD_COMMAND, "This server does not know that command.");
    }
}

void command_run(Member *member, const Message *command, Message *action, const Catalog *catalog) {
    Request request = {
        .room = member->room,
        .member = member,
        .game = command->command.game,
        .epoch = command->command.epoch,
        .action = action,
        .catalog = catalog,
        .answer = outbox_owe(&member->room->outbox, member->session, command->command.number),
    };
    if (!request.answer) {
        refuse_for_memory(&request.why);
        session_answer(member->session, command->command.number, &request.why);
        return;
    }
    bool done = carry_out(&request);
    if (!request.waits)
        outbox_settle(&member->room->outbox, request.answer, done ? NULL : &request.why);
}
