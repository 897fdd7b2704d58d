#include "server/lobby/closing.h"

#include "server/base/log.h"
#include "server/lobby/hosts.h"
#include "server/lobby/rooms.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/commands/moderation.h"

bool closing_close_room(Server *server, const Name *name, const char *reason_text,
                        ClosedRoom *closed) {
    const RoomSummary *stored = stored_rooms_find(server, name->folded_hash);
    if (stored) {
        *closed = (ClosedRoom){.name = room_summary_name(stored)};
        stored_rooms_close(server, stored);
        return true;
    }
    Room *room = rooms_find(server, name);
    if (!room) return false;
    *closed = (ClosedRoom){room->saved.name, room->members.count};
    Error err;
    error_set(&err, REASON_ROOM_CLOSED, "The host has closed the room \"%s\"%s%s",
              room->saved.name.text, reason_text[0] ? ": " : ".", reason_text);
    room->is_closed = true;
    while (room->members.count > 0)
        moderation_remove_member(room->members.items[room->members.count - 1], &err,
                                 &server->pending_kicks, server->now_ms);
    return true;
}

static bool is_played_alone(const Server *server, const Name *name) {
    const RoomSummary *stored = stored_rooms_find(server, name->folded_hash);
    const Room *room = rooms_find(server, name);
    return stored ? stored->is_alone : room && room->saved.is_alone;
}

static bool begin_request(Server *server, Session *session, const Message *request, Error *err) {
    Name name;
    if (!hosts_may_close_rooms(server, &session->key))
        return error_set(err, REASON_NOT_ALLOWED, "Only the server's host can close a room.");
    if (session->pending_queries >= MAX_QUERIES)
        return error_set(err, REASON_BUSY, "Wait: the server is still closing the other rooms.");
    if (!name_parse(request->close_room.room, "A room's name", &name, err)) return false;
    CloseRequest pending = {session, request->close_room.token, name.folded_hash};
    if (!LIST_PUSH(server->close_requests, pending)) return error_out_of_memory(err);
    ClosedRoom closed;
    if (is_played_alone(server, &name) || !closing_close_room(server, &name, "", &closed)) {
        server->close_requests.count--;
        return error_set(err, REASON_NO_SUCH_ROOM, "There is no room called \"%s\".", name.text);
    }
    session->pending_queries++;
    session->refcount++;
    log_rate_limited(LOG_INFO, "key %s closed the room \"%s\", with %zu in it",
                     key_fingerprint(&session->key).text, closed.name.text, closed.member_count);
    return true;
}

void closing_on_request(Server *server, Session *session, const Message *request,
                        bool within_limit) {
    Error err;
    if (!(within_limit ? begin_request(server, session, request, &err) : rate_limit_error(&err)))
        session_decline(session, request->close_room.token, &err);
}

static bool deletes_room(const CommitGroup *group, uint64_t name_hash) {
    for (size_t i = 0; i < group->deleted.count; i++)
        if (group->deleted.items[i].name.folded_hash == name_hash) return true;
    return false;
}

static bool is_deleted(const Server *server, uint64_t name_hash) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->is_closed &&
            server->rooms.items[i]->saved.name.folded_hash == name_hash)
            return false;
    return !deletes_room(&server->commits.waiting, name_hash) &&
           !deletes_room(&server->commits.writing, name_hash);
}

void closing_poll(Server *server) {
    for (size_t i = server->close_requests.count; i-- > 0;) {
        CloseRequest request = server->close_requests.items[i];
        if (is_deleted(server, request.name_hash)) {
            session_send(request.session,
                         &(Message){MSG_CLOSE_REPLY, .close_reply = {request.token}});
        } else if (server_storage_is_failing(server)) {
            Error err;
            error_set(&err, REASON_STORAGE,
                      "The room is closed, but the server could not store that. It may come back "
                      "if the server restarts.");
            session_decline(request.session, request.token, &err);
        } else {
            continue;
        }
        request.session->pending_queries--;
        request.session->refcount--;
        LIST_REMOVE(server->close_requests, i);
    }
}
