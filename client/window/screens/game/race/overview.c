#include "client/window/screens/game/race/table.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { WIDEST_BOARD = 520, SMALL_BOARD = 150, WIDE_BOARD = 230 };

static const double BEST_SHAPE = 2.1; /* a board's width over its height */

static size_t columns_for(Rect place, size_t count) {
    size_t best = 1;
    double best_width = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        double rows = ceil((double)count / (double)columns),
               width = fmin(place.width / (double)columns, place.height / rows * BEST_SHAPE);
        if (width > best_width) best = columns, best_width = width;
    }
    return best;
}

static void caption(Ui *ui, Rect row, const Standing *standing, double size) {
    Buffer text = {0};
    if (standing->place) describe_place(standing->place, &text);
    if (standing->place && row.width >= SMALL_BOARD) buffer_append_text(&text, " · ");
    if (!standing->place || row.width >= SMALL_BOARD) standing_in_brief(standing, &text);
    if (standing->cost > 0 && row.width >= WIDE_BOARD)
        buffer_printf(&text, _(" · cost %u"), standing->cost);
    if (standing->assisted) buffer_append_text(&text, "*");
    TextStyle style = {size, standing->place ? COLOUR_TEXT : standing_colour(standing),
                       standing->place > 0, .lines = 1};
    /* The smallest boards leave progress to their bar, and the room to the name. */
    bool is_news = standing->outcome != OUTCOME_RACING || standing->assisted;
    if (is_news || row.width >= SMALL_BOARD)
        ui_label(ui,
                 rect_cut_right(&row, ui_measure(ui, buffer_text(&text), style, 0).width + 1, 2),
                 buffer_text(&text), style);
    buffer_free(&text);
    ui_label(ui, row, standing->name, (TextStyle){size, COLOUR_TEXT, .bold = true});
}

static void board(App *app, Rect box, uint32_t index) {
    Ui *ui = &app->ui;
    const ViewHost *host = &app->host;
    const ClientRoom *room = &app->session.client.room;
    const Standing *standing = &room->race.standings[index];
    char id[24];
    snprintf(id, sizeof id, "copy %u", index);
    if (client_game_is_visible(host->frame.game) && pressable(ui, id, box))
        race_follow_copy(app, index);
    ui_box(ui, box,
           standing->place                     ? place_colour(standing->place)
           : standing->outcome == OUTCOME_LOST ? 0xF6D5CCFF
           : ui_is_hovered(ui, box)            ? COLOUR_BUTTON_HOVER
                                               : COLOUR_CARD | 0xFF,
           5);
    double size = box.width < SMALL_BOARD ? 11 : box.width < WIDE_BOARD ? TEXT_SMALL : TEXT_BODY;
    Rect inner = rect_grown(box, box.width < SMALL_BOARD ? -2 : -5);
    caption(ui, rect_cut_top(&inner, size + 2, box.width < SMALL_BOARD ? 0 : 4), standing, size);
    const ClientGame *game = index < room->games.count ? &room->games.items[index] : NULL;
    if (host->view->draw_mini && game && client_game_is_visible(game))
        host->view->draw_mini(host->self, game, client_room_ticks_since(room, game, os_now_ms()),
                              ui, rect_cut_top(&inner, inner.height - size / 3.5 - 1, 1));
    double thickness = fmin(inner.height, 10);
    progress_bar(ui,
                 (Rect){inner.x, inner.y + (inner.height - thickness) / 2, inner.width, thickness},
                 standing);
}

/* Each keeps its place through the round, however the standings change. */
void boards_grid(App *app, Rect place) {
    Ui *ui = &app->ui;
    Rect window = rect_grown((Rect){0, 0, ui->width, ui->height}, 2);
    if (ui->pointer_is_taken) ui_clicked(ui, window); /* it was on a card that covers them */
    if (ui_command(ui, BIND_BOARDS))
        race_follow_copy(app, client_room_you(&app->session.client.room)->game);
    ui->draws_beneath = true;
    ui_box(ui, window, COLOUR_DARK | 0xFF, 0);
    size_t count = table_of(race_of(app)).count, columns = columns_for(place, count);
    bool has_pictures = app->host.view->draw_mini && client_game_is_visible(app->host.frame.game);
    double rows = ceil((double)count / (double)columns), gap = count > 16 ? 3 : GAP,
           width = fmin((place.width + gap) / (double)columns, WIDEST_BOARD),
           height = fmin((place.height + gap) / rows, has_pictures ? width / 1.5 : 64),
           left = place.x + (place.width + gap - width * (double)columns) / 2,
           top = place.y + (place.height + gap - height * rows) / 2;
    for (uint32_t game = 0; game < count; game++) {
        size_t row = game / columns, column = game % columns;
        board(app,
              (Rect){left + (double)column * width, top + (double)row * height, width - gap,
                     height - gap},
              game);
    }
    ui->draws_beneath = false;
}
