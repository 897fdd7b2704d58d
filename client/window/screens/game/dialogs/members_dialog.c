#include "client/window/screens/game/dialogs/members_dialog.h"

#include "client/window/screens/game/dialogs/confirmation.h"
#include "client/window/screens/game/people/knocks.h"

enum { WIDTH = 560, MIN_NAME_WIDTH = 160, ROW_PADDING = 4 };

/* In a narrow dialog, the buttons go beneath the name. */
static void member_row(MembersDialog *dialog, Ui *ui, Card *card, const ClientMember *member) {
    Button kick = {.id = FORMAT("kick %s", member->name), _("Kick")};
    Button hand_over = {.id = FORMAT("hand over %s", member->name), _("Make owner")};
    double buttons = button_width(ui, kick) + button_width(ui, hand_over) + 3 * GAP;
    bool is_stacked = card->rest.width - buttons < MIN_NAME_WIDTH;
    double width = card->rest.width - 2 * GAP - (is_stacked ? 0 : buttons);
    TextStyle name = {TEXT_BODY, COLOUR_TEXT, true, .lines = MAX_LINES};
    const char *part = member->away                  ? _("away")
                       : member->part == PART_PLAYER ? _("playing")
                                                     : _("watching");
    double text_height = ui_measure(ui, member->name, name, width).height +
                         ui_measure(ui, part, dim_style(TEXT_SMALL, 1), 0).height;
    double height = is_stacked ? text_height + CONTROL_HEIGHT : fmax(text_height, CONTROL_HEIGHT);
    Rect row = rect_cut_top(&card->rest, height + 2 * ROW_PADDING, ROW_PADDING);
    if (member->id == dialog->picked && !dialog->is_revealed) scroll_reveal(ui, &card->scroll, row);
    if (!scroll_is_near_view(ui, row)) return;

    if (member->id == dialog->picked) ui_box(ui, row, COLOUR_CHOSEN, CORNER_RADIUS);
    Rect text = {row.x + GAP, row.y + ROW_PADDING, width, 0};
    text.y += ui_text(ui, text, member->name, name);
    ui_text(ui, text, part, dim_style(TEXT_SMALL, 1));
    row = rect_grown(row, -ROW_PADDING);
    row = rect_cut_bottom(&row, CONTROL_HEIGHT, 0);
    Rect kick_box = rect_cut_right(&row, button_width(ui, kick), GAP);
    if (!member->away &&
        button(ui, rect_cut_right(&row, button_width(ui, hand_over), 0), hand_over))
        *dialog = (MembersDialog){member->id, .confirming = CONFIRM_HAND_OVER};
    if (button(ui, kick_box, kick))
        *dialog = (MembersDialog){member->id, .confirming = CONFIRM_KICK};
}

static bool confirm(const MembersDialog *dialog, ScreenContext *ctx, const ClientMember *member) {
    bool kicks = dialog->confirming == CONFIRM_KICK;
    const char *text = FORMAT(kicks ? _("%s will not be able to come back unless you let them.")
                                    : _("%s will own the room, and only they can give it back."),
                              member->name);
    Answer answer = confirmation_dialog(
        ctx->ui, kicks ? (Question){_("Kick them out?"), text, _("Kick")}
                       : (Question){_("Hand the room over?"), text, _("Hand over")});
    if (answer == ANSWER_YES)
        session_command(ctx->session, kicks ? &(Message){MSG_KICK, .kick = {member->id}}
                                            : &(Message){MSG_HAND_OVER, .hand_over = {member->id}});
    return answer != ANSWER_NONE;
}

bool members_dialog(MembersDialog *dialog, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    const ClientRoom *room = ctx->room;
    const ClientMember *picked = client_room_find_member(room, dialog->picked);
    if (picked && dialog->confirming != CONFIRM_NOTHING) return confirm(dialog, ctx, picked);

    Card card = dialog_begin(ui, (DialogDef){_("People"), .width = WIDTH});
    knock_list_rows(ctx, &card);
    if (room->members.count == 1)
        card_text(ui, &card, _("Nobody else is here."), dim_style(TEXT_BODY, 2));
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i].id != room->you)
            member_row(dialog, ui, &card, &room->members.items[i]);
    card_scroll_end(ui, &card);
    dialog->wants_kicks = button(ui, card_row(&card, CONTROL_HEIGHT),
                                 (Button){"kicks", _("Kicked out…"), .look = LOOK_QUIET});
    bool closes = dialog_end(ui, &card);
    /* The list knows its own height only once the dialog has settled. */
    dialog->is_revealed |= !ui->is_unsettled;
    return closes;
}
