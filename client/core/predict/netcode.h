/* The client's netcode, which hides the latency of a real-time game. It sends the player's inputs
 * ahead of time, receives snapshots, and combines the modules of this folder to sample a frame:
 *
 *   clock_sync.h     decides which tick to send input for, and which tick to render
 *   input_history.h  keeps one input for each tick
 *   prediction.h     replays those inputs, for the player's own mover and the bodies near it
 *   interpolation.h  places everything else between two snapshots
 *   smoothing.h      fades out the error when a snapshot corrects either of those
 *
 * It uses no socket or clock: `now` is the caller's monotonic time in seconds. A Netcode starts
 * zeroed, owns its parts and retains the scene of the game that it follows. It writes the newest
 * poses into that ClientGame. Every room passed in must already have its scene and the player's own
 * member (client_room_is_complete). */
#pragma once

#include "client/core/predict/clock_sync.h"
#include "client/core/predict/fake_lag.h"
#include "client/core/predict/interpolation.h"
#include "client/core/predict/net_stats.h"
#include "client/core/predict/prediction.h"
#include "client/core/predict/smoothing.h"
#include "client/core/state/room.h"

enum { PING_HISTORY_SIZE = 16 };

typedef struct {
    double fake_lag; /* seconds added to the round trip, which the program may set */
    NetMeter meter;

    /* The game that is being followed. */
    Scene *scene;
    uint32_t game, epoch, seat, states_received;
    uint32_t game_serial; /* counts games; unlike the epoch, it is unique across server restarts */
    bool is_running;
    bool has_same_rules;  /* the server's rules are this program's, so it can predict */
    uint32_t start_tick;  /* when the game last started or resumed */
    uint32_t server_tick; /* the newest tick that the server is known to have reached */
    double received_at;

    ClockSync clock;
    InputHistory inputs;
    SnapshotBuffer snapshots;
    Prediction prediction;
    Smoothing smoothing;
    bool is_rendered;            /* a program that never samples a frame skips prediction */
    bool prediction_is_stale;    /* it must restart from the server's newest state */
    uint32_t restarts;           /* how often prediction has restarted since the last frame */
    uint32_t sampled_poses_tick; /* the game's `exact_poses_tick` at the last frame */

    FakeLag incoming, outgoing;
    uint32_t serial, acked_serial; /* the last input packet sent, and the last acknowledged */
    uint32_t ping, pong;           /* the tokens of the last ping sent, and the last answered */
    double input_sent_at[MAX_SERIAL + 1], ping_sent_at[PING_HISTORY_SIZE];
    uint32_t jumps_sent_up_to[MAX_SERIAL + 1]; /* the `confirmed_tick` that each packet earns */
    double next_input_at, next_ping_at, input_changed_at;
    double updated_at, update_gap; /* the gap is the longest recent time between two updates */
    bool has_urgent_input;         /* an input must be sent without waiting for the next interval */
    bool needs_ack;                /* a snapshot has arrived since the last input packet */
    bool has_scripted_input; /* netcode_schedule_input was used, so future inputs are sent early */
} Netcode;

/* Frees all that belongs to the game. It keeps the raw input and the round-trip estimate. */
void netcode_reset(Netcode *netcode);

/* Call this after every change to the room. Returns false when out of memory. */
bool netcode_sync_room(Netcode *netcode, ClientRoom *room, double now);

/* Handles a `snapshot` or a `pong`. Returns false if the message is malformed. */
bool netcode_receive(Netcode *netcode, ClientRoom *room, const Message *message, double now);

/* Call this often. It appends the messages that are due to be sent, and returns false if a message
 * that fake lag had delayed is malformed. */
bool netcode_update(Netcode *netcode, ClientRoom *room, double now, Buffer *frames);

/* Returns the game as it should be drawn now. Call netcode_sync_room at least once first. */
RenderState netcode_sample(Netcode *netcode, const ClientRoom *room, double now);

/* Sets the input that holds until the next call. Returns true if it should not wait for the next
 * frame, in which case the caller calls netcode_update at once. */
bool netcode_set_input(Netcode *netcode, RawInput raw, double now);

/* Sets the input for a program that knows it in advance, once netcode_can_send_input is true. The
 * input holds for exactly `ticks`, or until the next call if that is 0. Returns the last tick of a
 * timed input, or the first tick of any other. */
uint32_t netcode_schedule_input(Netcode *netcode, RawInput raw, uint32_t ticks, double now);

/* Inputs can be assigned to ticks once the player has a seat and the round trip is known. */
bool netcode_can_send_input(const Netcode *netcode);
