/* A Client's commands to its room. The Client numbers each one, and keeps a copy until the listener
 * has been told the answer. */
#pragma once

#include "client/core/client_state.h"

/* Each returns the number that its EVENT_ANSWER will carry, or 0 on an error. */
uint32_t client_command(Client *client, const Message *action, Error *err);
uint32_t client_change_scene(Client *client, const char *id_or_path, Error *err);

bool client_command_is_pending(const Client *client, uint32_t number);

/* The rest is for the Client's other modules. */

/* Tells the listener of every answer that has arrived. */
void client_report_answers(Client *client);

/* Commands that the listener sends in response stay pending. */
void client_fail_pending_commands(Client *client, Reason reason, const char *sentence);

/* Sends every unanswered command, and stops holding new ones. */
void client_resend_commands(Client *client);

/* Fails the commands that were sent on an earlier link, when the server has forgotten them. Call it
 * while no command can be sent. */
void client_interrupt_commands(Client *client);

/* A program takes an answer to mean that the room is up to date, so an answer that arrives while
 * the client is reconnecting is reported after EVENT_RECONNECTED. One that arrives during a change
 * of nodes waits for the room in the same way. */
void client_on_answer(Client *client, const Message *answer);
