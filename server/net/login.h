/* Logs a client in. It checks bans, the login rate, the password, the name and the limits on
 * clients, and replaces the older connections that the login takes over. It owns nothing. */
#pragma once

#include "server/net/connection.h"

/* Gives the connection its session. It may close other connections to stay within the limits. */
bool login_accept(Connection *connection, const Message *login, const Connections *all, Error *err);
