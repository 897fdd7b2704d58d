/* The owner's commands that control a room's games. */
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/room/commands/handlers.h"
#include "server/room/members/help.h"
#include "server/room/members/members.h"
#include "server/room/members/pauses.h"
#include "server/room/persist/marks.h"
#include "server/room/persist/wins.h"
#include "server/room/race/race.h"
#include "server/room/state/games.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/sync/notify.h"
#include "server/scenes/resolve.h"

/* A race ignores the epoch, which is only that of whichever game the owner follows. */
static bool require_control(RoomCommand *cmd, const char *what) {
    return require_owner(cmd, what) && (cmd->room->saved.race || require_current_epoch(cmd));
}

bool on_pause_or_resume(RoomCommand *cmd) {
    bool paused = cmd->action->type == MSG_PAUSE;
    Room *room = cmd->room;
    if (!require_control(cmd, paused ? "pause the game" : "resume the game")) return false;
    if (!room->saved.race && !require_game_in_play(cmd)) return false;
    if (room->saved.race && (room->saved.race->phase == PHASE_GATHERING || room_race_is_over(room)))
        return require_room_running(cmd);
    if (room->saved.paused == paused) return true;
    if (paused)
        pauses_count(cmd->member);
    else
        pauses_resume(room);
    room->saved.paused = paused;
    if (paused) inputs_clear(room);
    command_report(cmd, ABOUT_THE_ROOM);
    notify_games_changed(room);
    return true;
}

static bool restart_own_game(RoomCommand *cmd) {
    Room *room = cmd->room;
    uint32_t game = cmd->member->game;
    bool has_won = game_status(&command_game(cmd)->game) == STATUS_WON;
    if (!require_current_epoch(cmd) || (has_won && !require_game_in_play(cmd)) ||
        !require_room_running(cmd))
        return false;
    room->saved.race->standings[game].assisted |= command_game(cmd)->game.assisted;
    if (!games_restart_one(room, game)) return error_out_of_memory(&cmd->err);
    race_sync_game(room, game);
    command_report(cmd, cmd->member->game);
    notify_game_changed(room, game);
    return true;
}

static bool restart_race(RoomCommand *cmd) {
    Room *room = cmd->room;
    bool restarts_all = cmd->member == room->owner && room->saved.race->phase != PHASE_RUNNING;
    if (cmd->member->part == PART_PLAYER && !restarts_all) return restart_own_game(cmd);
    if (!require_owner(cmd, "restart the race")) return false;
    /* Ending a round cannot be undone, so a mistaken restart must not end it. */
    if (room->saved.race->phase == PHASE_RUNNING)
        return error_set(&cmd->err, REASON_UNDER_WAY, "A round is under way. End it first.");
    if (!games_restart(room)) return error_out_of_memory(&cmd->err);
    command_report(cmd, ABOUT_THE_ROOM);
    race_gather(room);
    return true;
}

bool on_restart(RoomCommand *cmd) {
    Room *room = cmd->room;
    if (room->saved.race) return restart_race(cmd);
    if (!(room->saved.work ? require_current_epoch(cmd) : require_control(cmd, "restart the game")))
        return false;
    help_forget_players(room, 0);
    if (!games_restart_one(room, 0)) return error_out_of_memory(&cmd->err);
    room->saved.paused = false;
    command_report(cmd, ABOUT_THE_ROOM);
    help_mark_game(room);
    if (room->saved.work) marks_update(room);
    notify_games_changed(room);
    return true;
}

static bool check_scene_size(const Room *room, const Scene *scene, Error *err) {
    return scene->canonical.size * room->present_count <= MAX_SCENE_BYTES ||
           error_set(
               err, REASON_TOO_LARGE,
               "That scene is too large to send to %zu people at once. Make a new room with it.",
               room->present_count);
}

bool on_change_scene(RoomCommand *cmd) {
    Room *room = cmd->room;
    if (!require_control(cmd, "change the scene")) return false;
    Scene *scene = scene_resolve(room->services.catalog, cmd->member->session,
                                 cmd->action->change_scene.scene, &cmd->err);
    if (!scene) return false;
    const RoomQuotas *quotas = &room->services.quotas;
    bool is_suitable = room_check_mode(room_mode(room), scene, &cmd->err) &&
                       check_scene_size(room, scene, &cmd->err) &&
                       quotas->check_scene(quotas->context, room, scene, &cmd->err);
    if (is_suitable && room->saved.race) race_finish(room);
    if (is_suitable && !room->saved.race) help_forget_players(room, 0);
    bool started =
        is_suitable && (games_start(room, scene, NULL) || error_out_of_memory(&cmd->err));
    scene_release(scene);
    if (!started) return false;
    log_rate_limited(LOG_INFO, "room \"%s\": the scene is now \"%s\"", room->saved.name.text,
                     room->saved.scene->id);
    cmd->action->change_scene.scene = bytes_of_text(room->saved.scene->id);
    command_report(cmd, ABOUT_THE_ROOM);
    notify_scene(room);
    if (room->saved.race) {
        race_gather(room);
    } else {
        games_sync_seats(room);
        notify_games_changed(room);
        members_assign_seats(room);
    }
    return true;
}

/* Tries the change and reverts it, so that an invalid value gets the same error from any member. */
static bool check_tuning(RoomCommand *cmd) {
    const char *name = cmd->action->tune.name;
    Tuning tuning = scene_tuning(cmd->room->saved.scene, command_game(cmd)->game.state);
    if (!tuning.table)
        return error_set(&cmd->err, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    if (!name[0]) return true;
    const Parameter *parameter = parameter_find(tuning.table, name, &cmd->err);
    if (!parameter) return false;
    double before = parameter_get(parameter, tuning.current);
    bool is_valid = tuning_change(tuning, name, cmd->action->tune.value, &cmd->err);
    parameter_set(parameter, tuning.current, before);
    return is_valid;
}

bool on_tune(RoomCommand *cmd) {
    Room *room = cmd->room;
    if ((!command_is_stale(cmd) && !check_tuning(cmd)) || !require_control(cmd, "tune the scene"))
        return false;
    /* All the games have the same tuning, so if any of them would refuse, the first one does. */
    for (size_t i = 0; i < room->saved.games.count; i++)
        if (game_apply(&room_game(room, i)->game, 0, cmd->action, &cmd->err) == ACTION_REFUSED)
            return false;
    notify_games_changed(room);
    return true;
}

bool on_step(RoomCommand *cmd) {
    if (cmd->room->saved.race)
        return error_set(&cmd->err, REASON_BAD_COMMAND, "A race cannot go one step at a time.");
    if (!require_control(cmd, "step the game") || !require_game_in_play(cmd)) return false;
    if (!cmd->room->saved.paused)
        return error_set(&cmd->err, REASON_NOT_PAUSED,
                         "Pause the game first, to go one step at a time.");
    Room *room = cmd->room;
    Game *game = &room_game(room, 0)->game;
    inputs_apply(room, 0);
    if (!games_try_step(room, 0, &(bool){0})) {
        if (room->cost.is_over_step_limit)
            return error_set(&cmd->err, REASON_OVERRUN,
                             "That step is more work than the server allows. Try a scene with "
                             "fewer bodies or solids close together.");
        command_defer(cmd, UNTIL_SOLVED);
        return true;
    }
    game->was_stepped = true;
    room_mark_dirty(room, ROOM_MUST_COMMIT);
    game_log_hash_if_due(game);
    room_check_win(room, 0);
    notify_games_changed(room);
    assist_continue_showing(room, 0);
    return true;
}

bool on_allow(RoomCommand *cmd) {
    Room *room = cmd->room;
    const Message *action = cmd->action;
    if (!require_owner(cmd, "change what it allows")) return false;
    if (action->allow.keep == SWITCH_ON && room->saved.is_alone)
        return error_set(&cmd->err, REASON_NOT_ALLOWED,
                         "A game that is played alone cannot be kept. Play it in a room instead.");
    if (action->allow.keep == SWITCH_ON && !is_permanent_owner(room, cmd->member->session))
        return error_set(&cmd->err, REASON_NOT_ALLOWED,
                         "You only stand in until the room's owner is back, so you cannot keep it. "
                         "Make a room of your own.");
    apply_switch(&room->saved.permissions.chat, action->allow.chat);
    apply_switch(&room->saved.permissions.hints, action->allow.hints);
    apply_switch(&room->saved.permissions.undo, action->allow.undo);
    apply_switch(&room->saved.permissions.boards, action->allow.boards);
    apply_switch(&room->saved.permissions.keep, action->allow.keep);
    room_mark_dirty(room, ROOM_DIRTY);
    /* These are sent now, so that they count as this command's output. */
    notify_room_info(room);
    notify_visibility(room);
    return true;
}
