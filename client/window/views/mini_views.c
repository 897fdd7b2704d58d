#include "client/window/views/mini_views.h"

static void clear_entry(MiniViewEntry *entry) {
    if (entry->self) entry->view->destroy(entry->self);
    scene_release(entry->scene);
    *entry = (MiniViewEntry){0};
}

static MiniViewEntry *entry_for(MiniViews *views, const View *view, Scene *scene, Ui *ui) {
    MiniViewEntry *oldest = views->entries;
    for (MiniViewEntry *entry = views->entries; entry < views->entries + MAX_MINI_VIEWS; entry++) {
        if (entry->scene == scene) return entry;
        if (entry->frame < oldest->frame) oldest = entry;
    }
    /* The canvas may hold the textures of a view that this frame or the last has drawn. */
    if (oldest->scene && oldest->frame + 1 >= views->frame) return NULL;
    clear_entry(oldest);
    void *self = view->create(scene);
    if (!self) return NULL;
    *oldest = (MiniViewEntry){scene_retain(scene), view, .self = self};
    ui_animate(ui); /* The portraits are rendered in the next frames. */
    return oldest;
}

bool mini_views_draw(MiniViews *views, const View *view, Scene *scene, void *state, Ui *ui,
                     Rect box) {
    MiniViewEntry *entry = entry_for(views, view, scene, ui);
    if (!entry) return false;
    entry->frame = views->frame;
    Section section = ui->section;
    ui->section = SECTION_SCENE;
    entry->view->draw_mini(entry->self, &(ClientGame){.state = state}, 0, ui, box);
    ui->section = section;
    return true;
}

void mini_views_render_portraits(MiniViews *views, Renderer *renderer, bool were_lost) {
    views->frame++;
    for (MiniViewEntry *entry = views->entries; entry < views->entries + MAX_MINI_VIEWS; entry++)
        if (entry->self && entry->view->render_portraits)
            entry->view->render_portraits(entry->self, renderer, were_lost);
}

void mini_views_free(MiniViews *views) {
    for (size_t i = 0; i < MAX_MINI_VIEWS; i++) clear_entry(&views->entries[i]);
}
