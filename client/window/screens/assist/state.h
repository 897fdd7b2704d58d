/* What the window remembers about help in one game. A plain value, which starts as all zeroes, and
 * starts again with each new game. */
#pragma once

#include "common/base/error.h"

/* A command whose answer is awaited. */
typedef struct {
    uint32_t number; /* 0 if none is */
    uint64_t sent_ms;
} Question;

typedef struct {
    unsigned showing; /* these three tell one game from the next */
    uint32_t game, epoch;
    uint64_t begun_ms;
    Question advice, review, trail;
    Error unreviewed; /* why the server gave no review, if it did not */
    bool shows_map;
    bool has_trail; /* the server has allowed the map that is open */
} AssistState;
