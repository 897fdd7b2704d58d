#include "client/window/screens/classes/teacher/pupil_dialog.h"

#include "client/window/session/class_session.h"
#include "common/classes/nickname.h"

enum { ROW_HEIGHT = 64 };

static const PupilList *all_pupils(const ScreenContext *ctx) {
    return &ctx->session->client.class_state.pupils;
}

static void turn_to(PupilDialog *dialog, ScreenContext *ctx, PupilDialogPage page) {
    dialog->page = page;
    dialog->is_code_copied = false;
    /* Someone who uses the keyboard keeps their place in a long roster. */
    bool returns = page == PUPIL_CLOSED && !ctx->ui->pointer_moved_last;
    ui_focus(ctx->ui, returns ? FORMAT("pupil %u", dialog->pupil) : NULL);
    if (page == PUPIL_RENAME)
        rename_dialog_open(&dialog->rename, ctx,
                           pupil_list_find(all_pupils(ctx), dialog->pupil)->name);
}

void pupil_dialog_open(PupilDialog *dialog, ScreenContext *ctx, uint32_t pupil, uint32_t namesake) {
    *dialog = (PupilDialog){.pupil = pupil, .same_as = namesake};
    session_set_error(ctx->session, NULL);
    turn_to(dialog, ctx, PUPIL_CHOICES);
}

void answer_waiting_pupil(ScreenContext *ctx, uint32_t pupil, bool lets_in) {
    session_set_error(ctx->session, NULL);
    session_class_request(ctx->session,
                          lets_in ? &(Message){MSG_APPROVE, .approve.pupil = pupil}
                                  : &(Message){MSG_REMOVE_PUPIL, .remove_pupil = {pupil}});
}

/* Each of these shows one page, and returns the page that is to be shown next. */

static bool is_pressed(Ui *ui, Card *card, Button spec) {
    return button(ui, card_row(card, CONTROL_HEIGHT), spec);
}

/* ---- A pupil who is waiting ---- */

static void approve_as_same(const PupilDialog *dialog, ScreenContext *ctx) {
    session_class_request(ctx->session,
                          &(Message){MSG_APPROVE, .approve = {dialog->pupil, dialog->same_as}});
}

static PupilDialogPage waiting_choices(PupilDialog *dialog, ScreenContext *ctx,
                                       const Pupil *pupil) {
    Ui *ui = ctx->ui;
    PupilDialogPage next = PUPIL_CHOICES;
    bool has_namesake = pupil_list_find(all_pupils(ctx), dialog->same_as) != NULL;
    Card card = dialog_begin(ui, (DialogDef){pupil->name, .width = DIALOG_WIDTH});
    card_text(ui, &card,
              has_namesake ? _("A pupil in the class has this name. If this is that pupil, they "
                               "carry on with their own work.")
                           : _("They have asked to join the class."),
              plain_style(TEXT_BODY, MAX_LINES));
    card_row(&card, 0);
    if (has_namesake &&
        is_pressed(ui, &card, (Button){"same pupil", _("It is the same pupil"), .primary = true})) {
        approve_as_same(dialog, ctx);
        next = PUPIL_CLOSED;
    }
    bool lets_in = is_pressed(
        ui, &card, (Button){"approve", _("Let in as a new pupil"), .primary = !has_namesake});
    if (pupil_list_count(all_pupils(ctx), false) > 0 &&
        is_pressed(ui, &card, (Button){"same as", .label = _("Same as a pupil in the class…")}))
        next = PUPIL_SAME_AS;
    const Button others[] = {{"rename", .label = _("Rename")},
                             {"turn away", .label = _("Turn away")}};
    int pressed = card_buttons(ui, &card, others, COUNT_OF(others));
    if (pressed == 0) next = PUPIL_RENAME;
    if (lets_in || pressed == 1) answer_waiting_pupil(ctx, pupil->id, lets_in);
    return dialog_end(ui, &card) || lets_in || pressed == 1 ? PUPIL_CLOSED : next;
}

static PupilDialogPage same_as_list(PupilDialog *dialog, ScreenContext *ctx, const Pupil *pupil) {
    Ui *ui = ctx->ui;
    PupilDialogPage next = PUPIL_SAME_AS;
    Card card = dialog_begin(
        ui, (DialogDef){FORMAT(_("Which pupil is %s?"), pupil->name), .width = DIALOG_WIDTH});
    for (size_t i = 0; i < all_pupils(ctx)->count; i++) {
        const Pupil *other = &all_pupils(ctx)->items[i];
        if (other->is_waiting) continue;
        Rect box = rect_cut_top(&card.rest, ROW_HEIGHT, GAP / 2.0);
        if (!scroll_is_near_view(ui, box) ||
            !list_row(ui, box,
                      (ListRow){FORMAT("same as %u", other->id), other->name,
                                .details = nickname_translate(other->nickname).text},
                      NULL))
            continue;
        dialog->same_as = other->id;
        next = PUPIL_CONFIRM_SAME_AS;
    }
    return dialog_end(ui, &card) ? PUPIL_CLOSED : next;
}

/* A slip in a long list would give one pupil another's work, so this asks first. */
static PupilDialogPage confirm_same_as(PupilDialog *dialog, ScreenContext *ctx) {
    const Pupil *other = pupil_list_find(all_pupils(ctx), dialog->same_as);
    if (!other) return PUPIL_CLOSED;
    Answer answer = confirmation_dialog(
        ctx->ui, (Question){FORMAT(_("Let them in as %s?"), other->name),
                            _("They carry on with that pupil's work and marks."), _("Let in")});
    if (answer == ANSWER_YES) approve_as_same(dialog, ctx);
    return answer == ANSWER_NONE ? PUPIL_CONFIRM_SAME_AS : PUPIL_CLOSED;
}

/* ---- A pupil who is in the class ---- */

static PupilDialogPage approved_choices(ScreenContext *ctx, const Pupil *pupil) {
    static const PupilDialogPage pages[] = {PUPIL_CODE, PUPIL_NEW_CODE, PUPIL_RENAME, PUPIL_REMOVE};
    const Button choices[] = {{"show code", _("Show their code"), .icon = ICON_EYE},
                              {"new code", _("Give them a new code"), .icon = ICON_RESTART},
                              {"rename", .label = _("Rename")},
                              {"remove", .label = _("Remove from the class")}};
    Ui *ui = ctx->ui;
    PupilDialogPage next = PUPIL_CHOICES;
    Card card = dialog_begin(ui, (DialogDef){pupil->name, .width = DIALOG_WIDTH});
    card_text(ui, &card, FORMAT(_("Nickname: %s"), nickname_translate(pupil->nickname).text),
              dim_style(TEXT_BODY, MAX_LINES));
    card_row(&card, 0);
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (is_pressed(ui, &card, choices[i])) next = pages[i];
    return dialog_end(ui, &card) ? PUPIL_CLOSED : next;
}

static PupilDialogPage personal_code(PupilDialog *dialog, ScreenContext *ctx, const Pupil *pupil) {
    Card card = dialog_begin(ctx->ui, (DialogDef){pupil->name, DIALOG_WIDTH, .id = "pupil's code"});
    card_text(ctx->ui, &card, _("This code signs them in on any device. Show it only to them."),
              plain_style(TEXT_BODY, MAX_LINES));
    code_rows(ctx, &card, &pupil->code, &dialog->is_code_copied);
    return dialog_end(ctx->ui, &card) ? PUPIL_CLOSED : PUPIL_CODE;
}

static PupilDialogPage confirm_new_code(PupilDialog *dialog, ScreenContext *ctx,
                                        const Pupil *pupil) {
    Answer answer = confirmation_dialog(
        ctx->ui, (Question){FORMAT(_("Give %s a new code?"), pupil->name),
                            _("Their old code and card stop working, and their devices are signed "
                              "out. Their marks stay."),
                            _("Replace it")});
    if (answer == ANSWER_YES)
        dialog->new_code_request = session_class_request(
            ctx->session, &(Message){MSG_REPLACE_CODE, .replace_code = {CODE_PUPIL, pupil->id}});
    return answer == ANSWER_NONE ? PUPIL_NEW_CODE : PUPIL_CLOSED;
}

static PupilDialogPage confirm_removal(ScreenContext *ctx, const Pupil *pupil) {
    Question question = {FORMAT(_("Remove %s?"), pupil->name),
                         _("Their marks, games and replays are deleted for good."), _("Remove")};
    return confirm_request(ctx, question, &(Message){MSG_REMOVE_PUPIL, .remove_pupil = {pupil->id}})
               ? PUPIL_CLOSED
               : PUPIL_REMOVE;
}

static PupilDialogPage show_page(PupilDialog *dialog, ScreenContext *ctx, const Pupil *pupil) {
    switch (dialog->page) {
    case PUPIL_CHOICES:
        return pupil->is_waiting ? waiting_choices(dialog, ctx, pupil)
                                 : approved_choices(ctx, pupil);
    case PUPIL_SAME_AS:
        return same_as_list(dialog, ctx, pupil);
    case PUPIL_CONFIRM_SAME_AS:
        return confirm_same_as(dialog, ctx);
    case PUPIL_RENAME:
        return rename_dialog_show(&dialog->rename, ctx, pupil->id) ? PUPIL_CLOSED : PUPIL_RENAME;
    case PUPIL_CODE:
        return personal_code(dialog, ctx, pupil);
    case PUPIL_NEW_CODE:
        return confirm_new_code(dialog, ctx, pupil);
    case PUPIL_REMOVE:
        return confirm_removal(ctx, pupil);
    default:
        return PUPIL_CLOSED;
    }
}

void pupil_dialog_show(PupilDialog *dialog, ScreenContext *ctx) {
    /* The new code is not shown unasked, since the window may be on a projector. */
    if (request_has_succeeded(ctx, &dialog->new_code_request))
        overlays_toast(ctx->overlays, _("The code is replaced. Give them the new one."));
    const Pupil *pupil = pupil_list_find(all_pupils(ctx), dialog->pupil);
    PupilDialogPage next = pupil ? show_page(dialog, ctx, pupil) : PUPIL_CLOSED;
    if (next != dialog->page) turn_to(dialog, ctx, next);
}
