#include "client/window/screens/game/moderation_dialog.h"

#include "client/window/ui/confirm_dialog.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { WIDTH = 560, ROW = 30, MAX_VISIBLE_ROWS = 8 };

static const TextStyle ASIDE = {TEXT_SMALL, COLOUR_DIM, .lines = 1};

/* Everyone but you. Gives NULL beyond the last. */
static const ClientMember *other_at(const ClientRoom *room, size_t position) {
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i].id != room->you && position-- == 0)
            return &room->members.items[i];
    return NULL;
}

void people_dialog_open(App *app, uint32_t member) {
    const ClientRoom *room = &app->session.client.room;
    app->game.dialog = DIALOG_PEOPLE;
    app->game.people = (ModerationDialog){.picked = member};
    for (size_t i = 0; other_at(room, i); i++)
        if (other_at(room, i)->id == member) app->game.people.first_row = i;
}

static bool offer(Ui *ui, Rect box, const char *label, const char *verb,
                  const ClientMember *person) {
    char id[MAX_NAME + 16];
    snprintf(id, sizeof id, "%s %s", verb, person->name);
    return button(ui, box, (Button){.id = id, label});
}

static void person_row(App *app, Rect row, const ClientMember *person) {
    Ui *ui = &app->ui;
    ModerationDialog *form = &app->game.people;
    if (offer(ui, rect_cut_right(&row, 70, GAP), _("Kick"), "kick", person))
        *form = (ModerationDialog){form->first_row, person->id, ASKING_TO_KICK};
    Rect box = rect_cut_right(&row, 124, GAP);
    if (!person->away && offer(ui, box, _("Make owner"), "hand over", person))
        *form = (ModerationDialog){form->first_row, person->id, ASKING_TO_HAND_OVER};
    ui_label(ui, rect_cut_right(&row, 70, GAP),
             person->away                  ? _("away")
             : person->part == PART_PLAYER ? _("playing")
                                           : _("watching"),
             ASIDE);
    bool is_picked = person->id == form->picked;
    ui_label(ui, row, person->name,
             (TextStyle){TEXT_BODY, is_picked ? COLOUR_ACCENT : COLOUR_TEXT, .bold = is_picked});
}

static Card question(App *app, const ClientMember *person) {
    char text[MAX_NAME + 128];
    if (app->game.people.asking == ASKING_TO_KICK) {
        snprintf(text, sizeof text, _("%s will not be able to come back while this room lasts."),
                 person->name);
        return question_dialog(app, _("Kick them out?"), text, _("Kick"),
                               &(Message){MSG_KICK, .kick = {person->id}});
    }
    snprintf(text, sizeof text, _("%s will own the room, and only they can give it back."),
             person->name);
    return question_dialog(app, _("Hand the room over?"), text, _("Hand over"),
                           &(Message){MSG_HAND_OVER, .hand_over = {person->id}});
}

bool people_dialog_asks(const App *app) {
    const ModerationDialog *form = &app->game.people;
    return app->game.dialog == DIALOG_PEOPLE && form->asking != ASKING_NOTHING &&
           client_room_find_member(&app->session.client.room, form->picked);
}

Card people_dialog(App *app) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    ModerationDialog *form = &app->game.people;
    if (people_dialog_asks(app)) return question(app, client_room_find_member(room, form->picked));

    size_t count = room->members.count - 1,
           shown = count < MAX_VISIBLE_ROWS ? count : MAX_VISIBLE_ROWS;
    double height = (double)shown * (ROW + GAP);
    Card card = dialog_begin(ui, WIDTH, 160 + height, _("People"));
    if (count == 0) card_text(ui, &card, _("Nobody else is here."), ASIDE);
    Rect area = card_row(&card, height);
    scroll_rows(ui, area, &form->first_row, shown, count);
    for (size_t i = 0; i < shown; i++)
        person_row(app, rect_cut_top(&area, ROW, GAP), other_at(room, form->first_row + i));
    return card;
}
