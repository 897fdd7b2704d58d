/* The database boundary: everything that the server stores or loads, as operations of the domain.
 * sql/ implements it on the engines in sqlite/ and postgres/, and no other folder contains SQL.
 *
 * A Db is used by one thread at a time. After db_open, that is the thread of worker.h, so these
 * functions may block. Each write is one transaction, which is durable when it returns true. On
 * failure it has stored nothing, and `err` holds a clause such as "the disk is full". */
#pragma once

#include "common/os/merge_folder.h"
#include "server/db/classes.h"
#include "server/db/leaderboards.h"
#include "server/store/ban.h"
#include "server/store/commit_queue.h"
#include "server/store/host.h"
#include "server/store/store.h"

typedef struct Db Db;

/* ---- Opening ---- */

typedef LIST_OF(Name) NameList;

typedef struct {
    RoomSummary summary;
    int64_t written;  /* It is higher for a room that was committed later. */
    bool is_occupied; /* It had members. */
} IndexedRoom;

/* The database has a copy of the server's key, so that every backup includes it. Only a restore
 * uses the copy. The server itself goes by its key file. */
typedef struct {
    bool is_present;
    KeyPair keys;
} ServerKeyCopy;

/* What the server loads when it starts. Each list is in the order of writing. */
typedef struct {
    uint64_t uptime_s;
    ServerKeyCopy server_key;
    LIST_OF(IndexedRoom) rooms;
    NameList damaged_rooms;   /* whose summaries cannot be read */
    WorkIdList occupied_work; /* the games of classes that had members */
    ResultUsage result_usage;
    BanList bans;
    HostList hosts;
    PendingKickList pending_kicks;
} DbContents;

void db_contents_free(DbContents *contents);

/* Opens or creates the database of a data folder, migrates it and loads it. If it is damaged, too
 * new or not Ferry's, this returns NULL with a whole sentence in `err`, and changes no file.
 * The caller frees `contents` in either case. */
Db *db_open(const char *folder, DbContents *contents, Error *err);

/* A PostgreSQL database, which the nodes of a fleet share. The texts are copied. */
typedef struct {
    const char *url;
    const char *name;    /* by which the database knows this node's connections */
    uint32_t timeout_ms; /* the lease, after which the database ends a stalled transaction */
    bool is_async;       /* A crash of the database may undo the last commits. */
} DbServerDef;

/* Connects, migrates and loads, and makes the fleet's key if the database is empty. If
 * `unimported` names a data folder, an empty database is refused instead. Errors are as for
 * db_open, and never show the password.
 *
 * A Db that has lost its connection makes a new one for its next operation. If the answer to a
 * commit is lost, the operation waits until the database can say whether it was stored. */
Db *db_open_server(const DbServerDef *def, const char *unimported, DbContents *contents,
                   Error *err);

/* Makes a further connection to a database that db_open_server has opened. */
Db *db_connect(const DbServerDef *def, Error *err);

void db_close(Db *db);

/* Makes the operations of a stopping server give up soon if the database does not answer. Any
 * thread may call it. */
void db_interrupt(Db *db);

/* The database's size in bytes. It needs no Db, so it works while the database thread is stuck. */
uint64_t db_size(const char *folder);

/* ---- Rooms ---- */

/* Deletes the group's deleted rooms, stores its commits that have not failed, and ranks their wins.
 * A commit whose fence is out of date gets a `failure` and FENCE_LOST, and such a deletion is
 * skipped, while the others are still stored. An empty group tests whether the database can be
 * written. */
bool db_commit_rooms(Db *db, CommitGroup *group, OpenLeaderboards *open, const Retention *limits,
                     Error *err);

/* Reads the bytes of the room that `load` names, and sets its status. */
void db_read_room(Db *db, RoomLoad *load);

/* A pass over all the stored rooms. It starts as all zeroes, and its caller frees the list. */
typedef struct {
    bool has_begun, has_more;
    int64_t next;
    NameList damaged;
} RoomCheck;

/* Compares the next few rooms with their checksums, and appends the names of those that differ. */
bool db_check_rooms(Db *db, RoomCheck *check, Error *err);

/* ---- Results. Rounds are written with their room's commit. ---- */

bool db_request_results(Db *db, ResultRequest *request, Error *err);

/* ---- Moderation. In a fleet, each write tells every node what it has changed. Each read appends
 * to a list that the caller frees, and an empty subject or a NULL key stands for all. ---- */

bool db_save_ban(Db *db, const Ban *ban, Error *err);
bool db_delete_ban(Db *db, const Ban *ban, Error *err);
bool db_read_bans(Db *db, BanKind kind, const char *subject, BanList *bans, Error *err);

bool db_save_host(Db *db, const Host *host, Error *err);
bool db_delete_host(Db *db, const Host *host, Error *err);
bool db_read_hosts(Db *db, const char *fingerprint, HostList *hosts, Error *err);

/* Applies the changes in order, and keeps the newest MAX_PENDING_KICKS. A change with no reason
 * deletes the kick of its client instance. */
bool db_save_pending_kicks(Db *db, const PendingKickList *changes, Error *err);
bool db_read_pending_kicks(Db *db, const PublicKey *key, PendingKickList *kicks, Error *err);

/* ---- Merging ---- */

/* Adds the wins, records, solved marks and results of the database in `other_folder` to the one in
 * `folder`, in one transaction. Doing so again adds nothing. No Db may have either open. `err` gets
 * a whole sentence. */
bool db_merge(const char *folder, const char *other_folder, const KeyChange *change, Error *err);

/* ---- Backups ---- */

bool db_save_server_key(Db *db, const KeyPair *keys, Error *err);

/* A copy that is made in steps, so that commits can run in between. It includes those commits. */
typedef struct DbBackup DbBackup;

/* `path` names an empty file, which the caller creates and syncs. Returns NULL on failure. */
DbBackup *db_backup_open(Db *db, const char *path, Error *err);
bool db_backup_step(DbBackup *backup, bool *is_complete, Error *err);
void db_backup_close(DbBackup *backup); /* accepts NULL */
