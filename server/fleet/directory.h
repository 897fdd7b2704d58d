/* Reads the list of the whole fleet's rooms when somebody asks for it. No node keeps that list up
 * to date, since that would cost each node something for every other node's players. The Fleet owns
 * the lists. */
#pragma once

#include "server/fleet/fleet.h"

/* Starts to read `fleet->directories[is_alone]`, unless it has only just been read. Returns false
 * until that has ended. If it fails, the earlier list stays. Outside a fleet, it returns true. */
bool directory_is_fresh(Fleet *fleet, bool is_alone);

/* Makes the next directory_is_fresh read each list anew. Returns false, and does nothing, while a
 * read that has already begun would count as new. */
bool directory_expire(Fleet *fleet);

void directory_free(Fleet *fleet);
