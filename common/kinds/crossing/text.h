/* Describes a crossing's states, endings and actions in sentences. Each crossing_describe function
 * appends to the caller's buffer. */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/crossing/model/state.h"
#include "common/scene/score_text.h"

/* Returns text such as "the near bank". */
const char *landing_text(uint32_t landing);
/* Returns "the boat", or "the torch" on a bridge. */
const char *carrier_text(const CrossingSpec *puzzle);
/* "in the boat" or "on the bridge". */
const char *aboard_text(const CrossingSpec *puzzle);

/* Returns minutes if paces differ, and otherwise crossings. */
CostUnit crossing_cost_unit(const void *spec);
/* For the solver's report: "3 crossings", with the cost if paces differ. */
void crossing_describe_score(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *out);
/* Explains why a `board` or `land` action finds no figure to move. */
void crossing_describe_absence(const CrossingSpec *puzzle, const CrossingState *crossing,
                               const Message *hop, Buffer *out);

/* Which passengers were counted among those on a landing. */
typedef enum { PASSENGERS_NONE, PASSENGERS_DOCKED, PASSENGERS_PASSING } Passengers;

/* These explain a loss: how a group broke a rule in a place, or that a cost is over the limit. */
void crossing_describe_breach(const CrossingSpec *puzzle, const Rule *rule, uint32_t place,
                              const Group *group, Passengers passengers, Buffer *out);
void crossing_describe_overrun(const CrossingSpec *puzzle, uint32_t cost, Buffer *out);

/* These are entries of the crossing's SceneText. An ending says why the game was won or lost. */
void crossing_describe_state(const void *spec, const void *state, Buffer *out);
void crossing_describe_ending(const void *spec, const void *state, Buffer *out);
void crossing_describe_action(const void *spec, const Message *action, Buffer *out);
void crossing_describe_hint(const void *spec, const Message *action, Buffer *out);
