/* Stores a fleet's key, or the copy of a single server's key that goes into backups. */
#include "server/db/sql/sql.h"

/* A damaged copy counts as none, so the server writes it again. */
void sql_load_server_key(Db *db, ServerKeyCopy *copy) {
    SqlRows *row = sql_select(db, "SELECT secret, hash FROM server_key", NO_VALUES);
    if (!sql_next(db, row)) return;
    Bytes secret = sql_column_bytes(row, 0);
    if (secret.size == KEY_SIZE && sql_checksum(secret) == sql_column_integer(row, 1))
        *copy = (ServerKeyCopy){true, key_pair_from_secret(secret.data)};
    sql_reset(row);
}

void sql_write_server_key(Db *db, const KeyPair *keys) {
    Bytes secret = {keys->secret, sizeof keys->secret};
    sql_run(db, "DELETE FROM server_key", NO_VALUES);
    sql_run(db, "INSERT INTO server_key VALUES (?, ?)",
            WITH(sql_blob(secret), sql_integer(sql_checksum(secret))));
}

bool db_save_server_key(Db *db, const KeyPair *keys, Error *err) {
    sql_begin(db);
    sql_write_server_key(db, keys);
    return sql_commit(db, err);
}
