/* Undo, hints, reviews, maps and showing the solution. A command that needs the scene solved defers
 * its reply until the solver thread has finished, so it never delays a tick. */
#include "common/game/hints.h"
#include "server/room/commands/handlers.h"
#include "server/room/members/help.h"
#include "server/room/race/race.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

/* Returns NULL if the solver failed, or if the command has been deferred until it finishes. */
static const void *get_solution(RoomCommand *cmd) {
    const void *solution = NULL;
    SolveStatus status = room_solve(cmd->room, &solution, &cmd->err);
    if (status == SOLVE_PENDING) command_defer(cmd, UNTIL_SOLVED);
    return status == SOLVE_READY ? solution : NULL;
}

static void mark_assisted(RoomCommand *cmd, bool ends_clock) {
    Game *game = &command_game(cmd)->game;
    if (game->assisted && !ends_clock) return;
    game_apply(game, cmd->member->seat, &(Message){MSG_ASSIST, .assist = {ends_clock}},
               &(Error){0});
    notify_game_changed(cmd->room, cmd->member->game);
}

static bool remember_help(RoomCommand *cmd) {
    return help_remember(cmd->room, &cmd->member->session->key) || error_out_of_memory(&cmd->err);
}

static bool require_not_busy(RoomCommand *cmd) {
    return !game_busy(&command_game(cmd)->game) || error_set_reason(&cmd->err, REASON_BUSY);
}

static bool is_won(const RoomCommand *cmd) {
    return game_status(&command_game(cmd)->game) == STATUS_WON;
}

static bool require_turn_based(RoomCommand *cmd) {
    if (cmd->room->saved.scene->kind->turn_based) return true;
    return require_current_epoch(cmd) &&
           error_set(&cmd->err, REASON_BAD_COMMAND,
                     "Undo, hints and reviews are for scenes that are played in turns.");
}

bool on_undo_or_redo(RoomCommand *cmd) {
    Room *room = cmd->room;
    SavedGame *entry = command_game(cmd);
    if (!require_turn_based(cmd) || !require_player(cmd) ||
        !require_allowed(cmd, room->saved.permissions.undo, "undo") ||
        !require_current_epoch(cmd) ||
        (room->saved.race && is_won(cmd) && !require_game_in_play(cmd)) ||
        !require_room_running(cmd) || !require_not_busy(cmd))
        return false;
    if (cmd->action->type == MSG_UNDO && game_undos(&entry->game) == 0 &&
        entry->before_restart.scene && !room->saved.work) {
        if (!room->saved.race && !require_owner(cmd, "take back a restart")) return false;
        games_undo_restart(room, cmd->member->game);
        mark_assisted(cmd, false);
    } else if (game_apply(&entry->game, cmd->member->seat, cmd->action, &cmd->err) ==
               ACTION_REFUSED) {
        return false;
    }
    if (room->saved.race) race_sync_game(room, cmd->member->game);
    command_report(cmd, cmd->member->game);
    notify_game_changed(room, cmd->member->game);
    return true;
}

bool on_hint(RoomCommand *cmd) {
    if (!require_turn_based(cmd) || !require_player(cmd) ||
        !require_allowed(cmd, cmd->room->saved.permissions.hints, "hints") ||
        !require_current_epoch(cmd))
        return false;
    if (is_won(cmd)) return error_set(&cmd->err, REASON_GAME_OVER, "The game is won already.");
    if (!require_room_running(cmd) || !require_not_busy(cmd)) return false;
    const void *solution = get_solution(cmd);
    if (!solution ||
        !hints_write_hint(&command_game(cmd)->game, solution, &cmd->reply->payload, &cmd->err) ||
        !remember_help(cmd))
        return false;
    command_report(cmd, cmd->member->game);
    mark_assisted(cmd, false);
    return true;
}

static bool is_decided(const RoomCommand *cmd) {
    return cmd->room->saved.race ? room_race_is_over(cmd->room) : is_won(cmd);
}

/* The map shows the best solution, which helps with a rematch or with a better mark. */
static bool helps_next_game(const RoomCommand *cmd) {
    return cmd->action->type == MSG_MAP && (cmd->room->saved.race || cmd->room->saved.work);
}

static bool require_may_inspect(RoomCommand *cmd) {
    const Room *room = cmd->room;
    if (!room_can_see(room, cmd->member, cmd->member->game))
        return require_allowed(cmd, false, "watching the boards");
    bool needs_hints = !is_decided(cmd) || helps_next_game(cmd);
    return require_allowed(cmd, room->saved.permissions.hints || !needs_hints, "hints") &&
           require_current_epoch(cmd) &&
           (!room->saved.race || cmd->member->part != PART_PLAYER || is_decided(cmd) ||
            require_room_running(cmd));
}

/* Once someone's own result is decided, a review or a map cannot help them in that game. */
static bool has_finished(const RoomCommand *cmd) {
    const Race *race = cmd->room->saved.race;
    return (cmd->member->part == PART_PLAYER && is_won(cmd)) ||
           (race && race_was_finished_by(race, &cmd->member->session->key));
}

static bool count_as_help(RoomCommand *cmd) {
    if (has_finished(cmd)) return true;
    if (!remember_help(cmd)) return false;
    if (cmd->member->part == PART_PLAYER) mark_assisted(cmd, false);
    return true;
}

bool on_review(RoomCommand *cmd) {
    const Game *game = &command_game(cmd)->game;
    if (!require_turn_based(cmd) || !require_may_inspect(cmd)) return false;
    if (game_status(game) == STATUS_PLAYING && !room_race_is_over(cmd->room))
        return error_set(&cmd->err, REASON_NOT_OVER, "A game is reviewed once it is over.");
    const void *solution = get_solution(cmd);
    if (!solution) return false;
    hints_write_review(game, solution, &cmd->reply->payload);
    /* The window asks for the review of a win or of a finished round by itself. */
    return is_won(cmd) || is_decided(cmd) || count_as_help(cmd);
}

bool on_map(RoomCommand *cmd) {
    if (!require_turn_based(cmd) || !require_may_inspect(cmd)) return false;
    hints_write_map(&command_game(cmd)->game, &cmd->reply->payload);
    return helps_next_game(cmd) && has_finished(cmd) ? remember_help(cmd) : count_as_help(cmd);
}

static bool require_may_show(RoomCommand *cmd) {
    const Room *room = cmd->room;
    if (cmd->member != room->owner && !require_player(cmd)) return false;
    if (room->saved.race)
        return error_set(&cmd->err, REASON_NOT_ALLOWED, "No solution is shown in a race.");
    return cmd->member == room->owner ||
           require_allowed(cmd, room->saved.permissions.hints, "hints");
}

static bool start_showing(RoomCommand *cmd) {
    SavedGame *entry = command_game(cmd);
    if (!require_current_epoch(cmd) || !require_room_running(cmd) || !require_not_busy(cmd))
        return false;
    const void *solution = get_solution(cmd);
    Buffer hint = {0};
    bool can_win = solution && hints_write_hint(&entry->game, solution, &hint, &cmd->err);
    buffer_free(&hint);
    if (!can_win || !remember_help(cmd)) return false;
    command_report(cmd, cmd->member->game);
    /* A finished game is shown from its start, and any other from its current position. */
    bool was_over = game_status(&entry->game) != STATUS_PLAYING;
    while (was_over && game_apply(&entry->game, cmd->member->seat, &(Message){.type = MSG_UNDO},
                                  &(Error){0}) != ACTION_REFUSED)
        continue;
    cmd->room->live_games[cmd->member->game].is_showing_solution = true;
    mark_assisted(cmd, true);
    assist_continue_showing(cmd->room, cmd->member->game);
    return true;
}

bool on_show(RoomCommand *cmd) {
    if (!require_turn_based(cmd) || !require_may_show(cmd)) return false;
    if (cmd->action->show.on) return start_showing(cmd);
    cmd->room->live_games[cmd->member->game].is_showing_solution = false;
    notify_game_changed(cmd->room, cmd->member->game);
    return true;
}

void assist_continue_showing(Room *room, uint32_t game) {
    LiveGame *live = &room->live_games[game];
    SavedGame *entry = room_game(room, game);
    if (!live->is_showing_solution || game_busy(&entry->game)) return;
    const Scene *scene = room->saved.scene;
    const void *solution = NULL;
    Error err;
    Buffer frame = {0};
    uint32_t cost_left;
    if (room->solve_result &&
        solve_result_status(room->solve_result, &solution, &err) == SOLVE_READY)
        scene->kind->turn_based->best_action(scene->spec, solution, entry->game.state, &cost_left,
                                             &frame);
    Bytes bytes = buffer_bytes(&frame);
    Message action;
    live->is_showing_solution = bytes.size > 0 && message_read(&bytes, &action) &&
                                game_apply(&entry->game, 0, &action, &err) != ACTION_REFUSED;
    buffer_free(&frame);
    notify_game_changed(room, game);
}
