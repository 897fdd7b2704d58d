/* Draws the players and the loose bodies. The render state gives their positions, and an Actor adds
 * purely visual state such as rolling, facing and wobbling. Actors owns its meshes. */
#pragma once

#include "client/window/views/arena/actor_models.h"
#include "client/window/views/arena/draw_context.h"
#include "client/window/views/base/trail.h"

typedef struct {
    bool is_present;
    uint8_t warps;
    vec3s foot, velocity;
    double radius;
    double spawned_at;

    versors roll;
    double yaw, stride; /* in degrees, and in metres walked */
    vec3s lean;         /* where its head is, for each metre of height */

    double pitch, leap; /* a walker's: in degrees, and from 0, on the ground, to 1 */

    vec3s recent_velocity;
    vec3s jolt; /* its last sudden change of velocity */
    double jolted_at;
    bool is_jolted; /* in this very pass */
} Actor;

typedef struct {
    Actor all[MAX_POSES]; /* in the picture's order */
    Trail trails[MAX_MOVERS];
    MoverModels movers;
    WalkerModels walkers;
    Mesh crates[MAX_LOOSE_BODIES]; /* empty for a ball */
    Mesh halo;
} Actors;

void actors_build(Actors *actors, const ArenaSpec *spec);
void actors_free(Actors *actors);

/* First in each pass, since the camera and the pieces go by where the actors are. */
void actors_update(Actors *actors, const DrawContext *context);

/* Of a player or a loose body, by its index in the picture, were its lowest point there. */
Collider actor_shape(const ArenaSpec *spec, const RenderState *render, size_t index, Vec3 foot);

static inline vec3s actor_centre(const Actor *actor) {
    return v3_offset(actor->foot, 0, actor->radius, 0);
}

/* NULL unless a player is in that seat. */
static inline const Actor *actor_in_seat(const Actors *actors, uint32_t seat) {
    return seat < MAX_MOVERS && actors->all[seat].is_present ? &actors->all[seat] : NULL;
}

uint32_t actors_count_players(const Actors *actors);

/* Round and round; NO_SEAT if there is nobody. After NO_SEAT comes the first. */
uint32_t actors_next_player(const Actors *actors, uint32_t after);

/* After the camera is aimed: a walker that the camera is in only casts its shadow. */
void actors_draw(const Actors *actors, const DrawContext *context);
