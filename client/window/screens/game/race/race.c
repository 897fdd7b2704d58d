#include "client/window/screens/game/race/race.h"

static RaceLayout layout_now(const App *app, const ClientRace *race) {
    const RaceScreenState *form = &app->game.race;
    const ViewHost *host = &app->host;
    if (race->phase == PHASE_GATHERING) return LAYOUT_LINEUP;
    if (race->phase == PHASE_FINISHED && !form->is_podium_closed) return LAYOUT_PODIUM;
    if (host->frame.may_play || race->phase == PHASE_COUNTDOWN) return LAYOUT_GAME;
    bool wants_all = form->watching == WATCH_AS_SUITS_THE_KIND ? host->view->draw_mini != NULL
                                                               : form->watching == WATCH_ALL;
    return wants_all || !client_game_is_visible(host->frame.game) ? LAYOUT_BOARDS : LAYOUT_GAME;
}

void race_follow(App *app) {
    const ClientRace *race = race_of(app);
    RaceScreenState *form = &app->game.race;
    if (!race) {
        /* A second greeting can turn a race into another sort of room. */
        *form = (RaceScreenState){0};
        return;
    }
    if (race->phase != form->phase) {
        *form = (RaceScreenState){
            .phase = race->phase, .team_size = form->team_size, .counted = form->counted};
        if (race_asks_first(app)) app->game.dialog = DIALOG_NONE;
        if (app->game.dialog == DIALOG_NONE && !app->picker.is_open &&
            !ui_has_focus(&app->ui, "chat"))
            ui_focus(&app->ui, NULL);
    }
    form->layout = layout_now(app, race);
}

void race_follow_copy(App *app, uint32_t game) {
    session_command(&app->session, &(Message){MSG_FOLLOW, .follow = {game}});
    if (client_game_is_visible(app->host.frame.game)) app->game.race.watching = WATCH_ONE;
}

bool race_or_game_is_paused(const App *app) {
    const ClientRace *race = race_of(app);
    return race ? race->paused : app->host.frame.game->status == STATUS_PAUSED;
}

bool race_or_game_can_pause(const App *app) {
    const ClientRace *race = race_of(app);
    return app->host.frame.owns_room &&
           (race ? race->phase == PHASE_COUNTDOWN || race->phase == PHASE_RUNNING
                 : app->host.frame.game->status <= STATUS_PAUSED);
}

Button race_or_game_restart(const App *app) {
    const ClientRace *race = race_of(app);
    const ViewFrame *frame = &app->host.frame;
    Status status = frame->game->status;
    if (!race)
        return (Button){"restart", _("Restart"), status > STATUS_PAUSED, !frame->owns_room,
                        BIND_RESTART};
    if (race->phase == PHASE_RUNNING && frame->may_play)
        return (Button){"restart", _("Restart"), status == STATUS_LOST,
                        status == STATUS_WON || race->paused, BIND_RESTART};
    return (Button){"restart", frame->owns_room ? _("Line-up") : _("Restart"), false,
                    !frame->owns_room || race->phase == PHASE_RUNNING, BIND_RESTART};
}
