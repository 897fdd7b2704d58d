/* The names of a room's members, and the people whom the room remembers after they have left.
 *
 * A room remembers those who have raced in it, those who have shared a name in it, and those to
 * whom it belongs. Their names stay theirs while they are absent. The room owns the list. */
#pragma once

#include "server/room/state/room.h"

/* Both return a pointer that is valid until the list next changes. */

/* Returns NULL if the key is not remembered. */
const Person *people_find(const Room *room, const PublicKey *key);

/* Adds or updates the member's entry. A full list forgets the person who was seen least recently,
 * and prefers one who has never raced. Returns NULL if memory runs out. */
Person *people_remember(const Member *member);

/* Gives the member the name of their session, with a suffix if it looks like someone else's. If
 * they have asked for that name here before, they get the same suffix again. */
void people_assign_name(Member *member);
