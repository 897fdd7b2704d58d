/* Makes a game that runs far away feel near. It sends a player's inputs ahead of time, takes in
 * snapshots, and keeps what is needed to draw any instant; portrait.h does the drawing.
 * It touches no socket or clock: `now` is the caller's time in seconds, and never goes back.
 *
 * A Pilot starts as all zeroes and owns its parts. It holds the scene of the game that it follows,
 * and writes the newest poses into that game's view. The room must be whole. */
#pragma once

#include "client/core/predict/clock_sync.h"
#include "client/core/predict/fake_lag.h"
#include "client/core/predict/interpolation.h"
#include "client/core/predict/net_stats.h"
#include "client/core/predict/prediction.h"
#include "client/core/predict/render_state.h"
#include "client/core/state/room.h"

enum { PING_HISTORY_SIZE = 16 };

/* What was last drawn, and how far each pose still is from where it should be. */
typedef struct {
    bool is_enabled;     /* a program that never draws predicts nothing */
    bool is_stale;       /* the twins have yet to start again from the newest news */
    bool source_changed; /* every pose now comes from another source */
    uint32_t replays;    /* how often the twins have started again since it was last drawn */
    double sampled_at;
    RenderPose poses[MAX_POSES];
    Vec3 offsets[MAX_POSES];
    uint32_t exact_tick; /* of the poses that were last drawn while the game stood still */
} Smoothing;

typedef struct {
    double fake_lag; /* seconds of round trip, which the program may set to see what they do */
    NetMeter meter;

    /* The game that it follows. */
    Scene *scene;
    uint32_t game, epoch, seat, states_received;
    uint32_t game_serial; /* unlike the epoch, it also changes if the server has started afresh */
    bool is_running, has_same_rules;
    uint32_t start_tick;  /* the tick from which it last ran */
    uint32_t server_tick; /* the newest that the server is known to have reached */
    double received_at;

    ClockSync clock;
    InputHistory inputs;
    SnapshotBuffer snapshots;
    Prediction prediction;
    Smoothing smoothing;

    FakeLag incoming, outgoing;
    uint32_t serial, echoed_serial, ping, pong;
    double input_sent_at[MAX_SERIAL + 1], ping_sent_at[PING_HISTORY_SIZE];
    double next_input_at, next_ping_at, input_changed_at;
    bool needs_ack;
    bool schedules_inputs; /* so inputs can be sent well before their ticks */
} Netcode;

/* Forgets the game, and keeps the wish and what it knows of the path. */
void netcode_reset(Netcode *netcode);

/* Call after any news of the room. Gives false when memory has run out. */
bool netcode_sync_room(Netcode *netcode, ClientRoom *room, double now);

/* Takes a `snapshot` or a `pong`. Gives false if a message makes no sense. */
bool netcode_receive(Netcode *netcode, ClientRoom *room, const Message *message, double now);

/* Call often. Appends the frames that are to be sent. Gives false as netcode_receive does. */
bool netcode_update(Netcode *netcode, ClientRoom *room, double now, Buffer *frames);

/* Runs the clock and the inputs on to an instant. The other calls do this for themselves. */
void netcode_advance(Netcode *netcode, double now);

/* It holds from now until the next wish. */
void netcode_set_input(Netcode *netcode, RawInput raw, double now);

/* The same for a program that plans ahead, once it can steer. With `ticks` it holds for exactly
 * that many, and is then let go. Gives the tick by which it will have been applied, or have ended.
 */
uint32_t netcode_schedule_input(Netcode *netcode, RawInput raw, uint32_t ticks, double now);

/* Whether inputs can be given their ticks: there is a seat, and the round trip is known. */
bool netcode_can_send_input(const Netcode *netcode);
