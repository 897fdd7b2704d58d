/* The sentences for a first mistake in a debrief, for the window and the terminal. Each function
 * adds whole sentences to the caller's buffer. The debrief is one that debrief_read has accepted
 * for the scene. */
#pragma once

#include "common/kinds/crossing/debrief.h"

/* "On the near bank, with the boat: the farmer and the wolf. On the far bank: the goat." */
void describe_mistake_position(const Scene *scene, const Debrief *debrief,
                               const DebriefMistake *mistake, Buffer *out);

/* "On move 3 they sent the farmer to the far bank." */
void describe_mistake_move(const Scene *scene, const Debrief *debrief,
                           const DebriefMistake *mistake, Buffer *out);

/* Why it lost the game, or "That added 2 crossings." */
void describe_mistake_effect(const Scene *scene, const Debrief *debrief,
                             const DebriefMistake *mistake, Buffer *out);

/* "This was better: Send the farmer and the wolf to the far bank." It adds nothing for a puzzle
 * that has no solution. */
void describe_better_move(const Scene *scene, const Debrief *debrief, const DebriefMistake *mistake,
                          Buffer *out);

/* All four of those, in that order. */
void describe_mistake(const Scene *scene, const Debrief *debrief, const DebriefMistake *mistake,
                      Buffer *out);
