#include "client/window/screens/classes/teacher/settings_page.h"

#include "client/window/session/class_session.h"

enum { WIDTH = 640 };

static SwitchChange switch_row(Ui *ui, Card *card, const char *id, const char *label, bool is_on) {
    if (!checkbox(ui, rect_cut_top(&card->rest, CONTROL_HEIGHT, 0), id, label, &is_on))
        return SWITCH_SAME;
    ui->is_unsettled = true; /* It shows the server's value until the server has changed that. */
    return is_on ? SWITCH_ON : SWITCH_OFF;
}

static void switch_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    ClassSettings now = ctx->session->client.class_state.status.settings;
    section_heading(ui, card, _("What pupils may do"));
    SwitchChange chat =
        switch_row(ui, card, "allow chat", _("Chat with the whole class"), now.chat);
    SwitchChange hints = switch_row(ui, card, "allow hints", _("Use hints and the map"), now.hints);
    SwitchChange undo = switch_row(ui, card, "allow undo", _("Undo their moves"), now.undo);
    SwitchChange real_names =
        switch_row(ui, card, "real names", _("See real names, not nicknames"), now.real_names);
    SwitchChange joining =
        switch_row(ui, card, "allow joining", _("Ask to join with the class's code"), now.joining);
    if (chat || hints || undo || real_names || joining)
        session_class_request(
            ctx->session, &(Message){MSG_CONFIGURE_CLASS,
                                     .configure_class = {chat, hints, undo, real_names, joining}});
    card_row(card, 0);
}

/* Returns the dialog that was asked for. */
static ClassDialog button_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    ClassDialog wanted = CLASS_DIALOG_NONE;
    section_heading(ui, card, _("Your teacher's code"));
    card_text(ui, card,
              _("Write it down. It opens this class on any other device, and it is the only way "
                "back in if you lose this one."),
              dim_style(TEXT_SMALL, MAX_LINES));
    const Button code[] = {{"show teacher code", _("Show the code"), .icon = ICON_EYE},
                           {"new teacher code", _("New teacher's code"), .icon = ICON_RESTART},
                           {"sign out", .label = _("Sign out")}};
    static const ClassDialog code_dialogs[] = {
        CLASS_DIALOG_TEACHER_CODE, CLASS_DIALOG_NEW_TEACHER_CODE, CLASS_DIALOG_SIGN_OUT};
    /* Signing out would protect nothing on the computer that holds the database. */
    int pressed = card_buttons(ui, card, code, ctx->session->kind == SESSION_GUEST ? 3 : 2);
    if (pressed >= 0) wanted = code_dialogs[pressed];

    card_row(card, 0);
    section_heading(ui, card, _("The class"));
    const Button whole[] = {{"rename class", .label = _("Rename the class")},
                            {"new class code", .label = _("New class code")},
                            {"delete class", .label = _("Delete the class")}};
    static const ClassDialog dialogs[] = {CLASS_DIALOG_RENAME, CLASS_DIALOG_NEW_CLASS_CODE,
                                          CLASS_DIALOG_DELETE};
    pressed = card_buttons(ui, card, whole, COUNT_OF(whole));
    return pressed >= 0 ? dialogs[pressed] : wanted;
}

/* Each dialog returns true when it closes. */

static bool teacher_code_dialog(ClassSettingsPage *page, ScreenContext *ctx) {
    Card card = dialog_begin(ctx->ui, (DialogDef){_("Your teacher's code"), .width = DIALOG_WIDTH});
    card_text(ctx->ui, &card,
              _("Keep it from your pupils. Anyone who has it is a teacher of this class."),
              plain_style(TEXT_BODY, MAX_LINES));
    code_rows(ctx, &card, &ctx->session->client.class_state.status.your_code,
              &page->is_code_copied);
    return dialog_end(ctx->ui, &card);
}

static bool new_teacher_code_dialog(ClassSettingsPage *page, ScreenContext *ctx) {
    Answer answer = confirmation_dialog(
        ctx->ui, (Question){_("Replace the teacher's code?"),
                            _("The old code stops working, and every other teacher's device is "
                              "signed out."),
                            _("Replace it")});
    if (answer == ANSWER_YES)
        page->new_code_request =
            request_once(ctx, &(Message){MSG_REPLACE_CODE, .replace_code.kind = CODE_TEACHER});
    return answer != ANSWER_NONE;
}

static bool sign_out_dialog(ScreenContext *ctx) {
    Answer answer = confirmation_dialog(
        ctx->ui, (Question){_("Sign out?"),
                            _("This device will forget the class. To come back you will need your "
                              "teacher's code, so write that down first."),
                            _("Sign out")});
    if (answer == ANSWER_YES) session_sign_out(ctx->session);
    return answer != ANSWER_NONE;
}

static bool new_class_code_dialog(ScreenContext *ctx) {
    return confirm_request(ctx,
                           (Question){_("Replace the class's code?"),
                                      _("The old code and link stop working, and anyone who is "
                                        "waiting is turned away. Your pupils stay in the class."),
                                      _("Replace it")},
                           &(Message){MSG_REPLACE_CODE, .replace_code.kind = CODE_CLASS});
}

static bool delete_dialog(ScreenContext *ctx) {
    return confirm_request(
        ctx,
        (Question){FORMAT(_("Delete %s?"), ctx->session->client.class_state.status.name),
                   _("All its pupils, lessons, marks and replays are deleted for good."),
                   _("Delete the class")},
        &(Message){.type = MSG_DELETE_CLASS});
}

static bool show_dialog(ClassSettingsPage *page, ScreenContext *ctx) {
    switch (page->dialog) {
    case CLASS_DIALOG_RENAME:
        return rename_dialog_show(&page->rename, ctx, 0);
    case CLASS_DIALOG_TEACHER_CODE:
        return teacher_code_dialog(page, ctx);
    case CLASS_DIALOG_NEW_TEACHER_CODE:
        return new_teacher_code_dialog(page, ctx);
    case CLASS_DIALOG_SIGN_OUT:
        return sign_out_dialog(ctx);
    case CLASS_DIALOG_NEW_CLASS_CODE:
        return new_class_code_dialog(ctx);
    case CLASS_DIALOG_DELETE:
        return delete_dialog(ctx);
    default:
        return false;
    }
}

void class_settings_page_show(ClassSettingsPage *page, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    Card card = scrolling_rows_begin(ui, "class settings", column_of(area, WIDTH));
    switch_rows(ctx, &card);
    ClassDialog wanted = button_rows(ctx, &card);
    scrolling_rows_end(ui, &card);
    if (wanted) {
        page->dialog = wanted;
        page->is_code_copied = false;
        session_set_error(ctx->session, NULL);
        ui_focus(ui, NULL);
    }
    if (wanted == CLASS_DIALOG_RENAME)
        rename_dialog_open(&page->rename, ctx, ctx->session->client.class_state.status.name);
    /* The new code is not shown unasked, since the window may be on a projector. */
    if (request_has_succeeded(ctx, &page->new_code_request))
        overlays_toast(ctx->overlays, _("The code is replaced. Write down the new one."));
    if (show_dialog(page, ctx)) page->dialog = CLASS_DIALOG_NONE;
}
