#include "common/codec/message.h"

#include "common/codec/stream.h"

static const MessageInfo infos[] = {
    [MSG_UNKNOWN] = {"unknown", ROUTE_NONE, CHANNEL_CONTROL},
#define MESSAGE(constant, member, number, route, channel, fields)                                  \
    [MSG_##constant] = {#member, ROUTE_##route, CHANNEL_##channel},
#include "protocol/messages.def"
#undef MESSAGE
};

MessageInfo message_info(MessageType type) {
    return infos[type];
}

/* One zero byte is the empty value of each type that an optional field may have. */
static void supply_missing_fields(Stream *stream) {
    static const uint8_t zeroes[16];
    if (!stream->output && stream->input.size == 0) stream->input = (Bytes){zeroes, sizeof zeroes};
}

// NOLINTNEXTLINE(readability-function-size): the table of messages generates its cases
static void stream_fields(Stream *stream, Message *message) {
    switch (message->type) {
    case MSG_UNKNOWN:
        break;
#define OPTIONAL supply_missing_fields(stream);
#define UINT(name, min, max) stream_uint(stream, &body->name, min, max);
#define REAL(name, min, max) stream_real(stream, &body->name, min, max);
#define FLAG(name) stream_flag(stream, &body->name);
#define TEXT(name, max) stream_text(stream, &body->name, max);
#define BYTES(name, max) stream_bytes(stream, &body->name, max);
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

static void read_frame(Stream *stream, MessageType *type, Bytes *body) {
    uint32_t number = 0;
    stream_uint(stream, &number, 0, UINT32_MAX);
    stream_bytes(stream, body, MAX_BULK);
    *type = number < COUNT_OF(infos) && infos[number].name ? (MessageType)number : MSG_UNKNOWN;
}

bool message_write(Buffer *out, const Message *message) {
    Message copy = *message;
    uint32_t number = message->type;
    size_t start = out->size;
    Stream frame = stream_writer(out);
    stream_uint(&frame, &number, 0, UINT32_MAX);
    size_t body = out->size;
    stream_fields(&frame, &copy);
    stream_insert_length(&frame, body, MAX_BULK);
    if (!stream_ok(&frame)) buffer_truncate(out, start);
    return stream_ok(&frame);
}

bool message_read(Bytes *frames, Message *message) {
    *message = (Message){0};
    Bytes body = {0};
    Stream frame = stream_reader(*frames);
    read_frame(&frame, &message->type, &body);
    *frames = frame.input;
    Stream fields = stream_reader(body);
    stream_fields(&fields, message);
    return stream_ok(&frame) && stream_ok(&fields);
}

bool message_split(Bytes *frames, MessageType *type, Bytes *frame) {
    *type = MSG_UNKNOWN;
    Bytes body = {0};
    Stream stream = stream_reader(*frames);
    read_frame(&stream, type, &body);
    *frame = (Bytes){frames->data, frames->size - stream.input.size};
    *frames = stream.input;
    return stream_ok(&stream);
}

const char *mode_name(uint32_t mode) {
    static const char *const names[] = {[MODE_COOP] = "coop", [MODE_RACE] = "race"};
    return mode < COUNT_OF(names) ? names[mode] : "unknown";
}

const char *status_name(Status status) {
    static const char *const names[] = {"playing", "paused", "won", "lost"};
    return names[status];
}

const char *part_name(Part part) {
    static const char *const names[] = {"player", "spectator", "waiting"};
    return names[part];
}

const char *phase_name(RacePhase phase) {
    static const char *const names[] = {"gathering", "countdown", "running", "finished"};
    return names[phase];
}

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"none", "racing", "lost", "won", "left", "unfinished"};
    return names[outcome];
}
