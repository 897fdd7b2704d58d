/* Reads and writes the links of a server's web page. A link is the site's root, which is
 * http://HOST:PORT/ and perhaps a proxy's path, followed by nothing, r/ROOM, s/SCENE, replay/ID or
 * c/CODE. All the types are plain values. */
#pragma once

#include "common/base/error.h"
#include "common/net/typed_address.h"

enum { HTTP_PORT = 80, HTTPS_PORT = 443, MAX_LINK_PATH = 200 };

/* What a link opens. At most one of the first four is not empty. */
typedef struct {
    char room[MAX_TYPED + 1], scene[MAX_TYPED + 1], replay[MAX_TYPED + 1], code[MAX_TYPED + 1];
    char name[MAX_TYPED + 1]; /* the player's, from `?name=Ann` */
    bool spectate;
} LinkTarget;

/* The path of a site's root: empty, or "/games/ferry". It has no slash at the end, and holds only
 * characters that are safe in an HTTP request. */
typedef struct {
    char text[MAX_LINK_PATH + 1];
} LinkPath;

/* Reads what follows the first slash of a link, with any query and fragment. */
bool link_read(Bytes text, LinkPath *path, LinkTarget *target, Error *err);

/* The same, for text that is known to be the path of a root and nothing more. */
bool link_read_path(Bytes text, LinkPath *path, Error *err);

/* Decodes percent escapes into a field of a LinkTarget. Returns false if the result is too long or
 * is not printable. */
bool link_unescape(Bytes text, char out[MAX_TYPED + 1]);
void link_escape(const char *text, Buffer *out);

/* Appends a site's root, which ends in a slash. An IPv6 host is given without brackets. */
void link_write_root(bool is_https, const char *host, uint16_t port, const LinkPath *path,
                     Buffer *out);

/* The same, from an address such as "10.0.0.1" or "[::1]:9000", or from a URL such as the setting
 * `public_url`. Returns false, and appends nothing, if the text is neither. */
bool link_write_server(const char *address_or_url, Buffer *out);

/* Turns a site's root into the link of one of its rooms. */
void link_append_room(const char *room, Buffer *root);
