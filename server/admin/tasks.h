/* The part of an admin command that each node does for its own clients and rooms. A server that is
 * not in a fleet is the only node. A task adds its findings to an answer that the caller owns.
 *
 *   status              clients, rooms in memory, storage_trouble
 *   players             people
 *   find WHO            people, who are all that WHO might mean
 *   kick SUBJECT        affected
 *   announce TEXT       affected
 *   close ROOM          name, if this node had the room, and affected, if it has closed it
 *   close_listed ROOM   the same, but it never closes a game that is played alone
 *   catch_up            nothing, but the answer shows that earlier changes have taken effect */
#pragma once

#include "server/lobby/server.h"

typedef struct {
    const char *name;
    void (*run)(Server *server, NodeTask task, cJSON *answer); /* may be NULL */
    bool awaits_storage; /* The answer waits for the database thread, and gains `stored`. */
} TaskType;

/* Returns NULL for a task that only a later version knows. */
const TaskType *task_type_find(const char *name);
