#include "common/net/link.h"

#include "common/cli/options.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- Escapes ---- */

static bool is_plain(uint8_t byte, const char *punctuation) {
    return byte != 0 && byte < 0x80 && (isalnum(byte) || strchr(punctuation, byte));
}

static void escape_except(Bytes text, const char *punctuation, Buffer *out) {
    for (size_t i = 0; i < text.size; i++)
        buffer_printf(out, is_plain(text.data[i], punctuation) ? "%c" : "%%%02X", text.data[i]);
}

/* Dots are escaped too, since one at the end of a link would be taken for a full stop. */
void link_escape(const char *text, Buffer *out) {
    escape_except(bytes_of_text(text), "-_", out);
}

/* A percent sign that begins no escape is kept, since the name may have been typed by hand. */
static bool unescape(Bytes text, char plus, char *out) {
    size_t size = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (size == MAX_TYPED) return false;
        const uint8_t *next = text.data + at;
        bool is_escape =
            next[0] == '%' && at + 2 < text.size && isxdigit(next[1]) && isxdigit(next[2]);
        char byte = (char)(next[0] == '+' ? plus : (char)next[0]);
        if (is_escape) byte = (char)strtol((char[]){(char)next[1], (char)next[2], 0}, NULL, 16);
        out[size++] = byte;
        at += is_escape ? 2 : 0;
    }
    while (size > 0 && out[size - 1] == ' ') size--;
    out[size] = 0;
    return text_is_printable((Bytes){(const uint8_t *)out, size});
}

bool link_unescape(Bytes text, char out[MAX_TYPED + 1]) {
    return unescape(text, '+', out);
}

/* ---- Reading ---- */

/* Removes the text up to and including the first separator, and returns it without that. */
static Bytes take_first(Bytes *text, uint8_t separator) {
    Bytes part = {text->data, 0};
    while (part.size < text->size && text->data[part.size] != separator) part.size++;
    *text = part.size < text->size ? bytes_after(*text, part.size + 1) : (Bytes){0};
    return part;
}

/* Removes the last part of a path, with the slashes around it, and returns it. */
static Bytes take_last(Bytes *path) {
    while (path->size > 0 && path->data[path->size - 1] == '/') path->size--;
    if (path->size == 0) return *path;
    Bytes whole = *path;
    while (path->size > 0 && path->data[path->size - 1] != '/') path->size--;
    return bytes_after(whole, path->size);
}

static bool is_word(Bytes text, const char *word) {
    return text.size == strlen(word) && strncasecmp((const char *)text.data, word, text.size) == 0;
}

static bool error_damaged_link(Error *err, const char *part) {
    return error_set(err, REASON_BAD_ADDRESS, "The %s in that link is damaged. Ask for it again.",
                     part);
}

/* Other parameters are left alone, since mail and chat programs add their own. */
static bool read_query(Bytes query, LinkTarget *target, Error *err) {
    while (query.size > 0) {
        Bytes value = take_first(&query, '&'), key = take_first(&value, '=');
        if (is_word(key, "spectate"))
            target->spectate = !is_word(value, "0") && !is_word(value, "false");
        if (is_word(key, "name") && !unescape(value, ' ', target->name))
            return error_damaged_link(err, "player's name");
    }
    return true;
}

/* Removes the last two parts of the path if they name something to open. */
static bool take_target(Bytes *path, LinkTarget *target, Error *err) {
    const struct {
        const char *word, *description;
        char *field;
    } routes[] = {{"r", "room's name", target->room},
                  {"s", "scene's id", target->scene},
                  {"replay", "replay's id", target->replay},
                  {"c", "class's code", target->code}};
    Bytes root = *path, value = take_last(&root), word = take_last(&root);
    if (word.size == 0) word = value, value = (Bytes){0};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (!is_word(word, routes[i].word)) continue;
        *path = root;
        if (!link_unescape(value, routes[i].field) || !routes[i].field[0])
            return error_damaged_link(err, routes[i].description);
    }
    return true;
}

bool link_read_path(Bytes text, LinkPath *path, Error *err) {
    Buffer escaped = {0};
    while (text.size > 0) {
        Bytes part = take_first(&text, '/');
        if (part.size > 0) buffer_append_byte(&escaped, '/');
        escape_except(part, "-_.~%!$&'()*+,;=:@", &escaped);
    }
    bool fits = !escaped.failed && escaped.size <= MAX_LINK_PATH;
    if (fits) text_copy(path->text, sizeof path->text, buffer_text(&escaped));
    buffer_free(&escaped);
    return fits ||
           error_set(err, REASON_BAD_ADDRESS,
                     "The server's path in a link can have at most %d characters.", MAX_LINK_PATH);
}

bool link_read(Bytes text, LinkPath *path, LinkTarget *target, Error *err) {
    *target = (LinkTarget){0};
    Bytes query = take_first(&text, '#'), folders = take_first(&query, '?');
    return take_target(&folders, target, err) && link_read_path(folders, path, err) &&
           read_query(query, target, err);
}

/* ---- Writing ---- */

/* Ferry's own programs read http://HOST/ as an address with the default port, because chat programs
 * turn a bare address into that. So port 80 is written out unless a path follows. */
void link_write_root(bool is_https, const char *host, uint16_t port, const LinkPath *path,
                     Buffer *out) {
    buffer_append_text(out, is_https ? "https://" : "http://");
    buffer_printf(out, strchr(host, ':') ? "[%s]" : "%s", host);
    bool is_implied = is_https ? port == HTTPS_PORT : port == HTTP_PORT && path->text[0];
    if (!is_implied) buffer_printf(out, ":%u", port);
    buffer_printf(out, "%s/", path->text);
}

bool link_write_server(const char *address_or_url, Buffer *out) {
    TypedAddress typed = typed_address_read(address_or_url);
    bool is_https = typed.scheme == SCHEME_HTTPS;
    uint32_t port = is_https ? HTTPS_PORT : typed.scheme == SCHEME_HTTP ? HTTP_PORT : DEFAULT_PORT;
    LinkPath path = {0};
    if (typed.problem || typed.scheme == SCHEME_FERRY ||
        (typed.port[0] && !parse_uint(typed.port, 1, UINT16_MAX, &port)) ||
        strpbrk(address_or_url, "?#") || !link_read_path(typed.path, &path, &(Error){0}))
        return false;
    link_write_root(is_https, typed.host, (uint16_t)port, &path, out);
    return true;
}

/* A browser removes a part of a path that is "." or "..", even if it is escaped, and may show an
 * escaped dot as a plain one. A space protects the last dot, and names are trimmed when read. */
void link_append_room(const char *room, Buffer *root) {
    if (root->size > 0 && root->data[root->size - 1] != '/') buffer_append_byte(root, '/');
    buffer_append_text(root, "r/");
    link_escape(room, root);
    if (room[0] && room[strlen(room) - 1] == '.') buffer_append_text(root, "%20");
}
