/* Reads the URLs and hosts that the web server compares: `public_url`, and the Origin and Host of a
 * request. Programs write these, or copy them from an address bar, so the reading is strict.
 * The results are plain values. */
#pragma once

#include "common/base/buffer.h"

enum { MAX_WEB_HOST = 253, MAX_WEB_PATH = 200 };

typedef struct {
    char name[MAX_WEB_HOST + 1]; /* in lower case, without a last dot or IPv6's brackets */
    uint16_t port;               /* 0 if none was given */
    bool is_address;             /* the name is an IP address */
} WebHost;

typedef struct {
    bool is_https;
    WebHost host;                /* its port is the scheme's if none was given */
    char path[MAX_WEB_PATH + 1]; /* empty, or with a slash at the start and none at the end */
} WebUrl;

/* Reads HOST[:PORT]. */
bool web_host_read(Bytes text, WebHost *host);

/* Reads http[s]://HOST[:PORT][/PATH]. Returns NULL, or the end of a sentence that says what is
 * wrong, such as "must begin with http:// or https://". */
const char *web_url_read(const char *text, WebUrl *url);

uint16_t web_url_default_port(const WebUrl *url);

/* Appends the URL as a browser would show it, without a slash at the end. */
void web_url_write(Buffer *out, const WebUrl *url);
