#include "client/window/screens/classes/live/rounds.h"

#include "client/window/screens/classes/shared/page_text.h"
#include "client/window/session/class_session.h"

enum { WIDTH = 420, MIN_SECONDS = 30 };

static bool is_planned(const ClientClass *state, const Assignment *assignment) {
    (void)state;
    return assignment->stage == STAGE_PLANNED && !assignment->is_withdrawn;
}

const Assignment *rounds_next(const ClientClass *state) {
    const Assignment *latest = assignment_list_find(&state->assignments, state->status.round),
                     *first = NULL;
    for (size_t i = 0; i < state->assignments.count; i++) {
        const Assignment *assignment = &state->assignments.items[i];
        if (!is_planned(state, assignment)) continue;
        if (latest && assignment->lesson == latest->lesson) return assignment;
        if (!first) first = assignment;
    }
    return first;
}

RoundPlace round_place(const ClientClass *state, const Assignment *round) {
    RoundPlace place = {0};
    for (size_t i = 0; i < state->assignments.count; i++) {
        const Assignment *other = &state->assignments.items[i];
        if (other->lesson != round->lesson || (other->is_withdrawn && other != round)) continue;
        place.count++;
        place.planned += other->stage == STAGE_PLANNED;
        if (other == round) place.number = place.count;
    }
    return place;
}

/* The longer a round is, the larger are the steps. */
static uint32_t step_above(uint32_t seconds) {
    return seconds < 3 * 60 ? MIN_SECONDS : seconds < 15 * 60 ? 60 : 5 * 60;
}

static uint32_t time_row(Ui *ui, Card *card, uint32_t seconds) {
    Rect row = card_row(card, CONTROL_HEIGHT);
    Button less = {"less time", _("Less time"), .dimmed = seconds <= MIN_SECONDS,
                   .icon = ICON_MINUS, .look = LOOK_BARE_ICON},
           more = {"more time", _("More time"), .dimmed = seconds >= MAX_ROUND_SECONDS,
                   .icon = ICON_PLUS, .look = LOOK_BARE_ICON};
    ui_box(ui, row, COLOUR_BUTTON, CONTROL_HEIGHT / 2.0);
    bool shortens = button(ui, rect_cut_left(&row, CONTROL_HEIGHT, 0), less) && !less.dimmed,
         lengthens = button(ui, rect_cut_right(&row, CONTROL_HEIGHT, 0), more) && !more.dimmed;
    ui->section = SECTION_NEWS;
    ui_label(ui, row, duration_text(seconds * TICKS_PER_SECOND).text,
             bold_centred(TEXT_BODY, COLOUR_TEXT));
    ui->section = SECTION_OTHER;
    if (shortens) return (seconds - 1) / step_above(seconds - 1) * step_above(seconds - 1);
    return lengthens ? (seconds / step_above(seconds) + 1) * step_above(seconds) : seconds;
}

void round_dialog_show(RoundDialog *dialog, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    const Assignment *round = assignment_list_find(&state->assignments, dialog->round);
    if (!round || !is_planned(state, round)) {
        *dialog = (RoundDialog){0};
        return;
    }
    if (dialog->chooser.is_open) {
        AssignmentChooserDef def = {_("Choose a round"), .offers = is_planned};
        if (assignment_chooser_show(&dialog->chooser, ctx, def, &dialog->round))
            dialog->seconds = 0;
        return;
    }
    RoundPlace place = round_place(state, round);
    Card card = dialog_begin(
        ui, (DialogDef){FORMAT(_("Round %u of %u"), place.number, place.count), .width = WIDTH});
    card_text(ui, &card, translate_scene_text(round->title), plain_style(TEXT_BODY, MAX_LINES));
    card_row(&card, 0);
    dialog->seconds = time_row(ui, &card, dialog->seconds ? dialog->seconds : round->seconds);
    card_row(&card, 0);
    const Button buttons[] = {{"start round", _("Start"), true, .icon = ICON_PLAY},
                              {.id = "other round", _("Another round")}};
    int pressed = card_buttons(ui, &card, buttons, COUNT_OF(buttons));
    dialog->chooser.is_open = pressed == 1;
    if (pressed == 0)
        session_class_request(
            ctx->session, &(Message){MSG_START_ROUND, .start_round = {round->id, dialog->seconds}});
    if (dialog_end(ui, &card) || pressed == 0) *dialog = (RoundDialog){0};
}
