/* Stores the host's keys in the table `hosts`. */
#include "common/text/unicode.h"
#include "server/db/sql/sql.h"

static void read_hosts(Db *db, const char *fingerprint, HostList *hosts) {
    SqlRows *rows = sql_select(db,
                               "SELECT fingerprint, name, since, is_teacher FROM hosts"
                               " WHERE ? IN ('', fingerprint) ORDER BY rowid",
                               WITH(sql_text(fingerprint)));
    while (sql_next(db, rows)) {
        Host host = {.is_teacher = sql_column_integer(rows, 3)};
        text_copy(host.fingerprint.text, sizeof host.fingerprint.text, sql_column_text(rows, 0));
        text_copy(host.name, sizeof host.name, sql_column_text(rows, 1));
        text_copy(host.since, sizeof host.since, sql_column_text(rows, 2));
        if (!LIST_PUSH(*hosts, host)) sql_fail(db, SQL_NO_MEMORY);
    }
}

void sql_load_hosts(Db *db, HostList *hosts) {
    read_hosts(db, "", hosts);
}

bool db_read_hosts(Db *db, const char *fingerprint, HostList *hosts, Error *err) {
    read_hosts(db, fingerprint, hosts);
    return sql_finish(db, err);
}

/* Saving begins with this too, so it reports either change. */
static void delete_host(Db *db, const Host *host) {
    sql_run(db, "DELETE FROM hosts WHERE fingerprint = ?", WITH(sql_text(host->fingerprint.text)));
    sql_notify_change(db, CHANGE_HOST, host->fingerprint.text);
}

bool db_save_host(Db *db, const Host *host, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_MODERATION);
    delete_host(db, host);
    sql_run(db, "INSERT INTO hosts VALUES (?, ?, ?, ?)",
            WITH(sql_text(host->fingerprint.text), sql_text(host->name), sql_text(host->since),
                 sql_integer(host->is_teacher)));
    return sql_commit(db, err);
}

bool db_delete_host(Db *db, const Host *host, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_MODERATION);
    delete_host(db, host);
    return sql_commit(db, err);
}
