#include "server/disk/schema.h"

#include <stdio.h>

/* A step that has been released never changes: add another. */
static const char *const steps[] = {
    /* A room's `image` is written whole at each commit. What is large or only grows is in
     * `pieces`; server/store/room_rows.c numbers the parts. Each `hash` is of the bytes beside it.
     */
    "CREATE TABLE rooms (name TEXT PRIMARY KEY, written INTEGER NOT NULL, image BLOB NOT NULL,"
    "    hash INTEGER NOT NULL) STRICT;"
    "CREATE TABLE pieces (room TEXT NOT NULL, part INTEGER NOT NULL, at INTEGER NOT NULL,"
    "    bytes BLOB NOT NULL, hash INTEGER NOT NULL, PRIMARY KEY (room, part, at)) STRICT;",
};

int64_t schema_newest(void) {
    return COUNT_OF(steps);
}

void schema_migrate(Sql *sql, int64_t version) {
    for (; version < schema_newest(); version++) {
        char marks[96];
        snprintf(marks, sizeof marks,
                 "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT", APPLICATION_ID,
                 (int)version + 1);
        sql_script(sql, "BEGIN IMMEDIATE");
        sql_script(sql, steps[version]);
        sql_script(sql, marks);
    }
}
