#include "tests/fuzz/support/choices.h"

#include "tests/fuzz/support/stubs.h"

#include <math.h>
#include <string.h>

uint32_t choose(Bytes *input, uint32_t count) {
    uint32_t value = 0;
    for (uint32_t left = count - 1; left > 0 && input->size > 0; left >>= 8) {
        value = value << 8 | input->data[0];
        *input = bytes_after(*input, 1);
    }
    return value % count;
}

Bytes choose_bytes(Bytes *input, size_t max) {
    size_t size = choose(input, (uint32_t)max + 1);
    Bytes taken = {input->data, size < input->size ? size : input->size};
    *input = bytes_after(*input, taken.size);
    return taken;
}

uint32_t choose_uint(Bytes *input, uint32_t min, uint32_t max) {
    uint32_t span = max - min, choice = choose(input, 16);
    if (span == 0) return min;
    if (choice >= 13) return min + choose(input, span);
    if (choice >= 11) return max - (choice - 11);
    return min + (choice < 9 ? choice % 3 : choice - 6) % (span < 16 ? span + 1 : 16);
}

double choose_real(Bytes *input, double min, double max) {
    static const double notable[] = {0, 1, -1, 0.5, 2, 10, 45, 90, 1e-3, 1e-9, 1e-300, 1e9, -1e9};
    uint32_t choice = choose(input, 2 * COUNT_OF(notable));
    double value = choice < COUNT_OF(notable) ? notable[choice]
                                              : min + (max - min) * choose(input, 1001) / 1000;
    return fmin(fmax(value, min), max);
}

const char *choose_word(Bytes *input) {
    static const char *const words[] = {
        "",     "main",  "other",       "Ann",      "ann ",       "gravity", "max_speed",
        "mass", "speed", "x1-8stmq-d3", "shutdown", "bounciness", "daily",   "\xE6\x9D\x8E"};
    uint32_t choice = choose(input, 2 * COUNT_OF(words));
    return choice < COUNT_OF(words) ? words[choice] : shipped_scene(choose(input, 256))->id;
}

static const char *choose_text(Bytes *input, size_t max) {
    const char *word = choose_word(input);
    return strlen(word) <= max ? word : "";
}

static Bytes choose_field(Bytes *input, size_t max) {
    static const uint8_t loads[][2] = {{0, 1}, {0, 2}, {1, 1}, {2, 0}, {1, 0}};
    if (max == MAX_ROLES && choose(input, 4) < 3)
        return (Bytes){loads[choose(input, COUNT_OF(loads))], 2};
    return choose(input, 4) < 3 ? bytes_of_text(choose_text(input, max))
                                : choose_bytes(input, max < 16 ? max : 16);
}

static MessageType choose_type(Bytes *input, Route route) {
    static const MessageType all[] = {
#define MESSAGE(constant, member, number, route, channel, fields) MSG_##constant,
#include "protocol/messages.def"
#undef MESSAGE
    };
    MessageType fitting[COUNT_OF(all)] = {0};
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (message_info(all[i]).route == route) fitting[count++] = all[i];
    return count > 0 ? fitting[choose(input, count)] : MSG_UNKNOWN;
}

// NOLINTNEXTLINE(readability-function-size): the table of messages generates its cases
Message choose_message(Bytes *input, Route route) {
    Message message = {.type = choose_type(input, route)};
    switch (message.type) {
    case MSG_UNKNOWN:
        break;
#define UINT(name, min, max) body->name = choose_uint(input, min, max);
#define REAL(name, min, max) body->name = choose_real(input, min, max);
#define FLAG(name) body->name = choose(input, 2);
#define TEXT(name, max) body->name = choose_text(input, max);
#define BYTES(name, max) body->name = choose_field(input, max);
// NOLINTBEGIN(bugprone-macro-parentheses): `fields` is a run of statements
#define MESSAGE(constant, member, number, route, channel, fields)                                  \
    case MSG_##constant: {                                                                         \
        __typeof__(message.member) *body = &message.member;                                        \
        (void)body;                                                                                \
        fields break;                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)
#include "protocol/messages.def"
    }
    return message;
}
