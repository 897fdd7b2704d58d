/* PostgreSQL's schema, as a list of migrations. Its tables match those of ../sqlite, where their
 * columns are explained. Each function is part of a transaction that holds LOCK_SCHEMA. */
#pragma once

#include "server/db/sql/sql.h"

/* Whether the database has none of Ferry's tables. */
bool postgres_is_empty(Db *db);

/* Makes or updates the tables. Returns false, with a whole sentence, if the database cannot serve.
 * Any other failure is left for the end of the operation. */
bool postgres_migrate(Db *db, Error *err);
