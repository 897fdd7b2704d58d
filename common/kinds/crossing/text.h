/* Describes a crossing's rules, states and actions in sentences. Each crossing_describe function
 * appends to the caller's buffer. */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/crossing/model/state.h"

/* Returns text such as "the near bank". */
const char *landing_text(uint32_t landing);
/* Returns "the boat", or "the torch" on a bridge. */
const char *carrier_text(const CrossingSpec *puzzle);

void crossing_describe_rules(const CrossingSpec *puzzle, Buffer *out);
void crossing_describe_state(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *out);
/* Appends text such as "3 crossings", with the cost if paces differ. */
void crossing_describe_score(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *out);
/* Explains why a game was won, or which rule lost it. */
void crossing_describe_ending(const CrossingSpec *puzzle, const CrossingState *crossing,
                              Buffer *out);
/* Explains why a `board` or `land` action finds no figure to move. */
void crossing_describe_absence(const CrossingSpec *puzzle, const CrossingState *crossing,
                               const Message *hop, Buffer *out);
void crossing_describe_action(const CrossingSpec *puzzle, const Message *action, Buffer *out);
void crossing_describe_hint(const CrossingSpec *puzzle, const Message *action, Buffer *out);
