#include "server/storage.h"

#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/data_folder.h"
#include "server/fleet/claims.h"
#include "server/fleet/lease.h"
#include "server/lobby/rooms.h"
#include "server/lobby/stored_rooms.h"
#include "server/node.h"
#include "server/store/room_image.h"

#include <stdlib.h>

/* ---- Commits ---- */

static bool write_group(DbJob *job, Db *db) {
    Server *server = ((Storage *)job)->server;
    commit_group_finish_images(&server->commits.writing);
    return db_commit_rooms(db, &server->commits.writing, &server->leaderboards.open,
                           &default_retention, &job->err);
}

static void finish_group(DbJob *job) {
    Server *server = ((Storage *)job)->server;
    const CommitGroup *group = &server->commits.writing;
    for (size_t i = 0; i < group->commits.count; i++)
        if (group->commits.items[i].fence.number == FENCE_LOST)
            claims_mark_lost(&server->fleet, group->commits.items[i].fence.claim);
    commit_queue_finish(&server->commits, job->succeeded ? NULL : job->err.message);
}

/* The only deletion that has no claim is that of a game whose summary is damaged. */
static void set_fences(const Fleet *fleet, CommitGroup *group) {
    for (size_t i = 0; i < group->commits.count; i++) {
        Fence *fence = &group->commits.items[i].fence;
        *fence = claims_fence(fleet, fence->claim);
        if (fence->number == FENCE_UNCHECKED) fence->number = FENCE_LOST;
    }
    for (size_t i = 0; i < group->deleted.count; i++)
        group->deleted.items[i].fence = claims_fence(fleet, group->deleted.items[i].claim);
}

static void submit_group(void *context) {
    Storage *storage = context;
    Server *server = storage->server;
    if (fleet_is_on(&server->fleet)) set_fences(&server->fleet, &server->commits.writing);
    db_submit(&storage->worker, &storage->job);
}

/* ---- Loading a room. It is decoded on the thread pool, so that commits do not wait. ---- */

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to LoadJob */
    uv_work_t work;
    Storage *storage;
    RoomLoad *load;
} LoadJob;

static void fail_load(RoomLoad *load, const char *clause) {
    load->status = LOAD_FAILED;
    error_set(&load->err, REASON_STORAGE, "%s", clause);
    load->finish(load->context, load);
}

static bool read_room(DbJob *job, Db *db) {
    db_read_room(db, ((LoadJob *)job)->load);
    return true;
}

static void decode_room(uv_work_t *work) {
    os_lower_thread_priority();
    room_load_decode(((LoadJob *)work->data)->load);
}

static void finish_decoding(uv_work_t *work, int status) {
    (void)status;
    LoadJob *job = work->data;
    job->load->finish(job->load->context, job->load);
    /* Rooms that have been taken over do not wait for the next tick to have their turn. */
    if (job->storage->has_joined_fleet) rooms_load_occupied(job->storage->server);
    free(job);
}

static void finish_reading(DbJob *finished) {
    LoadJob *job = (LoadJob *)finished;
    uv_loop_t *uv = job->storage->uv;
    job->work.data = job;
    if (uv && uv_queue_work(uv, &job->work, decode_room, finish_decoding) == 0) return;
    fail_load(job->load, "it is stopping");
    free(job);
}

static void load_room(void *context, RoomLoad *load) {
    Storage *storage = context;
    LoadJob *job = malloc(sizeof *job);
    if (!job) {
        fail_load(load, OUT_OF_MEMORY);
        return;
    }
    *job =
        (LoadJob){{.run = read_room, .finish = finish_reading}, .storage = storage, .load = load};
    db_submit(&storage->worker, &job->job);
}

/* ---- Results ---- */

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to ResultJob */
    ResultRequest *request;
} ResultJob;

static bool run_result_request(DbJob *job, Db *db) {
    return db_request_results(db, ((ResultJob *)job)->request, &job->err);
}

static void finish_result_request(DbJob *job) {
    ResultRequest *request = ((ResultJob *)job)->request;
    if (!job->succeeded) request->err = job->err;
    free(job);
    request->finish(request);
}

static void request_results(void *context, ResultRequest *request) {
    ResultJob *job = malloc(sizeof *job);
    if (!job) {
        error_set(&request->err, REASON_STORAGE, OUT_OF_MEMORY);
        request->finish(request);
        return;
    }
    *job = (ResultJob){{.run = run_result_request, .finish = finish_result_request}, request};
    db_submit(&((Storage *)context)->worker, &job->job);
}

/* ---- Checking the stored rooms ---- */

static bool check_rooms(DbJob *job, Db *db) {
    RoomCheck *check = &((RoomChecker *)job)->check;
    bool is_checked = db_check_rooms(db, check, &job->err);
    if (!check->has_more) os_release_free_memory();
    return is_checked;
}

static void finish_check(DbJob *job) {
    RoomChecker *checker = (RoomChecker *)job;
    Storage *storage = checker->storage;
    const NameList *damaged = &checker->check.damaged;
    for (size_t i = 0; i < damaged->count; i++)
        if (stored_rooms_find(storage->server, damaged->items[i].folded_hash))
            stored_rooms_set_aside(storage->server, &damaged->items[i]);
    checker->check.damaged.count = 0;
    if (!job->succeeded)
        log_line(LOG_ERROR, "not every stored room can be read, as %s", job->err.message);
    else if (checker->check.has_more && storage->uv)
        db_submit(&storage->worker, job);
}

/* ---- Starting and stopping ---- */

static void decode_with_shared_scene(const Server *server, RoomLoad *load) {
    Scene *equal = server_find_equal_scene(server, buffer_bytes(&load->scene_file),
                                           room_image_revision(buffer_bytes(&load->stored.image)));
    if (equal) load->stored.scene = scene_retain(equal);
    room_load_decode(load);
}

/* Loads a room that had members, so that their seats are held. One that cannot be read just now
 * stays stored. Returns false if memory runs out. */
static bool recover_room(Server *server, Db *db, RoomSummary *summary) {
    RoomLoad load = {.name = room_summary_name(summary)};
    db_read_room(db, &load);
    decode_with_shared_scene(server, &load);
    bool is_recovered = true;
    if (load.status == LOAD_FAILED) {
        is_recovered = server_recover_stored_room(server, summary);
    } else if (load.status == LOAD_DAMAGED) {
        stored_rooms_set_aside(server, &load.name);
    } else {
        load.stored.summary = *summary;
        *summary = (RoomSummary){0};
        is_recovered = server_recover_room(server, &load);
    }
    room_load_free(&load);
    return is_recovered;
}

/* The same for a class's game, so that a command that is sent again takes effect once. One that
 * cannot be read is left for its pupil's next join. */
static bool recover_class_game(Server *server, Db *db, WorkId id) {
    RoomLoad load = {0};
    bool is_read =
        db_read_class_game(db, id, &load, &(bool){0}, &(Error){0}) && load.stored.image.size > 0;
    if (is_read) decode_with_shared_scene(server, &load);
    bool is_recovered =
        !is_read || load.status != LOAD_SUCCEEDED || server_recover_room(server, &load);
    room_load_free(&load);
    return is_recovered;
}

static bool recover_rooms(Server *server, Db *db, DbContents *contents) {
    for (size_t i = 0; i < contents->damaged_rooms.count; i++)
        stored_rooms_set_aside(server, &contents->damaged_rooms.items[i]);
    for (size_t i = 0; i < contents->rooms.count; i++) {
        IndexedRoom *room = &contents->rooms.items[i];
        if (!(room->is_occupied ? recover_room(server, db, &room->summary)
                                : server_recover_stored_room(server, &room->summary)))
            return false;
    }
    size_t count =
        server->settings->keep_rooms ? server->rooms.count + server->stored.rooms.count : 0;
    if (count > 0) log_line(LOG_INFO, "%zu %s back", count, count == 1 ? "room is" : "rooms are");
    for (size_t i = 0; i < contents->occupied_work.count; i++)
        if (!recover_class_game(server, db, contents->occupied_work.items[i])) return false;
    return true;
}

static bool recover_server(Server *server, Db *db, DbContents *contents) {
    server->bans = contents->bans;
    server->hosts = contents->hosts;
    server->pending_kicks.all = contents->pending_kicks;
    server->commits.result_usage = contents->result_usage;
    contents->bans = (BanList){0};
    contents->hosts = (HostList){0};
    contents->pending_kicks = (PendingKickList){0};
    contents->result_usage = (ResultUsage){0};
    server_set_uptime(server, contents->uptime_s);
    return recover_rooms(server, db, contents);
}

/* A lease or a claim that a crash of the database undoes is only lost, so those writes need not
 * wait for the disk. */
static DbServerDef server_def(const Server *server, const ConnectionName *name, bool is_async) {
    return (DbServerDef){server->settings->database, name->text, server->settings->lease_ms,
                         is_async};
}

static Db *open_database(Storage *storage, const char *folder, Error *err) {
    const Settings *settings = storage->server->settings;
    bool is_shared = settings->database[0];
    if (is_shared) node_init(storage->server);
    ConnectionName name = db_connection_name(storage->server->fleet.node_id);
    DbServerDef def = server_def(storage->server, &name, false);
    DbContents contents;
    Db *db = is_shared ? db_open_server(&def, data_folder_has_database(folder) ? folder : NULL,
                                        &contents, err)
                       : db_open(folder, &contents, err);
    storage->keys = contents.server_key.keys;
    bool is_ready = db &&
                    (is_shared || data_folder_load_keys(folder, db, &contents.server_key,
                                                        &storage->keys, err)) &&
                    (recover_server(storage->server, db, &contents) || error_out_of_memory(err));
    if (db && !is_ready) {
        db_close(db);
        db = NULL;
    }
    db_contents_free(&contents);
    return db;
}

bool storage_open(Storage *storage, Server *server, const char *folder, Error *err) {
    *storage =
        (Storage){.job = {write_group, finish_group, .writes = true},
                  .checker = {{.run = check_rooms, .finish = finish_check}, .storage = storage},
                  .server = server};
    if (server->settings->database[0] ? !data_folder_lock(folder, &storage->lock, err)
                                      : !data_folder_open(folder, &storage->lock, err))
        return false;
    Db *db = open_database(storage, folder, err);
    if (!db || !db_worker_start(&storage->worker, db, err)) {
        os_unlock_folder(storage->lock);
        return false;
    }
    server->db = server->leaderboards.db = server->classes.db = &storage->worker;
    server->commits.write = submit_group;
    server->commits.write_context = storage;
    server->store = (Store){load_room, request_results, storage};
    return true;
}

bool storage_join_fleet(Storage *storage, Error *err) {
    Server *server = storage->server;
    ConnectionName name = db_connection_name(server->fleet.node_id);
    DbServerDef def = server_def(server, &name, true);
    Db *db = db_connect(&def, err);
    if (!db) return false;
    TakenClaims inherited = {0};
    bool has_joined = lease_begin(&server->fleet, db, &inherited, err) &&
                      (recover_rooms(server, db, &inherited.contents) || error_out_of_memory(err));
    taken_claims_free(&inherited);
    stored_rooms_sweep(server); /* before their claims are released */
    if (!has_joined) db_close(db);
    storage->has_joined_fleet = has_joined && db_worker_start(&server->fleet.db, db, err);
    return storage->has_joined_fleet;
}

void storage_start(Storage *storage, uv_loop_t *uv) {
    storage->uv = storage->server->classes.uv = uv;
    if (storage->server->stored.rooms.count > 0 && !storage->has_joined_fleet)
        db_submit(&storage->worker, &storage->checker.job);
}

void storage_stop(Storage *storage) {
    storage->uv = storage->server->classes.uv = NULL;
}

void storage_close(Storage *storage) {
    if (storage->has_joined_fleet) {
        db_interrupt(storage->worker.db);
        db_worker_stop(&storage->server->fleet.db);
    }
    db_worker_stop(&storage->worker);
    storage->server->db = storage->server->leaderboards.db = storage->server->classes.db = NULL;
    free(storage->checker.check.damaged.items);
    os_unlock_folder(storage->lock);
}
