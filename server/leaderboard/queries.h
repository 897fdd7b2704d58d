/* Answers what clients ask about records. Each question is a DbJob, which holds its session. */
#pragma once

#include "server/lobby/server.h"

/* Takes an `ask_leaderboard`, an `ask_bests` or an `ask_replay`. */
void questions_ask(Server *server, Session *session, const Message *message, bool within_limit);
