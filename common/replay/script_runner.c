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
        if (line->seat != seat || line->type != LINE_ACT) continue;
        MessageType type = script_action(script, line).type;
        if (type == MSG_SIT || type == MSG_STAND) return type == MSG_SIT;
    }
    return false;
}

Playback playback_start(const Script *script, Game *game) {
    Playback playback = {.script = script, .game = game};
    for (uint32_t seat = 0; seat < game->scene->players; seat++) {
        size_t first = playback.timelines[seat].next = next_line_of(script, seat, 0);
        Refusal never;
        if ((seat == 0 || first < script->lines.count) && !joins_late(script, seat))
            game_apply(game, seat, &(Message){.type = MSG_SIT}, &never);
    }
    return playback;
}

static Progress act(Playback *playback, const ScriptLine *line, Faults *faults) {
    Timeline *timeline = &playback->timelines[line->seat];
    Message action = script_action(playback->script, line);
    Refusal why;
    Verdict verdict = game_apply(playback->game, line->seat, &action, &why);
    if (verdict != VERDICT_REFUSED || refusal_is(&why, REASON_GAME_OVER)) {
        timeline->is_under_way = verdict == VERDICT_UNDER_WAY;
        return LINE_DONE;
    }
    /* `play` would not have sent this line before the last was answered. */
    if (timeline->is_under_way && refusal_is(&why, REASON_BUSY)) return LINE_NOT_YET;
    char place[32];
    snprintf(place, sizeof place, "line %zu", line->number);
    faults_add(faults, place, "refused before tick %u: %s (%s)", playback->tick + 1, why.message,
               why.reason);
    return LINE_REFUSED;
}

static Progress run_line(Playback *playback, const ScriptLine *line, Faults *faults) {
    if (line->type == LINE_ACT) return act(playback, line, faults);
    if (line->type == LINE_STEER) game_steer(playback->game, line->seat, line->steering);
    playback->timelines[line->seat].is_under_way = false;
    return line->type == LINE_WAIT_STILL && game_busy(playback->game) ? LINE_NOT_YET : LINE_DONE;
}

/* Of the timelines with a line that is due, the one whose line comes first in the file; or NULL. */
static Timeline *first_due(Playback *playback) {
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
static void idle_the_finished(Playback *playback) {
    Game *game = playback->game;
    const SteeredKind *steered = game->scene->kind->steered;
    for (uint32_t seat = 0; steered && seat < game->scene->players; seat++)
        if (playback->timelines[seat].due == playback->tick)
            game_steer(game, seat, steering_released(steered->held(game->state, seat)));
}

bool playback_step(Playback *playback, Faults *faults) {
    const Script *script = playback->script;
    for (Timeline *timeline; (timeline = first_due(playback));) {
        const ScriptLine *line = &script->lines.items[timeline->next];
        Progress progress = run_line(playback, line, faults);
        if (progress == LINE_REFUSED) return false;
        timeline->due += progress == LINE_DONE ? line->ticks : 1;
        if (progress == LINE_DONE)
            timeline->next = next_line_of(script, line->seat, timeline->next + 1);
    }
    idle_the_finished(playback);
    if (game_status(playback->game) == STATUS_PLAYING) {
        game_step(playback->game);
        game_log_check_if_due(playback->game);
    }
    playback->tick++;
    return true;
}
