/* What walkers look like: people in their seat's colour. People own their meshes. */
#pragma once

#include "client/window/render/draw_list.h"

typedef struct {
    Mesh tinted, trim; /* the coat is white, to take the seat's colour */
} BodyPart;

typedef struct {
    BodyPart trunk, head, arm, leg;
} WalkerModels;

typedef struct {
    vec3s foot, colour;
    double height;     /* in metres */
    double yaw, pitch; /* of the view, in degrees */
    double swing;      /* of the legs, from -1 to 1 */
    double sideways;   /* how much of that is to the right rather than forward, from -1 to 1 */
    double leap;       /* from 0, on the ground, to 1 */
    bool is_unseen;    /* only the shadow shows */
} WalkerPose;

WalkerModels walker_models_build(void);
void walker_models_free(WalkerModels *people);
void walker_draw(const WalkerModels *people, WalkerPose posture, DrawList *draw_list);
