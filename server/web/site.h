/* The web client's files, which are read once and then served from memory. A file that has a
 * gzipped copy is kept in that form, and the clients that cannot take it share one inflated copy.
 * A Site starts as all zeroes, and owns its files. */
#pragma once

#include "common/base/error.h"
#include "server/web/gzip.h"

enum { MAX_SITE_FILES = 64, MAX_SITE_FILE_SIZE = 16 << 20, MAX_SITE_NAME = 63 };

/* A link has at most this many slashes after the site's root, as in r/ROOM/. */
enum { MAX_PAGE_DEPTH = 2 };

typedef struct {
    char name[MAX_SITE_NAME + 1];
    const char *content_type;
    Buffer content;
    bool is_gzipped;
    GzipReader *reader; /* of `content`, if that is gzipped */
    size_t plain_size;
    char hash[2 * 16 + 1]; /* of the plain content, in hexadecimal */
} SiteFile;

typedef struct {
    LIST_OF(SiteFile) files;
    SiteFile pages[MAX_PAGE_DEPTH + 1]; /* index.html, as it is served at each depth */
    bool has_client;                    /* without it, the pages say how to get it */
} Site;

/* Appends the folder in which the web client is installed beside this program. */
void site_default_folder(Buffer *path);

/* A folder that is missing or cannot be read is logged, and leaves the site without a client.
 * This fails only when memory has run out. */
bool site_load(Site *site, const char *folder, Error *err);
void site_free(Site *site);

/* Frees the inflated copies, until they are needed again. */
void site_trim(Site *site);

/* Returns NULL if there is no such file. index.html is not among them. */
const SiteFile *site_find(const Site *site, Bytes name);
