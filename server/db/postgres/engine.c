/* Runs statements on PostgreSQL. */
#include "server/db/postgres/session.h"
#include "server/db/postgres/url.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static PostgresStatement *statement_of(SqlRows *rows) {
    return (PostgresStatement *)rows;
}

/* Only an operation's first statement may make a new connection. */
static bool is_connected(Db *db) {
    PostgresDb *pg = postgres_of(db);
    if (!pg->is_in_operation) {
        pg->state[0] = 0;
        session_prepare(pg);
    }
    pg->is_in_operation = true;
    return !db->failure;
}

/* ---- Statements ---- */

static SqlRows *queue(Db *db, const char *text, SqlValues values, PendingResult result) {
    return is_connected(db) ? (SqlRows *)pipeline_queue(postgres_of(db), text, values, result)
                            : NULL;
}

static void run(Db *db, const char *text, SqlValues values) {
    queue(db, text, values, (PendingResult){0});
}

static SqlRows *select_rows(Db *db, const char *text, SqlValues values) {
    return queue(db, text, values, (PendingResult){.use = RESULT_ROWS});
}

static void ask_integer(Db *db, const char *text, SqlValues values, int64_t *answer) {
    queue(db, text, values, (PendingResult){RESULT_INTEGER, .answer = answer});
}

static void wait_for_results(Db *db) {
    if (postgres_of(db)->pending.count > 0) pipeline_sync(postgres_of(db));
}

static void script(Db *db, const char *text) {
    if (is_connected(db)) pipeline_run_script(postgres_of(db), text);
}

/* ---- Rows ---- */

static bool next_row(Db *db, SqlRows *rows) {
    PostgresStatement *statement = statement_of(rows);
    if (statement->is_awaited) wait_for_results(db);
    return !db->failure && ++statement->row < pq.ntuples(statement->result);
}

static void reset(SqlRows *rows) {
    pq.clear(statement_of(rows)->result);
    statement_of(rows)->result = NULL;
}

static bool column_is_null(SqlRows *rows, int column) {
    return pq.getisnull(statement_of(rows)->result, statement_of(rows)->row, column);
}

static int64_t column_integer(SqlRows *rows, int column) {
    return pipeline_read_integer(statement_of(rows)->result, statement_of(rows)->row, column);
}

/* libpq ends even a binary value with a zero. */
static const char *column_text(SqlRows *rows, int column) {
    return pq.getvalue(statement_of(rows)->result, statement_of(rows)->row, column);
}

static Bytes column_bytes(SqlRows *rows, int column) {
    int size = pq.getlength(statement_of(rows)->result, statement_of(rows)->row, column);
    return (Bytes){(const uint8_t *)column_text(rows, column), (size_t)size};
}

/* ---- Operations ---- */

static void begin(Db *db) {
    if (is_connected(db)) pipeline_queue_command(postgres_of(db), "BEGIN");
}

static void begin_reading(Db *db) {
    run(db, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", NO_VALUES);
}

static void lock(Db *db, SqlLock kind, uint32_t id) {
    run(db, "SELECT pg_advisory_xact_lock(CAST(? AS integer), CAST(? AS integer))",
        WITH(sql_integer(FIRST_LOCK_SPACE + kind), sql_integer(id & INT32_MAX)));
}

static void commit(Db *db) {
    session_commit(postgres_of(db));
}

static void finish(Db *db) {
    PostgresDb *pg = postgres_of(db);
    wait_for_results(db);
    if (pg->is_in_operation && pg->connection &&
        pq.transactionStatus(pg->connection) != PQTRANS_IDLE) {
        /* Losing the connection rolls back too, and what has been read is still right. */
        SqlFailure failure = db->failure;
        pipeline_queue_command(pg, "ROLLBACK");
        pipeline_sync(pg);
        db->failure = failure;
    }
    for (size_t i = 0; i < pg->statements.count; i++) reset(&pg->statements.items[i]->rows);
    pg->is_in_operation = false;
}

/* ---- Opening and closing ---- */

static void interrupt(Db *db) {
    postgres_of(db)->is_interrupted = true;
}

static void close_db(Db *db) {
    PostgresDb *pg = postgres_of(db);
    session_end(pg);
    for (size_t i = 0; i < pg->statements.count; i++) {
        reset(&pg->statements.items[i]->rows);
        free(pg->statements.items[i]);
    }
    free(pg->statements.items);
    free(pg->pending.items);
    free(pg->url);
    free(pg->name);
    free(pg);
}

static const SqlEngine engine = {
    .run = run,
    .select = select_rows,
    .next = next_row,
    .reset = reset,
    .column_is_null = column_is_null,
    .column_integer = column_integer,
    .column_bytes = column_bytes,
    .column_text = column_text,
    .script = script,
    .begin = begin,
    .commit = commit,
    .finish = finish,
    .close = close_db,
    .begin_reading = begin_reading,
    .ask_integer = ask_integer,
    .wait = wait_for_results,
    .lock = lock,
    .interrupt = interrupt,
};

/* libpq's first line has the cause, and the others are advice. */
static bool connect_first(PostgresDb *pg, Error *err) {
    Buffer detail = {0};
    session_connect(pg, &detail);
    Error cause;
    bool has_connected = sql_finish(&pg->db, &cause);
    const char *text = detail.size > 0 ? buffer_text(&detail) : cause.message;
    if (!has_connected)
        error_set(err, REASON_STORAGE, "The server cannot connect to its database: %.*s.",
                  (int)strcspn(text, "\n"), text);
    buffer_free(&detail);
    return has_connected;
}

Db *db_connect(const DbServerDef *def, Error *err) {
    if (!libpq_load(err) || !postgres_url_check(def->url, err)) return NULL;
    PostgresDb *pg = malloc(sizeof *pg);
    if (!pg) {
        error_out_of_memory(err);
        return NULL;
    }
    *pg = (PostgresDb){{&engine, .is_shared = true},
                       .url = strdup(def->url),
                       .name = strdup(def->name),
                       .timeout_ms = def->timeout_ms,
                       .is_async = def->is_async};
    randombytes_buf(&pg->writer, sizeof pg->writer);
    if (pg->url && pg->name ? connect_first(pg, err) : error_out_of_memory(err)) return &pg->db;
    close_db(&pg->db);
    return NULL;
}
