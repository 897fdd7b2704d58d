/* One connection to PostgreSQL, in libpq's pipeline mode. Statements are queued, and one round trip
 * sends them all and collects their results. Every wait has a deadline. A PostgresDb owns its
 * connection, its texts and its statements.
 *
 * Each function fails the current operation if it cannot do its work. If the connection is at
 * fault, it is also closed. */
#pragma once

#include "server/db/postgres/libpq.h"
#include "server/db/sql/engine.h"

#include <stdatomic.h>

#define UNREACHABLE "the database cannot be reached"

typedef struct {
    SqlRows rows; /* first, so that an SqlRows pointer can be cast to PostgresStatement */
    const char *text;
    char name[16];
    bool is_prepared; /* on the present connection, or queued to be */
    bool is_awaited;  /* Its rows have not arrived yet. */
    PGresult *result;
    int row;
} PostgresStatement;

/* A queued request, and what its result is for. */
typedef struct {
    enum { RESULT_UNUSED, RESULT_PREPARED, RESULT_ROWS, RESULT_INTEGER } use;
    PostgresStatement *statement;
    int64_t *answer;
} PendingResult;

typedef struct {
    Db db;                     /* first, so that a Db pointer can be cast to PostgresDb */
    PGconn *connection;        /* NULL while there is none */
    uint64_t connection_count; /* It rises with each new one, which listens to nothing yet. */
    LIST_OF(PostgresStatement *) statements;
    LIST_OF(PendingResult) pending;
    char state[6];        /* the SQLSTATE of the operation's failure, if the database reported it */
    uint64_t answered_ms; /* when the database last answered */
    atomic_bool is_interrupted;
    /* The rest belongs to session.c and engine.c. */
    char *url, *name;
    uint32_t timeout_ms;
    bool is_async, is_in_operation, has_given_up;
    uint64_t retry_ms;      /* Until then, no new connection is tried. */
    int64_t writer, serial; /* its row in `writers`, and the number of its last commit */
} PostgresDb;

static inline PostgresDb *postgres_of(Db *db) {
    return (PostgresDb *)db;
}

uint64_t pipeline_now_ms(void);

/* Queues a prepared statement. Returns NULL on failure. `answer` is for RESULT_INTEGER. */
PostgresStatement *pipeline_queue(PostgresDb *pg, const char *text, SqlValues values,
                                  PendingResult result);
/* Queues a command that has no parameters and no rows, without preparing it. */
void pipeline_queue_command(PostgresDb *pg, const char *text);

/* Makes the round trip, even after a failure. Returns false if the connection is lost. */
bool pipeline_sync(PostgresDb *pg);

/* Runs several statements in one round trip of their own. */
void pipeline_run_script(PostgresDb *pg, const char *text);

/* Whether the database has sent something, or closed the connection, since the last round trip. */
bool pipeline_has_input(const PostgresDb *pg);

/* Reads a number or a condition in the binary format. NULL gives 0. */
int64_t pipeline_read_integer(const PGresult *result, int row, int column);

/* Closes the connection, if there is one, without failing the operation. */
void pipeline_disconnect(PostgresDb *pg);
