/* Questions before the steps of a round that nothing takes back. */
#include "client/window/screens/game/race/table.h"
#include "client/window/ui/confirm_dialog.h"

#include <stdio.h>

Card end_round_dialog(App *app) {
    char text[160];
    snprintf(text, sizeof text, _("With %zu still racing, it cannot be taken up again."),
             table_of(&app->session.client.room.race).still_racing);
    return question_dialog(app, _("End this round?"), text, _("End the round"),
                           &(Message){.type = MSG_FINISH});
}

Card give_up_dialog(App *app) {
    return question_dialog(app, _("Give up this round?"),
                           _("If you watch now, you cannot race again until the next."),
                           _("Give up and watch"), &(Message){MSG_SPECTATE, .spectate = {true}});
}

Card leave_dialog(App *app) {
    return question_dialog(app, _("Leave this round?"),
                           _("If you leave now, you cannot race again until the next."), _("Leave"),
                           NULL);
}

bool race_is_yours_to_lose(const App *app) {
    const ClientRace *race = race_of(app);
    const ViewFrame *frame = &app->host.frame;
    return race && race->phase == PHASE_RUNNING && frame->may_play &&
           frame->game->status != STATUS_WON;
}

bool race_asks_first(const App *app) {
    return app->game.dialog == DIALOG_END_ROUND || app->game.dialog == DIALOG_GIVE_UP ||
           app->game.dialog == DIALOG_LEAVE;
}
