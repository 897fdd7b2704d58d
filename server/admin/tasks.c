#include "server/admin/tasks.h"

#include "common/json/writer.h"
#include "server/admin/people.h"
#include "server/lobby/closing.h"
#include "server/net/connection.h"

#include <string.h>

static void report_status(Server *server, NodeTask task, cJSON *answer) {
    (void)task;
    size_t rooms = 0;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        rooms += !room->saved.is_alone && !room->saved.work && !room_is_closing(room);
    }
    cJSON_AddNumberToObject(answer, "clients", server->connected);
    cJSON_AddNumberToObject(answer, "rooms", (double)rooms);
    json_add_text_or_null(answer, "storage_trouble", server_storage_trouble(server));
}

/* Of someone who is away, only the address or the IPv6 network is known. */
static void add_connection(cJSON *entry, const Session *session) {
    static const char *const names[] = {
        [TRANSPORT_UDP] = "udp", [TRANSPORT_WEBSOCKET] = "websocket"};
    const Connection *connection = session->sender.context;
    const Peer *peer = session->close && connection ? connection->link.peer : NULL;
    json_add_text_or_null(entry, "address",
                          peer ? address_host(peer->address).text : session->address);
    json_add_text_or_null(entry, "transport", peer ? names[peer->transport->kind] : "");
}

static void list_players(Server *server, NodeTask task, cJSON *answer) {
    (void)task;
    cJSON *people = cJSON_AddArrayToObject(answer, "people");
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        const Member *member = session_public_member(session);
        if (!session_is_present(session)) continue;
        server_apply_mutes(server, session); /* in case it has not logged in since a restart */
        cJSON *entry = json_add_object(people);
        cJSON_AddStringToObject(entry, "name", member ? member->name.text : session->name.text);
        cJSON_AddStringToObject(entry, "fingerprint", key_fingerprint(&session->key).text);
        add_connection(entry, session);
        json_add_text_or_null(entry, "room", member ? member->room->saved.name.text : "");
        json_add_text_or_null(entry, "part", member ? part_name(member->part) : "");
        if (fleet_is_on(&server->fleet))
            cJSON_AddStringToObject(entry, "node", server->fleet.self.address);
        cJSON_AddBoolToObject(entry, "away", !session->sender.send);
        cJSON_AddBoolToObject(entry, "bot", session->bot);
        cJSON_AddBoolToObject(entry, "muted", session->is_muted);
    }
}

static void find(Server *server, NodeTask task, cJSON *answer) {
    people_add_candidates(server, task.operand, cJSON_AddArrayToObject(answer, "people"));
}

static void kick(Server *server, NodeTask task, cJSON *answer) {
    Error err;
    error_set(&err, REASON_KICKED, "The host has kicked you off the server%s%s",
              task.reason_text[0] ? ": " : ".", task.reason_text);
    size_t count = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (!session_matches(session, task.operand)) continue;
        pending_kicks_add(&server->pending_kicks, &session->key, session->client_instance, NULL,
                          &err);
        session_kick(server, session, &err);
        count++;
    }
    cJSON_AddNumberToObject(answer, "affected", (double)count);
}

static void announce(Server *server, NodeTask task, cJSON *answer) {
    Error notice;
    error_set(&notice, REASON_ANNOUNCEMENT, "The host says: %s", task.operand);
    size_t count = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        count += server->sessions.items[i]->sender.send != NULL;
        session_send(server->sessions.items[i],
                     &(Message){MSG_NOTICE, .notice = {notice.reason, notice.message}});
    }
    cJSON_AddNumberToObject(answer, "affected", (double)count);
}

static const TaskType types[] = {
    {"status", report_status, false},
    {"players", list_players, false},
    {"find", find, false},
    {"kick", kick, true},
    {"announce", announce, false},
    {TASK_CLOSE, closing_run_task, true},
    {TASK_CLOSE_LISTED, closing_run_task, true},
    {"catch_up", NULL, true},
};

const TaskType *task_type_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0) return &types[i];
    return NULL;
}
