/* Decides how to answer a request to the web server, from its text alone: who sent it, whether it
 * is allowed, and what it asks for. A WebRequest owns its headers and borrows the rest. A WebAnswer
 * points into the request and the site. */
#pragma once

#include "server/base/settings.h"
#include "server/fleet/fleet.h"
#include "server/web/site.h"

typedef enum {
    HEADER_HOST,
    HEADER_ORIGIN,
    HEADER_FORWARDED_FOR,
    HEADER_CONTENT_LENGTH,
    HEADER_TRANSFER_ENCODING,
    HEADER_ACCEPT_ENCODING,
    HEADER_IF_NONE_MATCH,
    HEADER_CONNECTION,
    HEADER_UPGRADE,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_VERSION,
    HEADER_COUNT
} WebHeader;

typedef struct {
    NetAddress peer;
    const char *method, *target, *version;
    Buffer headers[HEADER_COUNT]; /* a repeated header's values are joined by commas */
    bool has_header[HEADER_COUNT];
    bool is_out_of_memory; /* so a header is missing, and the request must not be answered */
} WebRequest;

/* Ignores the headers that do not matter. */
void web_request_add_header(WebRequest *request, const char *name, const char *value);
void web_request_free(WebRequest *request);

typedef enum { WEB_REFUSE, WEB_SEND_FILE, WEB_ADD_SLASH, WEB_UPGRADE } WebAction;

typedef struct {
    WebAction action;
    unsigned status;
    const char *refusal; /* for WEB_REFUSE: whole sentences, without any text of the request */
    NetAddress client;   /* the peer, or the address that a trusted proxy has forwarded */
    WebHost host;
    bool is_in_fleet; /* so the page may be sent on to other nodes */
    /* For WEB_SEND_FILE. */
    const SiteFile *file;
    bool is_gzipped;
    char etag[48];
} WebAnswer;

WebAnswer web_request_answer(const WebRequest *request, const Settings *settings,
                             const Fleet *fleet, const Site *site);
