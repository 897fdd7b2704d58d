#include "client/window/screens/records/records.h"

#include <string.h>

void records_follow(App *app) {
    const Visit *visit = &app->visit;
    if (visit->kind == VISIT_PRIVATE) logbook_note(&app->logbook, &visit->client.records);
    if (visit->kind == VISIT_NONE && app->start.page == START_HOME)
        logbook_update(&app->logbook, &app->profile, app->chooser.records.is_open);
}

const Bests *records_solved(const App *app) {
    return app->visit.kind == VISIT_NONE ? &app->logbook.bests : &app->visit.client.records.bests;
}

void records_mark(App *app, Rect button_box, const char *id) {
    const Best *best = bests_find(records_solved(app), id);
    if (!best) return;
    Ui *ui = &app->ui;
    Rect disc = {button_box.x + button_box.width - 13, button_box.y - 4, 17, 17};
    /* They differ by more than their colour. */
    ui_box(ui, disc, best->counts ? GOOD : WHITE, disc.width / 2);
    ui_shape(ui, (Shape2d){disc, GOOD, .radius = disc.width / 2, .outline = 1.5});
    ui_label(ui, disc, "✓", (Style){11, best->counts ? WHITE : GOOD, true, true, 1});
}

void records_ranking_row(App *app, Card *card) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.client.room;
    const Ranking *ranking = &room->ranking;
    if (ranking->epoch != room_view_game(room)->epoch) return;
    if (strcmp(ranking->verdict, "no_board") == 0) {
        card_text(ui, card, ranking->message,
                  (Style){TEXT_SMALL, INK_SOFT, .centred = true, .lines = 2});
        return;
    }
    bool is_best = strcmp(ranking->verdict, "ranked") == 0;
    Rect row = card_row(card, 32);
    if (button(ui, rect_cut_right(&row, 100, GAP), (Button){"records", "Records", .key = SDLK_F8}))
        records_open(app, room->scene->id);
    ui_label(ui, row, ranking->message,
             (Style){TEXT_SMALL, is_best ? GOOD : INK_SOFT, .bold = is_best, .lines = 2});
}
