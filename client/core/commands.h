/* The half of a client that asks for things. requests.c has client.h's list, join, leave and
 * commands, and these, which only client.c calls. */
#pragma once

#include "client/core/client.h"

/* From now on the kept join goes back to this room, even if it had asked for a new one. */
void requests_note_entry(Client *client);

/* Sends what has been waiting for its turn, if that has come. */
void requests_send_due(Client *client);

/* Drops what is waiting, and leaves the room at once. */
void requests_stop(Client *client);

/* After a login: the join, then every command that has no answer yet. */
void requests_send_again(Client *client);

void requests_take_answer(Client *client, const Message *answer);

/* Refuses every unanswered command on the server's behalf. */
void requests_abandon(Client *client, Reason reason, const char *sentence);

bool refuse_long_password(Refusal *why);

void requests_take_records(Client *client, const Message *answer);
