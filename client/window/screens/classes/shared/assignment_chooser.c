#include "client/window/screens/classes/shared/assignment_chooser.h"

#include "client/core/classes/due_date.h"
#include "common/base/utf8.h"

#include <string.h>
#include <strings.h>

enum { WIDTH = 480, ROW_HEIGHT = 64, SIDE = 12, MAX_WITHOUT_SEARCH = 12 };

AssignmentLabel assignment_label(const Assignment *assignment) {
    AssignmentLabel label;
    snprintf(label.text, sizeof label.text, "%u. %s", assignment->id,
             translate_scene_text(assignment->title));
    return label;
}

AssignmentLabel assignment_note(const Assignment *assignment) {
    AssignmentLabel note;
    const char *text = assignment->is_withdrawn              ? _("Withdrawn")
                       : assignment->stage == STAGE_PLANNED  ? _("Round, not started")
                       : assignment->stage == STAGE_RUNNING  ? _("Round, running now")
                       : assignment->stage != STAGE_HOMEWORK ? _("Past round")
                       : assignment->due ? FORMAT(_("Due %s"), date_text(assignment->due).text)
                                         : _("Homework");
    text_copy(note.text, sizeof note.text, text);
    return note;
}

static bool contains(const char *text, const char *wanted) {
    size_t size = strlen(wanted);
    while (*text && strncasecmp(text, wanted, size) != 0) text++;
    return *text != 0;
}

static bool row(Ui *ui, Rect box, uint32_t id, const char *title, const char *note,
                bool is_chosen) {
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    ui_box(ui, box,
           is_chosen    ? COLOUR_CHOSEN
           : is_hovered ? COLOUR_BUTTON_HOVER
                        : COLOUR_BUTTON,
           CORNER_RADIUS);
    Rect text = rect_centred(box, box.width - 2 * SIDE, box.height - GAP);
    if (is_chosen) icon_draw(ui, ICON_CHECK, rect_cut_right(&text, 20, GAP), COLOUR_ACCENT);
    TextStyle style = bold_style(TEXT_BODY, COLOUR_TEXT), small = dim_style(TEXT_SMALL, 1);
    if (ui_measure(ui, title, style, 0).width > text.width)
        style.size = TEXT_SMALL, style.lines = 2;
    double height = ui_measure(ui, title, style, text.width).height +
                    (note[0] ? ui_measure(ui, note, small, text.width).height : 0);
    text.y += (text.height - height) / 2;
    text.y += ui_text(ui, text, title, style);
    ui_text(ui, text, note, small);
    return control_is_pressed(
        ui, (Widget){WIDGET_BUTTON, box, FORMAT("assignment %u", id), .is_on = is_chosen});
}

static bool rows(const char *search, ScreenContext *ctx, Card *card, AssignmentChooserDef def,
                 uint32_t *chosen) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    bool has_chosen = def.none && row(ui, card_row(card, ROW_HEIGHT), 0, def.none, "", !*chosen),
         is_empty = !def.none;
    if (has_chosen) *chosen = 0;
    for (size_t i = state->assignments.count; i-- > 0;) {
        const Assignment *assignment = &state->assignments.items[i];
        if ((def.offers && !def.offers(state, assignment)) ||
            (search[0] && !contains(assignment_label(assignment).text, search)))
            continue;
        is_empty = false;
        Rect box = card_row(card, ROW_HEIGHT);
        if (!scroll_is_near_view(ui, box) ||
            !row(ui, box, assignment->id, assignment_label(assignment).text,
                 assignment_note(assignment).text, assignment->id == *chosen))
            continue;
        *chosen = assignment->id;
        has_chosen = true;
    }
    if (is_empty) card_text(ui, card, _("There is nothing to choose."), dim_style(TEXT_BODY, 3));
    return has_chosen;
}

bool assignment_chooser_show(AssignmentChooser *chooser, ScreenContext *ctx,
                             AssignmentChooserDef def, uint32_t *chosen) {
    if (!chooser->is_open) return false;
    Ui *ui = ctx->ui;
    bool is_long = ctx->session->client.class_state.assignments.count > MAX_WITHOUT_SEARCH;
    Card card = dialog_begin(
        ui, (DialogDef){def.title, WIDTH, .has_fixed_rows = true, .keeps_its_top = is_long});
    if (is_long)
        field_edit(ui, card_row(&card, CONTROL_HEIGHT), &chooser->search,
                   (TextFieldDef){"find assignment", _("Search"), .max_bytes = MAX_TITLE});
    card_scroll_begin(ui, &card);
    bool has_chosen = rows(chooser->search.text, ctx, &card, def, chosen);
    if (dialog_end(ui, &card) || has_chosen) *chooser = (AssignmentChooser){0};
    return has_chosen;
}
