#include "server/room/sync/input_buffer.h"
#include "tests/unit/support/check.h"

enum { EPOCH = 3 };

static Message inputs_message(uint32_t first_tick, Bytes inputs) {
    return (Message){MSG_INPUTS, .steer = {0, EPOCH, 1, {0}, first_tick, inputs}};
}

/* Sends `count` inputs, whose x values count up from `x`. */
static void receive_inputs(InputBuffer *buffer, uint32_t game_tick, uint32_t first_tick, int count,
                           int x) {
    Buffer inputs = {0};
    Stream stream = stream_writer(&inputs);
    PlayerInput before = {0};
    for (int i = 0; i < count; i++) {
        PlayerInput input = {.x = (int8_t)(x + i)};
        input_stream(&stream, &input, before);
        before = input;
    }
    Message message = inputs_message(first_tick, buffer_bytes(&inputs));
    assert_true(input_buffer_receive(buffer, &message, game_tick));
    buffer_free(&inputs);
}

/* There is no previous input to repeat, so 0 means that the input is missing. */
static int x_at(InputBuffer *buffer, uint32_t tick) {
    return input_buffer_take(buffer, tick, (PlayerInput){0}).x;
}

TEST(each_tick_takes_its_own_input) {
    InputBuffer buffer = {.epoch = EPOCH};
    receive_inputs(&buffer, 100, 103, MAX_SENT_INPUTS, 1);
    for (int i = -2; i < 3 * INPUT_HORIZON; i++)
        assert_int_equal(x_at(&buffer, (uint32_t)(103 + i)),
                         i >= 0 && i < MAX_SENT_INPUTS ? i + 1 : 0);
}

TEST(late_inputs_are_dropped_and_displace_nothing) {
    InputBuffer buffer = {.epoch = EPOCH};
    receive_inputs(&buffer, 200, 198, 4, 1);
    assert_int_equal(x_at(&buffer, 200), 0);
    assert_int_equal(x_at(&buffer, 201), 4);
    receive_inputs(&buffer, 201, 202, 1, 9);
    receive_inputs(&buffer, 201, 202 - INPUT_HORIZON, MAX_SENT_INPUTS, 20);
    assert_int_equal(x_at(&buffer, 202), 9);
}

TEST(inputs_beyond_the_horizon_are_dropped_and_displace_nothing) {
    InputBuffer buffer = {.epoch = EPOCH};
    receive_inputs(&buffer, 100, 101, 1, 9);
    receive_inputs(&buffer, 100, 99 + INPUT_HORIZON, 4, 1);
    receive_inputs(&buffer, 100, UINT32_MAX, 1, 20);
    assert_int_equal(x_at(&buffer, 101), 9);
    assert_int_equal(x_at(&buffer, 100 + INPUT_HORIZON), 2);
    assert_int_equal(x_at(&buffer, 101 + INPUT_HORIZON), 0);
}

TEST(a_repeated_input_is_replaced_and_never_queued) {
    InputBuffer buffer = {.epoch = EPOCH};
    for (int i = 1; i <= 50; i++) receive_inputs(&buffer, 100, 101, 2, i);
    assert_int_equal(x_at(&buffer, 101), 50);
    assert_int_equal(x_at(&buffer, 102), 51);
    assert_int_equal(x_at(&buffer, 103), 0);
}

TEST(a_message_with_fewer_inputs_drops_the_later_buffered_ones) {
    InputBuffer buffer = {.epoch = EPOCH};
    receive_inputs(&buffer, 100, 101, 20, 1);
    receive_inputs(&buffer, 100, 0, 0, 0); /* This message only confirms snapshots. */
    receive_inputs(&buffer, 100, 103, 1, 50);
    receive_inputs(&buffer, 100, 106, 1, 60);
    const int expected[] = {1, 2, 50, 0, 0, 60, 0};
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(x_at(&buffer, 101 + i), expected[i]);
}

TEST(a_missing_input_repeats_the_last_without_its_jump_for_ten_ticks) {
    const PlayerInput kept = {100, -50, 9000, -200, .run = true};
    const PlayerInput released = {.yaw = 9000, .pitch = -200};
    InputBuffer buffer = {.epoch = EPOCH};
    for (uint32_t start = 100; start <= 200; start += 100) {
        Message message = inputs_message(start, hex("3f c801 32 a846 e044"));
        assert_true(input_buffer_receive(&buffer, &message, start - 1));
        buffer.missed = false;
        PlayerInput held = input_buffer_take(&buffer, start, released);
        assert_true(held.jump && !buffer.missed);
        for (uint32_t missing = 1; missing < 30; missing++) {
            held = input_buffer_take(&buffer, start + missing, held);
            assert_true(input_equal(held, missing <= 10 ? kept : released));
            assert_true(buffer.missed);
        }
    }
}

static void receive_jump(InputBuffer *buffer, uint32_t game_tick, uint32_t tick) {
    Message message = inputs_message(tick, hex("20"));
    assert_true(input_buffer_receive(buffer, &message, game_tick));
}

static bool jumps_at(InputBuffer *buffer, uint32_t tick) {
    return input_buffer_take(buffer, tick, (PlayerInput){0}).jump;
}

TEST(a_jump_is_applied_once_whenever_its_copies_arrive) {
    InputBuffer buffer = {.epoch = EPOCH};
    receive_jump(&buffer, 100, 101);
    receive_jump(&buffer, 100, 99);
    receive_jump(&buffer, 100, 97);
    for (uint32_t tick = 101; tick < 101 + 3 * MAX_JUMP_DELAY; tick++) {
        assert_int_equal(jumps_at(&buffer, tick), tick <= 103);
        for (uint32_t copy = 97; copy <= 101; copy += 2) receive_jump(&buffer, tick, copy);
    }
}

TEST(late_jumps_are_bounded_in_age_and_in_number) {
    InputBuffer buffer = {.epoch = EPOCH};
    receive_jump(&buffer, 1000, 1000 - MAX_JUMP_DELAY);
    assert_false(jumps_at(&buffer, 1001));
    for (uint32_t tick = 900; tick < 1000; tick++) receive_jump(&buffer, 1001, tick);
    for (uint32_t i = 0; i < 100; i++)
        assert_int_equal(jumps_at(&buffer, 1002 + i), i < MAX_WAITING_JUMPS);
}

TEST(a_player_who_holds_no_key_misses_nothing) {
    InputBuffer buffer = {.epoch = EPOCH};
    input_buffer_take(&buffer, 1, (PlayerInput){.yaw = 100, .jump = true});
    assert_false(buffer.missed);
}

TEST(tick_numbers_never_wrap_round) {
    InputBuffer buffer = {.epoch = EPOCH};
    receive_inputs(&buffer, 0, UINT32_MAX - 1, MAX_SENT_INPUTS, 1);
    for (uint32_t tick = 1; tick < INPUT_HORIZON; tick++) assert_int_equal(x_at(&buffer, tick), 0);

    receive_inputs(&buffer, UINT32_MAX - 2, UINT32_MAX - 3, MAX_SENT_INPUTS, 1);
    receive_inputs(&buffer, UINT32_MAX - 2, 0, MAX_SENT_INPUTS, 20);
    assert_int_equal(x_at(&buffer, UINT32_MAX - 1), 3);
    assert_int_equal(x_at(&buffer, UINT32_MAX), 4);
    assert_int_equal(x_at(&buffer, 1), 0);
}

TEST(inputs_of_another_epoch_are_dropped_and_a_new_epoch_resets_the_buffer) {
    InputBuffer buffer = {.epoch = EPOCH + 1};
    receive_inputs(&buffer, 100, 101, 1, 9);
    assert_true(buffer.serial == 0 && x_at(&buffer, 101) == 0);

    input_buffer_set_epoch(&buffer, EPOCH);
    receive_inputs(&buffer, 100, 101, 2, 9);
    input_buffer_set_epoch(&buffer, EPOCH);
    assert_int_equal(x_at(&buffer, 101), 9);
    input_buffer_set_epoch(&buffer, EPOCH + 1);
    assert_int_equal(x_at(&buffer, 102), 0);
}

TEST(only_snapshots_that_can_have_been_sent_are_confirmed) {
    InputBuffer buffer = {.epoch = EPOCH, .confirmed = {2, 2, 2, 2, 2}};
    Message message = inputs_message(0, (Bytes){0});
    message.steer.confirmed = hex("64 66 0a");
    assert_true(input_buffer_receive(&buffer, &message, 100));
    assert_memory_equal(buffer.confirmed, ((uint32_t[MAX_PARTS]){100, 0, 10}),
                        sizeof buffer.confirmed);
}

TEST(a_malformed_message_changes_nothing) {
    static const uint8_t too_many[MAX_SENT_INPUTS + 1];
    const Bytes inputs[] = {
        hex("01c801 40"), hex("01c901"), hex("02c901"), hex("04a09902"),
        hex("08d18c01"),  hex("03c801"), hex("80"),     {too_many, sizeof too_many}};
    const Bytes confirmed[] = {hex("020202020202"), hex("80"), hex("8080808010")};
    InputBuffer buffer = {.epoch = EPOCH};
    for (size_t i = 0; i < COUNT_OF(inputs) + COUNT_OF(confirmed); i++) {
        Message message = inputs_message(101, i < COUNT_OF(inputs) ? inputs[i] : hex("01c801"));
        if (i >= COUNT_OF(inputs)) message.steer.confirmed = confirmed[i - COUNT_OF(inputs)];
        assert_false(input_buffer_receive(&buffer, &message, 100));
        assert_true(buffer.serial == 0 && buffer.confirmed[0] == 0 && x_at(&buffer, 101) == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tick_takes_its_own_input),
        cmocka_unit_test(late_inputs_are_dropped_and_displace_nothing),
        cmocka_unit_test(inputs_beyond_the_horizon_are_dropped_and_displace_nothing),
        cmocka_unit_test(a_repeated_input_is_replaced_and_never_queued),
        cmocka_unit_test(a_message_with_fewer_inputs_drops_the_later_buffered_ones),
        cmocka_unit_test(a_missing_input_repeats_the_last_without_its_jump_for_ten_ticks),
        cmocka_unit_test(a_jump_is_applied_once_whenever_its_copies_arrive),
        cmocka_unit_test(late_jumps_are_bounded_in_age_and_in_number),
        cmocka_unit_test(a_player_who_holds_no_key_misses_nothing),
        cmocka_unit_test(tick_numbers_never_wrap_round),
        cmocka_unit_test(inputs_of_another_epoch_are_dropped_and_a_new_epoch_resets_the_buffer),
        cmocka_unit_test(only_snapshots_that_can_have_been_sent_are_confirmed),
        cmocka_unit_test(a_malformed_message_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
