/* Reads boards, for the disk's thread. Rows are appended as the protocol's frames. A board is known
 * by its row's id, and 0 is one that nobody has won on. */
#pragma once

#include "common/net/keys.h"
#include "server/db/sql.h"
#include "server/store/open_boards.h"

/* How a board is ordered, in a query that joins `wins`. */
#define ORDER_BY_RANK " ORDER BY wins.cost, wins.ticks, wins.id"

static inline SqlValue sql_key(const PublicKey *key) {
    return sql_blob((Bytes){key->bytes, sizeof key->bytes});
}

int64_t board_of_digest(Sql *sql, Bytes digest);
int64_t board_of_daily(Sql *sql, Date date);

/* From 1, and shared by a team; 0 if the key is not on it. */
uint32_t board_place(Sql *sql, int64_t board, const PublicKey *key);

/* Each `record`, and then the asker's `best`. */
void board_read(Sql *sql, int64_t board, const PublicKey *asker, Buffer *rows);
void board_read_bests(Sql *sql, const OpenBoards *boards, const PublicKey *key, Buffer *rows);

/* Gives the whole replay's size, or 0 if there is no such piece. */
uint32_t board_read_replay(Sql *sql, const char *code, uint32_t piece, Buffer *data);
