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
} Recording;

static const char *const scenes[] = {"priests-and-devils", "long-bridge",  "bank-shot", "heave-ho",
                                     "rigid-walker",       "castle-siege", "parabola",  "forces",
                                     "solar-system",       "transforms"};

static Game game_of_id(const char *id) {
    ErrorList errors = {0};
    return game_from_scene(scene_open(id, &errors));
}

static Recording play_at_random(const char *id, uint32_t ticks) {
    Recording recording = {0};
    Game game = game_of_id(id);
    Rng rng = {hash_bytes(bytes_of_text(id))};
    for (;;) {
        random_players_act(&game, &rng);
        if (game_status(&game) == STATUS_LOST)
            game_apply(&game, 0, &(Message){.type = MSG_UNDO}, &(Error){0});
        recording.hashes[game.tick] = game_hash(&game);
        if (game.tick == ticks || game_status(&game) != STATUS_PLAYING) break;
        game_step(&game);
        game_log_hash_if_due(&game);
    }
    recording.last_tick = game.tick;
    assert_true(
        replay_write(&game, &(ReplayHeader){{"Ann", "", "Cy"}, 1ULL << 33}, &recording.file));
    game_free(&game);
    return recording;
}

/* Returns the number of steps that seeking took. */
static uint32_t seek_to(ReplaySeeker *seeker, uint32_t tick) {
    uint32_t work = 0;
    for (seeker_set_target(seeker, tick); !seeker_at_target(seeker); work++)
        assert_true(seeker_step(seeker));
    return work;
}

static void check_seeking(const Recording *recording, const Replay *replay, size_t memory_limit) {
    ReplaySeeker seeker;
    assert_true(seeker_init(&seeker, replay));
    seeker.memory_limit = memory_limit;
    uint64_t seed = memory_limit;
    for (int i = 0; i < 8; i++) {
        uint32_t tick = random_below(&seed, recording->last_tick + 1);
        seek_to(&seeker, tick);
        assert_int_equal(game_hash(&seeker.game), recording->hashes[tick]);
    }
    while (seeker_step(&seeker)) continue;
    assert_int_equal(seeker.verifier.status, VERIFY_VALID);
    assert_true(seeker.memory <= memory_limit);
    for (uint32_t tick = recording->last_tick + 1; memory_limit == SIZE_MAX && tick-- > 0;) {
        assert_true(seek_to(&seeker, tick) <= TICKS_PER_SECOND);
        assert_int_equal(game_hash(&seeker.game), recording->hashes[tick]);
    }
    seeker_free(&seeker);
}

TEST(seeking_to_any_tick_gives_the_state_of_playing_through) {
    uint32_t kinds_seen = 0, kinds = 0;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Recording recording = play_at_random(scenes[i], TICKS);
        Replay replay;
        assert_true(replay_read(buffer_bytes(&recording.file), &replay, &(Error){0}));
        assert_true(recording.last_tick > 2 * TICKS_PER_SECOND);
        assert_string_equal(replay.header.names[2], "Cy");
        assert_int_equal(replay.header.ended, 1ULL << 33);
        check_seeking(&recording, &replay, SIZE_MAX);
        check_seeking(&recording, &replay, 3000);
        check_seeking(&recording, &replay, 0);
        for (kinds = 0; scene_kinds[kinds]; kinds++)
            kinds_seen |= (uint32_t)(scene_kinds[kinds] == replay.scene->kind) << kinds;
        replay_free(&replay);
        buffer_free(&recording.file);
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
    ReplaySeeker seeker;
    assert_true(replay_write(&game, &(ReplayHeader){0}, &file));
    assert_true(replay_read(buffer_bytes(&file), &replay, &(Error){0}));
    assert_true(seeker_init(&seeker, &replay));
    seek_to(&seeker, game.tick);
    assert_int_equal(seeker.verifier.status, VERIFY_VALID);
    seek_to(&seeker, 100);
    assert_int_equal(game_clock(&seeker.game), CLOCK_RUNNING);
    seeker_free(&seeker);
    replay_free(&replay);
    buffer_free(&file);
    game_free(&game);
}

/* Reads from a copy of exactly that size, so that a sanitizer sees any read past the end. */
static bool read_copy(Bytes file, Replay *replay, Error *err) {
    uint8_t *copy = malloc(file.size > 0 ? file.size : 1);
    memcpy(copy, file.data, file.size);
    bool is_read = replay_read((Bytes){copy, file.size}, replay, err);
    free(copy);
    return is_read;
}

TEST(every_truncation_and_every_changed_byte_is_refused) {
    Recording recording = play_at_random("priests-and-devils", TICKS);
    Replay replay;
    Error err;
    uint64_t seed = 1;
    for (size_t at = 0; at < recording.file.size; at++) {
        assert_false(read_copy((Bytes){recording.file.data, at}, &replay, &err));
        assert_contains(err.message, at == 0 ? "empty" : "cut short");
        uint8_t flip = (uint8_t)(1 + random_below(&seed, 255));
        recording.file.data[at] ^= flip;
        assert_false(read_copy(buffer_bytes(&recording.file), &replay, &err));
        /* The magic, the format and the size come first, and have their own messages. */
        if (at > 10) assert_contains(err.message, "checksum");
        recording.file.data[at] ^= flip;
    }
    buffer_free(&recording.file);
}

static void fix_checksum(Buffer *file) {
    size_t covered = file->size - CHECKSUM_SIZE;
    uint64_t hash = hash_bytes((Bytes){file->data, covered});
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) file->data[covered + i] = (uint8_t)(hash >> (8 * i));
}

/* Returns VERIFY_RUNNING for an unreadable file. A valid one must end as the original did. */
static VerifyStatus verify_file(Bytes file, const Recording *original) {
    Replay replay;
    Error err = {0};
    if (!read_copy(file, &replay, &err)) {
        assert_true(strlen(err.message) > 10);
        return VERIFY_RUNNING;
    }
    ReplaySeeker seeker;
    assert_true(seeker_init(&seeker, &replay));
    seek_to(&seeker, UINT32_MAX);
    VerifyStatus status = seeker.verifier.status;
    if (status == VERIFY_VALID)
        assert_int_equal(game_hash(&seeker.game), original->hashes[original->last_tick]);
    else
        assert_contains(seeker.verifier.err.message, "first differs at tick");
    seeker_free(&seeker);
    replay_free(&replay);
    return status;
}

TEST(a_changed_byte_with_a_fixed_checksum_never_verifies_another_result) {
    uint32_t counts[3] = {0};
    uint64_t seed = 7;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Recording recording = play_at_random(scenes[i], 120);
        for (int round = 0; round < 150; round++) {
            /* Half of the changes fall near the end, in the log and the result. */
            uint32_t size = (uint32_t)recording.file.size - CHECKSUM_SIZE;
            size_t at = size - 1 - random_below(&seed, round % 2 ? size : 150);
            uint8_t flip = (uint8_t)(1U << random_below(&seed, 8));
            recording.file.data[at] ^= flip;
            fix_checksum(&recording.file);
            counts[verify_file(buffer_bytes(&recording.file), &recording)]++;
            recording.file.data[at] ^= flip;
        }
        buffer_free(&recording.file);
    }
    assert_true(counts[VERIFY_RUNNING] > 100 && counts[VERIFY_INVALID] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_to_any_tick_gives_the_state_of_playing_through),
        cmocka_unit_test(a_game_whose_clock_was_ended_by_an_undo_did_not_begin_as_practice),
        cmocka_unit_test(every_truncation_and_every_changed_byte_is_refused),
        cmocka_unit_test(a_changed_byte_with_a_fixed_checksum_never_verifies_another_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
