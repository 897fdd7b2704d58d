/* A crossing in plain sentences, made from its file. Each function appends to the caller's buffer.
 */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/crossing/model/state.h"

/* "the near bank" */
const char *landing_text(uint32_t landing);
/* "the boat", or what stands for it on a bridge. */
const char *carrier_text(const CrossingSpec *puzzle);

void crossing_describe_rules(const CrossingSpec *puzzle, Buffer *out);
void crossing_describe_state(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *out);
/* "3 crossings", with the cost where paces differ. */
void crossing_describe_score(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *out);
/* Why a game that its rules have decided was won or lost. */
void crossing_describe_ending(const CrossingSpec *puzzle, const CrossingState *crossing,
                              Buffer *out);
/* Why a `board` or `land` finds nobody to move. */
void crossing_describe_absence(const CrossingSpec *puzzle, const CrossingState *crossing,
                               const Message *hop, Buffer *out);
void crossing_describe_action(const CrossingSpec *puzzle, const Message *action, Buffer *out);
void crossing_describe_hint(const CrossingSpec *puzzle, const Message *action, Buffer *out);
