#include "server/web/site.h"

#include "common/base/file.h"
#include "common/os/files.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const char INDEX[] = "index.html", ROOT_MARK[] = "{{root}}";

static const char PAGE_WITHOUT_CLIENT[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Ferry</title>\n<h1>This Ferry server has no web client</h1>\n"
    "<p>The server is running, and the programs <code>ferry</code> and <code>ferryctl</code> can "
    "join it at this link.</p>\n"
    "<p>To let people play in a browser, the host can start the server with "
    "<code>scripts/run server</code>, which builds the web client. Ferry's packages and its Docker "
    "image include it too.</p>\n</html>\n";

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return strcmp(dot ? dot : "", extension) == 0;
}

static const char *content_type_of(const char *name) {
    static const struct {
        const char *extension, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {"", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".ico", "image/x-icon"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (has_extension(name, types[i].extension)) return types[i].type;
    return "application/octet-stream";
}

/* Takes both buffers, and keeps `gzipped` if it has the same content. */
static SiteFile make_file(const char *name, Buffer plain, Buffer gzipped) {
    SiteFile file = {.content_type = content_type_of(name), .plain_size = plain.size};
    snprintf(file.name, sizeof file.name, "%s", name);
    uint8_t hash[(sizeof file.hash - 1) / 2];
    crypto_generichash(hash, sizeof hash, plain.data, plain.size, NULL, 0);
    sodium_bin2hex(file.hash, sizeof file.hash, hash, sizeof hash);
    if (!plain.failed && gzip_is_of(buffer_bytes(&gzipped), buffer_bytes(&plain)))
        file.reader = gzip_reader_create(buffer_bytes(&gzipped), plain.size);
    file.is_gzipped = file.reader != NULL;
    file.content = file.is_gzipped ? gzipped : plain;
    buffer_free(file.is_gzipped ? &plain : &gzipped);
    return file;
}

static void free_file(SiteFile *file) {
    gzip_reader_destroy(file->reader);
    buffer_free(&file->content);
}

static bool make_pages(Site *site, const char *template, Error *err) {
    static const char *const roots[MAX_PAGE_DEPTH + 1] = {"./", "../", "../../"};
    for (size_t depth = 0; depth < COUNT_OF(roots); depth++) {
        Buffer page = {0}, gzipped = {0};
        const char *rest = template;
        for (const char *mark; (mark = strstr(rest, ROOT_MARK)); rest = mark + strlen(ROOT_MARK))
            buffer_printf(&page, "%.*s%s", (int)(mark - rest), rest, roots[depth]);
        buffer_append_text(&page, rest);
        gzip_compress(buffer_bytes(&page), &gzipped);
        site->pages[depth] = make_file(INDEX, page, gzipped);
        if (site->pages[depth].content.failed) return error_out_of_memory(err);
    }
    return true;
}

static bool read_regular_file(const char *path, Buffer *content, Error *err) {
    FILE *file = os_open_regular_file(path, err);
    bool is_read = file && file_read_stream(file, path, MAX_SITE_FILE_SIZE, content, err);
    if (file) fclose(file);
    if (!is_read) buffer_free(content);
    return is_read;
}

static bool add_file(Site *site, const char *folder, const char *name, Error *err) {
    if (site->files.count == MAX_SITE_FILES)
        return error_set(err, REASON_SYSTEM, "%s: has more than %d files", folder, MAX_SITE_FILES);
    Buffer plain = {0}, gzipped = {0};
    char gzipped_name[MAX_SITE_NAME + sizeof ".gz"];
    snprintf(gzipped_name, sizeof gzipped_name, "%s.gz", name);
    read_regular_file(path_join(folder, gzipped_name).text, &gzipped, &(Error){0});
    if (!read_regular_file(path_join(folder, name).text, &plain, err) &&
        !gzip_inflate(buffer_bytes(&gzipped), MAX_SITE_FILE_SIZE, &plain)) {
        if (gzipped.size > 0)
            error_set(err, REASON_SYSTEM, "%s: is damaged or too large",
                      path_join(folder, gzipped_name).text);
        buffer_free(&plain);
        buffer_free(&gzipped);
        return false;
    }
    SiteFile file = make_file(name, plain, gzipped);
    if (LIST_PUSH(site->files, file)) return true;
    free_file(&file);
    return error_out_of_memory(err);
}

/* A file may be there plain, gzipped, or both. */
static bool add_entry(Site *site, const char *folder, const uv_dirent_t *entry, Error *err) {
    size_t size = strlen(entry->name) - (has_extension(entry->name, ".gz") ? strlen(".gz") : 0);
    if (entry->type == UV_DIRENT_DIR || entry->name[0] == '.' || size > MAX_SITE_NAME) return true;
    char name[MAX_SITE_NAME + 1];
    snprintf(name, sizeof name, "%.*s", (int)size, entry->name);
    return strcmp(name, INDEX) == 0 || site_find(site, bytes_of_text(name)) ||
           add_file(site, folder, name, err);
}

static bool add_files(Site *site, const char *folder, Error *err) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    bool is_read = count >= 0 || error_set(err, REASON_SYSTEM, "%s: cannot be read: %s", folder,
                                           uv_strerror(count));
    for (uv_dirent_t entry; is_read && uv_fs_scandir_next(&request, &entry) == 0;)
        is_read = add_entry(site, folder, &entry, err);
    uv_fs_req_cleanup(&request);
    return is_read;
}

void site_default_folder(Buffer *path) {
    Path program = {0};
    uv_exepath(program.text, &(size_t){sizeof program.text});
    /* The program is PREFIX/bin/ferryd. */
    for (int i = 0; i < 2 && strchr(program.text, '/'); i++) *strrchr(program.text, '/') = 0;
    buffer_printf(path, "%s/share/ferry/web", program.text);
}

bool site_load(Site *site, const char *folder, Error *err) {
    Buffer index = {0};
    site->has_client = read_regular_file(path_join(folder, INDEX).text, &index, err) &&
                       add_files(site, folder, err);
    if (!site->has_client) {
        log_line(LOG_INFO, "the web client is not served: %s", err->message);
        site_free(site);
    }
    bool is_made =
        make_pages(site, site->has_client ? buffer_text(&index) : PAGE_WITHOUT_CLIENT, err);
    buffer_free(&index);
    os_release_free_memory();
    return is_made;
}

void site_free(Site *site) {
    for (size_t i = 0; i < site->files.count; i++) free_file(&site->files.items[i]);
    for (size_t i = 0; i < COUNT_OF(site->pages); i++) free_file(&site->pages[i]);
    free(site->files.items);
    *site = (Site){0};
}

void site_trim(Site *site) {
    for (size_t i = 0; i < site->files.count; i++) gzip_reader_reset(site->files.items[i].reader);
    for (size_t i = 0; i < COUNT_OF(site->pages); i++) gzip_reader_reset(site->pages[i].reader);
}

const SiteFile *site_find(const Site *site, Bytes name) {
    for (size_t i = 0; i < site->files.count; i++)
        if (bytes_equal(name, bytes_of_text(site->files.items[i].name)))
            return &site->files.items[i];
    return NULL;
}
