#include "common/os/private_value.h"

#include "common/base/file.h"
#include "common/os/permissions.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"

#include <string.h>

enum { MAX_VALUE_FILE = 4096 };

bool private_value_write(const char *path, const char *header, const char *value,
                         IfExists if_exists, Error *err) {
    Buffer content = {0};
    buffer_printf(&content, "%s\n%s\n", header, value);
    bool written = content.failed
                       ? error_out_of_memory(err)
                       : private_file_write(path, buffer_bytes(&content), if_exists, err);
    buffer_free(&content);
    return written;
}

bool error_damaged(Error *err, const char *path) {
    return error_set(
        err, REASON_SYSTEM,
        "%s is damaged, or comes from a newer Ferry. Restore it from a backup, or move "
        "it away to start afresh.",
        path);
}

bool private_value_read(const char *path, const char *header, char *value, size_t capacity,
                        Error *err) {
    Buffer file = {0}, text = {0}, folded = {0};
    bool read =
        permissions_check(path, TO_READ, err) && file_read(path, MAX_VALUE_FILE, &file, err);
    /* Fold the text, because it may have been through an editor or pasted from a message. */
    EncodingResult decoded = encoding_decode(buffer_bytes(&file), &text);
    if (decoded == ENCODING_OK) text_fold(&folded, buffer_bytes(&text));
    if (read && decoded == ENCODING_UNSUPPORTED)
        read = error_set(err, REASON_SYSTEM,
                         "%s: found " UNSUPPORTED_ENCODING ", expected text saved as UTF-8", path);
    const char *line = buffer_text(&folded);
    size_t size = strlen(header);
    if (read && (strncmp(line, header, size) != 0 || line[size] != ' ' ||
                 strlen(line + size + 1) >= capacity))
        read = error_damaged(err, path);
    if (read) file_make_private(path);
    if (read) text_copy(value, capacity, line + size + 1);
    buffer_free(&file);
    buffer_free(&text);
    buffer_free(&folded);
    return read;
}
