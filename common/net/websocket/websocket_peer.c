#include "common/net/websocket/websocket_peer.h"

#include "common/codec/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sodium.h>
#include <string.h>
#include <sys/socket.h>
#include <uv.h>

enum {
    PING_INTERVAL_MS = 1000,
    SILENCE_LIMIT_MS = 10000,
    PONG_WITHIN_MS = 20000, /* for a peer that is not silent */
    CONTROL_FRAMES_PER_SECOND = 10,
    CONTROL_FRAMES_BURST = 100,
    /* The system takes nothing more while it has this much unsent, so that a backlog forms in the
     * peer's own queues, where snapshots can be replaced. */
    MAX_UNSENT_IN_SYSTEM = 1024,
    RELIABLE_BYTES_PER_WRITE = 16 << 10,
    MAX_WRITES_PER_FLUSH = 8,
    KEPT_CAPACITY = 4096,
};

uint64_t websocket_now_ms(void) {
    return uv_hrtime() / 1000000;
}

static bool would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

/* ---- Sending ---- */

static void stream_packet(Stream *stream, Frame *frame) {
    uint32_t channel = frame->channel;
    stream_uint(stream, &channel, 0, CHANNEL_COUNT - 1);
    stream_bytes(stream, &frame->payload, MAX_PACKET);
    frame->channel = channel;
}

static size_t queued_bytes(const WebSocketPeer *peer) {
    return peer->wire.size + peer->fast.size + peer->reliable.size - peer->reliable_offset;
}

static bool peer_send(Peer *base, Channel channel, Bytes packet) {
    WebSocketPeer *peer = (WebSocketPeer *)base;
    /* Sending to a peer that is disconnecting is no error: `on_disconnect` will follow. */
    if (peer->is_disconnecting || peer->has_sent_close) return true;
    if (packet.size > MAX_PACKET || queued_bytes(peer) + packet.size > MAX_QUEUED_BYTES)
        return false;
    Frame frame = {FRAME_PACKET, channel, .payload = packet};
    if (channel != CHANNEL_FAST) {
        Stream queue = stream_writer(&peer->reliable);
        stream_packet(&queue, &frame);
        return stream_ok(&queue) && !peer->wire.failed;
    }
    /* The packets of one flush replace those of an earlier one, so the parts of a snapshot are
     * kept or dropped together. */
    if (!peer->has_new_fast) buffer_clear(&peer->fast);
    peer->has_new_fast = true;
    frame_write(&peer->codec, &frame, &peer->fast);
    return !peer->fast.failed && !peer->wire.failed;
}

static void discard_queues(WebSocketPeer *peer) {
    buffer_free(&peer->fast);
    buffer_free(&peer->reliable);
    peer->reliable_offset = 0;
}

static void send_control(WebSocketPeer *peer, Frame frame) {
    if (!peer->has_sent_close) frame_write(&peer->codec, &frame, &peer->wire);
}

static void send_close(WebSocketPeer *peer, uint32_t code) {
    discard_queues(peer);
    send_control(peer, (Frame){FRAME_CLOSE, .close_code = (uint16_t)code});
    peer->has_sent_close = true;
}

static void take_reliable(WebSocketPeer *peer) {
    Stream queue = stream_reader(bytes_after(buffer_bytes(&peer->reliable), peer->reliable_offset));
    while (queue.input.size > 0 && stream_ok(&queue) &&
           peer->wire.size < RELIABLE_BYTES_PER_WRITE) {
        Frame frame = {.kind = FRAME_PACKET};
        stream_packet(&queue, &frame);
        frame_write(&peer->codec, &frame, &peer->wire);
    }
    peer->reliable_offset = peer->reliable.size - queue.input.size;
    /* This never moves more bytes than it drops, so sending a long backlog takes linear time. */
    if (peer->reliable_offset < queue.input.size) return;
    buffer_drop_front(&peer->reliable, peer->reliable_offset);
    peer->reliable_offset = 0;
    if (peer->reliable.size == 0 && peer->reliable.capacity > KEPT_CAPACITY)
        buffer_free(&peer->reliable);
}

/* Moves the next frames from the queues to `wire`, after which nothing can replace them. */
static void fill_wire(WebSocketPeer *peer) {
    buffer_append(&peer->wire, buffer_bytes(&peer->fast));
    buffer_clear(&peer->fast);
    if (peer->reliable.size > 0) take_reliable(peer);
    if (peer->is_disconnecting && peer->reliable.size == 0)
        send_close(peer, CLOSE_CODE_BASE + DISCONNECT_NORMAL);
}

/* A write that fails for good counts as done. Reading then finds the end of the connection, after
 * whatever the other end sent last. */
static void write_wire(WebSocketPeer *peer) {
    /* Without MSG_EOR, Linux would add small writes to its last unsent segment, past the limit. */
    ssize_t sent = send(peer->socket, peer->wire.data, peer->wire.size, MSG_NOSIGNAL | MSG_EOR);
    if (sent > 0) {
        peer->base.transport->sent.bytes += (size_t)sent;
        buffer_drop_front(&peer->wire, (size_t)sent);
    } else if (!would_block()) {
        buffer_clear(&peer->wire);
    }
    peer->is_blocked = peer->wire.size > 0;
    if (peer->is_blocked) return;
    if (peer->reliable.size == 0 && peer->wire.capacity > KEPT_CAPACITY && !peer->wire.failed)
        buffer_free(&peer->wire);
    if (peer->has_sent_close && peer->is_closed) shutdown(peer->socket, SHUT_WR);
}

/* The token is random, so that only a peer that reads can answer. */
static void ping_if_due(WebSocketPeer *peer, uint64_t now_ms) {
    if (peer->awaits_pong || now_ms - peer->pinged_ms < PING_INTERVAL_MS) return;
    randombytes_buf(peer->ping_token, PING_TOKEN_SIZE);
    send_control(peer, (Frame){FRAME_PING, .payload = {peer->ping_token, PING_TOKEN_SIZE}});
    peer->awaits_pong = true;
    peer->pinged_ms = now_ms;
}

void websocket_peer_flush(WebSocketPeer *peer, uint64_t now_ms) {
    ping_if_due(peer, now_ms);
    peer->has_new_fast = false;
    for (int writes = 0; writes < MAX_WRITES_PER_FLUSH; writes++) {
        if (!peer->is_blocked) fill_wire(peer);
        if (peer->wire.size == 0) return;
        write_wire(peer);
        if (peer->is_blocked) return;
    }
}

/* ---- Receiving ---- */

static size_t read_socket(void *context, uint8_t *space, size_t capacity) {
    WebSocketPeer *peer = context;
    if (peer->early.size > 0) {
        size_t size = peer->early.size < capacity ? peer->early.size : capacity;
        memcpy(space, peer->early.data, size);
        buffer_drop_front(&peer->early, size);
        return size;
    }
    if (!peer->is_readable) return 0;
    ssize_t size = recv(peer->socket, space, capacity, 0);
    /* A short read has emptied the socket, so no second call is needed to learn that. */
    peer->is_readable = size == (ssize_t)capacity;
    peer->is_at_end = size == 0 || (size < 0 && !would_block());
    if (size <= 0) return 0;
    peer->base.transport->received.bytes += (size_t)size;
    return (size_t)size;
}

static void end_with(WebSocketPeer *peer, uint32_t close_code, DisconnectReason reason) {
    send_close(peer, close_code);
    peer->has_ended = true;
    peer->reason = reason;
}

static void refuse(WebSocketPeer *peer, uint16_t close_code, const char *problem) {
    end_with(peer, close_code, 0);
    peer->problem = problem;
}

static void on_close(WebSocketPeer *peer, uint16_t code) {
    bool is_reason = code > CLOSE_CODE_BASE && code <= CLOSE_CODE_BASE + DISCONNECT_NOT_READING;
    end_with(peer, is_reason ? code : WSLAY_CODE_NORMAL_CLOSURE,
             is_reason ? (DisconnectReason)(code - CLOSE_CODE_BASE) : DISCONNECT_NORMAL);
}

/* Smooths the round trip and its variation as TCP does. */
static void on_pong(WebSocketPeer *peer, Bytes token, uint64_t now_ms) {
    if (!peer->awaits_pong || !bytes_equal(token, (Bytes){peer->ping_token, PING_TOKEN_SIZE}))
        return;
    peer->awaits_pong = false;
    uint32_t sample = (uint32_t)(now_ms - peer->pinged_ms);
    uint32_t mean = peer->round_trip_ms ? peer->round_trip_ms : sample;
    peer->jitter_ms = (3 * peer->jitter_ms + (sample > mean ? sample - mean : mean - sample)) / 4;
    peer->round_trip_ms = (7 * mean + sample + 4) / 8;
}

static void on_control(WebSocketPeer *peer, const Frame *frame, uint64_t now_ms) {
    static const Rate rate = {CONTROL_FRAMES_PER_SECOND, CONTROL_FRAMES_BURST};
    if (frame->kind == FRAME_REFUSED)
        refuse(peer, frame->close_code, frame->problem);
    else if (frame->kind == FRAME_CLOSE)
        on_close(peer, frame->close_code);
    else if (!token_bucket_take(&peer->control_frames, rate, 1, now_ms))
        refuse(peer, WSLAY_CODE_POLICY_VIOLATION, "too many pings or pongs");
    else if (frame->kind == FRAME_PING)
        send_control(peer, (Frame){FRAME_PONG, .payload = frame->payload});
    else
        on_pong(peer, frame->payload, now_ms);
}

/* A stream cannot drop a packet that is over the rate limit, so the peer is read no further until
 * the packet may pass. Returns whether to go on reading. */
static bool read_frame(WebSocketPeer *peer, const TransportListener *listener, uint64_t now_ms) {
    Frame frame = peer->held.kind ? peer->held : frame_read(&peer->codec);
    if (frame.kind == FRAME_NONE) {
        if (peer->is_at_end) end_with(peer, WSLAY_CODE_GOING_AWAY, 0);
        return false;
    }
    peer->received_ms = now_ms;
    if (frame.kind != FRAME_PACKET) {
        on_control(peer, &frame, now_ms);
        return !peer->has_ended;
    }
    if (listener->may_read && !listener->may_read(listener->context, &peer->base)) {
        peer->held = frame;
        return false;
    }
    peer->held.kind = FRAME_NONE;
    listener->on_packet(listener->context, &peer->base, frame.channel, frame.payload);
    return true;
}

/* Time counts from a ping, so that a stall of this end is not held against the other. */
static void check_timeouts(WebSocketPeer *peer, uint64_t now_ms) {
    uint64_t waited_ms = peer->awaits_pong ? now_ms - peer->pinged_ms : 0;
    if (waited_ms >= SILENCE_LIMIT_MS && now_ms - peer->received_ms >= SILENCE_LIMIT_MS) {
        end_with(peer, WSLAY_CODE_GOING_AWAY, 0);
    } else if (waited_ms >= PONG_WITHIN_MS) {
        end_with(peer, CLOSE_CODE_BASE + DISCONNECT_NOT_READING, DISCONNECT_NOT_READING);
        peer->problem = "no answer to a ping";
    }
}

void websocket_peer_poll(WebSocketPeer *peer, const TransportListener *listener,
                         uint32_t max_frames, uint64_t now_ms) {
    if (peer->has_ended) return;
    while (max_frames > 0 && read_frame(peer, listener, now_ms)) max_frames--;
    if (!peer->has_ended) check_timeouts(peer, now_ms);
    if (peer->has_ended) listener->on_disconnect(listener->context, &peer->base, peer->reason);
}

bool websocket_peer_drain(WebSocketPeer *peer) {
    uint8_t discarded[16 << 10];
    read_socket(peer, discarded, sizeof discarded);
    return peer->is_at_end;
}

/* ---- The peer ---- */

static void peer_disconnect(Peer *peer) {
    ((WebSocketPeer *)peer)->is_disconnecting = true;
}

static void peer_close(Peer *base, DisconnectReason reason) {
    WebSocketPeer *peer = (WebSocketPeer *)base;
    *base = (Peer){base->transport, .address = base->address};
    send_close(peer, CLOSE_CODE_BASE + reason);
    peer->has_ended = peer->is_closed = true;
    write_wire(peer);
}

/* Every frame counts as activity already. */
static void peer_mark_active(Peer *peer) {
    (void)peer;
}

static PeerStats peer_stats(const Peer *base) {
    const WebSocketPeer *peer = (const WebSocketPeer *)base;
    return (PeerStats){peer->round_trip_ms, peer->jitter_ms,
                       (uint32_t)(websocket_now_ms() - peer->received_ms)};
}

Transport websocket_transport_base(void) {
    return (Transport){.send = peer_send,
                       .disconnect = peer_disconnect,
                       .close = peer_close,
                       .mark_active = peer_mark_active,
                       .stats = peer_stats,
                       .kind = TRANSPORT_WEBSOCKET,
                       .socket = -1};
}

bool websocket_peer_init(WebSocketPeer *peer, Transport *transport, int socket, bool is_client,
                         Bytes early) {
    *peer = (WebSocketPeer){
        {transport, .is_compatible = true}, socket, .received_ms = websocket_now_ms()};
    fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) | O_NONBLOCK);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MAX_UNSENT_IN_SYSTEM}, sizeof(int));
    buffer_append(&peer->early, early);
    return frame_codec_init(&peer->codec, is_client, read_socket, peer) && !peer->early.failed;
}

void websocket_peer_free(WebSocketPeer *peer) {
    discard_queues(peer);
    buffer_free(&peer->wire);
    buffer_free(&peer->early);
    frame_codec_free(&peer->codec);
}
