/* Bans and mutes. Each takes effect, and is confirmed, only once it is on disk. */
#include "server/admin/commands.h"
#include "server/admin/find_player.h"
#include "server/base/os_posix.h"

#include <string.h>

static void apply_mutes(Lobby *lobby, Session *session, const Sanction *changed) {
    bool was_muted = session->is_muted;
    lobby_apply_mutes(lobby, session);
    if (session->is_muted == was_muted) return;
    Refusal news;
    if (session->is_muted)
        sanction_refuse(changed, &news);
    else
        refuse(&news, REASON_ANNOUNCEMENT, "The host lets you chat again.");
    session_send(session, &(Message){MSG_NOTICE, .notice = {news.reason, news.message}});
}

/* Gives how many of those who are here it concerns. */
static size_t enforce(Lobby *lobby, const Sanction *sanction) {
    size_t count = 0;
    Refusal why;
    sanction_refuse(sanction, &why);
    for (size_t i = 0; i < lobby->sessions.count; i++) {
        Session *session = lobby->sessions.items[i];
        if (!session_is_here(session) || !session_is_subject(session, sanction->subject)) continue;
        count++;
        if (sanction->kind == SANCTION_BAN)
            session_send_away(lobby, session, &why);
        else
            apply_mutes(lobby, session, sanction);
    }
    return count;
}

static void drop_from_list(Sanctions *all, const Sanction *sanction) {
    const Sanction *listed = sanctions_find(all, sanction->kind, sanction->subject);
    if (listed) LIST_REMOVE(*all, (size_t)(listed - all->items));
}

static void write_row(DiskJob *job, Sql *sql) {
    sanction_write(&((Call *)job)->sanction, sql);
}

static bool finish_imposing(Call *call) {
    Lobby *lobby = call->office.lobby;
    const Sanction *sanction = &call->sanction;
    if (!call_was_stored(call)) return false;
    drop_from_list(&lobby->sanctions, sanction);
    if (!LIST_PUSH(lobby->sanctions, *sanction)) return refuse_for_memory(&call->why);
    size_t count = enforce(lobby, sanction);
    const char *deed = sanction->kind == SANCTION_BAN ? "banned" : "muted";
    if (sanction_is_of_address(sanction))
        call_report(call, "The address %s is %s, with %zu here from it.", sanction->subject, deed,
                    count);
    else
        call_report(call, "%s is %s.", label_of(sanction).text, deed);
    cJSON_AddNumberToObject(call->result, "affected", (double)count);
    return true;
}

static bool impose(Call *call, SanctionKind kind) {
    const Sanctions *all = &call->office.lobby->sanctions;
    Sanction *sanction = &call->sanction;
    sanction->kind = kind;
    if (!people_find(call)) return false;
    const Sanction *earlier = sanctions_find(all, kind, sanction->subject);
    if (!earlier && all->count >= MOST_SANCTIONS)
        return refuse(&call->why, REASON_NOT_ALLOWED,
                      "There are already %d bans and mutes. Lift some first.", MOST_SANCTIONS);
    if (earlier && !sanction->name[0]) memcpy(sanction->name, earlier->name, sizeof earlier->name);
    memcpy(sanction->grounds, call->grounds, sizeof call->grounds);
    system_timestamp(sanction->since, sizeof sanction->since);
    return call_use_disk(call, write_row, true, finish_imposing);
}

static void delete_row(DiskJob *job, Sql *sql) {
    sanction_delete(&((Call *)job)->sanction, sql);
}

static bool finish_lifting(Call *call) {
    const Sanction *sanction = &call->sanction;
    if (!call_was_stored(call)) return false;
    drop_from_list(&call->office.lobby->sanctions, sanction);
    if (sanction->kind == SANCTION_MUTE) enforce(call->office.lobby, sanction);
    return call_report(call, "The %s of %s is lifted.",
                       sanction->kind == SANCTION_BAN ? "ban" : "mute", label_of(sanction).text);
}

static bool lift(Call *call, SanctionKind kind) {
    call->sanction.kind = kind;
    return people_find_sanctioned(call) && call_use_disk(call, delete_row, true, finish_lifting);
}

bool admin_ban(Call *call) {
    return impose(call, SANCTION_BAN);
}

bool admin_unban(Call *call) {
    return lift(call, SANCTION_BAN);
}

bool admin_mute(Call *call) {
    return impose(call, SANCTION_MUTE);
}

bool admin_unmute(Call *call) {
    return lift(call, SANCTION_MUTE);
}
