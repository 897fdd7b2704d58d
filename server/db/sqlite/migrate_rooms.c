/* The part of migration 2 that concerns rooms. Each room gets a summary, and its results, which
 * format 1 kept inside the room, become rows of their own. */
#include "common/base/utf8.h"
#include "server/db/sqlite/sqlite.h"
#include "server/store/room_codec.h"
#include "server/store/room_image.h"

enum { PART_OLD_RESULTS = -1 };

static const char SCHEMA[] =
    /* A room's image becomes one of its pieces, so that `rooms` is small enough to read whole at
     * start-up. `id` is the folded hash of the name, and `written` rises with every write. */
    "ALTER TABLE rooms RENAME TO old_rooms;"
    "INSERT INTO pieces SELECT name, -3, 0, image, hash FROM old_rooms;"
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, name TEXT NOT NULL, written INTEGER NOT NULL,"
    "    occupied INTEGER NOT NULL, summary BLOB NOT NULL, hash INTEGER NOT NULL) STRICT;"
    "CREATE TABLE damaged_rooms (room TEXT, part INTEGER, at INTEGER, bytes BLOB, hash INTEGER);"
    /* A round's `ended_at` is 0 and a result's `key` all zeroes where format 1 did not say. */
    "CREATE TABLE rounds (id INTEGER PRIMARY KEY AUTOINCREMENT, room TEXT NOT NULL,"
    "    room_uid INTEGER NOT NULL, address INTEGER NOT NULL, bytes INTEGER NOT NULL,"
    "    number INTEGER NOT NULL, scene TEXT NOT NULL, ended_at INTEGER NOT NULL,"
    "    best_cost INTEGER, hash INTEGER NOT NULL, damaged INTEGER NOT NULL) STRICT;"
    "CREATE INDEX rounds_by_room ON rounds (room_uid);"
    "CREATE TABLE results (round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,"
    "    position INTEGER NOT NULL, key BLOB NOT NULL, name TEXT NOT NULL, bot INTEGER NOT NULL,"
    "    game INTEGER NOT NULL, team INTEGER NOT NULL, outcome INTEGER NOT NULL,"
    "    place INTEGER NOT NULL, ticks INTEGER NOT NULL, cost INTEGER NOT NULL,"
    "    turns INTEGER NOT NULL, percent INTEGER NOT NULL, restarts INTEGER NOT NULL,"
    "    assisted INTEGER NOT NULL, PRIMARY KEY (round, position)) STRICT, WITHOUT ROWID;"
    /* In these two, `room` is the folded hash of a room's name. `used` is an uptime. */
    "CREATE TABLE result_readers (key BLOB NOT NULL,"
    "    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, room INTEGER NOT NULL,"
    "    owns INTEGER NOT NULL, PRIMARY KEY (key, round)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX result_readers_by_round ON result_readers (round);"
    "CREATE INDEX result_readers_by_room ON result_readers (key, room, round);"
    "CREATE TABLE result_uses (key BLOB NOT NULL, room INTEGER NOT NULL, used INTEGER NOT NULL,"
    "    PRIMARY KEY (key, room)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX result_uses_by_room ON result_uses (room);"
    "CREATE INDEX result_uses_by_age ON result_uses (used);"
    "CREATE TABLE result_usage (address INTEGER PRIMARY KEY, bytes INTEGER NOT NULL) STRICT;";

static bool begin_round(const SavedRoom *room, const Message *row, RoundList *rounds) {
    Round round = {.room = room->name,
                   .room_uid = room->uid,
                   .maker = room->maker,
                   .permanent_owner = room->maker,
                   .starter = room->maker,
                   .number = row->result.round};
    text_copy(round.scene, sizeof round.scene, row->result.scene);
    return LIST_PUSH(*rounds, round);
}

/* `rows` has a `result` message for each racer of each round. Returns false if it is invalid. */
static bool read_rounds(Db *db, const SavedRoom *room, Bytes rows, RoundList *rounds) {
    while (rows.size > 0 && !db->failure) {
        Message row, standing;
        if (!message_read(&rows, &row) || row.type != MSG_RESULT ||
            !message_read(&row.result.standing, &standing) || standing.type != MSG_STANDING)
            return false;
        Racer racer = {.bot = row.result.bot,
                       .game = standing.standing.game,
                       .standing = standing_from_message(&standing)};
        text_copy(racer.name, sizeof racer.name, row.result.name);
        bool is_new = !rounds->count || rounds->items[rounds->count - 1].number != row.result.round;
        if ((is_new && !begin_round(room, &row, rounds)) ||
            !LIST_PUSH(rounds->items[rounds->count - 1].racers, racer))
            sql_fail(db, SQL_NO_MEMORY);
    }
    return true;
}

/* Format 1 left a race as it was when its last member went, even in the middle of a round. */
static void stop_empty_race(Db *db, SavedRoom *room, RoundList *rounds) {
    Race *race = room->race;
    if (!race || room->members.count > 0) return;
    room->paused = false;
    if (race->phase == PHASE_COUNTDOWN) *race = (Race){PHASE_GATHERING, .round = race->round};
    if (race->phase != PHASE_RUNNING) return;
    race->phase = PHASE_FINISHED;
    for (uint32_t i = 0; i < race->standing_count; i++)
        if (race->standings[i].outcome != OUTCOME_WON) race->standings[i].outcome = OUTCOME_LEFT;
    if (!LIST_PUSH(*rounds, (Round){0}) ||
        !round_of_race(room, 0, &rounds->items[rounds->count - 1]))
        sql_fail(db, SQL_NO_MEMORY);
}

static void rewrite_room(Db *db, RoomLoad *load) {
    EncodedRoom change;
    bool is_encoded = saved_room_encode(&load->saved, &load->stored, 0, &change);
    change.members = load->saved.members;
    load->saved.members = (SavedMemberList){0};
    if (!is_encoded || !room_image_write_end(&change)) sql_fail(db, SQL_NO_MEMORY);
    sql_write_room(db, &change);
    encoded_room_free(&change);
}

/* Returns false if the room is damaged. */
static bool migrate_room(Db *db, RoomLoad *load) {
    const char *name = load->name.text;
    sql_read_room(db, load);
    room_load_decode(load);
    if (load->status == LOAD_FAILED) sql_fail(db, SQL_NO_MEMORY);
    if (load->status != LOAD_SUCCEEDED) return false;
    load->saved.uid = load->saved.name.folded_hash;
    Buffer rows = {0};
    RoundList rounds = {0};
    bool is_sound = sql_read_part(db, name, PART_OLD_RESULTS, &rows) &&
                    read_rounds(db, &load->saved, buffer_bytes(&rows), &rounds);
    if (is_sound) {
        stop_empty_race(db, &load->saved, &rounds);
        for (size_t i = 0; i < rounds.count; i++) sql_write_round(db, &rounds.items[i]);
        sql_run(db, "DELETE FROM pieces WHERE room = ? AND part = ?",
                WITH(sql_text(name), sql_integer(PART_OLD_RESULTS)));
        load->saved.has_results = rounds.count > 0;
        rewrite_room(db, load);
    }
    round_list_free(&rounds);
    buffer_free(&rows);
    return is_sound;
}

void sql_migrate_rooms_to_2(Db *db) {
    sql_script(db, SCHEMA);
    SqlRows *row = sql_select(db, "SELECT name FROM old_rooms ORDER BY written", NO_VALUES);
    while (sql_next(db, row)) {
        RoomLoad load = {0};
        text_copy(load.name.text, sizeof load.name.text, sql_column_text(row, 0));
        if (!migrate_room(db, &load) && !db->failure) {
            log_damaged_room(&load.name);
            sql_delete_room(db, &(RoomDeletion){load.name, .sets_aside = true});
        }
        room_load_free(&load);
    }
    sqlite_reset_statements(db);
    sql_script(db, "DROP TABLE old_rooms");
}
