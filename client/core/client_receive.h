/* Passes each message from the server to the part of the Client that handles it, and keeps the
 * Client's copy of its room up to date. Messages are borrowed for the call. */
#pragma once

#include "client/core/client_state.h"

/* Sets the error for a snapshot that cannot be applied, and returns false. */
bool client_error_bad_snapshot(Error *err);

void client_on_message(Client *client, const Message *message);
