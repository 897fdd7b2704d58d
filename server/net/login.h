/* Decides who gets in: bans, the password, the name, the limits, and a key that is already here. */
#pragma once

#include "server/net/connection.h"

/* Gives the newcomer its session. It may close other connections to make room. */
bool admit(Connection *newcomer, const Message *login, const Connections *all, Refusal *why);
