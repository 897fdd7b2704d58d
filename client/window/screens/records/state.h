/* What the records dialog remembers. A plain value. */
#pragma once

#include "common/base/error.h"

typedef struct {
    bool is_open;
    bool is_alone;          /* it closes to the screen, and not to the chooser */
    char scene[MAX_ID + 1]; /* one that is not listed is the room's */
    bool is_asked;
    size_t first_row;
    bool awaits_replay;
    Error problem; /* its reason is empty if there is none */
} LeaderboardDialog;
