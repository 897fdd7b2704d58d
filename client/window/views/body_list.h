/* The moving things of a picture, with who they are, whatever the kind of scene. A list of them
 * borrows from the picture, and lasts no longer. */
#pragma once

#include "client/core/predict/render_state.h"
#include "common/scene/scene.h"

typedef struct {
    const RenderPose *shown;
    size_t index;  /* among the picture's */
    uint32_t seat; /* whose own it is, or NO_SEAT */
    char name[MAX_ID + 1];
} BodyEntry;

typedef struct {
    BodyEntry items[MAX_POSES];
    size_t count;
    const BodyEntry *own; /* the viewer's, or NULL */
} BodyList;

/* Leaves out empty seats. */
void body_list_fill(const Scene *scene, const RenderState *render, BodyList *bodies);
