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

Bytes choose_bytes(Bytes *input, size_t most) {
    size_t size = choose(input, (uint32_t)most + 1);
    Bytes taken = {input->data, size < input->size ? size : input->size};
    *input = bytes_after(*input, taken.size);
    return taken;
}

uint32_t choose_uint(Bytes *input, uint32_t least, uint32_t most) {
    uint32_t span = most - least, way = choose(input, 16);
    if (span == 0) return least;
    if (way >= 13) return least + choose(input, span);
    if (way >= 11) return most - (way - 11);
    return least + (way < 9 ? way % 3 : way - 6) % (span < 16 ? span + 1 : 16);
}

double choose_real(Bytes *input, double least, double most) {
    static const double notable[] = {0, 1, -1, 0.5, 2, 10, 45, 90, 1e-3, 1e-9, 1e-300, 1e9, -1e9};
    uint32_t way = choose(input, 2 * COUNT_OF(notable));
    double value = way < COUNT_OF(notable) ? notable[way]
                                           : least + (most - least) * choose(input, 1001) / 1000;
    return fmin(fmax(value, least), most);
}

const char *choose_word(Bytes *input) {
    static const char *const words[] = {
        "",     "main",  "other",       "Ann",      "ann ",       "gravity", "max_speed",
        "mass", "speed", "x1-8stmq-d3", "shutdown", "bounciness", "daily",   "\xE6\x9D\x8E"};
    uint32_t way = choose(input, 2 * COUNT_OF(words));
    return way < COUNT_OF(words) ? words[way] : shipped_scene(choose(input, 256))->id;
}

static const char *choose_text(Bytes *input, size_t most) {
    const char *word = choose_word(input);
    return strlen(word) <= most ? word : "";
}

static Bytes choose_field(Bytes *input, size_t most) {
    static const uint8_t loads[][2] = {{0, 1}, {0, 2}, {1, 1}, {2, 0}, {1, 0}};
    if (most == MAX_ROLES && choose(input, 4) < 3)
        return (Bytes){loads[choose(input, COUNT_OF(loads))], 2};
    return choose(input, 4) < 3 ? bytes_of_text(choose_text(input, most))
                                : choose_bytes(input, most < 16 ? most : 16);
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

Message choose_message(Bytes *input, Route route) {
    Message message = {.type = choose_type(input, route)};
    switch (message.type) {
    case MSG_UNKNOWN:
        break;
#define UINT(name, least, most) body->name = choose_uint(input, least, most);
#define REAL(name, least, most) body->name = choose_real(input, least, most);
#define FLAG(name) body->name = choose(input, 2);
#define TEXT(name, most) body->name = choose_text(input, most);
#define BYTES(name, most) body->name = choose_field(input, most);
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
