#include "client/window/session/export_csv.h"

#include "client/core/state/race_results.h"
#include "client/window/config/error_text.h"
#include "client/window/platform/files.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

void csv_export_fail(CsvExport *job, const Error *err) {
    *job = (CsvExport){0};
    text_copy(job->outcome, sizeof job->outcome, error_text(err).text);
}

void csv_export_save(CsvExport *job, Bytes rows) {
    Buffer path = {0}, sentence = {0};
    Error err;
    bool has_rows = rows.size > 0 || error_set(&err, REASON_NOT_STARTED,
                                               N_("There are no results until a round has begun."));
    if (has_rows && files_new_user_path("Documents", "ferry-results", "csv", &path, &err) &&
        race_results_save_csv(rows, buffer_text(&path), &err)) {
        *job = (CsvExport){.is_saved = true};
        buffer_printf(&sentence, _("Saved as %s"), buffer_text(&path));
        text_copy(job->outcome, sizeof job->outcome, buffer_text(&sentence));
    } else {
        csv_export_fail(job, &err);
    }
    buffer_free(&path);
    buffer_free(&sentence);
}
