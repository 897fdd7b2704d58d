/* Makes a PostgresDb's connection, makes it again when it is lost, and finds out whether a commit
 * whose answer was lost has been stored.
 *
 * Each PostgresDb is a writer with a random id. Its backend holds an advisory lock on that id, and
 * each of its commits stores a rising serial number in its row of `writers`. A new connection ends
 * the old backend and waits for the lock. After that, no old commit can still arrive, and the row
 * says which was the last. */
#pragma once

#include "server/db/postgres/pipeline.h"

/* The first number of each advisory lock that has two. A writer's lock has only one. */
enum { FIRST_LOCK_SPACE = 0x46525200 };

/* On failure, `detail` gets libpq's explanation if there is one. It may be NULL. */
void session_connect(PostgresDb *pg, Buffer *detail);

/* Makes sure that there is a working connection, before an operation's first statement. */
void session_prepare(PostgresDb *pg);

void session_commit(PostgresDb *pg);
void session_end(PostgresDb *pg);
