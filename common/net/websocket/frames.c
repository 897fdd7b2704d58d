#include "common/net/websocket/frames.h"

#include <sodium.h>
#include <string.h>

static ssize_t on_receive(uint8_t *space, size_t capacity, int flags, void *context) {
    (void)flags;
    FrameCodec *codec = context;
    return (ssize_t)codec->source(codec->context, space, capacity);
}

static ssize_t on_send(const uint8_t *data, size_t size, int flags, void *context) {
    (void)flags;
    buffer_append(((FrameCodec *)context)->output, (Bytes){data, size});
    return (ssize_t)size;
}

static int on_mask(uint8_t *mask, size_t size, void *context) {
    (void)context;
    randombytes_buf(mask, size);
    return 0;
}

bool frame_codec_init(FrameCodec *codec, bool is_client, FrameSource *source, void *context) {
    static const struct wslay_frame_callbacks callbacks = {on_send, on_receive, on_mask};
    *codec = (FrameCodec){.is_client = is_client, .source = source, .context = context};
    return wslay_frame_context_init(&codec->wslay, &callbacks, codec) == 0;
}

void frame_codec_free(FrameCodec *codec) {
    if (codec->wslay) wslay_frame_context_free(codec->wslay);
    buffer_free(&codec->message);
    buffer_free(&codec->control);
    codec->wslay = NULL;
}

/* ---- Reading ---- */

static Frame refuse(uint16_t close_code, const char *problem) {
    return (Frame){FRAME_REFUSED, .close_code = close_code, .problem = problem};
}

/* Checks a frame's header. Returns a refusal, or else a frame of no kind. */
static Frame begin_frame(FrameCodec *codec, const struct wslay_frame_iocb *header) {
    if (header->mask == codec->is_client)
        return refuse(WSLAY_CODE_PROTOCOL_ERROR,
                      header->mask ? "a masked frame" : "an unmasked frame");
    if (header->rsv) return refuse(WSLAY_CODE_PROTOCOL_ERROR, "a frame with reserved bits");
    switch (header->opcode) {
    case WSLAY_PING:
    case WSLAY_PONG:
    case WSLAY_CONNECTION_CLOSE:
        buffer_clear(&codec->control);
        return (Frame){0};
    case WSLAY_TEXT_FRAME:
        return refuse(WSLAY_CODE_UNSUPPORTED_DATA, "a text message");
    case WSLAY_BINARY_FRAME:
    case WSLAY_CONTINUATION_FRAME:
        break;
    default:
        return refuse(WSLAY_CODE_PROTOCOL_ERROR, "a frame of an unknown kind");
    }
    if ((header->opcode == WSLAY_BINARY_FRAME) != (codec->fragments == 0))
        return refuse(WSLAY_CODE_PROTOCOL_ERROR, "a fragment out of order");
    if (codec->fragments++ == 0) buffer_clear(&codec->message);
    if (codec->fragments > MAX_FRAGMENTS)
        return refuse(WSLAY_CODE_POLICY_VIOLATION, "a message in too many fragments");
    if (header->payload_length > MAX_WEBSOCKET_MESSAGE - codec->message.size)
        return refuse(WSLAY_CODE_MESSAGE_TOO_BIG, "an oversized message");
    return (Frame){0};
}

static Frame read_control(uint8_t opcode, Bytes payload) {
    if (opcode != WSLAY_CONNECTION_CLOSE)
        return (Frame){opcode == WSLAY_PING ? FRAME_PING : FRAME_PONG, .payload = payload};
    if (payload.size == 0) return (Frame){.kind = FRAME_CLOSE};
    if (payload.size == 1) return refuse(WSLAY_CODE_PROTOCOL_ERROR, "half a close code");
    return (Frame){FRAME_CLOSE, .close_code = (uint16_t)(payload.data[0] << 8 | payload.data[1])};
}

static Frame read_packet(Bytes message) {
    if (message.size < 2) return refuse(WSLAY_CODE_POLICY_VIOLATION, "a message with no packet");
    if (message.data[0] >= CHANNEL_COUNT)
        return refuse(WSLAY_CODE_POLICY_VIOLATION, "a message on an unknown channel");
    return (Frame){FRAME_PACKET, message.data[0], .payload = bytes_after(message, 1)};
}

/* wslay gives a frame's payload in pieces, as it arrives. */
static Frame add_piece(FrameCodec *codec, const struct wslay_frame_iocb *piece) {
    if (codec->unread == 0) {
        Frame refusal = begin_frame(codec, piece);
        if (refusal.kind) return refusal;
        codec->unread = (size_t)piece->payload_length;
    }
    codec->unread -= piece->data_length;
    bool is_control = wslay_is_ctrl_frame(piece->opcode), is_last = piece->fin && !codec->unread;
    Buffer *pieces = is_control ? &codec->control : &codec->message;
    Bytes payload = {piece->data, piece->data_length};
    if (!is_last || pieces->size > 0) {
        buffer_append(pieces, payload);
        payload = buffer_bytes(pieces);
    }
    if (pieces->failed) return refuse(WSLAY_CODE_INTERNAL_SERVER_ERROR, "more than memory holds");
    if (!is_last) return (Frame){0};
    if (is_control) return read_control(piece->opcode, payload);
    codec->fragments = 0;
    return read_packet(payload);
}

Frame frame_read(FrameCodec *codec) {
    Frame frame = {0};
    while (frame.kind == FRAME_NONE) {
        struct wslay_frame_iocb piece;
        ssize_t result = wslay_frame_recv(codec->wslay, &piece);
        if (result == WSLAY_ERR_WANT_READ) break;
        frame = result < 0 ? refuse(WSLAY_CODE_PROTOCOL_ERROR, "a malformed frame")
                           : add_piece(codec, &piece);
    }
    return frame;
}

/* ---- Writing ---- */

void frame_write(FrameCodec *codec, const Frame *frame, Buffer *out) {
    static const uint8_t opcodes[] = {[FRAME_PACKET] = WSLAY_BINARY_FRAME,
                                      [FRAME_PING] = WSLAY_PING,
                                      [FRAME_PONG] = WSLAY_PONG,
                                      [FRAME_CLOSE] = WSLAY_CONNECTION_CLOSE};
    uint8_t data[MAX_WEBSOCKET_MESSAGE];
    size_t size = 0;
    if (frame->kind == FRAME_PACKET) data[size++] = (uint8_t)frame->channel;
    if (frame->kind == FRAME_CLOSE) {
        data[size++] = (uint8_t)(frame->close_code >> 8);
        data[size++] = (uint8_t)frame->close_code;
    }
    if (frame->payload.size > 0) memcpy(data + size, frame->payload.data, frame->payload.size);
    size += frame->payload.size;
    struct wslay_frame_iocb whole = {.fin = 1,
                                     .opcode = opcodes[frame->kind],
                                     .payload_length = size,
                                     .mask = codec->is_client,
                                     .data = data,
                                     .data_length = size};
    codec->output = out;
    wslay_frame_send(codec->wslay, &whole);
}
