#include "server/db/wins.h"

#include "server/db/leaderboards.h"

enum { REPLAY_PIECE = 128 << 10 }; /* so that a client can have several under way */

static int64_t insert_win(Sql *sql, const Win *win) {
    sql_run(sql, "INSERT INTO wins VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            WITH(sql_text(win->code), sql_text(win->scene), sql_integer((int64_t)win->won_at),
                 sql_integer(win->cost), sql_integer(win->ticks), sql_integer(win->players),
                 sql_integer(win->bot), sql_integer((int64_t)win->replay.size)));
    int64_t id = sqlite3_last_insert_rowid(sql->connection), number = 0;
    for (Bytes rest = buffer_bytes(&win->replay); rest.size > 0; number++) {
        Bytes piece = {rest.data, rest.size < REPLAY_PIECE ? rest.size : REPLAY_PIECE};
        sql_run(sql, "INSERT INTO replays VALUES (?, ?, ?)",
                WITH(sql_integer(id), sql_integer(number), sql_blob(piece)));
        rest = bytes_after(rest, piece.size);
    }
    return id;
}

static int64_t open_board(Sql *sql, const OpenBoard *scene) {
    Bytes digest = leaderboard_id_bytes(&scene->digest);
    sql_run(sql,
            "INSERT INTO boards VALUES (NULL, ?, ?, ?, 0)"
            " ON CONFLICT DO UPDATE SET daily = excluded.daily, closed = 0",
            WITH(sql_blob(digest), sql_text(scene->id), sql_integer(scene->daily)));
    return board_of_digest(sql, digest);
}

/* A win that counts is better than any that does not. */
static void note_solved(Sql *sql, int64_t board, int64_t id, const Win *win, const PublicKey *key) {
    sql_run(sql,
            "INSERT INTO solved VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6) ON CONFLICT DO UPDATE"
            " SET counts = ?3, cost = ?4, ticks = ?5, best_win = ?6"
            " WHERE (-?3, ?4, ?5) < (-counts, cost, ticks)",
            WITH(sql_integer(board), sql_key(key), sql_integer(win->best_rank == RANK_ENTERED),
                 sql_integer(win->cost), sql_integer(win->ticks), sql_integer(id)));
    sql_run(sql, "UPDATE solved SET last_win = ? WHERE board = ? AND key = ?",
            WITH(sql_integer(id), sql_integer(board), sql_key(key)));
}

static Rank enter(Sql *sql, int64_t board, int64_t id, const Win *win, const Winner *winner) {
    if (sql_select_integer(sql,
                           "SELECT 1 FROM records JOIN wins ON id = win"
                           " WHERE board = ? AND key = ? AND (cost, ticks) <= (?, ?)",
                           WITH(sql_integer(board), sql_key(&winner->key), sql_integer(win->cost),
                                sql_integer(win->ticks))))
        return RANK_NOT_BETTER;
    sql_run(sql, "REPLACE INTO records VALUES (?, ?, ?, ?)",
            WITH(sql_integer(board), sql_key(&winner->key), sql_text(winner->name.text),
                 sql_integer(id)));
    return RANK_ENTERED;
}

static Rank judge(Sql *sql, int64_t board, int64_t id, const Win *win, const Winner *winner) {
    if (win->best_rank == RANK_SHOWN) return RANK_SHOWN;
    if (!board) return RANK_NO_BOARD;
    if (!winner->is_credited) return RANK_NO_PART;
    note_solved(sql, board, id, win, &winner->key);
    return win->best_rank == RANK_ENTERED ? enter(sql, board, id, win, winner) : win->best_rank;
}

static void cut_board(Sql *sql, int64_t board) {
    sql_run(sql,
            "DELETE FROM records WHERE board = ?1 AND key IN (SELECT key FROM records"
            " JOIN wins ON id = win WHERE board = ?1" ORDER_BY_RANK ", name LIMIT -1 OFFSET ?2)",
            WITH(sql_integer(board), sql_integer(LEADERBOARD_PLACES)));
}

void win_rows_write(Sql *sql, OpenBoards *boards, Win *win) {
    bool is_kept = win->best_rank != RANK_SHOWN;
    const OpenBoard *scene =
        is_kept ? open_boards_find(boards, win->scene, leaderboard_id_bytes(&win->digest)) : NULL;
    int64_t id = is_kept ? insert_win(sql, win) : 0, board = scene ? open_board(sql, scene) : 0;
    Winner *winners = win->winners.items;
    for (size_t i = 0; i < win->winners.count; i++)
        winners[i].rank = judge(sql, board, id, win, &winners[i]);
    cut_board(sql, board);
    for (size_t i = 0; i < win->winners.count; i++) {
        winners[i].place = board_place(sql, board, &winners[i].key);
        if (winners[i].rank <= RANK_NOT_BETTER && !winners[i].place) winners[i].rank = RANK_TOO_LOW;
    }
    win->is_ranked = true;
    win->has_replay = is_kept && win->replay.size > 0;
    buffer_free(&win->replay);
}
