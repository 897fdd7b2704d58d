/* Decides which states are news, and has the dialect print those: that of your own game, and for a
 * spectator of a race, the other boards. A Lookout starts with only its dialect, and owns nothing.
 */
#pragma once

#include "client/ctl/play/format.h"

#define HIDDEN_BOARDS "The room's owner has hidden the boards."

typedef struct {
    const Dialect *dialect;
    bool printed_state; /* the newest of your own game; the console may clear this */
    bool copies_may_have_changed_hands;
    /* Hashes of what was last printed; 0 for nothing, or for a board that is not on show. */
    uint64_t own, boards[MAX_GAMES];
} Lookout;

void lookout_arrive(Lookout *lookout, const RoomView *room);
void lookout_see(Lookout *lookout, const RoomView *room, uint32_t game);
void lookout_see_all(Lookout *lookout, const RoomView *room);

/* Copies are dealt afresh a person at a time, and without a state. So news of people is only noted,
 * and their boards are looked at once all of it is in. */
void lookout_hear_news(Lookout *lookout, const RoomView *room, const Event *news);
void lookout_catch_up(Lookout *lookout, const RoomView *room);
