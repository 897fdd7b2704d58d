/* Fuzzes the reader of WebSocket frames, as a server and as a client. What it reads must not depend
 * on how the bytes are split, must be within the limits, and must read back the same once written.
 */
#include "common/net/websocket/frames.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/target.h"

/* Bytes that arrive `step` at a time, with a pause after each piece. */
typedef struct {
    Bytes rest;
    size_t step;
    bool is_paused;
} Arrival;

static size_t take(void *context, uint8_t *space, size_t capacity) {
    Arrival *arrival = context;
    size_t size = arrival->is_paused ? 0 : arrival->step;
    arrival->is_paused = !arrival->is_paused;
    if (size > capacity) size = capacity;
    if (size > arrival->rest.size) size = arrival->rest.size;
    if (size > 0) memcpy(space, arrival->rest.data, size);
    arrival->rest = bytes_after(arrival->rest, size);
    return size;
}

static void check_frame(const Frame *frame) {
    if (frame->kind == FRAME_PACKET) {
        assert_in_range(frame->channel, 0, CHANNEL_COUNT - 1);
        assert_in_range(frame->payload.size, 1, MAX_PACKET);
    } else {
        assert_in_range(frame->payload.size, 0, MAX_CONTROL_PAYLOAD);
    }
}

/* Writes each frame that it reads to `out`, as the sender or as a server would. Returns the close
 * code of a refusal, or 0. */
static uint16_t rewrite(Bytes input, bool is_client, size_t step, bool keeps_side, Buffer *out) {
    Arrival arrival = {input, step, false};
    FrameCodec reader, writer;
    assert_true(frame_codec_init(&reader, is_client, take, &arrival));
    assert_true(frame_codec_init(&writer, keeps_side && !is_client, NULL, NULL));
    Frame frame = {0};
    for (bool was_drained = false; frame.kind != FRAME_REFUSED && (frame.kind || !was_drained);) {
        was_drained = arrival.rest.size == 0;
        frame = frame_read(&reader);
        assert_in_range(reader.message.size, 0, MAX_WEBSOCKET_MESSAGE);
        if (frame.kind == FRAME_NONE || frame.kind == FRAME_REFUSED) continue;
        check_frame(&frame);
        frame_write(&writer, &frame, out);
    }
    frame_codec_free(&reader);
    frame_codec_free(&writer);
    return frame.kind == FRAME_REFUSED ? frame.close_code : 0;
}

static void run(Bytes input) {
    bool is_client = choose(&input, 2);
    size_t step = 1 + choose(&input, 256);
    Buffer whole = {0}, split = {0}, resent = {0}, again = {0};
    uint16_t refusal = rewrite(input, is_client, SIZE_MAX, false, &whole);
    assert_int_equal(rewrite(input, is_client, step, false, &split), refusal);
    assert_true(bytes_equal(buffer_bytes(&whole), buffer_bytes(&split)));
    rewrite(input, is_client, SIZE_MAX, true, &resent);
    assert_int_equal(rewrite(buffer_bytes(&resent), is_client, step, false, &again), 0);
    assert_true(bytes_equal(buffer_bytes(&whole), buffer_bytes(&again)));
    buffer_free(&whole);
    buffer_free(&split);
    buffer_free(&resent);
    buffer_free(&again);
}

static void seeds(void) {
    add_seed(hex("0002 8283 00000000 00aabb 0281 01020304 00 8980 00000000 8081 00000000 aa"));
    add_seed(hex("0100 8202 01aa 8a01 bb 0201 02 0000 8001 cc 8802 0fa1"));
    add_random_seed(hex("0040 82fe0461 00000000 02"), MAX_PACKET, 1);
    add_random_seed(hex("0140 027e0400 00"), 1200, 2);
}

FUZZ_TARGET(frames, .run = run, .seeds = seeds, .max_size = 8192, .quick_runs = 20000)
