/* The files of a data folder: locking it, loading its key, and merging or replacing its database so
 * that a kill at any moment loses nothing.
 *
 * A new database is first prepared in the folder `restore.partial`, which nothing else reads, along
 * with its key if that differs from the present one. Renaming that folder to `restore.ready` is the
 * commit. The old files are then moved into it, the new ones are moved out, and it is renamed to
 * `replaced-N`. Whoever locks the data folder next finishes any of those moves that are left. The
 * caller owns the paths and the lock. */
#pragma once

#include "common/os/files.h"
#include "server/db/db.h"

#define RESTORE_PARTIAL "restore.partial"
/* The names of the new files while they are in those folders. */
#define RESTORE_NEW_FILE "restored.db"
#define RESTORE_NEW_KEY "restored.key"
#define SERVER_KEY_FILE "server.key"

/* Locks the folder against other servers, and finishes an interrupted restore. Release the lock
 * with os_unlock_folder. */
bool data_folder_lock(const char *folder, int *lock, Error *err);

/* The same for a server, which must also have permission to use each file. This also merges the
 * folders that wait for it, as common/os/merge_folder.h describes. */
bool data_folder_open(const char *folder, int *lock, Error *err);

bool data_folder_has_database(const char *folder);
bool data_folder_has_unfinished_restore(const char *folder);

/* Reads or creates the key file of an open folder, and makes sure that the database has a copy of
 * it. If the database had another key, that is first saved in a new `replaced-N`. */
bool data_folder_load_keys(const char *folder, Db *db, const ServerKeyCopy *copy, KeyPair *keys,
                           Error *err);

/* Commits RESTORE_PARTIAL in a locked folder. `kept` gets the folder that has the old files, and is
 * left empty if there were none. */
bool data_folder_commit_restore(const char *folder, Path *kept, Error *err);
