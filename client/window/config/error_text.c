#include "client/window/config/error_text.h"

#include "client/window/platform/locale.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

/* The window's texts for the verdicts on a win that is not ranked. */
static const struct {
    const char *name, *text;
} verdicts[] = {
    {"too_low", N_("No record this time: the list is full of better results.")},
    {"no_part", N_("No record for you, because you made no move.")},
    {"no_board", N_("This puzzle has no records here.")},
    {"shown", N_("No record, because the solution was shown.")},
    {"assisted", N_("No record, because you had help.")},
    {"tuned", N_("No record, because the physics was changed.")},
    {"stepped", N_("No record, because the game was played one step at a time.")},
    {"paused", N_("No record, because the game was paused too often.")},
    {"too_long", N_("No record, because the game was too long.")},
    {"slowed", N_("No record, because the game ran too slowly.")},
    {"private", N_("No record, because this room is private.")},
    {"earlier", N_("This goes with the records from before the puzzle changed.")},
};

/* Returns NULL if the error's own message is to be shown. */
static const ReasonInfo *reason_to_translate(const Error *error) {
    for (Reason reason = 0; reason < REASON_COUNT; reason++) {
        const ReasonInfo *info = &reasons[reason];
        if (info->text && error_is(error, reason))
            return locale_is_english() && !info->replaces_message ? NULL : info;
    }
    return NULL;
}

ErrorText error_text(const Error *error) {
    ErrorText shown;
    const char *message = error->message[0] ? _(error->message) : error->message;
    /* A message that has a translation of its own says more than its reason's short text. */
    const ReasonInfo *reason = message == error->message ? reason_to_translate(error) : NULL;
    if (reason && reason->adds_message)
        snprintf(shown.text, sizeof shown.text, "%s (%s)", _(reason->text), message);
    else
        snprintf(shown.text, sizeof shown.text, "%s", reason ? _(reason->text) : message);
    return shown;
}

ErrorText ranking_text(const Ranking *ranking) {
    ErrorText shown;
    snprintf(shown.text, sizeof shown.text, "%s", ranking->message);
    bool is_best = strcmp(ranking->verdict, "ranked") == 0;
    if (is_best || strcmp(ranking->verdict, "not_better") == 0)
        snprintf(shown.text, sizeof shown.text,
                 is_best ? _("Your best yet! You are number %u.")
                         : _("You have done better before. You are number %u."),
                 ranking->place);
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        if (strcmp(ranking->verdict, verdicts[i].name) == 0)
            snprintf(shown.text, sizeof shown.text, "%s", _(verdicts[i].text));
    if (is_best && ranking->is_held)
        snprintf(shown.text, sizeof shown.text,
                 _("Your best yet! You will be number %u when the round ends."), ranking->place);
    return shown;
}
