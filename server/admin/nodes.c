#include "server/admin/nodes.h"

#include "common/json/writer.h"
#include "server/admin/tasks.h"

#include <stdlib.h>

/* ---- Asking ---- */

static bool await_answers(AdminRequest *request) {
    if (fleet_question_is_done(&request->question, request->context.server->now_ms))
        return request->after_answers(request);
    request->next = await_answers;
    return true;
}

bool admin_ask_nodes(AdminRequest *request, const char *task, const char *operand,
                     AdminStep *next) {
    Server *server = request->context.server;
    if (request->is_released) return true; /* The server is stopping. */
    NodeTask asked = {task, operand, request->reason_text};
    fleet_ask(&server->messages, &request->question, asked, server->now_ms);
    cJSON *own = json_add_object(request->question.answers);
    if (!own) return error_out_of_memory(&request->err);
    cJSON_AddStringToObject(own, "node", server->fleet.self.address);
    const TaskType *type = task_type_find(task);
    if (type->run) type->run(server, asked, own);
    request->after_answers = next;
    return await_answers(request);
}

size_t admin_sum_answers(const AdminRequest *request, const char *key) {
    size_t sum = 0;
    const cJSON *answer;
    cJSON_ArrayForEach(answer, request->question.answers) {
        const cJSON *number = cJSON_GetObjectItemCaseSensitive(answer, key);
        if (cJSON_IsNumber(number)) sum += (size_t)number->valueint;
    }
    return sum;
}

static bool end_command(AdminRequest *request) {
    (void)request;
    return true;
}

bool admin_await_nodes(AdminRequest *request) {
    request->has_stored_change = true;
    return admin_ask_nodes(request, "catch_up", "", end_command);
}

/* ---- Waiting for the database thread ---- */

static bool do_nothing(DbJob *job, Db *db) {
    (void)job, (void)db;
    return true;
}

static bool report_storage(AdminRequest *request) {
    bool is_stored = !request->context.server->db->is_failing;
    const cJSON *answer;
    cJSON_ArrayForEach(answer, request->question.answers) {
        is_stored &= !cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(answer, "stored"));
    }
    cJSON_AddBoolToObject(request->result, "stored", is_stored);
    return true;
}

static bool has_unsaved_changes(const Server *server) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->is_closed) return true;
    return server->pending_kicks.dirty ||
           (server->commits.waiting.deleted.count > 0 && server->commits.has_work);
}

/* Jobs run in order, so an empty job finishes after the reads and writes before it. */
bool admin_await_storage(AdminRequest *request) {
    if (!has_unsaved_changes(request->context.server))
        return admin_submit(request, do_nothing, false, report_storage);
    request->next = admin_await_storage;
    return true;
}

/* ---- Answering ---- */

AdminRequest *admin_begin_task(AdminContext context, const NodeMessage *message) {
    NodeTask task;
    cJSON *tree = fleet_read_task(message, &task);
    const TaskType *type = task_type_find(task.name);
    AdminRequest *request = type ? calloc(1, sizeof *request) : NULL;
    if (request) {
        request->context = context;
        request->result = cJSON_CreateObject();
        request->next = type->awaits_storage ? admin_await_storage : NULL;
        if (type->run) type->run(context.server, task, request->result);
    }
    cJSON_Delete(tree);
    return request;
}
