#include "client/window/screens/game/race/race.h"

#include <stdio.h>

enum { RADIUS = 84, DIGIT_SIZE = 104, GO_TICKS = 35 };

static void sound_once(App *app, uint32_t number) {
    uint32_t *counted = &app->game.race.counted;
    bool is_off = number == 0 && race_of(app)->phase == PHASE_RUNNING;
    if (number != *counted && (number > 0 || is_off))
        view_settings_play(&app->preferences.view, &app->host.sound,
                           (SoundCue){is_off ? SOUND_GEM : SOUND_PLATE, .gain = 1});
    *counted = number;
}

/* A ring spreads from it as `age` goes from 0 to 1. */
static void disc(Ui *ui, const char *text, double size, uint32_t colour, double age) {
    Rect box = rect_grown((Rect){ui->width / 2, ui->height * 0.44, 0, 0}, RADIUS);
    double spread = 6 + 26 * age;
    ui_shape(ui,
             (Shape2d){rect_grown(box, spread), (GOLD & 0xFFFFFF00) | (uint8_t)(255 * (1 - age)),
                       RADIUS + spread, .outline = 5});
    ui_box(ui, box, colour, RADIUS);
    ui_label(ui, box, text, (TextStyle){size, WHITE, true, true, 1});
}

void race_countdown(App *app) {
    const ClientRace *race = race_of(app);
    if (!race) return;
    double ticks = client_race_ticks(race, app->session.client.room.tick_rate, os_now_ms()),
           seconds = ticks / TICKS_PER_SECOND;
    uint32_t number = race->phase == PHASE_COUNTDOWN ? (uint32_t)fmax(ceil(seconds), 1) : 0;
    sound_once(app, number);
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    bool is_calm = app->preferences.view.reduces_motion;
    if (number > 0) disc(&app->ui, text, DIGIT_SIZE, COLOUR_DARK, is_calm ? 0 : number - seconds);
    if (race->phase == PHASE_RUNNING && !race->paused && ticks < GO_TICKS)
        disc(&app->ui, _("Go!"), TEXT_TITLE, COLOUR_GOOD, is_calm ? 0 : ticks / GO_TICKS);
}
