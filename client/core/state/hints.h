/* What the server last said to a hint, a review and a map, for the game that you play or follow.
 * It starts as all zeroes and owns its buffers. The room's view forgets it when a turn begins or
 * is undone, so whatever is here is about the position on show. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    bool is_known;
    uint32_t undos;     /* to make before the game can be won */
    uint32_t cost_left; /* from here, or from there */
    Buffer move;        /* empty if there is something to undo first */
} Hint;

typedef struct {
    bool is_known, is_solvable;
    uint32_t cost, best_cost;
    uint32_t first_mistake; /* the first turn that gave the best away, from 1; 0 if none did */
    Buffer played, better;  /* the moves at that turn; either may be empty */
} Review;

typedef struct {
    Hint hint;
    Review review;
    Buffer path; /* empty until a map has been asked for */
} ClientHints;

/* Takes an `advice`, an `appraisal` or a `path`. Gives false if it makes no sense. */
bool client_hints_apply(ClientHints *hints, const Message *message);
void client_hints_clear(ClientHints *hints);

/* Reads one of the moves above, which the action then points into. Gives false if it is empty or
 * means nothing in the scene. */
bool client_hints_read_move(const Scene *scene, const Buffer *move, Message *action);

/* Sets a state to the first of a trail's, and takes that off. Gives false at the end. */
bool client_hints_next_position(const Scene *scene, Bytes *path, void *state);

/* Each appends a sentence or two. */
void describe_hint(const Scene *scene, const Hint *hint, Buffer *out);
void describe_review(const Scene *scene, const Review *review, Status status, Buffer *out);
