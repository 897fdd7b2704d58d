#include "server/storage.h"

#include "server/base/os_posix.h"
#include "server/db/migrations.h"
#include "server/db/open.h"
#include "server/db/rooms.h"
#include "server/lobby/recovery.h"

static void write_group(DiskJob *job, Sql *sql) {
    const CommitGroup *group = &((Archive *)job)->lobby->store.writing;
    for (size_t i = 0; i < group->closed.count; i++) room_rows_delete(sql, &group->closed.items[i]);
    int64_t written = room_rows_last_written(sql);
    for (size_t i = 0; i < group->commits.count; i++)
        room_rows_write(sql, &group->commits.items[i].change, ++written);
    /* An empty group asks whether the disk works again, and an empty transaction would not tell. */
    if (group->closed.count + group->commits.count == 0) schema_touch(sql);
    for (size_t i = 0; i < group->commits.count; i++)
        records_write(&((Archive *)job)->lobby->records, sql, &group->commits.items[i].change.wins);
    if (group->closed.count > 0) sql_run(sql, "PRAGMA incremental_vacuum", NO_VALUES);
}

static void finish_group(DiskJob *job) {
    store_finish(&((Archive *)job)->lobby->store, job->worked ? NULL : job->why.message);
}

static void begin_group(void *context) {
    Archive *archive = context;
    archive->job = (DiskJob){write_group, finish_group, .writes = true};
    disk_give(&archive->disk, &archive->job);
}

static void read_rooms(Sql *sql, void *context) {
    Lobby *lobby = context;
    room_rows_read(sql, &lobby->store.rooms);
    sanctions_read(&lobby->sanctions, sql);
    dismissals_read(&lobby->dismissals, sql);
    if (!sql->failure && !lobby_recover(lobby)) sql_fail(sql, SQLITE_CORRUPT);
}

bool archive_open(Archive *archive, Lobby *lobby, const char *folder, Refusal *why) {
    *archive = (Archive){.lobby = lobby};
    if (!system_lock_folder(folder, &archive->lock, why)) return false;
    Sql sql;
    if (!database_open(&sql, folder, read_rooms, lobby, why) ||
        !disk_start(&archive->disk, sql, why)) {
        system_unlock_folder(archive->lock);
        return false;
    }
    lobby->disk = &archive->disk;
    lobby->store.write = begin_group;
    lobby->store.write_context = archive;
    return true;
}

void archive_close(Archive *archive) {
    disk_close(&archive->disk);
    archive->lobby->disk = NULL;
    system_unlock_folder(archive->lock);
}
