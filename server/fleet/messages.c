#include "server/fleet/messages.h"

#include "common/json/parse.h"
#include "common/json/writer.h"

#include <stdlib.h>

/* A finished job may cause the next poll, so polls that come sooner than this do nothing. */
enum { RECEIVE_EVERY_MS = 20, RETRY_AFTER_MS = 250, REPEAT_AFTER_MS = 1000 };

static FleetQuestion *find_question(const FleetMessages *messages, int64_t token) {
    for (size_t i = 0; i < messages->questions.count; i++)
        if (messages->questions.items[i]->token == token) return messages->questions.items[i];
    return NULL;
}

static size_t index_of(const RecipientList *list, int64_t node) {
    size_t i = 0;
    while (i < list->count && list->items[i].id != node) i++;
    return i;
}

/* ---- Sending ---- */

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to SendJob */
    FleetMessages *messages;
    NodeMessage message;
    uint64_t submitted_ns;
    RecipientList recipients;
} SendJob;

static bool too_slow(Error *err) {
    return error_set(err, REASON_STORAGE, "the database does not answer");
}

static bool run_send(DbJob *job, Db *db) {
    SendJob *send = (SendJob *)job;
    /* By now, the asker has been told that the other nodes were left out. */
    if ((uv_hrtime() - send->submitted_ns) / 1000000 >= MESSAGE_LIFETIME_MS)
        return too_slow(&job->err);
    return db_send_message(db, &send->message, &send->recipients, &job->err);
}

static void await_recipients(FleetQuestion *question, const SendJob *send) {
    question->is_sent = true;
    if (!send->job.succeeded) question->err = send->job.err;
    for (size_t i = 0; send->job.succeeded && i < send->recipients.count; i++) {
        const Recipient *node = &send->recipients.items[i];
        if (index_of(&question->silent, node->id) == question->silent.count &&
            !LIST_PUSH(question->awaited, *node))
            error_set(&question->err, REASON_STORAGE, OUT_OF_MEMORY);
    }
}

static void finish_send(DbJob *job) {
    SendJob *send = (SendJob *)job;
    FleetQuestion *question =
        send->message.recipient ? NULL : find_question(send->messages, send->message.token);
    if (question) await_recipients(question, send);
    buffer_free(&send->message.body);
    free(send->recipients.items);
    free(send);
}

/* Returns false if memory runs out. */
static bool submit(FleetMessages *messages, int64_t recipient, int64_t token, const cJSON *body) {
    SendJob *send = malloc(sizeof *send);
    if (!send) return false;
    *send = (SendJob){{.run = run_send, .finish = finish_send},
                      messages,
                      {messages->fleet->node_id, recipient, .token = token},
                      .submitted_ns = uv_hrtime()};
    json_write_compact(&send->message.body, body);
    db_submit(&messages->fleet->db, &send->job);
    return true;
}

void fleet_answer(FleetMessages *messages, const NodeMessage *asked, const cJSON *answer) {
    submit(messages, asked->sender, asked->token, answer);
}

/* ---- Questions ---- */

static void forget(FleetMessages *messages, FleetQuestion *question) {
    for (size_t i = messages->questions.count; i-- > 0;)
        if (messages->questions.items[i] == question) LIST_REMOVE(messages->questions, i);
    cJSON_Delete(question->answers);
}

void fleet_ask(FleetMessages *messages, FleetQuestion *question, NodeTask task, uint64_t now_ms) {
    forget(messages, question);
    question->answers = cJSON_CreateArray();
    question->token = ++messages->last_token;
    question->deadline_ms = now_ms + MESSAGE_LIFETIME_MS;
    question->is_sent = true;
    if (!fleet_is_on(messages->fleet) || question->err.reason[0]) return;
    if (!messages->fleet->is_reachable) {
        error_set(&question->err, REASON_STORAGE, "the database cannot be reached");
        return;
    }
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "do", task.name);
    cJSON_AddStringToObject(body, "operand", task.operand);
    cJSON_AddStringToObject(body, "reason", task.reason_text);
    if (LIST_PUSH(messages->questions, question) && submit(messages, 0, question->token, body))
        question->is_sent = false;
    else
        error_set(&question->err, REASON_STORAGE, OUT_OF_MEMORY);
    cJSON_Delete(body);
}

cJSON *fleet_read_task(const NodeMessage *message, NodeTask *task) {
    cJSON *body = cJSON_Parse(buffer_text(&message->body));
    *task = (NodeTask){json_text_of(body, "do"), json_text_of(body, "operand"),
                       json_text_of(body, "reason")};
    return body;
}

bool fleet_question_is_done(FleetQuestion *question, uint64_t now_ms) {
    if (question->is_sent && question->awaited.count == 0) return true;
    if (now_ms < question->deadline_ms) return false;
    if (!question->is_sent) too_slow(&question->err);
    for (size_t i = 0; i < question->awaited.count; i++)
        if (!LIST_PUSH(question->silent, question->awaited.items[i]))
            error_set(&question->err, REASON_STORAGE, OUT_OF_MEMORY);
    question->awaited.count = 0;
    question->is_sent = true;
    question->token = 0;
    return true;
}

bool fleet_question_explain(const FleetQuestion *question, Buffer *out) {
    const RecipientList *silent = &question->silent;
    if (question->err.reason[0]) {
        buffer_printf(out, "The other nodes could not be asked, as %s", question->err.message);
        return true;
    }
    if (silent->count == 0) return false;
    buffer_append_text(out, silent->count == 1 ? "The node" : "The nodes");
    for (size_t i = 0; i < silent->count; i++)
        buffer_printf(out, "%s %s", i > 0 ? "," : "", silent->items[i].address);
    buffer_append_text(out, " did not answer");
    return true;
}

void fleet_question_free(FleetMessages *messages, FleetQuestion *question) {
    forget(messages, question);
    free(question->awaited.items);
    free(question->silent.items);
    *question = (FleetQuestion){0};
}

/* ---- Receiving ---- */

static void take_answer(const FleetMessages *messages, const NodeMessage *message) {
    FleetQuestion *question = find_question(messages, message->token);
    size_t index = question ? index_of(&question->awaited, message->sender) : 0;
    if (!question || index == question->awaited.count) return;
    cJSON *answer = cJSON_Parse(buffer_text(&message->body));
    if (cJSON_AddStringToObject(answer, "node", question->awaited.items[index].address) &&
        cJSON_AddItemToArray(question->answers, answer))
        LIST_REMOVE(question->awaited, index);
    else
        cJSON_Delete(answer);
}

static bool run_receive(DbJob *job, Db *db) {
    FleetMessages *messages = (FleetMessages *)job;
    return db_receive(db, messages->node, &messages->inbox, &job->err);
}

static void finish_receive(DbJob *job) {
    FleetMessages *messages = (FleetMessages *)job;
    Inbox *inbox = &messages->inbox;
    messages->is_receiving = false;
    if (!job->succeeded) messages->next_receive_ms += RETRY_AFTER_MS;
    for (size_t i = 0; i < inbox->changes.count; i++)
        if (!LIST_PUSH(messages->changes, inbox->changes.items[i])) inbox->connection = 0;
    for (size_t i = 0; i < inbox->messages.count; i++) {
        NodeMessage *message = &inbox->messages.items[i];
        if (message->recipient) take_answer(messages, message);
        if (message->recipient || !LIST_PUSH(messages->tasks, *message))
            buffer_free(&message->body);
    }
    inbox->changes.count = inbox->messages.count = 0;
}

void fleet_messages_repeat(FleetMessages *messages, ChangeKind kind, uint64_t now_ms) {
    messages->repeated_kinds |= 1U << kind;
    messages->repeat_ms = now_ms + REPEAT_AFTER_MS;
}

void fleet_messages_poll(FleetMessages *messages, uint64_t now_ms) {
    Fleet *fleet = messages->fleet;
    if (!fleet->is_reachable || messages->is_receiving || now_ms < messages->next_receive_ms)
        return;
    for (ChangeKind kind = 0; now_ms >= messages->repeat_ms && kind < CHANGE_KIND_COUNT; kind++)
        if (messages->repeated_kinds >> kind & 1 &&
            LIST_PUSH(messages->changes, (Change){.kind = kind}))
            messages->repeated_kinds ^= 1U << kind;
    messages->is_receiving = true;
    messages->next_receive_ms = now_ms + RECEIVE_EVERY_MS;
    messages->node = fleet->node_id;
    messages->job = (DbJob){.run = run_receive, .finish = finish_receive};
    db_submit(&fleet->db, &messages->job);
}

void fleet_messages_free(FleetMessages *messages) {
    for (size_t i = 0; i < messages->tasks.count; i++) buffer_free(&messages->tasks.items[i].body);
    free(messages->tasks.items);
    free(messages->changes.items);
    free(messages->questions.items);
    free(messages->inbox.changes.items);
    free(messages->inbox.messages.items);
}
