/* Answers a client's queries about the results of its races, whether or not their rooms still
 * exist, and deletes the results that have expired. A query retains its session until it has been
 * answered. */
#pragma once

#include "server/lobby/server_state.h"

/* Handles MSG_ASK_RESULT_PAGE and MSG_DELETE_RESULTS. */
void results_answer_query(Server *server, Session *session, const Message *message,
                          bool within_limit);

/* Starts to delete the expired results, if it has not done so in the last hour. */
void results_sweep(Server *server);
