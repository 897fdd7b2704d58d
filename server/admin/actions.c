#include "server/admin/actions.h"

#include "common/os/admin_socket.h"
#include "common/os/files.h"
#include "common/text/unicode.h"
#include "server/admin/nodes.h"
#include "server/admin/people.h"

static bool report_kick(AdminRequest *request) {
    size_t count = admin_sum_answers(request, "affected");
    if (count == 0)
        return error_set(&request->err, REASON_NO_MATCH, "Nobody here has that key or address.");
    if (request->ban.name[0])
        admin_report(request, "Kicked %s.", ban_label(&request->ban).text);
    else
        admin_report(request, "Kicked %zu at %s.", count, request->ban.subject);
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return admin_await_storage(request);
}

static bool kick_found(AdminRequest *request) {
    return admin_find_player(request) &&
           admin_ask_nodes(request, "kick", request->ban.subject, report_kick);
}

bool admin_kick(AdminRequest *request) {
    return admin_ask_nodes(request, "find", buffer_text(&request->operand), kick_found);
}

static bool continue_closing(AdminRequest *request) {
    Closing *closing = &request->closing;
    if (!closing_advance(request->context.server, closing, &request->err)) {
        request->next = continue_closing;
        return true;
    }
    if (error_is(&request->err, REASON_NO_SUCH_ROOM))
        return error_set(&request->err, REASON_NO_SUCH_ROOM,
                         "There is no room called \"%s\". See \"rooms\".", closing->name.text);
    if (request->err.reason[0]) return false;
    admin_report(request, "Closed the room \"%s\", with %zu in it.", closing->name.text,
                 closing->member_count);
    cJSON_AddNumberToObject(request->result, "affected", (double)closing->member_count);
    if (closing->stage == CLOSED_HERE) return admin_await_storage(request);
    cJSON_AddBoolToObject(request->result, "stored", closing->is_stored);
    return true;
}

bool admin_close(AdminRequest *request) {
    request->closing = (Closing){.reason_text = request->reason_text, .includes_alone = true};
    return name_parse(buffer_bytes(&request->operand), "A room's name", &request->closing.name,
                      &request->err) &&
           continue_closing(request);
}

static bool report_announcement(AdminRequest *request) {
    size_t count = admin_sum_answers(request, "affected");
    admin_report(request, "Announced to %zu %s.", count, count == 1 ? "client" : "clients");
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return true;
}

bool admin_announce(AdminRequest *request) {
    Bytes typed = buffer_bytes(&request->operand);
    if (!text_is_visible(typed) || typed.size > MAX_CHAT)
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "An announcement needs some visible text, of at most %d bytes.", MAX_CHAT);
    Buffer clean = {0};
    text_clean_line(&clean, typed);
    bool is_asked = admin_ask_nodes(request, "announce", buffer_text(&clean), report_announcement);
    buffer_free(&clean);
    return is_asked;
}

static bool remove_record(DbJob *job, Db *db) {
    AdminRequest *request = (AdminRequest *)job;
    return db_remove_record(db, buffer_text(&request->operand), &request->record_existed,
                            &job->err);
}

static bool finish_remove_record(AdminRequest *request) {
    const char *id = buffer_text(&request->operand);
    if (!admin_check_stored(request)) return false;
    if (request->record_existed)
        return admin_report(request, "Removed the record %s and its replay.", id);
    return error_set(
        &request->err, REASON_NO_MATCH,
        "There is no record \"%s\". Give the id of its replay, as ferryctl records shows.", id);
}

bool admin_remove_record(AdminRequest *request) {
    return admin_submit(request, remove_record, true, finish_remove_record);
}

static bool run_backup_step(DbJob *job, Db *db) {
    AdminRequest *request = (AdminRequest *)job;
    return backup_step(&request->backup, buffer_text(&request->operand), db, &job->err);
}

static bool continue_backup(AdminRequest *request) {
    Backup *backup = &request->backup;
    const char *path = buffer_text(&request->operand);
    /* A released request means that the server is stopping, so nobody waits for the result. */
    if (request->is_released && backup->is_running) backup->error = UV_ECANCELED;
    if (backup->is_running) return admin_submit(request, run_backup_step, false, continue_backup);
    if (backup->error == UV_EEXIST)
        return error_set(&request->err, REASON_STORAGE,
                         "%s is there already, and a backup never overwrites. Choose another name.",
                         file_exists(path) ? path : buffer_text(&backup->temp_path));
    if (backup->error || !request->job.succeeded)
        return error_set(&request->err, REASON_STORAGE, "The server cannot write %s: %s.", path,
                         backup->error ? uv_strerror(backup->error) : request->job.err.message);
    admin_report(request, "Backed up to %s. It includes server.key, so keep it private.", path);
    cJSON_AddStringToObject(request->result, "file", path);
    return true;
}

bool admin_backup(AdminRequest *request) {
    const char *path = buffer_text(&request->operand);
    if (fleet_is_on(&request->context.server->fleet))
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "This server keeps everything in PostgreSQL, so back it up with pg_dump. "
                         "The dump includes the server's key, so keep it private.");
    if (path[0] != '/')
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "Give the file's whole path, from \"/\".");
    buffer_printf(&request->backup.temp_path, "%s" BACKUP_TEMP_SUFFIX, path);
    if (request->backup.temp_path.failed) return error_out_of_memory(&request->err);
    return admin_submit(request, run_backup_step, false, continue_backup);
}
