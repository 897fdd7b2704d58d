/* Prints a game's state when it has changed: that of the player's own game and, for a spectator of
 * a race, the other boards. A StateWatcher starts zeroed apart from its format, and owns no
 * memory. */
#pragma once

#include "client/ctl/play/format.h"

#define HIDDEN_BOARDS "The room's owner has hidden the boards."

typedef struct {
    const Format *format;
    bool printed_state; /* the newest own state was printed; the console may clear this */
    bool needs_full_check;
    /* Hashes of what was last printed, or 0 for nothing or for a hidden board. */
    uint64_t own, boards[MAX_GAMES];
} StateWatcher;

void state_watcher_on_arrival(StateWatcher *watcher, const ClientRoom *room);
void state_watcher_check_game(StateWatcher *watcher, const ClientRoom *room, uint32_t game);
void state_watcher_check_all(StateWatcher *watcher, const ClientRoom *room);

/* A race reassigns its games one member at a time, and sends no state. So news only marks the
 * boards for a check, and state_watcher_flush makes that check once all the news has arrived. */
void state_watcher_on_news(StateWatcher *watcher, const ClientRoom *room, const Event *news);
void state_watcher_flush(StateWatcher *watcher, const ClientRoom *room);
