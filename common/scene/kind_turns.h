/* The further functions of a kind that is played in turns. With them come undo, redo, hints, the
 * review of a game and "show me", all written once above this table.
 *
 * A `solve` is what the kind has worked out about one scene. It borrows the spec, never changes
 * once made, and may be made on any thread. Whoever asked for it calls `free_solution`. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/base/search_budget.h"

typedef struct {
    /* How many turns have begun. One is over when nothing moves, or the game has ended. */
    uint32_t (*turn_count)(const void *state);
    /* Appends the frame of an action that leads from the end of one turn to the end of the next. */
    void (*action_between)(const void *spec, const void *before, const void *after, Buffer *frame);

    void *(*solve)(const void *spec, const SearchBudget *effort, Error *err);
    void (*free_solution)(void *study);
    size_t (*solution_size)(const void *study);
    /* Between turns. Gives false if the game cannot be won from there. Otherwise it sets the least
     * cost still to go, and appends the frame of a best action unless the game is won.
     * It only looks things up, so a tick can afford it. */
    bool (*best_action)(const void *spec, const void *study, const void *state, uint32_t *cost_left,
                        Buffer *frame);
} TurnBasedKind;
