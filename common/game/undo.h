/* The turns of a game, for undo and redo: the kind's save at the start, and at the end of each
 * turn. A History starts as all zeroes and owns its marks. For a kind that is not played in turns
 * it stays empty, as it does once memory has run out. */
#pragma once

#include "common/scene/scene.h"

/* Older turns are forgotten. */
enum { MAX_UNDO_TURNS = 1000 };

typedef struct {
    Buffer saves; /* each with its length before it */
    uint32_t count;
    uint32_t current;    /* the mark that play goes on from */
    uint32_t first_turn; /* how many turns had been played at the first mark */
} UndoHistory;

/* Call at the start and after each change. A turn that has begun drops what could be redone. */
void undo_record(UndoHistory *history, const Scene *scene, void *state);

/* Sets the state to one of the marks, and leaves `current` alone. */
void undo_restore(const UndoHistory *history, uint32_t mark, const Scene *scene, void *state);

/* The same for one mark after another: takes the first of `saves`, which began as all of them. */
void undo_restore_next(Bytes *saves, const Scene *scene, void *state);

uint32_t undo_turns_ahead(const UndoHistory *history);
void undo_stream(UndoHistory *history, Stream *stream);
void undo_free(UndoHistory *history);
