/* What keeps the records within bounds, as docs/records.md states it. These are for the disk's
 * thread, inside a transaction. Neither drops a win that is on a board. */
#pragma once

#include "server/db/sql.h"
#include "server/store/open_boards.h"

typedef struct {
    uint32_t spare_wins, spare_bytes; /* of wins that are on no board */
    uint32_t solved_rows;             /* beside those of keys that are on a board */
    uint32_t closed_days;             /* for which a closed board is kept */
} Retention;

extern const Retention default_retention;

/* Drops the oldest of what is beyond the limits, and gives the freed pages back. */
void retention_trim(Sql *sql, const Retention *limits);

/* Closes and reopens boards by what is served, drops those that closed long ago, and trims. */
void retention_sweep(Sql *sql, const Retention *limits, const OpenBoards *boards);
