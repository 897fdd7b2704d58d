#include "client/window/platform/files.h"

#include <glib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <uv.h>

static const struct {
    GUserDirectory directory;
    const char *usual_name;
} user_folders[] = {[USER_DOCUMENTS] = {G_USER_DIRECTORY_DOCUMENTS, "Documents"},
                    [USER_PICTURES] = {G_USER_DIRECTORY_PICTURES, "Pictures"}};

static bool find_user_folder(UserFolder which, Buffer *folder, Error *err) {
    const char *configured = g_get_user_special_dir(user_folders[which].directory);
    if (configured && g_file_test(configured, G_FILE_TEST_IS_DIR)) {
        buffer_append_text(folder, configured);
        return true;
    }
    char home[1024];
    size_t size = sizeof home;
    if (uv_os_homedir(home, &size) != 0)
        return error_set(err, REASON_SYSTEM, "There is no home folder to save in. Set HOME.");
    buffer_printf(folder, "%s/%s", home, user_folders[which].usual_name);
    if (file_exists(buffer_text(folder))) return true;
    buffer_clear(folder);
    buffer_append_text(folder, home);
    return true;
}

bool files_new_user_path(UserFolder which, const char *stem, const char *suffix, Buffer *path,
                         Error *err) {
    char date[16] = "";
    time_t now = time(NULL);
    const struct tm *today = localtime(&now);
    if (today) strftime(date, sizeof date, "-%Y-%m-%d", today);
    Buffer folder = {0};
    bool found = find_user_folder(which, &folder, err);
    for (unsigned number = 1; found && (number == 1 || file_exists(buffer_text(path))); number++) {
        buffer_clear(path);
        buffer_printf(path, "%s/%s%s", buffer_text(&folder), stem, date);
        if (number > 1) buffer_printf(path, "-%u", number);
        buffer_printf(path, ".%s", suffix);
        if (folder.failed || path->failed) found = error_out_of_memory(err);
    }
    buffer_free(&folder);
    return found;
}

void files_ask_to_open(void) {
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
    size_t count = (size_t)width * (size_t)height;
    uint8_t *rgb = malloc(3 * count);
    if (!rgb) return error_out_of_memory(err);
    for (size_t i = 0; i < count; i++) memcpy(rgb + 3 * i, pixels + 4 * i, 3);
    /* A negative stride means that the bottom row comes first. */
    bool is_written = png_image_write_to_file(&image, path, 0, rgb, -3 * width, NULL);
    free(rgb);
    return is_written ||
           error_set(err, REASON_SYSTEM, "%s cannot be written: %s.", path, image.message);
}
