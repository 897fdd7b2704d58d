/* The part of the database boundary through which the nodes of a fleet tell each other things. Only
 * PostgreSQL has it. db.h states the rules for threads and errors. The caller frees whatever these
 * functions fill in, even if they fail. */
#pragma once

#include "server/store/change.h"

typedef struct Db Db;

/* A message that has not been received by then is dropped, since nobody waits for it any more. */
enum { MESSAGE_LIFETIME_MS = 5000 };

/* A question for every other node, or one node's answer to it. */
typedef struct {
    int64_t sender, recipient; /* the ids of nodes; a question has no recipient, which is 0 */
    int64_t token;             /* chosen by the asker, and repeated by the answer */
    Buffer body;
} NodeMessage;

typedef struct {
    int64_t id;
    char address[MAX_NODE_ADDRESS + 1];
} Recipient;

typedef LIST_OF(Recipient) RecipientList;

/* Appends the live nodes that will get the message. */
bool db_send_message(Db *db, const NodeMessage *message, RecipientList *recipients, Error *err);

/* It starts as all zeroes. Its owner empties the lists, and leaves the rest alone. */
typedef struct {
    ChangeList changes;
    LIST_OF(NodeMessage) messages;
    uint64_t connection; /* on which it listens; setting it to 0 counts as a new connection */
    bool has_mail;
} Inbox;

/* Appends what has arrived for a node, and asks the database nothing if nothing has. While the
 * connection lasts, a message never overtakes a change that was committed before it was sent. A new
 * connection may have missed changes, so this then reports that everything has changed. */
bool db_receive(Db *db, int64_t node, Inbox *inbox, Error *err);
