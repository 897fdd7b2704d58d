/* The real lobby and real pilots, joined by a seeded bad network, in time that is only counted.
 * So a minute of play takes a moment, and comes out the same on any machine under any load.
 * An Airway owns its flyers, and must stay at one address. */
#pragma once

#include "client/core/predict/netcode.h"
#include "common/math/random.h"
#include "server/lobby/lobby.h"
#include "tests/netsim/observer.h"

/* Each applies to both directions. The delay varies by the jitter either way. */
typedef struct {
    double delay, jitter, loss;
} Weather;

/* The first two have a round trip of 150 ms. */
extern const Weather ROUGH, STEADY, NEAR;

typedef struct {
    double due;
    uint32_t number;
    Buffer frame;
} Parcel;

/* One direction. As in ENet, an unreliable packet that has been overtaken is dropped. */
typedef struct {
    LIST_OF(Parcel) parcels;
    uint32_t sent, newest_delivered;
    double reliable_until;
    size_t bytes; /* of UDP payload, were each message a datagram of its own */
    size_t snapshots, steers;
} Lane;

typedef struct Airway Airway;

typedef struct {
    Airway *airway;
    Session *session;
    Weather weather;
    uint32_t snapshots_to_lose; /* the next so many, on top of the weather */
    Lane up, down;

    RoomView room;
    bool is_in;
    uint32_t commands;
    Pilot pilot;
    int frames_per_second;
    Observer observer;
    double plays_from; /* it has time to settle first */
    Picture picture;   /* the latest */
} Flyer;

struct Airway {
    Settings settings;
    Lobby lobby;
    Dice dice;
    Buffer scene_file;
    uint64_t instant;
    Flyer *flyers[MAX_MOVERS + 1];
    size_t flyer_count;
};

/* The scene is a shipped id, or a file's text with ' for ". */
void airway_open(Airway *airway, const char *scene, uint64_t seed);
void airway_close(Airway *airway);

/* Seats go in order of arrival. The frame rate must divide 1,200. */
Flyer *airway_join(Airway *airway, Habit habit, Weather weather, int frames_per_second);
void airway_command(Flyer *flyer, Message action);
void airway_run(Airway *airway, double seconds);

double airway_seconds(const Airway *airway);
Game *airway_game(const Airway *airway);
Pose airway_true_pose(const Airway *airway, size_t index);
