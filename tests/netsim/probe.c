/* A player with no window, who draws at a set frame rate and prints what it saw as JSON.
 * tests/bench/motion.py runs it through the relay. */
#include "client/core/play_options.h"
#include "tests/netsim/observer.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_HABIT = PLAY_OPTION_COUNT, OPTION_FPS, OPTION_SECONDS, OPTION_WATCH, OPTION_COUNT };
enum { SETTLING_SECONDS = 2 };

static bool fly(Client *client, Observer *observer, uint32_t frame_rate, uint32_t seconds) {
    while (!client->in_room && client->phase != CLIENT_ENDED && client->join.size > 0) {
        client_update(client);
        uplink_wait(&client->uplink, false, USUAL_SLEEP_MS);
    }
    puts("in");
    fflush(stdout);
    double start = system_seconds();
    for (uint32_t frame = 0; client->in_room && frame < (SETTLING_SECONDS + seconds) * frame_rate;
         frame++) {
        while (system_seconds() < start + (double)frame / frame_rate)
            system_wait(NULL, 0, false, 1);
        client_update(client);
        if (!client->in_room) break;
        observer->seed = room_view_you(&client->room)->seat + 1;
        double played = system_seconds() - start - SETTLING_SECONDS;
        if (played >= 0) client_wish(client, observer_wish(observer, played));
        Picture picture = client_picture(client);
        if (played >= 0) observer_look(observer, &picture, &client->pilot.meter.readings, played);
    }
    return client->in_room;
}

static void print_findings(Observer *observer, const Readings *readings) {
    printf("{\"starts\":%u,\"slow_starts\":%u,\"corrections\":%zu,\"p99\":%g,\"backward_step\":%g,"
           "\"frames\":%u,\"stalls\":%u,\"round_trip\":%g,\"loss\":%g,\"x\":%g}\n",
           observer->starts, observer->slow_starts, observer->corrections.count,
           observer->corrections.count ? observer_correction(observer, 0.99) : 0,
           observer->backward_step, observer->frames, observer->stalls, readings->round_trip,
           readings->loss, observer->last_own.position.x);
}

static bool read_numbers(const Arguments *arguments, uint32_t *numbers) {
    static const uint32_t most[OPTION_COUNT] = {[OPTION_HABIT] = HABIT_ROMP,
                                                [OPTION_FPS] = 1000,
                                                [OPTION_SECONDS] = 600,
                                                [OPTION_WATCH] = MAX_MOVERS - 1};
    for (size_t i = OPTION_HABIT; i < OPTION_COUNT; i++)
        if (!arguments->values[i] || !parse_uint(arguments->values[i], 0, most[i], &numbers[i]))
            return false;
    return true;
}

int main(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_HABIT] = {"habit", "N", "0 idles, 1 wanders, 2 cruises, 3 stops and goes, 4 romps"},
        [OPTION_FPS] = {"fps", "N", "Frames a second"},
        [OPTION_SECONDS] = {"seconds", "N", "How long to play"},
        [OPTION_WATCH] = {"watch", "SEAT", "Someone who only goes east"},
    };
    play_options_describe(rows, PLAY_OPTION_COUNT);
    const Usage usage = {
        "flight_probe", "HOST:PORT", "Plays, and measures.", rows, OPTION_COUNT, 1, 1};
    Arguments arguments;
    PlayOptions options;
    uint32_t numbers[OPTION_COUNT];
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == CARRY_ON)
        result = play_options_read(&options, &arguments, PLAY_OPTION_COUNT, usage.program);
    if (result != CARRY_ON) return result;
    if (!read_numbers(&arguments, numbers))
        return complain_of_usage(usage.program, "It needs all four numbers.");

    Profile profile = {0};
    ClientPlan plan;
    static Client client;
    Refusal why;
    if (!wire_initialise(&why) || !profile_open(&profile, options.profile, &why) ||
        !plan_remote(&options, &profile, arguments.operands[0], &plan, &why) ||
        !client_start(&client, &plan, &why) || !client_join(&client, &options.join, &why))
        return complain(usage.program, "%s", why.message);
    Observer observer = {(Habit)numbers[OPTION_HABIT], .watched = numbers[OPTION_WATCH]};
    bool flew = fly(&client, &observer, numbers[OPTION_FPS], numbers[OPTION_SECONDS]);
    if (flew) print_findings(&observer, &client.pilot.meter.readings);
    client_stop(&client);
    profile_close(&profile);
    free(observer.corrections.items);
    return flew ? EXIT_SUCCESS : complain(usage.program, "It did not stay in the room.");
}
