/* The players and the loose balls. The picture says where they are, and an Actor adds what only the
 * screen knows: how it has rolled, where it faces and how it reels. Actors own their meshes. */
#pragma once

#include "client/window/views/arena/figures.h"
#include "client/window/views/arena/frame.h"
#include "client/window/views/parts/trail.h"

typedef struct {
    bool is_present;
    uint8_t warps;
    vec3s foot, velocity;
    double radius;
    double arrived_at;

    versors roll;
    double yaw, stride; /* in degrees, and in metres walked */
    vec3s lean;         /* where its head is, for each metre of height */

    vec3s recent_velocity;
    vec3s jolt; /* its last sudden change of velocity */
    double jolted_at;
    bool is_jolted; /* in this very pass */
} Actor;

typedef struct {
    Actor all[MAX_POSES]; /* in the picture's order */
    Trail trails[MAX_MOVERS];
    Figures figures;
    Mesh halo;
} Actors;

void actors_build(Actors *actors, const ArenaSpec *spec);
void actors_free(Actors *actors);

/* First in each pass, since the camera and the pieces go by where the actors are. */
void actors_follow(Actors *actors, const Frame *frame);
void actors_compose(const Actors *actors, const Frame *frame);

static inline vec3s actor_centre(const Actor *actor) {
    return moved(actor->foot, 0, actor->radius, 0);
}

/* NULL unless a player is in that seat. */
static inline const Actor *actor_in_seat(const Actors *actors, uint32_t seat) {
    return seat < MAX_MOVERS && actors->all[seat].is_present ? &actors->all[seat] : NULL;
}

uint32_t actors_count_players(const Actors *actors);
