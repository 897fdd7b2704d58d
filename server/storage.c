#include "server/storage.h"

#include "server/base/os_posix.h"

static bool write_group(DbJob *job, Db *db) {
    Server *server = ((Storage *)job)->server;
    commit_group_finish_images(&server->commits.writing);
    return db_commit_rooms(db, &server->commits.writing, &server->leaderboards.open,
                           &default_retention, &job->err);
}

static void finish_group(DbJob *job) {
    Server *server = ((Storage *)job)->server;
    commit_queue_finish(&server->commits, job->succeeded ? NULL : job->err.message);
}

static void submit_group(void *context) {
    Storage *storage = context;
    db_submit(&storage->worker, &storage->job);
}

static bool load_server(void *context, DbContents *contents) {
    Server *server = context;
    server->bans = contents->bans;
    server->pending_kicks.all = contents->pending_kicks;
    contents->bans = (BanList){0};
    contents->pending_kicks = (PendingKickList){0};
    return server_recover(server, &contents->rooms);
}

bool storage_open(Storage *storage, Server *server, const char *folder, Error *err) {
    *storage = (Storage){.job = {write_group, finish_group, .writes = true}, .server = server};
    if (!os_lock_folder(folder, &storage->lock, err)) return false;
    Db *db = db_open(folder, load_server, server, err);
    if (!db || !db_worker_start(&storage->worker, db, err)) {
        os_unlock_folder(storage->lock);
        return false;
    }
    server->db = server->leaderboards.db = &storage->worker;
    server->commits.write = submit_group;
    server->commits.write_context = storage;
    return true;
}

void storage_close(Storage *storage) {
    db_worker_stop(&storage->worker);
    storage->server->db = storage->server->leaderboards.db = NULL;
    os_unlock_folder(storage->lock);
}
