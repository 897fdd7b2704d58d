/* What the game screen remembers of a race. A plain value, which starts as all zeroes. */
#pragma once

#include "protocol/protocol.h"

#include <stddef.h>

typedef enum {
    LAYOUT_GAME,   /* one copy, as in any room */
    LAYOUT_LINEUP, /* these two put a sheet beside it */
    LAYOUT_PODIUM,
    LAYOUT_BOARDS, /* every copy at once */
} RaceLayout;

typedef struct {
    RaceLayout layout;
    RacePhase phase; /* as of the last pass */
    enum { WATCH_AS_SUITS_THE_KIND, WATCH_ALL, WATCH_ONE } watching;
    bool is_podium_closed;
    size_t first_row;
    uint32_t team_size;     /* for the next deal; 0 until it is chosen */
    uint32_t chosen_person; /* the id of whom the owner is moving, or 0 */
    uint32_t counted;       /* the number that the countdown last sounded, or 0 */
} RaceScreenState;
