#include "client/window/config/error_text.h"

#include "client/window/platform/locale.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

/* The translatable texts of the verdicts on a win that is not ranked. */
static const struct {
    const char *name, *text;
} verdicts[] = {
    {"too_low", N_("Not ranked: the board is full of better results.")},
    {"no_part", N_("Not ranked for you: you made no move in this game.")},
    {"no_board", N_("Not ranked: this scene has no board.")},
    {"shown", N_("Not ranked: the solution was shown.")},
    {"assisted", N_("Not ranked: help was used.")},
    {"tuned", N_("Not ranked: the scene was tuned.")},
    {"stepped", N_("Not ranked: the game was stepped.")},
    {"paused", N_("Not ranked: the game was paused too often.")},
    {"too_long", N_("Not ranked: the game was too long.")},
    {"slowed", N_("Not ranked: the game ran at less than full speed.")},
    {"private", N_("Solved, but not ranked: this room is private.")},
    {"earlier", N_("Kept with the records of an earlier version of this scene.")},
};

/* Returns NULL if the error's own message is to be shown. */
static const ReasonInfo *reason_to_translate(const Error *error) {
    for (Reason reason = 0; reason < REASON_COUNT && !locale_is_english(); reason++)
        if (reasons[reason].text && error_is(error, reason)) return &reasons[reason];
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
    if (locale_is_english()) return shown;
    bool is_best = strcmp(ranking->verdict, "ranked") == 0;
    if (is_best || strcmp(ranking->verdict, "not_better") == 0)
        snprintf(shown.text, sizeof shown.text,
                 is_best ? _("Your best yet: you are number %u on the board.")
                         : _("Your earlier best stands: you are number %u on the board."),
                 ranking->place);
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        if (strcmp(ranking->verdict, verdicts[i].name) == 0)
            snprintf(shown.text, sizeof shown.text, "%s", _(verdicts[i].text));
    if (is_best && ranking->is_held)
        snprintf(shown.text, sizeof shown.text,
                 _("Your best yet: number %u. The board shows it when the round ends."),
                 ranking->place);
    return shown;
}
