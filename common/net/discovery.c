#include "common/net/discovery.h"

enum { PADDING = 240 };

/* ENet reads the first two bytes as a compressed packet from no peer, and drops it. */
static const char MAGIC[] = "\xFF\xFF"
                            "FERRY";

static bool write_datagram(Buffer *datagram, const Message *message) {
    buffer_append_text(datagram, MAGIC);
    return message_write(datagram, message);
}

bool discovery_write_request(Buffer *datagram, uint32_t token) {
    static const uint8_t zeroes[PADDING];
    return write_datagram(datagram,
                          &(Message){MSG_DISCOVER, .discover = {token, {zeroes, PADDING}}});
}

bool discovery_write_reply(Buffer *datagram, const Message *here, size_t request_size) {
    return write_datagram(datagram, here) && datagram->size <= request_size;
}

bool discovery_read(Bytes datagram, MessageType expected, Message *message) {
    Bytes mark = bytes_of_text(MAGIC), frame = bytes_after(datagram, mark.size);
    return frame.size > 0 && bytes_equal(mark, (Bytes){datagram.data, mark.size}) &&
           message_read(&frame, message) && message->type == expected;
}
