#include "server/session/bans.h"

#include "common/text/unicode.h"

#include <string.h>

enum { HANDSHAKES_A_SECOND = 4 };

static const char *const kind_names[] = {[SANCTION_BAN] = "ban", [SANCTION_MUTE] = "mute"};

Sanction *sanctions_find(const Sanctions *all, SanctionKind kind, const char *subject) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].kind == kind && strcmp(all->items[i].subject, subject) == 0)
            return &all->items[i];
    return NULL;
}

const Sanction *sanctions_against(const Sanctions *all, SanctionKind kind, const PublicKey *key,
                                  const char *address) {
    const Sanction *of_key = sanctions_find(all, kind, key_fingerprint(key).text);
    return of_key ? of_key : sanctions_find(all, kind, address);
}

bool sanctions_grant_handshake(Sanctions *all, const char *address, uint64_t now_ms) {
    Sanction *ban = sanctions_find(all, SANCTION_BAN, address);
    if (!ban) return true;
    if (ban->second != now_ms / 1000) ban->handshakes = 0;
    ban->second = now_ms / 1000;
    return ban->handshakes++ < HANDSHAKES_A_SECOND;
}

bool sanction_is_of_address(const Sanction *sanction) {
    return strchr(sanction->subject, '.') != NULL;
}

bool sanction_refuse(const Sanction *sanction, Refusal *why) {
    bool is_ban = sanction->kind == SANCTION_BAN;
    return refuse(
        why, is_ban ? REASON_BANNED : REASON_MUTED, "The host has %s %s%s%s%s",
        is_ban ? "banned" : "muted", sanction_is_of_address(sanction) ? "your address" : "you",
        is_ban ? " from this server" : "", sanction->grounds[0] ? ": " : ".", sanction->grounds);
}

static void read_text(sqlite3_stmt *row, int column, char *out, size_t capacity) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    text_copy(out, capacity, text ? text : "");
}

void sanctions_read(Sanctions *all, Sql *sql) {
    sqlite3_stmt *rows = sql_select(
        sql, "SELECT kind = 'mute', subject, name, reason, since FROM sanctions ORDER BY rowid",
        NO_VALUES);
    while (sql_next(sql, rows)) {
        Sanction read = {.kind = sqlite3_column_int(rows, 0) ? SANCTION_MUTE : SANCTION_BAN};
        read_text(rows, 1, read.subject, sizeof read.subject);
        read_text(rows, 2, read.name, sizeof read.name);
        read_text(rows, 3, read.grounds, sizeof read.grounds);
        read_text(rows, 4, read.since, sizeof read.since);
        if (!LIST_PUSH(*all, read)) sql_fail(sql, SQLITE_NOMEM);
    }
}

void sanction_write(const Sanction *sanction, Sql *sql) {
    sql_run(sql, "REPLACE INTO sanctions VALUES (?, ?, ?, ?, ?)",
            WITH(sql_text(kind_names[sanction->kind]), sql_text(sanction->subject),
                 sql_text(sanction->name), sql_text(sanction->grounds), sql_text(sanction->since)));
}

void sanction_delete(const Sanction *sanction, Sql *sql) {
    sql_run(sql, "DELETE FROM sanctions WHERE kind = ? AND subject = ?",
            WITH(sql_text(kind_names[sanction->kind]), sql_text(sanction->subject)));
}
