#include "common/replay/script_runner.h"

#include <stdio.h>

typedef enum { LINE_DONE, LINE_NOT_YET, LINE_REFUSED } Progress;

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
    ScriptRunner playback = {.script = script, .game = game};
    for (uint32_t seat = 0; seat < game->scene->players; seat++) {
        size_t first = playback.timelines[seat].next = next_line_of(script, seat, 0);
        Error never;
        if ((seat == 0 || first < script->lines.count) && !joins_late(script, seat))
            game_apply(game, seat, &(Message){.type = MSG_SIT}, &never);
    }
    return playback;
}

static Progress act(ScriptRunner *playback, const ScriptLine *line, ErrorList *errors) {
    Timeline *timeline = &playback->timelines[line->seat];
    Message action = script_action(playback->script, line);
    Error err;
    ActionResult verdict = game_apply(playback->game, line->seat, &action, &err);
    if (verdict != ACTION_REFUSED || error_is(&err, REASON_GAME_OVER)) {
        timeline->move_in_progress = verdict == ACTION_IN_PROGRESS;
        return LINE_DONE;
    }
    /* `play` would not have sent this line before the last was answered. */
    if (timeline->move_in_progress && error_is(&err, REASON_BUSY)) return LINE_NOT_YET;
    char place[32];
    snprintf(place, sizeof place, "line %zu", line->number);
    error_list_add(errors, place, "refused before tick %u: %s (%s)", playback->tick + 1,
                   err.message, err.reason);
    return LINE_REFUSED;
}

static Progress run_line(ScriptRunner *playback, const ScriptLine *line, ErrorList *errors) {
    if (line->type == LINE_ACTION) return act(playback, line, errors);
    if (line->type == LINE_INPUT) game_set_input(playback->game, line->seat, line->input);
    playback->timelines[line->seat].move_in_progress = false;
    return line->type == LINE_WAIT_IDLE && game_busy(playback->game) ? LINE_NOT_YET : LINE_DONE;
}

/* Of the timelines with a line that is due, the one whose line comes first in the file; or NULL. */
static Timeline *first_due(ScriptRunner *playback) {
    Timeline *first = NULL;
    for (uint32_t seat = 0; seat < playback->game->scene->players; seat++) {
        Timeline *timeline = &playback->timelines[seat];
        if (timeline->due <= playback->tick && timeline->next < playback->script->lines.count &&
            (!first || timeline->next < first->next))
            first = timeline;
    }
    return first;
}

/* A timeline that is still due has just run out of lines. */
static void idle_the_finished(ScriptRunner *playback) {
    Game *game = playback->game;
    const RealtimeKind *steered = game->scene->kind->realtime;
    for (uint32_t seat = 0; steered && seat < game->scene->players; seat++)
        if (playback->timelines[seat].due == playback->tick)
            game_set_input(game, seat, input_released(steered->current_input(game->state, seat)));
}

bool script_runner_step(ScriptRunner *playback, ErrorList *errors) {
    const Script *script = playback->script;
    for (Timeline *timeline; (timeline = first_due(playback));) {
        const ScriptLine *line = &script->lines.items[timeline->next];
        Progress progress = run_line(playback, line, errors);
        if (progress == LINE_REFUSED) return false;
        timeline->due += progress == LINE_DONE ? line->ticks : 1;
        if (progress == LINE_DONE)
            timeline->next = next_line_of(script, line->seat, timeline->next + 1);
    }
    idle_the_finished(playback);
    if (game_status(playback->game) == STATUS_PLAYING) {
        game_step(playback->game);
        game_log_hash_if_due(playback->game);
    }
    playback->tick++;
    return true;
}
