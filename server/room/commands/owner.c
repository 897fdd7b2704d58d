#include "server/room/commands/owner.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/games.h"
#include "server/room/members.h"
#include "server/room/race/race.h"
#include "server/room/sync/inputs.h"
#include "server/room/sync/notify.h"
#include "server/scenes/resolve.h"

/* In a race, the owner's epoch is only that of the copy that they happen to follow. */
static bool may_direct(Request *request, const char *what) {
    return request_is_by_owner(request, what) &&
           (request->room->race || request_is_current(request));
}

bool direct_pause(Request *request) {
    bool paused = request->action->type == MSG_PAUSE;
    Room *room = request->room;
    if (!may_direct(request, paused ? "pause the game" : "resume the game")) return false;
    if (!room->race && !request_finds_game_going(request)) return false;
    if (room->race && (room->race->phase == PHASE_GATHERING || room_race_is_over(room)))
        return request_finds_room_running(request);
    if (room->paused == paused) return true;
    room->paused = paused;
    if (paused) steering_forget(room);
    request_tell_room(request);
    bulletin_games_changed(room);
    return true;
}

static bool restart_own_copy(Request *request) {
    Room *room = request->room;
    uint32_t game = request->member->game;
    bool has_won = game_status(&request_game(request)->game) == STATUS_WON;
    if (!request_is_current(request) || (has_won && !request_finds_game_going(request)) ||
        !request_finds_room_running(request))
        return false;
    room->race->standings[game].assisted |= request_game(request)->game.assisted;
    if (!games_restart_one(room, game)) return refuse_for_memory(&request->why);
    race_resume_copy(room, game);
    request_tell_viewers(request);
    bulletin_game_changed(room, game);
    return true;
}

static bool restart_race(Request *request) {
    Room *room = request->room;
    bool is_directing = request->member == room->owner && room->race->phase != PHASE_RUNNING;
    if (request->member->part == PART_PLAYER && !is_directing) return restart_own_copy(request);
    if (!request_is_by_owner(request, "restart the race")) return false;
    /* Nothing takes back the end of a round, so a slip must not bring it about. */
    if (room->race->phase == PHASE_RUNNING)
        return refuse(&request->why, REASON_UNDER_WAY, "A round is under way. End it first.");
    if (!games_restart(room)) return refuse_for_memory(&request->why);
    request_tell_room(request);
    race_gather(room);
    return true;
}

bool direct_restart(Request *request) {
    Room *room = request->room;
    if (room->race) return restart_race(request);
    if (!may_direct(request, "restart the game")) return false;
    if (!games_restart_one(room, 0)) return refuse_for_memory(&request->why);
    room->paused = false;
    request_tell_room(request);
    bulletin_games_changed(room);
    return true;
}

static bool can_be_sent_to_all(const Room *room, const Scene *scene, Refusal *why) {
    return scene->canonical.size * room->present <= MOST_SCENE_BYTES ||
           refuse(why, REASON_TOO_LARGE,
                  "That scene is too large to send to %zu people at once. Make a new room with it.",
                  room->present);
}

bool direct_change_scene(Request *request) {
    Room *room = request->room;
    if (!may_direct(request, "change the scene")) return false;
    Scene *scene = scene_choose(room->catalog, request->member->session,
                                request->action->change_scene.scene, &request->why);
    if (!scene) return false;
    bool suits = room_mode_suits(room->mode, scene, &request->why) &&
                 can_be_sent_to_all(room, scene, &request->why);
    if (suits && room->race) race_finish(room);
    bool started = suits && (games_start(room, scene) || refuse_for_memory(&request->why));
    scene_release(scene);
    if (!started) return false;
    log_rationed(LOG_INFO, "room \"%s\": the scene is now \"%s\"", room->name.text,
                 room->scene->id);
    request->action->change_scene.scene = bytes_of_text(room->scene->id);
    request_tell_room(request);
    bulletin_scene(room);
    if (room->race) {
        race_gather(room);
    } else {
        games_sync_seats(room);
        bulletin_games_changed(room);
        roster_deal_seats(room);
    }
    return true;
}

/* It is tried and taken back, because a bad command is refused as such whoever sends it. */
static bool is_good_tuning(Request *request) {
    const char *name = request->action->tune.name;
    Tuning tuning = scene_tuning(request->room->scene, request_game(request)->game.state);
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

bool direct_tune(Request *request) {
    Room *room = request->room;
    if ((!request_is_stale(request) && !is_good_tuning(request)) ||
        !may_direct(request, "tune the scene"))
        return false;
    /* All the room's games are tuned alike, so the first refuses whatever any would. */
    for (size_t i = 0; i < room->games.count; i++)
        if (game_apply(&room->games.items[i].game, 0, request->action, &request->why) ==
            VERDICT_REFUSED)
            return false;
    bulletin_games_changed(room);
    return true;
}

bool direct_step(Request *request) {
    if (request->room->race)
        return refuse(&request->why, REASON_BAD_COMMAND, "A race is not stepped tick by tick.");
    if (!may_direct(request, "step the game") || !request_finds_game_going(request)) return false;
    if (!request->room->paused)
        return refuse(&request->why, REASON_NOT_PAUSED, "Pause the game to step it tick by tick.");
    room_step_while_paused(request->room);
    return true;
}

static void switch_to(bool *setting, SwitchChange change) {
    if (change != SWITCH_SAME) *setting = change == SWITCH_ON;
}

bool direct_allow(Request *request) {
    Room *room = request->room;
    const Message *action = request->action;
    if (!request_is_by_owner(request, "change what it allows")) return false;
    switch_to(&room->policy.chat, action->allow.chat);
    switch_to(&room->policy.hints, action->allow.hints);
    switch_to(&room->policy.undo, action->allow.undo);
    switch_to(&room->policy.boards, action->allow.boards);
    switch_to(&room->policy.keep, action->allow.keep);
    room->keeper = request->member->session->key;
    room->unstored = true;
    /* At once, so that it counts as this command's output. */
    bulletin_heading(room);
    bulletin_sights(room);
    return true;
}
