/* The schema, as a list of migrations that each lead from one version to the next. */
#pragma once

#include "server/db/sqlite/sql.h"

enum { APPLICATION_ID = 0x46525259 }; /* "FRRY" */

int64_t schema_latest_version(void);

/* Runs each migration after `version`, each in a transaction of its own. */
void schema_migrate(Db *db, int64_t version);

/* Rewrites the version number, which forces a write to the disk without changing any data. */
void schema_touch(Db *db);
