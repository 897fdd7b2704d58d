#include "common/replay/script_runner.h"

#include <stdio.h>

typedef enum { LINE_DONE, LINE_NOT_YET, LINE_REFUSED } LineOutcome;

static size_t next_line_of(const Script *script, uint32_t seat, size_t from) {
    while (from < script->lines.count && script->lines.items[from].seat != seat) from++;
    return from;
}

/* Whether the first line that seats or unseats them is `sit`. */
static bool joins_late(const Script *script, uint32_t seat) {
    for (size_t i = 0; i < script->lines.count; i++) {
        const ScriptLine *line = &script->lines.items[i];
        if (line->seat != seat || line->type != LINE_ACTION) continue;
        MessageType type = script_action(script, line).type;
        if (type == MSG_SIT || type == MSG_STAND) return type == MSG_SIT;
    }
    return false;
}

ScriptRunner script_runner_make(const Script *script, Game *game) {
    ScriptRunner runner = {.script = script, .game = game};
    for (uint32_t seat = 0; seat < game->scene->players; seat++) {
        size_t first = runner.timelines[seat].next = next_line_of(script, seat, 0);
        Error ignored;
        if ((seat == 0 || first < script->lines.count) && !joins_late(script, seat))
            game_apply(game, seat, &(Message){.type = MSG_SIT}, &ignored);
    }
    return runner;
}

static LineOutcome run_action(ScriptRunner *runner, const ScriptLine *line, ErrorList *errors) {
    Timeline *timeline = &runner->timelines[line->seat];
    Message action = script_action(runner->script, line);
    Error err;
    ActionResult result = game_apply(runner->game, line->seat, &action, &err);
    if (result != ACTION_REFUSED || error_is(&err, REASON_GAME_OVER)) {
        timeline->move_in_progress = result == ACTION_IN_PROGRESS;
        return LINE_DONE;
    }
    /* `play` would not have sent this line before the last was answered. */
    if (timeline->move_in_progress && error_is(&err, REASON_BUSY)) return LINE_NOT_YET;
    char place[32];
    snprintf(place, sizeof place, "line %zu", line->number);
    error_list_add(errors, place, "refused before tick %u: %s (%s)", runner->tick + 1, err.message,
                   err.reason);
    return LINE_REFUSED;
}

static LineOutcome run_line(ScriptRunner *runner, const ScriptLine *line, ErrorList *errors) {
    if (line->type == LINE_ACTION) return run_action(runner, line, errors);
    if (line->type == LINE_INPUT) game_set_input(runner->game, line->seat, line->input);
    runner->timelines[line->seat].move_in_progress = false;
    return line->type == LINE_WAIT_IDLE && game_busy(runner->game) ? LINE_NOT_YET : LINE_DONE;
}

/* Of the timelines with a line that is due, the one whose line comes first in the file; or NULL. */
static Timeline *first_due(ScriptRunner *runner) {
    Timeline *first = NULL;
    for (uint32_t seat = 0; seat < runner->game->scene->players; seat++) {
        Timeline *timeline = &runner->timelines[seat];
        if (timeline->due <= runner->tick && timeline->next < runner->script->lines.count &&
            (!first || timeline->next < first->next))
            first = timeline;
    }
    return first;
}

/* A timeline that is still due has just run out of lines. */
static void release_finished_inputs(ScriptRunner *runner) {
    Game *game = runner->game;
    const RealtimeKind *realtime = game->scene->kind->realtime;
    for (uint32_t seat = 0; realtime && seat < game->scene->players; seat++)
        if (runner->timelines[seat].due == runner->tick)
            game_set_input(game, seat, input_released(realtime->current_input(game->state, seat)));
}

bool script_runner_step(ScriptRunner *runner, ErrorList *errors) {
    const Script *script = runner->script;
    for (Timeline *timeline; (timeline = first_due(runner));) {
        const ScriptLine *line = &script->lines.items[timeline->next];
        LineOutcome outcome = run_line(runner, line, errors);
        if (outcome == LINE_REFUSED) return false;
        timeline->due += outcome == LINE_DONE ? line->ticks : 1;
        if (outcome == LINE_DONE)
            timeline->next = next_line_of(script, line->seat, timeline->next + 1);
    }
    release_finished_inputs(runner);
    if (game_status(runner->game) == STATUS_PLAYING) {
        game_step(runner->game);
        game_log_hash_if_due(runner->game);
    }
    runner->tick++;
    return true;
}
