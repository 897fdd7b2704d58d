/* A player with no window, which samples frames at a set rate and prints its measurements as JSON.
 * tests/bench/motion.py runs it through the relay. */
#include "client/core/play_options.h"
#include "tests/netsim/observer.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_HABIT = PLAY_OPTION_COUNT, OPTION_FPS, OPTION_SECONDS, OPTION_WATCH, OPTION_COUNT };
enum { SETTLING_SECONDS = 2 };

static bool play(Client *client, Observer *observer, uint32_t frame_rate, uint32_t seconds) {
    while (!client->in_room && client->phase != CLIENT_ENDED && client->join.size > 0) {
        client_update(client);
        server_connection_wait(&client->connection, false, DEFAULT_POLL_MS);
    }
    puts("in");
    fflush(stdout);
    double start = os_now_seconds();
    for (uint32_t frame = 0; client->in_room && frame < (SETTLING_SECONDS + seconds) * frame_rate;
         frame++) {
        while (os_now_seconds() < start + (double)frame / frame_rate) os_poll(NULL, 0, false, 1);
        client_update(client);
        if (!client->in_room) break;
        observer->seed = client_room_you(&client->room)->seat + 1;
        double played = os_now_seconds() - start - SETTLING_SECONDS;
        if (played >= 0) client_set_input(client, observer_input(observer, played));
        RenderState render = client_render_state(client);
        if (played >= 0) observer_measure(observer, &render, &client->netcode.meter.stats, played);
    }
    return client->in_room;
}

static void print_results(Observer *observer, const NetStats *stats) {
    printf("{\"starts\":%u,\"slow_starts\":%u,\"corrections\":%zu,\"p99\":%g,\"backward_step\":%g,"
           "\"frames\":%u,\"stalls\":%u,\"round_trip\":%g,\"loss\":%g,\"x\":%g}\n",
           observer->starts, observer->slow_starts, observer->corrections.count,
           observer->corrections.count ? observer_correction(observer, 0.99) : 0,
           observer->backward_step, observer->frames, observer->stalls, stats->round_trip,
           stats->loss, observer->last_own.position.x);
}

static bool read_numbers(const Arguments *arguments, uint32_t *numbers) {
    static const uint32_t most[OPTION_COUNT] = {[OPTION_HABIT] = STYLE_RUN_AND_JUMP,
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
        "netsim_probe", "HOST:PORT", "Plays, and measures.", rows, OPTION_COUNT, 1, 1};
    Arguments arguments;
    PlayOptions options;
    uint32_t numbers[OPTION_COUNT];
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == KEEP_RUNNING)
        result = play_options_read(&options, &arguments, PLAY_OPTION_COUNT, usage.program);
    if (result != KEEP_RUNNING) return result;
    if (!read_numbers(&arguments, numbers))
        return cli_usage_error(usage.program, "It needs all four numbers.");

    Profile profile = {0};
    ClientDef def;
    static Client client;
    Error err;
    if (!net_init(&err) || !profile_open(&profile, options.profile, &err) ||
        !play_options_remote_def(&options, &profile, arguments.operands[0], &def, &err) ||
        !client_start(&client, &def, &err) || !client_join(&client, &options.join, &err))
        return cli_error(usage.program, "%s", err.message);
    Observer observer = {(PlayStyle)numbers[OPTION_HABIT], .watched = numbers[OPTION_WATCH]};
    bool stayed = play(&client, &observer, numbers[OPTION_FPS], numbers[OPTION_SECONDS]);
    if (stayed) print_results(&observer, &client.netcode.meter.stats);
    client_stop(&client);
    profile_close(&profile);
    free(observer.corrections.items);
    return stayed ? EXIT_SUCCESS : cli_error(usage.program, "It did not stay in the room.");
}
