/* The sentences about a replay that the window and ferryctl share. Each function appends to the
 * caller's buffer. */
#pragma once

#include "common/replay/verifier.h"

/* "Solved in 0:12.34, at a cost of 11." */
void describe_replay_result(const Replay *replay, Buffer *out);

/* "Played by Ann and Bo on 2026-03-01.", as far as the file says. */
void describe_replay_players(const Replay *replay, Buffer *out);

/* Appends a sentence, after a space, for each way in which a verified game was made easier. */
void describe_replay_assists(const Verifier *verifier, Buffer *out);
