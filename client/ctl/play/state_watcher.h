/* Decides which states are news, and has the dialect print those: that of your own game, and for a
 * spectator of a race, the other boards. A Lookout starts with only its dialect, and owns nothing.
 */
#pragma once

#include "client/ctl/play/format.h"

#define HIDDEN_BOARDS "The room's owner has hidden the boards."

typedef struct {
    const Format *format;
    bool printed_state; /* the newest of your own game; the console may clear this */
    bool needs_full_check;
    /* Hashes of what was last printed; 0 for nothing, or for a board that is not on show. */
    uint64_t own, boards[MAX_GAMES];
} StateWatcher;

void state_watcher_on_arrival(StateWatcher *watcher, const ClientRoom *room);
void state_watcher_check_game(StateWatcher *watcher, const ClientRoom *room, uint32_t game);
void state_watcher_check_all(StateWatcher *watcher, const ClientRoom *room);

/* Copies are dealt afresh a person at a time, and without a state. So news of people is only noted,
 * and their boards are looked at once all of it is in. */
void state_watcher_on_news(StateWatcher *watcher, const ClientRoom *room, const Event *news);
void state_watcher_flush(StateWatcher *watcher, const ClientRoom *room);
