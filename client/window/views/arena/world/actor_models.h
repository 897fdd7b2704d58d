/* The meshes of players, loose balls and crates. ActorModels owns them. */
#pragma once

#include "client/window/views/arena/world/draw_context.h"

typedef struct {
    Mesh tinted; /* white, to take the seat's colour */
    Mesh trim;   /* in its own colours */
} BodyPart;

/* Spheres have radius 1 and are centred on the origin. The others are in metres, stand on the
 * origin and face +Z. */
typedef struct {
    BodyPart mover; /* a sphere, a penguin or a robot, depending on the controller */
    Mesh foot;      /* empty for a sphere */
    BodyPart trunk, head, arm, leg; /* of a walker */
    Mesh loose_ball;
    Mesh crates[MAX_LOOSE_BODIES]; /* empty for a ball */
    Mesh halo;                     /* the ring under the viewer's own mover */
} ActorModels;

typedef struct {
    vec3s foot, colour;
    double height;       /* in metres */
    double yaw, pitch;   /* of the view, in degrees */
    double swing;        /* of the legs, from -1 to 1 */
    double sideways;     /* how much of the swing is to the right, from -1 to 1 */
    double airborne;     /* from 0 (on the ground) to 1 (in the air) */
    bool is_shadow_only; /* only the shadow is drawn */
} WalkerPose;

void actor_models_build(ActorModels *models, const ArenaSpec *spec);
void actor_models_free(ActorModels *models);

void walker_draw(const ActorModels *models, WalkerPose walker, DrawList *list);
