/* Fuzzes the client's reader of the response to its upgrade request. It must accept only a response
 * with the right answer, decide once no more will come, and give an explanation that is safe to
 * print. */
#include "common/net/websocket/handshake.h"
#include "common/text/unicode.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/target.h"

#define ANSWER "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="

static bool has_answer(Bytes head) {
    for (Bytes answer = bytes_of_text(ANSWER); head.size >= answer.size;
         head = bytes_after(head, 1))
        if (bytes_equal((Bytes){head.data, answer.size}, answer)) return true;
    return false;
}

static void run(Bytes input) {
    bool is_at_end = choose(&input, 2);
    Bytes rest = input;
    Refusal refusal;
    switch (upgrade_read_response(&rest, is_at_end, &(WebSocketAccept){ANSWER}, &refusal)) {
    case UPGRADE_INCOMPLETE:
        assert_true(!is_at_end && input.size < MAX_UPGRADE_RESPONSE);
        break;
    case UPGRADE_ACCEPTED:
        assert_true(has_answer((Bytes){input.data, input.size - rest.size}));
        break;
    case UPGRADE_REFUSED:
        assert_true(text_is_printable(bytes_of_text(refusal.text)));
        assert_true(refusal.status >= 400 || !refusal.text[0]);
        break;
    }
}

static void seeds(void) {
    add_seed(bytes_of_text("0HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                           "Sec-WebSocket-Accept: " ANSWER "\r\n\r\nframes"));
    add_seed(bytes_of_text("1HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\n"
                           "Content-Length: 8\r\n\r\nNot \xe4\xbd\xa0\n"));
    add_seed(bytes_of_text("0HTTP/1.0 502 Bad Gateway\nTransfer-Encoding: chunked\n\n0\n"));
}

FUZZ_TARGET(upgrade, .run = run, .seeds = seeds, .max_size = 9000, .quick_runs = 20000)
