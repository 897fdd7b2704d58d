#include "server/session/bans.h"

#include "common/text/unicode.h"

#include <string.h>

enum { HANDSHAKES_PER_SECOND = 4 };

static const char *const kind_names[] = {[BAN_LOGIN] = "ban", [BAN_CHAT] = "mute"};

Ban *bans_find(const BanList *all, BanKind kind, const char *subject) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].kind == kind && strcmp(all->items[i].subject, subject) == 0)
            return &all->items[i];
    return NULL;
}

const Ban *bans_match(const BanList *all, BanKind kind, const PublicKey *key, const char *address) {
    const Ban *of_key = bans_find(all, kind, key_fingerprint(key).text);
    return of_key ? of_key : bans_find(all, kind, address);
}

bool bans_allow_handshake(BanList *all, const char *address, uint64_t now_ms) {
    Ban *ban = bans_find(all, BAN_LOGIN, address);
    if (!ban) return true;
    if (ban->second != now_ms / 1000) ban->handshakes = 0;
    ban->second = now_ms / 1000;
    return ban->handshakes++ < HANDSHAKES_PER_SECOND;
}

bool ban_is_for_address(const Ban *ban) {
    return strchr(ban->subject, '.') != NULL;
}

bool ban_error(const Ban *ban, Error *err) {
    bool is_ban = ban->kind == BAN_LOGIN;
    return error_set(err, is_ban ? REASON_BANNED : REASON_MUTED, "The host has %s %s%s%s%s",
                     is_ban ? "banned" : "muted", ban_is_for_address(ban) ? "your address" : "you",
                     is_ban ? " from this server" : "", ban->reason_text[0] ? ": " : ".",
                     ban->reason_text);
}

static void read_text(sqlite3_stmt *row, int column, char *out, size_t capacity) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    text_copy(out, capacity, text ? text : "");
}

void bans_read(BanList *all, Sql *sql) {
    sqlite3_stmt *rows = sql_select(
        sql, "SELECT kind = 'mute', subject, name, reason, since FROM sanctions ORDER BY rowid",
        NO_VALUES);
    while (sql_next(sql, rows)) {
        Ban read = {.kind = sqlite3_column_int(rows, 0) ? BAN_CHAT : BAN_LOGIN};
        read_text(rows, 1, read.subject, sizeof read.subject);
        read_text(rows, 2, read.name, sizeof read.name);
        read_text(rows, 3, read.reason_text, sizeof read.reason_text);
        read_text(rows, 4, read.since, sizeof read.since);
        if (!LIST_PUSH(*all, read)) sql_fail(sql, SQLITE_NOMEM);
    }
}

void ban_write(const Ban *ban, Sql *sql) {
    sql_run(sql, "REPLACE INTO sanctions VALUES (?, ?, ?, ?, ?)",
            WITH(sql_text(kind_names[ban->kind]), sql_text(ban->subject), sql_text(ban->name),
                 sql_text(ban->reason_text), sql_text(ban->since)));
}

void ban_delete(const Ban *ban, Sql *sql) {
    sql_run(sql, "DELETE FROM sanctions WHERE kind = ? AND subject = ?",
            WITH(sql_text(kind_names[ban->kind]), sql_text(ban->subject)));
}
