#include "client/window/screens/game/tips.h"

#include "client/window/ui/drag.h"

/* Nothing need be done about the last one, so it goes by itself. */
enum { LAST_SHOWN_MS = 8000 };

static const Lesson LAST = {
    "help", {N_("{help} has the rules and the keys, and {menu} the menu")}, .command = BIND_HELP};

static bool is_learned(const App *app, const Lesson *lesson) {
    return remembers(app->preferences.learned, MOST_LESSONS, lesson->id);
}

static void learn(App *app, const Lesson *lesson) {
    if (is_learned(app, lesson)) return;
    remember(app->preferences.learned, MOST_LESSONS, lesson->id);
    app->has_unsaved_preferences = true;
}

static bool is_followed(const App *app, const Lesson *lesson, Wish wish) {
    const Ui *ui = &app->ui;
    return (lesson->action && lesson->action == app->visit.last_action) ||
           (lesson->command &&
            (lesson->command == ui->commanded || ui_held(ui, lesson->command))) ||
           (lesson->ends_on_steering && (wish.x != 0 || wish.z != 0));
}

void lessons_follow(App *app, Wish wish) {
    GameForm *form = &app->game;
    const Lesson *next = NULL, *lesson = app->theatre.view->lessons;
    const ViewMoment *moment = &app->theatre.moment;
    bool teaches = app->preferences.shows_tips && moment->may_play;
    /* One that is followed out of turn need not be shown at all. */
    for (; teaches && lesson && lesson->id; lesson++) {
        if (is_followed(app, lesson, wish)) learn(app, lesson);
        if (!next && !is_learned(app, lesson)) next = lesson;
    }
    if (!form->lesson_is_seen) form->lesson_ms = system_now_ms();
    form->lesson_is_seen = false;
    if (form->lesson == &LAST &&
        (is_followed(app, &LAST, wish) || system_now_ms() - form->lesson_ms > LAST_SHOWN_MS))
        learn(app, &LAST);
    if (teaches && !next && !is_learned(app, &LAST)) next = &LAST;
    if (moment->game->status != STATUS_PLAYING) next = NULL;
    if (next != form->lesson) form->lesson_ms = system_now_ms();
    form->lesson = next;
    app->visit.last_action = 0;
}

bool lesson_show(App *app, double x, double y) {
    Ui *ui = &app->ui;
    const Lesson *lesson = app->game.lesson;
    if (!lesson || ui->is_inert) return false;
    app->game.lesson_is_seen = true;
    const char *text = lesson->texts[ui->device] ? lesson->texts[ui->device] : lesson->texts[0];
    bubble(ui, x, y, ui_keyed(ui, ui->device, _(text)).text, ACCENT, TEXT_SMALL);
    return true;
}
