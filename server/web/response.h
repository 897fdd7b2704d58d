/* Builds the web server's responses, each with the headers that confine the page. The caller passes
 * a response, which is NULL when memory has run out, to http_respond. */
#pragma once

#include "server/http/daemon.h"
#include "server/web/request.h"

/* The response borrows the site's file, the daemon and the connection. */
struct MHD_Response *web_file_response(const WebAnswer *answer, const Settings *settings,
                                       HttpDaemon *daemon, HttpConnection *connection);

/* Plain text, to which a line break is added. */
struct MHD_Response *web_refusal_response(unsigned status, const char *text);

/* Sends the browser from the path of public_url to the same with a slash at its end. */
struct MHD_Response *web_add_slash_response(const char *target, const Settings *settings);
