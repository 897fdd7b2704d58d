/* The turns of a game, for undo and redo: the kind's save at the start, and at the end of each
 * turn. A History starts as all zeroes and owns its marks. For a kind that is not played in turns
 * it stays empty, as it does once memory has run out. */
#pragma once

#include "common/scene/scene.h"

/* Older turns are forgotten. */
enum { MOST_TURNS_KEPT = 1000 };

typedef struct {
    Buffer marks; /* each with its length before it */
    uint32_t count;
    uint32_t at;         /* the mark that play goes on from */
    uint32_t first_turn; /* how many turns had been played at the first mark */
} History;

/* Call at the start and after each change. A turn that has begun drops what could be redone. */
void history_note(History *history, const Scene *scene, void *state);

/* Sets the state to one of the marks, and leaves `at` alone. */
void history_recall(const History *history, uint32_t mark, const Scene *scene, void *state);

/* The same for one mark after another: takes the first of `marks`, which began as all of them. */
void history_recall_next(Bytes *marks, const Scene *scene, void *state);

uint32_t history_turns_ahead(const History *history);
void history_stream(History *history, Stream *stream);
void history_free(History *history);
