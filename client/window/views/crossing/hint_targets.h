/* Works out which figures the current hint moves. A HintTargets is a plain value. */
#pragma once

#include "client/window/views/base/view.h"
#include "common/kinds/crossing/model/state.h"

#define HINT_COLOUR 0x2BE3F2U

typedef struct {
    bool goes[MAX_PLAYED_FIGURES];     /* the figure is on the hinted trip */
    bool must_hop[MAX_PLAYED_FIGURES]; /* the figure must board or land before that trip */
    uint32_t landing;                  /* counted from 1; 0 if no trip is hinted */
} HintTargets;

/* Returns all zeroes unless the room's hint has a move. */
HintTargets hint_targets_for(const CrossingSpec *puzzle, const ViewFrame *frame);
