#include "client/window/platform/files.h"

#include <png.h>
#include <sys/stat.h>
#include <time.h>
#include <uv.h>

bool files_new_user_path(const char *folder, const char *stem, const char *suffix, Buffer *path,
                         Error *err) {
    char home[1024], date[16] = "";
    size_t size = sizeof home;
    if (uv_os_homedir(home, &size) != 0)
        return error_set(err, REASON_SYSTEM, "There is no home folder to save in. Set HOME.");
    time_t now = time(NULL);
    const struct tm *today = localtime(&now);
    if (today) strftime(date, sizeof date, "-%Y-%m-%d", today);
    buffer_printf(path, "%s/%s/", home, folder);
    bool has_folder = file_exists(buffer_text(path));
    for (unsigned number = 1; number == 1 || file_exists(buffer_text(path)); number++) {
        buffer_clear(path);
        buffer_printf(path, "%s/%s%s%s%s", home, has_folder ? folder : "", has_folder ? "/" : "",
                      stem, date);
        if (number > 1) buffer_printf(path, "-%u", number);
        buffer_printf(path, ".%s", suffix);
        if (path->failed) return error_out_of_memory(err);
    }
    return true;
}

FileKind files_get_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return FILE_MISSING;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_OTHER;
}

bool files_write_png(const char *path, const uint8_t *pixels, int width, int height, Error *err) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    /* A negative stride means that the bottom row comes first. */
    return png_image_write_to_file(&image, path, 0, pixels, -3 * width, NULL) ||
           error_set(err, REASON_SYSTEM, "%s cannot be written: %s.", path, image.message);
}
