/* Lists the moving bodies of a RenderState with their names and seats, for any kind of scene. A
 * BodyList points into the RenderState, and must not outlive it. */
#pragma once

#include "client/core/predict/render_state.h"
#include "common/scene/scene.h"

typedef struct {
    const RenderPose *shown;
    size_t index;  /* among the render state's poses */
    uint32_t seat; /* its player's seat, or NO_SEAT */
    char name[MAX_ID + 1];
} BodyEntry;

typedef struct {
    BodyEntry items[MAX_POSES];
    size_t count;
    const BodyEntry *own; /* the viewer's body, or NULL */
} BodyList;

/* Empty seats are left out. */
void body_list_fill(const Scene *scene, const RenderState *render, BodyList *bodies);
