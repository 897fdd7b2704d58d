/* Leaderboards and retention, on a real SQLite database. */
#include "common/kinds/crossing/generator/daily.h"
#include "server/db/sqlite/sql.h"
#include "tests/unit/support/check.h"

#include <unistd.h>

enum { TODAY = 20310302, REPLAY_SIZE = 20000 };

static const Retention TIGHT = {5, 1 << 20, .solved_rows = 3, .closed_days = 30};

static char folder[32];
static Db *db;
static Error err;
static Catalog catalog;
static OpenLeaderboards boards;
static uint32_t wins_made;

static int open_database(void **unused) {
    (void)unused;
    strcpy(folder, "records-XXXXXX");
    wins_made = 0;
    db = mkdtemp(folder) ? db_open(folder, &(DbContents){0}, &err) : NULL;
    return !(db && catalog_load_shipped(&catalog, &err) &&
             open_leaderboards_set(&boards, &catalog.scenes, TODAY));
}

static int close_database(void **unused) {
    (void)unused;
    bool succeeded = sql_finish(db, &err);
    db_close(db);
    open_leaderboards_free(&boards);
    catalog_free(&catalog);
    char path[64];
    snprintf(path, sizeof path, "%s/" DATABASE_FILE, folder);
    return !succeeded || unlink(path) || rmdir(folder);
}

static int64_t count(const char *query) {
    int64_t found = sql_select_integer(db, query, NO_VALUES);
    assert_int_equal(db->failure, 0);
    return found;
}

static PublicKey key_of(uint32_t player) {
    return (PublicKey){{(uint8_t)player}};
}

/* The replay's id is the number of wins so far. */
static Winner win_on(const Scene *scene, uint32_t player, uint32_t cost, Rank best_rank) {
    Win win = {.leaderboard_id = leaderboard_id_of(scene),
               .cost = cost,
               .players = 1,
               .best_rank = best_rank};
    snprintf(win.replay_id, sizeof win.replay_id, "%u", ++wins_made);
    snprintf(win.scene, sizeof win.scene, "%s", scene->id);
    buffer_printf(&win.replay, "%*s", REPLAY_SIZE, "");
    Winner winner = {.key = key_of(player), .name = {.text = "Ann"}, .is_credited = true};
    assert_true(LIST_PUSH(win.winners, winner));
    sql_begin(db);
    sql_write_wins(db, &(WinList){&win, 1, 1}, &boards, &TIGHT);
    assert_true(sql_commit(db, &err));
    winner = win.winners.items[0];
    win_free(&win);
    return winner;
}

static Winner win_by(uint32_t player, uint32_t cost) {
    return win_on(catalog.scenes.items[0], player, cost, RANK_NEW_RECORD);
}

static bool has_replay(const char *id) {
    Buffer data = {0};
    uint32_t size;
    assert_true(db_read_replay(db, id, 0, &data, &size, &err));
    assert_int_equal(size, data.size);
    buffer_free(&data);
    return size == REPLAY_SIZE;
}

static void sweep(const SceneList *listed, Date today) {
    assert_true(open_leaderboards_set(&boards, listed, today));
    assert_true(db_sweep_leaderboards(db, &boards, &TIGHT, &err));
}

static bool remove_record(const char *id) {
    bool found;
    assert_true(db_remove_record(db, id, &found, &err));
    return found;
}

static bool has_daily_leaderboard(Date date) {
    Buffer rows = {0};
    assert_true(db_read_leaderboard(db, NULL, date, &(PublicKey){0}, &rows, &err));
    bool has_rows = rows.size > 0;
    buffer_free(&rows);
    return has_rows;
}

TEST(a_full_board_takes_only_a_better_win_and_keeps_every_replay_on_it) {
    for (uint32_t player = 1; player <= LEADERBOARD_PLACES; player++)
        assert_int_equal(win_by(player, 20).place, player);
    for (uint32_t player = 101; player <= 110; player++)
        assert_int_equal(win_by(player, 20).rank, RANK_TOO_LOW);
    assert_int_equal(win_by(111, 19).place, 1);
    assert_int_equal(count("SELECT count(*) FROM records"), LEADERBOARD_PLACES);
    assert_int_equal(count("SELECT count(*) FROM records JOIN replays USING (win)"),
                     LEADERBOARD_PLACES);
    assert_int_equal(count("SELECT count(*) FROM wins"), LEADERBOARD_PLACES + TIGHT.spare_wins);
    assert_true(count("SELECT count(*) FROM solved") <= LEADERBOARD_PLACES + TIGHT.solved_rows);
    assert_int_equal(count("SELECT count(*) FROM solved JOIN records USING (board, key)"),
                     LEADERBOARD_PLACES);
    assert_true(has_replay("1") && has_replay("99") && has_replay("110"));
    assert_false(has_replay("100"));
}

TEST(wins_that_are_on_no_board_stop_growing_the_file) {
    win_by(1, 11);
    for (int i = 0; i < 10; i++) win_on(catalog.scenes.items[0], 1, 5, RANK_ASSISTED);
    int64_t pages = count("PRAGMA page_count");
    for (int i = 0; i < 10; i++) assert_int_equal(win_by(1, 11).rank, RANK_NOT_BETTER);
    assert_true(count("PRAGMA page_count") <= pages + 2);
    assert_int_equal(count("SELECT cost FROM solved"), 11);

    Retention by_size = {1000, 2 * REPLAY_SIZE + 1, .solved_rows = 3};
    assert_true(db_sweep_leaderboards(db, &boards, &by_size, &err));
    assert_int_equal(count("SELECT count(*) FROM wins"), 3);
    assert_true(has_replay("1") && has_replay("20") && has_replay("21"));
    assert_true(count("PRAGMA page_count") < pages - 10);
    assert_int_equal(count("PRAGMA freelist_count"), 0);
}

TEST(a_board_is_dropped_thirty_days_after_its_scene_was_last_withdrawn) {
    win_by(1, 11);
    SceneList none = {0};
    sweep(&none, TODAY);
    sweep(&catalog.scenes, 20310320);
    sweep(&none, 20320201);
    sweep(&none, 20320301);
    assert_int_equal(count("SELECT count(*) FROM records"), 1);
    sweep(&none, 20320302);
    assert_int_equal(count("SELECT count(*) FROM boards"), 0);
    assert_int_equal(count("SELECT count(*) FROM records"), 0);
    assert_int_equal(count("SELECT count(*) FROM solved"), 0);
}

TEST(a_daily_puzzle_is_ranked_for_seven_days_and_not_before) {
    static const struct {
        Date date;
        Rank rank;
    } cases[] = {{20310303, RANK_NO_LEADERBOARD},
                 {TODAY, RANK_NEW_RECORD},
                 {20310224, RANK_NEW_RECORD},
                 {20310223, RANK_NO_LEADERBOARD}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = daily_scene(cases[i].date, &err);
        assert_int_equal(win_on(scene, 1, 9, RANK_NEW_RECORD).rank, cases[i].rank);
        scene_release(scene);
    }
    sweep(&catalog.scenes, 20310303);
    assert_int_equal(count("SELECT sum(daily) FROM boards WHERE closed = 0"), TODAY);
    assert_true(has_daily_leaderboard(20310224));
    sweep(&catalog.scenes, 20310402);
    assert_int_equal(count("SELECT count(*) FROM boards WHERE daily = 20310224"), 0);
    assert_int_equal(date_before(20310101, 1), 20301231);
}

TEST(a_removed_record_gives_up_its_place_and_its_replay) {
    win_by(1, 11);
    win_by(2, 13);
    assert_true(remove_record("1"));
    assert_false(remove_record("1") || has_replay("1"));
    assert_int_equal(count("SELECT count(*) FROM solved"), 1);
    assert_int_equal(win_by(2, 15).place, 1);
}

#define ON_A_DATABASE(test) cmocka_unit_test_setup_teardown(test, open_database, close_database)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_A_DATABASE(a_full_board_takes_only_a_better_win_and_keeps_every_replay_on_it),
        ON_A_DATABASE(wins_that_are_on_no_board_stop_growing_the_file),
        ON_A_DATABASE(a_board_is_dropped_thirty_days_after_its_scene_was_last_withdrawn),
        ON_A_DATABASE(a_daily_puzzle_is_ranked_for_seven_days_and_not_before),
        ON_A_DATABASE(a_removed_record_gives_up_its_place_and_its_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
