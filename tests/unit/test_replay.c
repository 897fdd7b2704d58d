/* Replays of random play in every kind of scene: seeking in them, and damage to their files. */
#include "common/catalog/scene_open.h"
#include "common/math/hash.h"
#include "common/replay/seeker.h"
#include "tests/hashes/random_players.h"
#include "tests/unit/support/games.h"

enum { TICKS = 700, CHECKSUM_SIZE = 8 };

typedef struct {
    Buffer file;
    uint32_t last_tick;
    uint64_t hashes[TICKS + 1];
} Take;

static const char *const scenes[] = {"priests-and-devils", "long-bridge",  "bank-shot", "heave-ho",
                                     "rigid-walker",       "castle-siege", "parabola",  "forces",
                                     "solar-system",       "transforms"};

static Game game_of_id(const char *id) {
    ErrorList errors = {0};
    return game_from_scene(scene_open(id, &errors));
}

static Take play_at_random(const char *id, uint32_t ticks) {
    Take take = {0};
    Game game = game_of_id(id);
    Rng rng = {hash_bytes(bytes_of_text(id))};
    for (;;) {
        random_players_act(&game, &rng);
        if (game_status(&game) == STATUS_LOST)
            game_apply(&game, 0, &(Message){.type = MSG_UNDO}, &(Error){0});
        take.hashes[game.tick] = game_hash(&game);
        if (game.tick == ticks || game_status(&game) != STATUS_PLAYING) break;
        game_step(&game);
        game_log_hash_if_due(&game);
    }
    take.last_tick = game.tick;
    assert_true(replay_write(&game, &(ReplayHeader){{"Ann", "", "Cy"}, 1ULL << 33}, &take.file));
    game_free(&game);
    return take;
}

/* Gives how much work that took. */
static uint32_t wind_to(ReplaySeeker *reel, uint32_t tick) {
    uint32_t work = 0;
    for (seeker_set_target(reel, tick); !seeker_at_target(reel); work++)
        assert_true(seeker_step(reel));
    return work;
}

static void seek_about(const Take *take, const Replay *replay, size_t memory_limit) {
    ReplaySeeker reel;
    assert_true(seeker_init(&reel, replay));
    reel.memory_limit = memory_limit;
    uint64_t seed = memory_limit;
    for (int i = 0; i < 8; i++) {
        uint32_t tick = random_below(&seed, take->last_tick + 1);
        wind_to(&reel, tick);
        assert_int_equal(game_hash(&reel.game), take->hashes[tick]);
    }
    while (seeker_step(&reel)) continue;
    assert_int_equal(reel.verifier.status, VERIFY_VALID);
    assert_true(reel.memory <= memory_limit);
    for (uint32_t tick = take->last_tick + 1; memory_limit == SIZE_MAX && tick-- > 0;) {
        assert_true(wind_to(&reel, tick) <= TICKS_PER_SECOND);
        assert_int_equal(game_hash(&reel.game), take->hashes[tick]);
    }
    seeker_free(&reel);
}

TEST(seeking_to_any_tick_gives_the_state_of_playing_through) {
    uint32_t kinds_seen = 0, kinds = 0;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Take take = play_at_random(scenes[i], TICKS);
        Replay replay;
        assert_true(replay_read(buffer_bytes(&take.file), &replay, &(Error){0}));
        assert_true(take.last_tick > 2 * TICKS_PER_SECOND);
        assert_string_equal(replay.header.names[2], "Cy");
        assert_int_equal(replay.header.ended, 1ULL << 33);
        seek_about(&take, &replay, SIZE_MAX);
        seek_about(&take, &replay, 3000);
        seek_about(&take, &replay, 0);
        for (kinds = 0; scene_kinds[kinds]; kinds++)
            kinds_seen |= (uint32_t)(scene_kinds[kinds] == replay.scene->kind) << kinds;
        replay_free(&replay);
        buffer_free(&take.file);
    }
    assert_int_equal(kinds_seen, (1U << kinds) - 1);
}

TEST(a_game_whose_clock_was_ended_by_an_undo_did_not_begin_as_practice) {
    Game game = game_of_id("priests-and-devils");
    play(&game, "cross 2 devils");
    while (game_status(&game) == STATUS_PLAYING) {
        game_step(&game);
        game_log_hash_if_due(&game);
    }
    game_apply(&game, 0, &(Message){.type = MSG_UNDO}, &(Error){0});
    assert_true(game.practice);
    play(&game, "cross devil");
    Buffer file = {0};
    Replay replay;
    ReplaySeeker reel;
    assert_true(replay_write(&game, &(ReplayHeader){0}, &file));
    assert_true(replay_read(buffer_bytes(&file), &replay, &(Error){0}));
    assert_true(seeker_init(&reel, &replay));
    wind_to(&reel, game.tick);
    assert_int_equal(reel.verifier.status, VERIFY_VALID);
    wind_to(&reel, 100);
    assert_int_equal(game_clock(&reel.game), CLOCK_RUNNING);
    seeker_free(&reel);
    replay_free(&replay);
    buffer_free(&file);
    game_free(&game);
}

/* From a copy of just that size, so that a sanitizer sees any read past the end. */
static bool read_copy(Bytes file, Replay *replay, Error *err) {
    uint8_t *copy = malloc(file.size > 0 ? file.size : 1);
    memcpy(copy, file.data, file.size);
    bool is_read = replay_read((Bytes){copy, file.size}, replay, err);
    free(copy);
    return is_read;
}

TEST(every_cut_and_every_changed_byte_is_refused) {
    Take take = play_at_random("priests-and-devils", TICKS);
    Replay replay;
    Error err;
    uint64_t seed = 1;
    for (size_t at = 0; at < take.file.size; at++) {
        assert_false(read_copy((Bytes){take.file.data, at}, &replay, &err));
        assert_contains(err.message, at == 0 ? "empty" : "cut short");
        uint8_t flip = (uint8_t)(1 + random_below(&seed, 255));
        take.file.data[at] ^= flip;
        assert_false(read_copy(buffer_bytes(&take.file), &replay, &err));
        /* Before that come the magic, the format and the size, which have their own messages. */
        if (at > 10) assert_contains(err.message, "checksum");
        take.file.data[at] ^= flip;
    }
    buffer_free(&take.file);
}

static void mend_checksum(Buffer *file) {
    size_t covered = file->size - CHECKSUM_SIZE;
    uint64_t hash = hash_bytes((Bytes){file->data, covered});
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) file->data[covered + i] = (uint8_t)(hash >> (8 * i));
}

/* VERIFY_RUNNING if it cannot even be read. One that is valid must end as the original did. */
static VerifyStatus examine(Bytes file, const Take *original) {
    Replay replay;
    Error err = {0};
    if (!read_copy(file, &replay, &err)) {
        assert_true(strlen(err.message) > 10);
        return VERIFY_RUNNING;
    }
    ReplaySeeker reel;
    assert_true(seeker_init(&reel, &replay));
    wind_to(&reel, UINT32_MAX);
    VerifyStatus finding = reel.verifier.status;
    if (finding == VERIFY_VALID)
        assert_int_equal(game_hash(&reel.game), original->hashes[original->last_tick]);
    else
        assert_contains(reel.verifier.err.message, "first differs at tick");
    seeker_free(&reel);
    replay_free(&replay);
    return finding;
}

TEST(a_changed_byte_under_a_mended_checksum_never_passes_for_another_result) {
    uint32_t findings[3] = {0};
    uint64_t seed = 7;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Take take = play_at_random(scenes[i], 120);
        for (int round = 0; round < 150; round++) {
            /* Half of them fall near the end, which is the log and the result. */
            uint32_t size = (uint32_t)take.file.size - CHECKSUM_SIZE;
            size_t at = size - 1 - random_below(&seed, round % 2 ? size : 150);
            uint8_t flip = (uint8_t)(1U << random_below(&seed, 8));
            take.file.data[at] ^= flip;
            mend_checksum(&take.file);
            findings[examine(buffer_bytes(&take.file), &take)]++;
            take.file.data[at] ^= flip;
        }
        buffer_free(&take.file);
    }
    assert_true(findings[VERIFY_RUNNING] > 100 && findings[VERIFY_INVALID] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_to_any_tick_gives_the_state_of_playing_through),
        cmocka_unit_test(a_game_whose_clock_was_ended_by_an_undo_did_not_begin_as_practice),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused),
        cmocka_unit_test(a_changed_byte_under_a_mended_checksum_never_passes_for_another_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
