/* What members ask of their room. Every command gets one answer, through the room's outbox. */
#pragma once

#include "server/room/state/room.h"

/* One that is not paid for is refused. Gives the bytes that it makes the server send or store. */
size_t command_run(Member *member, const Message *command, Message *action, bool within_limit);

/* Its answer brings a message with it, and running it twice does no harm. */
bool command_is_query(const Message *action);
