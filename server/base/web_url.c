#include "server/base/web_url.h"

#include "common/cli/options.h"
#include "common/net/address.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static bool has_only(const char *text, const char *characters) {
    return !text[strspn(text, characters)];
}

static bool read_name(char *name, bool is_bracketed, WebHost *host) {
    size_t size = strlen(name);
    if (!is_bracketed && size > 0 && name[size - 1] == '.') name[--size] = 0;
    NetAddress address = {0};
    host->is_address = !strchr(name, '%') && address_parse(name, 0, &address);
    if (size == 0 || size > MAX_WEB_HOST || is_bracketed != (host->is_address && strchr(name, ':')))
        return false;
    if (!host->is_address && (!has_only(name, LETTERS_AND_DIGITS ".-_") || name[0] == '.' ||
                              name[size - 1] == '.' || strstr(name, "..")))
        return false;
    for (size_t i = 0; i <= size; i++) host->name[i] = (char)tolower((unsigned char)name[i]);
    return true;
}

bool web_host_read(Bytes text, WebHost *host) {
    char copy[MAX_WEB_HOST + sizeof ".:65535"] = "";
    *host = (WebHost){0};
    if (text.size == 0 || text.size >= sizeof copy || memchr(text.data, 0, text.size)) return false;
    memcpy(copy, text.data, text.size);
    bool is_bracketed = copy[0] == '[';
    char *name = copy + is_bracketed, *rest = name + strcspn(name, is_bracketed ? "]" : ":");
    if (is_bracketed && *rest != ']') return false;
    if (is_bracketed) *rest++ = 0;
    uint32_t port = 0;
    if (*rest && (*rest != ':' || !parse_uint(rest + 1, 1, UINT16_MAX, &port))) return false;
    *rest = 0;
    host->port = (uint16_t)port;
    return read_name(name, is_bracketed, host);
}

static const char *read_path(const char *text, WebUrl *url) {
    size_t size = strlen(text);
    while (size > 0 && text[size - 1] == '/') size--;
    if (size > MAX_WEB_PATH) return "must have a shorter path";
    memcpy(url->path, text, size);
    if (!has_only(url->path, LETTERS_AND_DIGITS "/-._~%+,=:@"))
        return "may have only ASCII letters, digits, escapes such as %20 and -._~+,=:@ in its path";
    if (strstr(url->path, "//") || strstr(url->path, "/."))
        return "must not have a part in its path that is empty or begins with a dot";
    return NULL;
}

uint16_t web_url_default_port(const WebUrl *url) {
    return url->is_https ? 443 : 80;
}

const char *web_url_read(const char *text, WebUrl *url) {
    *url = (WebUrl){.is_https = strncasecmp(text, "https://", strlen("https://")) == 0};
    if (!url->is_https && strncasecmp(text, "http://", strlen("http://")) != 0)
        return "must begin with http:// or https://";
    if (strpbrk(text, "?#")) return "must not have a ? or a #";
    const char *host = strchr(text, '/') + 2;
    size_t size = strcspn(host, "/");
    if (!web_host_read((Bytes){(const uint8_t *)host, size}, &url->host))
        return "must name a host in ASCII, with or without a port from 1 to 65535";
    if (!url->host.port) url->host.port = web_url_default_port(url);
    return read_path(host + size, url);
}

void web_url_write(Buffer *out, const WebUrl *url) {
    buffer_printf(out, strchr(url->host.name, ':') ? "%s://[%s]" : "%s://%s",
                  url->is_https ? "https" : "http", url->host.name);
    if (url->host.port != web_url_default_port(url)) buffer_printf(out, ":%u", url->host.port);
    buffer_append_text(out, url->path);
}
