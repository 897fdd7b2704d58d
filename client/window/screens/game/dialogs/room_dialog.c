#include "client/window/screens/game/dialogs/room_dialog.h"

enum { WIDTH = 520, INDENT = 36 };

static SwitchChange switch_row(Ui *ui, Card *card, const char *id, const char *label,
                               const char *description, bool is_on) {
    bool wanted = is_on;
    checkbox(ui, rect_cut_top(&card->rest, CONTROL_HEIGHT, 0), id, label, &wanted);
    Rect beneath = card->rest;
    rect_cut_left(&beneath, INDENT, 0);
    card_row(card, ui_text(ui, beneath, description, dim_style(TEXT_SMALL, MAX_LINES)));
    return wanted == is_on ? SWITCH_SAME : wanted ? SWITCH_ON : SWITCH_OFF;
}

static void permission_rows(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const RoomPermissions *now = &ctx->room->permissions;
    Message change = {.type = MSG_ALLOW};
    change.allow.chat = switch_row(ui, card, "allow chat", _("Chat"),
                                   _("When it is off, only you can write."), now->chat);
    change.allow.hints = switch_row(ui, card, "allow hints", _("Hints"),
                                    _("Also the map, clues and “Show me how”."), now->hints);
    change.allow.undo =
        switch_row(ui, card, "allow undo", _("Undo"),
                   _("Players can take a move back. It counts as help."), now->undo);
    if (ctx->room->mode == MODE_RACE)
        change.allow.boards =
            switch_row(ui, card, "allow boards", _("Let watchers see the games"),
                       _("When it is off, they see only the standings."), now->boards);
    change.allow.keep =
        switch_row(ui, card, "keep room", _("Keep the room while I am away"),
                   _("It stays open, and nobody else becomes its owner."), now->keep);
    if (change.allow.chat || change.allow.hints || change.allow.undo || change.allow.boards ||
        change.allow.keep)
        session_command(ctx->session, &change);
    SwitchChange lock = switch_row(
        ui, card, "lock room", _("Lock the room"),
        _("Those who are here now can come back in. Others have to knock."), now->locked);
    if (lock != SWITCH_SAME)
        session_command(ctx->session, &(Message){MSG_LOCK, .lock = {lock == SWITCH_ON}});
}

/* These rows do not scroll, so that the outcome of an export is in sight. */
static void export_rows(ScreenContext *ctx, Card *card) {
    const CsvExport *last_export = &ctx->session->last_export;
    card_scroll_end(ctx->ui, card);
    if (button(ctx->ui, card_row(card, CONTROL_HEIGHT),
               (Button){"export", _("Save results"),
                        .tooltip = _("A row for each racer of each round.")}))
        session_export_results(ctx->session);
    if (last_export->outcome[0])
        card_long_text(ctx->ui, card, last_export->outcome,
                       bold_style(TEXT_SMALL, last_export->is_saved ? COLOUR_GOOD : COLOUR_BAD));
}

bool room_dialog(ScreenContext *ctx) {
    Card card = dialog_begin(ctx->ui, (DialogDef){_("Room settings"), .width = WIDTH});
    permission_rows(ctx, &card);
    if (ctx->room->mode == MODE_RACE)
        export_rows(ctx, &card);
    else
        card_text(ctx->ui, &card, _("To race each other, leave and make a new room with “Race”."),
                  dim_style(TEXT_SMALL, MAX_LINES));
    return dialog_end(ctx->ui, &card);
}
