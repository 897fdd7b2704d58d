#include "server/admin/actions.h"

#include "common/os/admin_socket.h"
#include "common/os/files.h"
#include "common/text/unicode.h"
#include "server/admin/people.h"
#include "server/lobby/closing.h"

static bool do_nothing(DbJob *job, Db *db) {
    (void)job, (void)db;
    return true;
}

static bool report_storage(AdminRequest *request) {
    cJSON_AddBoolToObject(request->result, "stored", !request->context.server->db->is_failing);
    return true;
}

static bool has_unsaved_changes(const Server *server) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->is_closed) return true;
    return server->pending_kicks.dirty ||
           (server->commits.waiting.deleted.count > 0 && server->commits.has_work);
}

/* Players are removed even if the database is failing, but the answer waits to report whether the
 * change was stored. Jobs run in order, so an empty job finishes after the writes before it. */
static bool await_storage(AdminRequest *request) {
    if (!has_unsaved_changes(request->context.server))
        return admin_submit(request, do_nothing, false, report_storage);
    request->next = await_storage;
    return true;
}

bool admin_kick(AdminRequest *request) {
    Server *server = request->context.server;
    if (!admin_find_player(request)) return false;
    Error err;
    error_set(&err, REASON_KICKED, "The host has kicked you off the server%s%s",
              request->reason_text[0] ? ": " : ".", request->reason_text);
    size_t count = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (!session_matches(session, request->ban.subject)) continue;
        pending_kicks_add(&server->pending_kicks, &session->key, session->client_instance, NULL,
                          &err);
        session_kick(server, session, &err);
        count++;
    }
    if (count == 0)
        return error_set(&request->err, REASON_NO_MATCH, "Nobody here has that key or address.");
    if (request->ban.name[0])
        admin_report(request, "Kicked %s.", ban_label(&request->ban).text);
    else
        admin_report(request, "Kicked %zu at %s.", count, request->ban.subject);
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return await_storage(request);
}

bool admin_close(AdminRequest *request) {
    Server *server = request->context.server;
    Name name;
    if (!name_parse(buffer_bytes(&request->operand), "A room's name", &name, &request->err))
        return false;
    ClosedRoom closed;
    if (!closing_close_room(server, &name, request->reason_text, &closed))
        return error_set(&request->err, REASON_NO_SUCH_ROOM,
                         "There is no room called \"%s\". See \"rooms\".", name.text);
    admin_report(request, "Closed the room \"%s\", with %zu in it.", closed.name.text,
                 closed.member_count);
    cJSON_AddNumberToObject(request->result, "affected", (double)closed.member_count);
    return await_storage(request);
}

bool admin_announce(AdminRequest *request) {
    const Server *server = request->context.server;
    Bytes typed = buffer_bytes(&request->operand);
    if (!text_is_visible(typed) || typed.size > MAX_CHAT)
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "An announcement needs some visible text, of at most %d bytes.", MAX_CHAT);
    Buffer clean = {0};
    text_clean_line(&clean, typed);
    Error notice;
    error_set(&notice, REASON_ANNOUNCEMENT, "The host says: %s", buffer_text(&clean));
    buffer_free(&clean);
    size_t count = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        count += server->sessions.items[i]->sender.send != NULL;
        session_send(server->sessions.items[i],
                     &(Message){MSG_NOTICE, .notice = {notice.reason, notice.message}});
    }
    admin_report(request, "Announced to %zu %s.", count, count == 1 ? "client" : "clients");
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return true;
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
    if (path[0] != '/')
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "Give the file's whole path, from \"/\".");
    buffer_printf(&request->backup.temp_path, "%s" BACKUP_TEMP_SUFFIX, path);
    if (request->backup.temp_path.failed) return error_out_of_memory(&request->err);
    return admin_submit(request, run_backup_step, false, continue_backup);
}
