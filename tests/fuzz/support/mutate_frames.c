#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/target.h"

/* One change to one message. */
typedef struct {
    Rng *rng;
    Bytes noise;
    uint32_t fields_to_skip;
    Buffer bytes; /* the new value of a field */
} Change;

static bool is_next(Change *change) {
    return change->fields_to_skip-- == 0;
}

static void change_uint(Change *change, uint32_t *value, uint32_t min, uint32_t max) {
    if (!is_next(change)) return;
    uint32_t near = *value + rng_below(change->rng, 9) - 4;
    bool stays_near = rng_below(change->rng, 2) && near >= min && near <= max;
    *value = stays_near ? near : choose_uint(&change->noise, min, max);
}

/* Overwrites one of the doubles in an encoded view or pose with an extreme value. */
static void insert_extreme_real(Change *change, Bytes old) {
    double real = choose_real(&change->noise, -1e9, 1e9);
    buffer_append(&change->bytes, old);
    size_t at = rng_below(change->rng, (uint32_t)(old.size - sizeof real + 1));
    while (at + sizeof real < old.size && (old.data[at + 7] & 0x7E) != 0x3E &&
           (old.data[at + 7] & 0x7E) != 0x40)
        at++;
    memcpy(change->bytes.data + at, &real, sizeof real);
}

static bool is_class_action(Bytes frames) {
    MessageType type;
    Bytes frame;
    return message_split(&frames, &type, &frame) && message_info(type).route == ROUTE_CLASS_ACTION;
}

static void change_bytes(Change *change, Bytes *value, size_t max) {
    if (!is_next(change)) return;
    uint32_t method = rng_below(change->rng, 4);
    bool holds_frames = max == MAX_ACTION || max == MAX_MOVE || max == MAX_SCENE;
    if (max == MAX_TYPED && method < 3)
        buffer_append_text(&change->bytes, choose_word(&change->noise));
    else if (max == MAX_ACTION && method == 0)
        message_write(&change->bytes,
                      (Message[]){choose_message(&change->noise, choose(&change->noise, 2)
                                                                     ? ROUTE_ROOM_ACTION
                                                                     : ROUTE_GAME_ACTION)});
    else if (max == MAX_SCENE && method == 0 && is_class_action(*value))
        message_write(&change->bytes,
                      (Message[]){choose_message(&change->noise, ROUTE_CLASS_ACTION)});
    else if (method == 0 && value->size >= sizeof(double))
        insert_extreme_real(change, *value);
    else if (!mutate_json(*value, change->rng, &change->bytes) &&
             !(holds_frames && method < 3 && mutate_frames(*value, change->rng, &change->bytes)))
        mutate_bytes(*value, max, &change->bytes);
    *value = buffer_bytes(&change->bytes);
}

// NOLINTNEXTLINE(readability-function-size): the table of messages generates its cases
static void change_fields(Change *change, Message *message) {
    switch (message->type) {
    case MSG_UNKNOWN:
        break;
#define UINT(name, min, max) change_uint(change, &body->name, min, max);
#define REAL(name, min, max)                                                                       \
    body->name = is_next(change) ? choose_real(&change->noise, min, max) : body->name;
#define FLAG(name) body->name ^= is_next(change);
#define TEXT(name, max) body->name = is_next(change) ? choose_word(&change->noise) : body->name;
#define BYTES(name, max) change_bytes(change, &body->name, max);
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
}

static void append_changed(Change *change, Message message, Buffer *out) {
    /* A first pass only counts the fields. */
    change->fields_to_skip = UINT32_MAX;
    change_fields(change, &message);
    uint32_t count = UINT32_MAX - change->fields_to_skip;
    change->fields_to_skip = rng_below(change->rng, count > 0 ? count : 1);
    change_fields(change, &message);
    message_write(out, &message);
    buffer_free(&change->bytes);
}

static Bytes any_frame(Bytes frames, Rng *rng) {
    Bytes chosen = {0}, frame;
    MessageType type;
    for (uint32_t seen = 0; frames.size > 0 && message_split(&frames, &type, &frame);)
        if (rng_below(rng, ++seen) == 0) chosen = frame;
    return chosen;
}

bool mutate_frames(Bytes input, Rng *rng, Buffer *out) {
    Bytes frame = any_frame(input, rng), rest = frame;
    Message message;
    if (frame.size == 0 || !message_read(&rest, &message)) return false;
    uint8_t noise[96];
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)rng_below(rng, 256);
    Change change = {.rng = rng, .noise = {noise, sizeof noise}};
    size_t start = (size_t)(frame.data - input.data);
    buffer_append(out, (Bytes){input.data, start});
    uint32_t method = rng_below(rng, 10);
    if (method > 3 && message.type != MSG_UNKNOWN) {
        append_changed(&change, message, out);
    } else if (method > 0) {
        buffer_append(out, frame);
        Message added = choose_message(&change.noise, message_info(message.type).route);
        if (method == 1 || added.type == MSG_UNKNOWN)
            buffer_append(out, any_frame(input, rng));
        else
            message_write(out, &added);
    }
    buffer_append(out, bytes_after(input, start + frame.size));
    return true;
}
