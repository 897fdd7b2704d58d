#include "tests/fuzz/support/terminal.h"

#include "client/ctl/play/console.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/unit/support/check.h"

#include <math.h>

STAND_IN(uplink_start);
STAND_IN(uplink_stop);
STAND_IN(uplink_receive);
STAND_IN(uplink_send);
STAND_IN(uplink_wait);
STAND_IN(system_now_ms);
STAND_IN(system_seconds);
STAND_IN(system_interrupted);
STAND_IN(system_read_input);

static struct Terminal {
    ServerTurn *turn;
    Client *client;
    ENetHost host;
    Dial dial;
    Link server;
    Buffer typed;
    uint64_t now_ms;
    bool is_fresh, is_stopped, input_has_ended;
} terminal;

static bool hand_over(void *other_end, Channel channel, Bytes packet) {
    link_receive(other_end, channel, packet);
    return true;
}

/* Both ends have a key of zeroes. */
static Link open_link(LinkEnd end, Link *other_end) {
    return (Link){.end = end,
                  .phase = LINK_OPEN,
                  .transmit = hand_over,
                  .context = other_end,
                  .inbox = {.route = end == END_CLIENT ? ROUTE_TO_CLIENT : ROUTE_TO_SERVER,
                            .bulk_limit = MAX_BULK}};
}

bool stand_in_uplink_start(Uplink *uplink, const UplinkPlan *plan, Refusal *why) {
    (void)why;
    terminal.client = (Client *)((char *)uplink - offsetof(Client, uplink));
    terminal.dial = (Dial){.host = &terminal.host, .connected = true};
    terminal.dial.wire.link = open_link(END_CLIENT, &terminal.server);
    terminal.server = open_link(END_SERVER, &terminal.dial.wire.link);
    *uplink = (Uplink){.plan = *plan, .current = &terminal.dial};
    return true;
}

void stand_in_uplink_stop(Uplink *uplink) {
    link_free(&terminal.server);
    link_free(&terminal.dial.wire.link);
    uplink->current = NULL;
}

UplinkNews stand_in_uplink_receive(Uplink *uplink, Refusal *why) {
    (void)why;
    bool is_fresh = terminal.is_fresh || uplink->current->ended;
    terminal.is_fresh = uplink->current->ended = false;
    return is_fresh ? UPLINK_FRESH : UPLINK_NOTHING_NEW;
}

void stand_in_uplink_send(Uplink *uplink) {
    link_flush(uplink_link(uplink));
}

static void draw(Client *client) {
    Picture picture = client_picture(client);
    assert_true(isfinite(picture.tick) && picture.share >= 0 && picture.share <= 1);
    assert_in_range(picture.shown_count, 0, MAX_POSES);
    for (const Shown *shown = picture.shown; shown < picture.shown + picture.shown_count; shown++) {
        Vec3 at = shown->pose.position;
        assert_true(isfinite(at.x + at.y + at.z + shown->pose.yaw + shown->pose.pitch));
    }
}

bool stand_in_uplink_wait(const Uplink *uplink, bool with_input, int longest_ms) {
    (void)uplink;
    assert_in_range(longest_ms, 0, 1000);
    if (terminal.client->in_room) draw(terminal.client);
    terminal.now_ms += 1000 / TICKS_PER_SECOND;
    terminal.is_stopped = !terminal.turn(&terminal.server);
    link_flush(&terminal.server);
    return with_input && (terminal.typed.size > 0 || terminal.input_has_ended);
}

uint64_t stand_in_system_now_ms(void) {
    return terminal.now_ms;
}

double stand_in_system_seconds(void) {
    return (double)terminal.now_ms / 1000;
}

bool stand_in_system_interrupted(void) {
    return terminal.is_stopped;
}

/* In pieces of an odd size, which split lines and characters. */
bool stand_in_system_read_input(Buffer *into) {
    size_t size = terminal.typed.size < 301 ? terminal.typed.size : 301;
    buffer_append(into, (Bytes){terminal.typed.data, size});
    buffer_drop_front(&terminal.typed, size);
    return size > 0;
}

void terminal_type(Bytes text) {
    buffer_append(&terminal.typed, text);
}

void terminal_end_input(void) {
    terminal.input_has_ended = true;
}

void terminal_pass_time(uint32_t ms) {
    terminal.now_ms += ms;
}

static const char *nameless_file(void) {
    static char path[32];
    if (!path[0]) snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(tmpfile()));
    return path;
}

bool terminal_run(Bytes heading, ServerTurn *turn, Buffer *printed) {
    terminal = (struct Terminal){.turn = turn, .now_ms = 1000, .is_fresh = true};
    JoinPlan join = {.room = "main", .password = "", .create = true};
    join.scene = shipped_scene(choose(&heading, 256))->id;
    uint32_t manner = choose(&heading, 256);
    join.mode = manner & AS_RACE ? MODE_RACE : MODE_COOP;
    join.spectate = manner & AS_SPECTATOR;
    join.record = manner & AS_RECORDER ? nameless_file() : NULL;
    ClientPlan plan = {
        {.patience_ms = 60000}, .name = "Ann", .password = "", .bot = manner & AS_JSON};

    char *text = NULL;
    size_t size = 0;
    FILE *real_output = stdout;
    stdout = open_memstream(&text, &size);
    Refusal why;
    bool ended_well = console_run(&plan, &join, plan.bot ? &json_dialect : &words_dialect, &why);
    fclose(stdout);
    stdout = real_output;

    buffer_append(printed, (Bytes){(uint8_t *)text, size});
    assert_safe_to_print(buffer_bytes(printed));
    if (!ended_well) assert_safe_to_print(bytes_of_text(why.message));
    free(text);
    buffer_free(&terminal.typed);
    return ended_well && !terminal.is_stopped;
}
