#include "client/window/screens/game/race/lineup.h"

#include "client/core/text/events.h"
#include "client/core/text/race.h"
#include "client/window/views/base/palette.h"

enum {
    MAX_LISTED = 4 * MAX_SEATS,
    CHIP_HEIGHT = 32,
    CHIP_GAP = 6,
    CHIP_SIDE = 12,
    BADGE_SIZE = 22
};
enum { STEPPER_TEXT = 92, MAX_NAME_LINES = 4 };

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

/* A team of one cannot be moved anywhere. */
static bool can_have_teams(const ScreenContext *ctx, const Lineup *lineup) {
    return ctx->frame->owns_room && ctx->host->scene->players > 1 && lineup->racers > 1;
}

/* The racers, as chips that flow like words. */

static void draw_team_badge(Ui *ui, Rect cell, uint32_t team) {
    Rect disc = rect_centred(cell, BADGE_SIZE, BADGE_SIZE);
    ui_box(ui, disc, WHITE, BADGE_SIZE / 2.0);
    ui_shape(ui, (Shape2d){rect_grown(disc, 1), seat_hex(team - 1) << 8 | 0xFF,
                           BADGE_SIZE / 2.0 + 1, .outline = 3});
    ui_label(ui, disc, FORMAT("%u", team), bold_centred(TEXT_TINY, COLOUR_TEXT));
}

/* `line` is what is left of the card's last row of chips. */
static Rect place_chip(Card *card, Rect *line, double width, double height) {
    if (width > line->width || height != line->height)
        *line = rect_cut_top(&card->rest, height, CHIP_GAP);
    return rect_cut_left(line, width, CHIP_GAP);
}

static Rect racer_chip(RaceUi *state, ScreenContext *ctx, Card *card, Rect *line,
                       const ClientMember *member, bool can_select) {
    Ui *ui = ctx->ui;
    bool is_you = member->id == ctx->room->you;
    const char *name = FORMAT("%s%s", member->name, member->away ? _(" (away)") : "");
    TextStyle style = {TEXT_BODY, member->away ? COLOUR_DIM : COLOUR_TEXT, .bold = is_you,
                       .lines = MAX_NAME_LINES};
    double badge = member->team ? BADGE_SIZE + CHIP_GAP : 0, frame = 2 * CHIP_SIDE + badge;
    Rect text = ui_measure(ui, name, style, card->rest.width - frame);
    Rect chip = place_chip(card, line, fmax(text.width + frame, CONTROL_HEIGHT),
                           fmax(text.height + GAP, can_select ? CONTROL_HEIGHT : CHIP_HEIGHT));
    bool is_selected = can_select && state->selected_member == member->id;
    ui_box(ui, chip, is_you ? COLOUR_CHOSEN : COLOUR_BUTTON, CHIP_HEIGHT / 2.0);
    if (is_selected)
        ui_shape(ui, (Shape2d){chip, COLOUR_ACCENT, CHIP_HEIGHT / 2.0, .outline = 2.5});
    Rect rest = {chip.x + CHIP_SIDE + badge, chip.y, card->rest.width - frame, chip.height};
    if (member->team)
        draw_team_badge(ui, (Rect){chip.x + GAP, chip.y, BADGE_SIZE, chip.height}, member->team);
    ui_label(ui, rest, name, style);
    if (can_select && pressable(ui, FORMAT("racer %s", member->name), chip))
        state->selected_member = is_selected ? 0 : member->id;
    return chip;
}

/* Returns whether an arrow key has just selected a racer. */
static bool select_by_key(RaceUi *state, ScreenContext *ctx, const Lineup *lineup) {
    Ui *ui = ctx->ui;
    size_t count = lineup->racers, at = 0;
    if (ui->is_typing || ui->device == DEVICE_GAMEPAD) return false;
    while (at < count && lineup->members[at]->id != state->selected_member) at++;
    if (ui_key(ui, KEY_DOWN))
        at = at + 1 < count ? at + 1 : 0;
    else if (ui_key(ui, KEY_UP))
        at = at > 0 ? at - 1 : count - 1;
    else
        return false;
    state->selected_member = lineup->members[at]->id;
    return state->has_options = true;
}

static void racer_chips(RaceUi *state, ScreenContext *ctx, Card *card, const Lineup *lineup) {
    bool has_teams = can_have_teams(ctx, lineup);
    bool has_moved = has_teams && select_by_key(state, ctx, lineup);
    Rect line = {0};
    for (size_t i = 0; i < lineup->racers; i++) {
        const ClientMember *member = lineup->members[i];
        Rect chip = racer_chip(state, ctx, card, &line, member, has_teams && state->has_options);
        if (has_moved && member->id == state->selected_member)
            scroll_reveal(ctx->ui, &card->scroll, chip);
    }
}

/* The owner's options. */

/* Shows a text between two buttons, at the right of a row. Returns -1, 0 or 1. */
static int stepper(Ui *ui, Rect *row, Button less, const char *text, Button more) {
    Rect box = rect_cut_right(row, 2 * CONTROL_HEIGHT + STEPPER_TEXT, GAP);
    less.look = more.look = LOOK_BARE_ICON;
    bool decreases = button(ui, rect_cut_left(&box, CONTROL_HEIGHT, 0), less);
    bool increases = button(ui, rect_cut_right(&box, CONTROL_HEIGHT, 0), more);
    ui_label(ui, box, text, bold_centred(TEXT_SMALL, COLOUR_TEXT));
    return increases - decreases;
}

static void deal_row(RaceUi *state, ScreenContext *ctx, Rect row) {
    uint32_t *size = &state->team_size, max_size = ctx->host->scene->players;
    *size = (uint32_t)fmin(*size ? *size : fmax(scene_min_players(ctx->host->scene), 2), max_size);
    const char *text = *size > 1 ? FORMAT(_("Teams of %u"), *size) : _("Each alone");
    int change = stepper(
        ctx->ui, &row,
        (Button){"smaller teams", _("Smaller teams"), .dimmed = *size == 1, .icon = ICON_MINUS},
        text,
        (Button){"larger teams", _("Larger teams"), .dimmed = *size == max_size,
                 .icon = ICON_PLUS});
    *size = (uint32_t)clamp((double)*size + change, 1, max_size);
    if (button(ctx->ui, row, (Button){.id = "deal", *size > 1 ? _("Make teams") : _("No teams")}))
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

static void move_row(RaceUi *state, ScreenContext *ctx, Card *card, const Lineup *lineup) {
    const ClientMember *member = client_room_find_member(ctx->room, state->selected_member);
    if (!member || member->part != PART_PLAYER) return;
    Rect row = rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP / 2.0);
    const char *text = member->team ? FORMAT(_("Team %u"), member->team) : _("No team");
    int direction =
        stepper(ctx->ui, &row, (Button){"previous team", _("Previous team"), .icon = ICON_BACK},
                text, (Button){"next team", _("Next team"), .icon = ICON_FORWARD});
    if (ctx->ui->device != DEVICE_GAMEPAD) {
        direction += ui_shortcut(ctx->ui, KEY_RIGHT);
        direction -= ui_shortcut(ctx->ui, KEY_LEFT);
    }
    ui_label(ctx->ui, row, _("Move to"), plain_style(TEXT_BODY, 1));
    if (direction == 0) return;
    uint32_t team = next_team(lineup, member->team, direction, ctx->host->scene->players);
    session_command(ctx->session, &(Message){MSG_TEAM, .team = {member->id, team}});
}

static void order_row(ScreenContext *ctx, Card *card) {
    bool is_cost_first = ctx->room->race.is_cost_first;
    CostUnit unit = scene_cost_unit(ctx->room->scene);
    const char *fewest = unit == UNIT_MINUTES ? _("Fewest minutes")
                         : unit == UNIT_SHOTS ? _("Fewest shots")
                                              : _("Fewest crossings");
    Button choices[] = {{"order by cost", fewest, .is_chosen = is_cost_first},
                        {"order by time", _("Quickest"), .is_chosen = !is_cost_first}};
    int pressed = card_buttons(ctx->ui, card, choices, COUNT_OF(choices));
    if (pressed >= 0) session_command(ctx->session, &(Message){MSG_ORDER, .order = {pressed == 0}});
}

/* Where nothing is counted, time decides in either order. */
static bool can_choose_order(const ScreenContext *ctx) {
    return ctx->frame->owns_room && scene_cost_unit(ctx->room->scene) != UNIT_NONE;
}

static void option_rows(RaceUi *state, ScreenContext *ctx, Card *card, const Lineup *lineup) {
    Buffer short_teams = {0};
    describe_short_teams(ctx->room, &short_teams);
    if (short_teams.size > 0)
        card_text(ctx->ui, card, buffer_text(&short_teams),
                  (TextStyle){TEXT_SMALL, COLOUR_BAD, .bold = true, .lines = 6});
    rect_cut_top(&card->rest, 0, GAP / 2.0);
    if (can_choose_order(ctx) && state->has_options) order_row(ctx, card);
    if (can_have_teams(ctx, lineup) && (state->has_options || short_teams.size > 0))
        deal_row(state, ctx, card_row(card, CONTROL_HEIGHT));
    if (can_have_teams(ctx, lineup) && state->has_options)
        card_text(ctx->ui, card, _("Choose a name to move that racer to another team."),
                  dim_style(TEXT_SMALL, 2));
    buffer_free(&short_teams);
}

static void summary(ScreenContext *ctx, Card *card, const Lineup *lineup) {
    const ClientRoom *room = ctx->room;
    const ClientMember *you = client_room_you(room);
    Buffer text = {0};
    buffer_printf(&text, _("%zu racing and %u watching in %s."), lineup->racers, room->spectators,
                  room->name);
    if (you->part == PART_PLAYER && you->team)
        add_sentence(&text, _("You are in team %u."), you->team);
    if (you->part == PART_WAITING) add_sentence(&text, _("You wait for a free seat."));
    card_text(ctx->ui, card, buffer_text(&text), dim_style(TEXT_SMALL, 5));
    buffer_free(&text);
    card_text(ctx->ui, card, race_order_text(&room->race, scene_cost_unit(room->scene)),
              dim_style(TEXT_SMALL, 3));
}

void lineup_rows(RaceUi *state, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    Lineup lineup = lineup_of(ctx->room);
    Button options = {"race options", _("Teams and scoring"), .is_chosen = state->has_options,
                      .icon = ICON_SLIDERS, .look = LOOK_BARE_ICON};
    bool has_choices = can_have_teams(ctx, &lineup) || can_choose_order(ctx);
    if (race_sheet_heading(ui, card, FORMAT(_("Line-up for round %u"), ctx->room->race.round + 1),
                           has_choices ? &options : NULL))
        state->has_options ^= true;
    card_scroll_begin(ui, card);
    summary(ctx, card, &lineup);
    option_rows(state, ctx, card, &lineup);
    racer_chips(state, ctx, card, &lineup);
    if (ctx->frame->owns_room && !session_is_solo(ctx->session))
        state->wants_to_invite |= button(
            ui, card_row(card, CONTROL_HEIGHT),
            (Button){"invite racers", _("Invite racers"), .icon = ICON_LINK, .look = LOOK_QUIET});
    card_scroll_end(ui, card);
    if (can_have_teams(ctx, &lineup) && state->has_options) move_row(state, ctx, card, &lineup);
    race_start_row(ctx, card, (Button){.label = _("Start the race"), .dimmed = lineup.racers == 0});
}
