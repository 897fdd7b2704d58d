/* The server's last replies to `hint`, `review` and `map`, for the game that you play or follow. A
 * ClientHints starts zeroed and owns its buffers. The room clears it when a turn begins or is
 * undone, so it always describes the current position. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    bool is_known;
    uint32_t undos;     /* how many moves must be undone before the game can be won */
    uint32_t cost_left; /* the cost of winning, after those undos */
    Buffer move;        /* empty if there is something to undo first */
} Hint;

typedef struct {
    bool is_known, is_solvable;
    uint32_t cost, best_cost;
    uint32_t first_mistake; /* the first turn that was not optimal, from 1; 0 for none */
    Buffer played, better;  /* the moves at that turn; either may be empty */
} Review;

typedef struct {
    Hint hint;
    Review review;
    Buffer path; /* the positions played so far; empty until a map has been asked for */
} ClientHints;

/* Stores a hint, review or map reply. Returns false if it is malformed. */
bool client_hints_apply(ClientHints *hints, const Message *message);
void client_hints_clear(ClientHints *hints);

/* Decodes one of the moves above into `action`, which then points into it. Returns false if the
 * move is empty or is not valid in the scene. */
bool client_hints_read_move(const Scene *scene, const Buffer *move, Message *action);
