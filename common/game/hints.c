#include "common/game/hints.h"

#include <stdlib.h>
#include <string.h>

/* NULL, and a failed buffer, when memory has run out. */
static void *spare_states(const Scene *scene, size_t count, Buffer *out) {
    void *states = calloc(count, scene->kind->state_size);
    out->failed |= !states;
    return states;
}

static bool can_win(const Scene *scene, const void *study, const void *state, uint32_t *cost_left,
                    Buffer *move) {
    buffer_clear(move);
    return scene->kind->turn_based->best_action(scene->spec, study, state, cost_left, move);
}

bool hints_write_hint(const Game *game, const void *study, Buffer *out, Error *err) {
    const Scene *scene = game->scene;
    void *earlier = spare_states(scene, 1, out);
    if (!earlier) return error_out_of_memory(err);
    Buffer move = {0};
    uint32_t cost_left = 0, undos = 0;
    scene->kind->init_state(scene->spec, earlier);
    bool is_solvable = can_win(scene, study, earlier, &cost_left, &move);
    /* A clock may run out in the middle of a move. */
    bool is_expired = game_clock(game) == CLOCK_EXPIRED;
    if (is_expired) undo_restore(&game->history, game->history.current, scene, earlier);
    bool is_found = can_win(scene, study, is_expired ? earlier : game->state, &cost_left, &move);
    while (is_solvable && !is_found && undos < game->history.current) {
        undo_restore(&game->history, game->history.current - ++undos, scene, earlier);
        is_found = can_win(scene, study, earlier, &cost_left, &move);
    }
    undos += is_expired;
    if (undos > 0) buffer_clear(&move);
    if (is_found)
        message_write(
            out, &(Message){MSG_HINT_REPLY, .advice = {undos, cost_left, buffer_bytes(&move)}});
    buffer_free(&move);
    free(earlier);
    return is_found || error_set(err, REASON_UNSOLVABLE, "%s",
                                 is_solvable ? "There is no way to win from here. Restart the game."
                                             : reasons[REASON_UNSOLVABLE].text);
}

typedef struct {
    const Scene *scene;
    const void *study;
    void *before, *after;
    Buffer played, better, next_better;
} Walk;

/* The least that a game through this state can cost in all; UINT64_MAX if it cannot be won. */
static uint64_t best_through(const Walk *walk, const void *state, Buffer *move) {
    uint32_t cost_left;
    if (!can_win(walk->scene, walk->study, state, &cost_left, move)) return UINT64_MAX;
    return (uint64_t)walk->scene->kind->score(walk->scene->spec, state).cost + cost_left;
}

/* Counts from 1, and gives 0 if every turn kept to a best line. */
static uint32_t first_turn_astray(Walk *walk, const UndoHistory *history, uint64_t best) {
    const Scene *scene = walk->scene;
    Bytes marks = buffer_bytes(&history->saves);
    for (uint32_t mark = 0; mark <= history->current && mark < history->count; mark++) {
        undo_restore_next(&marks, scene, walk->after);
        if (best_through(walk, walk->after, &walk->next_better) != best) {
            /* If the turns before this mark are forgotten, so are both moves. */
            if (mark > 0)
                scene->kind->turn_based->action_between(scene->spec, walk->before, walk->after,
                                                        &walk->played);
            return history->first_turn + mark;
        }
        memcpy(walk->before, walk->after, scene->kind->state_size);
        buffer_clear(&walk->better);
        buffer_append(&walk->better, buffer_bytes(&walk->next_better));
    }
    buffer_clear(&walk->better);
    return 0;
}

void hints_write_review(const Game *game, const void *study, Buffer *out) {
    const Scene *scene = game->scene;
    char *states = spare_states(scene, 2, out);
    if (!states) return;
    Walk walk = {scene, study, states, .after = states + scene->kind->state_size};
    scene->kind->init_state(scene->spec, walk.before);
    uint64_t best = best_through(&walk, walk.before, &walk.next_better);
    bool is_solvable = best <= UINT32_MAX;
    uint32_t astray = is_solvable ? first_turn_astray(&walk, &game->history, best) : 0;
    message_write(out,
                  &(Message){MSG_REVIEW_REPLY, .appraisal = {
                                                   .cost = game_score(game).cost,
                                                   .solvable = is_solvable,
                                                   .best_cost = is_solvable ? (uint32_t)best : 0,
                                                   .astray = astray,
                                                   .played = buffer_bytes(&walk.played),
                                                   .better = buffer_bytes(&walk.better),
                                               }});
    buffer_free(&walk.played);
    buffer_free(&walk.better);
    buffer_free(&walk.next_better);
    free(states);
}

void hints_write_map(const Game *game, Buffer *out) {
    const Scene *scene = game->scene;
    void *state = spare_states(scene, 1, out);
    Buffer views = {0}, view = {0};
    Stream all = stream_writer(&views);
    Bytes marks = buffer_bytes(&game->history.saves);
    for (uint32_t mark = 0; state && mark <= game->history.current && marks.size > 0; mark++) {
        undo_restore_next(&marks, scene, state);
        buffer_clear(&view);
        Stream one = stream_writer(&view);
        scene_stream_view(scene, state, &one);
        Bytes bytes = buffer_bytes(&view);
        stream_bytes(&all, &bytes, MAX_VIEW);
    }
    message_write(out, &(Message){MSG_MAP_REPLY, .trail = {buffer_bytes(&views)}});
    out->failed |= view.failed || !stream_ok(&all);
    buffer_free(&view);
    buffer_free(&views);
    free(state);
}
