#include "server/admin/commands.h"

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/net/typed_address.h"
#include "common/os/admin_socket.h"
#include "common/os/files.h"
#include "common/text/unicode.h"
#include "server/admin/backup.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/lobby/hosts.h"
#include "server/lobby/rooms.h"
#include "server/lobby/stored_rooms.h"
#include "server/net/connection.h"
#include "server/room/commands/moderation.h"
#include "server/room/members/members.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* One step of a command. It returns false after setting the request's `err`. The command ends with
 * the first step that does not set `next`. */
typedef bool AdminStep(AdminRequest *request);

struct AdminRequest {
    DbJob job; /* first, so that the job can be cast to its request */
    AdminContext context;
    Buffer operand;
    char reason_text[MAX_BAN_REASON + 1];
    cJSON *result;
    Error err;
    bool has_failed, has_db_job, is_released;
    AdminStep *next; /* runs when the database job finishes, or at the next tick if there is none */
    /* What individual commands keep between their steps. */
    Ban ban;
    Host host;
    bool record_existed;
    Backup backup;
};

static void run_step(AdminRequest *request) {
    AdminStep *step = request->next;
    request->next = NULL;
    request->has_failed = !step(request);
}

static void finish_job(DbJob *job) {
    AdminRequest *request = (AdminRequest *)job;
    request->has_db_job = false;
    run_step(request);
    if (request->is_released) admin_request_release(request);
}

/* Runs a job on the database thread, and then `next`. Returns true, for a step to return. */
static bool submit(AdminRequest *request, bool (*run)(DbJob *job, Db *db), bool writes,
                   AdminStep *next) {
    request->job = (DbJob){run, finish_job, .writes = writes};
    request->next = next;
    request->has_db_job = true;
    db_submit(request->context.server->db, &request->job);
    return true;
}

/* Logs a message and makes it the result. Returns true, for a step to return. */
PRINTF_LIKE(2, 3) static bool report(AdminRequest *request, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    log_vline(LOG_INFO, "admin: ", format, arguments);
    va_end(arguments);
    request->result = cJSON_CreateObject();
    cJSON_AddStringToObject(request->result, "message", buffer_text(&message));
    buffer_free(&message);
    return true;
}

static bool check_stored(AdminRequest *request) {
    return request->job.succeeded ||
           error_set(&request->err, REASON_STORAGE,
                     "That was not done. The server could not store it, as %s.",
                     request->job.err.message);
}

/* ---- Finding the player that a name, a fingerprint, its prefix or an address refers to ---- */

enum { MIN_PREFIX = 4, CANDIDATES_LISTED = 10 };

typedef struct {
    AdminRequest *request;
    const char *typed;
    Name name;       /* empty if `typed` is not a valid name */
    bool is_literal; /* `typed` is an address or a whole fingerprint, so names are ignored */
    size_t matches;
    Buffer candidates;
} PlayerSearch;

/* Whether it is connected, or has a place held in a room. */
static bool session_is_present(const Session *session) {
    return session->sender.send || session->member;
}

/* `subject` is a fingerprint or an address. */
static bool session_matches(const Session *session, const char *subject) {
    return session_is_present(session) &&
           (strcmp(session->address, subject) == 0 ||
            strcmp(key_fingerprint(&session->key).text, subject) == 0);
}

static void session_kick(Server *server, Session *session, const Error *err) {
    if (session->member) members_leave(session->member, server->now_ms);
    if (session->sender.send) connection_close(session->sender.context, err);
}

typedef struct {
    char text[MAX_NAME + 64];
} BanLabel;

/* "Ann (1a2b-3c4d)", or else the address or the whole fingerprint. */
static BanLabel ban_label(const Ban *ban) {
    BanLabel label;
    if (ban->name[0])
        snprintf(label.text, sizeof label.text, "%s (%.9s)", ban->name, ban->subject);
    else
        snprintf(label.text, sizeof label.text, "%s", ban->subject);
    return label;
}

/* An IPv6 address may end in /64, which is how the list of bans shows it. */
static bool read_address(const char *typed, NetAddress *address) {
    char host[2 * MAX_ADDRESS_TEXT];
    const char *suffix = strrchr(typed, '/');
    if (!suffix || strcmp(suffix, "/64") != 0) return typed_address_read_numeric(typed, address);
    snprintf(host, sizeof host, "%.*s", (int)(suffix - typed), typed);
    return typed_address_read_numeric(host, address) && address->is_ipv6;
}

static bool is_known_key(const Server *server, const char *fingerprint) {
    for (size_t i = 0; i < server->sessions.count; i++)
        if (strcmp(key_fingerprint(&server->sessions.items[i]->key).text, fingerprint) == 0)
            return true;
    return bans_find(&server->bans, BAN_LOGIN, fingerprint) ||
           bans_find(&server->bans, BAN_CHAT, fingerprint);
}

static PlayerSearch begin_search(AdminRequest *request) {
    PlayerSearch search = {request, .typed = buffer_text(&request->operand), .is_literal = true};
    char *subject = request->ban.subject;
    Fingerprint whole;
    NetAddress address;
    Error err;
    bool is_address = read_address(search.typed, &address);
    /* Eight groups of four digits with colons between them could be either. */
    if (fingerprint_parse(search.typed, &whole) &&
        (!is_address || is_known_key(request->context.server, whole.text)))
        memcpy(subject, whole.text, sizeof whole.text);
    else if (is_address)
        text_copy(subject, sizeof request->ban.subject, ip_limits_key(address).text);
    else
        search.is_literal = false;
    if (!name_parse(bytes_of_text(search.typed), "", &search.name, &err)) search.name = (Name){0};
    return search;
}

static bool is_fingerprint_prefix(const char *typed, const char *fingerprint) {
    size_t digits = 0;
    for (; *(typed += strspn(typed, " :-")); typed++, fingerprint++, digits++) {
        fingerprint += *fingerprint == '-';
        if (!isxdigit((unsigned char)*typed) || tolower((unsigned char)*typed) != *fingerprint)
            return false;
    }
    return digits >= MIN_PREFIX;
}

static bool name_matches(const PlayerSearch *search, const char *text) {
    Name name;
    Error err;
    return search->name.text[0] && name_parse(bytes_of_text(text), "", &name, &err) &&
           name.folded_hash == search->name.folded_hash;
}

/* `alias` is the player's name in their room, where it may have a suffix. */
static void try_candidate(PlayerSearch *search, const char *subject, const char *name,
                          const char *alias) {
    Ban *found = &search->request->ban;
    if (search->is_literal ? strcmp(subject, found->subject) != 0
                           : !name_matches(search, name) && !name_matches(search, alias) &&
                                 !is_fingerprint_prefix(search->typed, subject))
        return;
    /* Several clients may share a key. */
    if (strstr(buffer_text(&search->candidates), subject)) return;
    text_copy(found->subject, sizeof found->subject, subject);
    text_copy(found->name, sizeof found->name, name);
    if (search->matches++ < CANDIDATES_LISTED)
        buffer_printf(&search->candidates, "%s%s %s", search->matches > 1 ? "; " : "", subject,
                      alias[0] ? alias : name);
}

static bool is_unambiguous(PlayerSearch *search) {
    if (search->matches > 1)
        error_set(&search->request->err, REASON_AMBIGUOUS,
                  "\"%s\" fits %zu keys. Give the start of one's fingerprint: %s%s", search->typed,
                  search->matches, buffer_text(&search->candidates),
                  search->matches > CANDIDATES_LISTED ? "; and more" : "");
    buffer_free(&search->candidates);
    return search->matches <= 1;
}

/* Sets the `subject` and `name` of the request's ban from the players who are present. An address
 * or a whole fingerprint is accepted even if it matches nobody. */
static bool find_player(AdminRequest *request) {
    const Server *server = request->context.server;
    PlayerSearch search = begin_search(request);
    for (size_t i = 0; i < server->sessions.count; i++) {
        const Session *session = server->sessions.items[i];
        if (session_is_present(session))
            try_candidate(&search, key_fingerprint(&session->key).text, session->name.text,
                          session->member ? session->member->name.text : "");
    }
    return is_unambiguous(&search) &&
           (search.matches > 0 || search.is_literal ||
            error_set(&request->err, REASON_NO_MATCH,
                      "Nobody here is called \"%s\", or has a fingerprint that begins so. See "
                      "\"players\". For someone who has left, give their address or their whole "
                      "fingerprint, which the log has.",
                      search.typed));
}

/* The same, from the existing bans of the request's kind. */
static bool find_banned_player(AdminRequest *request) {
    const BanList *all = &request->context.server->bans;
    PlayerSearch search = begin_search(request);
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].kind == request->ban.kind)
            try_candidate(&search, all->items[i].subject, all->items[i].name, "");
    const char *kind = request->ban.kind == BAN_LOGIN ? "ban" : "mute";
    return is_unambiguous(&search) &&
           (search.matches > 0 ||
            error_set(&request->err, REASON_NO_MATCH, "No %s fits \"%s\". See \"%ss\".", kind,
                      search.typed, kind));
}

/* ---- Reports. None waits for the database thread, since that may be what is stuck. ---- */

static bool admin_status(AdminRequest *request) {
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

static bool admin_rooms(AdminRequest *request) {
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

static bool admin_players(AdminRequest *request) {
    const Server *server = request->context.server;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        const Member *member = session->member;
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

static bool admin_bans(AdminRequest *request) {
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

/* ---- Actions that leave no lasting rule ---- */

static bool do_nothing(DbJob *job, Db *db) {
    (void)job, (void)db;
    return true;
}

static bool report_storage(AdminRequest *request) {
    cJSON_AddBoolToObject(request->result, "stored", !request->context.server->db->is_failing);
    return true;
}

static bool has_unsaved_changes(const Server *server) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (server->rooms.items[i]->is_closed) return true;
    return server->pending_kicks.dirty ||
           (server->commits.waiting.deleted.count > 0 && server->commits.has_work);
}

/* Players are removed even if the database is failing, but the answer waits to report whether the
 * change was stored. Jobs run in order, so an empty job finishes after the writes before it. */
static bool await_storage(AdminRequest *request) {
    if (!has_unsaved_changes(request->context.server))
        return submit(request, do_nothing, false, report_storage);
    request->next = await_storage;
    return true;
}

static bool admin_kick(AdminRequest *request) {
    Server *server = request->context.server;
    if (!find_player(request)) return false;
    Error err;
    error_set(&err, REASON_KICKED, "The host has kicked you off the server%s%s",
              request->reason_text[0] ? ": " : ".", request->reason_text);
    size_t count = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (!session_matches(session, request->ban.subject)) continue;
        pending_kicks_add(&server->pending_kicks, &session->key, session->client_instance, NULL,
                          &err);
        session_kick(server, session, &err);
        count++;
    }
    if (count == 0)
        return error_set(&request->err, REASON_NO_MATCH, "Nobody here has that key or address.");
    if (request->ban.name[0])
        report(request, "Kicked %s.", ban_label(&request->ban).text);
    else
        report(request, "Kicked %zu at %s.", count, request->ban.subject);
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return await_storage(request);
}

static bool admin_close(AdminRequest *request) {
    Server *server = request->context.server;
    Name name;
    if (!name_parse(buffer_bytes(&request->operand), "A room's name", &name, &request->err))
        return false;
    const RoomSummary *stored = stored_rooms_find(server, name.folded_hash);
    if (stored) {
        report(request, "Closed the room \"%s\", with 0 in it.", room_summary_name(stored).text);
        cJSON_AddNumberToObject(request->result, "affected", 0);
        stored_rooms_close(server, stored);
        return await_storage(request);
    }
    Room *room = rooms_find(server, &name);
    if (!room)
        return error_set(&request->err, REASON_NO_SUCH_ROOM,
                         "There is no room called \"%s\". See \"rooms\".", name.text);
    Error err;
    error_set(&err, REASON_ROOM_CLOSED, "The host has closed the room \"%s\"%s%s",
              room->saved.name.text, request->reason_text[0] ? ": " : ".", request->reason_text);
    report(request, "Closed the room \"%s\", with %zu in it.", room->saved.name.text,
           room->members.count);
    cJSON_AddNumberToObject(request->result, "affected", (double)room->members.count);
    room->is_closed = true;
    while (room->members.count > 0)
        moderation_remove_member(room->members.items[room->members.count - 1], &err,
                                 &server->pending_kicks, server->now_ms);
    return await_storage(request);
}

static bool admin_announce(AdminRequest *request) {
    const Server *server = request->context.server;
    Bytes typed = buffer_bytes(&request->operand);
    if (!text_is_visible(typed) || typed.size > MAX_CHAT)
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "An announcement needs some visible text, of at most %d bytes.", MAX_CHAT);
    Buffer clean = {0};
    text_clean_line(&clean, typed);
    Error notice;
    error_set(&notice, REASON_ANNOUNCEMENT, "The host says: %s", buffer_text(&clean));
    buffer_free(&clean);
    size_t count = 0;
    for (size_t i = 0; i < server->sessions.count; i++) {
        count += server->sessions.items[i]->sender.send != NULL;
        session_send(server->sessions.items[i],
                     &(Message){MSG_NOTICE, .notice = {notice.reason, notice.message}});
    }
    report(request, "Announced to %zu %s.", count, count == 1 ? "client" : "clients");
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return true;
}

static bool remove_record(DbJob *job, Db *db) {
    AdminRequest *request = (AdminRequest *)job;
    return db_remove_record(db, buffer_text(&request->operand), &request->record_existed,
                            &job->err);
}

static bool finish_remove_record(AdminRequest *request) {
    const char *id = buffer_text(&request->operand);
    if (!check_stored(request)) return false;
    if (request->record_existed)
        return report(request, "Removed the record %s and its replay.", id);
    return error_set(
        &request->err, REASON_NO_MATCH,
        "There is no record \"%s\". Give the id of its replay, as ferryctl records shows.", id);
}

static bool admin_remove_record(AdminRequest *request) {
    return submit(request, remove_record, true, finish_remove_record);
}

static bool run_backup_step(DbJob *job, Db *db) {
    AdminRequest *request = (AdminRequest *)job;
    return backup_step(&request->backup, buffer_text(&request->operand), db, &job->err);
}

static bool continue_backup(AdminRequest *request) {
    Backup *backup = &request->backup;
    const char *path = buffer_text(&request->operand);
    /* A released request means that the server is stopping, so nobody waits for the result. */
    if (request->is_released && backup->is_running) backup->error = UV_ECANCELED;
    if (backup->is_running) return submit(request, run_backup_step, false, continue_backup);
    if (backup->error == UV_EEXIST)
        return error_set(&request->err, REASON_STORAGE,
                         "%s is there already, and a backup never overwrites. Choose another name.",
                         file_exists(path) ? path : buffer_text(&backup->temp_path));
    if (backup->error || !request->job.succeeded)
        return error_set(&request->err, REASON_STORAGE, "The server cannot write %s: %s.", path,
                         backup->error ? uv_strerror(backup->error) : request->job.err.message);
    report(request, "Backed up to %s. It includes server.key, so keep it private.", path);
    cJSON_AddStringToObject(request->result, "file", path);
    return true;
}

static bool admin_backup(AdminRequest *request) {
    const char *path = buffer_text(&request->operand);
    if (path[0] != '/')
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "Give the file's whole path, from \"/\".");
    buffer_printf(&request->backup.temp_path, "%s" BACKUP_TEMP_SUFFIX, path);
    if (request->backup.temp_path.failed) return error_out_of_memory(&request->err);
    return submit(request, run_backup_step, false, continue_backup);
}

/* ---- Bans and mutes. Each takes effect, and is confirmed, only once it is stored. ---- */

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

/* Returns how many of the players who are present it affects. */
static size_t enforce(Server *server, const Ban *ban) {
    size_t count = 0;
    Error err;
    ban_error(ban, &err);
    for (size_t i = 0; i < server->sessions.count; i++) {
        Session *session = server->sessions.items[i];
        if (!session_matches(session, ban->subject)) continue;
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

static bool save_ban(DbJob *job, Db *db) {
    return db_save_ban(db, &((AdminRequest *)job)->ban, &job->err);
}

static bool finish_ban(AdminRequest *request) {
    Server *server = request->context.server;
    const Ban *ban = &request->ban;
    if (!check_stored(request)) return false;
    drop_from_list(&server->bans, ban);
    if (!LIST_PUSH(server->bans, *ban)) return error_out_of_memory(&request->err);
    size_t count = enforce(server, ban);
    const char *verb = ban->kind == BAN_LOGIN ? "banned" : "muted";
    if (ban_is_for_address(ban))
        report(request, "The address %s is %s, with %zu here from it.", ban->subject, verb, count);
    else
        report(request, "%s is %s.", ban_label(ban).text, verb);
    cJSON_AddNumberToObject(request->result, "affected", (double)count);
    return true;
}

static bool admin_ban(AdminRequest *request) {
    const BanList *all = &request->context.server->bans;
    Ban *ban = &request->ban;
    if (!find_player(request)) return false;
    const Ban *earlier = bans_find(all, ban->kind, ban->subject);
    if (!earlier && all->count >= MAX_BANS)
        return error_set(&request->err, REASON_NOT_ALLOWED,
                         "There are already %d bans and mutes. Lift some first.", MAX_BANS);
    if (earlier && !ban->name[0]) memcpy(ban->name, earlier->name, sizeof earlier->name);
    memcpy(ban->reason_text, request->reason_text, sizeof request->reason_text);
    os_timestamp(ban->since, sizeof ban->since);
    return submit(request, save_ban, true, finish_ban);
}

static bool delete_ban(DbJob *job, Db *db) {
    return db_delete_ban(db, &((AdminRequest *)job)->ban, &job->err);
}

static bool finish_unban(AdminRequest *request) {
    const Ban *ban = &request->ban;
    if (!check_stored(request)) return false;
    drop_from_list(&request->context.server->bans, ban);
    if (ban->kind == BAN_CHAT) enforce(request->context.server, ban);
    return report(request, "The %s of %s is lifted.", ban->kind == BAN_LOGIN ? "ban" : "mute",
                  ban_label(ban).text);
}

static bool admin_unban(AdminRequest *request) {
    return find_banned_player(request) && submit(request, delete_ban, true, finish_unban);
}

/* ---- The host's own keys. A change takes effect only once it is stored. ---- */

static bool admin_hosts(AdminRequest *request) {
    const HostList *all = &request->context.server->hosts;
    request->result = cJSON_CreateArray();
    for (size_t i = 0; i < all->count; i++) {
        cJSON *entry = json_add_object(request->result);
        json_add_text_or_null(entry, "name", all->items[i].name);
        cJSON_AddStringToObject(entry, "fingerprint", all->items[i].fingerprint.text);
        cJSON_AddStringToObject(entry, "since", all->items[i].since);
    }
    return true;
}

static bool save_host(DbJob *job, Db *db) {
    return db_save_host(db, &((AdminRequest *)job)->host, &job->err);
}

static bool finish_add_host(AdminRequest *request) {
    Server *server = request->context.server;
    if (!check_stored(request)) return false;
    if (!hosts_add(server, &request->host)) return error_out_of_memory(&request->err);
    return report(request, "%s is a host, and may make rooms.%s", ban_label(&request->ban).text,
                  server->settings->only_host_makes_rooms
                      ? ""
                      : " So may everyone else, until you set new_rooms to host.");
}

static bool admin_add_host(AdminRequest *request) {
    const Ban *found = &request->ban;
    Host *host = &request->host;
    if (!find_player(request)) return false;
    if (!fingerprint_parse(found->subject, &host->fingerprint))
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "An address cannot be a host, since others may share it. Give a name or "
                         "a fingerprint. See \"players\".");
    const Host *earlier = hosts_find(request->context.server, &host->fingerprint);
    text_copy(host->name, sizeof host->name,
              earlier && !found->name[0] ? earlier->name : found->name);
    os_timestamp(host->since, sizeof host->since);
    return submit(request, save_host, true, finish_add_host);
}

static bool delete_host(DbJob *job, Db *db) {
    return db_delete_host(db, &((AdminRequest *)job)->host, &job->err);
}

static bool finish_remove_host(AdminRequest *request) {
    if (!check_stored(request)) return false;
    hosts_remove(request->context.server, &request->host);
    return report(request, "%s is no longer a host.", ban_label(&request->ban).text);
}

static bool admin_remove_host(AdminRequest *request) {
    const HostList *all = &request->context.server->hosts;
    PlayerSearch search = begin_search(request);
    for (size_t i = 0; i < all->count; i++)
        try_candidate(&search, all->items[i].fingerprint.text, all->items[i].name, "");
    if (!is_unambiguous(&search)) return false;
    if (search.matches == 0 || !fingerprint_parse(request->ban.subject, &request->host.fingerprint))
        return error_set(&request->err, REASON_NO_MATCH, "No host fits \"%s\". See \"hosts\".",
                         search.typed);
    return submit(request, delete_host, true, finish_remove_host);
}

/* ---- Parsing requests and writing answers ---- */

typedef struct {
    const char *name;
    AdminStep *begin;
    const char *operand, *extra; /* the JSON keys that it takes */
    BanKind kind;
} Command;

static const Command commands[] = {
    {"status", .begin = admin_status},
    {"rooms", .begin = admin_rooms},
    {"players", .begin = admin_players},
    {"bans", admin_bans, .kind = BAN_LOGIN},
    {"mutes", admin_bans, .kind = BAN_CHAT},
    {"kick", admin_kick, "who", .extra = "reason"},
    {"mute", admin_ban, "who", "reason", BAN_CHAT},
    {"unmute", admin_unban, "who", .kind = BAN_CHAT},
    {"ban", admin_ban, "who", "reason", BAN_LOGIN},
    {"unban", admin_unban, "who", .kind = BAN_LOGIN},
    {"hosts", .begin = admin_hosts},
    {"add-host", admin_add_host, .operand = "who"},
    {"remove-host", admin_remove_host, .operand = "who"},
    {"close", admin_close, "room", .extra = "reason"},
    {"announce", admin_announce, .operand = "text"},
    {"remove-record", admin_remove_record, .operand = "id"},
    {"backup", admin_backup, .operand = "file"},
};

static const Command *read_command(AdminRequest *request, const JsonValue *json) {
    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) names[i] = commands[i].name;
    JsonValue verb = json_field(json, "do"), reason = json_field(json, "reason");
    json_require(&verb, "a command such as \"status\"");
    uint32_t index = json_choice(&verb, names, COUNT_OF(commands));
    if (index == COUNT_OF(commands)) return NULL;
    const Command *command = &commands[index];
    request->ban.kind = command->kind;
    json_object(json, (const char *[]){"version", "do", command->operand, command->extra, NULL});
    json_text(&reason, request->reason_text, sizeof request->reason_text);
    if (!command->operand) return command;
    JsonValue operand = json_field(json, command->operand);
    buffer_append_text(&request->operand, cJSON_GetStringValue(operand.node));
    if (request->operand.size == 0) json_unexpected(&operand, "some text");
    return command;
}

static bool check_version(AdminRequest *request, const JsonValue *json) {
    JsonValue version = json_field(json, "version");
    return json_uint(&version, 1, UINT32_MAX, 0) == ADMIN_VERSION ||
           error_set(&request->err, REASON_VERSION,
                     "This server, Ferry %s, takes commands with \"version\":%d. Use the ferryctl "
                     "that came with it.",
                     FERRY_VERSION, ADMIN_VERSION);
}

/* Returns NULL after setting the request's `err`. */
static const Command *read_line(AdminRequest *request, Bytes line) {
    ErrorList errors = {0};
    cJSON *tree = json_parse(line, &errors);
    JsonValue json = json_root(tree, &errors);
    const Command *command =
        tree && check_version(request, &json) ? read_command(request, &json) : NULL;
    if (errors.count > 0) {
        char first[MAX_SENTENCE];
        error_list_first(&errors, first, sizeof first);
        error_set(&request->err, REASON_BAD_COMMAND, "%s", first);
        command = NULL;
    }
    buffer_free(&errors.lines);
    cJSON_Delete(tree);
    return command;
}

AdminRequest *admin_request_create(AdminContext context, Bytes line) {
    AdminRequest *request = calloc(1, sizeof *request);
    if (!request) return NULL;
    request->context = context;
    const Command *command = read_line(request, line);
    request->next = command ? command->begin : NULL;
    request->has_failed = !command;
    return request;
}

static cJSON *new_answer(bool is_ok) {
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "version", ADMIN_VERSION);
    cJSON_AddBoolToObject(answer, "ok", is_ok);
    return answer;
}

static void write_answer(cJSON *tree, Buffer *line) {
    json_write_compact(line, tree);
    buffer_append_byte(line, '\n');
    cJSON_Delete(tree);
}

void admin_write_error(const Error *err, Buffer *answer) {
    cJSON *tree = new_answer(false);
    cJSON_AddStringToObject(tree, "reason", err->reason);
    cJSON_AddStringToObject(tree, "message", err->message);
    write_answer(tree, answer);
}

bool admin_request_poll(AdminRequest *request, Buffer *answer) {
    if (request->next && !request->has_db_job) run_step(request);
    if (request->next) return false;
    if (request->has_failed) {
        admin_write_error(&request->err, answer);
        return true;
    }
    cJSON *tree = new_answer(true);
    cJSON_AddItemReferenceToObject(tree, "result", request->result);
    write_answer(tree, answer);
    return true;
}

void admin_request_release(AdminRequest *request) {
    request->is_released = true;
    if (request->has_db_job) return;
    cJSON_Delete(request->result);
    buffer_free(&request->operand);
    buffer_free(&request->backup.temp_path);
    free(request);
}
