/* The standing of one player or team in a race, for both the server and the client. It is a plain
 * value. A message that is made from one points into it. */
#pragma once

#include "common/codec/message.h"

typedef struct {
    uint32_t team; /* 0 for a player who races alone */
    Outcome outcome;
    uint32_t place; /* counted from 1; 0 until the game is won. A later win may lower it. */
    uint32_t ticks; /* from the start of the race to the win */
    uint32_t cost, turns;
    uint32_t percent; /* the progress; see server/room/race/progress.h */
    uint32_t restarts;
    bool assisted;
    char name[MAX_NAME + 1]; /* of the player or the team */
} Standing;

Message standing_to_message(const Standing *standing, uint32_t game);
Standing standing_from_message(const Message *message);

/* Compares the fields that can change during a round. */
bool standings_differ(const Standing *a, const Standing *b);

/* Compares two wins. An unaided win beats an assisted one. Cost and time decide the rest. */
bool standing_beats(const Standing *a, const Standing *b, bool is_time_first);

/* Winners come first, by place. The others follow by progress, and those who left come last. */
bool standing_is_ahead(const Standing *a, const Standing *b);
