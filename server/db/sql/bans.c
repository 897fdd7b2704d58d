/* Stores bans and mutes in the table `sanctions`, and pending kicks in `dismissals`. */
#include "common/text/unicode.h"
#include "server/db/sql/sql.h"

#include <sodium.h>
#include <string.h>

/* After more changes than this at once, nodes read all the pending kicks, and not each key's. */
enum { MAX_NAMED_KEYS = 32 };

#define BAN_ROWS "SELECT subject, name, reason, since FROM sanctions WHERE kind = ?"
#define KICK_ROWS "SELECT key, run, room, reason, message FROM dismissals"

static const char *const kind_names[] = {[BAN_LOGIN] = "ban", [BAN_CHAT] = "mute"};

static void read_bans(Db *db, BanKind kind, const char *subject, BanList *bans) {
    SqlRows *rows =
        subject[0] ? sql_select(db, BAN_ROWS " AND subject = ?",
                                WITH(sql_text(kind_names[kind]), sql_text(subject)))
                   : sql_select(db, BAN_ROWS " ORDER BY rowid", WITH(sql_text(kind_names[kind])));
    while (sql_next(db, rows)) {
        Ban ban = {.kind = kind};
        text_copy(ban.subject, sizeof ban.subject, sql_column_text(rows, 0));
        text_copy(ban.name, sizeof ban.name, sql_column_text(rows, 1));
        text_copy(ban.reason_text, sizeof ban.reason_text, sql_column_text(rows, 2));
        text_copy(ban.since, sizeof ban.since, sql_column_text(rows, 3));
        if (!LIST_PUSH(*bans, ban)) sql_fail(db, SQL_NO_MEMORY);
    }
}

void sql_load_bans(Db *db, BanList *bans) {
    read_bans(db, BAN_LOGIN, "", bans);
    read_bans(db, BAN_CHAT, "", bans);
}

bool db_read_bans(Db *db, BanKind kind, const char *subject, BanList *bans, Error *err) {
    read_bans(db, kind, subject, bans);
    return sql_finish(db, err);
}

/* Saving begins with this too, so it reports either change. */
static void delete_ban(Db *db, const Ban *ban) {
    sql_run(db, "DELETE FROM sanctions WHERE kind = ? AND subject = ?",
            WITH(sql_text(kind_names[ban->kind]), sql_text(ban->subject)));
    sql_notify_change(db, ban->kind == BAN_LOGIN ? CHANGE_BAN : CHANGE_MUTE, ban->subject);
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

static void read_pending_kicks(Db *db, SqlRows *rows, PendingKickList *kicks) {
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

void sql_load_pending_kicks(Db *db, PendingKickList *kicks) {
    read_pending_kicks(db, sql_select(db, KICK_ROWS " ORDER BY rowid", NO_VALUES), kicks);
}

bool db_read_pending_kicks(Db *db, const PublicKey *key, PendingKickList *kicks, Error *err) {
    if (key)
        read_pending_kicks(
            db, sql_select(db, KICK_ROWS " WHERE key = ? ORDER BY rowid", WITH(sql_key(key))),
            kicks);
    else
        sql_load_pending_kicks(db, kicks);
    return sql_finish(db, err);
}

static void notify_of_kicks(Db *db, const PendingKickList *changes) {
    if (changes->count > MAX_NAMED_KEYS) {
        sql_notify_change(db, CHANGE_KICKS, "");
        return;
    }
    for (size_t i = 0; i < changes->count; i++) {
        char hex[2 * KEY_SIZE + 1];
        sodium_bin2hex(hex, sizeof hex, changes->items[i].key.bytes, KEY_SIZE);
        sql_notify_change(db, CHANGE_KICKS, hex);
    }
}

bool db_save_pending_kicks(Db *db, const PendingKickList *changes, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_MODERATION);
    for (size_t i = 0; i < changes->count; i++) {
        const PendingKick *kick = &changes->items[i];
        sql_run(db, "DELETE FROM dismissals WHERE key = ? AND run = ?",
                WITH(sql_key(&kick->key), sql_integer(kick->client_instance)));
        if (kick->err.reason[0])
            sql_run(db, "INSERT INTO dismissals VALUES (?, ?, ?, ?, ?)",
                    WITH(sql_key(&kick->key), sql_integer(kick->client_instance),
                         sql_integer((int64_t)kick->room), sql_text(kick->err.reason),
                         sql_text(kick->err.message)));
    }
    sql_run(db,
            "DELETE FROM dismissals WHERE rowid <="
            " (SELECT rowid FROM dismissals ORDER BY rowid DESC LIMIT 1 OFFSET ?)",
            WITH(sql_integer(MAX_PENDING_KICKS)));
    notify_of_kicks(db, changes);
    return sql_commit(db, err);
}
