/* The further functions of a kind that is played in turns. With them come undo, redo, hints, the
 * review of a game and "show me", all written once above this table.
 *
 * A `study` is what the kind has worked out about one scene. It borrows the spec, never changes
 * once made, and may be made on any thread. Whoever asked for it calls `forget`. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/base/search_budget.h"

typedef struct {
    /* How many turns have begun. One is over when nothing moves, or the game has ended. */
    uint32_t (*turns)(const void *state);
    /* Appends the frame of an action that leads from the end of one turn to the end of the next. */
    void (*move)(const void *spec, const void *before, const void *after, Buffer *frame);

    void *(*study)(const void *spec, const Effort *effort, Refusal *why);
    void (*forget)(void *study);
    size_t (*study_size)(const void *study);
    /* Between turns. Gives false if the game cannot be won from there. Otherwise it sets the least
     * cost still to go, and appends the frame of a best action unless the game is won.
     * It only looks things up, so a tick can afford it. */
    bool (*advise)(const void *spec, const void *study, const void *state, uint32_t *cost_left,
                   Buffer *frame);
} TurnKind;
