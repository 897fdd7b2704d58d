/* What members ask of their room. Every command gets one answer, through the room's outbox. */
#pragma once

#include "server/room/room.h"

void command_run(Member *member, const Message *command, Message *action);

/* Its answer brings a message with it, and running it twice does no harm. */
bool command_is_question(const Message *action);
