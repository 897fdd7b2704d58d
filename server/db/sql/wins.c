/* Stores wins with their replays, within the quotas, and ranks them. A race's wins are held back
 * from the leaderboard until the round has ended. */
#include "common/text/unicode.h"
#include "server/db/sql/leaderboards.h"

#include <string.h>

enum { REPLAY_PIECE = 128 << 10 }; /* small enough that a client can request several at once */

/* ---- Quotas ---- */

/* Returns NULL if nobody who was seated at the win had made a move. */
static const Winner *owner_of(const Win *win) {
    for (size_t i = 0; i < win->winners.count; i++)
        if (win->winners.items[i].is_credited) return &win->winners.items[i];
    return NULL;
}

/* Returns by how many bytes a win of this size would exceed a quota, which may be negative. */
static int64_t excess_bytes(Db *db, int64_t address, size_t size, const RecordQuota *quota) {
    return (int64_t)size + WIN_OVERHEAD_BYTES +
           sql_select_integer(
               db,
               "SELECT max(bytes + wins * ?2 - CASE address WHEN 0 THEN ?3 ELSE ?4 END) FROM"
               " (SELECT address, wins, bytes FROM record_usage WHERE address IN (0, ?1)"
               "  UNION ALL SELECT ?1, 0, 0) AS totals",
               WITH(sql_integer(address), sql_integer(WIN_OVERHEAD_BYTES),
                    sql_integer((int64_t)quota->total), sql_integer((int64_t)quota->per_address)));
}

/* Deletes the owner's oldest spare wins, but only if that makes enough space. */
static bool make_space(Db *db, const Winner *owner, size_t size, const RecordQuota *quota) {
    int64_t excess = excess_bytes(db, owner->address, size, quota), last = 0;
    if (excess <= 0) return true;
    SqlValue key = sql_key(&owner->key), address = sql_integer(owner->address);
    SqlRows *row = sql_select(
        db,
        "SELECT id, size FROM wins WHERE owner = ? AND address = ? AND" WIN_IS_SPARE " ORDER BY id",
        WITH(key, address));
    while (excess > 0 && sql_next(db, row)) {
        last = sql_column_integer(row, 0);
        excess -= sql_column_integer(row, 1) + WIN_OVERHEAD_BYTES;
    }
    sql_reset(row);
    if (excess > 0) return false;
    sql_run(db, "DELETE FROM wins WHERE owner = ? AND address = ? AND id <= ? AND" WIN_IS_SPARE,
            WITH(key, address, sql_integer(last)));
    return true;
}

static bool has_space_for_mark(Db *db, int64_t leaderboard, const Winner *winner,
                               const RecordQuota *quota) {
    return !sql_select_integer(
        db,
        "SELECT 1 FROM record_usage WHERE address IN (0, ?1)"
        " AND marks >= CASE address WHEN 0 THEN ?2 ELSE ?3 END"
        " AND NOT EXISTS (SELECT 1 FROM solved WHERE key = ?4 AND leaderboard = ?5)",
        WITH(sql_integer(winner->address), sql_integer((int64_t)quota->total),
             sql_integer((int64_t)quota->per_address), sql_key(&winner->key),
             sql_integer(leaderboard)));
}

static void ask_about_quotas(Db *db, Winner *winner, int64_t bytes, int64_t marks,
                             const Retention *limits) {
    const RecordQuota *replays = &limits->replay_bytes, *solved = &limits->solved_marks;
    sql_ask_integer(db,
                    "SELECT 1 FROM (SELECT address, wins, bytes, marks FROM record_usage"
                    "  WHERE address IN (0, ?1) UNION ALL SELECT ?1, 0, 0, 0) AS totals"
                    " WHERE bytes + wins * ?2 > CASE address WHEN 0 THEN ?3 ELSE ?4 END"
                    " OR marks > CASE address WHEN 0 THEN ?5 ELSE ?6 END",
                    WITH(sql_integer(winner->address), sql_integer(WIN_OVERHEAD_BYTES),
                         sql_integer((int64_t)replays->total - bytes),
                         sql_integer((int64_t)replays->per_address - bytes),
                         sql_integer((int64_t)solved->total - marks),
                         sql_integer((int64_t)solved->per_address - marks)),
                    &winner->is_near_quota);
}

/* ---- Holding a race's wins ---- */

bool sql_is_in_round(const EncodedRoom *room) {
    return room->race && room->race->phase == PHASE_RUNNING;
}

void sql_ask_for_held_wins(Db *db, const Name *room, int64_t *holds_wins) {
    sql_ask_integer(db, "SELECT 1 FROM held_records WHERE room = ? LIMIT 1",
                    WITH(sql_hash(room->folded_hash)), holds_wins);
}

static void release_wins(Db *db, uint64_t room, OpenLeaderboards *open) {
    SqlRows *row = sql_select(
        db, "SELECT leaderboard, win, key, name FROM held_records WHERE room = ? ORDER BY win",
        WITH(sql_hash(room)));
    int64_t leaderboard = 0;
    while (sql_next(db, row)) {
        RecordEntry entry = sql_column_record(row);
        if (leaderboard && leaderboard != entry.leaderboard) sql_trim_leaderboard(db, leaderboard);
        leaderboard = entry.leaderboard;
        sql_enter_record(db, &entry);
        sql_queue_record_check(db, &entry, open);
    }
    if (!leaderboard) return;
    sql_trim_leaderboard(db, leaderboard);
    sql_run(db, "DELETE FROM held_records WHERE room = ?", WITH(sql_hash(room)));
}

void sql_release_wins_of_deleted_rooms(Db *db, OpenLeaderboards *open) {
    static const char query[] = "SELECT room FROM held_records"
                                " WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE id = room) LIMIT 1";
    for (SqlRows *row; sql_next(db, row = sql_select(db, query, NO_VALUES));)
        release_wins(db, (uint64_t)sql_column_integer(row, 0), open);
}

/* ---- Storing and ranking ---- */

/* The leaderboard of a transaction's latest win, and its last place. That place can only get
 * better, so later wins that do not beat it need no ranking. It starts as all zeroes. */
typedef struct {
    const Win *win;
    int64_t leaderboard, last_cost, last_ticks;
    bool is_earlier, is_full;
} Ranking;

/* A win that is being written. */
typedef struct {
    Win *win;
    int64_t id; /* LATEST_WIN, unless it is needed for ranking */
    int64_t leaderboard;
    bool is_earlier; /* Its leaderboard is not the open one. */
    bool is_too_low; /* The leaderboard is full of wins that are at least as good. */
    bool is_over_quota;
} StoredWin;

static void insert_win(Db *db, StoredWin *stored, const RecordQuota *quota) {
    const Win *win = stored->win;
    const Winner nobody = {.is_near_quota = true}, *owner = owner_of(win);
    if (!owner) owner = win->winners.count > 0 ? &win->winners.items[0] : &nobody;
    stored->is_over_quota = owner->is_near_quota && !make_space(db, owner, win->replay.size, quota);
    sql_run(
        db,
        "INSERT INTO wins (code, scene, won_at, cost, ticks, players, bot, size, owner, address,"
        " used, over_quota) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, " UPTIME ", ?)",
        WITH(sql_text(win->replay_id), sql_text(win->scene), sql_integer((int64_t)win->won_at),
             sql_integer(win->cost), sql_integer(win->ticks), sql_integer(win->players),
             sql_integer(win->bot), sql_integer((int64_t)win->replay.size), sql_key(&owner->key),
             sql_integer(owner->address), sql_integer(stored->is_over_quota)));
    int64_t number = 0;
    for (Bytes rest = buffer_bytes(&win->replay); rest.size > 0; number++) {
        Bytes piece = {rest.data, rest.size < REPLAY_PIECE ? rest.size : REPLAY_PIECE};
        sql_run(db, "INSERT INTO replays VALUES (" LATEST_WIN_ID ", ?, ?)",
                WITH(sql_integer(number), sql_blob(piece)));
        rest = bytes_after(rest, piece.size);
    }
}

/* A game may have begun before its scene or its rules changed, or its file went missing. Its win
 * then goes on the leaderboard of the version that was played. An old daily puzzle has none. */
static void choose_leaderboard(Db *db, OpenLeaderboards *open, const Win *win, Ranking *ranking) {
    const LeaderboardId *id = &win->leaderboard_id;
    const OpenLeaderboard *served = open_leaderboards_find(open, win->scene, id);
    *ranking = (Ranking){win, .is_earlier = !served || served->id.revision != id->revision};
    ranking->leaderboard =
        served ? sql_add_leaderboard(db, served, id->revision)
               : sql_select_integer(db, "SELECT id FROM leaderboards WHERE id = ? AND daily = 0",
                                    WITH(sql_integer(sql_find_leaderboard(db, win->scene, id, 0))));
    SqlRows *last =
        sql_select(db,
                   "SELECT cost, ticks FROM records JOIN wins ON id = win"
                   " WHERE leaderboard = ?" ORDER_BY_RANK " LIMIT 1 OFFSET ?",
                   WITH(sql_integer(ranking->leaderboard), sql_integer(LEADERBOARD_PLACES - 1)));
    ranking->is_full = sql_next(db, last);
    if (!ranking->is_full) return;
    ranking->last_cost = sql_column_integer(last, 0);
    ranking->last_ticks = sql_column_integer(last, 1);
    sql_reset(last);
}

static bool have_same_leaderboard(const Win *a, const Win *b) {
    return strcmp(a->scene, b->scene) == 0 &&
           memcmp(&a->leaderboard_id, &b->leaderboard_id, sizeof a->leaderboard_id) == 0;
}

static bool is_too_low(const Ranking *ranking, const Win *win) {
    return ranking->is_full && !ranking->is_earlier &&
           (win->cost != ranking->last_cost ? win->cost > ranking->last_cost
                                            : win->ticks >= ranking->last_ticks);
}

static RecordEntry entry_of(const StoredWin *stored, const Winner *winner) {
    return (RecordEntry){stored->leaderboard,
                         stored->id,
                         {winner->key.bytes, sizeof winner->key.bytes},
                         winner->name.text};
}

static bool may_be_ranked(const StoredWin *stored, const Winner *winner) {
    return stored->leaderboard && winner->is_credited && stored->win->best_rank == RANK_NEW_RECORD;
}

static Rank rank_winner(Db *db, const StoredWin *stored, const Winner *winner,
                        OpenLeaderboards *open) {
    if (!stored->leaderboard)
        return stored->win->best_rank == RANK_SOLUTION_SHOWN ? RANK_SOLUTION_SHOWN
                                                             : RANK_NO_LEADERBOARD;
    if (!winner->is_credited) return RANK_MADE_NO_MOVE;
    if (!may_be_ranked(stored, winner)) return stored->win->best_rank;
    if (stored->is_too_low) return RANK_NOT_BETTER;
    RecordEntry entry = entry_of(stored, winner);
    bool is_best = sql_enter_record(db, &entry);
    /* In a fleet, another node may serve another version of the scene. */
    if (stored->is_earlier || (is_best && db->is_shared)) sql_queue_record_check(db, &entry, open);
    if (stored->is_earlier) return RANK_EARLIER;
    return is_best ? RANK_NEW_RECORD : RANK_NOT_BETTER;
}

static void rank_winners(Db *db, const StoredWin *stored, OpenLeaderboards *open) {
    Winner *winners = stored->win->winners.items;
    size_t count = stored->win->winners.count;
    for (size_t i = 0; i < count; i++) winners[i].rank = rank_winner(db, stored, &winners[i], open);
    if (!stored->is_too_low && stored->win->best_rank == RANK_NEW_RECORD)
        sql_trim_leaderboard(db, stored->leaderboard);
    for (size_t i = 0; i < count && !stored->is_earlier; i++)
        sql_ask_for_place(db, stored->leaderboard, &winners[i].key, &winners[i].place);
}

/* Call this once the places have arrived. */
static void finish_ranks(Win *win) {
    for (size_t i = 0; i < win->winners.count; i++) {
        Winner *winner = &win->winners.items[i];
        if (winner->rank <= RANK_NOT_BETTER && !winner->place) winner->rank = RANK_TOO_LOW;
    }
}

/* The winners are told the ranks that they would have if the round ended now. */
static void rank_and_hold(Db *db, const StoredWin *stored, uint64_t room, OpenLeaderboards *open) {
    sql_run(db, "SAVEPOINT preview", NO_VALUES);
    release_wins(db, room, open);
    rank_winners(db, stored, open);
    sql_run(db, "ROLLBACK TO preview", NO_VALUES);
    sql_run(db, "RELEASE preview", NO_VALUES);
    sql_wait(db);
    finish_ranks(stored->win);
    for (size_t i = 0; i < stored->win->winners.count; i++) {
        Winner *winner = &stored->win->winners.items[i];
        winner->is_held = winner->rank == RANK_NEW_RECORD || winner->rank == RANK_EARLIER;
        if (!winner->is_held) continue;
        sql_run(db, "INSERT INTO held_records VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                WITH(sql_integer(stored->leaderboard), sql_key(&winner->key),
                     sql_text(winner->name.text), sql_integer(stored->id), sql_hash(room)));
    }
}

static void mark_winners(Db *db, const StoredWin *stored, const RecordQuota *quota) {
    for (size_t i = 0; stored->leaderboard && i < stored->win->winners.count; i++) {
        Winner *winner = &stored->win->winners.items[i];
        if (!winner->is_credited) continue;
        RecordEntry entry = entry_of(stored, winner);
        if (!winner->is_near_quota || has_space_for_mark(db, stored->leaderboard, winner, quota))
            sql_mark_solved(db, &entry, may_be_ranked(stored, winner), winner->address);
        else
            winner->is_unmarked = !winner->place;
        sql_renew_solved_marks(db, &winner->key);
    }
}

static void write_win(Db *db, Win *win, const EncodedRoom *room, OpenLeaderboards *open,
                      const Retention *limits, Ranking *ranking) {
    if (!ranking->win || !have_same_leaderboard(ranking->win, win))
        choose_leaderboard(db, open, win, ranking);
    StoredWin stored = {win, .leaderboard = ranking->leaderboard, .is_earlier = ranking->is_earlier,
                        .is_too_low = is_too_low(ranking, win)};
    insert_win(db, &stored, &limits->replay_bytes);
    if (stored.is_over_quota || sql_is_in_round(room) ||
        (win->best_rank == RANK_NEW_RECORD && !stored.is_too_low))
        stored.id = sql_select_integer(db, "SELECT " LATEST_WIN_ID, NO_VALUES);
    if (sql_is_in_round(room))
        rank_and_hold(db, &stored, room->name.folded_hash, open);
    else
        rank_winners(db, &stored, open);
    mark_winners(db, &stored, &limits->solved_marks);
    sql_delete_wins_over_quota(db);
    win->is_refused =
        stored.is_over_quota &&
        !sql_select_integer(db, "SELECT 1 FROM wins WHERE id = ?", WITH(sql_integer(stored.id)));
    win->has_replay = win->replay.size > 0 && !win->is_refused;
}

static void write_wins_of_room(Db *db, Commit *commit, OpenLeaderboards *open,
                               const Retention *limits, Ranking *ranking) {
    const EncodedRoom *room = &commit->change;
    bool releases_wins = commit->holds_wins && !sql_is_in_round(room);
    /* The room may have been locked since its racers won. */
    if (releases_wins && room->summary.locked)
        sql_run(db, "DELETE FROM held_records WHERE room = ?",
                WITH(sql_hash(room->name.folded_hash)));
    if (releases_wins) release_wins(db, room->name.folded_hash, open);
    for (size_t i = 0; i < commit->wins.count; i++) {
        Win *win = &commit->wins.items[i];
        for (size_t j = 0; j < win->winners.count; j++) win->winners.items[j].rank = win->best_rank;
        if (win->best_rank != RANK_SOLUTION_SHOWN) write_win(db, win, room, open, limits, ranking);
        win->has_ranks = true;
        buffer_free(&win->replay);
    }
}

bool sql_changes_records(const Commit *commit) {
    return !commit->failure &&
           (commit->wins.count > 0 || (commit->holds_wins && !sql_is_in_round(&commit->change)));
}

/* Finds the winners whose quotas have to be checked win by win. Returns whether there are wins. */
static bool ask_about_winners(Db *db, const CommitGroup *group, const Retention *limits) {
    int64_t bytes = 0, marks = 0;
    const Commit *end = group->commits.items + group->commits.count;
    for (const Commit *commit = group->commits.items; commit < end; commit++) {
        for (size_t i = 0; i < commit->wins.count; i++) {
            bytes += (int64_t)commit->wins.items[i].replay.size + WIN_OVERHEAD_BYTES;
            marks += (int64_t)commit->wins.items[i].winners.count;
        }
    }
    for (const Commit *commit = group->commits.items; commit < end; commit++) {
        for (size_t i = 0; i < commit->wins.count; i++) {
            const Win *win = &commit->wins.items[i];
            for (size_t j = 0; j < win->winners.count; j++)
                ask_about_quotas(db, &win->winners.items[j], bytes, marks, limits);
        }
    }
    sql_wait(db);
    return bytes > 0;
}

/* A win that is far from its quotas and changes no leaderboard waits for no answer, so a burst of
 * such wins costs no more round trips than one. */
void sql_write_wins(Db *db, CommitGroup *group, OpenLeaderboards *open, const Retention *limits) {
    bool has_wins = ask_about_winners(db, group, limits);
    Ranking ranking = {0};
    for (size_t i = 0; i < group->commits.count; i++)
        if (sql_changes_records(&group->commits.items[i]))
            write_wins_of_room(db, &group->commits.items[i], open, limits, &ranking);
    sql_wait(db);
    for (size_t i = 0; i < group->commits.count; i++) {
        const WinList *wins = &group->commits.items[i].wins;
        for (size_t j = 0; j < wins->count; j++) finish_ranks(&wins->items[j]);
    }
    if (has_wins) sql_reclaim_space(db);
}

/* ---- Replays ---- */

typedef struct {
    char text[MAX_TYPED + 1];
} ReplayCode;

/* SQL's `lower` would depend on the database's locale. */
static ReplayCode code_of(const char *typed_id) {
    ReplayCode code;
    text_copy_folded(code.text, sizeof code.text, bytes_of_text(typed_id));
    return code;
}

bool db_read_replay(Db *db, const char *replay_id, uint32_t piece, Buffer *data, uint32_t *size,
                    Error *err) {
    ReplayCode code = code_of(replay_id);
    SqlRows *row = sql_select(db,
                              "SELECT size, bytes FROM wins JOIN replays ON win = id"
                              " WHERE code = ? AND piece = ?",
                              WITH(sql_text(code.text), sql_integer(piece)));
    *size = 0;
    if (sql_next(db, row)) {
        *size = (uint32_t)sql_column_integer(row, 0);
        buffer_append(data, sql_column_bytes(row, 1));
        if (data->failed) sql_fail(db, SQL_NO_MEMORY);
    }
    return sql_finish(db, err);
}

bool db_remove_record(Db *db, const char *replay_id, bool *found, Error *err) {
    ReplayCode code = code_of(replay_id);
    sql_begin(db);
    sql_lock(db, LOCK_RECORDS);
    int64_t win =
        sql_select_integer(db, "SELECT id FROM wins WHERE code = ?", WITH(sql_text(code.text)));
    *found = win != 0;
    if (!*found) return sql_commit(db, err);
    sql_run(db, "DELETE FROM solved WHERE best_win = ?", WITH(sql_integer(win)));
    sql_run(db, "DELETE FROM wins WHERE id = ?", WITH(sql_integer(win)));
    sql_reclaim_space(db);
    return sql_commit(db, err);
}
