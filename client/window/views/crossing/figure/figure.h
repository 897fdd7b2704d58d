/* A character made from a role's looks: a shape with a face, hands, feet and its features. It
 * stands on the origin and faces the viewer, along -Z. The caller owns the meshes. */
#pragma once

#include "client/window/render/draw_list.h"
#include "common/kinds/crossing/model/spec.h"

/* Where only some can take the boat over, they hold what it takes. */
typedef enum { HOLDS_NOTHING, HOLDS_OAR, HOLDS_LANTERN } HeldItem;

typedef struct {
    Mesh body, eyes, smile, open_mouth;
    mat4s head; /* where the eyes and the mouth are measured from */
    double eye_height;
} Figure;

typedef struct {
    mat4s pose;
    double glow;
    double eyes_open; /* 1 as usual; less in a blink, more in a fright */
    bool frightened;
} FigurePose;

Figure figure_build(const Appearance *looks, HeldItem held);
void figure_free(Figure *figure);
void figure_draw(const Figure *figure, FigurePose stance, DrawList *draw_list);
