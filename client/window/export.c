#include "client/window/export.h"

#include "client/core/results.h"
#include "common/link/private_file.h"
#include "common/text/unicode.h"

#include <time.h>
#include <uv.h>

static bool choose_path(Buffer *path, Refusal *why) {
    char home[1024], date[16] = "";
    size_t size = sizeof home;
    if (uv_os_homedir(home, &size) != 0)
        return refuse(why, REASON_SYSTEM, "There is no home folder to save in. Set HOME.");
    time_t now = time(NULL);
    const struct tm *today = localtime(&now);
    if (today) strftime(date, sizeof date, "-%Y-%m-%d", today);
    buffer_printf(path, "%s/Documents/", home);
    const char *folder = file_exists(buffer_text(path)) ? "/Documents" : "";
    for (unsigned number = 1; number == 1 || file_exists(buffer_text(path)); number++) {
        buffer_clear(path);
        buffer_printf(path, "%s%s/ferry-results%s", home, folder, date);
        if (number > 1) buffer_printf(path, "-%u", number);
        buffer_append_text(path, ".csv");
        if (path->failed) return refuse_for_memory(why);
    }
    return true;
}

void export_fail(Export *job, const Refusal *why) {
    *job = (Export){0};
    text_copy(job->outcome, sizeof job->outcome, why->message);
}

void export_save(Export *job, Bytes rows) {
    Buffer path = {0}, sentence = {0};
    Refusal why;
    bool has_rows = rows.size > 0 || refuse(&why, REASON_NOT_STARTED,
                                            "There are no results until a round has begun.");
    if (has_rows && choose_path(&path, &why) && results_save_csv(rows, buffer_text(&path), &why)) {
        *job = (Export){.is_saved = true};
        buffer_printf(&sentence, "Saved as %s", buffer_text(&path));
        text_copy(job->outcome, sizeof job->outcome, buffer_text(&sentence));
    } else {
        export_fail(job, &why);
    }
    buffer_free(&path);
    buffer_free(&sentence);
}
