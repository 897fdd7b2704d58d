/* The server's one message switch. It applies the rate limit to each message of a logged-in client,
 * and routes the message, or the action inside a `command`, to its handler. It owns nothing. */
#pragma once

#include "server/lobby/server_state.h"

/* Returns false if the message breaks the protocol. */
bool dispatch_message(Server *server, Session *session, const Message *message);

/* The answer to a ping, which may come before the login. `session` is then NULL. */
Message dispatch_make_pong(const Session *session, const Message *ping);
