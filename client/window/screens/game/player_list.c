#include "client/window/screens/game/hud.h"
#include "client/window/screens/game/moderation_dialog.h"
#include "client/window/screens/game/room_settings.h"
#include "client/window/views/base/palette.h"

#include <stdio.h>

enum { LINE = 19, PEOPLE_ROWS = 5, SETTINGS_ROW = 24 };

static void person_row(Ui *ui, Rect row, const ClientRoom *room, const ClientMember *person) {
    bool plays = person->part == PART_PLAYER;
    const char *note = person->away                ? _("away")
                       : person->id == room->owner ? (plays ? _("owner") : _("owner, watching"))
                       : plays                     ? (person->bot ? _("bot") : "")
                                                   : _("watching");
    TextStyle small = {11, COLOUR_DIM, .lines = 1};
    label_at_right(ui, &row, 4, note, small);
    uint32_t colour =
        plays && room->scene->kind->realtime ? seat_hex(person->seat) << 8 | 0xFF : COLOUR_ACCENT;
    Rect dot = rect_cut_left(&row, 9, 7);
    ui_shape(ui, (Shape2d){{dot.x, dot.y + dot.height / 2 - 4.5, 9, 9},
                           person->away ? COLOUR_BORDER : colour,
                           .radius = 4.5,
                           .outline = plays ? 0 : 1.5});
    ui_label(ui, row, person->name,
             (TextStyle){TEXT_SMALL, person->away ? COLOUR_DIM : COLOUR_TEXT,
                         .bold = person->id == room->you});
}

/* The owner may click on anyone else. */
static void offer_person(App *app, Rect row, const ClientMember *person) {
    char id[MAX_NAME + 16];
    snprintf(id, sizeof id, "person %s", person->name);
    if (person->id != app->session.client.room.you && pressable(&app->ui, id, row))
        people_dialog_open(app, person->id);
}

/* Players first, and then spectators. */
static const ClientMember *person_at(const ClientRoom *room, size_t position) {
    for (int plays = 1; plays >= 0; plays--)
        for (size_t i = 0; i < room->members.count; i++)
            if ((room->members.items[i].part == PART_PLAYER) == plays && position-- == 0)
                return &room->members.items[i];
    return NULL;
}

Rect people_panel(App *app, double width) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    size_t count = room->members.count, shown = count < PEOPLE_ROWS ? count : PEOPLE_ROWS,
           players = 0;
    for (size_t i = 0; i < count; i++) players += room->members.items[i].part == PART_PLAYER;
    double rows_height = (double)shown * LINE;
    bool has_settings = room->owner == room->you && app->session.kind != SESSION_PRIVATE;
    double height = rows_height + 44 + (has_settings ? SETTINGS_ROW + GAP : 0);
    Card card = card_begin(ui, ui->width - MARGIN - width, ui->height - MARGIN - height, width, 11);
    char heading[MAX_NAME + 64];
    snprintf(heading, sizeof heading, _("%zu playing, %u watching · %s"), players, room->spectators,
             room->name);
    ui_text(ui, rect_cut_top(&card.rest, 20, 0), heading,
            (TextStyle){11, COLOUR_DIM, .bold = true});
    Rect area = card_row(&card, rows_height);
    area.width -= 3;
    /* Only the owner can press a row, so others need a stop of their own to page from. */
    if (!has_settings && count > shown) focus_ring(ui, "people list", area);
    scroll_rows(ui, area, &app->game.first_person, shown, count);
    for (size_t i = 0; i < shown; i++) {
        const ClientMember *person = person_at(room, app->game.first_person + i);
        Rect row = rect_cut_top(&area, LINE, 0);
        if (has_settings) offer_person(app, row, person);
        person_row(ui, row, room, person);
    }
    if (has_settings) room_settings_button(app, card_row(&card, SETTINGS_ROW), false);
    return card_end(ui, &card);
}
