#include "client/window/screens/game/tools/tuning.h"

#include "client/window/ui/slider.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <string.h>

enum { ROW_GAP = 4, ROW = SLIDER_HEIGHT + ROW_GAP, RESET_WIDTH = 84 };

static const TextStyle HELP_STYLE = {11, COLOUR_DIM, .lines = 4};

/* "max_speed" becomes "Max speed". */
static void write_label(Tuning tuning, const Parameter *row, char *label, size_t capacity) {
    const char *name = translate_scene_text(row->name);
    double authored = parameter_get(row, tuning.authored);
    if (!tuning_differs(tuning, row))
        text_copy(label, capacity, name);
    else if (row->is_switch)
        snprintf(label, capacity, authored != 0 ? _("%s (was on)") : _("%s (was off)"), name);
    else
        snprintf(label, capacity, _("%s (was %g)"), name, authored);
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

/* Returns true if the row is being dragged or pointed at, or has the focus. */
static bool parameter_row(ScreenContext *ctx, Tuning tuning, const Parameter *row, Rect box) {
    Ui *ui = ctx->ui;
    const char *id = FORMAT("tune %s", row->name);
    char label[MAX_WIDGET_ID];
    bool has_no_space = !row->unit[0] || strcmp(row->unit, "°") == 0 || strcmp(row->unit, "×") == 0;
    const char *unit = FORMAT("%s%s", has_no_space ? "" : " ", row->unit);
    write_label(tuning, row, label, sizeof label);
    Slider spec = {id, label, unit, row->min, row->max, .is_fine_near_default = true};
    spec.default_value = parameter_get(row, tuning.authored);
    spec.read_only = !ctx->frame->owns_room;
    if (tuning_differs(tuning, row)) ui_box(ui, (Rect){box.x - 8, box.y, 4, box.height}, GOLD, 2);
    double value = parameter_get(row, tuning.current);
    if ((row->is_switch ? switch_control : slider)(ui, box, spec, &value))
        session_command_latest(ctx->session, row->is_switch ? 0 : ui_id(id),
                               &(Message){MSG_TUNE, .tune = {row->name, value}});
    if (ui->drag.id) return ui->drag.id == ui_id(id);
    return ui->pointer_moved_last ? ui_is_hovered(ui, rect_grown(box, ROW_GAP / 2.0))
                                  : ui_has_focus(ui, id);
}

/* For a table that is too long to show help under each row. One line of help is shared by all. */
static void scrolling_rows(ScreenContext *ctx, Card *card, Tuning tuning, double help_height,
                           size_t *first) {
    Ui *ui = ctx->ui;
    size_t count = tuning.table->count;
    size_t shown =
        (size_t)clamp(floor((card->rest.height - help_height - GAP) / ROW), 1, (double)count);
    Rect area = rect_cut_top(&card->rest, (double)shown * ROW, 0);
    scroll_rows(ui, area, first, shown, count);
    const char *help = shown < count ? _("Point at one to read about it. Scroll for more.")
                                     : _("Point at one to read about it.");
    for (size_t i = *first; i < *first + shown; i++) {
        const Parameter *row = &tuning.table->rows[i];
        if (parameter_row(ctx, tuning, row, rect_cut_top(&area, SLIDER_HEIGHT, ROW_GAP)))
            help = translate_scene_text(row->help);
    }
    ui_box(ui, rect_cut_top(&card->rest, 1, GAP - 1), COLOUR_BORDER, 0);
    ui_text(ui, card_row(card, help_height), help, HELP_STYLE);
}

void tuning_rows(ScreenContext *ctx, Card *card, Rect heading, size_t *first_row) {
    Ui *ui = ctx->ui;
    const ViewFrame *frame = ctx->frame;
    Tuning tuning = scene_tuning(ctx->host->scene, frame->game->state);
    const Parameter *rows = tuning.table->rows, *end = rows + tuning.table->count;
    double total_height = 0, tallest_help = 2 * ui_measure(ui, "", HELP_STYLE, 0).height;
    bool is_tuned = false;
    for (const Parameter *row = rows; row < end; row++) {
        double help =
            ui_measure(ui, translate_scene_text(row->help), HELP_STYLE, card->rest.width).height;
        total_height += SLIDER_HEIGHT + help + GAP;
        tallest_help = fmax(tallest_help, help);
        is_tuned |= tuning_differs(tuning, row);
    }
    if (!frame->owns_room)
        ui_label(ui, rect_cut_right(&heading, 130, 0), _("Set by the owner"),
                 (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true});
    else if (button(ui, rect_cut_right(&heading, RESET_WIDTH, 0),
                    (Button){"reset all", _("Reset all"), .dimmed = !is_tuned}))
        session_command(ctx->session, &(Message){MSG_TUNE, .tune = {"", 0}});

    if (total_height > card->rest.height) {
        scrolling_rows(ctx, card, tuning, tallest_help, first_row);
        return;
    }
    for (const Parameter *row = rows; row < end; row++) {
        parameter_row(ctx, tuning, row, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0));
        card_row(card, ui_text(ui, card->rest, translate_scene_text(row->help), HELP_STYLE));
    }
}
