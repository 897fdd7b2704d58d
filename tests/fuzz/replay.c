/* Fuzzes replay files. The checksum is corrected first, unless the last byte is 255. A replay that
 * can be read is verified, and every way of seeking to a tick must give the same state. */
#include "common/math/hash.h"
#include "common/replay/script.h"
#include "common/replay/seeker.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"
#include "tests/hashes/random_players.h"

enum { SUM_SIZE = 8, TICKS = 80 };

static uint64_t hash_at(ReplaySeeker *seeker, uint32_t tick) {
    seeker_set_target(seeker, tick);
    while (!seeker_at_target(seeker)) assert_true(seeker_step(seeker));
    return game_hash(&seeker->game);
}

static void check_seeking(const Replay *replay) {
    ReplaySeeker seeker;
    assert_true(seeker_init(&seeker, replay));
    uint64_t last = hash_at(&seeker, TICKS);
    uint32_t end = seeker.game.tick;
    if (seeker.verifier.status == VERIFY_VALID) assert_int_equal(last, replay->result.hash);
    if (seeker.verifier.status == VERIFY_INVALID)
        assert_safe_to_print(bytes_of_text(seeker.verifier.err.message));
    assert_game_round_trips(&seeker.game);
    hash_at(&seeker, end / 3);
    assert_int_equal(hash_at(&seeker, end), last);
    Buffer text = {0};
    for (size_t i = 0; i < seeker_moves_before(&seeker, end); i++) {
        LogEntry move = seeker_move(&seeker, i);
        assert_message_round_trips(&move.action);
    }
    script_from_log(replay->scene, buffer_bytes(&replay->log), end, &text);
    buffer_free(&text);
    seeker_free(&seeker);
}

static void run(Bytes input) {
    Buffer file = {0};
    buffer_append(&file, input);
    if (file.size > SUM_SIZE && input.data[file.size - 1] != 0xFF) {
        uint64_t sum = hash_bytes((Bytes){file.data, file.size - SUM_SIZE});
        for (size_t i = 0; i < SUM_SIZE; i++)
            file.data[file.size - SUM_SIZE + i] = (uint8_t)(sum >> 8 * i);
    }
    Replay replay;
    Error err;
    if (replay_read(buffer_bytes(&file), &replay, &err)) {
        check_seeking(&replay);
        replay_free(&replay);
    } else {
        assert_true(err.reason[0] && err.message[0]);
    }
    buffer_free(&file);
}

/* Adds one entry and drops a few. Drops the hashes too, or the game would end at the next one. */
static void change_log(Bytes log, Rng *rng, Buffer *out) {
    static const Route routes[] = {ROUTE_GAME_ACTION, ROUTE_ROOM_ACTION, ROUTE_LOG_ONLY};
    uint8_t noise[64];
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)rng_below(rng, 256);
    LogEntry added = {.tick = rng_below(rng, TICKS), .seat = rng_below(rng, 3)}, entry;
    added.action = choose_message(&(Bytes){noise, sizeof noise}, routes[rng_below(rng, 3)]);
    bool is_added = false;
    while (log.size > 0 && action_log_read(&log, &entry)) {
        if (!is_added && entry.tick > added.tick) action_log_write(out, &added);
        is_added |= entry.tick > added.tick;
        if (entry.action.type != MSG_CHECK && rng_below(rng, 50)) action_log_write(out, &entry);
    }
    if (!is_added) action_log_write(out, &added);
}

/* Writes the replay again with a changed log or scene. */
static bool mutate(Bytes input, Rng *rng, Buffer *out) {
    Replay replay;
    Error err;
    Game game;
    if (!replay_read(input, &replay, &err)) return false;
    assert_true(game_init(&game, replay.scene, replay.started_as_practice));
    game.tick = replay.result.last_tick;
    /* A scene at an older revision only borrows this text, so it is put back afterwards. */
    Buffer canonical = replay.scene->canonical, changed = {0};
    if (rng_below(rng, 3)) {
        change_log(buffer_bytes(&replay.log), rng, &game.log);
    } else {
        mutate_json(buffer_bytes(&canonical), rng, &changed);
        replay.scene->canonical = changed;
        buffer_append(&game.log, buffer_bytes(&replay.log));
    }
    bool is_written = replay_write(&game, &replay.header, out);
    replay.scene->canonical = canonical;
    buffer_free(&changed);
    game_free(&game);
    replay_free(&replay);
    return is_written;
}

static void add_file_seed(const char *name, Bytes content) {
    (void)name;
    add_seed(content);
}

static void seeds(void) {
    visit_files("tests/fixtures/replays/*.ferry", add_file_seed);
    for (size_t i = 0; i < shipped_count(); i++) {
        Game game;
        Rng rng = {i};
        Buffer file = {0};
        assert_true(game_init(&game, shipped_scene(i), i % 2));
        for (int tick = 0; tick < TICKS; tick++) {
            for (int turn = game.scene->kind->realtime ? 1 : 8; turn > 0; turn--)
                random_players_act(&game, &rng);
            game_step(&game);
            game_log_hash_if_due(&game);
        }
        assert_true(replay_write(&game, &(ReplayHeader){.names = {"Ann"}}, &file));
        add_seed(buffer_bytes(&file));
        buffer_free(&file);
        game_free(&game);
    }
}

FUZZ_TARGET(replay, .run = run, .seeds = seeds, .mutate = mutate, .max_size = 32768,
            .quick_runs = 500)
