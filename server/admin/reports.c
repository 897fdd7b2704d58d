#include "server/admin/reports.h"

#include "common/json/writer.h"
#include "server/admin/people.h"
#include "server/lobby/room_list.h"
#include "server/net/connection.h"

bool admin_status(AdminRequest *request) {
    const AdminContext *context = &request->context;
    const Server *server = context->server;
    uint64_t seconds = (server->now_ms - context->started_ms) / 1000,
             bytes = db_size(context->folder);
    cJSON *status = request->result = cJSON_CreateObject();
    cJSON_AddStringToObject(status, "version", FERRY_VERSION);
    cJSON_AddNumberToObject(status, "uptime", (double)seconds);
    cJSON_AddNumberToObject(status, "clients", server->connected);
    cJSON_AddNumberToObject(status, "rooms", (double)rooms_count(server));
    cJSON_AddBoolToObject(status, "storage_healthy", !server->db->is_failing);
    json_add_text_or_null(status, "storage_trouble",
                          server->db->is_failing ? server->db->last_error.message : "");
    cJSON_AddNumberToObject(status, "database_bytes", (double)bytes);
    return true;
}

static void add_room(void *list, const RoomListing *room) {
    const Message *listed = &room->listed;
    cJSON *entry = json_add_object(list);
    cJSON_AddStringToObject(entry, "name", listed->listed_room.name);
    cJSON_AddStringToObject(entry, "scene", listed->listed_room.scene);
    cJSON_AddStringToObject(entry, "mode", mode_name(listed->listed_room.mode));
    cJSON_AddNumberToObject(entry, "players", listed->listed_room.players);
    cJSON_AddNumberToObject(entry, "spectators", listed->listed_room.spectators);
    json_add_text_or_null(entry, "owner", room->owner);
    cJSON_AddBoolToObject(entry, "password", listed->listed_room.has_password);
    cJSON_AddBoolToObject(entry, "locked", room->locked);
    cJSON_AddBoolToObject(entry, "kept", room->keep);
    if (room->is_alone) cJSON_AddTrueToObject(entry, "alone");
}

bool admin_rooms(AdminRequest *request) {
    request->result = cJSON_CreateArray();
    rooms_for_each_listed(request->context.server, add_room, request->result);
    rooms_for_each_alone(request->context.server, add_room, request->result);
    return true;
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

bool admin_players(AdminRequest *request) {
    const Server *server = request->context.server;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        const Member *member = session_public_member(session);
        if (!session_is_present(session)) continue;
        server_apply_mutes(server, session); /* in case it has not logged in since a restart */
        cJSON *entry = json_add_object(request->result);
        cJSON_AddStringToObject(entry, "name", member ? member->name.text : session->name.text);
        cJSON_AddStringToObject(entry, "fingerprint", key_fingerprint(&session->key).text);
        add_connection(entry, session);
        json_add_text_or_null(entry, "room", member ? member->room->saved.name.text : "");
        json_add_text_or_null(entry, "part", member ? part_name(member->part) : "");
        cJSON_AddBoolToObject(entry, "away", !session->sender.send);
        cJSON_AddBoolToObject(entry, "bot", session->bot);
        cJSON_AddBoolToObject(entry, "muted", session->is_muted);
    }
    return true;
}

bool admin_bans(AdminRequest *request) {
    const BanList *all = &request->context.server->bans;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < all->count; i++) {
        const Ban *ban = &all->items[i];
        if (ban->kind != request->ban.kind) continue;
        bool is_address = ban_is_for_address(ban);
        cJSON *entry = json_add_object(request->result);
        json_add_text_or_null(entry, "name", ban->name);
        json_add_text_or_null(entry, "fingerprint", is_address ? "" : ban->subject);
        json_add_text_or_null(entry, "address", is_address ? ban->subject : "");
        cJSON_AddStringToObject(entry, "since", ban->since);
        json_add_text_or_null(entry, "reason", ban->reason_text);
    }
    return true;
}

bool admin_hosts(AdminRequest *request) {
    const HostList *all = &request->context.server->hosts;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < all->count; i++) {
        cJSON *entry = json_add_object(request->result);
        json_add_text_or_null(entry, "name", all->items[i].name);
        cJSON_AddStringToObject(entry, "fingerprint", all->items[i].fingerprint.text);
        cJSON_AddStringToObject(entry, "role", all->items[i].is_teacher ? "teacher" : "host");
        cJSON_AddStringToObject(entry, "since", all->items[i].since);
    }
    return true;
}
