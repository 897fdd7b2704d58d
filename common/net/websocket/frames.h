/* Reads and writes WebSocket frames with wslay, and refuses those that protocol/WEBSOCKET.md does
 * not allow. It makes no system calls. A FrameCodec owns its buffers, and must not be moved. */
#pragma once

#include "common/net/cipher.h"

#include <wslay/wslay.h>

enum {
    MAX_WEBSOCKET_MESSAGE = 1 + MAX_PACKET,
    MAX_FRAGMENTS = 16, /* of one message */
    MAX_CONTROL_PAYLOAD = 125,
};

typedef enum {
    FRAME_NONE, /* more bytes are needed */
    FRAME_PACKET,
    FRAME_PING,
    FRAME_PONG,
    FRAME_CLOSE,
    FRAME_REFUSED, /* nothing more may be read */
} FrameKind;

/* A whole message, or a control frame. */
typedef struct {
    FrameKind kind;
    Channel channel;     /* of a packet */
    Bytes payload;       /* the packet without its channel, or the data of a ping or a pong */
    uint16_t close_code; /* that a close frame has, which may be 0, or that a refusal should send */
    const char *problem; /* what was refused, such as "a text message" */
} Frame;

/* Fills some of `space`, and returns how much. It returns 0 if nothing more has arrived. */
typedef size_t FrameSource(void *context, uint8_t *space, size_t capacity);

typedef struct {
    wslay_frame_context_ptr wslay;
    bool is_client;
    FrameSource *source;
    void *context;
    Buffer *output;          /* of the write in progress */
    Buffer message, control; /* the pieces so far; a control frame may interrupt a message */
    uint32_t fragments;      /* how many frames of the message have begun */
    size_t unread;           /* how much of the current frame's payload is still to come */
} FrameCodec;

/* Returns false when memory has run out. */
bool frame_codec_init(FrameCodec *codec, bool is_client, FrameSource *source, void *context);
void frame_codec_free(FrameCodec *codec);

/* The payload is valid until the next read. */
Frame frame_read(FrameCodec *codec);

/* Appends one frame, masked if this end is the client. A packet has at most MAX_PACKET bytes. */
void frame_write(FrameCodec *codec, const Frame *frame, Buffer *out);
