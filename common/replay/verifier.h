/* Runs a replay again, a tick at a time, and compares it with what the file claims. A Verifier
 * borrows the replay, and owns its game from verifier_init until verifier_free. */
#pragma once

#include "common/replay/replay.h"

typedef enum { VERIFY_RUNNING, VERIFY_VALID, VERIFY_INVALID } VerifyStatus;

typedef struct {
    const Replay *replay;
    Game game;
    Bytes log; /* what is still to be applied */
    VerifyStatus status;
    /* If it is invalid: */
    uint32_t first_difference; /* the tick at which that showed */
    Error err;
} Verifier;

/* Takes the game to tick 0. Gives false when memory has run out. */
bool verifier_init(Verifier *verifier, const Replay *replay);
void verifier_free(Verifier *verifier);

/* Runs one more tick. Only while there is no finding, which comes by the replay's last tick. */
void verifier_step(Verifier *verifier);

/* Starts a game as the replay's began. It keeps no log of its own. */
bool replay_init_game(const Replay *replay, Game *game);
