#include "tests/unit/support/walkers.h"

void hold(Game *game, PlayerInput input, uint32_t ticks) {
    game_set_input(game, 0, input);
    run(game, ticks);
}

PlayerInput heading(double yaw, bool runs) {
    PlayerInput input = input_quantize(0, 1, yaw, 0);
    input.run = runs;
    return input;
}

const char *ramp_of(double degrees) {
    static char text[256];
    /* The ramp is 24 m long and 1 m thick, with its lower end below the floor. */
    double along = 8, up = sin_deg(degrees), forward = cos_deg(degrees);
    snprintf(text, sizeof text,
             "{'size':[40,1,24],'at':[0,%.17g,%.17g],'turn':{'axis':[1,0,0],'degrees':%.17g}}",
             along * up - 0.5 * forward, 3 + along * forward + 0.5 * up, -degrees);
    return text;
}

const char *stairs_of(int steps, double rise, double tread) {
    static char text[4096];
    size_t used = 0;
    for (int i = 0; i < steps && used < sizeof text; i++)
        used += (size_t)snprintf(text + used, sizeof text - used,
                                 "%s{'size':[40,%g,%g],'at':[0,%g,%g]}", i ? "," : "", rise,
                                 40 - i * tread, (i + 0.5) * rise, 23 + i * tread / 2);
    return text;
}

void tune(Game *game, const char *name, double value) {
    Error err;
    if (game_apply(game, 0, &(Message){MSG_TUNE, .tune = {name, value}}, &err) == ACTION_REFUSED)
        fail_msg("%s", err.message);
}
