/* Lets a node ask all the other nodes a question, and tells it what they have changed. Everything
 * travels through the database, on the fleet's own connection. Only the main thread uses this.
 * The Server owns the FleetMessages, which starts as all zeroes and must not move. */
#pragma once

#include "server/db/messages.h"
#include "server/fleet/fleet.h"

#include <cJSON.h>

/* What a node is asked to do. server/admin/tasks.h has the names. It borrows its texts. */
typedef struct {
    const char *name, *operand, *reason_text;
} NodeTask;

/* It starts as all zeroes, must not move, and may be asked several times in a row. A node that has
 * once been silent is not waited for again, so the whole series is delayed only once. */
typedef struct {
    cJSON *answers; /* a list of objects, to each of which the address is added as `node` */
    RecipientList silent;
    Error err; /* a clause, if the other nodes could not be asked */
    int64_t token;
    uint64_t deadline_ms;
    bool is_sent;
    RecipientList awaited;
} FleetQuestion;

typedef struct {
    DbJob job; /* first, so that the job can be cast to its owner */
    Fleet *fleet;
    int64_t node; /* whose messages the job receives */
    Inbox inbox;
    bool is_receiving;
    uint64_t next_receive_ms;
    unsigned repeated_kinds; /* a bit for each ChangeKind that is to be reported again */
    uint64_t repeat_ms;
    int64_t last_token;
    LIST_OF(FleetQuestion *) questions;
    /* What has arrived, for the owner to take and act on. It must take the changes first. */
    ChangeList changes;
    LIST_OF(NodeMessage) tasks;
} FleetMessages;

/* Looks for new changes and messages. Call it every few ticks, even while the server sleeps. */
void fleet_messages_poll(FleetMessages *messages, uint64_t now_ms);
void fleet_messages_free(FleetMessages *messages);

/* For a change that could not be acted on. In a second, everything of its kind counts as changed.
 */
void fleet_messages_repeat(FleetMessages *messages, ChangeKind kind, uint64_t now_ms);

/* Asks every other live node. Outside a fleet, the question is done at once with no answers. */
void fleet_ask(FleetMessages *messages, FleetQuestion *question, NodeTask task, uint64_t now_ms);
bool fleet_question_is_done(FleetQuestion *question, uint64_t now_ms);
void fleet_question_free(FleetMessages *messages, FleetQuestion *question);

/* If any node was left out, appends the start of a sentence that says which and why. */
bool fleet_question_explain(const FleetQuestion *question, Buffer *out);

/* Returns the tree that `task` borrows from, which the caller deletes. */
cJSON *fleet_read_task(const NodeMessage *message, NodeTask *task);
void fleet_answer(FleetMessages *messages, const NodeMessage *asked, const cJSON *answer);
