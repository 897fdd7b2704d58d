#include "client/window/ui/confirm_dialog.h"

enum { WIDTH = 420, HEIGHT = 230 };

Card question_dialog(App *app, const char *title, const char *text, const char *answer,
                     const Message *action) {
    Ui *ui = &app->ui;
    Card card = dialog_begin(ui, WIDTH, HEIGHT, title);
    card_text(ui, &card, text, (TextStyle){TEXT_BODY, COLOUR_TEXT, .lines = 3});
    card_row(&card, 0);
    if (button(ui, card_row(&card, CONTROL_HEIGHT),
               (Button){"confirm", answer, true, .key = BIND_CONFIRM})) {
        if (action) session_command(&app->session, action);
        app->game.wants_to_leave = !action;
        app->game.dialog = DIALOG_NONE;
    }
    return card;
}
