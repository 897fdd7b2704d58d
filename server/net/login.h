/* Decides who gets in: bans, the password, the name, the limits, and a key that is already here. */
#pragma once

#include "server/net/connection.h"

/* Gives the newcomer its session. It may close other connections to make room. */
bool login_accept(Connection *connection, const Message *login, const Connections *all, Error *err);
