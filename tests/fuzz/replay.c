/* A replay file. Its checksum is put right, unless its last byte is 255. One that is read
 * is verified, and wound back and forth: each way of reaching a tick must give the same state. */
#include "common/math/hash.h"
#include "common/replay/script.h"
#include "common/replay/seek.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"
#include "tests/hashes/random_players.h"

enum { SUM_SIZE = 8, TICKS = 80 };

static uint64_t hash_at(Reel *reel, uint32_t tick) {
    reel_seek(reel, tick);
    while (!reel_has_arrived(reel)) assert_true(reel_work(reel));
    return game_hash(&reel->game);
}

static void wind(const Replay *replay) {
    Reel reel;
    assert_true(reel_open(&reel, replay));
    uint64_t last = hash_at(&reel, TICKS);
    uint32_t end = reel.game.tick;
    if (reel.scout.finding == FINDING_VALID) assert_int_equal(last, replay->result.hash);
    if (reel.scout.finding == FINDING_INVALID)
        assert_safe_to_print(bytes_of_text(reel.scout.why.message));
    assert_game_survives(&reel.game);
    hash_at(&reel, end / 3);
    assert_int_equal(hash_at(&reel, end), last);
    Buffer text = {0};
    for (size_t i = 0; i < reel_moves_before(&reel, end); i++) {
        LogEntry move = reel_move(&reel, i);
        assert_message_survives(&move.action);
    }
    script_from_log(replay->scene, buffer_bytes(&replay->log), end, &text);
    buffer_free(&text);
    reel_close(&reel);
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
    Refusal why;
    if (replay_read(buffer_bytes(&file), &replay, &why)) {
        wind(&replay);
        replay_free(&replay);
    } else {
        assert_true(why.reason[0] && why.message[0]);
    }
    buffer_free(&file);
}

/* Adds or drops one entry. Hashes go too, or the game would end at the next. */
static void change_log(Bytes log, Dice *dice, Buffer *out) {
    static const Route routes[] = {ROUTE_GAME_ACTION, ROUTE_ROOM_ACTION, ROUTE_LOG_ONLY};
    uint8_t noise[64];
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)dice_roll(dice, 256);
    LogEntry added = {.tick = dice_roll(dice, TICKS), .seat = dice_roll(dice, 3)}, entry;
    added.action = choose_message(&(Bytes){noise, sizeof noise}, routes[dice_roll(dice, 3)]);
    bool is_added = false;
    while (log.size > 0 && log_read(&log, &entry)) {
        if (!is_added && entry.tick > added.tick) log_write(out, &added);
        is_added |= entry.tick > added.tick;
        if (entry.action.type != MSG_CHECK && dice_roll(dice, 50)) log_write(out, &entry);
    }
    if (!is_added) log_write(out, &added);
}

/* Writes the file again, around another log or scene. */
static bool mutate(Bytes input, Dice *dice, Buffer *out) {
    Replay replay;
    Refusal why;
    Game game;
    if (!replay_read(input, &replay, &why)) return false;
    assert_true(game_start(&game, replay.scene, replay.began_as_practice));
    game.tick = replay.result.last_tick;
    if (dice_roll(dice, 3)) {
        change_log(buffer_bytes(&replay.log), dice, &game.log);
    } else {
        Buffer old = replay.scene->canonical;
        replay.scene->canonical = (Buffer){0};
        mutate_json(buffer_bytes(&old), dice, &replay.scene->canonical);
        buffer_free(&old);
        buffer_append(&game.log, buffer_bytes(&replay.log));
    }
    bool is_written = replay_write(&game, &replay.heading, out);
    game_free(&game);
    replay_free(&replay);
    return is_written;
}

static void sow_file(const char *name, Bytes content) {
    (void)name;
    sow(content);
}

static void seeds(void) {
    visit_files("tests/fixtures/replays/*.ferry", sow_file);
    for (size_t i = 0; i < shipped_count(); i++) {
        Game game;
        Dice dice = {i};
        Buffer file = {0};
        assert_true(game_start(&game, shipped_scene(i), i % 2));
        for (int tick = 0; tick < TICKS; tick++) {
            for (int turn = game.scene->kind->steered ? 1 : 8; turn > 0; turn--)
                antics_play(&game, &dice);
            game_step(&game);
            game_log_check_if_due(&game);
        }
        assert_true(replay_write(&game, &(ReplayHeading){.names = {"Ann"}}, &file));
        sow(buffer_bytes(&file));
        buffer_free(&file);
        game_free(&game);
    }
}

FUZZ_TARGET(replay, .run = run, .seeds = seeds, .mutate = mutate, .longest = 32768,
            .brief_runs = 500)
