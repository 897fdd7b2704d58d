#include "common/net/websocket/handshake.h"

#include "common/cli/options.h"
#include "common/text/unicode.h"

#include <nettle/sha1.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

enum { KEY_BYTES = 16, SWITCHING_PROTOCOLS = 101 };

WebSocketAccept websocket_accept(const char *key) {
    static const uint8_t suffix[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"; /* from RFC 6455 */
    struct sha1_ctx sha1;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&sha1);
    sha1_update(&sha1, strlen(key), (const uint8_t *)key);
    sha1_update(&sha1, sizeof suffix - 1, suffix);
    sha1_digest(&sha1, sizeof digest, digest);
    WebSocketAccept accept;
    sodium_bin2base64(accept.text, sizeof accept.text, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return accept;
}

WebSocketAccept upgrade_write_request(Buffer *out, const char *host, const char *path) {
    uint8_t random[KEY_BYTES];
    char key[sodium_base64_ENCODED_LEN(KEY_BYTES, sodium_base64_VARIANT_ORIGINAL)];
    randombytes_buf(random, sizeof random);
    sodium_bin2base64(key, sizeof key, random, sizeof random, sodium_base64_VARIANT_ORIGINAL);
    buffer_printf(out,
                  "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Sec-WebSocket-Key: %s\r\nSec-WebSocket-Version: 13\r\n\r\n",
                  path, host, key);
    return websocket_accept(key);
}

/* What matters in the head of a response. */
typedef struct {
    uint32_t status; /* 0 if it is not HTTP */
    bool is_websocket, has_right_accept, has_extension, is_plain_text, is_encoded;
    uint32_t body_size;
} Head;

/* Takes one line, without its ending. Returns false if the line has not all arrived. */
static bool take_line(Bytes *input, char *line, size_t capacity) {
    const uint8_t *end = input->size > 0 ? memchr(input->data, '\n', input->size) : NULL;
    if (!end) return false;
    size_t whole = (size_t)(end - input->data), size = whole < capacity ? whole : capacity - 1;
    while (size > 0 && strchr("\r\t ", input->data[size - 1])) size--;
    memcpy(line, input->data, size);
    line[size] = 0;
    *input = bytes_after(*input, whole + 1);
    return true;
}

static uint32_t read_status(char *line) {
    const size_t start = strlen("HTTP/1.1 "), end = start + 3;
    uint32_t status = 0;
    if (strncmp(line, "HTTP/1.", start - 2) != 0 || strlen(line) < end) return 0;
    line[end] = 0;
    return parse_uint(line + start, 100, 599, &status) ? status : 0;
}

static void read_header(Head *head, char *name, const WebSocketAccept *expected) {
    char *value = strchr(name, ':');
    if (!value) return;
    *value++ = 0;
    value += strspn(value, " \t");
    if (strcasecmp(name, "Upgrade") == 0)
        head->is_websocket = strcasecmp(value, "websocket") == 0;
    else if (strcasecmp(name, "Sec-WebSocket-Accept") == 0)
        head->has_right_accept = strcmp(value, expected->text) == 0;
    else if (strcasecmp(name, "Sec-WebSocket-Extensions") == 0)
        head->has_extension = true;
    else if (strcasecmp(name, "Content-Type") == 0)
        head->is_plain_text = strncasecmp(value, "text/plain", strlen("text/plain")) == 0;
    else if (strcasecmp(name, "Transfer-Encoding") == 0 ||
             strcasecmp(name, "Content-Encoding") == 0)
        head->is_encoded = true;
    else if (strcasecmp(name, "Content-Length") == 0)
        parse_uint(value, 0, UINT32_MAX, &head->body_size);
}

/* Returns false if more of it must be read. */
static bool read_head(Bytes *input, const WebSocketAccept *expected, Head *head) {
    char line[256];
    if (!take_line(input, line, sizeof line)) return false;
    head->status = read_status(line);
    if (!head->status) return true;
    while (take_line(input, line, sizeof line)) {
        if (!line[0]) return true;
        read_header(head, line, expected);
    }
    return false;
}

static UpgradeResult refuse(Refusal *refusal, uint32_t status, Bytes explanation) {
    Buffer line = {0};
    text_clean_line(&line, explanation);
    refusal->status = status;
    text_copy(refusal->text, sizeof refusal->text, buffer_text(&line));
    buffer_free(&line);
    return UPGRADE_REFUSED;
}

UpgradeResult upgrade_read_response(Bytes *input, bool is_at_end, const WebSocketAccept *expected,
                                    Refusal *refusal) {
    Bytes rest = *input;
    Head head = {.body_size = UINT32_MAX};
    bool may_wait = !is_at_end && input->size < MAX_UPGRADE_RESPONSE;
    if (!read_head(&rest, expected, &head))
        return may_wait ? UPGRADE_INCOMPLETE : refuse(refusal, 0, (Bytes){0});
    if (head.status == SWITCHING_PROTOCOLS) {
        if (!head.is_websocket || !head.has_right_accept || head.has_extension)
            return refuse(refusal, 0, (Bytes){0});
        *input = rest;
        return UPGRADE_ACCEPTED;
    }
    if (head.status < 400 || !head.is_plain_text || head.is_encoded)
        return refuse(refusal, head.status, (Bytes){0});
    if (rest.size < head.body_size && may_wait) return UPGRADE_INCOMPLETE;
    if (rest.size > head.body_size) rest.size = head.body_size;
    return refuse(refusal, head.status, rest);
}
