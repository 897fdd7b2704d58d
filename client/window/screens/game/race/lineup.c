#include "client/core/text/events.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/screens/game/room_settings.h"
#include "client/window/views/base/palette.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { ROW = 22, SMALL_ROW = 28, ARROW = 32, MAX_LISTED = 4 * MAX_SEATS, FEW = 16 };

typedef struct {
    const ClientMember *people[MAX_LISTED]; /* racers, team by team, and then those who watch */
    size_t count, racers;
    uint32_t team_sizes[MAX_TEAMS + 1];
} Lineup;

static uint32_t rank_of(const ClientMember *person) {
    return person->part != PART_PLAYER ? MAX_TEAMS + 2
           : person->team              ? person->team
                                       : MAX_TEAMS + 1;
}

static Lineup lineup_of(const ClientRoom *room) {
    Lineup lineup = {0};
    for (size_t i = 0; i < room->members.count && lineup.count < MAX_LISTED; i++) {
        const ClientMember *person = &room->members.items[i];
        size_t at = lineup.count++;
        for (; at > 0 && rank_of(person) < rank_of(lineup.people[at - 1]); at--)
            lineup.people[at] = lineup.people[at - 1];
        lineup.people[at] = person;
        lineup.racers += person->part == PART_PLAYER;
        lineup.team_sizes[person->team] += person->part != PART_SPECTATOR;
    }
    return lineup;
}

static void badge(Ui *ui, Rect cell, const ClientMember *person) {
    bool plays = person->part == PART_PLAYER;
    if (!plays || !person->team) {
        Rect dot = rect_grown((Rect){cell.x + cell.width / 2, cell.y + cell.height / 2, 0, 0}, 4.5);
        ui_shape(ui, (Shape2d){dot, person->away ? COLOUR_BORDER : COLOUR_ACCENT, 4.5,
                               .outline = plays ? 0 : 1.5});
        return;
    }
    char number[16];
    snprintf(number, sizeof number, "%u", person->team);
    ui_box(ui, rect_grown(cell, -2), seat_hex(person->team - 1) << 8 | 0x78, 5);
    ui_label(ui, cell, number, (TextStyle){11, COLOUR_TEXT, true, true, 1});
}

static void person_cell(App *app, Rect cell, const ClientMember *person) {
    Ui *ui = &app->ui;
    uint32_t *chosen = &app->game.race.chosen_person;
    bool plays = person->part == PART_PLAYER;
    if (app->host.frame.owns_room && plays) {
        char id[MAX_WIDGET_ID];
        snprintf(id, sizeof id, "racer %s", person->name);
        ui_report_target(ui, id, cell.x + cell.width / 2, cell.y + cell.height / 2);
        ui->pointer_is_on_target |= ui_is_hovered(ui, cell);
        if (ui_clicked(ui, cell)) *chosen = *chosen == person->id ? 0 : person->id;
        if (*chosen == person->id || ui_is_hovered(ui, cell))
            ui_box(ui, cell, COLOUR_BUTTON_HOVER, 5);
        if (*chosen == person->id) ui_shape(ui, (Shape2d){cell, GOLD, 5, .outline = 1.5});
    }
    badge(ui, rect_cut_left(&cell, ROW, 2), person);
    char text[MAX_NAME + 16];
    snprintf(text, sizeof text, "%s%s", person->name,
             person->away ? _(" (away)")
             : plays      ? ""
                          : _(" (watching)"));
    ui_label(ui, cell, text,
             (TextStyle){TEXT_SMALL, plays && !person->away ? COLOUR_TEXT : COLOUR_DIM,
                         .bold = person->id == app->session.client.room.you});
}

/* Gives the place of whom the keys have just chosen, or else the count of racers. */
static size_t choose_by_key(App *app, const Lineup *lineup) {
    Ui *ui = &app->ui;
    uint32_t *chosen = &app->game.race.chosen_person;
    size_t count = lineup->racers, at = 0;
    if (!app->host.frame.owns_room || count == 0 || ui->is_typing) return count;
    while (at < count && lineup->people[at]->id != *chosen) at++;
    if (ui_key(ui, SDLK_DOWN))
        at = at + 1 < count ? at + 1 : 0;
    else if (ui_key(ui, SDLK_UP))
        at = at > 0 ? at - 1 : count - 1;
    else
        return count;
    *chosen = lineup->people[at]->id;
    return at;
}

static void people(App *app, Card *card, const Lineup *lineup, double most_height) {
    size_t columns = lineup->count > FEW ? 3 : 2, rows = (lineup->count + columns - 1) / columns,
           shown = (size_t)clamp(floor(most_height / ROW), 1, (double)rows),
           *first = &app->game.race.first_row, chosen = choose_by_key(app, lineup);
    if (chosen < lineup->racers && chosen / columns < *first) *first = chosen / columns;
    if (chosen < lineup->racers && chosen / columns >= *first + shown)
        *first = chosen / columns + 1 - shown;
    Rect area = card_row(card, (double)shown * ROW);
    scroll_rows(&app->ui, area, first, shown, rows);
    for (size_t row = *first; row < *first + shown; row++) {
        Rect rest = rect_cut_top(&area, ROW, 0);
        for (size_t i = row * columns; i < (row + 1) * columns && i < lineup->count; i++)
            person_cell(app, rect_cut_left(&rest, area.width / (double)columns - 2, 2),
                        lineup->people[i]);
    }
}

/* Two buttons around a text, at the right of a row. Gives -1, 0 or 1. */
static int stepper(Ui *ui, Rect *row, Button less, const char *text, Button more) {
    Rect box = rect_cut_right(row, 2 * ARROW + 92, GAP);
    bool falls = button(ui, rect_cut_left(&box, ARROW, 0), less);
    bool rises = button(ui, rect_cut_right(&box, ARROW, 0), more);
    ui_label(ui, box, text, (TextStyle){TEXT_SMALL, COLOUR_TEXT, true, true, 1});
    return rises - falls;
}

static void deal_row(App *app, Rect row) {
    Ui *ui = &app->ui;
    uint32_t *size = &app->game.race.team_size, most = app->host.scene->players;
    *size = (uint32_t)fmin(*size ? *size : fmax(scene_min_players(app->host.scene), 2), most);
    char text[48];
    snprintf(text, sizeof text, _("Teams of %u"), *size);
    Rect rest = row;
    int change = stepper(ui, &rest, (Button){"smaller teams", "−", .dimmed = *size == 1},
                         *size > 1 ? text : _("Each alone"),
                         (Button){"larger teams", "+", .dimmed = *size == most});
    *size = (uint32_t)clamp((double)*size + change, 1, most);
    if (button(ui, rest,
               (Button){.id = "deal", *size > 1 ? _("Deal into teams") : _("Clear the teams")}))
        session_command(&app->session, &(Message){MSG_TEAMS, .teams = {*size}});
}

/* The choice goes round: no team, each team that has room, and one new team. */
static uint32_t next_team(const Lineup *lineup, uint32_t team, int way, uint32_t most_in_one) {
    uint32_t last = MAX_TEAMS;
    while (last > 1 && lineup->team_sizes[last - 1] == (team == last - 1) &&
           lineup->team_sizes[last] == 0)
        last--;
    do team = (team + (way > 0 ? 1 : last)) % (last + 1);
    while (team > 0 && lineup->team_sizes[team] >= most_in_one);
    return team;
}

static void move_row(App *app, Rect row, const Lineup *lineup) {
    Ui *ui = &app->ui;
    const ClientMember *person =
        client_room_find_member(&app->session.client.room, app->game.race.chosen_person);
    if (!person || person->part != PART_PLAYER) {
        ui_label(ui, row, _("To move one racer, click their name or press ↓."),
                 (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 1});
        return;
    }
    char text[48];
    snprintf(text, sizeof text, _("Team %u"), person->team);
    int way = stepper(ui, &row, (Button){.id = "previous team", "←"},
                      person->team ? text : _("No team"), (Button){.id = "next team", "→"});
    way += ui_shortcut(ui, SDLK_RIGHT);
    way -= ui_shortcut(ui, SDLK_LEFT);
    ui_label(ui, row, person->name, (TextStyle){TEXT_SMALL, COLOUR_TEXT, .bold = true});
    if (way == 0) return;
    uint32_t team = next_team(lineup, person->team, way, app->host.scene->players);
    session_command(&app->session, &(Message){MSG_TEAM, .team = {person->id, team}});
}

static void heading(App *app, Card *card, const Lineup *lineup) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    const ClientMember *you = client_room_you(room);
    Buffer text = {0};
    Rect row = rect_cut_top(&card->rest, SMALL_ROW, 2);
    if (room->owner == room->you) room_settings_button(app, rect_cut_right(&row, 96, GAP), false);
    buffer_printf(&text, _("Line-up for round %u"), room->race.round + 1);
    ui_label(ui, row, buffer_text(&text), (TextStyle){TEXT_HEADING, COLOUR_TEXT, .bold = true});
    buffer_clear(&text);
    buffer_printf(&text, _("%zu racing and %u watching in %s."), lineup->racers, room->spectators,
                  room->name);
    if (you->part == PART_PLAYER && you->team)
        add_sentence(&text, _("You are in team %u."), you->team);
    if (you->part == PART_WAITING) add_sentence(&text, _("You wait for a free seat."));
    card_text(ui, card, buffer_text(&text), (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 2});
    buffer_clear(&text);
    describe_short_teams(room, &text);
    if (text.size > 0)
        card_text(ui, card, buffer_text(&text),
                  (TextStyle){TEXT_SMALL, COLOUR_BAD, .bold = true, .lines = 2});
    buffer_free(&text);
}

Rect lineup_sheet(App *app, Rect place) {
    Ui *ui = &app->ui;
    Lineup lineup = lineup_of(&app->session.client.room);
    bool owns = app->host.frame.owns_room;
    bool has_teams = owns && app->host.scene->players > 1 && lineup.racers > 1;
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    heading(app, &card, &lineup);
    double beneath =
        PADDING + GAP + (owns ? CONTROL_HEIGHT + 2 : 20) + (has_teams ? 2 * (SMALL_ROW + GAP) : 0);
    people(app, &card, &lineup, place.y + place.height - beneath - card.rest.y);
    if (has_teams) {
        move_row(app, card_row(&card, SMALL_ROW), &lineup);
        deal_row(app, card_row(&card, SMALL_ROW));
    }
    if (!owns)
        race_wait_for_owner(app, &card, _("the race"));
    else if (button(ui, card_row(&card, CONTROL_HEIGHT),
                    (Button){"start", _("Start the race"), true, lineup.racers == 0, BIND_START}))
        session_command(&app->session, &(Message){.type = MSG_START});
    return card_end(ui, &card);
}
