#include "client/window/screens/classes/live/help_pupil_dialog.h"

#include "client/window/screens/classes/live/tile.h"
#include "client/window/screens/classes/shared/assignment_chooser.h"
#include "client/window/screens/classes/shared/page_text.h"
#include "client/window/screens/shared/menu.h"

enum { WIDTH = 480, BOARD_HEIGHT = 120, SMALL_BOARD_HEIGHT = 84 };

typedef enum { ACTION_WATCH, ACTION_SHOW, ACTION_REPLAY, ACTION_LOWER_HAND, ACTION_NAME } Action;

static const LivePupil *find_row(const LivePupils *live, uint32_t pupil) {
    for (size_t i = 0; i < live->count; i++)
        if (live->items[i].pupil == pupil) return &live->items[i];
    return NULL;
}

static void watch(HelpPupilDialog *dialog, ScreenContext *ctx, uint32_t assignment) {
    session_join_room(ctx->session, &(JoinDef){.assignment = assignment, .pupil = dialog->pupil});
    *dialog = (HelpPupilDialog){0};
}

static void send_request(HelpPupilDialog *dialog, ScreenContext *ctx, const Message *action,
                         uint32_t assignment_to_watch) {
    if (dialog->request) return;
    session_set_error(ctx->session, NULL);
    dialog->request = session_class_request(ctx->session, action);
    dialog->assignment_to_watch = assignment_to_watch;
}

static void take_reply(HelpPupilDialog *dialog, ScreenContext *ctx) {
    const ClassReply *reply = session_class_reply(ctx->session, dialog->request);
    if (!reply) return;
    dialog->request = 0;
    if (reply->error.reason[0]) return;
    if (dialog->assignment_to_watch)
        watch(dialog, ctx, dialog->assignment_to_watch);
    else
        overlays_toast(ctx->overlays, _("Hint sent"));
    *dialog = (HelpPupilDialog){0};
}

static void about_rows(const HelpPupilDialog *dialog, ScreenContext *ctx, AssignmentScenes *scenes,
                       Card *card, const LivePupil *pupil) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    const Assignment *assignment = assignment_list_find(&state->assignments, pupil->assignment);
    if (dialog->shows_real_name)
        menu_notice(ui, card,
                    FORMAT(_("This is %s."), pupil_list_find(&state->pupils, pupil->pupil)->name),
                    COLOUR_ACCENT);
    if (assignment)
        card_text(ui, card, assignment_label(assignment).text, dim_style(TEXT_SMALL, MAX_LINES));
    if (pupil->view_size > 0 && !ui_is_low(ui))
        live_board_draw(ctx, scenes,
                        card_row(card, ui_is_narrow(ui) ? SMALL_BOARD_HEIGHT : BOARD_HEIGHT),
                        pupil);
    Buffer text = {0};
    live_pupil_describe(state, pupil, &text);
    card_text(ui, card, buffer_text(&text), plain_style(TEXT_SMALL, MAX_LINES));
    buffer_free(&text);
    card_row(card, 0);
}

static void hint_rows(HelpPupilDialog *dialog, ScreenContext *ctx, Card *card,
                      const LivePupil *pupil) {
    Ui *ui = ctx->ui;
    const Assignment *assignment =
        assignment_list_find(&ctx->session->client.class_state.assignments, pupil->assignment);
    Message hint = {MSG_SEND_HINT, .send_hint = {.pupil = pupil->pupil}};
    if (assignment && assignment->is_turn_based && assignment->has_best_cost &&
        pupil->status != STATUS_WON &&
        button(ui, card_row(card, CONTROL_HEIGHT),
               (Button){"hint best move", _("Send the best next move"), true, .icon = ICON_HINT}))
        send_request(dialog, ctx, &hint, 0);
    Rect row = card_row(card, CONTROL_HEIGHT), end = rect_cut_right(&row, CONTROL_HEIGHT, GAP);
    bool sends = field_edit(ui, row, &dialog->hint,
                            (TextFieldDef){"hint text", _("Write a hint"), .max_bytes = MAX_CHAT});
    sends |= button(
        ui, end,
        (Button){"send hint", _("Send"), true, .icon = ICON_FORWARD, .look = LOOK_BARE_ICON});
    hint.send_hint.text = bytes_of_text(dialog->hint.text);
    if (sends && dialog->hint.text[0])
        send_request(dialog, ctx, &hint, 0);
    else if (sends)
        ui_focus(ui, "hint text");
    card_text(ui, card, _("A hint counts as help in the marks."), dim_style(TEXT_SMALL, 2));
    card_row(card, 0);
}

static void act(HelpPupilDialog *dialog, ScreenContext *ctx, const LivePupil *pupil,
                Action action) {
    uint32_t id = pupil->pupil, assignment = pupil->assignment;
    if (action == ACTION_WATCH) watch(dialog, ctx, assignment);
    if (action == ACTION_SHOW)
        send_request(dialog, ctx, &(Message){MSG_SHOW_WORK, .show_work = {id, assignment, false}},
                     assignment);
    if (action == ACTION_REPLAY) session_open_class_replay(ctx->session, id, assignment);
    if (action == ACTION_LOWER_HAND)
        session_class_request(ctx->session, &(Message){MSG_RAISE_HAND, .raise_hand = {id, false}});
    if (action == ACTION_REPLAY || action == ACTION_LOWER_HAND) *dialog = (HelpPupilDialog){0};
    if (action == ACTION_NAME) dialog->shows_real_name ^= true;
}

static void action_rows(HelpPupilDialog *dialog, ScreenContext *ctx, Card *card,
                        const LivePupil *pupil) {
    const struct {
        bool is_offered;
        Button button;
    } all[] = {
        [ACTION_WATCH] = {live_pupil_has_begun(pupil),
                          {"watch pupil", _("Watch"), .icon = ICON_EYE}},
        [ACTION_SHOW] = {live_pupil_has_begun(pupil),
                         {"show pupil", _("Show to class"), .icon = ICON_PEOPLE}},
        [ACTION_REPLAY] = {pupil->attempts > 0, {"pupil replay", _("Replay"), .icon = ICON_PLAY}},
        [ACTION_LOWER_HAND] = {pupil->has_raised_hand,
                               {"lower hand", _("Lower hand"), .icon = ICON_DOWN}},
        [ACTION_NAME] = {!ctx->session->client.class_state.status.settings.real_names,
                         {"real name", _("Who is this?"), .is_chosen = dialog->shows_real_name}},
    };
    Button buttons[COUNT_OF(all)];
    Action actions[COUNT_OF(all)];
    size_t count = 0;
    for (Action action = 0; action < COUNT_OF(all); action++) {
        if (!all[action].is_offered) continue;
        actions[count] = action;
        buttons[count++] = all[action].button;
    }
    int pressed = count > 0 ? card_buttons(ctx->ui, card, buttons, count) : -1;
    if (pressed >= 0) act(dialog, ctx, pupil, actions[pressed]);
}

void help_pupil_dialog_show(HelpPupilDialog *dialog, ScreenContext *ctx, AssignmentScenes *scenes) {
    const ClientClass *state = &ctx->session->client.class_state;
    take_reply(dialog, ctx);
    const LivePupil *pupil = find_row(&state->live, dialog->pupil);
    if (!pupil || !pupil_list_find(&state->pupils, dialog->pupil)) {
        *dialog = (HelpPupilDialog){0};
        return;
    }
    Nickname name = projected_name(state, pupil->pupil);
    /* A new id scrolls the dialog back to its top, where an error or the real name appears. */
    const char *id =
        FORMAT("pupil %d %d", dialog->shows_real_name, session_has_error(ctx->session));
    Card card = dialog_begin(ctx->ui, (DialogDef){name.text, WIDTH, .id = id});
    menu_error(ctx, &card);
    about_rows(dialog, ctx, scenes, &card, pupil);
    if (pupil->presence == PRESENCE_PLAYING || dialog->hint.text[0])
        hint_rows(dialog, ctx, &card, pupil);
    action_rows(dialog, ctx, &card, pupil);
    if (dialog_end(ctx->ui, &card)) *dialog = (HelpPupilDialog){0};
}
