#include "common/codec/bits.h"
#include "tests/unit/support/check.h"

enum { LARGEST = (1 << 30) - 1 };

TEST(codes_have_the_documented_bits) {
    Buffer out = {0};
    BitWriter writer = {.output = &out};
    golomb_write(&writer, 0, 0); /* 1 */
    golomb_write(&writer, 1, 0); /* 010 */
    golomb_write(&writer, 6, 0); /* 00111 */
    golomb_write(&writer, 3, 2); /* 111 */
    golomb_write(&writer, 4, 2); /* 01000 */
    bit_write(&writer, true);
    assert_bytes_equal(buffer_bytes(&out), hex("a3f440"));
    buffer_free(&out);
}

TEST(random_numbers_of_every_order_round_trip) {
    enum { COUNT = 5000 };
    static uint32_t values[COUNT], orders[COUNT];
    uint64_t seed = 1;
    size_t bits = 0;
    Buffer out = {0};
    BitWriter writer = {.output = &out};
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = i % 50 ? random_below(&seed, 1U << random_below(&seed, 31)) : LARGEST;
        orders[i] = random_below(&seed, 30);
        golomb_write(&writer, values[i], orders[i]);
        bits += golomb_length(values[i], orders[i]);
    }
    assert_int_equal(out.size, (bits + 7) / 8);
    BitReader reader = {.input = buffer_bytes(&out)};
    for (size_t i = 0; i < COUNT; i++) assert_int_equal(golomb_read(&reader, orders[i]), values[i]);
    assert_false(reader.failed);
    assert_int_equal(reader.position, bits);
    buffer_free(&out);
}

TEST(a_truncated_or_overlong_code_fails_the_reader) {
    static const char *const inputs[] = {"", "00", "01", "00000001ffffffffff", "0000000000ff"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        BitReader reader = {.input = hex(inputs[i])};
        assert_int_equal(golomb_read(&reader, 0), 0);
        assert_true(reader.failed);
        assert_false(bit_read(&reader));
    }
}

TEST(zigzag_encodes_and_decodes_signed_numbers) {
    const int32_t values[] = {0, -1, 1, -2, 2, INT32_MAX, INT32_MIN};
    const uint32_t folded[] = {0, 1, 2, 3, 4, UINT32_MAX - 1, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_int_equal(zigzag(values[i]), folded[i]);
        assert_int_equal(unzigzag(folded[i]), values[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(codes_have_the_documented_bits),
        cmocka_unit_test(random_numbers_of_every_order_round_trip),
        cmocka_unit_test(a_truncated_or_overlong_code_fails_the_reader),
        cmocka_unit_test(zigzag_encodes_and_decodes_signed_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
