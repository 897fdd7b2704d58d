#include "client/window/screens/game/race/table.h"
#include "client/window/screens/game/room_settings.h"
#include "common/text/i18n.h"

enum { STEPS = 3, PODIUM_HEIGHT = 122, STEP_RISE = 14, LOWEST_STEP = 50, SMALL_ROW = 30 };

static void step(Ui *ui, Rect column, const Standing *standing, bool is_own) {
    double height = LOWEST_STEP + STEP_RISE * fmax(STEPS - (double)standing->place, 0);
    Rect block = {column.x, column.y + column.height - height, column.width, height};
    ui_box(ui, block, place_colour(standing->place), CORNER_RADIUS);
    if (is_own) ui_shape(ui, (Shape2d){block, COLOUR_ACCENT, CORNER_RADIUS, .outline = 2.5});
    TextStyle name = {TEXT_BODY, COLOUR_TEXT, true, true, 2};
    Rect above = column;
    above.y = block.y - 2 - ui_measure(ui, standing->name, name, column.width).height;
    ui_text(ui, above, standing->name, name);

    Buffer text = {0};
    describe_place(standing->place, &text);
    ui_label(ui, rect_cut_top(&block, height - 22, 0), buffer_text(&text),
             (TextStyle){TEXT_HEADING, COLOUR_TEXT, true, true, 1});
    buffer_clear(&text);
    describe_race_time(standing->ticks, &text);
    if (standing->cost > 0) buffer_printf(&text, _(" · cost %u"), standing->cost);
    if (standing->assisted) buffer_append_text(&text, " *");
    ui_text(ui, block, buffer_text(&text), (TextStyle){11, COLOUR_TEXT, .centred = true});
    buffer_free(&text);
}

/* Gives how many stand on it. */
static size_t podium(App *app, Card *card, const Table *table) {
    static const double columns[STEPS] = {1, 0, 2};
    const Standing *standings = app->session.client.room.race.standings;
    uint32_t own = client_room_you(&app->session.client.room)->game;
    size_t count = 0;
    while (count < table->count && count < STEPS && standings[table->games[count]].place) count++;
    if (count == 0) return 0;
    Rect area = card_row(card, PODIUM_HEIGHT);
    double pitch = (area.width + 4) / STEPS;
    for (size_t i = 0; i < count; i++)
        step(&app->ui, (Rect){area.x + columns[i] * pitch, area.y, pitch - 4, area.height},
             &standings[table->games[i]], app->host.frame.may_play && table->games[i] == own);
    return count;
}

static void summary(App *app, Card *card, const Table *table) {
    const ClientRace *race = race_of(app);
    const ClientMember *you = client_room_you(&app->session.client.room);
    size_t finishers = 0;
    for (size_t i = 0; i < table->count; i++)
        finishers += race->standings[table->games[i]].place > 0;
    Buffer text = {0};
    buffer_printf(&text, _("Round %u is over"), race->round);
    Rect row = rect_cut_top(&card->rest, 28, 2);
    Button close = {"close podium", you->part == PART_PLAYER ? _("My game") : _("The games"),
                    .key = BIND_BOARDS};
    if (button(&app->ui, rect_cut_right(&row, 118, GAP), close))
        app->game.race.is_podium_closed = true;
    ui_label(&app->ui, row, buffer_text(&text),
             (TextStyle){TEXT_HEADING, COLOUR_TEXT, .bold = true});
    buffer_clear(&text);
    if (finishers == 0) buffer_append_text(&text, _("Nobody finished."));
    if (finishers > 0) buffer_printf(&text, _("%zu of %zu finished."), finishers, table->count);
    if (you->part == PART_PLAYER && race->standings[you->game].place) {
        Buffer place = {0};
        describe_place(race->standings[you->game].place, &place);
        add_sentence(&text, you->team ? _("Your team came %s.") : _("You came %s."),
                     buffer_text(&place));
        buffer_free(&place);
    }
    if (you->part == PART_WAITING) add_sentence(&text, _("You race in the next round."));
    if (table->has_help) add_sentence(&text, _("A star means with help."));
    card_text(&app->ui, card, buffer_text(&text), (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 2});
    buffer_free(&text);
}

static void owner_rows(App *app, Card *card) {
    Ui *ui = &app->ui;
    Rect row = card_row(card, SMALL_ROW);
    double width = (row.width - 2 * GAP) / 3;
    if (button(ui, rect_cut_left(&row, width, GAP), race_or_game_restart(app)))
        session_command(&app->session, &(Message){.type = MSG_RESTART});
    if (button(ui, rect_cut_left(&row, width, GAP), (Button){.id = "export", _("Export CSV")})) {
        session_export_results(&app->session);
        app->game.dialog = DIALOG_ROOM;
    }
    room_settings_button(app, row, false);
    if (button(ui, card_row(card, CONTROL_HEIGHT),
               (Button){"start", _("Rematch"), true, .key = BIND_START}))
        session_command(&app->session, &(Message){.type = MSG_START});
}

Rect podium_sheet(App *app, Rect place) {
    Ui *ui = &app->ui;
    Table table = table_of(race_of(app));
    bool owns = app->host.frame.owns_room;
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    summary(app, &card, &table);
    size_t on_podium = podium(app, &card, &table);
    double beneath = PADDING + GAP + (owns ? SMALL_ROW + GAP + CONTROL_HEIGHT + 2 : 20),
           fitting = floor((place.y + place.height - beneath - card.rest.y) / TABLE_ROW),
           rows = fmin(fitting, (double)(table.count - on_podium));
    if (rows > 0) table_rows(app, &table, on_podium, card_row(&card, rows * TABLE_ROW));
    if (owns)
        owner_rows(app, &card);
    else
        race_wait_for_owner(app, &card, _("a rematch"));
    return card_end(ui, &card);
}
