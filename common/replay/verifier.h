/* Verifies a replay by running it again, a tick at a time, and comparing it with what the file
 * claims. A Verifier borrows the replay, and owns its game from verifier_init until
 * verifier_free. */
#pragma once

#include "common/replay/replay.h"

typedef enum { VERIFY_RUNNING, VERIFY_VALID, VERIFY_INVALID } VerifyStatus;

typedef struct {
    const Replay *replay;
    Game game;
    Bytes log; /* the part that is still to be applied */
    VerifyStatus status;
    /* These are set when the status is VERIFY_INVALID. */
    uint32_t first_difference; /* the tick at which the mismatch showed */
    Error err;
} Verifier;

/* Verifies tick 0. Returns false when memory has run out. */
bool verifier_init(Verifier *verifier, const Replay *replay);
void verifier_free(Verifier *verifier);

/* Verifies one more tick. Call it only while the status is VERIFY_RUNNING, which ends by the
 * replay's last tick. */
void verifier_step(Verifier *verifier);

/* Initialises a game with the replay's scene and practice setting. The game keeps no log. */
bool replay_init_game(const Replay *replay, Game *game);
