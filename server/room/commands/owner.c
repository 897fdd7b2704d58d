#include "server/room/commands/owner.h"

#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/members/members.h"
#include "server/room/race/race.h"
#include "server/room/state/games.h"
#include "server/room/sync/inputs.h"
#include "server/room/sync/notify.h"
#include "server/scenes/resolve.h"

/* In a race, the owner's epoch is only that of the copy that they happen to follow. */
static bool may_direct(RoomCommand *cmd, const char *what) {
    return require_owner(cmd, what) && (cmd->room->race || require_current_epoch(cmd));
}

bool on_pause_or_resume(RoomCommand *cmd) {
    bool paused = cmd->action->type == MSG_PAUSE;
    Room *room = cmd->room;
    if (!may_direct(cmd, paused ? "pause the game" : "resume the game")) return false;
    if (!room->race && !require_game_in_play(cmd)) return false;
    if (room->race && (room->race->phase == PHASE_GATHERING || room_race_is_over(room)))
        return require_room_running(cmd);
    if (room->paused == paused) return true;
    room->paused = paused;
    if (paused) inputs_clear(room);
    command_notify_room(cmd);
    notify_games_changed(room);
    return true;
}

static bool restart_own_copy(RoomCommand *cmd) {
    Room *room = cmd->room;
    uint32_t game = cmd->member->game;
    bool has_won = game_status(&command_game(cmd)->game) == STATUS_WON;
    if (!require_current_epoch(cmd) || (has_won && !require_game_in_play(cmd)) ||
        !require_room_running(cmd))
        return false;
    room->race->standings[game].assisted |= command_game(cmd)->game.assisted;
    if (!games_restart_one(room, game)) return error_out_of_memory(&cmd->err);
    race_resume_copy(room, game);
    command_notify_viewers(cmd);
    notify_game_changed(room, game);
    return true;
}

static bool restart_race(RoomCommand *cmd) {
    Room *room = cmd->room;
    bool is_directing = cmd->member == room->owner && room->race->phase != PHASE_RUNNING;
    if (cmd->member->part == PART_PLAYER && !is_directing) return restart_own_copy(cmd);
    if (!require_owner(cmd, "restart the race")) return false;
    /* Nothing takes back the end of a round, so a slip must not bring it about. */
    if (room->race->phase == PHASE_RUNNING)
        return error_set(&cmd->err, REASON_UNDER_WAY, "A round is under way. End it first.");
    if (!games_restart(room)) return error_out_of_memory(&cmd->err);
    command_notify_room(cmd);
    race_gather(room);
    return true;
}

bool on_restart(RoomCommand *cmd) {
    Room *room = cmd->room;
    if (room->race) return restart_race(cmd);
    if (!may_direct(cmd, "restart the game")) return false;
    if (!games_restart_one(room, 0)) return error_out_of_memory(&cmd->err);
    room->paused = false;
    command_notify_room(cmd);
    notify_games_changed(room);
    return true;
}

static bool can_be_sent_to_all(const Room *room, const Scene *scene, Error *err) {
    return scene->canonical.size * room->present <= MAX_SCENE_BYTES ||
           error_set(
               err, REASON_TOO_LARGE,
               "That scene is too large to send to %zu people at once. Make a new room with it.",
               room->present);
}

bool on_change_scene(RoomCommand *cmd) {
    Room *room = cmd->room;
    if (!may_direct(cmd, "change the scene")) return false;
    Scene *scene = scene_resolve(room->catalog, cmd->member->session,
                                 cmd->action->change_scene.scene, &cmd->err);
    if (!scene) return false;
    bool suits =
        room_check_mode(room->mode, scene, &cmd->err) && can_be_sent_to_all(room, scene, &cmd->err);
    if (suits && room->race) race_finish(room);
    bool started = suits && (games_start(room, scene) || error_out_of_memory(&cmd->err));
    scene_release(scene);
    if (!started) return false;
    log_rate_limited(LOG_INFO, "room \"%s\": the scene is now \"%s\"", room->name.text,
                     room->scene->id);
    cmd->action->change_scene.scene = bytes_of_text(room->scene->id);
    command_notify_room(cmd);
    notify_scene(room);
    if (room->race) {
        race_gather(room);
    } else {
        games_sync_seats(room);
        notify_games_changed(room);
        members_assign_seats(room);
    }
    return true;
}

/* It is tried and taken back, because a bad command is refused as such whoever sends it. */
static bool is_good_tuning(RoomCommand *cmd) {
    const char *name = cmd->action->tune.name;
    Tuning tuning = scene_tuning(cmd->room->scene, command_game(cmd)->game.state);
    if (!tuning.table)
        return error_set(&cmd->err, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    if (!name[0]) return true;
    const Parameter *row = parameter_find(tuning.table, name, &cmd->err);
    if (!row) return false;
    double before = parameter_get(row, tuning.current);
    bool is_good = tuning_change(tuning, name, cmd->action->tune.value, &cmd->err);
    parameter_set(row, tuning.current, before);
    return is_good;
}

bool on_tune(RoomCommand *cmd) {
    Room *room = cmd->room;
    if ((!command_is_stale(cmd) && !is_good_tuning(cmd)) || !may_direct(cmd, "tune the scene"))
        return false;
    /* All the room's games are tuned alike, so the first refuses whatever any would. */
    for (size_t i = 0; i < room->games.count; i++)
        if (game_apply(&room->games.items[i].game, 0, cmd->action, &cmd->err) == ACTION_REFUSED)
            return false;
    notify_games_changed(room);
    return true;
}

bool on_step(RoomCommand *cmd) {
    if (cmd->room->race)
        return error_set(&cmd->err, REASON_BAD_COMMAND, "A race is not stepped tick by tick.");
    if (!may_direct(cmd, "step the game") || !require_game_in_play(cmd)) return false;
    if (!cmd->room->paused)
        return error_set(&cmd->err, REASON_NOT_PAUSED, "Pause the game to step it tick by tick.");
    room_step_while_paused(cmd->room);
    return true;
}

static void switch_to(bool *setting, SwitchChange change) {
    if (change != SWITCH_SAME) *setting = change == SWITCH_ON;
}

bool on_allow(RoomCommand *cmd) {
    Room *room = cmd->room;
    const Message *action = cmd->action;
    if (!require_owner(cmd, "change what it allows")) return false;
    switch_to(&room->policy.chat, action->allow.chat);
    switch_to(&room->policy.hints, action->allow.hints);
    switch_to(&room->policy.undo, action->allow.undo);
    switch_to(&room->policy.boards, action->allow.boards);
    switch_to(&room->policy.keep, action->allow.keep);
    room->keeper = cmd->member->session->key;
    room->dirty = true;
    /* At once, so that it counts as this command's output. */
    notify_room_info(room);
    notify_visibility(room);
    return true;
}
