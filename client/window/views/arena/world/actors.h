/* Draws the players and the loose bodies. The render state gives their positions, and an Actor adds
 * purely visual state such as rolling, facing and wobbling. Actors starts zeroed. */
#pragma once

#include "client/window/views/arena/world/actor_models.h"
#include "client/window/views/base/trail.h"

typedef struct {
    versors roll;
    vec3s foot, velocity;
    double radius;
    double spawned_at;
    double sent_back_at; /* when a hazard or a fall last sent it to the start, or -INFINITY */

    double yaw, stride; /* in degrees, and the distance walked in metres */
    vec3s lean;         /* the head's offset for each metre of height */

    double pitch, airborne; /* as in WalkerPose */

    vec3s recent_velocity;
    vec3s jolt; /* its last sudden change of velocity */
    double jolted_at;
    bool is_jolted; /* in the current pass */

    bool is_present;
    uint8_t teleports;
} Actor;

typedef struct {
    Actor all[MAX_POSES]; /* in the order of the render state's poses */
    Trail trails[MAX_MOVERS];
    ActorModels models;
} Actors;

/* Call this first in each pass, because the camera and the pieces depend on the actors. */
void actors_update(Actors *actors, const DrawContext *ctx);

/* Returns the collider that the pose at `index` would have if its lowest point were at `foot`. */
Collider actor_shape(const ArenaSpec *spec, const RenderState *render, size_t index, Vec3 foot);

static inline vec3s actor_centre(const Actor *actor) {
    return v3_offset(actor->foot, 0, actor->radius, 0);
}

/* Returns NULL unless a player is in that seat. */
static inline const Actor *actor_in_seat(const Actors *actors, uint32_t seat) {
    return seat < MAX_MOVERS && actors->all[seat].is_present ? &actors->all[seat] : NULL;
}

uint32_t actors_count_players(const Actors *actors);

/* Returns the next occupied seat, wrapping around, or NO_SEAT. After NO_SEAT comes the first. */
uint32_t actors_next_player(const Actors *actors, uint32_t after);

/* Call this after the camera's update, because a walker that contains the camera is hidden. */
void actors_draw(const Actors *actors, const DrawContext *ctx);
