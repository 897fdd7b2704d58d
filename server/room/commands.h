/* Carries out or refuses what a member asks of their room. The answer goes through the outbox. */
#pragma once

#include "common/scene/catalog.h"
#include "server/room/room.h"

/* `action` is the frame inside `command`, already read. */
void command_run(Member *member, const Message *command, Message *action, const Catalog *catalog);
