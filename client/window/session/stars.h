/* Rates a won game with one to three stars. A puzzle is rated against the best possible result,
 * which the server's solver finds. A built-in level is rated against the solution that Ferry's
 * tests play. A Rating is a plain value that starts as all zeroes. */
#pragma once

#include "client/core/state/room.h"

typedef struct {
    /* From 1 to 3, or 0 if the game earns none: it is not won, the server has not credited you
     * with it, or its solution was shown. It is 1 while there is no best, and may rise later. */
    int stars;
    bool has_best;
    bool is_timed;         /* the next two are in seconds, and otherwise in the scene's cost */
    uint32_t result, best; /* less is better */
    bool was_shown;
    bool was_helped;      /* by an aid, or by tuning or stepping, which costs the third star */
    uint32_t epoch;       /* of the win whose level has been looked up, or 0 */
    uint32_t shown_epoch; /* of the last game in which the solution was seen being shown, or 0 */
} Rating;

/* Rates the room's game. It is cheap enough to call in each frame. A puzzle's best is known once
 * the room has its review, which the game screen asks for after a win. */
void rating_update(Rating *rating, const ClientRoom *room);
