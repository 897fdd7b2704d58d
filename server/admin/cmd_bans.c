/* Bans and mutes. Each takes effect, and is confirmed, only once it is on disk. */
#include "server/admin/commands.h"
#include "server/admin/find_player.h"
#include "server/base/os_posix.h"

#include <string.h>

static void apply_mutes(Server *server, Session *session, const Ban *changed) {
    bool was_muted = session->is_muted;
    server_apply_mutes(server, session);
    if (session->is_muted == was_muted) return;
    Error notice;
    if (session->is_muted)
        ban_error(changed, &notice);
    else
        error_set(&notice, REASON_ANNOUNCEMENT, "The host lets you chat again.");
    session_send(session, &(Message){MSG_NOTICE, .notice = {notice.reason, notice.message}});
}

/* Gives how many of those who are here it concerns. */
static size_t enforce(Server *server, const Ban *ban) {
    size_t count = 0;
    Error err;
    ban_error(ban, &err);
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (!session_is_present(session) || !session_matches(session, ban->subject)) continue;
        count++;
        if (ban->kind == BAN_LOGIN)
            session_kick(server, session, &err);
        else
            apply_mutes(server, session, ban);
    }
    return count;
}

static void drop_from_list(BanList *all, const Ban *ban) {
    const Ban *listed = bans_find(all, ban->kind, ban->subject);
    if (listed) LIST_REMOVE(*all, (size_t)(listed - all->items));
}

static bool write_row(DbJob *job, Db *db) {
    return db_save_ban(db, &((AdminRequest *)job)->ban, &job->err);
}

static bool finish_adding(AdminRequest *request) {
    Server *server = request->context.server;
    const Ban *ban = &request->ban;
    if (!admin_request_check_stored(request)) return false;
    drop_from_list(&server->bans, ban);
    if (!LIST_PUSH(server->bans, *ban)) return error_out_of_memory(&request->err);
    size_t count = enforce(server, ban);
    const char *verb = ban->kind == BAN_LOGIN ? "banned" : "muted";
    if (ban_is_for_address(ban))
        admin_request_report(request, "The address %s is %s, with %zu here from it.", ban->subject,
                             verb, count);
    else
        admin_request_report(request, "%s is %s.", ban_label(ban).text, verb);
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return true;
}

static bool add_ban(AdminRequest *request, BanKind kind) {
    const BanList *all = &request->context.server->bans;
    Ban *ban = &request->ban;
    ban->kind = kind;
    if (!find_player(request)) return false;
    const Ban *earlier = bans_find(all, kind, ban->subject);
    if (!earlier && all->count >= MAX_BANS)
        return error_set(&request->err, REASON_NOT_ALLOWED,
                         "There are already %d bans and mutes. Lift some first.", MAX_BANS);
    if (earlier && !ban->name[0]) memcpy(ban->name, earlier->name, sizeof earlier->name);
    memcpy(ban->reason_text, request->reason_text, sizeof request->reason_text);
    system_timestamp(ban->since, sizeof ban->since);
    return admin_request_submit(request, write_row, true, finish_adding);
}

static bool delete_row(DbJob *job, Db *db) {
    return db_delete_ban(db, &((AdminRequest *)job)->ban, &job->err);
}

static bool finish_removing(AdminRequest *request) {
    const Ban *ban = &request->ban;
    if (!admin_request_check_stored(request)) return false;
    drop_from_list(&request->context.server->bans, ban);
    if (ban->kind == BAN_CHAT) enforce(request->context.server, ban);
    return admin_request_report(request, "The %s of %s is lifted.",
                                ban->kind == BAN_LOGIN ? "ban" : "mute", ban_label(ban).text);
}

static bool remove_ban(AdminRequest *request, BanKind kind) {
    request->ban.kind = kind;
    return find_banned_player(request) &&
           admin_request_submit(request, delete_row, true, finish_removing);
}

bool admin_ban(AdminRequest *request) {
    return add_ban(request, BAN_LOGIN);
}

bool admin_unban(AdminRequest *request) {
    return remove_ban(request, BAN_LOGIN);
}

bool admin_mute(AdminRequest *request) {
    return add_ban(request, BAN_CHAT);
}

bool admin_unmute(AdminRequest *request) {
    return remove_ban(request, BAN_CHAT);
}
