/* Addresses for the stage's clients, and more people than it could follow. The lobby owns them. */
#pragma once

#include "tests/unit/support/fake_server.h"

void come_from(const Client *client, const char *address);

/* Someone with a key of their own, who joins or makes the room and hears nothing. */
Session *extra(uint32_t number, const char *address, const char *room, bool spectate);
