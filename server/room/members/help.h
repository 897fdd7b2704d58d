/* Help follows the person. Someone who has seen a hint, a map or a review marks each game of that
 * scene in which they take a seat as assisted. That ends when they have stayed in such a game until
 * it was replaced, or until its round was over. In a class's game it never ends. The room owns
 * the list. */
#pragma once

#include "server/room/state/room.h"

/* These three are about the room's current scene. The first returns false if memory runs out. */
bool help_remember(Room *room, const PublicKey *key);
bool help_was_seen(Room *room, const PublicKey *key);
void help_forget(Room *room, const PublicKey *key);

/* For a co-op room. Call when the players or the game have changed. It marks the game, unless that
 * has been won. A race does the same at the start of each round. */
void help_mark_game(Room *room);

/* Call before a co-op game is replaced, and when a race's game is won. */
void help_forget_players(Room *room, uint32_t game);
