#include "common/codec/message.h"
#include "common/codec/stream.h"
#include "tests/unit/support/check.h"

#include <math.h>

enum { MAX_FIELDS = 32 };

static cJSON *vectors;

static const MessageType types[] = {
#define MESSAGE(constant, member, number, route, channel, fields) MSG_##constant,
#include "protocol/messages.def"
#undef MESSAGE
};

/* A field of one message, as the table declares it. One of its pointers is set. */
typedef struct {
    const char *name;
    uint32_t min, max;
    uint32_t *number;
    bool *flag;
    const char **text;
    Bytes *bytes;
    double *real;
    double min_real, max_real;
    bool may_end_before; /* it is the first of a run of optional fields */
} Field;

// NOLINTNEXTLINE(readability-function-size): the table of messages generates its cases
static size_t fields_of(Message *message, Field *out) {
    size_t count = 0;
    uint32_t optional_starts = 0;
    switch (message->type) {
    case MSG_UNKNOWN:
        break;
#define OPTIONAL optional_starts |= 1U << count;
#define UINT(name, min, max) out[count++] = (Field){#name, min, max, .number = &body->name};
#define REAL(name, min, max)                                                                       \
    out[count++] = (Field){#name, .real = &body->name, .min_real = (min), .max_real = (max)};
#define FLAG(name) out[count++] = (Field){#name, .flag = &body->name};
#define TEXT(name, max) out[count++] = (Field){#name, 0, max, .text = &body->name};
#define BYTES(name, max) out[count++] = (Field){#name, 0, max, .bytes = &body->name};
// NOLINTBEGIN(bugprone-macro-parentheses): `fields` is a run of statements
#define MESSAGE(constant, member, number, route, channel, fields)                                  \
    case MSG_##constant: {                                                                         \
        __typeof__(message->member) *body = &message->member;                                      \
        (void)body;                                                                                \
        fields break;                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)
#include "protocol/messages.def"
    }
    for (size_t i = 0; i < count; i++) out[i].may_end_before = optional_starts >> i & 1;
    return count;
}

static const cJSON *vector_for(MessageType type) {
    const cJSON *vector;
    cJSON_ArrayForEach(vector, item_at(vectors, "messages"))
        if (strcmp(text_at(vector, "message"), message_info(type).name) == 0) return vector;
    fail_msg("%s has no vector", message_info(type).name);
    return NULL;
}

static Message example_of(MessageType type) {
    const cJSON *given = item_at(vector_for(type), "fields");
    Message message = {.type = type};
    Field fields[MAX_FIELDS];
    size_t count = fields_of(&message, fields);
    assert_int_equal(count, cJSON_GetArraySize(given));
    for (const Field *field = fields; field < fields + count; field++) {
        if (field->number) *field->number = uint_at(given, field->name);
        if (field->real) *field->real = item_at(given, field->name)->valuedouble;
        if (field->flag) *field->flag = cJSON_IsTrue(item_at(given, field->name));
        if (field->text) *field->text = text_at(given, field->name);
        if (field->bytes) *field->bytes = hex(text_at(given, field->name));
    }
    return message;
}

static void assert_same(Message a, Message b) {
    Field left[MAX_FIELDS], right[MAX_FIELDS];
    assert_int_equal(a.type, b.type);
    size_t left_count = fields_of(&a, left), right_count = fields_of(&b, right);
    for (size_t i = 0; i < left_count && i < right_count; i++) {
        if (left[i].number && right[i].number) assert_int_equal(*left[i].number, *right[i].number);
        if (left[i].real && right[i].real) assert_true(*left[i].real == *right[i].real);
        if (left[i].flag && right[i].flag) assert_int_equal(*left[i].flag, *right[i].flag);
        if (left[i].text && right[i].text) assert_string_equal(*left[i].text, *right[i].text);
        if (left[i].bytes && right[i].bytes) assert_bytes_equal(*left[i].bytes, *right[i].bytes);
    }
}

static bool round_trips(const Message *message) {
    Buffer out = {0};
    bool written = message_write(&out, message);
    Bytes frame = buffer_bytes(&out);
    Message read;
    if (written) {
        assert_true(message_read(&frame, &read));
        assert_same(*message, read);
    }
    assert_int_equal(frame.size, 0);
    buffer_free(&out);
    return written;
}

TEST(every_message_matches_its_vector_both_ways) {
    assert_int_equal(cJSON_GetArraySize(item_at(vectors, "messages")), COUNT_OF(types));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Message example = example_of(types[i]), read;
        Bytes frame = hex(text_at(vector_for(types[i]), "frame"));
        Buffer out = {0};
        assert_true(message_write(&out, &example));
        assert_bytes_equal(buffer_bytes(&out), frame);
        assert_true(message_read(&frame, &read));
        assert_same(example, read);
        buffer_free(&out);
    }
}

/* Whether the example still passes with one number, or one length, changed. */
static bool passes_with(MessageType type, size_t index, uint32_t value) {
    Message message = example_of(type);
    Field fields[MAX_FIELDS];
    fields_of(&message, fields);
    char *filler = calloc(fields[index].number ? 1 : (size_t)value + 1, 1);
    if (fields[index].number)
        *fields[index].number = value;
    else
        memset(filler, 'x', value);
    if (fields[index].text) *fields[index].text = filler;
    if (fields[index].bytes) *fields[index].bytes = bytes_of_text(filler);
    bool passes = round_trips(&message);
    free(filler);
    return passes;
}

static bool passes_with_real(MessageType type, size_t index, double value) {
    Message message = example_of(type);
    Field fields[MAX_FIELDS];
    fields_of(&message, fields);
    *fields[index].real = value;
    return round_trips(&message);
}

static void check_real_range(MessageType type, size_t index, double min, double max) {
    assert_true(passes_with_real(type, index, min));
    assert_true(passes_with_real(type, index, max));
    assert_false(passes_with_real(type, index, nextafter(min, -INFINITY)));
    assert_false(passes_with_real(type, index, nextafter(max, INFINITY)));
    assert_false(passes_with_real(type, index, NAN));
}

TEST(every_field_is_checked_against_its_range) {
    for (size_t t = 0; t < COUNT_OF(types); t++) {
        Field fields[MAX_FIELDS];
        Message message = {.type = types[t]};
        for (size_t i = 0, count = fields_of(&message, fields); i < count; i++) {
            if (fields[i].real)
                check_real_range(types[t], i, fields[i].min_real, fields[i].max_real);
            if (fields[i].flag || fields[i].real) continue;
            assert_true(passes_with(types[t], i, fields[i].min));
            assert_true(passes_with(types[t], i, fields[i].max));
            if (fields[i].min > 0) assert_false(passes_with(types[t], i, fields[i].min - 1));
            if (fields[i].max < UINT32_MAX)
                assert_false(passes_with(types[t], i, fields[i].max + 1));
        }
    }
}

TEST(a_frame_may_end_before_its_optional_fields_but_not_among_them) {
    Message read;
    Bytes frame = hex("3c 09 01 666f726400 4100 00");
    assert_false(message_read(&frame, &read));
    frame = hex("3c 0a 01 666f726400 4100 00 00");
    assert_true(message_read(&frame, &read));
    assert_string_equal(read.result.name, "A");
    assert_string_equal(read.result.room, "");
    assert_int_equal(read.result.serial, 0);
    frame = hex("3c 0b 01 666f726400 4100 00 00 00");
    assert_false(message_read(&frame, &read));
}

TEST(malformed_frames_are_rejected) {
    static const char *const frames[] = {
        "62 01 04",                  /* above its range */
        "2a 01 00",                  /* below its range */
        "47 01 02",                  /* a flag of 2 */
        "09 05 8080808010",          /* 2^32 */
        "09 06 808080808000",        /* six digits */
        "21 04 1b00 4100",           /* an escape in text */
        "21 06 e280ae00 4100",       /* a right-to-left override */
        "21 04 ff00 4100",           /* not UTF-8 */
        "21 03 4100 41",             /* text with no end */
        "48 09 00 000000000000f87f", /* a real that is not a number */
        "48 09 00 000000000000f07f", /* an infinite one */
        "44 02 0541",                /* bytes that run past the body */
        "7f ffffffff0f 00000000"};   /* an unknown type that runs past the packet */
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        Bytes frame = hex(frames[i]);
        Message message;
        if (message_read(&frame, &message)) fail_msg("%s was read", frames[i]);
    }
}

/* Whether the example's last `missing` bytes are whole runs of optional fields. */
static bool may_lack(MessageType type, size_t missing) {
    Message example = example_of(type);
    Field fields[MAX_FIELDS];
    Buffer out = {0};
    Stream stream = stream_writer(&out);
    bool may = false;
    for (size_t i = fields_of(&example, fields); i-- > 0 && !fields[i].real;) {
        if (fields[i].number) stream_uint(&stream, fields[i].number, 0, fields[i].max);
        if (fields[i].flag) stream_flag(&stream, fields[i].flag);
        if (fields[i].text) stream_text(&stream, fields[i].text, fields[i].max);
        if (fields[i].bytes) stream_bytes(&stream, fields[i].bytes, fields[i].max);
        may |= fields[i].may_end_before && out.size == missing;
    }
    buffer_free(&out);
    return may;
}

TEST(a_truncated_frame_or_body_is_rejected) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const char *frame = text_at(vector_for(types[i]), "frame");
        for (size_t size = 1; size < hex(frame).size; size++) {
            Bytes whole = hex(frame);
            /* Of the exact size, so that a sanitizer sees any read past the end. */
            uint8_t *cut = memcpy(malloc(size), whole.data, size);
            Message message;
            assert_false(message_read(&(Bytes){cut, size}, &message));
            size_t header = types[i] < 0x80 ? 2 : 3;
            if (size >= header) cut[header - 1] = (uint8_t)(size - header);
            if (message_read(&(Bytes){cut, size}, &message) !=
                may_lack(types[i], whole.size - size))
                fail_msg("%s is misread when cut at %zu", message_info(types[i]).name, size);
            free(cut);
        }
    }
}

TEST(unknown_types_and_trailing_fields_are_skipped) {
    Bytes frames = hex("0302aabb e80701ff 620303aabb 0a00");
    const Message expected[] = {
        {.type = MSG_UNKNOWN}, {.type = MSG_UNKNOWN}, {MSG_SAIL, .sail = {3}}, {.type = MSG_LIST}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        Message message;
        assert_true(message_read(&frames, &message));
        assert_same(message, expected[i]);
    }
    assert_int_equal(frames.size, 0);
}

TEST(a_frame_is_written_in_an_array_until_it_outgrows_it) {
    Message message = {MSG_UPLOAD, .upload = {hex("0102030405060708")}};
    Buffer expected = {0};
    uint8_t space[16];
    Buffer frames = BUFFER_IN(space);
    for (int i = 0; i < 3; i++) {
        assert_true(message_write(&frames, &message) && message_write(&expected, &message));
        assert_bytes_equal(buffer_bytes(&frames), buffer_bytes(&expected));
        assert_int_equal(frames.data == space, i == 0);
    }
    buffer_free(&frames);
    buffer_free(&expected);
}

TEST(whatever_is_read_from_random_bytes_can_be_written) {
    uint64_t seed = 1;
    size_t accepted = 0;
    for (int round = 0; round < 50000; round++) {
        MessageType type = types[random_below(&seed, COUNT_OF(types))];
        size_t header = type < 0x80 ? 2 : 3, size = header + random_below(&seed, 24);
        uint8_t *data = malloc(size);
        for (size_t i = 0; i < size; i++)
            data[i] = (uint8_t)random_below(&seed, random_below(&seed, 2) ? 256 : 3);
        data[0] = (uint8_t)(type < 0x80 ? type : type | 0x80);
        if (type >= 0x80) data[1] = (uint8_t)(type >> 7);
        if (round % 4) data[header - 1] = (uint8_t)(size - header);
        Message message;
        if (message_read(&(Bytes){data, size}, &message)) {
            assert_true(round_trips(&message));
            accepted++;
        }
        free(data);
    }
    assert_in_range(accepted, 5000, 45000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_matches_its_vector_both_ways),
        cmocka_unit_test(every_field_is_checked_against_its_range),
        cmocka_unit_test(a_frame_may_end_before_its_optional_fields_but_not_among_them),
        cmocka_unit_test(malformed_frames_are_rejected),
        cmocka_unit_test(a_truncated_frame_or_body_is_rejected),
        cmocka_unit_test(unknown_types_and_trailing_fields_are_skipped),
        cmocka_unit_test(a_frame_is_written_in_an_array_until_it_outgrows_it),
        cmocka_unit_test(whatever_is_read_from_random_bytes_can_be_written),
    };
    vectors = source_json("protocol/vectors.json");
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    cJSON_Delete(vectors);
    return failed;
}
