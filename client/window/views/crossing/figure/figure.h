/* Builds and draws a character from a role's appearance: a shape with a face, hands, feet and
 * features. It stands on the origin and faces the viewer, along -Z. The caller owns the meshes. */
#pragma once

#include "client/window/render/draw_list.h"
#include "common/kinds/crossing/model/spec.h"

/* If only some roles can row or carry the torch, they hold an oar or a lantern. */
typedef enum { HOLDS_NOTHING, HOLDS_OAR, HOLDS_LANTERN } HeldItem;

typedef struct {
    Mesh body, eyes, smile, open_mouth;
    mat4s head; /* the frame in which the eyes and the mouth are placed */
    double eye_height;
} Figure;

typedef struct {
    mat4s pose;
    double glow;
    double eyes_open; /* normally 1; less in a blink, and more when frightened */
    bool frightened;
} FigurePose;

Figure figure_build(const Appearance *looks, HeldItem held);
void figure_free(Figure *figure);
void figure_draw(const Figure *figure, FigurePose stance, DrawList *draw_list);
