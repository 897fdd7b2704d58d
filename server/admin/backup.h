/* Copies the database to a file in steps, so that commits can run in between. The copy has a
 * temporary name until it is complete and synced, and never overwrites a file.
 * A Backup starts as all zeroes except for `temp_path`, which its owner sets and frees. */
#pragma once

#include "server/db/db.h"

#include <uv.h>

typedef struct {
    Buffer temp_path;
    bool is_running, is_complete;
    uv_file file; /* the temporary file, which is open so that it can be synced */
    DbBackup *copy;
    int error; /* a libuv error, or 0. Setting it makes the next step clean up and stop. */
} Backup;

/* Call this on the database thread, and again while `is_running`. It returns false after a database
 * error, and sets `error` after a file error. */
bool backup_step(Backup *backup, const char *path, Db *db, Error *err);
