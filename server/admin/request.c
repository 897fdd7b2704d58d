#include "server/admin/request.h"

#include "server/base/log.h"

#include <stdlib.h>

static void run_step(AdminRequest *request) {
    AdminStep *step = request->next;
    request->next = NULL;
    request->has_failed = !step(request);
}

bool admin_advance(AdminRequest *request) {
    if (request->next && !request->has_db_job) run_step(request);
    return !request->next;
}

static void finish_job(DbJob *job) {
    AdminRequest *request = (AdminRequest *)job;
    request->has_db_job = false;
    run_step(request);
    if (request->is_released) admin_request_release(request);
}

bool admin_submit(AdminRequest *request, bool (*run)(DbJob *job, Db *db), bool writes,
                  AdminStep *next) {
    request->job = (DbJob){run, finish_job, .writes = writes};
    request->next = next;
    request->has_db_job = true;
    db_submit(request->context.server->db, &request->job);
    return true;
}

bool admin_report(AdminRequest *request, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    log_vline(LOG_INFO, "admin: ", format, arguments);
    va_end(arguments);
    request->result = cJSON_CreateObject();
    cJSON_AddStringToObject(request->result, "message", buffer_text(&message));
    buffer_free(&message);
    return true;
}

bool admin_check_stored(AdminRequest *request) {
    return request->job.succeeded ||
           error_set(&request->err, REASON_STORAGE,
                     "That was not done. The server could not store it, as %s.",
                     request->job.err.message);
}

void admin_request_release(AdminRequest *request) {
    request->is_released = true;
    if (request->has_db_job) return;
    cJSON_Delete(request->result);
    fleet_question_free(&request->context.server->messages, &request->question);
    closing_free(request->context.server, &request->closing);
    buffer_free(&request->operand);
    saved_class_free(&request->saved_class);
    buffer_free(&request->backup.temp_path);
    free(request);
}
