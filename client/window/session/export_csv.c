#include "client/window/session/export_csv.h"

#include "client/core/state/race_results.h"
#include "client/window/config/error_text.h"
#include "client/window/config/user_paths.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

void export_fail(Export *job, const Refusal *why) {
    *job = (Export){0};
    text_copy(job->outcome, sizeof job->outcome, retell_refusal(why).text);
}

void export_save(Export *job, Bytes rows) {
    Buffer path = {0}, sentence = {0};
    Refusal why;
    bool has_rows = rows.size > 0 || refuse(&why, REASON_NOT_STARTED,
                                            N_("There are no results until a round has begun."));
    if (has_rows && keepsake_path("Documents", "ferry-results", "csv", &path, &why) &&
        results_save_csv(rows, buffer_text(&path), &why)) {
        *job = (Export){.is_saved = true};
        buffer_printf(&sentence, _("Saved as %s"), buffer_text(&path));
        text_copy(job->outcome, sizeof job->outcome, buffer_text(&sentence));
    } else {
        export_fail(job, &why);
    }
    buffer_free(&path);
    buffer_free(&sentence);
}
