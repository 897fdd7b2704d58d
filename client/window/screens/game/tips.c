#include "client/window/screens/game/tips.h"

#include "client/window/ui/drag.h"

/* Nothing need be done about the last one, so it goes by itself. */
enum { LAST_SHOWN_MS = 8000 };

static const Tip LAST = {
    "help", {N_("{help} has the rules and the keys, and {menu} the menu")}, .command = BIND_HELP};

static bool is_learned(const App *app, const Tip *lesson) {
    return recent_list_contains(app->preferences.learned_tips, MAX_LEARNED_TIPS, lesson->id);
}

static void learn(App *app, const Tip *lesson) {
    if (is_learned(app, lesson)) return;
    recent_list_add(app->preferences.learned_tips, MAX_LEARNED_TIPS, lesson->id);
    app->has_unsaved_preferences = true;
}

static bool is_followed(const App *app, const Tip *lesson, RawInput wish) {
    const Ui *ui = &app->ui;
    return (lesson->action && lesson->action == app->session.last_action) ||
           (lesson->command && (lesson->command == ui->command || ui_held(ui, lesson->command))) ||
           (lesson->ends_on_movement && (wish.x != 0 || wish.z != 0));
}

void tips_update(App *app, RawInput wish) {
    GameScreen *form = &app->game;
    const Tip *next = NULL, *lesson = app->host.view->tips;
    const ViewFrame *frame = &app->host.frame;
    bool teaches = app->preferences.shows_tips && frame->may_play;
    /* One that is followed out of turn need not be shown at all. */
    for (; teaches && lesson && lesson->id; lesson++) {
        if (is_followed(app, lesson, wish)) learn(app, lesson);
        if (!next && !is_learned(app, lesson)) next = lesson;
    }
    if (!form->lesson_is_seen) form->lesson_ms = os_now_ms();
    form->lesson_is_seen = false;
    if (form->lesson == &LAST &&
        (is_followed(app, &LAST, wish) || os_now_ms() - form->lesson_ms > LAST_SHOWN_MS))
        learn(app, &LAST);
    if (teaches && !next && !is_learned(app, &LAST)) next = &LAST;
    if (frame->game->status != STATUS_PLAYING) next = NULL;
    if (next != form->lesson) form->lesson_ms = os_now_ms();
    form->lesson = next;
    app->session.last_action = 0;
}

bool tips_show(App *app, double x, double y) {
    Ui *ui = &app->ui;
    const Tip *lesson = app->game.lesson;
    if (!lesson || ui->is_disabled) return false;
    app->game.lesson_is_seen = true;
    const char *text = lesson->texts[ui->device] ? lesson->texts[ui->device] : lesson->texts[0];
    tooltip(ui, x, y, ui_expand_keys(ui, ui->device, _(text)).text, COLOUR_ACCENT, TEXT_SMALL);
    return true;
}
