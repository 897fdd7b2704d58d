/* Suggests what to play next, from the gallery's order and the player's stars. These functions keep
 * no state, and their results borrow from the entries. */
#pragma once

#include "client/window/dialogs/gallery_entries.h"
#include "client/window/session/progress.h"

/* Returns the first puzzle that one player can solve and this one has not, or else the first with
 * the fewest stars. Returns NULL once all have every star. */
const Scene *next_puzzle_unsolved(const GalleryEntries *entries, Progress *progress);

/* Returns the name of what follows the session's scene: a puzzle near it that the player has not
 * solved, the host's next scene, or else a new puzzle as hard as the last. It may return NULL. */
const char *next_puzzle_after(const GalleryEntries *entries, Progress *progress,
                              const ClientSession *session);

/* Returns the id that follows this one in the gallery, going round, or that precedes it if `step`
 * is negative. For a race, it goes on past scenes that have no goal. There must be an entry. */
const char *next_puzzle_beside(const GalleryEntries *entries, const char *id, int step,
                               RoomMode mode);
