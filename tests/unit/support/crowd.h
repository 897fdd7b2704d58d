/* Gives the fake server's clients addresses, and adds crowds of sessions, which the Server owns. */
#pragma once

#include "tests/unit/support/fake_server.h"

void set_client_address(const Client *client, const char *address);

/* Adds a session with a key of its own, which joins or creates the room and ignores all messages.
 * It plays alone if `room` is NULL. */
Session *add_crowd_member(uint32_t number, const char *address, const char *room, bool spectate);
