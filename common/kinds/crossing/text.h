/* A crossing in plain sentences, made from its file. Each function appends to the caller's buffer.
 */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/crossing/state.h"

/* "the near bank" */
const char *landing_words(uint32_t landing);
/* "the boat", or what stands for it on a bridge. */
const char *carrier_words(const Puzzle *puzzle);

void words_for_rules(const Puzzle *puzzle, Buffer *out);
void words_for_state(const Puzzle *puzzle, const Crossing *crossing, Buffer *out);
/* "3 crossings", with the cost where paces differ. */
void words_for_score(const Puzzle *puzzle, const Crossing *crossing, Buffer *out);
/* Why a game that its rules have decided was won or lost. */
void words_for_ending(const Puzzle *puzzle, const Crossing *crossing, Buffer *out);
/* Why a `board` or `land` finds nobody to move. */
void words_for_absence(const Puzzle *puzzle, const Crossing *crossing, const Message *hop,
                       Buffer *out);
void words_for_action(const Puzzle *puzzle, const Message *action, Buffer *out);
void words_for_suggestion(const Puzzle *puzzle, const Message *action, Buffer *out);
