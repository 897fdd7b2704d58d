/* Carries changes and messages between nodes. A change is the payload of a notification, such as
 * "ban 192.0.2.7". A message waits in `node_messages` until its recipient deletes it, and a
 * notification such as "mail 123" says which node should look, or every node if the id is 0.
 *
 * Each operation is one round trip, so a node that freezes holds no lock that another waits for. */
#include "server/db/messages.h"

#include "common/text/unicode.h"
#include "server/db/postgres/pipeline.h"

#include <stdlib.h>
#include <string.h>

#define CHANNEL "ferry"

static const char *const change_names[CHANGE_KIND_COUNT] = {
    [CHANGE_BAN] = "ban ",     [CHANGE_MUTE] = "mute ",   [CHANGE_HOST] = "host ",
    [CHANGE_KICKS] = "kicks ", [CHANGE_CLASS] = "class ",
};

/* ---- Sending ---- */

void sql_notify_change(Db *db, ChangeKind kind, const char *subject) {
    if (!db->is_shared) return;
    sql_run(db, "SELECT pg_notify('" CHANNEL "', ? || ?)",
            WITH(sql_text(change_names[kind]), sql_text(subject)));
}

/* A node is known by the name of its connections; see db_connection_name. */
void sql_notify_class_holder(Db *db, uint32_t id) {
    if (!db->is_shared) return;
    sql_run(db,
            "SELECT pg_notify('" CHANNEL "', ? || subject) FROM claims WHERE kind = ?"
            "    AND subject = ? AND 'ferryd ' || node != current_setting('application_name')",
            WITH(sql_text(change_names[CHANGE_CLASS]), sql_integer(CLAIM_CLASS), sql_integer(id)));
}

bool db_send_message(Db *db, const NodeMessage *message, RecipientList *recipients, Error *err) {
    sql_run(db,
            "DELETE FROM node_messages WHERE id IN"
            "    (SELECT id FROM node_messages WHERE expires < now() FOR UPDATE SKIP LOCKED)",
            NO_VALUES);
    SqlRows *rows = sql_select(
        db,
        "WITH chosen AS (SELECT id, address FROM nodes WHERE id = ?2"
        "        UNION ALL SELECT id, address FROM live_nodes WHERE ?2 = 0 AND id != ?1),"
        "    sent AS (INSERT INTO node_messages (sender, recipient, is_answer, token, body, "
        "expires)"
        "        SELECT ?1, id, ?2 != 0, ?3, ?4, now() + ?5 * interval '1 ms' FROM chosen)"
        "    SELECT id, address FROM chosen",
        WITH(sql_integer(message->sender), sql_integer(message->recipient),
             sql_integer(message->token), sql_blob(buffer_bytes(&message->body)),
             sql_integer(MESSAGE_LIFETIME_MS)));
    sql_run(db, "SELECT pg_notify('" CHANNEL "', 'mail ' || ?)",
            WITH(sql_integer(message->recipient)));
    while (sql_next(db, rows)) {
        Recipient node = {.id = sql_column_integer(rows, 0)};
        text_copy(node.address, sizeof node.address, sql_column_text(rows, 1));
        if (!LIST_PUSH(*recipients, node)) sql_fail(db, SQL_NO_MEMORY);
    }
    return sql_finish(db, err);
}

/* ---- Receiving ---- */

/* Returns what follows the word, or NULL if the payload does not begin with it. */
static const char *after_word(const char *payload, const char *word) {
    return strncmp(payload, word, strlen(word)) == 0 ? payload + strlen(word) : NULL;
}

static void add_change(Inbox *inbox, ChangeKind kind, const char *subject) {
    Change change = {.kind = kind};
    text_copy(change.subject, sizeof change.subject, subject);
    if (!LIST_PUSH(inbox->changes, change)) inbox->connection = 0;
}

/* A word that only a later version knows is ignored. */
static void read_payload(const char *payload, int64_t node, Inbox *inbox) {
    const char *rest = after_word(payload, "mail ");
    if (rest) inbox->has_mail |= strcmp(rest, "0") == 0 || strtoll(rest, NULL, 10) == node;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if ((rest = after_word(payload, change_names[kind]))) add_change(inbox, kind, rest);
}

static void read_notifications(PostgresDb *pg, int64_t node, Inbox *inbox) {
    while (pg->connection && pipeline_has_input(pg))
        if (!pq.consumeInput(pg->connection)) pipeline_disconnect(pg);
    for (PGnotify *notice; pg->connection && (notice = pq.notifies(pg->connection));) {
        read_payload(notice->extra, node, inbox);
        pq.freemem(notice);
    }
}

static bool start_listening(Db *db, Inbox *inbox, Error *err) {
    sql_run(db, "LISTEN " CHANNEL, NO_VALUES);
    if (!sql_finish(db, err)) return false;
    inbox->connection = postgres_of(db)->connection_count;
    inbox->has_mail = true;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) add_change(inbox, kind, "");
    return true;
}

static bool take_mail(Db *db, int64_t node, Inbox *inbox, Error *err) {
    SqlRows *rows = sql_select(
        db,
        "WITH taken AS (DELETE FROM node_messages WHERE recipient = ? RETURNING *)"
        "    SELECT sender, is_answer, token, body FROM taken WHERE expires > now() ORDER BY id",
        WITH(sql_integer(node)));
    while (sql_next(db, rows)) {
        NodeMessage message = {sql_column_integer(rows, 0), sql_column_integer(rows, 1) ? node : 0,
                               .token = sql_column_integer(rows, 2)};
        buffer_append(&message.body, sql_column_bytes(rows, 3));
        if (!LIST_PUSH(inbox->messages, message)) buffer_free(&message.body);
    }
    inbox->has_mail = !sql_finish(db, err);
    return !inbox->has_mail;
}

bool db_receive(Db *db, int64_t node, Inbox *inbox, Error *err) {
    PostgresDb *pg = postgres_of(db);
    read_notifications(pg, node, inbox);
    bool is_listening = pg->connection && inbox->connection == pg->connection_count;
    if (!is_listening && !start_listening(db, inbox, err)) return false;
    if (!inbox->has_mail) return true;
    if (!take_mail(db, node, inbox, err)) return false;
    /* The changes that came before the newest messages have only just been reported. */
    read_notifications(pg, node, inbox);
    return true;
}
