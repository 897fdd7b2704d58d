#include "common/game/hints.h"

#include <stdlib.h>
#include <string.h>

/* Returns NULL, and marks `out` as failed, when memory has run out. */
static void *allocate_states(const Scene *scene, size_t count, Buffer *out) {
    void *states = calloc(count, scene->kind->state_size);
    out->failed |= !states;
    return states;
}

static bool can_win(const Scene *scene, const void *solution, const void *state,
                    uint32_t *cost_left, Buffer *move) {
    buffer_clear(move);
    return scene->kind->turn_based->best_action(scene->spec, solution, state, cost_left, move);
}

bool hints_best_cost(const Scene *scene, const void *solution, uint32_t *cost) {
    Buffer move = {0};
    void *start = allocate_states(scene, 1, &move);
    if (start) scene->kind->init_state(scene->spec, start);
    bool is_found = start && can_win(scene, solution, start, cost, &move);
    buffer_free(&move);
    free(start);
    return is_found;
}

bool hints_cost_left(const Game *game, const void *solution, uint32_t *cost_left) {
    Buffer move = {0};
    void *state = allocate_states(game->scene, 1, &move);
    bool is_found = false;
    uint32_t turns = state && game->history.count > 0 ? game->history.current + 1 : 0;
    while (turns > 0 && !is_found) {
        undo_restore(&game->history, --turns, game->scene, state);
        is_found = can_win(game->scene, solution, state, cost_left, &move);
    }
    buffer_free(&move);
    free(state);
    return is_found;
}

bool hints_write_hint(const Game *game, const void *solution, Buffer *out, Error *err) {
    const Scene *scene = game->scene;
    void *earlier = allocate_states(scene, 1, out);
    if (!earlier) return error_out_of_memory(err);
    Buffer move = {0};
    uint32_t cost_left = 0, undos = 0;
    scene->kind->init_state(scene->spec, earlier);
    bool is_solvable = can_win(scene, solution, earlier, &cost_left, &move);
    /* Time may run out in the middle of a move, so start from the last complete turn. */
    bool is_expired = game_clock(game) == CLOCK_EXPIRED;
    if (is_expired) undo_restore(&game->history, game->history.current, scene, earlier);
    bool is_found = can_win(scene, solution, is_expired ? earlier : game->state, &cost_left, &move);
    while (is_solvable && !is_found && undos < game->history.current) {
        undo_restore(&game->history, game->history.current - ++undos, scene, earlier);
        is_found = can_win(scene, solution, earlier, &cost_left, &move);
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
    const void *solution;
    void *before, *after;
    Buffer played, better, next_better;
} Review;

/* Returns the lowest total cost of a win through this state, or UINT64_MAX if there is none. */
static uint64_t best_total_cost(const Review *review, const void *state, Buffer *move) {
    uint32_t cost_left;
    if (!can_win(review->scene, review->solution, state, &cost_left, move)) return UINT64_MAX;
    return (uint64_t)review->scene->kind->score(review->scene->spec, state).cost + cost_left;
}

/* Returns the first turn, counted from 1, that made the best result impossible, or 0. */
static uint32_t first_mistake(Review *review, const UndoHistory *history, uint64_t best) {
    const Scene *scene = review->scene;
    Bytes saves = buffer_bytes(&history->saves);
    for (uint32_t index = 0; index <= history->current && index < history->count; index++) {
        undo_restore_next(&saves, scene, review->after);
        if (best_total_cost(review, review->after, &review->next_better) != best) {
            /* If the history no longer holds the turn before this one, neither move is known. */
            if (index > 0)
                scene->kind->turn_based->action_between(scene->spec, review->before, review->after,
                                                        &review->played);
            return history->first_turn + index;
        }
        memcpy(review->before, review->after, scene->kind->state_size);
        buffer_clear(&review->better);
        buffer_append(&review->better, buffer_bytes(&review->next_better));
    }
    buffer_clear(&review->better);
    return 0;
}

void hints_write_review(const Game *game, const void *solution, Buffer *out) {
    const Scene *scene = game->scene;
    char *states = allocate_states(scene, 2, out);
    if (!states) return;
    Review review = {scene, solution, states, .after = states + scene->kind->state_size};
    scene->kind->init_state(scene->spec, review.before);
    uint64_t best = best_total_cost(&review, review.before, &review.next_better);
    bool is_solvable = best <= UINT32_MAX;
    uint32_t mistake = is_solvable ? first_mistake(&review, &game->history, best) : 0;
    message_write(out,
                  &(Message){MSG_REVIEW_REPLY, .appraisal = {
                                                   .cost = game_score(game).cost,
                                                   .solvable = is_solvable,
                                                   .best_cost = is_solvable ? (uint32_t)best : 0,
                                                   .astray = mistake,
                                                   .played = buffer_bytes(&review.played),
                                                   .better = buffer_bytes(&review.better),
                                               }});
    buffer_free(&review.played);
    buffer_free(&review.better);
    buffer_free(&review.next_better);
    free(states);
}

void hints_write_map(const Game *game, Buffer *out) {
    const Scene *scene = game->scene;
    void *state = allocate_states(scene, 1, out);
    Buffer views = {0}, view = {0};
    Stream all = stream_writer(&views);
    Bytes saves = buffer_bytes(&game->history.saves);
    for (uint32_t index = 0; state && index <= game->history.current && saves.size > 0; index++) {
        undo_restore_next(&saves, scene, state);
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
