#include "client/window/tools/tools.h"
#include "client/window/ui/slider.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { ROW_GAP = 4, ROW = SLIDER_HEIGHT + ROW_GAP, RESET_WIDTH = 84 };

static const TextStyle HELP = {11, COLOUR_DIM, .lines = 4};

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
    label[0] = (char)SDL_toupper(label[0]);
}

static bool switch_control(Ui *ui, Rect box, Slider spec, double *value) {
    bool was_on = *value != 0, is_on = was_on, was_inert = ui->is_disabled;
    ui->is_disabled |= spec.read_only;
    checkbox(ui, box, spec.id, spec.label, &is_on);
    ui->is_disabled = was_inert;
    *value = is_on;
    return is_on != was_on;
}

/* Gives true if the user is attending to it. */
static bool parameter_row(App *app, Tuning tuning, const Parameter *row, Rect box) {
    Ui *ui = &app->ui;
    char id[MAX_WIDGET_ID], label[MAX_WIDGET_ID], unit[32];
    snprintf(id, sizeof id, "tune %s", row->name);
    bool hugs = !row->unit[0] || strcmp(row->unit, "°") == 0 || strcmp(row->unit, "×") == 0;
    snprintf(unit, sizeof unit, "%s%s", hugs ? "" : " ", row->unit);
    write_label(tuning, row, label, sizeof label);
    Slider spec = {id,
                   label,
                   unit,
                   row->min,
                   row->max,
                   parameter_get(row, tuning.authored),
                   .read_only = !app->host.frame.owns_room,
                   .is_fine_near_default = true};
    if (tuning_differs(tuning, row)) ui_box(ui, (Rect){box.x - 8, box.y, 4, box.height}, GOLD, 2);
    double value = parameter_get(row, tuning.current);
    if ((row->is_switch ? switch_control : slider)(ui, box, spec, &value))
        session_command_latest(&app->session, row->is_switch ? 0 : ui_id(id),
                               &(Message){MSG_TUNE, .tune = {row->name, value}});
    if (ui->drag.id) return ui->drag.id == ui_id(id);
    return ui->pointer_moved_last ? ui_is_hovered(ui, rect_grown(box, ROW_GAP / 2.0))
                                  : ui_has_focus(ui, id);
}

/* For a table that is too long to have each row's help beneath it. */
static void scrolling_rows(App *app, Card *card, Tuning tuning, double help_height) {
    Ui *ui = &app->ui;
    size_t count = tuning.table->count, *first = &app->game.tools.first_parameter;
    size_t shown =
        (size_t)clamp(floor((card->rest.height - help_height - GAP) / ROW), 1, (double)count);
    Rect area = rect_cut_top(&card->rest, (double)shown * ROW, 0);
    scroll_rows(ui, area, first, shown, count);
    const char *help = shown < count ? _("Point at one to read about it. Scroll for more.")
                                     : _("Point at one to read about it.");
    for (size_t i = *first; i < *first + shown; i++) {
        const Parameter *row = &tuning.table->rows[i];
        if (parameter_row(app, tuning, row, rect_cut_top(&area, SLIDER_HEIGHT, ROW_GAP)))
            help = translate_scene_text(row->help);
    }
    ui_box(ui, rect_cut_top(&card->rest, 1, GAP - 1), COLOUR_BORDER, 0);
    ui_text(ui, card_row(card, help_height), help, HELP);
}

void tuning_rows(App *app, Card *card, Rect heading) {
    Ui *ui = &app->ui;
    const ViewFrame *frame = &app->host.frame;
    Tuning tuning = scene_tuning(app->host.scene, frame->game->state);
    const Parameter *rows = tuning.table->rows, *end = rows + tuning.table->count;
    double whole = 0, tallest_help = 2 * ui_measure(ui, "", HELP, 0).height;
    bool is_tuned = false;
    for (const Parameter *row = rows; row < end; row++) {
        double help =
            ui_measure(ui, translate_scene_text(row->help), HELP, card->rest.width).height;
        whole += SLIDER_HEIGHT + help + GAP;
        tallest_help = fmax(tallest_help, help);
        is_tuned |= tuning_differs(tuning, row);
    }
    if (!frame->owns_room)
        ui_label(ui, rect_cut_right(&heading, 130, 0), _("Set by the owner"),
                 (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true});
    else if (button(ui, rect_cut_right(&heading, RESET_WIDTH, 0),
                    (Button){"reset all", _("Reset all"), .dimmed = !is_tuned}))
        session_command(&app->session, &(Message){MSG_TUNE, .tune = {"", 0}});

    if (whole > card->rest.height) {
        scrolling_rows(app, card, tuning, tallest_help);
        return;
    }
    for (const Parameter *row = rows; row < end; row++) {
        parameter_row(app, tuning, row, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0));
        card_row(card, ui_text(ui, card->rest, translate_scene_text(row->help), HELP));
    }
}
