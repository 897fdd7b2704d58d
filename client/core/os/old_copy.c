#include "client/core/os/old_copy.h"

#include "common/base/file.h"
#include "common/math/hash.h"
#include "common/os/files.h"
#include "common/os/uv_fs.h"

#include <string.h>

bool file_is_unchanged(const char *path, size_t size, uint64_t hash) {
    Buffer text = {0};
    bool is_same = regular_file_size(path) == size && file_read(path, size, &text, &(Error){0}) &&
                   hash_bytes(buffer_bytes(&text)) == hash;
    buffer_free(&text);
    return is_same;
}

/* `path` must be absolute. */
static int copy_to_free_name(const char *path, Buffer *copy) {
    const char *name = strrchr(path, '/') + 1, *extension = strrchr(name, '.');
    if (!extension || extension == name) extension = name + strlen(name);
    int error = UV_EEXIST;
    for (unsigned number = 1; error == UV_EEXIST; number++) {
        buffer_clear(copy);
        buffer_printf(copy, "%.*s.old-%u%s", (int)(extension - path), path, number, extension);
        if (copy->failed) return UV_ENOMEM;
        uv_fs_t request;
        error = fs_call_finish(&request, uv_fs_copyfile(NULL, &request, path, buffer_text(copy),
                                                        UV_FS_COPYFILE_EXCL, NULL));
    }
    return error ? error : file_sync(buffer_text(copy));
}

bool old_copy_make(const char *path, Bytes content, Error *notice, Error *err) {
    uint64_t size = regular_file_size(path);
    if (size == 0 || (size <= content.size &&
                      file_is_unchanged(path, size, hash_bytes((Bytes){content.data, size}))))
        return true;
    Buffer copy = {0};
    /* If the path is a link, the copy goes beside the file that it leads to. */
    uv_fs_t real;
    int error = uv_fs_realpath(NULL, &real, path, NULL);
    if (!error) error = copy_to_free_name(real.ptr, &copy);
    uv_fs_req_cleanup(&real);
    if (error)
        error_set(err, REASON_SYSTEM,
                  "No copy of the old file can be kept (%s), so %s has been left as it is.",
                  uv_strerror(error), path);
    else
        error_set(notice, REASON_OLD_COPY, "What %s held before is now in %s.", path,
                  buffer_text(&copy));
    buffer_free(&copy);
    return !error;
}
