/* The half of a client that asks for things. requests.c has client.h's list, join, leave and
 * commands, and these, which only client.c calls. */
#pragma once

#include "client/core/client.h"

/* From now on the kept join goes back to this room, even if it had asked for a new one. */
void allow_rejoin(Client *client);

/* Sends what has been waiting for its turn, if that has come. */
void flush_send_queue(Client *client);

/* Drops what is waiting, and leaves the room at once. */
void leave_immediately(Client *client);

/* After a login: the join, then every command that has no answer yet. */
void resend_requests(Client *client);

void on_answer(Client *client, const Message *answer);

/* Refuses every unanswered command on the server's behalf. */
void fail_pending_commands(Client *client, Reason reason, const char *sentence);

bool error_long_password(Error *err);

void on_query_reply(Client *client, const Message *answer);
