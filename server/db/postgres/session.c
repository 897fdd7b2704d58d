#include "server/db/postgres/session.h"

#include "server/base/log.h"

#include <string.h>
#include <uv.h>

/* A connection that has been idle for this long is tested before it is used. */
enum { TRUSTED_IDLE_MS = 2000 };
enum { MAX_RETRY_DELAY_MS = 500, OUTCOME_RETRY_MS = 50 };

/* ---- Connecting ---- */

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

/* The statements are short and all have an index, but a plan that was cached while a table was
 * small would go on scanning it. The keepalives end the backend of a node that has vanished. */
static void configure(PostgresDb *pg) {
    pipeline_queue(
        pg,
        "SELECT set_config(name, value, false) FROM (VALUES"
        " ('idle_in_transaction_session_timeout', CAST(?1 AS text)),"
        " ('application_name', ?2), ('synchronous_commit', CASE WHEN ?3 != 0 THEN 'off'"
        "  ELSE coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on') END),"
        " ('default_transaction_isolation', 'read committed'),"
        " ('plan_cache_mode', 'force_generic_plan'), ('enable_seqscan', 'off'),"
        " ('jit', 'off'), ('tcp_keepalives_idle', '60'),"
        " ('tcp_keepalives_interval', '10')) AS settings (name, value)",
        WITH(sql_integer(pg->timeout_ms), sql_text(pg->name), sql_integer(pg->is_async)),
        (PendingResult){0});
}

static void replace_old_backend(PostgresDb *pg) {
    SqlValues writer = WITH(sql_integer(pg->writer));
    if (pg->connection_count > 0)
        pipeline_queue(pg,
                       "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'"
                       " AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = ?",
                       writer, (PendingResult){0});
    pipeline_queue(pg, "SELECT pg_advisory_lock(?)", writer, (PendingResult){0});
}

void session_connect(PostgresDb *pg, Buffer *detail) {
    /* The URL overrides what comes before it. With SQL_ASCII, the database converts no text. */
    const char *const keys[] = {"connect_timeout", "dbname", "client_encoding", "application_name",
                                NULL},
                      *const values[] = {"3", pg->url, "SQL_ASCII", pg->name, NULL};
    pg->connection = pq.connectdbParams(keys, values, true);
    if (pq.status(pg->connection) != CONNECTION_OK || pq.setnonblocking(pg->connection, true) ||
        !pq.enterPipelineMode(pg->connection)) {
        if (detail) buffer_append_text(detail, pq.errorMessage(pg->connection));
        sql_fail_as(&pg->db, SQL_FAILED, UNREACHABLE);
    } else {
        pq.setNoticeProcessor(pg->connection, ignore_notice, NULL);
        configure(pg);
        replace_old_backend(pg);
        pipeline_sync(pg);
        pg->connection_count++;
    }
    if (pg->db.failure) pipeline_disconnect(pg);
}

/* After a slow failure, the operations that have queued up behind it fail at once. */
static void reconnect(PostgresDb *pg) {
    uint64_t began_ms = pipeline_now_ms();
    if (pg->has_given_up || began_ms < pg->retry_ms) {
        sql_fail_as(&pg->db, SQL_FAILED, UNREACHABLE);
        return;
    }
    session_connect(pg, NULL);
    if (!pg->db.failure) return;
    uint64_t now_ms = pipeline_now_ms(), spent_ms = now_ms - began_ms;
    pg->retry_ms = now_ms + (spent_ms < MAX_RETRY_DELAY_MS ? spent_ms : MAX_RETRY_DELAY_MS);
    pg->has_given_up = pg->is_interrupted;
}

static bool is_in_doubt(const PostgresDb *pg) {
    return pq.status(pg->connection) != CONNECTION_OK || pipeline_has_input(pg) ||
           pipeline_now_ms() - pg->answered_ms > TRUSTED_IDLE_MS;
}

void session_prepare(PostgresDb *pg) {
    if (pg->connection && is_in_doubt(pg) && !pipeline_sync(pg)) pg->db.failure = SQL_NO_FAILURE;
    if (!pg->connection) reconnect(pg);
}

/* ---- Committing ---- */

/* Returns false if the database cannot say yet. */
static bool read_last_serial(PostgresDb *pg, int64_t *serial) {
    pg->db.failure = SQL_NO_FAILURE;
    if (!pg->connection) reconnect(pg);
    if (pg->db.failure) return false;
    pipeline_queue(pg, "SELECT serial FROM writers WHERE id = ?", WITH(sql_integer(pg->writer)),
                   (PendingResult){RESULT_INTEGER, .answer = serial});
    return pipeline_sync(pg) && !pg->db.failure;
}

static void await_outcome(PostgresDb *pg) {
    if (!pg->is_async)
        log_line(LOG_WARNING, "the database did not answer a commit; waiting to learn its outcome");
    int64_t serial = 0;
    while (!read_last_serial(pg, &serial)) {
        if (pg->is_interrupted) {
            pipeline_disconnect(pg);
            pg->has_given_up = true;
            error_set(&pg->db.cause, REASON_STORAGE,
                      "the database has not said whether it stored the last change");
            return;
        }
        uv_sleep(OUTCOME_RETRY_MS);
    }
    if (!pg->is_async)
        log_line(LOG_INFO, "the unanswered commit was %s",
                 serial == pg->serial ? "stored" : "not stored");
    if (serial != pg->serial)
        sql_fail_as(&pg->db, SQL_FAILED, "the connection to the database was lost");
}

void session_commit(PostgresDb *pg) {
    if (!pipeline_queue(pg,
                        "INSERT INTO writers VALUES (?1, ?2, now())"
                        " ON CONFLICT (id) DO UPDATE SET serial = ?2, seen = now()",
                        WITH(sql_integer(pg->writer), sql_integer(++pg->serial)),
                        (PendingResult){0}))
        return;
    pipeline_queue_command(pg, "COMMIT");
    if (!pipeline_sync(pg)) await_outcome(pg);
}

void session_end(PostgresDb *pg) {
    pg->is_interrupted = true;
    if (pg->connection && pg->serial > 0 &&
        pipeline_queue(pg, "DELETE FROM writers WHERE id = ?", WITH(sql_integer(pg->writer)),
                       (PendingResult){0}))
        pipeline_sync(pg);
    pipeline_disconnect(pg);
}
