/* The real lobby and real pilots, joined by a seeded bad network, in time that is only counted.
 * So a minute of play takes a moment, and comes out the same on any machine under any load.
 * An Airway owns its flyers, and must stay at one address. */
#pragma once

#include "client/core/predict/netcode.h"
#include "common/math/random.h"
#include "server/lobby/server.h"
#include "tests/netsim/observer.h"

/* Each applies to both directions. The delay varies by the jitter either way. */
typedef struct {
    double delay, jitter, loss;
} NetConditions;

/* The first two have a round trip of 150 ms. */
extern const NetConditions LOSSY, STEADY, LOCAL;

typedef struct {
    double due;
    uint32_t number;
    Buffer frame;
} SimPacket;

/* One direction. As in ENet, an unreliable packet that has been overtaken is dropped. */
typedef struct {
    LIST_OF(SimPacket) packets;
    uint32_t sent, newest_delivered;
    double reliable_until;
    size_t bytes; /* of UDP payload, were each message a datagram of its own */
    size_t snapshots, input_packets;
} SimPath;

typedef struct SimNetwork SimNetwork;

typedef struct {
    SimNetwork *network;
    Session *session;
    NetConditions conditions;
    uint32_t snapshots_to_lose; /* the next so many, on top of the weather */
    SimPath up, down;

    ClientRoom room;
    bool is_in;
    uint32_t commands;
    Netcode netcode;
    int frames_per_second;
    Observer observer;
    double plays_from;  /* it has time to settle first */
    RenderState render; /* the latest */
} SimClient;

struct SimNetwork {
    Settings settings;
    Server server;
    Rng rng;
    Buffer scene_file;
    uint64_t instant;
    SimClient *clients[MAX_MOVERS + 1];
    size_t client_count;
};

/* The scene is a shipped id, or a file's text with ' for ". */
void sim_network_init(SimNetwork *network, const char *scene, uint64_t seed);
void sim_network_free(SimNetwork *network);

/* Seats go in order of arrival. The frame rate must divide 1,200. */
SimClient *sim_network_join(SimNetwork *network, PlayStyle style, NetConditions conditions,
                            int frames_per_second);
void sim_network_command(SimClient *client, Message action);
void sim_network_run(SimNetwork *network, double seconds);

double sim_network_seconds(const SimNetwork *network);
Game *sim_network_game(const SimNetwork *network);
Pose sim_network_server_pose(const SimNetwork *network, size_t index);
