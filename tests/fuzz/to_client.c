/* Fuzzes the messages that a server sends to `ferryctl play`, and samples each frame as the window
 * would. The input is a series of frames. The first holds the terminal's header. Each later one of
 * type 0 stands for a tick, and its body is typed. Most seeds are what a real server sent. */
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/target.h"
#include "tests/fuzz/support/terminal.h"

enum { MAX_TICKS = 400, LONG_SILENCE_MS = 5000 };

static Bytes frames;
static uint32_t ticks;

static Bytes body_of(Bytes frame) {
    Stream stream = stream_reader(frame);
    Bytes body = {0};
    stream_uint(&stream, &(uint32_t){0}, 0, UINT32_MAX);
    stream_bytes(&stream, &body, MAX_BULK);
    return body;
}

static bool serve(SecureLink *link) {
    for (Message sent; secure_link_next(link, &sent);) continue;
    assert_int_not_equal(link->failure, LINK_FAILURE_MALFORMED);
    if (frames.size == 0 || ++ticks > MAX_TICKS) return false;
    MessageType type;
    for (Bytes frame; frames.size > 0;) {
        if (!message_split(&frames, &type, &frame)) return false;
        if (type == MSG_UNKNOWN) {
            terminal_type(body_of(frame));
            if (frame.data[0] > 0) terminal_pass_time(LONG_SILENCE_MS);
            break;
        }
        Message message;
        if (message_read(&(Bytes){frame.data, frame.size}, &message))
            assert_message_round_trips(&message);
        /* The sending link assumes that a message on the control channel fits in one packet. */
        if (frame.size <= MAX_PLAINTEXT || message_info(type).channel == CHANNEL_BULK)
            secure_link_send_frames(link, frame);
    }
    return true;
}

/* Returns true if it ran a class's client, and that got the class's overview. */
static bool run_client(Bytes input) {
    MessageType type;
    Bytes first;
    frames = input;
    ticks = 0;
    if (!message_split(&frames, &type, &first)) return false;
    Bytes header = body_of(first);
    if (header.size >= HEADER_SIZE && header.data[1] & IN_CLASS)
        return terminal_run_in_class(serve);
    Buffer printed = {0};
    terminal_run(header, serve, &printed);
    buffer_free(&printed);
    return false;
}

static void run(Bytes input) {
    run_client(input);
}

static void append_tick(Buffer *seed, Bytes body) {
    Stream stream = stream_writer(seed);
    stream_uint(&stream, &(uint32_t){MSG_UNKNOWN}, 0, 0);
    stream_bytes(&stream, &body, MAX_BULK);
}

static void sow_example(Bytes example) {
    Buffer printed = {0}, transcript = {0}, seed = {0};
    terminal_play(example, &printed, &transcript);
    append_tick(&seed, (Bytes){example.data, HEADER_SIZE});
    Bytes rest = buffer_bytes(&transcript), frame;
    MessageType type;
    for (uint32_t passed = 0; rest.size > 0 && message_split(&rest, &type, &frame);) {
        if (type == MSG_UNKNOWN && passed++ == TICKS_BEFORE_TYPING)
            append_tick(&seed, bytes_after(example, HEADER_SIZE));
        else
            buffer_append(&seed, frame);
    }
    add_seed(buffer_bytes(&seed));
    buffer_free(&printed);
    buffer_free(&transcript);
    buffer_free(&seed);
}

/* Adds seeds in which the server also sends each of the protocol's test vectors. */
static void sow_vectors(void) {
    cJSON *vectors = source_json("protocol/vectors.json");
    Buffer printed = {0}, session = {0};
    append_tick(&session, bytes_of_text("@A"));
    terminal_play(bytes_of_text("@A"), &printed, &session);
    for (const cJSON *row = item_at(vectors, "messages")->child; row; row = row->next) {
        Bytes frame = hex(text_at(row, "frame"));
        if (route_of(frame) != ROUTE_TO_CLIENT) continue;
        size_t size = session.size;
        append_tick(&session, bytes_of_text("{\"do\":\"records\"}\n"));
        append_tick(&session, (Bytes){0});
        buffer_append(&session, frame);
        add_seed(buffer_bytes(&session));
        buffer_truncate(&session, size);
    }
    buffer_free(&printed);
    buffer_free(&session);
    cJSON_Delete(vectors);
}

static void append_vector(Buffer *out, const cJSON *vectors, const char *name) {
    for (const cJSON *row = item_at(vectors, "messages")->child; row; row = row->next)
        if (strcmp(text_at(row, "message"), name) == 0)
            buffer_append(out, hex(text_at(row, "frame")));
}

/* The replies are in the order of the requests that terminal_run_in_class lists. */
static void sow_class(void) {
    static const char *const replies[][3] = {
        {"listed_class"}, {"mark"}, {"live_pupil"}, {"pupil", "assignment", "mark"}};
    cJSON *vectors = source_json("protocol/vectors.json");
    Buffer seed = {0};
    append_tick(&seed, (Bytes){(uint8_t[]){0, IN_CLASS}, HEADER_SIZE});
    append_vector(&seed, vectors, "welcome");
    append_vector(&seed, vectors, "class_status");
    for (uint32_t i = 0; i < COUNT_OF(replies); i++) {
        Buffer rows = {0};
        for (size_t j = 0; j < COUNT_OF(replies[i]) && replies[i][j]; j++)
            append_vector(&rows, vectors, replies[i][j]);
        append_tick(&seed, (Bytes){0});
        message_write(&seed,
                      &(Message){MSG_CLASS_REPLY, .class_reply = {i + 1, buffer_bytes(&rows), 0}});
        buffer_free(&rows);
    }
    append_vector(&seed, vectors, "mark");
    append_vector(&seed, vectors, "chat");
    append_tick(&seed, (Bytes){0});
    append_vector(&seed, vectors, "class_status");
    append_tick(&seed, (Bytes){0});
    assert_true(run_client(buffer_bytes(&seed)));
    add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
    cJSON_Delete(vectors);
}

static void seeds(void) {
    terminal_visit_examples(sow_example);
    sow_vectors();
    sow_class();
}

FUZZ_TARGET(to_client, .run = run, .seeds = seeds, .mutate = mutate_frames, .max_size = 65536,
            .quick_runs = 400)
