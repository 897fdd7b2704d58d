/* What the host does once, with no lasting rule behind it. */
#include "common/text/unicode.h"
#include "server/admin/commands.h"
#include "server/admin/find_player.h"
#include "server/db/win_removal.h"
#include "server/lobby/rooms.h"
#include "server/room/commands/moderation.h"

static void do_nothing(DiskJob *job, Sql *sql) {
    (void)job, (void)sql;
}

static bool note_storage(Call *call) {
    cJSON_AddBoolToObject(call->result, "stored", !call->office.lobby->disk->is_failing);
    return true;
}

static bool has_news_for_disk(const Lobby *lobby) {
    for (size_t i = 0; i < lobby->rooms.count; i++)
        if (lobby->rooms.items[i]->is_closed) return true;
    return lobby->dismissals.unstored ||
           (lobby->store.waiting.closed.count > 0 && lobby->store.has_news);
}

/* People are sent away even if the disk is failing, but the answer waits to say whether it is.
 * Jobs run in order, so an empty one finishes after those that matter. */
static bool await_storage(Call *call) {
    if (!has_news_for_disk(call->office.lobby))
        return call_use_disk(call, do_nothing, false, note_storage);
    call->next = await_storage;
    return true;
}

bool admin_kick(Call *call) {
    Lobby *lobby = call->office.lobby;
    if (!people_find(call)) return false;
    Refusal why;
    refuse(&why, REASON_KICKED, "The host has kicked you off the server%s%s",
           call->grounds[0] ? ": " : ".", call->grounds);
    size_t count = 0;
    for (size_t i = 0; i < lobby->sessions.count; i++) {
        Session *session = lobby->sessions.items[i];
        if (!session_is_here(session) || !session_is_subject(session, call->sanction.subject))
            continue;
        dismissals_add(&lobby->dismissals, &session->key, session->run, NULL, &why);
        session_send_away(lobby, session, &why);
        count++;
    }
    if (count == 0)
        return refuse(&call->why, REASON_NO_MATCH, "Nobody here has that key or address.");
    if (call->sanction.name[0])
        call_report(call, "Kicked %s.", label_of(&call->sanction).text);
    else
        call_report(call, "Kicked %zu at %s.", count, call->sanction.subject);
    cJSON_AddNumberToObject(call->result, "affected", (double)count);
    return await_storage(call);
}

bool admin_close(Call *call) {
    Lobby *lobby = call->office.lobby;
    Name name;
    if (!name_parse(buffer_bytes(&call->subject), "A room's name", &name, &call->why)) return false;
    Room *room = directory_find(lobby, &name);
    if (!room)
        return refuse(&call->why, REASON_NO_SUCH_ROOM,
                      "There is no room called \"%s\". See \"rooms\".", name.text);
    Refusal why;
    refuse(&why, REASON_ROOM_CLOSED, "The host has closed the room \"%s\"%s%s", room->name.text,
           call->grounds[0] ? ": " : ".", call->grounds);
    call_report(call, "Closed the room \"%s\", with %zu in it.", room->name.text,
                room->members.count);
    cJSON_AddNumberToObject(call->result, "affected", (double)room->members.count);
    room->is_closed = true;
    while (room->members.count > 0)
        moderation_put_out(room->members.items[room->members.count - 1], &why, &lobby->dismissals,
                           lobby->now_ms);
    return await_storage(call);
}

bool admin_announce(Call *call) {
    const Lobby *lobby = call->office.lobby;
    Bytes typed = buffer_bytes(&call->subject);
    if (!text_is_visible(typed) || typed.size > MAX_CHAT)
        return refuse(&call->why, REASON_BAD_COMMAND,
                      "An announcement needs some visible text, of at most %d bytes.", MAX_CHAT);
    Buffer tidy = {0};
    text_tidy(&tidy, typed);
    Refusal news;
    refuse(&news, REASON_ANNOUNCEMENT, "The host says: %s", buffer_text(&tidy));
    buffer_free(&tidy);
    size_t count = 0;
    for (size_t i = 0; i < lobby->sessions.count; i++) {
        count += lobby->sessions.items[i]->outlet.send != NULL;
        session_send(lobby->sessions.items[i],
                     &(Message){MSG_NOTICE, .notice = {news.reason, news.message}});
    }
    call_report(call, "Announced to %zu %s.", count, count == 1 ? "client" : "clients");
    cJSON_AddNumberToObject(call->result, "affected", (double)count);
    return true;
}

static void remove_record(DiskJob *job, Sql *sql) {
    Call *call = (Call *)job;
    call->has_found = record_remove(sql, buffer_text(&call->subject));
}

static bool finish_removing(Call *call) {
    const char *id = buffer_text(&call->subject);
    if (!call_was_stored(call)) return false;
    if (call->has_found) return call_report(call, "Removed the record %s and its replay.", id);
    return refuse(
        &call->why, REASON_NO_MATCH,
        "There is no record \"%s\". Give the id of its replay, as ferryctl records shows.", id);
}

bool admin_remove_record(Call *call) {
    return call_use_disk(call, remove_record, true, finish_removing);
}
