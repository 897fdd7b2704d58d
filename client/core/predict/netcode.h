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

enum { KEPT_PINGS = 16 };

/* What was last drawn, and how far each pose still is from where it should be. */
typedef struct {
    bool is_wanted; /* a program that never draws predicts nothing */
    bool is_stale;  /* the twins have yet to start again from the newest news */
    bool jumped;    /* every pose now comes from another source */
    uint32_t mends; /* how often the twins have started again since it was last drawn */
    double drawn_at;
    Shown shown[MAX_POSES];
    Vec3 offsets[MAX_POSES];
    uint32_t exact_tick; /* of the poses that were last drawn while the game stood still */
} Easel;

typedef struct {
    double added_lag; /* seconds of round trip, which the program may set to see what they do */
    Meter meter;

    /* The game that it follows. */
    Scene *scene;
    uint32_t game, epoch, seat, states_heard;
    uint32_t
        games_followed; /* unlike the epoch, it also changes if the server has started afresh */
    bool is_running, knows_the_rules;
    uint32_t began_at;    /* the tick from which it last ran */
    uint32_t server_tick; /* the newest that the server is known to have reached */
    double heard_at;

    PathClock clock;
    Controls controls;
    Tracks tracks;
    Twins twins;
    Easel easel;

    Lag incoming, outgoing;
    uint32_t serial, echoed_serial, ping, pong;
    double steered_at[MAX_SERIAL + 1], pinged_at[KEPT_PINGS];
    double next_steer_at, next_ping_at, wished_at;
    bool owes_confirmation;
    bool plans_ahead; /* so inputs can be sent well before their ticks */
} Pilot;

/* Forgets the game, and keeps the wish and what it knows of the path. */
void pilot_reset(Pilot *pilot);

/* Call after any news of the room. Gives false when memory has run out. */
bool pilot_follow(Pilot *pilot, RoomView *room, double now);

/* Takes a `snapshot` or a `pong`. Gives false if a message makes no sense. */
bool pilot_hear(Pilot *pilot, RoomView *room, const Message *message, double now);

/* Call often. Appends the frames that are to be sent. Gives false as pilot_hear does. */
bool pilot_update(Pilot *pilot, RoomView *room, double now, Buffer *frames);

/* Runs the clock and the inputs on to an instant. The other calls do this for themselves. */
void pilot_catch_up(Pilot *pilot, double now);

/* It holds from now until the next wish. */
void pilot_wish(Pilot *pilot, Wish wish, double now);

/* The same for a program that plans ahead, once it can steer. With `ticks` it holds for exactly
 * that many, and is then let go. Gives the tick by which it will have been applied, or have ended.
 */
uint32_t pilot_plan(Pilot *pilot, Wish wish, uint32_t ticks, double now);

/* Whether inputs can be given their ticks: there is a seat, and the round trip is known. */
bool pilot_can_steer(const Pilot *pilot);
