/* The real server and real client netcode, joined by a seeded bad network in simulated time. A
 * minute of play takes a moment, and gives the same result on any machine under any load. A
 * SimNetwork owns its clients and must not move. */
#pragma once

#include "client/core/predict/netcode.h"
#include "common/math/random.h"
#include "server/lobby/server.h"
#include "tests/netsim/observer.h"

/* Each applies to both directions. The delay varies by up to the jitter either way. */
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
    size_t bytes; /* of UDP payload, if each message were a datagram of its own */
    size_t snapshots, input_packets;
} SimPath;

typedef struct SimNetwork SimNetwork;

typedef struct {
    SimNetwork *network;
    Session *session;
    NetConditions conditions;
    uint32_t snapshots_to_lose; /* these are lost in addition to the random loss */
    SimPath up, down;

    ClientRoom room;
    bool is_in;
    uint32_t commands;
    Netcode netcode;
    int frames_per_second;
    Observer observer;
    double plays_from;  /* it starts to play once its clock has settled */
    RenderState render; /* the latest frame */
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

/* The scene is a shipped id, or the text of a file with ' in place of ". */
void sim_network_init(SimNetwork *network, const char *scene, uint64_t seed);
void sim_network_free(SimNetwork *network);

/* Seats are given in order of arrival. The frame rate must divide 1,200. */
SimClient *sim_network_join(SimNetwork *network, PlayStyle style, NetConditions conditions,
                            int frames_per_second);
void sim_network_command(SimClient *client, Message action);
/* Does what client_set_input does. */
void sim_network_set_input(SimClient *client, RawInput raw);
void sim_network_run(SimNetwork *network, double seconds);

double sim_network_seconds(const SimNetwork *network);
Game *sim_network_game(const SimNetwork *network);
Pose sim_network_server_pose(const SimNetwork *network, size_t index);
