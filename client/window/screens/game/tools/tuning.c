#include "client/window/screens/game/tools/tuning.h"

#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/panel_rows.h"
#include "common/base/utf8.h"

#include <ctype.h>
#include <string.h>

/* "max_speed" becomes "Max speed". */
static void write_label(const Parameter *row, char *label, size_t capacity) {
    text_copy(label, capacity, translate_scene_text(row->name));
    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_')) *gap = ' ';
    label[0] = (char)toupper((unsigned char)label[0]);
}

static bool switch_control(Ui *ui, Rect box, Slider spec, double *value) {
    bool was_on = *value != 0, is_on = was_on, was_disabled = ui->is_disabled;
    ui->is_disabled |= spec.read_only;
    checkbox(ui, box, spec.id, spec.label, &is_on);
    ui->is_disabled = was_disabled;
    *value = is_on;
    return is_on != was_on;
}

/* The first value follows the help, so that a row that is being dragged does not move. */
static void explain(Ui *ui, Card *card, Tuning tuning, const Parameter *row, const char *unit) {
    double authored = parameter_get(row, tuning.authored);
    panel_note(ui, card, translate_scene_text(row->help));
    if (!tuning_differs(tuning, row)) return;
    const char *before = !row->is_switch ? FORMAT(_("It was %g%s."), authored, unit)
                         : authored != 0 ? _("It was on.")
                                         : _("It was off.");
    card_text(ui, card, before, bold_style(TEXT_SMALL, COLOUR_ACCENT));
}

static void parameter_row(ScreenContext *ctx, Card *card, Tuning tuning, const Parameter *row) {
    const char *id = FORMAT("tune %s", row->name);
    char label[MAX_WIDGET_ID];
    bool has_no_space = !row->unit[0] || strcmp(row->unit, "°") == 0 || strcmp(row->unit, "×") == 0;
    const char *unit = FORMAT("%s%s", has_no_space ? "" : " ", row->unit);
    write_label(row, label, sizeof label);
    Slider spec = {id, label, unit, row->min, row->max, .is_fine_near_default = true};
    spec.default_value = parameter_get(row, tuning.authored);
    spec.read_only = !ctx->frame->owns_room;
    double value = parameter_get(row, tuning.current);
    Rect box = rect_cut_top(&card->rest, SLIDER_HEIGHT, 0);
    if ((row->is_switch ? switch_control : slider)(ctx->ui, box, spec, &value))
        session_command_latest(ctx->session, row->is_switch ? 0 : ui_id(id),
                               &(Message){MSG_TUNE, .tune = {row->name, value}});
    explain(ctx->ui, card, tuning, row, unit);
    panel_divider(ctx->ui, card);
}

void tuning_rows(ScreenContext *ctx, Card *card) {
    Tuning tuning = scene_tuning(ctx->host->scene, ctx->frame->game->state);
    const Parameter *rows = tuning.table->rows, *end = rows + tuning.table->count;
    if (!ctx->frame->owns_room)
        panel_note(ctx->ui, card, _("Only the room's owner can change these."));
    bool is_tuned = false;
    for (const Parameter *row = rows; row < end; row++) {
        parameter_row(ctx, card, tuning, row);
        is_tuned |= tuning_differs(tuning, row);
    }
    Button reset = {"reset all", _("Put them all back"), .dimmed = !is_tuned, .icon = ICON_RESTART};
    if (ctx->frame->owns_room && button(ctx->ui, card_row(card, CONTROL_HEIGHT), reset))
        session_command(ctx->session, &(Message){MSG_TUNE, .tune = {"", 0}});
}
