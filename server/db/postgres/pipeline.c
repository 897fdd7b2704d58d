#include "server/db/postgres/pipeline.h"

#include <ctype.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* The database may be silent for a lease, while a statement waits for a stalled node's lock, and
 * for this much longer. */
enum { SILENCE_MS = 5000, SILENCE_WHILE_STOPPING_MS = 2000, POLL_MS = 100 };

enum { MAX_VALUES = 32, BINARY = 1 };
enum { OID_BYTEA = 17, OID_BIGINT = 20, OID_TEXT = 25, OID_NUMERIC = 1700 };

uint64_t pipeline_now_ms(void) {
    return uv_hrtime() / 1000000;
}

/* ---- Failures ---- */

void pipeline_disconnect(PostgresDb *pg) {
    if (pg->connection) pq.finish(pg->connection);
    pg->connection = NULL;
    pg->pending.count = 0;
    for (size_t i = 0; i < pg->statements.count; i++)
        pg->statements.items[i]->is_prepared = pg->statements.items[i]->is_awaited = false;
}

static bool lose_connection(PostgresDb *pg) {
    pipeline_disconnect(pg);
    sql_fail_as(&pg->db, SQL_FAILED, UNREACHABLE);
    return false;
}

/* An error without a state comes from libpq, and one of these states ends the connection. */
static bool is_connection_error(const char *state) {
    return !state || strncmp(state, "08", 2) == 0 || strncmp(state, "57P", 3) == 0;
}

static void fail_with_result(PostgresDb *pg, const PGresult *result) {
    const char *state = pq.resultErrorField(result, PG_DIAG_SQLSTATE);
    if (pg->db.failure || is_connection_error(state)) {
        sql_fail_as(&pg->db, SQL_FAILED, UNREACHABLE);
        return;
    }
    snprintf(pg->state, sizeof pg->state, "%s", state);
    char clause[400];
    snprintf(clause, sizeof clause, "the database reports: %s",
             pq.resultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
    sql_fail_as(&pg->db, SQL_FAILED,
                strcmp(state, "53100") == 0   ? "the disk is full where the database runs"
                : strcmp(state, "25006") == 0 ? "the database is read-only"
                                              : clause);
}

/* ---- Values ---- */

static int64_t read_big_endian(const uint8_t *bytes, int size) {
    uint64_t bits = size > 0 && bytes[0] & 0x80 ? UINT64_MAX : 0;
    for (int i = 0; i < size; i++) bits = bits << 8 | bytes[i];
    return (int64_t)bits;
}

/* A sum is a `numeric`: a count of digits in base 10,000, the power of the first, a sign, a scale,
 * and then the digits. */
static int64_t read_numeric(const uint8_t *bytes) {
    int64_t count = read_big_endian(bytes, 2), power = read_big_endian(bytes + 2, 2);
    uint64_t whole = 0;
    for (int64_t i = 0; i <= power; i++)
        whole = whole * 10000 + (i < count ? (uint64_t)read_big_endian(bytes + 8 + 2 * i, 2) : 0);
    return (int64_t)(bytes[4] ? 0 - whole : whole);
}

int64_t pipeline_read_integer(const PGresult *result, int row, int column) {
    const uint8_t *bytes = (const uint8_t *)pq.getvalue(result, row, column);
    int size = pq.getlength(result, row, column);
    return size > 0 && pq.ftype(result, column) == OID_NUMERIC ? read_numeric(bytes)
                                                               : read_big_endian(bytes, size);
}

typedef struct {
    Oid types[MAX_VALUES];
    const char *data[MAX_VALUES];
    int sizes[MAX_VALUES], formats[MAX_VALUES];
    uint8_t integers[MAX_VALUES][8];
} Parameters;

static void encode_values(SqlValues values, Parameters *out) {
    static const Oid types[] = {
        [SQL_INTEGER] = OID_BIGINT, [SQL_TEXT] = OID_TEXT, [SQL_BLOB] = OID_BYTEA};
    for (size_t i = 0; i < values.count; i++) {
        const SqlValue *value = &values.items[i];
        Bytes bytes = value->type == SQL_INTEGER ? (Bytes){out->integers[i], 8} : value->bytes;
        for (int at = 0; at < 8; at++)
            out->integers[i][at] = (uint8_t)((uint64_t)value->integer >> (56 - 8 * at));
        out->types[i] = types[value->type];
        /* libpq would send a null pointer as NULL rather than as an empty value. */
        out->data[i] = bytes.data ? (const char *)bytes.data : "";
        if (value->is_null) out->data[i] = NULL;
        out->sizes[i] = (int)bytes.size;
        out->formats[i] = BINARY;
    }
}

/* Writes each `?` or `?1` that is outside a string as `$1`, numbered as SQLite would. */
static void number_parameters(const char *text, Buffer *out) {
    long highest = 0;
    for (bool is_in_string = false; *text; text++) {
        is_in_string ^= *text == '\'';
        if (*text != '?' || is_in_string) {
            buffer_append_byte(out, (uint8_t)*text);
        } else if (isdigit((unsigned char)text[1])) {
            long number = strtol(text + 1, NULL, 10);
            if (number > highest) highest = number;
            buffer_append_byte(out, '$');
        } else {
            buffer_printf(out, "$%ld", ++highest);
        }
    }
}

/* ---- Queueing ---- */

static bool expect(PostgresDb *pg, bool is_sent, PendingResult result) {
    if (is_sent && LIST_PUSH(pg->pending, result)) return true;
    if (is_sent) sql_fail(&pg->db, SQL_NO_MEMORY);
    return lose_connection(pg);
}

static PostgresStatement *find_statement(PostgresDb *pg, const char *text) {
    for (size_t i = 0; i < pg->statements.count; i++)
        if (pg->statements.items[i]->text == text) return pg->statements.items[i];
    PostgresStatement *added = malloc(sizeof *added);
    if (!added || !LIST_PUSH(pg->statements, added)) {
        free(added);
        sql_fail(&pg->db, SQL_NO_MEMORY);
        return NULL;
    }
    *added = (PostgresStatement){{pg->db.engine}, .text = text};
    snprintf(added->name, sizeof added->name, "s%u", (unsigned)pg->statements.count);
    return added;
}

static bool prepare(PostgresDb *pg, PostgresStatement *statement, int count, const Oid *types) {
    Buffer text = {0};
    number_parameters(statement->text, &text);
    if (text.failed) sql_fail(&pg->db, SQL_NO_MEMORY);
    statement->is_prepared =
        !text.failed &&
        expect(pg,
               pq.sendPrepare(pg->connection, statement->name, buffer_text(&text), count, types),
               (PendingResult){RESULT_PREPARED, .statement = statement});
    buffer_free(&text);
    return statement->is_prepared;
}

PostgresStatement *pipeline_queue(PostgresDb *pg, const char *text, SqlValues values,
                                  PendingResult result) {
    if (values.count > MAX_VALUES) sql_fail_as(&pg->db, SQL_FAILED, "a statement is too long");
    PostgresStatement *statement = pg->db.failure ? NULL : find_statement(pg, text);
    if (!statement) return NULL;
    Parameters given;
    encode_values(values, &given);
    int count = (int)values.count;
    if (!statement->is_prepared && !prepare(pg, statement, count, given.types)) return NULL;
    result.statement = statement;
    if (result.use == RESULT_ROWS) statement->is_awaited = true;
    bool is_sent = pq.sendQueryPrepared(pg->connection, statement->name, count, given.data,
                                        given.sizes, given.formats, BINARY);
    return expect(pg, is_sent, result) ? statement : NULL;
}

void pipeline_queue_command(PostgresDb *pg, const char *text) {
    if (pg->connection)
        expect(pg, pq.sendQueryParams(pg->connection, text, 0, NULL, NULL, NULL, NULL, BINARY),
               (PendingResult){0});
}

/* ---- Waiting ---- */

bool pipeline_has_input(const PostgresDb *pg) {
    return poll(&(struct pollfd){pq.socket(pg->connection), .events = POLLIN}, 1, 0) != 0;
}

/* Silence is counted in polls, so that it does not include time for which this node was frozen. */
static bool await_result(PostgresDb *pg) {
    for (uint64_t silent_ms = 0; pq.isBusy(pg->connection);) {
        int unsent = pq.flush(pg->connection);
        if (!pq.isBusy(pg->connection)) break; /* Sending also reads. */
        uint64_t limit_ms =
            pg->is_interrupted ? SILENCE_WHILE_STOPPING_MS : (uint64_t)pg->timeout_ms + SILENCE_MS;
        if (unsent < 0 || silent_ms >= limit_ms) return false;
        struct pollfd socket = {pq.socket(pg->connection),
                                .events = unsent ? POLLIN | POLLOUT : POLLIN};
        silent_ms = poll(&socket, 1, POLL_MS) > 0 ? 0 : silent_ms + POLL_MS;
        if (!pq.consumeInput(pg->connection)) return false;
    }
    return pq.status(pg->connection) == CONNECTION_OK;
}

/* Takes ownership of the result. */
static void use_result(PostgresDb *pg, const PendingResult *pending, PGresult *result) {
    ExecStatusType status = pq.resultStatus(result);
    bool has_succeeded = status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK;
    if (!has_succeeded) fail_with_result(pg, result);
    PostgresStatement *statement = pending->statement;
    if (pending->use == RESULT_PREPARED) statement->is_prepared = has_succeeded;
    if (pending->use == RESULT_INTEGER && pq.ntuples(result) > 0)
        *pending->answer = pipeline_read_integer(result, 0, 0);
    if (pending->use != RESULT_ROWS) {
        pq.clear(result);
        return;
    }
    pq.clear(statement->result);
    statement->result = result;
    statement->row = -1;
    statement->is_awaited = false;
}

/* Reads the results of one request. Returns false if the connection is lost. */
static bool read_results(PostgresDb *pg, const PendingResult *pending) {
    while (await_result(pg)) {
        PGresult *result = pq.getResult(pg->connection);
        if (!result) return true;
        use_result(pg, pending, result);
    }
    return false;
}

bool pipeline_sync(PostgresDb *pg) {
    if (!pg->connection || !pq.pipelineSync(pg->connection)) return lose_connection(pg);
    for (size_t i = 0; i < pg->pending.count; i++)
        if (!read_results(pg, &pg->pending.items[i])) return lose_connection(pg);
    pg->pending.count = 0;
    PGresult *end = await_result(pg) ? pq.getResult(pg->connection) : NULL;
    bool is_synced = pq.resultStatus(end) == PGRES_PIPELINE_SYNC;
    pq.clear(end);
    pg->answered_ms = pipeline_now_ms();
    return is_synced || lose_connection(pg);
}

void pipeline_run_script(PostgresDb *pg, const char *text) {
    if (pg->pending.count > 0) pipeline_sync(pg);
    if (pg->db.failure) return;
    if (!pq.exitPipelineMode(pg->connection) || !pq.sendQuery(pg->connection, text) ||
        !read_results(pg, &(PendingResult){0}) || !pq.enterPipelineMode(pg->connection))
        lose_connection(pg);
}
