#include "client/window/screens/classes/teacher/due_date_field.h"

#include "client/core/classes/due_date.h"
#include "client/window/screens/shared/menu.h"
#include "common/text/unicode.h"

#include <string.h>
#include <time.h>

enum { MAX_DATE_BYTES = 40 };

static const char FIELD[] = "due date";

static DateText day_after(uint32_t days) {
    return date_text(due_date_after((uint32_t)time(NULL), days));
}

bool due_date_rows(Ui *ui, Card *card, TextField *field) {
    const DateText days[] = {{""}, day_after(1), day_after(7)};
    Button choices[] = {{"due never", .label = _("No date")},
                        {"due tomorrow", .label = _("Tomorrow")},
                        {"due next week", .label = _("In a week")}};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        choices[i].is_chosen = strcmp(field->text, days[i].text) == 0;
    bool is_entered = menu_field(
        ui, card, _("Due by the end of this day"), field,
        (TextFieldDef){FIELD, FORMAT(_("Such as %s"), days[2].text), .max_bytes = MAX_DATE_BYTES});
    int pressed = card_buttons(ui, card, choices, COUNT_OF(choices));
    if (pressed >= 0) field_set(field, days[pressed].text);
    return is_entered;
}

bool due_date_field_read(ScreenContext *ctx, const TextField *field, bool may_have_passed,
                         uint32_t *due) {
    *due = 0;
    if (!text_is_visible(bytes_of_text(field->text))) return true;
    Error err;
    if (!due_date_parse(field->text, due, &err))
        error_set(&err, REASON_BAD_COMMAND,
                  N_("That is not a date. Write the year, month and day, as in 2027-01-15."));
    else if (!may_have_passed && *due < time(NULL))
        error_set(&err, REASON_BAD_COMMAND, N_("That day has passed. Choose a later one."));
    else
        return true;
    session_set_error(ctx->session, &err);
    ui_focus(ctx->ui, FIELD);
    return false;
}
