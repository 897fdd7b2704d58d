/* The rules of pointing that the server and its clients share: what a marker can be on, and whom it
 * may reach in a race. These functions keep no state. */
#pragma once

#include "common/scene/scene.h"

/* A subject of 0 is a place, which every scene has. */
bool marker_has_subject(const Scene *scene, uint32_t subject);

/* Appends a name such as "the goat". Returns false if the subject has none, as a place has not. */
bool marker_describe_subject(const Scene *scene, uint32_t subject, Buffer *out);

/* During the countdown and the round, a marker from someone who is not a player reaches no player.
 */
bool marker_may_pass(RacePhase phase, Part from, Part to);
