#include "client/window/screens/game/race/lineup.h"

#include "client/core/text/events.h"
#include "client/core/text/race.h"
#include "client/window/views/base/palette.h"

enum { ROW = 22, SMALL_ROW = 28, ARROW = 32, MAX_LISTED = 4 * MAX_SEATS, MAX_IN_TWO_COLUMNS = 16 };

typedef struct {
    const ClientMember *members[MAX_LISTED]; /* the racers by team, and then the spectators */
    size_t count, racers;
    uint32_t team_sizes[MAX_TEAMS + 1];
} Lineup;

static uint32_t sort_key(const ClientMember *member) {
    return member->part != PART_PLAYER ? MAX_TEAMS + 2
           : member->team              ? member->team
                                       : MAX_TEAMS + 1;
}

static Lineup lineup_of(const ClientRoom *room) {
    Lineup lineup = {0};
    for (size_t i = 0; i < room->members.count && lineup.count < MAX_LISTED; i++) {
        const ClientMember *member = &room->members.items[i];
        size_t at = lineup.count++;
        for (; at > 0 && sort_key(member) < sort_key(lineup.members[at - 1]); at--)
            lineup.members[at] = lineup.members[at - 1];
        lineup.members[at] = member;
        lineup.racers += member->part == PART_PLAYER;
        lineup.team_sizes[member->team] += member->part != PART_SPECTATOR;
    }
    return lineup;
}

static void badge(Ui *ui, Rect cell, const ClientMember *member) {
    bool plays = member->part == PART_PLAYER;
    if (!plays || !member->team) {
        Rect dot = rect_grown((Rect){cell.x + cell.width / 2, cell.y + cell.height / 2, 0, 0}, 4.5);
        ui_shape(ui, (Shape2d){dot, member->away ? COLOUR_BORDER : COLOUR_ACCENT, 4.5,
                               .outline = plays ? 0 : 1.5});
        return;
    }

    ui_box(ui, rect_grown(cell, -2), seat_hex(member->team - 1) << 8 | 0x78, 5);
    ui_label(ui, cell, FORMAT("%u", member->team), bold_centred(11, COLOUR_TEXT));
}

static void member_cell(RaceUi *state, ScreenContext *ctx, Rect cell, const ClientMember *member) {
    Ui *ui = ctx->ui;
    uint32_t *selected = &state->selected_member;
    bool plays = member->part == PART_PLAYER;
    if (ctx->frame->owns_room && plays) {
        const char *id = FORMAT("racer %s", member->name);
        ui_report_target(ui, id, cell.x + cell.width / 2, cell.y + cell.height / 2);
        ui->pointer_is_on_target |= ui_is_hovered(ui, cell);
        if (ui_clicked(ui, cell) || accessible_button(ui, id, NULL, cell))
            *selected = *selected == member->id ? 0 : member->id;
        if (*selected == member->id || ui_is_hovered(ui, cell))
            ui_box(ui, cell, COLOUR_BUTTON_HOVER, 5);
        if (*selected == member->id) ui_shape(ui, (Shape2d){cell, GOLD, 5, .outline = 1.5});
    }
    badge(ui, rect_cut_left(&cell, ROW, 2), member);
    const char *note = member->away ? _(" (away)") : plays ? "" : _(" (watching)");
    ui_label(ui, cell, FORMAT("%s%s", member->name, note),
             (TextStyle){TEXT_SMALL, plays && !member->away ? COLOUR_TEXT : COLOUR_DIM,
                         .bold = member->id == ctx->room->you});
}

/* Returns the index of the racer that an arrow key has just selected, or else the racer count. */
static size_t select_by_key(RaceUi *state, ScreenContext *ctx, const Lineup *lineup) {
    uint32_t *selected = &state->selected_member;
    size_t count = lineup->racers, at = 0;
    if (!ctx->frame->owns_room || count == 0 || ctx->ui->is_typing) return count;
    while (at < count && lineup->members[at]->id != *selected) at++;
    if (ui_key(ctx->ui, KEY_DOWN))
        at = at + 1 < count ? at + 1 : 0;
    else if (ui_key(ctx->ui, KEY_UP))
        at = at > 0 ? at - 1 : count - 1;
    else
        return count;
    *selected = lineup->members[at]->id;
    return at;
}

static void member_grid(RaceUi *state, ScreenContext *ctx, Card *card, const Lineup *lineup,
                        double max_height) {
    size_t columns = lineup->count > MAX_IN_TWO_COLUMNS ? 3 : 2,
           rows = (lineup->count + columns - 1) / columns,
           shown = (size_t)clamp(floor(max_height / ROW), 1, (double)rows),
           *first = &state->first_row, selected = select_by_key(state, ctx, lineup);
    if (selected < lineup->racers && selected / columns < *first) *first = selected / columns;
    if (selected < lineup->racers && selected / columns >= *first + shown)
        *first = selected / columns + 1 - shown;
    Rect area = card_row(card, (double)shown * ROW);
    scroll_rows(ctx->ui, area, first, shown, rows);
    for (size_t row = *first; row < *first + shown; row++) {
        Rect rest = rect_cut_top(&area, ROW, 0);
        for (size_t i = row * columns; i < (row + 1) * columns && i < lineup->count; i++)
            member_cell(state, ctx, rect_cut_left(&rest, area.width / (double)columns - 2, 2),
                        lineup->members[i]);
    }
}

/* Shows a text between two buttons, at the right of a row. Returns -1, 0 or 1. */
static int stepper(Ui *ui, Rect *row, Button less, const char *text, Button more) {
    Rect box = rect_cut_right(row, 2 * ARROW + 92, GAP);
    bool decreases = button(ui, rect_cut_left(&box, ARROW, 0), less);
    bool increases = button(ui, rect_cut_right(&box, ARROW, 0), more);
    ui_label(ui, box, text, bold_centred(TEXT_SMALL, COLOUR_TEXT));
    return increases - decreases;
}

static void deal_row(RaceUi *state, ScreenContext *ctx, Rect row) {
    uint32_t *size = &state->team_size, max_size = ctx->host->scene->players;
    *size = (uint32_t)fmin(*size ? *size : fmax(scene_min_players(ctx->host->scene), 2), max_size);
    const char *text = *size > 1 ? FORMAT(_("Teams of %u"), *size) : _("Each alone");
    int change = stepper(ctx->ui, &row, (Button){"smaller teams", "−", .dimmed = *size == 1}, text,
                         (Button){"larger teams", "+", .dimmed = *size == max_size});
    *size = (uint32_t)clamp((double)*size + change, 1, max_size);
    if (button(ctx->ui, row,
               (Button){.id = "deal", *size > 1 ? _("Deal into teams") : _("Clear the teams")}))
        session_command(ctx->session, &(Message){MSG_TEAMS, .teams = {*size}});
}

/* Cycles through no team, each team that has room, and one new team. */
static uint32_t next_team(const Lineup *lineup, uint32_t team, int direction, uint32_t max_size) {
    uint32_t last = MAX_TEAMS;
    while (last > 1 && lineup->team_sizes[last - 1] == (team == last - 1) &&
           lineup->team_sizes[last] == 0)
        last--;
    do team = (team + (direction > 0 ? 1 : last)) % (last + 1);
    while (team > 0 && lineup->team_sizes[team] >= max_size);
    return team;
}

static void move_row(RaceUi *state, ScreenContext *ctx, Rect row, const Lineup *lineup) {
    const ClientMember *member = client_room_find_member(ctx->room, state->selected_member);
    if (!member || member->part != PART_PLAYER) {
        ui_label(ctx->ui, row, _("To move one racer, click their name or press ↓."),
                 dim_style(TEXT_SMALL, 1));
        return;
    }
    const char *text = member->team ? FORMAT(_("Team %u"), member->team) : _("No team");
    int direction = stepper(ctx->ui, &row, (Button){.id = "previous team", "←"}, text,
                            (Button){.id = "next team", "→"});
    direction += ui_shortcut(ctx->ui, KEY_RIGHT);
    direction -= ui_shortcut(ctx->ui, KEY_LEFT);
    ui_label(ctx->ui, row, member->name, bold_style(TEXT_SMALL, COLOUR_TEXT));
    if (direction == 0) return;
    uint32_t team = next_team(lineup, member->team, direction, ctx->host->scene->players);
    session_command(ctx->session, &(Message){MSG_TEAM, .team = {member->id, team}});
}

static void order_row(ScreenContext *ctx, Rect row) {
    Button choices[] = {{.id = "order by cost", _("Cost first")},
                        {.id = "order by time", _("Time first")}};
    size_t chosen = !ctx->room->race.is_cost_first;
    if (tabs(ctx->ui, row, choices, COUNT_OF(choices), &chosen))
        session_command(ctx->session, &(Message){MSG_ORDER, .order = {chosen == 0}});
}

/* In a steered scene nothing has a cost, so time decides in either order. */
static bool scene_has_costs(const Scene *scene) {
    return !scene->kind->realtime;
}

static void heading(RaceUi *state, ScreenContext *ctx, Card *card, const Lineup *lineup) {
    const ClientRoom *room = ctx->room;
    const ClientMember *you = client_room_you(room);
    Buffer text = {0};
    Rect row = rect_cut_top(&card->rest, SMALL_ROW, 2);
    if (room->owner == room->you)
        state->wants_room_settings |=
            room_settings_button(ctx, rect_cut_right(&row, 96, GAP), false);
    ui_label(ctx->ui, row, FORMAT(_("Line-up for round %u"), room->race.round + 1),
             bold_style(TEXT_HEADING, COLOUR_TEXT));
    buffer_printf(&text, _("%zu racing and %u watching in %s."), lineup->racers, room->spectators,
                  room->name);
    if (you->part == PART_PLAYER && you->team)
        add_sentence(&text, _("You are in team %u."), you->team);
    if (you->part == PART_WAITING) add_sentence(&text, _("You wait for a free seat."));
    card_text(ctx->ui, card, buffer_text(&text), dim_style(TEXT_SMALL, 2));
    if (scene_has_costs(room->scene))
        card_text(ctx->ui, card, race_order_text(&room->race), dim_style(TEXT_SMALL, 2));
    buffer_clear(&text);
    describe_short_teams(room, &text);
    if (text.size > 0)
        card_text(ctx->ui, card, buffer_text(&text),
                  (TextStyle){TEXT_SMALL, COLOUR_BAD, .bold = true, .lines = 2});
    buffer_free(&text);
}

Rect lineup_sheet(RaceUi *state, ScreenContext *ctx, Rect place) {
    Lineup lineup = lineup_of(ctx->room);
    bool owns = ctx->frame->owns_room;
    bool has_teams = owns && ctx->host->scene->players > 1 && lineup.racers > 1;
    bool has_order = owns && scene_has_costs(ctx->room->scene);
    Card card = card_begin(ctx->ui, place.x, place.y, place.width, PADDING);
    heading(state, ctx, &card, &lineup);
    double footer_height = PADDING + GAP + (owns ? CONTROL_HEIGHT + 2 : 20) +
                           (2 * has_teams + has_order) * (SMALL_ROW + GAP);
    member_grid(state, ctx, &card, &lineup, place.y + place.height - footer_height - card.rest.y);
    if (has_teams) {
        move_row(state, ctx, card_row(&card, SMALL_ROW), &lineup);
        deal_row(state, ctx, card_row(&card, SMALL_ROW));
    }
    if (has_order) order_row(ctx, card_row(&card, SMALL_ROW));
    if (!owns)
        race_wait_for_owner(ctx, &card, _("the race"));
    else if (button(ctx->ui, card_row(&card, CONTROL_HEIGHT),
                    (Button){"start", _("Start the race"), true, lineup.racers == 0,
                             .key = BIND_START}))
        session_command_type(ctx->session, MSG_START);
    return card_end(ctx->ui, &card);
}
