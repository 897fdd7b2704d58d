/* How one copy of a scene stands in a race, as both ends hold it. A plain value; a message made
 * from one points into it. */
#pragma once

#include "common/codec/message.h"

typedef struct {

    uint32_t team; /* 0 for someone alone */
    Outcome outcome;
    uint32_t place; /* from 1, once it has won */
    uint32_t ticks; /* from the start of the race to that win */
    uint32_t cost, turns;
    uint32_t percent; /* the furthest that it has got in this round */
    uint32_t restarts;
    bool assisted;
    char name[MAX_NAME + 1]; /* of its player, or its team */
} Standing;

Message standing_to_message(const Standing *standing, uint32_t game);
Standing standing_from_message(const Message *message);

/* Whether they differ in anything that can change during a round. */
bool standings_differ(const Standing *a, const Standing *b);

/* Winners by their place, then the rest by how far they have got, and last those who left. */
bool standing_is_ahead(const Standing *a, const Standing *b);
