#include "client/window/config/user_paths.h"

#include "common/os/files.h"

#include <time.h>
#include <uv.h>

bool keepsake_path(const char *folder, const char *stem, const char *suffix, Buffer *path,
                   Refusal *why) {
    char home[1024], date[16] = "";
    size_t size = sizeof home;
    if (uv_os_homedir(home, &size) != 0)
        return refuse(why, REASON_SYSTEM, "There is no home folder to save in. Set HOME.");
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
        if (path->failed) return refuse_for_memory(why);
    }
    return true;
}
