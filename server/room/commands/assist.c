#include "server/room/commands/assist.h"

#include "common/game/hints.h"
#include "server/room/games.h"
#include "server/room/race/race.h"
#include "server/room/sync/notify.h"

/* Gives NULL if it failed, or if the request has been set to wait for it. */
static const void *find_study(Request *request) {
    Room *room = request->room;
    if (!room->study)
        room->study =
            studies_begin(room->studies, room->scene, catalog_has(room->catalog, room->scene));
    const void *found = NULL;
    if (!room->study) {
        refuse_for_memory(&request->why);
        return NULL;
    }
    StudyPhase phase = study_poll(room->study, &found, &request->why);
    if (phase == STUDY_UNDER_WAY) request_wait(request, UNTIL_STUDIED);
    return phase == STUDY_READY ? found : NULL;
}

static void assist(Request *request, bool ends_clock) {
    Game *game = &request_game(request)->game;
    if (game->assisted && !ends_clock) return;
    Refusal never;
    game_apply(game, request->member->seat, &(Message){MSG_ASSIST, .assist = {ends_clock}}, &never);
    bulletin_game_changed(request->room, request->member->game);
}

static bool is_still(Request *request) {
    return !game_busy(&request_game(request)->game) ||
           refuse(&request->why, REASON_BUSY, "Wait until the move has ended.");
}

static bool is_won(const Request *request) {
    return game_status(&request_game(request)->game) == STATUS_WON;
}

static bool undo_or_redo(Request *request) {
    Room *room = request->room;
    RoomGame *entry = request_game(request);
    if (!request_is_by_player(request) || !request_is_allowed(request, room->policy.undo, "undo") ||
        !request_is_current(request) ||
        (room->race && is_won(request) && !request_finds_game_going(request)) ||
        !request_finds_room_running(request) || !is_still(request))
        return false;
    if (request->action->type == MSG_UNDO && game_undos(&entry->game) == 0 &&
        entry->earlier.scene) {
        if (!room->race && !request_is_by_owner(request, "take back a restart")) return false;
        games_take_back_restart(room, request->member->game);
        assist(request, false);
    } else if (game_apply(&entry->game, request->member->seat, request->action, &request->why) ==
               VERDICT_REFUSED) {
        return false;
    }
    if (room->race) race_resume_copy(room, request->member->game);
    request_tell_viewers(request);
    bulletin_game_changed(room, request->member->game);
    return true;
}

static bool hint(Request *request) {
    if (!request_is_by_player(request) ||
        !request_is_allowed(request, request->room->policy.hints, "hints") ||
        !request_is_current(request))
        return false;
    if (is_won(request)) return refuse(&request->why, REASON_GAME_OVER, "The game is won already.");
    if (!request_finds_room_running(request) || !is_still(request)) return false;
    const void *study = find_study(request);
    if (!study || !coach_advise(&request_game(request)->game, study, &request->answer->enclosure,
                                &request->why))
        return false;
    request_tell_viewers(request);
    assist(request, false);
    return true;
}

/* Once nothing is at stake, looking back is no help. */
static bool is_in_hindsight(const Request *request) {
    return request->room->race ? room_race_is_over(request->room) : is_won(request);
}

static bool may_look_into_game(Request *request) {
    const Room *room = request->room;
    if (!room_shows(room, request->member, request->member->game))
        return request_is_allowed(request, false, "watching the boards");
    if (is_in_hindsight(request)) return request_is_current(request);
    /* What is learned before a round would help in it, and its games would not say so. */
    return request_is_allowed(request, room->policy.hints, "hints") &&
           request_is_current(request) &&
           (!room->race || request->member->part != PART_PLAYER ||
            request_finds_room_running(request));
}

static void note_look(Request *request) {
    if (request->member->part == PART_PLAYER && !is_in_hindsight(request) && !is_won(request))
        assist(request, false);
}

static bool review(Request *request) {
    const Game *game = &request_game(request)->game;
    if (!may_look_into_game(request)) return false;
    if (game_status(game) == STATUS_PLAYING && !room_race_is_over(request->room))
        return refuse(&request->why, REASON_NOT_OVER, "A game is reviewed once it is over.");
    const void *study = find_study(request);
    if (!study) return false;
    coach_appraise(game, study, &request->answer->enclosure);
    note_look(request);
    return true;
}

static bool map(Request *request) {
    if (!may_look_into_game(request)) return false;
    coach_trace(&request_game(request)->game, &request->answer->enclosure);
    note_look(request);
    return true;
}

static bool may_show(Request *request) {
    const Room *room = request->room;
    if (request->member != room->owner && !request_is_by_player(request)) return false;
    if (room->race)
        return refuse(&request->why, REASON_NOT_ALLOWED, "No solution is shown in a race.");
    return request->member == room->owner ||
           request_is_allowed(request, room->policy.hints, "hints");
}

static bool show(Request *request) {
    RoomGame *entry = request_game(request);
    if (!may_show(request) || !request_is_current(request) ||
        !request_finds_room_running(request) || !is_still(request))
        return false;
    const void *study = find_study(request);
    Buffer unwanted = {0};
    bool can_win = study && coach_advise(&entry->game, study, &unwanted, &request->why);
    buffer_free(&unwanted);
    if (!can_win) return false;
    request_tell_viewers(request);
    /* A game that is over is shown from its start, and any other from where it stands. */
    bool was_over = game_status(&entry->game) != STATUS_PLAYING;
    Refusal ignored;
    while (was_over && game_apply(&entry->game, request->member->seat, &(Message){.type = MSG_UNDO},
                                  &ignored) != VERDICT_REFUSED)
        continue;
    entry->is_showing = true;
    assist(request, true);
    help_go_on_showing(request->room, request->member->game);
    return true;
}

static bool stop_showing(Request *request) {
    if (!may_show(request)) return false;
    request_game(request)->is_showing = false;
    bulletin_game_changed(request->room, request->member->game);
    return true;
}

void help_go_on_showing(Room *room, uint32_t game) {
    RoomGame *entry = &room->games.items[game];
    if (!entry->is_showing || game_busy(&entry->game)) return;
    const Scene *scene = room->scene;
    const void *study = NULL;
    Refusal why;
    Buffer frame = {0};
    uint32_t cost_left;
    if (room->study && study_poll(room->study, &study, &why) == STUDY_READY)
        scene->kind->in_turns->advise(scene->spec, study, entry->game.state, &cost_left, &frame);
    Bytes bytes = buffer_bytes(&frame);
    Message action;
    entry->is_showing = bytes.size > 0 && message_read(&bytes, &action) &&
                        game_apply(&entry->game, 0, &action, &why) != VERDICT_REFUSED;
    buffer_free(&frame);
    bulletin_game_changed(room, game);
}

bool help_carry_out(Request *request) {
    if (!request->room->scene->kind->in_turns)
        return request_is_current(request) &&
               refuse(&request->why, REASON_BAD_COMMAND,
                      "Undo, hints and reviews are for scenes that are played in turns.");
    switch (request->action->type) {
    case MSG_HINT:
        return hint(request);
    case MSG_REVIEW:
        return review(request);
    case MSG_MAP:
        return map(request);
    case MSG_SHOW:
        return request->action->show.on ? show(request) : stop_showing(request);
    default:
        return undo_or_redo(request);
    }
}

void help_try_again(Member *member, OwedAnswer *owed) {
    Message action = {owed->asked, .show = {true}};
    Request request = {member->room, member, owed->epoch, &action, .answer = owed};
    request_settle(&request, help_carry_out(&request));
}
