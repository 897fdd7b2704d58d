/* Leaderboards and retention, on a real SQLite database. If FERRY_TEST_DATABASE has the URL of an
 * empty PostgreSQL database, they run on that instead. */
#include "common/kinds/crossing/generator/daily.h"
#include "server/db/sqlite/sqlite.h"
#include "tests/unit/support/games.h"

#include <unistd.h>

enum { TODAY = 20310302, REPLAY_SIZE = 20000, WIN_SIZE = REPLAY_SIZE + WIN_OVERHEAD_BYTES };

static const Retention ROOMY = {{1 << 30, 1 << 30}, {1000, 1000}, .unused_days = 400};

static Retention limits;
static int64_t address; /* of the next winner */
static char folder[32];
static Db *db;
static Error err;
static Catalog catalog;
static OpenLeaderboards served;
static uint32_t wins_made;

static Db *connect_to_database(void) {
    const DbServerDef def = {getenv("FERRY_TEST_DATABASE"), "test", .timeout_ms = 60000};
    return def.url ? db_open_server(&def, NULL, &(DbContents){0}, &err)
                   : db_open(folder, &(DbContents){0}, &err);
}

static int open_database(void **unused) {
    (void)unused;
    strcpy(folder, "records-XXXXXX");
    wins_made = 0;
    limits = ROOMY;
    address = 1;
    db = getenv("FERRY_TEST_DATABASE") || mkdtemp(folder) ? connect_to_database() : NULL;
    return !(db && catalog_load_shipped(&catalog, &err) &&
             open_leaderboards_set(&served, &catalog.scenes, TODAY));
}

static int close_database(void **unused) {
    (void)unused;
    bool is_shared = db->is_shared;
    if (is_shared) sql_script(db, "DROP OWNED BY current_user CASCADE");
    bool succeeded = sql_finish(db, &err);
    db_close(db);
    open_leaderboards_free(&served);
    catalog_free(&catalog);
    char path[64];
    snprintf(path, sizeof path, "%s/" DATABASE_FILE, folder);
    return !succeeded || (!is_shared && (unlink(path) || rmdir(folder)));
}

static int64_t count(const char *query) {
    int64_t found = sql_select_integer(db, query, NO_VALUES);
    if (db->failure) fail_msg("%s", db->cause.message);
    return found;
}

/* Only SQLite has a file that Ferry must keep small. */
static int64_t count_in_file(const char *pragma) {
    return db->is_shared ? 0 : count(pragma);
}

static PublicKey key_of(uint32_t player) {
    return (PublicKey){{(uint8_t)player}};
}

/* The replay's id is the number of wins so far. */
static Win make_win(const Scene *scene, uint32_t player, uint32_t cost, Rank best_rank) {
    Win win = {.leaderboard_id = leaderboard_id_of(scene),
               .cost = cost,
               .players = 1,
               .best_rank = best_rank};
    snprintf(win.replay_id, sizeof win.replay_id, "%u", ++wins_made);
    snprintf(win.scene, sizeof win.scene, "%s", scene->id);
    buffer_printf(&win.replay, "%*s", REPLAY_SIZE, "");
    Winner winner = {
        .key = key_of(player), .name = {.text = "Ann"}, .address = address, .is_credited = true};
    assert_true(LIST_PUSH(win.winners, winner));
    return win;
}

static void store_wins(Win *wins, size_t win_count) {
    sql_begin(db);
    Commit commit = {.wins = {wins, win_count, win_count}};
    sql_write_wins(db, &(CommitGroup){.commits = {&commit, 1, 1}}, &served, &limits);
    if (!sql_commit(db, &err)) fail_msg("%s", err.message);
}

static Winner win_on(const Scene *scene, uint32_t player, uint32_t cost, Rank best_rank) {
    Win win = make_win(scene, player, cost, best_rank);
    store_wins(&win, 1);
    Winner winner = win.winners.items[0];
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
    assert_true(open_leaderboards_set(&served, listed, today));
    assert_true(db_sweep_leaderboards(db, &served, &limits, &err));
}

static bool remove_record(const char *id) {
    bool found;
    assert_true(db_remove_record(db, id, &found, &err));
    return found;
}

static bool has_daily_leaderboard(Date date) {
    Buffer rows = {0};
    assert_true(db_read_leaderboard(db, &(LeaderboardRequest){.daily = date}, &rows,
                                    &(LeaderboardSummary){0}, &err));
    bool has_rows = rows.size > 0;
    buffer_free(&rows);
    return has_rows;
}

static void pass_days(int64_t days) {
    sql_run(db, "UPDATE uptime SET seconds = seconds + ?", WITH(sql_integer(days * 24 * 3600)));
}

static bool has_solved(uint32_t player) {
    Buffer rows = {0};
    PublicKey key = key_of(player);
    assert_true(db_read_bests(db, &served, &key, &rows, &err));
    bool has_rows = rows.size > 0;
    buffer_free(&rows);
    return has_rows;
}

static Winner unranked_win_by(uint32_t player) {
    return win_on(catalog.scenes.items[0], player, 11, RANK_PRIVATE);
}

static void assert_usage_is_exact(void) {
    assert_int_equal(count("SELECT count(*) FROM record_usage AS u WHERE (wins, bytes, marks) !="
                           " (SELECT count(*), coalesce(sum(size), 0), (SELECT count(*) FROM solved"
                           "  WHERE u.address IN (0, address))"
                           " FROM wins WHERE u.address IN (0, address))"),
                     0);
}

TEST(a_full_leaderboard_takes_only_a_better_win_and_keeps_every_replay_on_it) {
    limits.replay_bytes.total = (uint64_t)5 * WIN_SIZE;
    for (uint32_t player = 1; player <= LEADERBOARD_PLACES; player++)
        assert_int_equal(win_by(player, 20).place, player);
    for (uint32_t player = 101; player <= 110; player++)
        assert_int_equal(win_by(player, 20).rank, RANK_TOO_LOW);
    assert_int_equal(win_by(111, 19).place, 1);
    assert_int_equal(count("SELECT count(*) FROM records JOIN replays USING (win)"),
                     LEADERBOARD_PLACES);
    assert_int_equal(count("SELECT count(*) FROM wins"), LEADERBOARD_PLACES);
    assert_true(has_replay("1") && has_replay("99") && has_replay("111"));
    assert_true(has_solved(100) && has_solved(110));
    assert_usage_is_exact();
}

TEST(at_the_quota_only_a_winners_own_replays_give_way) {
    limits.replay_bytes = (RecordQuota){(uint64_t)4 * WIN_SIZE, (uint64_t)5 * WIN_SIZE};
    unranked_win_by(1);
    win_by(2, 11);
    for (int i = 0; i < 10; i++) unranked_win_by(2);
    int64_t pages = count_in_file("PRAGMA page_count");
    for (int i = 0; i < 10; i++) assert_int_equal(win_by(2, 11).rank, RANK_NOT_BETTER);
    assert_true(count_in_file("PRAGMA page_count") <= pages + 2);
    assert_true(has_replay("1") && has_replay("2") && has_replay("21") && has_replay("22"));

    unranked_win_by(3);
    assert_false(has_replay("23"));
    address = 2;
    unranked_win_by(4);
    unranked_win_by(5);
    assert_true(has_replay("24") && has_solved(3) && has_solved(5));
    assert_int_equal(count("SELECT count(*) FROM wins"), 5);
    assert_int_equal(count_in_file("PRAGMA freelist_count"), 0);
    assert_usage_is_exact();
}

TEST(at_the_quota_a_new_mark_is_refused_and_none_is_pushed_out) {
    limits.solved_marks = (RecordQuota){.per_address = 2, .total = 4};
    unranked_win_by(1);
    address = 2;
    for (uint32_t stranger = 10; stranger < 20; stranger++)
        assert_int_equal(unranked_win_by(stranger).is_unmarked, stranger >= 12);
    address = 3;
    assert_false(unranked_win_by(2).is_unmarked);
    assert_true(unranked_win_by(3).is_unmarked);
    assert_false(unranked_win_by(1).is_unmarked || win_by(4, 11).is_unmarked);
    assert_true(has_solved(1) && has_solved(2) && has_solved(4) && !has_solved(3));
    assert_int_equal(count("SELECT count(*) FROM solved"), 4);
}

TEST(a_leaderboard_is_deleted_400_days_after_its_scene_was_last_served) {
    win_by(1, 11);
    SceneList none = {0};
    sweep(&none, TODAY);
    pass_days(399);
    sweep(&catalog.scenes, TODAY);
    pass_days(1000);
    sweep(&none, TODAY);
    pass_days(399);
    sweep(&none, 20990101);
    assert_int_equal(count("SELECT count(*) FROM records"), 1);
    pass_days(1);
    sweep(&none, TODAY);
    assert_int_equal(count("SELECT count(*) FROM leaderboards"), 0);
    assert_int_equal(count("SELECT count(*) FROM solved"), 0);
    pass_days(400);
    sweep(&none, TODAY);
    assert_false(has_replay("1"));
    assert_usage_is_exact();
}

TEST(marks_and_spare_replays_last_400_days_from_their_last_use) {
    win_by(1, 13);
    unranked_win_by(2);
    unranked_win_by(3);
    pass_days(399);
    sweep(&catalog.scenes, TODAY);
    assert_true(has_replay("2") && has_solved(2));
    win_by(1, 11);
    PublicKey returning = key_of(3);
    assert_true(db_renew_solved_marks(db, &returning, &err));
    pass_days(399);
    sweep(&catalog.scenes, TODAY);
    assert_true(has_replay("1") && has_solved(3));
    assert_false(has_replay("2") || has_solved(2));
    pass_days(1000);
    sweep(&catalog.scenes, TODAY);
    assert_true(has_replay("4") && has_solved(1));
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
    assert_int_equal(count("SELECT sum(daily) FROM leaderboards WHERE open != 0"), TODAY);
    assert_true(has_daily_leaderboard(20310224));
    pass_days(400);
    sweep(&catalog.scenes, 20310303);
    assert_true(has_daily_leaderboard(TODAY) && !has_daily_leaderboard(20310224));
    assert_int_equal(date_before(20310101, 1), 20301231);
}

TEST(a_wrong_date_deletes_nothing) {
    Scene *scene = daily_scene(TODAY, &err);
    win_on(scene, 1, 9, RANK_NEW_RECORD);
    static const Date dates[] = {20310411, 20310521, 20990101, 21500101, 19700101, TODAY};
    for (size_t i = 0; i < COUNT_OF(dates); i++) sweep(&catalog.scenes, dates[i]);
    assert_true(has_solved(1) && has_replay("1"));
    assert_int_equal(win_on(scene, 2, 9, RANK_NEW_RECORD).place, 2);
    scene_release(scene);
}

/* Returns the first built-in scene with another time limit. */
static Scene *edited(const char *time_limit) {
    const char *text = buffer_text(&catalog.scenes.items[0]->canonical);
    Buffer file = {0};
    buffer_printf(&file, "%.*s\"time_limit\":%s%s", (int)(strstr(text, "\"time_limit\"") - text),
                  text, time_limit, strstr(text, ",\"players\""));
    Scene *scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &(ErrorList){0});
    assert_non_null(scene);
    buffer_free(&file);
    return scene;
}

/* Passes the wins whose bits are set, and returns how many were checked. */
static size_t check_records(uint32_t passing, bool is_saved) {
    RecordCheckBatch batch = {0};
    assert_true(db_read_record_checks(db, &served, &batch, &err));
    for (size_t i = 0; i < batch.checks.count; i++) {
        RecordCheck *check = &batch.checks.items[i];
        assert_int_equal(check->replay.size, REPLAY_SIZE);
        check->has_passed = passing >> check->win & 1;
        buffer_free(&check->replay);
    }
    if (is_saved) assert_true(db_save_record_checks(db, &batch, &err));
    free(batch.checks.items);
    return batch.checks.count;
}

/* Returns the replay ids of the first listed scene's records, joined. */
static const char *replays_shown(uint32_t earlier) {
    static char ids[64];
    Buffer rows = {0};
    LeaderboardRequest request = {&served.listed.items[0], .earlier = earlier};
    assert_true(db_read_leaderboard(db, &request, &rows, &(LeaderboardSummary){0}, &err));
    size_t size = 0;
    ids[0] = 0;
    Message row;
    for (Bytes rest = buffer_bytes(&rows); message_read(&rest, &row);)
        size += (size_t)snprintf(ids + size, sizeof ids - size, "%s", row.record.replay);
    buffer_free(&rows);
    return ids;
}

TEST(checks_are_repeated_until_they_are_saved_and_earlier_records_never_expire) {
    for (uint32_t player = 1; player <= 3; player++) win_by(player, 11);
    Scene *second = edited("50"), *third = edited("40");
    sweep(&(SceneList){&second, 1, 1}, TODAY);
    assert_int_equal(check_records(UINT32_MAX, false), 3);
    assert_string_equal(replays_shown(1), "123");

    db_close(db);
    db = connect_to_database();
    served.needs_checks = false;
    sweep(&(SceneList){&second, 1, 1}, TODAY);
    assert_true(served.needs_checks);
    assert_int_equal(check_records(1 << 1 | 1 << 3, true), 3);
    assert_int_equal(check_records(0, true), 0);
    assert_string_equal(replays_shown(0), "13");
    assert_string_equal(replays_shown(1), "2");

    sweep(&(SceneList){&third, 1, 1}, TODAY);
    assert_int_equal(check_records(1 << 3, true), 3);
    pass_days(1000);
    sweep(&(SceneList){&third, 1, 1}, TODAY);
    assert_string_equal(replays_shown(0), "3");
    assert_string_equal(replays_shown(1), "1");
    assert_string_equal(replays_shown(2), "2");
    assert_true(has_replay("2") && has_solved(2));

    sweep(&catalog.scenes, TODAY);
    assert_string_equal(replays_shown(0), "123");
    assert_string_equal(replays_shown(1), "");
    scene_release(second);
    scene_release(third);
}

TEST(a_removed_record_gives_up_its_place_and_its_replay) {
    win_by(1, 11);
    win_by(2, 13);
    assert_true(remove_record("1"));
    assert_false(remove_record("1") || has_replay("1"));
    assert_int_equal(count("SELECT count(*) FROM solved"), 1);
    assert_int_equal(win_by(2, 15).place, 1);
}

TEST(the_wins_of_one_transaction_are_ranked_in_turn_on_a_full_leaderboard) {
    for (uint32_t player = 1; player <= LEADERBOARD_PLACES; player++) win_by(player, 20);
    const struct {
        uint32_t scene, player, cost;
        Rank rank;
        uint32_t place;
    } cases[] = {
        {0, 201, 20, RANK_TOO_LOW, 0},    {0, 5, 21, RANK_NOT_BETTER, 5},
        {0, 202, 19, RANK_NEW_RECORD, 1}, {0, LEADERBOARD_PLACES, 20, RANK_TOO_LOW, 0},
        {1, 203, 30, RANK_NEW_RECORD, 1}, {0, 5, 19, RANK_NEW_RECORD, 2},
    };
    Win wins[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        wins[i] = make_win(catalog.scenes.items[cases[i].scene], cases[i].player, cases[i].cost,
                           RANK_NEW_RECORD);
    store_wins(wins, COUNT_OF(wins));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(wins[i].winners.items[0].rank, cases[i].rank);
        assert_int_equal(wins[i].winners.items[0].place, cases[i].place);
        assert_true(wins[i].has_replay && has_solved(cases[i].player));
        win_free(&wins[i]);
    }
    assert_int_equal(count("SELECT count(*) FROM records"), LEADERBOARD_PLACES + 1);
}

#define ON_A_DATABASE(test) cmocka_unit_test_setup_teardown(test, open_database, close_database)

static SceneDigest digest_with_amount(int amount) {
    char keys[256];
    snprintf(keys, sizeof keys,
             "'cast':[{'role':'a'},{'role':'size'}],'boat':{'seats':2},"
             "'rules':[{'sum':{'a':1,'size':%d},'not':3}]",
             amount);
    Scene *scene = scene_from_keys(keys);
    SceneDigest digest = leaderboard_id_of(scene).play;
    scene_release(scene);
    return digest;
}

TEST(a_role_that_is_named_like_a_cosmetic_key_counts_in_a_sum) {
    SceneDigest one = digest_with_amount(1), two = digest_with_amount(2);
    assert_false(scene_digests_equal(&one, &two));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_A_DATABASE(the_wins_of_one_transaction_are_ranked_in_turn_on_a_full_leaderboard),
        cmocka_unit_test(a_role_that_is_named_like_a_cosmetic_key_counts_in_a_sum),
        ON_A_DATABASE(a_full_leaderboard_takes_only_a_better_win_and_keeps_every_replay_on_it),
        ON_A_DATABASE(at_the_quota_only_a_winners_own_replays_give_way),
        ON_A_DATABASE(at_the_quota_a_new_mark_is_refused_and_none_is_pushed_out),
        ON_A_DATABASE(a_leaderboard_is_deleted_400_days_after_its_scene_was_last_served),
        ON_A_DATABASE(marks_and_spare_replays_last_400_days_from_their_last_use),
        ON_A_DATABASE(a_daily_puzzle_is_ranked_for_seven_days_and_not_before),
        ON_A_DATABASE(a_wrong_date_deletes_nothing),
        ON_A_DATABASE(checks_are_repeated_until_they_are_saved_and_earlier_records_never_expire),
        ON_A_DATABASE(a_removed_record_gives_up_its_place_and_its_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
