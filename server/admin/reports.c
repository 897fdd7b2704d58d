#include "server/admin/reports.h"

#include "common/json/parse.h"
#include "common/json/writer.h"
#include "server/admin/nodes.h"
#include "server/fleet/directory.h"
#include "server/lobby/room_list.h"

#include <string.h>

/* ---- The state of the server ---- */

/* Appends this node's trouble, or else that of the first other node that has any. */
static void write_storage_trouble(const AdminRequest *request, Buffer *out) {
    const cJSON *answers = request->question.answers, *answer;
    cJSON_ArrayForEach(answer, answers) {
        buffer_append_text(out, json_text_of(answer, "storage_trouble"));
        if (out->size == 0) continue;
        if (answer != answers->child)
            buffer_printf(out, " (node %s)", json_text_of(answer, "node"));
        return;
    }
    buffer_append_text(out, request->question.err.message);
}

static bool report_status(AdminRequest *request) {
    const AdminContext *context = &request->context;
    uint64_t seconds = (context->server->now_ms - context->started_ms) / 1000;
    Buffer trouble = {0};
    write_storage_trouble(request, &trouble);
    cJSON *status = request->result = cJSON_CreateObject();
    cJSON_AddStringToObject(status, "version", FERRY_VERSION);
    cJSON_AddNumberToObject(status, "uptime", (double)seconds);
    if (fleet_is_on(&context->server->fleet))
        cJSON_AddNumberToObject(status, "nodes", cJSON_GetArraySize(request->question.answers));
    cJSON_AddNumberToObject(status, "clients", (double)admin_sum_answers(request, "clients"));
    cJSON_AddNumberToObject(status, "rooms", (double)request->size.rooms);
    cJSON_AddBoolToObject(status, "storage_healthy", trouble.size == 0);
    json_add_text_or_null(status, "storage_trouble", buffer_text(&trouble));
    cJSON_AddNumberToObject(status, "database_bytes", (double)request->size.bytes);
    buffer_free(&trouble);
    return true;
}

static bool measure_fleet(DbJob *job, Db *db) {
    return db_measure_fleet(db, &((AdminRequest *)job)->size, &job->err);
}

static bool report_measured_status(AdminRequest *request) {
    return request->job.succeeded
               ? report_status(request)
               : error_set(&request->err, REASON_STORAGE, "The database cannot be read, as %s.",
                           request->job.err.message);
}

static bool measure_storage(AdminRequest *request) {
    const Server *server = request->context.server;
    if (!fleet_is_on(&server->fleet))
        request->size = (FleetSize){db_size(request->context.folder), rooms_count(server)};
    else if (request->question.err.reason[0])
        request->size.rooms = admin_sum_answers(request, "rooms");
    else
        return admin_submit(request, measure_fleet, false, report_measured_status);
    return report_status(request);
}

bool admin_status(AdminRequest *request) {
    return admin_ask_nodes(request, "status", "", measure_storage);
}

/* ---- Nodes ---- */

static cJSON *take_lowest_address(cJSON *answers) {
    cJSON *lowest = answers->child, *answer;
    cJSON_ArrayForEach(answer, answers) {
        if (strcmp(json_text_of(answer, "node"), json_text_of(lowest, "node")) < 0) lowest = answer;
    }
    return cJSON_DetachItemViaPointer(answers, lowest);
}

/* The list is in the order of the addresses, so that every node gives the same one. It is built
 * from the front, because Debian 12's cJSON cannot insert into the middle of a list. */
static bool report_nodes(AdminRequest *request) {
    request->result = cJSON_CreateArray();
    for (cJSON *answer; (answer = take_lowest_address(request->question.answers));) {
        cJSON *entry = json_add_object(request->result);
        cJSON_AddStringToObject(entry, "address", json_text_of(answer, "node"));
        cJSON_AddItemToObject(entry, "clients", cJSON_DetachItemFromObject(answer, "clients"));
        cJSON_AddItemToObject(entry, "rooms", cJSON_DetachItemFromObject(answer, "rooms"));
        cJSON_Delete(answer);
    }
    return true;
}

bool admin_nodes(AdminRequest *request) {
    return admin_ask_nodes(request, "status", "", report_nodes);
}

/* ---- Rooms ---- */

static void add_room(void *context, const RoomListing *room) {
    const AdminRequest *request = context;
    const Message *listed = &room->listed;
    cJSON *entry = json_add_object(request->result);
    cJSON_AddStringToObject(entry, "name", listed->listed_room.name);
    cJSON_AddStringToObject(entry, "scene", listed->listed_room.scene);
    cJSON_AddStringToObject(entry, "mode", mode_name(listed->listed_room.mode));
    cJSON_AddNumberToObject(entry, "players", listed->listed_room.players);
    cJSON_AddNumberToObject(entry, "spectators", listed->listed_room.spectators);
    json_add_text_or_null(entry, "owner", room->owner);
    json_add_text_or_null(entry, "node", room->node ? room->node : "");
    cJSON_AddBoolToObject(entry, "password", listed->listed_room.has_password);
    cJSON_AddBoolToObject(entry, "locked", room->locked);
    cJSON_AddBoolToObject(entry, "kept", room->keep);
    if (room->is_alone) cJSON_AddTrueToObject(entry, "alone");
}

/* Adds the named rooms, and then the games that are played alone. */
static bool add_rooms(AdminRequest *request) {
    Server *server = request->context.server;
    bool is_alone = request->has_named_rooms;
    if (!directory_is_fresh(&server->fleet, is_alone)) {
        request->next = add_rooms;
        return true;
    }
    if (server->fleet.directories[is_alone].has_failed)
        return error_set(&request->err, REASON_STORAGE,
                         "The fleet's rooms cannot be read from the database. See \"status\".");
    (is_alone ? rooms_for_each_alone : rooms_for_each_listed)(server, add_room, request);
    request->has_named_rooms = true;
    return is_alone || add_rooms(request);
}

bool admin_rooms(AdminRequest *request) {
    if (!directory_expire(&request->context.server->fleet)) {
        request->next = admin_rooms;
        return true;
    }
    request->result = cJSON_CreateArray();
    return add_rooms(request);
}

/* ---- People ---- */

static bool report_players(AdminRequest *request) {
    request->result = cJSON_CreateArray();
    const cJSON *answer;
    cJSON_ArrayForEach(answer, request->question.answers) {
        cJSON *people = cJSON_GetObjectItemCaseSensitive(answer, "people");
        while (people && people->child)
            cJSON_AddItemToArray(request->result,
                                 cJSON_DetachItemViaPointer(people, people->child));
    }
    return true;
}

bool admin_players(AdminRequest *request) {
    return admin_ask_nodes(request, "players", "", report_players);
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
