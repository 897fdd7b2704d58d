/* The part of the schema's version 2 that holds classes. */
#include "server/db/sqlite/sqlite.h"

void sql_migrate_classes_to_2(Db *db) {
    sql_script(
        db,
        /* `bytes` counts all of the class for the quotas, and changes with each commit.
         * Each `hash` is the checksum of its row's blob. */
        "CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, address INTEGER NOT NULL,"
        "    used INTEGER NOT NULL, bytes INTEGER NOT NULL) STRICT;"
        "CREATE TABLE class_images (class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,"
        "    hash INTEGER NOT NULL, image BLOB NOT NULL) STRICT;"
        /* These two are rewritten from the image. `pupil` is 0 for the class's own two codes. */
        "CREATE TABLE class_codes (code TEXT PRIMARY KEY,"
        "    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, pupil INTEGER NOT NULL)"
        "    STRICT, WITHOUT ROWID;"
        "CREATE INDEX class_codes_by_class ON class_codes (class, pupil);"
        "CREATE TABLE class_devices (class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
        "    position INTEGER NOT NULL, key BLOB NOT NULL, hash INTEGER NOT NULL,"
        "    listing BLOB NOT NULL, PRIMARY KEY (class, position)) STRICT, WITHOUT ROWID;"
        "CREATE INDEX class_devices_by_key ON class_devices (key);"
        "CREATE TABLE class_scenes (class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
        "    assignment INTEGER NOT NULL, hash INTEGER NOT NULL, file BLOB NOT NULL,"
        "    PRIMARY KEY (class, assignment)) STRICT;"
        /* A gradebook reads only `marks`, whose rows are small and lie together. An unfinished game
         * is in `pieces`, and has no row in `rooms`. If it has members, it has one in
         * `occupied_work`. */
        "CREATE TABLE marks (class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
        "    pupil INTEGER NOT NULL, assignment INTEGER NOT NULL, hash INTEGER NOT NULL,"
        "    mark BLOB NOT NULL, bytes INTEGER NOT NULL, PRIMARY KEY (class, pupil, assignment))"
        "    STRICT, WITHOUT ROWID;"
        "CREATE TABLE occupied_work (class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
        "    pupil INTEGER NOT NULL, assignment INTEGER NOT NULL,"
        "    PRIMARY KEY (class, pupil, assignment)) STRICT, WITHOUT ROWID;"
        "CREATE TABLE work (class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
        "    pupil INTEGER NOT NULL, assignment INTEGER NOT NULL, hash INTEGER NOT NULL,"
        "    work BLOB NOT NULL, PRIMARY KEY (class, pupil, assignment)) STRICT;"
        "CREATE TABLE work_replays (class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
        "    pupil INTEGER NOT NULL, assignment INTEGER NOT NULL, attempt INTEGER NOT NULL,"
        "    hash INTEGER NOT NULL, replay BLOB NOT NULL,"
        "    PRIMARY KEY (class, pupil, assignment, attempt)) STRICT");
}
