#include "client/window/dialogs/thumbnails.h"

#include "client/window/config/shipped_order.h"
#include "client/window/views/host.h"

#include <stdlib.h>
#include <string.h>

/* A thumbnail is twice the size of its tile, so that scaling it down smooths its edges. */
enum { WIDTH = 480, HEIGHT = 280 };
/* The scene runs for this long first, so that whatever moves by itself is in motion. */
enum { OPENING_TICKS = 60 };

static RenderState simulate_opening(const Scene *scene, void *state, RenderPose *poses) {
    const SceneKind *kind = scene->kind;
    Error ignored;
    kind->init_state(scene->spec, state);
    for (uint32_t seat = 0; kind->realtime && seat < scene_min_players(scene); seat++)
        kind->apply(scene->spec, state, seat, &(Message){.type = MSG_SIT}, &ignored);
    for (int tick = 0; tick < OPENING_TICKS; tick++) kind->step(scene->spec, state);
    RenderState render = {OPENING_TICKS, state, state, .poses = poses, .seat = NO_SEAT};
    render.pose_count = kind->realtime ? kind->realtime->pose_count(scene->spec) : 0;
    for (size_t i = 0; i < render.pose_count; i++)
        poses[i] = (RenderPose){.pose = kind->realtime->pose(scene->spec, state, i)};
    return render;
}

/* Returns a texture that the caller owns, or 0 if the scene cannot be drawn. */
static unsigned render_thumbnail(const Scene *scene, Renderer *renderer) {
    const View *view = view_for(scene);
    void *self = view ? view->create(scene) : NULL;
    ClientGame game = {.epoch = 1, .state = calloc(1, scene->kind->state_size)};
    unsigned texture = 0;
    if (self && game.state) {
        RenderPose poses[MAX_POSES];
        Rect whole = {0, 0, 1, 1};
        ViewFrame frame = {.game = &game,
                           .render = simulate_opening(scene, game.state, poses),
                           .seconds = 100,
                           .is_thumbnail = true,
                           .open = {whole, whole},
                           .settings = &(ViewSettings){.field_of_view = DEFAULT_FOV},
                           .sound = &(Sound){0}};
        DrawList draw_list = {.camera.aspect = (double)WIDTH / HEIGHT, .reduces_motion = true};
        view->draw(self, &frame, &draw_list);
        Display target = display_open_offscreen(WIDTH, HEIGHT);
        renderer_draw(renderer, &target, &draw_list);
        texture = display_to_texture(&target);
        display_close_offscreen(&target);
        draw_list_free(&draw_list);
    }
    if (self) view->destroy(self);
    free(game.state);
    return texture;
}

bool thumbnails_open(Thumbnails *thumbnails, Error *err) {
    if (thumbnails->items) return true;
    if (!catalog_load_shipped(&thumbnails->shipped, err)) return false;
    const SceneList *scenes = &thumbnails->shipped.scenes;
    thumbnails->items = calloc(scenes->count, sizeof *thumbnails->items);
    if (!thumbnails->items) {
        catalog_free(&thumbnails->shipped);
        return error_out_of_memory(err);
    }
    for (size_t i = 0; i < scenes->count; i++)
        thumbnails->items[i] =
            (Thumbnail){scenes->items[i], shipped_order_difficulty(scenes->items[i]->id), 0};
    return true;
}

void thumbnails_drop_pictures(Thumbnails *thumbnails) {
    for (size_t i = 0; i < thumbnails->shipped.scenes.count; i++) {
        texture_free(thumbnails->items[i].texture);
        thumbnails->items[i].texture = 0;
    }
}

void thumbnails_close(Thumbnails *thumbnails) {
    thumbnails_drop_pictures(thumbnails);
    free(thumbnails->items);
    catalog_free(&thumbnails->shipped);
    *thumbnails = (Thumbnails){0};
}

static Thumbnail *find(const Thumbnails *thumbnails, const char *id) {
    for (size_t i = 0; i < thumbnails->shipped.scenes.count; i++)
        if (strcmp(thumbnails->items[i].scene->id, id) == 0) return &thumbnails->items[i];
    return NULL;
}

Thumbnail thumbnails_find(const Thumbnails *thumbnails, const char *id) {
    const Thumbnail *item = find(thumbnails, id);
    return item ? *item : (Thumbnail){.difficulty = difficulty_named(id)};
}

void thumbnails_request(Thumbnails *thumbnails, const char *id) {
    Thumbnail *item = find(thumbnails, id);
    if (item && !item->texture && !thumbnails->requested) thumbnails->requested = item;
}

void thumbnails_render_next(Thumbnails *thumbnails, Renderer *renderer) {
    if (thumbnails->requested)
        thumbnails->requested->texture = render_thumbnail(thumbnails->requested->scene, renderer);
    thumbnails->requested = NULL;
}
