#include "common/base/token_bucket.h"
#include "tests/unit/support/check.h"

static const Rate RATE = {.per_second = 3, .burst = 10};

TEST(it_starts_full_and_never_holds_more_than_its_burst) {
    TokenBucket bucket = {0};
    for (uint64_t now = 0; now < UINT64_MAX / 4; now = now * 4 + 4000) {
        assert_true(token_bucket_is_full(&bucket, RATE, now));
        assert_true(token_bucket_take(&bucket, RATE, 9, now));
        assert_false(token_bucket_take(&bucket, RATE, 2, now));
        assert_true(token_bucket_take(&bucket, RATE, 1, now));
        assert_false(token_bucket_take(&bucket, RATE, 1, now));
    }
}

TEST(frequent_takes_get_exactly_the_rate) {
    TokenBucket bucket = {0};
    uint32_t taken = 0;
    for (uint64_t now = 0; now <= 100000; now++) taken += token_bucket_take(&bucket, RATE, 1, now);
    assert_int_equal(taken, 10 + 3 * 100);
}

TEST(the_wait_is_exact_even_for_a_debt_or_a_cost_above_the_burst) {
    for (uint32_t cost = 1; cost < 14; cost++) {
        TokenBucket bucket = {0};
        token_bucket_charge(&bucket, RATE, 25, 500);
        uint64_t wait = token_bucket_wait_ms(&bucket, RATE, cost, 500);
        assert_in_range(wait, 5334, 8334);
        assert_false(token_bucket_take(&bucket, RATE, cost, 500 + wait - 1));
        assert_true(token_bucket_take(&bucket, RATE, cost, 500 + wait));
    }
}

TEST(a_clock_that_goes_back_adds_no_tokens) {
    TokenBucket bucket = {0};
    token_bucket_charge(&bucket, RATE, 10, 9000);
    token_bucket_charge(&bucket, RATE, 0, 1000);
    assert_false(token_bucket_take(&bucket, RATE, 1, 9000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_full_and_never_holds_more_than_its_burst),
        cmocka_unit_test(frequent_takes_get_exactly_the_rate),
        cmocka_unit_test(the_wait_is_exact_even_for_a_debt_or_a_cost_above_the_burst),
        cmocka_unit_test(a_clock_that_goes_back_adds_no_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
