/* The commands that only look. None waits for the disk's thread, which may be what is wrong. */
#include "common/json/writer.h"
#include "server/admin/commands.h"
#include "server/admin/find_player.h"
#include "server/lobby/rooms.h"

static void add_text_or_null(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text[0] ? cJSON_CreateString(text) : cJSON_CreateNull());
}

bool admin_status(AdminRequest *request) {
    const AdminContext *context = &request->context;
    const Server *server = context->server;
    uint32_t rooms = 0;
    for (size_t i = 0; i < server->rooms.count; i++)
        rooms += rooms_is_listed(server, server->rooms.items[i]);
    uint64_t seconds = (server->now_ms - context->started_ms) / 1000,
             bytes = db_size(context->folder);
    cJSON *status = request->result = cJSON_CreateObject();
    cJSON_AddStringToObject(status, "version", FERRY_VERSION);
    cJSON_AddNumberToObject(status, "uptime", (double)seconds);
    cJSON_AddNumberToObject(status, "clients", server->connected);
    cJSON_AddNumberToObject(status, "rooms", rooms);
    cJSON_AddBoolToObject(status, "storage_healthy", !server->db->is_failing);
    add_text_or_null(status, "storage_trouble",
                     server->db->is_failing ? server->db->last_error.message : "");
    cJSON_AddNumberToObject(status, "database_bytes", (double)bytes);
    return true;
}

bool admin_rooms(AdminRequest *request) {
    const Server *server = request->context.server;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        if (!rooms_is_listed(server, room)) continue;
        cJSON *entry = json_add_object(request->result);
        cJSON_AddStringToObject(entry, "name", room->saved.name.text);
        cJSON_AddStringToObject(entry, "scene", room->saved.scene->id);
        cJSON_AddStringToObject(entry, "mode", mode_name(room_mode(room)));
        cJSON_AddNumberToObject(entry, "players", room_count_players(room));
        cJSON_AddNumberToObject(entry, "spectators", room_count_spectators(room));
        add_text_or_null(entry, "owner", room->owner ? room->owner->name.text : "");
        cJSON_AddBoolToObject(entry, "password", room->saved.has_password);
        cJSON_AddBoolToObject(entry, "locked", room->saved.policy.locked);
        cJSON_AddBoolToObject(entry, "kept", room->saved.policy.keep);
    }
    return true;
}

bool admin_players(AdminRequest *request) {
    const Server *server = request->context.server;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        const Member *member = session->member;
        if (!session_is_present(session)) continue;
        server_apply_mutes(server, session); /* it may not have logged in since a restart */
        cJSON *entry = json_add_object(request->result);
        cJSON_AddStringToObject(entry, "name", member ? member->name.text : session->name.text);
        cJSON_AddStringToObject(entry, "fingerprint", key_fingerprint(&session->key).text);
        add_text_or_null(entry, "address", session->address);
        add_text_or_null(entry, "room", member ? member->room->saved.name.text : "");
        add_text_or_null(entry, "part", member ? part_name(member->part) : "");
        cJSON_AddBoolToObject(entry, "away", !session->sender.send);
        cJSON_AddBoolToObject(entry, "bot", session->bot);
        cJSON_AddBoolToObject(entry, "muted", session->is_muted);
    }
    return true;
}

static bool list_bans(AdminRequest *request, BanKind kind) {
    const BanList *all = &request->context.server->bans;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < all->count; i++) {
        const Ban *ban = &all->items[i];
        if (ban->kind != kind) continue;
        bool is_address = ban_is_for_address(ban);
        cJSON *entry = json_add_object(request->result);
        add_text_or_null(entry, "name", ban->name);
        add_text_or_null(entry, "fingerprint", is_address ? "" : ban->subject);
        add_text_or_null(entry, "address", is_address ? ban->subject : "");
        cJSON_AddStringToObject(entry, "since", ban->since);
        add_text_or_null(entry, "reason", ban->reason_text);
    }
    return true;
}

bool admin_bans(AdminRequest *request) {
    return list_bans(request, BAN_LOGIN);
}

bool admin_mutes(AdminRequest *request) {
    return list_bans(request, BAN_CHAT);
}
