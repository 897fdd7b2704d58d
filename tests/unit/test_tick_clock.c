#include "server/tick_clock.h"
#include "tests/unit/support/check.h"

static const uint64_t SECOND = 1000000000, MILLISECOND = 1000000;

TEST(late_timers_never_add_up_to_drift) {
    /* 60 and 333 do not divide a second evenly. */
    static const uint32_t rates[] = {1, 50, 60, 333, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        uint64_t seed = i, start = 123456789, now = start, ticks = 0;
        TickClock clock = tick_clock_start(start, rates[i]);
        while (now < start + 3600 * SECOND) {
            now += tick_clock_wait_ms(&clock, now) * MILLISECOND + random_below(&seed, 2000000);
            uint32_t due = tick_clock_take_due(&clock, now);
            assert_true(due > 0);
            ticks += due;
        }
        assert_int_equal(ticks, (now - start) * rates[i] / SECOND + 1);
    }
}

TEST(a_short_stall_is_made_up_and_a_long_one_is_dropped) {
    TickClock clock = tick_clock_start(0, 50);
    assert_int_equal(tick_clock_take_due(&clock, 0), 1);
    assert_int_equal(tick_clock_take_due(&clock, 20 * MILLISECOND - 1), 0);
    assert_int_equal(tick_clock_take_due(&clock, 105 * MILLISECOND), 5);
    assert_int_equal(tick_clock_wait_ms(&clock, 105 * MILLISECOND), 15);
    assert_int_equal(tick_clock_wait_ms(&clock, 60 * SECOND), 1);
    assert_int_equal(tick_clock_take_due(&clock, 60 * SECOND), MAX_TICKS_AT_ONCE);
    assert_int_equal(tick_clock_take_due(&clock, 60 * SECOND), 0);
    assert_int_equal(tick_clock_wait_ms(&clock, 60 * SECOND), 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_timers_never_add_up_to_drift),
        cmocka_unit_test(a_short_stall_is_made_up_and_a_long_one_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
