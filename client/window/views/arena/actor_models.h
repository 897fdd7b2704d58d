/* The meshes of players, loose balls and crates. Each struct owns its meshes. */
#pragma once

#include "client/window/views/arena/draw_context.h"

/* A sphere has radius 1 and is centred on the origin. A character is in metres, stands on the
 * origin and faces +Z. */
typedef struct {
    Mesh tinted; /* white, to take the seat's colour */
    Mesh trim;   /* in its own colours */
    Mesh foot;   /* empty for a sphere */
    Mesh loose_ball;
} MoverModels;

MoverModels mover_models_build(Controller controller);
void mover_models_free(MoverModels *movers);

typedef struct {
    Mesh tinted, trim; /* as in MoverModels */
} BodyPart;

typedef struct {
    BodyPart trunk, head, arm, leg;
} WalkerModels;

typedef struct {
    vec3s foot, colour;
    double height;       /* in metres */
    double yaw, pitch;   /* of the view, in degrees */
    double swing;        /* of the legs, from -1 to 1 */
    double sideways;     /* how much of the swing is to the right, from -1 to 1 */
    double leap;         /* from 0 (on the ground) to 1 (in the air) */
    bool is_shadow_only; /* only the shadow is drawn */
} WalkerPose;

WalkerModels walker_models_build(void);
void walker_models_free(WalkerModels *models);
void walker_draw(const WalkerModels *models, WalkerPose walker, DrawList *list);

/* The mesh is in metres and stands on the origin. The caller owns it. */
Mesh crate_build(const Piece *crate);
