#include "client/window/screens/race/race.h"

static RaceLayout layout_now(const App *app, const RaceView *race) {
    const RaceForm *form = &app->game.race;
    const Theatre *theatre = &app->theatre;
    if (race->phase == PHASE_GATHERING) return LAYOUT_LINEUP;
    if (race->phase == PHASE_FINISHED && !form->is_podium_closed) return LAYOUT_PODIUM;
    if (theatre->moment.may_play || race->phase == PHASE_COUNTDOWN) return LAYOUT_GAME;
    bool wants_all = form->watching == WATCH_AS_SUITS_THE_KIND ? theatre->view->sketch != NULL
                                                               : form->watching == WATCH_ALL;
    return wants_all || !game_is_seen(theatre->moment.game) ? LAYOUT_BOARDS : LAYOUT_GAME;
}

void race_follow(App *app) {
    const RaceView *race = race_of(app);
    RaceForm *form = &app->game.race;
    if (!race) {
        /* A second greeting can turn a race into another sort of room. */
        *form = (RaceForm){0};
        return;
    }
    if (race->phase != form->phase) {
        *form = (RaceForm){
            .phase = race->phase, .team_size = form->team_size, .counted = form->counted};
        if (race_asks_first(app)) app->game.dialog = DIALOG_NONE;
        if (app->game.dialog == DIALOG_NONE && !app->chooser.is_open &&
            !ui_has_focus(&app->ui, "chat"))
            ui_focus(&app->ui, NULL);
    }
    form->layout = layout_now(app, race);
}

void race_follow_copy(App *app, uint32_t game) {
    visit_act(&app->visit, &(Message){MSG_FOLLOW, .follow = {game}});
    if (game_is_seen(app->theatre.moment.game)) app->game.race.watching = WATCH_ONE;
}

bool race_or_game_is_paused(const App *app) {
    const RaceView *race = race_of(app);
    return race ? race->paused : app->theatre.moment.game->status == STATUS_PAUSED;
}

bool race_or_game_can_pause(const App *app) {
    const RaceView *race = race_of(app);
    return app->theatre.moment.owns_room &&
           (race ? race->phase == PHASE_COUNTDOWN || race->phase == PHASE_RUNNING
                 : app->theatre.moment.game->status <= STATUS_PAUSED);
}

Button race_or_game_restart(const App *app) {
    const RaceView *race = race_of(app);
    const ViewMoment *moment = &app->theatre.moment;
    Status status = moment->game->status;
    if (!race)
        return (Button){"restart", _("Restart"), status > STATUS_PAUSED, !moment->owns_room,
                        BIND_RESTART};
    if (race->phase == PHASE_RUNNING && moment->may_play)
        return (Button){"restart", _("Restart"), status == STATUS_LOST,
                        status == STATUS_WON || race->paused, BIND_RESTART};
    return (Button){"restart", moment->owns_room ? _("Line-up") : _("Restart"), false,
                    !moment->owns_room || race->phase == PHASE_RUNNING, BIND_RESTART};
}
