/* Stores bans and mutes in the table `sanctions`, and pending kicks in `dismissals`. */
#include "common/text/unicode.h"
#include "server/db/sql/sql.h"

#include <string.h>

static const char *const kind_names[] = {[BAN_LOGIN] = "ban", [BAN_CHAT] = "mute"};

void sql_load_bans(Db *db, BanList *bans) {
    SqlRows *rows = sql_select(
        db, "SELECT kind = 'mute', subject, name, reason, since FROM sanctions ORDER BY rowid",
        NO_VALUES);
    while (sql_next(db, rows)) {
        Ban ban = {.kind = sql_column_integer(rows, 0) ? BAN_CHAT : BAN_LOGIN};
        text_copy(ban.subject, sizeof ban.subject, sql_column_text(rows, 1));
        text_copy(ban.name, sizeof ban.name, sql_column_text(rows, 2));
        text_copy(ban.reason_text, sizeof ban.reason_text, sql_column_text(rows, 3));
        text_copy(ban.since, sizeof ban.since, sql_column_text(rows, 4));
        if (!LIST_PUSH(*bans, ban)) sql_fail(db, SQL_NO_MEMORY);
    }
}

static void delete_ban(Db *db, const Ban *ban) {
    sql_run(db, "DELETE FROM sanctions WHERE kind = ? AND subject = ?",
            WITH(sql_text(kind_names[ban->kind]), sql_text(ban->subject)));
}

bool db_save_ban(Db *db, const Ban *ban, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_MODERATION);
    delete_ban(db, ban);
    sql_run(db, "INSERT INTO sanctions VALUES (?, ?, ?, ?, ?)",
            WITH(sql_text(kind_names[ban->kind]), sql_text(ban->subject), sql_text(ban->name),
                 sql_text(ban->reason_text), sql_text(ban->since)));
    return sql_commit(db, err);
}

bool db_delete_ban(Db *db, const Ban *ban, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_MODERATION);
    delete_ban(db, ban);
    return sql_commit(db, err);
}

void sql_load_pending_kicks(Db *db, PendingKickList *kicks) {
    SqlRows *rows = sql_select(
        db, "SELECT key, run, room, reason, message FROM dismissals ORDER BY rowid", NO_VALUES);
    while (sql_next(db, rows)) {
        Bytes key = sql_column_bytes(rows, 0);
        const char *reason = sql_column_text(rows, 3), *message = sql_column_text(rows, 4);
        if (key.size != KEY_SIZE || sql_column_is_null(rows, 3) || sql_column_is_null(rows, 4)) {
            sql_fail(db, SQL_DAMAGED);
            return;
        }
        PendingKick kick = {.client_instance = (uint32_t)sql_column_integer(rows, 1),
                            .room = (uint64_t)sql_column_integer(rows, 2),
                            .err = error_from_wire(reason, message)};
        memcpy(kick.key.bytes, key.data, KEY_SIZE);
        if (!LIST_PUSH(*kicks, kick)) sql_fail(db, SQL_NO_MEMORY);
    }
}

bool db_save_pending_kicks(Db *db, const PendingKickList *changes, bool delete_all_first,
                           Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_MODERATION);
    if (delete_all_first) sql_run(db, "DELETE FROM dismissals", NO_VALUES);
    for (size_t i = 0; i < changes->count; i++) {
        const PendingKick *kick = &changes->items[i];
        if (kick->err.reason[0])
            sql_run(db, "INSERT INTO dismissals VALUES (?, ?, ?, ?, ?)",
                    WITH(sql_key(&kick->key), sql_integer(kick->client_instance),
                         sql_integer((int64_t)kick->room), sql_text(kick->err.reason),
                         sql_text(kick->err.message)));
        else
            sql_run(db, "DELETE FROM dismissals WHERE key = ? AND run = ?",
                    WITH(sql_key(&kick->key), sql_integer(kick->client_instance)));
    }
    return sql_commit(db, err);
}
