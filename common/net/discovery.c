#include "common/net/discovery.h"

enum { PADDING = 240 };

/* ENet reads the first two bytes as a compressed packet from no peer, and drops it. */
static const char MARK[] = "\xFF\xFF"
                           "FERRY";

static bool write_marked(Buffer *datagram, const Message *message) {
    buffer_append_text(datagram, MARK);
    return message_write(datagram, message);
}

bool discovery_write_question(Buffer *datagram, uint32_t token) {
    static const uint8_t zeroes[PADDING];
    return write_marked(datagram, &(Message){MSG_DISCOVER, .discover = {token, {zeroes, PADDING}}});
}

bool discovery_write_answer(Buffer *datagram, const Message *here, size_t question_size) {
    return write_marked(datagram, here) && datagram->size <= question_size;
}

bool discovery_read(Bytes datagram, MessageType expected, Message *message) {
    Bytes mark = bytes_of_text(MARK), frame = bytes_after(datagram, mark.size);
    return frame.size > 0 && bytes_equal(mark, (Bytes){datagram.data, mark.size}) &&
           message_read(&frame, message) && message->type == expected;
}
