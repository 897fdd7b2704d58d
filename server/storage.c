#include "server/storage.h"

#include "server/base/os_posix.h"
#include "server/db/migrations.h"
#include "server/db/open.h"
#include "server/db/rooms.h"
#include "server/lobby/recovery.h"

static void write_group(DbJob *job, Sql *sql) {
    const CommitGroup *group = &((Storage *)job)->server->commits.writing;
    for (size_t i = 0; i < group->closed.count; i++) room_rows_delete(sql, &group->closed.items[i]);
    int64_t written = room_rows_last_written(sql);
    for (size_t i = 0; i < group->commits.count; i++)
        room_rows_write(sql, &group->commits.items[i].change, ++written);
    /* An empty group asks whether the disk works again, and an empty transaction would not tell. */
    if (group->closed.count + group->commits.count == 0) schema_touch(sql);
    for (size_t i = 0; i < group->commits.count; i++)
        records_write(&((Storage *)job)->server->leaderboards, sql,
                      &group->commits.items[i].change.wins);
    if (group->closed.count > 0) sql_run(sql, "PRAGMA incremental_vacuum", NO_VALUES);
}

static void finish_group(DbJob *job) {
    commit_queue_finish(&((Storage *)job)->server->commits,
                        job->succeeded ? NULL : job->err.message);
}

static void begin_group(void *context) {
    Storage *storage = context;
    storage->job = (DbJob){write_group, finish_group, .writes = true};
    db_submit(&storage->disk, &storage->job);
}

static void read_rooms(Sql *sql, void *context) {
    Server *server = context;
    room_rows_read(sql, &server->commits.rooms);
    bans_read(&server->bans, sql);
    pending_kicks_read(&server->pending_kicks, sql);
    if (!sql->failure && !rooms_recover(server)) sql_fail(sql, SQLITE_CORRUPT);
}

bool storage_open(Storage *storage, Server *server, const char *folder, Error *err) {
    *storage = (Storage){.server = server};
    if (!system_lock_folder(folder, &storage->lock, err)) return false;
    Sql sql;
    if (!database_open(&sql, folder, read_rooms, server, err) ||
        !db_worker_start(&storage->disk, sql, err)) {
        system_unlock_folder(storage->lock);
        return false;
    }
    server->db = &storage->disk;
    server->commits.write = begin_group;
    server->commits.write_context = storage;
    return true;
}

void storage_close(Storage *storage) {
    db_worker_stop(&storage->disk);
    storage->server->db = NULL;
    system_unlock_folder(storage->lock);
}
