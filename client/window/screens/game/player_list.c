#include "client/window/screens/game/player_list.h"

#include "client/window/screens/shared/hud.h"
#include "client/window/views/base/palette.h"

enum { LINE = 19, MAX_SHOWN = 5, SETTINGS_ROW = 24 };

static void member_row(Ui *ui, Rect row, const ClientRoom *room, const ClientMember *member) {
    bool plays = member->part == PART_PLAYER;
    const char *note = member->away                ? _("away")
                       : member->id == room->owner ? (plays ? _("owner") : _("owner, watching"))
                       : plays                     ? (member->bot ? _("bot") : "")
                                                   : _("watching");
    TextStyle small = dim_style(11, 1);
    label_at_right(ui, &row, 4, note, small);
    uint32_t colour =
        plays && room->scene->kind->realtime ? seat_hex(member->seat) << 8 | 0xFF : COLOUR_ACCENT;
    Rect dot = rect_cut_left(&row, 9, 7);
    ui_shape(ui, (Shape2d){{dot.x, dot.y + dot.height / 2 - 4.5, 9, 9},
                           member->away ? COLOUR_BORDER : colour,
                           .radius = 4.5,
                           .outline = plays ? 0 : 1.5});
    ui_label(ui, row, member->name,
             (TextStyle){TEXT_SMALL, member->away ? COLOUR_DIM : COLOUR_TEXT,
                         .bold = member->id == room->you});
}

/* Indexes the members with the players first, and then the spectators. */
static const ClientMember *member_at(const ClientRoom *room, size_t position) {
    for (int plays = 1; plays >= 0; plays--)
        for (size_t i = 0; i < room->members.count; i++)
            if ((room->members.items[i].part == PART_PLAYER) == plays && position-- == 0)
                return &room->members.items[i];
    return NULL;
}

Rect player_list(GameDialogs *dialogs, ScreenContext *ctx, double width, size_t *first_row) {
    Ui *ui = ctx->ui;
    const ClientRoom *room = ctx->room;
    size_t count = room->members.count, shown = count < MAX_SHOWN ? count : MAX_SHOWN, players = 0;
    for (size_t i = 0; i < count; i++) players += room->members.items[i].part == PART_PLAYER;
    double rows_height = (double)shown * LINE;
    bool has_settings = room->owner == room->you && ctx->session->kind != SESSION_PRIVATE;
    double height = rows_height + 44 + (has_settings ? SETTINGS_ROW + GAP : 0);
    Card card = card_begin(ui, ui->width - MARGIN - width, ui->height - MARGIN - height, width, 11);
    const char *heading =
        FORMAT(_("%zu playing, %u watching · %s"), players, room->spectators, room->name);
    ui_text(ui, rect_cut_top(&card.rest, 20, 0), heading, bold_style(11, COLOUR_DIM));
    Rect area = card_row(&card, rows_height);
    area.width -= 3;
    /* Only the owner can focus a row, so others need a tab stop to scroll by keyboard. */
    if (!has_settings && count > shown) focus_ring(ui, "people list", area);
    scroll_rows(ui, area, first_row, shown, count);
    for (size_t i = 0; i < shown; i++) {
        const ClientMember *member = member_at(room, *first_row + i);
        Rect row = rect_cut_top(&area, LINE, 0);
        bool can_moderate = has_settings && member->id != room->you;
        if (can_moderate && pressable(ui, FORMAT("person %s", member->name), row))
            game_dialogs_open_people(dialogs, ctx, member->id);
        member_row(ui, row, room, member);
    }
    if (has_settings && room_settings_button(ctx, card_row(&card, SETTINGS_ROW), false))
        dialogs->open = DIALOG_ROOM;
    return card_end(ui, &card);
}
