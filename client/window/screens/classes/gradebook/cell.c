#include "client/window/screens/classes/gradebook/cell.h"

#include "client/core/classes/gradebook.h"
#include "client/window/screens/classes/shared/assignment_chooser.h"
#include "client/window/screens/classes/shared/page_text.h"

#include <time.h>

#define BEST_CELL 0xD7EDD8FFU
#define SOLVED_CELL 0xEEF7EAFFU
#define MISSING_CELL 0xFBE9E4FFU

enum { SIDE = 5, CORNER = 6, LINE_HEIGHT = 16 };

/* The cell's three lines, of which the last two may be empty. Whatever its colour says, its words
 * say too. */
typedef struct {
    Icon icon;
    uint32_t colour, background;
    char result[64], effort[64], remarks[64];
} CellText;

static void describe_win(const Mark *mark, const Assignment *assignment, CellText *text) {
    bool has_unit = assignment->unit != UNIT_NONE,
         is_compared = has_unit && assignment->has_best_cost,
         is_best = is_compared && mark->cost <= assignment->best_cost;
    *text = (CellText){ICON_CHECK, COLOUR_GOOD,
                       .background = is_best || !is_compared ? BEST_CELL : SOLVED_CELL};
    if (is_best)
        snprintf(text->result, sizeof text->result, _("%u (best)"), mark->cost);
    else if (is_compared)
        snprintf(text->result, sizeof text->result, _("%u (best %u)"), mark->cost,
                 assignment->best_cost);
    else
        snprintf(text->result, sizeof text->result, "%.60s",
                 has_unit ? cost_text(assignment->unit, mark->cost).text : _("Solved"));
}

static CellText describe(const Mark *mark, const Assignment *assignment, int64_t now) {
    CellText text = {.colour = COLOUR_DIM, .background = WHITE};
    if (mark->is_solved) {
        describe_win(mark, assignment, &text);
    } else if (gradebook_is_missing(mark, assignment, now)) {
        text = (CellText){ICON_CLOSE, COLOUR_BAD, .background = MISSING_CELL};
        bool has_taken_part = assignment->stage == STAGE_OVER && mark->attempts > 0;
        snprintf(text.result, sizeof text.result, "%s",
                 has_taken_part ? _("Not solved") : _("Missing"));
    } else {
        if (mark->attempts > 0) text.colour = COLOUR_TEXT;
        snprintf(text.result, sizeof text.result, "%s",
                 mark->attempts > 0 ? _("Not solved") : _("Not started"));
    }
    /* The time is rounded up, as on the pupil's end card. */
    uint32_t seconds = (uint32_t)ceil((double)mark->ticks / TICKS_PER_SECOND);
    if (mark->attempts > 0)
        snprintf(text.effort, sizeof text.effort, "%.40s · %s",
                 FORMAT(ngettext("%u try", "%u tries", mark->attempts), mark->attempts),
                 clock_text(seconds).text);
    bool is_late = mark_is_late(mark, assignment->due);
    snprintf(text.remarks, sizeof text.remarks, "%s%s%s", is_late ? _("Late") : "",
             is_late && mark->is_assisted ? " · " : "", mark->is_assisted ? _("Helped") : "");
    return text;
}

static void draw(Ui *ui, Rect box, const CellText *text) {
    ui_box(ui, rect_grown(box, -1), text->background, CORNER);
    double lines = 1 + (text->effort[0] != 0) + (text->remarks[0] != 0);
    Rect rest = rect_centred(box, box.width - 2 * SIDE, lines * LINE_HEIGHT + 2),
         first = rect_cut_top(&rest, LINE_HEIGHT + 2, 0);
    icon_label(ui, &first, text->icon, text->result,
               (TextStyle){TEXT_SMALL, text->colour, .bold = text->icon != ICON_NONE});
    if (text->effort[0])
        ui_label(ui, rect_cut_top(&rest, LINE_HEIGHT, 0), text->effort, dim_style(TEXT_TINY, 1));
    if (text->remarks[0]) ui_label(ui, rest, text->remarks, bold_style(TEXT_TINY, COLOUR_TEXT));
}

bool mark_cell(ScreenContext *ctx, Rect box, const char *id, const Pupil *pupil,
               const Assignment *assignment) {
    Ui *ui = ctx->ui;
    const Client *client = &ctx->session->client;
    Mark mark = client_class_mark(&client->class_state, pupil->id, assignment->id);
    CellText text = describe(&mark, assignment, time(NULL) + client->server_info.clock_lead_s);
    draw(ui, box, &text);
    if (mark.attempts > 0 && ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH)
        ui_shape(ui, (Shape2d){rect_grown(box, -1), COLOUR_ACCENT, CORNER, .outline = 2});
    const char *spoken = FORMAT("%s, %s: %s. %s %s", pupil->name, assignment_label(assignment).text,
                                text.result, text.effort, text.remarks);
    return control_is_pressed(
        ui, (Widget){WIDGET_BUTTON, box, id, spoken, .is_dimmed = mark.attempts == 0});
}
