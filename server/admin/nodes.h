/* Has every node do its part of an admin command, and does this node's part of the commands that
 * were given to others. The request owns the answers. */
#pragma once

#include "server/admin/request.h"

/* Runs a task of tasks.h here and on every other node, and then `next`, which finds the answers in
 * the request's question, with this node's first. Returns a result for a step to return. */
bool admin_ask_nodes(AdminRequest *request, const char *task, const char *operand, AdminStep *next);

/* Adds up a number of the answers. */
size_t admin_sum_answers(const AdminRequest *request, const char *key);

/* The last step of a command that has stored a change. It waits until the change has taken effect
 * on the other nodes. */
bool admin_await_nodes(AdminRequest *request);

/* The last step of a command that acts even if the database is failing. It waits in order to add
 * `stored` to the result, which is false if any node could not store its part. */
bool admin_await_storage(AdminRequest *request);

/* Runs another node's task, and returns a request whose result will be the answer. Returns NULL if
 * the task is unknown, or memory has run out. */
AdminRequest *admin_begin_task(AdminContext context, const NodeMessage *message);
