/* The commands that only look. None waits for the disk's thread, which may be what is wrong. */
#include "common/json/writer.h"
#include "server/admin/commands.h"
#include "server/admin/find_player.h"
#include "server/db/open.h"
#include "server/lobby/rooms.h"
#include "server/room/members.h"

static void add_text_or_null(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text[0] ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static uint64_t size_of(const char *folder, const char *file) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, file);
    uv_fs_t request;
    uint64_t size =
        uv_fs_stat(NULL, &request, buffer_text(&path), NULL) == 0 ? request.statbuf.st_size : 0;
    uv_fs_req_cleanup(&request);
    buffer_free(&path);
    return size;
}

bool admin_status(Call *call) {
    const Office *office = &call->office;
    const Lobby *lobby = office->lobby;
    uint32_t rooms = 0;
    for (size_t i = 0; i < lobby->rooms.count; i++)
        rooms += directory_shows(lobby, lobby->rooms.items[i]);
    uint64_t seconds = (lobby->now_ms - office->started_ms) / 1000,
             bytes = size_of(office->folder, DATABASE_FILE) +
                     size_of(office->folder, DATABASE_FILE "-wal");
    cJSON *status = call->result = cJSON_CreateObject();
    cJSON_AddStringToObject(status, "version", FERRY_VERSION);
    cJSON_AddNumberToObject(status, "uptime", (double)seconds);
    cJSON_AddNumberToObject(status, "clients", lobby->connected);
    cJSON_AddNumberToObject(status, "rooms", rooms);
    cJSON_AddBoolToObject(status, "storage_healthy", !lobby->disk->is_failing);
    add_text_or_null(status, "storage_trouble",
                     lobby->disk->is_failing ? lobby->disk->trouble.message : "");
    cJSON_AddNumberToObject(status, "database_bytes", (double)bytes);
    return true;
}

bool admin_rooms(Call *call) {
    const Lobby *lobby = call->office.lobby;
    call->result = cJSON_CreateArray();
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        const Room *room = lobby->rooms.items[i];
        if (!directory_shows(lobby, room)) continue;
        cJSON *entry = json_add_object(call->result);
        cJSON_AddStringToObject(entry, "name", room->name.text);
        cJSON_AddStringToObject(entry, "scene", room->scene->id);
        cJSON_AddStringToObject(entry, "mode", mode_name(room->mode));
        cJSON_AddNumberToObject(entry, "players", roster_players(room));
        cJSON_AddNumberToObject(entry, "spectators", roster_spectators(room));
        add_text_or_null(entry, "owner", room->owner ? room->owner->name.text : "");
        cJSON_AddBoolToObject(entry, "password", room->has_password);
        cJSON_AddBoolToObject(entry, "locked", room->policy.locked);
        cJSON_AddBoolToObject(entry, "kept", room->policy.keep);
    }
    return true;
}

bool admin_players(Call *call) {
    const Lobby *lobby = call->office.lobby;
    call->result = cJSON_CreateArray();
    for (size_t i = 0; i < lobby->sessions.count; i++) {
        Session *session = lobby->sessions.items[i];
        const Member *member = session->member;
        if (!session_is_here(session)) continue;
        lobby_apply_mutes(lobby, session); /* it may not have logged in since a restart */
        cJSON *entry = json_add_object(call->result);
        cJSON_AddStringToObject(entry, "name", member ? member->name.text : session->name.text);
        cJSON_AddStringToObject(entry, "fingerprint", key_fingerprint(&session->key).text);
        add_text_or_null(entry, "address", session->address);
        add_text_or_null(entry, "room", member ? member->room->name.text : "");
        add_text_or_null(entry, "part", member ? part_name(member->part) : "");
        cJSON_AddBoolToObject(entry, "away", !session->outlet.send);
        cJSON_AddBoolToObject(entry, "bot", session->bot);
        cJSON_AddBoolToObject(entry, "muted", session->is_muted);
    }
    return true;
}

static bool list_sanctions(Call *call, SanctionKind kind) {
    const Sanctions *all = &call->office.lobby->sanctions;
    call->result = cJSON_CreateArray();
    for (size_t i = 0; i < all->count; i++) {
        const Sanction *sanction = &all->items[i];
        if (sanction->kind != kind) continue;
        bool is_address = sanction_is_of_address(sanction);
        cJSON *entry = json_add_object(call->result);
        add_text_or_null(entry, "name", sanction->name);
        add_text_or_null(entry, "fingerprint", is_address ? "" : sanction->subject);
        add_text_or_null(entry, "address", is_address ? sanction->subject : "");
        cJSON_AddStringToObject(entry, "since", sanction->since);
        add_text_or_null(entry, "reason", sanction->grounds);
    }
    return true;
}

bool admin_bans(Call *call) {
    return list_sanctions(call, SANCTION_BAN);
}

bool admin_mutes(Call *call) {
    return list_sanctions(call, SANCTION_MUTE);
}
