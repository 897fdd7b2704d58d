#include "client/window/screens/shared/class_rows.h"

#include "client/window/session/class_session.h"

static const char *describe_role(const ListedClass *listed) {
    if (listed->role == CLASS_TEACHER) return _("You teach this class.");
    return listed->your_name;
}

void listed_class_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const ClassListing *listing = &ctx->session->client.class_listing;
    size_t count = ctx->session->classes.has_listing ? listing->count : 0;
    for (size_t i = 0; i < count && !menu_skip_rows(ui, card, i, count); i++) {
        const ListedClass *listed = &listing->items[i];
        Button open = {FORMAT("class %zu", i + 1), C_("class", "Open"), .primary = count == 1,
                       .spoken = FORMAT(_("Open the class %s"), listed->name)};
        RowText text = {listed->name, describe_role(listed),
                        listed->role == CLASS_WAITING ? _("Waiting for your teacher") : ""};
        if (button(ui, menu_row(ui, card, text, button_width(ui, open)), open))
            session_choose_class(ctx->session, listed);
    }
}

static TextFieldDef code_field_def(const char *label) {
    return (TextFieldDef){CLASS_CODE_ID, "XXX-XXXX", MAX_TYPED, .label = label};
}

bool class_code_field(Ui *ui, Card *card, const char *label, TextField *code) {
    return menu_field(ui, card, label, code, code_field_def(label));
}

void submit_class_code(ScreenContext *ctx, TextField *code) {
    session_enter_class(ctx->session, code->text);
    if (session_has_error(ctx->session))
        ui_focus(ctx->ui, CLASS_CODE_ID);
    else
        field_set(code, "");
}

void class_entry_rows(ScreenContext *ctx, Card *card, TextField *code) {
    Ui *ui = ctx->ui;
    if (!ctx->session->client.server_info.has_classes) return;
    listed_class_rows(ctx, card);
    const char *label = _("A code from your teacher");
    Button enter = {"enter class", _("Go in"), .primary = code->text[0] != 0};
    Rect row = menu_field_box(ui, card, label),
         box = rect_cut_right(&row, button_width(ui, enter), GAP);
    bool is_entered = field_edit(ui, row, code, code_field_def(label));
    if (button(ui, box, enter) || is_entered) submit_class_code(ctx, code);
}

WhoAnswer same_pupil_page(ScreenContext *ctx, const char *name) {
    Menu menu = menu_begin(ctx, (MenuDef){FORMAT(_("Are you still %s?"), name),
                                          _("Say no if someone else used this device last."),
                                          .back = _("Back")});
    bool is_other = button(ctx->ui, card_row(&menu.card, CONTROL_HEIGHT),
                           (Button){"not me", .label = _("No, I am someone else")});
    MenuChoice choice = menu_end(ctx, &menu, (Button){"still me", _("Yes"), .primary = true});
    if (is_other) return WHO_OTHER;
    return choice == MENU_FORWARD ? WHO_SAME : choice == MENU_BACK ? WHO_BACK : WHO_UNANSWERED;
}
