#include "client/window/screens/people.h"

#include <stdio.h>

enum { WIDTH = 560, ROW = 30, MOST_ROWS = 8 };

static const Style ASIDE = {TEXT_SMALL, INK_SOFT, .lines = 3};

/* Everyone but you. Gives NULL beyond the last. */
static const Person *other_at(const RoomView *room, size_t position) {
    for (size_t i = 0; i < room->people.count; i++)
        if (room->people.items[i].id != room->you && position-- == 0) return &room->people.items[i];
    return NULL;
}

void people_dialog_open(App *app, uint32_t member) {
    const RoomView *room = &app->visit.client.room;
    app->game.dialog = DIALOG_PEOPLE;
    app->game.people = (PeopleForm){.picked = member};
    for (size_t i = 0; other_at(room, i); i++)
        if (other_at(room, i)->id == member) app->game.people.first_row = i;
}

static bool offer(Ui *ui, Rect box, const char *label, const char *verb, const Person *person) {
    char id[MAX_NAME + 16];
    snprintf(id, sizeof id, "%s %s", verb, person->name);
    return button(ui, box, (Button){.id = id, label});
}

static void person_row(App *app, Rect row, const Person *person) {
    Ui *ui = &app->ui;
    PeopleForm *form = &app->game.people;
    if (offer(ui, rect_cut_right(&row, 70, GAP), "Kick", "kick", person))
        *form = (PeopleForm){form->first_row, person->id, ASKING_TO_KICK};
    Rect box = rect_cut_right(&row, 124, GAP);
    if (!person->away && offer(ui, box, "Make owner", "hand over", person))
        *form = (PeopleForm){form->first_row, person->id, ASKING_TO_HAND_OVER};
    ui_label(ui, rect_cut_right(&row, 70, GAP),
             person->away                  ? "away"
             : person->part == PART_PLAYER ? "playing"
                                           : "watching",
             ASIDE);
    bool is_picked = person->id == form->picked;
    ui_label(ui, row, person->name,
             (Style){TEXT_BODY, is_picked ? ACCENT : INK, .bold = is_picked});
}

static Card question(App *app, const Person *person) {
    Ui *ui = &app->ui;
    PeopleForm *form = &app->game.people;
    bool kicks = form->asking == ASKING_TO_KICK;
    Card card = dialog_begin(ui, WIDTH, 240, kicks ? "Kick them out?" : "Hand the room over?");
    char text[MAX_NAME + 96];
    snprintf(text, sizeof text, "%s %s", person->name,
             kicks ? "will not be able to come back while this room lasts."
                   : "will own the room, and only they can give it back.");
    card_text(ui, &card, text, (Style){TEXT_BODY, INK, .lines = 3});
    Rect row = card_row(&card, CONTROL_HEIGHT);
    if (button(ui, rect_cut_left(&row, 140, GAP),
               (Button){"confirm", kicks ? "Kick" : "Hand over", .primary = true})) {
        visit_act(&app->visit, kicks ? &(Message){MSG_KICK, .kick = {person->id}}
                                     : &(Message){MSG_HAND_OVER, .hand_over = {person->id}});
        app->game.dialog = DIALOG_NONE;
    }
    if (button(ui, rect_cut_left(&row, 110, 0), (Button){.id = "back", "Back"}))
        form->asking = ASKING_NOTHING;
    return card;
}

Card people_dialog(App *app) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.client.room;
    PeopleForm *form = &app->game.people;
    const Person *picked = room_view_person(room, form->picked);
    if (picked && form->asking != ASKING_NOTHING) return question(app, picked);

    size_t count = room->people.count - 1, shown = count < MOST_ROWS ? count : MOST_ROWS;
    double height = (double)shown * (ROW + GAP);
    Card card = dialog_begin(ui, WIDTH, 160 + height, "People");
    if (count == 0) card_text(ui, &card, "Nobody else is here.", ASIDE);
    Rect area = card_row(&card, height);
    scroll_rows(ui, area, &form->first_row, shown, count);
    for (size_t i = 0; i < shown; i++)
        person_row(app, rect_cut_top(&area, ROW, GAP), other_at(room, form->first_row + i));
    return card;
}
