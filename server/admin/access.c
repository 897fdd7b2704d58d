#include "server/admin/access.h"

#include "common/base/utf8.h"
#include "server/admin/nodes.h"
#include "server/admin/people.h"
#include "server/base/os_posix.h"
#include "server/lobby/hosts.h"

#include <string.h>

static void drop_from_list(BanList *all, const Ban *ban) {
    const Ban *listed = bans_find(all, ban->kind, ban->subject);
    if (listed) LIST_REMOVE(*all, (size_t)(listed - all->items));
}

static bool save_ban(DbJob *job, Db *db) {
    return db_save_ban(db, &((AdminRequest *)job)->ban, &job->err);
}

static bool finish_ban(AdminRequest *request) {
    Server *server = request->context.server;
    const Ban *ban = &request->ban;
    if (!admin_check_stored(request)) return false;
    drop_from_list(&server->bans, ban);
    if (!LIST_PUSH(server->bans, *ban)) return error_out_of_memory(&request->err);
    people_enforce(server, ban->kind, ban->subject);
    size_t count = request->affected;
    const char *verb = ban->kind == BAN_LOGIN ? "banned" : "muted";
    if (ban_is_for_address(ban))
        admin_report(request, "The address %s is %s, with %zu here from it.", ban->subject, verb,
                     count);
    else
        admin_report(request, "%s is %s.", ban_label(ban).text, verb);
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return admin_await_nodes(request);
}

/* People are counted first, since the other nodes send them away as soon as the ban is stored. */
static bool store_ban(AdminRequest *request) {
    request->affected = admin_count_found(request, request->ban.subject);
    return admin_submit(request, save_ban, true, finish_ban);
}

static bool ban_found(AdminRequest *request) {
    const BanList *all = &request->context.server->bans;
    Ban *ban = &request->ban;
    if (!admin_find_player(request)) return false;
    const Ban *earlier = bans_find(all, ban->kind, ban->subject);
    if (!earlier && all->count >= MAX_BANS)
        return error_set(&request->err, REASON_NOT_ALLOWED,
                         "There are already %d bans and mutes. Lift some first.", MAX_BANS);
    if (earlier && !ban->name[0]) memcpy(ban->name, earlier->name, sizeof earlier->name);
    memcpy(ban->reason_text, request->reason_text, sizeof request->reason_text);
    os_timestamp(ban->since, sizeof ban->since);
    return admin_ask_nodes(request, "find", ban->subject, store_ban);
}

bool admin_ban(AdminRequest *request) {
    return admin_ask_nodes(request, "find", buffer_text(&request->operand), ban_found);
}

static bool delete_ban(DbJob *job, Db *db) {
    return db_delete_ban(db, &((AdminRequest *)job)->ban, &job->err);
}

static bool finish_unban(AdminRequest *request) {
    const Ban *ban = &request->ban;
    if (!admin_check_stored(request)) return false;
    drop_from_list(&request->context.server->bans, ban);
    people_enforce(request->context.server, ban->kind, ban->subject);
    return admin_report(request, "The %s of %s is lifted.", ban->kind == BAN_LOGIN ? "ban" : "mute",
                        ban_label(ban).text) &&
           admin_await_nodes(request);
}

bool admin_unban(AdminRequest *request) {
    return admin_find_banned_player(request) &&
           admin_submit(request, delete_ban, true, finish_unban);
}

static bool save_host(DbJob *job, Db *db) {
    return db_save_host(db, &((AdminRequest *)job)->host, &job->err);
}

static bool finish_add_host(AdminRequest *request) {
    Server *server = request->context.server;
    if (!admin_check_stored(request)) return false;
    if (!hosts_add(server, &request->host)) return error_out_of_memory(&request->err);
    return admin_report(request, "%s is %s%s", ban_label(&request->ban).text,
                        request->host.is_teacher
                            ? "a teacher, and may make rooms and classes."
                            : "a host, and may make rooms. They may also close any room.",
                        server->settings->only_host_makes_rooms
                            ? ""
                            : " Everyone may make rooms, until you set new_rooms to host.") &&
           admin_await_nodes(request);
}

static bool add_found_host(AdminRequest *request) {
    const Ban *found = &request->ban;
    Host *host = &request->host;
    if (!admin_find_player(request)) return false;
    if (!fingerprint_parse(found->subject, &host->fingerprint))
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "An address cannot be a host, since others may share it. Give a name or "
                         "a fingerprint. See \"players\".");
    const Host *earlier = hosts_find(&request->context.server->hosts, &host->fingerprint);
    text_copy(host->name, sizeof host->name,
              earlier && !found->name[0] ? earlier->name : found->name);
    os_timestamp(host->since, sizeof host->since);
    return admin_submit(request, save_host, true, finish_add_host);
}

bool admin_add_host(AdminRequest *request) {
    return admin_ask_nodes(request, "find", buffer_text(&request->operand), add_found_host);
}

bool admin_add_teacher(AdminRequest *request) {
    request->host.is_teacher = true;
    return admin_add_host(request);
}

static bool delete_host(DbJob *job, Db *db) {
    return db_delete_host(db, &((AdminRequest *)job)->host, &job->err);
}

static bool finish_remove_host(AdminRequest *request) {
    if (!admin_check_stored(request)) return false;
    hosts_remove(request->context.server, &request->host);
    return admin_report(request, "%s is no longer a host or a teacher.",
                        ban_label(&request->ban).text) &&
           admin_await_nodes(request);
}

bool admin_remove_host(AdminRequest *request) {
    return admin_find_host(request) && admin_submit(request, delete_host, true, finish_remove_host);
}
