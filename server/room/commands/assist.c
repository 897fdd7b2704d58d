#include "server/room/commands/assist.h"

#include "common/game/hints.h"
#include "server/room/race/race.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

/* Gives NULL if it failed, or if the request has been set to wait for it. */
static const void *find_study(RoomCommand *cmd) {
    Room *room = cmd->room;
    if (!room->solve_result)
        room->solve_result =
            solver_cache_get(room->solver, room->scene, catalog_has(room->catalog, room->scene));
    const void *found = NULL;
    if (!room->solve_result) {
        error_out_of_memory(&cmd->err);
        return NULL;
    }
    SolveStatus phase = solve_result_status(room->solve_result, &found, &cmd->err);
    if (phase == SOLVE_PENDING) command_defer(cmd, UNTIL_SOLVED);
    return phase == SOLVE_READY ? found : NULL;
}

static void assist(RoomCommand *cmd, bool ends_clock) {
    Game *game = &command_game(cmd)->game;
    if (game->assisted && !ends_clock) return;
    Error never;
    game_apply(game, cmd->member->seat, &(Message){MSG_ASSIST, .assist = {ends_clock}}, &never);
    notify_game_changed(cmd->room, cmd->member->game);
}

static bool is_still(RoomCommand *cmd) {
    return !game_busy(&command_game(cmd)->game) ||
           error_set(&cmd->err, REASON_BUSY, "Wait until the move has ended.");
}

static bool is_won(const RoomCommand *cmd) {
    return game_status(&command_game(cmd)->game) == STATUS_WON;
}

static bool undo_or_redo(RoomCommand *cmd) {
    Room *room = cmd->room;
    RoomGame *entry = command_game(cmd);
    if (!require_player(cmd) || !require_allowed(cmd, room->policy.undo, "undo") ||
        !require_current_epoch(cmd) || (room->race && is_won(cmd) && !require_game_in_play(cmd)) ||
        !require_room_running(cmd) || !is_still(cmd))
        return false;
    if (cmd->action->type == MSG_UNDO && game_undos(&entry->game) == 0 &&
        entry->before_restart.scene) {
        if (!room->race && !require_owner(cmd, "take back a restart")) return false;
        games_undo_restart(room, cmd->member->game);
        assist(cmd, false);
    } else if (game_apply(&entry->game, cmd->member->seat, cmd->action, &cmd->err) ==
               ACTION_REFUSED) {
        return false;
    }
    if (room->race) race_resume_copy(room, cmd->member->game);
    command_notify_viewers(cmd);
    notify_game_changed(room, cmd->member->game);
    return true;
}

static bool hint(RoomCommand *cmd) {
    if (!require_player(cmd) || !require_allowed(cmd, cmd->room->policy.hints, "hints") ||
        !require_current_epoch(cmd))
        return false;
    if (is_won(cmd)) return error_set(&cmd->err, REASON_GAME_OVER, "The game is won already.");
    if (!require_room_running(cmd) || !is_still(cmd)) return false;
    const void *study = find_study(cmd);
    if (!study ||
        !hints_write_hint(&command_game(cmd)->game, study, &cmd->answer->payload, &cmd->err))
        return false;
    command_notify_viewers(cmd);
    assist(cmd, false);
    return true;
}

/* Once nothing is at stake, looking back is no help. */
static bool is_in_hindsight(const RoomCommand *cmd) {
    return cmd->room->race ? room_race_is_over(cmd->room) : is_won(cmd);
}

static bool may_look_into_game(RoomCommand *cmd) {
    const Room *room = cmd->room;
    if (!room_can_see(room, cmd->member, cmd->member->game))
        return require_allowed(cmd, false, "watching the boards");
    if (is_in_hindsight(cmd)) return require_current_epoch(cmd);
    /* What is learned before a round would help in it, and its games would not say so. */
    return require_allowed(cmd, room->policy.hints, "hints") && require_current_epoch(cmd) &&
           (!room->race || cmd->member->part != PART_PLAYER || require_room_running(cmd));
}

static void note_look(RoomCommand *cmd) {
    if (cmd->member->part == PART_PLAYER && !is_in_hindsight(cmd) && !is_won(cmd))
        assist(cmd, false);
}

static bool review(RoomCommand *cmd) {
    const Game *game = &command_game(cmd)->game;
    if (!may_look_into_game(cmd)) return false;
    if (game_status(game) == STATUS_PLAYING && !room_race_is_over(cmd->room))
        return error_set(&cmd->err, REASON_NOT_OVER, "A game is reviewed once it is over.");
    const void *study = find_study(cmd);
    if (!study) return false;
    hints_write_review(game, study, &cmd->answer->payload);
    note_look(cmd);
    return true;
}

static bool map(RoomCommand *cmd) {
    if (!may_look_into_game(cmd)) return false;
    hints_write_map(&command_game(cmd)->game, &cmd->answer->payload);
    note_look(cmd);
    return true;
}

static bool may_show(RoomCommand *cmd) {
    const Room *room = cmd->room;
    if (cmd->member != room->owner && !require_player(cmd)) return false;
    if (room->race)
        return error_set(&cmd->err, REASON_NOT_ALLOWED, "No solution is shown in a race.");
    return cmd->member == room->owner || require_allowed(cmd, room->policy.hints, "hints");
}

static bool show(RoomCommand *cmd) {
    RoomGame *entry = command_game(cmd);
    if (!may_show(cmd) || !require_current_epoch(cmd) || !require_room_running(cmd) ||
        !is_still(cmd))
        return false;
    const void *study = find_study(cmd);
    Buffer unwanted = {0};
    bool can_win = study && hints_write_hint(&entry->game, study, &unwanted, &cmd->err);
    buffer_free(&unwanted);
    if (!can_win) return false;
    command_notify_viewers(cmd);
    /* A game that is over is shown from its start, and any other from where it stands. */
    bool was_over = game_status(&entry->game) != STATUS_PLAYING;
    Error ignored;
    while (was_over && game_apply(&entry->game, cmd->member->seat, &(Message){.type = MSG_UNDO},
                                  &ignored) != ACTION_REFUSED)
        continue;
    entry->is_showing = true;
    assist(cmd, true);
    assist_continue_showing(cmd->room, cmd->member->game);
    return true;
}

static bool stop_showing(RoomCommand *cmd) {
    if (!may_show(cmd)) return false;
    command_game(cmd)->is_showing = false;
    notify_game_changed(cmd->room, cmd->member->game);
    return true;
}

void assist_continue_showing(Room *room, uint32_t game) {
    RoomGame *entry = &room->games.items[game];
    if (!entry->is_showing || game_busy(&entry->game)) return;
    const Scene *scene = room->scene;
    const void *study = NULL;
    Error err;
    Buffer frame = {0};
    uint32_t cost_left;
    if (room->solve_result && solve_result_status(room->solve_result, &study, &err) == SOLVE_READY)
        scene->kind->turn_based->best_action(scene->spec, study, entry->game.state, &cost_left,
                                             &frame);
    Bytes bytes = buffer_bytes(&frame);
    Message action;
    entry->is_showing = bytes.size > 0 && message_read(&bytes, &action) &&
                        game_apply(&entry->game, 0, &action, &err) != ACTION_REFUSED;
    buffer_free(&frame);
    notify_game_changed(room, game);
}

bool help_carry_out(RoomCommand *cmd) {
    if (!cmd->room->scene->kind->turn_based)
        return require_current_epoch(cmd) &&
               error_set(&cmd->err, REASON_BAD_COMMAND,
                         "Undo, hints and reviews are for scenes that are played in turns.");
    switch (cmd->action->type) {
    case MSG_HINT:
        return hint(cmd);
    case MSG_REVIEW:
        return review(cmd);
    case MSG_MAP:
        return map(cmd);
    case MSG_SHOW:
        return cmd->action->show.on ? show(cmd) : stop_showing(cmd);
    default:
        return undo_or_redo(cmd);
    }
}

void help_try_again(Member *member, PendingReply *reply) {
    Message action = {reply->asked, .show = {true}};
    RoomCommand cmd = {member->room, member, reply->epoch, &action, .answer = reply};
    command_resolve(&cmd, help_carry_out(&cmd));
}
