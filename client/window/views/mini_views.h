/* Draws small boards of scenes that are not the one in the room, as a teacher's pages do. It keeps
 * a view of each scene that was drawn lately. A MiniViews starts as all zeroes, owns those views,
 * and retains their scenes. */
#pragma once

#include "client/window/views/base/view.h"

enum { MAX_MINI_VIEWS = 16 };

typedef struct {
    Scene *scene; /* NULL for an unused entry */
    const View *view;
    void *self;
    uint64_t frame; /* the last one that drew it */
} MiniViewEntry;

typedef struct {
    MiniViewEntry entries[MAX_MINI_VIEWS];
    uint64_t frame;
} MiniViews;

/* The view must have a `draw_mini`. Returns false if too many other scenes are being drawn. */
bool mini_views_draw(MiniViews *views, const View *view, Scene *scene, void *state, Ui *ui,
                     Rect box);

/* Call this once a frame, before the passes. */
void mini_views_render_portraits(MiniViews *views, Renderer *renderer, bool were_lost);

void mini_views_free(MiniViews *views);
