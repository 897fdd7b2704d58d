/* What restoring a backup needs to know about the database's files. sqlite/ implements it. The
 * caller owns the paths, and no Db may have the files open. */
#pragma once

#include "server/db/db.h"

/* The files that belong to a data folder's database, of which only the first two are usual. The
 * list ends with NULL. */
enum { DB_MAIN_FILE, DB_LOG_FILE };
extern const char *const db_file_names[];

/* Checks that the database at `path` is Ferry's, is whole, and is not too new, and merges its
 * write-ahead log into it. It does not migrate it. The message calls the file `name`. */
bool db_check_backup(const char *path, const char *name, Error *err);

/* Opens and closes the database of a folder, as a server would. This may migrate it. */
bool db_try_opening(const char *folder, ServerKeyCopy *key, Error *err);
