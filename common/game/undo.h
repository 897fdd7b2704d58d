/* The undo history of a game: a save of the state at the start and after each turn. An UndoHistory
 * starts as all zeroes and owns its saves. It stays empty for a kind that is not turn-based, and is
 * emptied if memory runs out. */
#pragma once

#include "common/scene/scene.h"

/* Older turns are dropped. */
enum { MAX_UNDO_TURNS = 1000 };

typedef struct {
    Buffer saves; /* each is prefixed with its length */
    uint32_t count;
    uint32_t current;    /* the index of the save from which play continues */
    uint32_t first_turn; /* the number of turns played before the first save */
} UndoHistory;

/* Call at the start and after each change. Starting a new turn drops the turns left to redo. */
void undo_record(UndoHistory *history, const Scene *scene, void *state);

/* Loads one of the saves into `state`, without changing `current`. */
void undo_restore(const UndoHistory *history, uint32_t index, const Scene *scene, void *state);

/* Loads the first of `saves` and removes it, for visiting all the saves in order. */
void undo_restore_next(Bytes *saves, const Scene *scene, void *state);

uint32_t undo_turns_ahead(const UndoHistory *history);
void undo_stream(UndoHistory *history, Stream *stream);
void undo_free(UndoHistory *history);
