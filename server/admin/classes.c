#include "server/admin/classes.h"

#include "common/cli/options.h"
#include "common/json/writer.h"
#include "server/admin/nodes.h"
#include "server/base/limits.h"
#include "server/classes/classroom.h"
#include "server/classes/sign_in.h"

#include <stdlib.h>

/* ---- Listing ---- */

static bool add_class(AdminRequest *request, Db *db, const StoredClass *stored) {
    SavedClass saved = {0};
    bool is_read = db_read_class(db, stored->id, &saved, &request->job.err);
    uint64_t unused_s = request->uptime_s > saved.used_s ? request->uptime_s - saved.used_s : 0,
             unused_days = unused_s / SECONDS_PER_DAY;
    cJSON *entry = json_add_object(request->result);
    cJSON_AddNumberToObject(entry, "id", stored->id);
    cJSON_AddStringToObject(entry, "name", saved.name);
    cJSON_AddNumberToObject(entry, "pupils", (double)pupil_list_count(&saved.pupils, false));
    cJSON_AddNumberToObject(entry, "assignments", (double)saved.assignments.count);
    cJSON_AddNumberToObject(entry, "bytes", (double)stored->bytes);
    cJSON_AddNumberToObject(entry, "unused_days", (double)unused_days);
    saved_class_free(&saved);
    return is_read;
}

static bool read_classes(DbJob *job, Db *db) {
    StoredClassList all = {0};
    bool succeeded = db_list_all_classes(db, &all, &job->err);
    for (size_t i = 0; succeeded && i < all.count; i++)
        succeeded = add_class((AdminRequest *)job, db, &all.items[i]);
    free(all.items);
    return succeeded;
}

static bool check_read(AdminRequest *request) {
    return request->job.succeeded ||
           error_set(&request->err, REASON_STORAGE, "The classes cannot be read, as %s.",
                     request->job.err.message);
}

bool admin_classes(AdminRequest *request) {
    request->result = cJSON_CreateArray();
    request->uptime_s = request->context.server->commits.uptime_s;
    return admin_submit(request, read_classes, false, check_read);
}

/* ---- Changing one class ---- */

static bool error_no_such_class(AdminRequest *request) {
    return error_set(&request->err, REASON_NO_MATCH, "No class has the id \"%s\". See \"classes\".",
                     buffer_text(&request->operand));
}

static bool submit_change(AdminRequest *request, bool (*run)(DbJob *job, Db *db), AdminStep *next) {
    request->uptime_s = request->context.server->commits.uptime_s;
    return parse_uint(buffer_text(&request->operand), 1, UINT32_MAX, &request->class_id)
               ? admin_submit(request, run, false, next)
               : error_no_such_class(request);
}

static bool check_changed(AdminRequest *request) {
    return admin_check_stored(request) && (request->saved_class.id || error_no_such_class(request));
}

static bool write_new_code(DbJob *job, Db *db) {
    AdminRequest *request = (AdminRequest *)job;
    SavedClass *saved = &request->saved_class;
    if (!db_read_class(db, request->class_id, saved, &job->err)) return false;
    if (!saved->id) return true;
    replace_teacher_code(saved, 0);
    saved->used_s = request->uptime_s;
    saved->revision++;
    job->writes = true;
    return db_write_class(db, &(Fence){0}, saved, &(ClassSceneList){0}, false, &job->err);
}

static bool report_new_code(AdminRequest *request) {
    if (!check_changed(request)) return false;
    ClassCode code = request->saved_class.teacher_code;
    classroom_update(&request->context.server->classes, &request->saved_class);
    admin_report(request, "Signed out the teachers of class %u.", request->class_id);
    /* The code is added after the message has been logged. */
    cJSON *message = cJSON_GetObjectItem(request->result, "message");
    Buffer text = {0};
    buffer_printf(&text, "%s Their new code is %s.", cJSON_GetStringValue(message), code.text);
    cJSON_SetValuestring(message, buffer_text(&text));
    buffer_free(&text);
    cJSON_AddStringToObject(request->result, "teacher_code", code.text);
    return admin_await_nodes(request);
}

bool admin_recode_class(AdminRequest *request) {
    return submit_change(request, write_new_code, report_new_code);
}

static bool erase_class(DbJob *job, Db *db) {
    AdminRequest *request = (AdminRequest *)job;
    if (!db_read_class(db, request->class_id, &request->saved_class, &job->err)) return false;
    job->writes = request->saved_class.id != 0;
    return !job->writes || db_delete_class(db, &(Fence){0}, request->class_id, &job->err);
}

static bool report_deletion(AdminRequest *request) {
    if (!check_changed(request)) return false;
    classroom_close(&request->context.server->classes, request->class_id);
    return admin_report(request, "Deleted class %u, with all its marks.", request->class_id) &&
           admin_await_nodes(request);
}

bool admin_delete_class(AdminRequest *request) {
    return submit_change(request, erase_class, report_deletion);
}
