/* The database's tables, as the steps that lead from each version to the next. */
#pragma once

#include "server/db/sql.h"

enum { APPLICATION_ID = 0x46525259 }; /* "FRRY" */

int64_t schema_newest(void);

/* Takes each step from `version` on, in a transaction of its own. */
void schema_migrate(Sql *sql, int64_t version);

/* Writes a page, and changes nothing. */
void schema_touch(Sql *sql);
