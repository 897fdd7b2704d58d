/* Logs a client in. It checks bans, the login rate, the password, the name and the limits on
 * clients, and replaces an older connection that has the same key. It owns nothing. */
#pragma once

#include "server/net/connection.h"

/* Handles a message from a connection that has no session, which may send only `ping` and `login`.
 * Returns false for any other message. A login that fails closes the connection. */
bool login_receive(Connection *connection, const Message *message, const Connections *all);

/* Gives the connection its session. It may close other connections to make room. */
bool login_accept(Connection *connection, const Message *login, const Connections *all, Error *err);
