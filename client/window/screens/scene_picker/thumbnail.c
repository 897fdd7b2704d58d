#include "client/window/screens/scene_picker/thumbnail.h"

#include "client/window/views/base/view.h"

#include <stdlib.h>

/* Twice the size of a tile, which smooths its edges. */
enum { WIDTH = 480, HEIGHT = 280 };
/* Long enough for whatever begins by itself to be well under way. */
enum { OPENING_TICKS = 60 };

static RenderState pose_for(const Scene *scene, void *state, RenderPose *shown) {
    const SceneKind *kind = scene->kind;
    Error never;
    kind->init_state(scene->spec, state);
    for (uint32_t seat = 0; kind->realtime && seat < scene_min_players(scene); seat++)
        kind->apply(scene->spec, state, seat, &(Message){.type = MSG_SIT}, &never);
    for (int tick = 0; tick < OPENING_TICKS; tick++) kind->step(scene->spec, state);
    RenderState picture = {OPENING_TICKS, state, state, .poses = shown, .seat = NO_SEAT};
    picture.pose_count = kind->realtime ? kind->realtime->pose_count(scene->spec) : 0;
    for (size_t i = 0; i < picture.pose_count; i++)
        shown[i] = (RenderPose){.pose = kind->realtime->pose(scene->spec, state, i)};
    return picture;
}

static unsigned render(const View *view, void *self, const ViewFrame *frame, Renderer *renderer) {
    DrawList draw_list = {.camera.aspect = (double)WIDTH / HEIGHT, .reduces_motion = true};
    view->draw(self, frame, &draw_list);
    Display film = display_open_offscreen(WIDTH, HEIGHT);
    renderer_draw(renderer, &film, &draw_list);
    unsigned texture = display_to_texture(&film);
    display_close_offscreen(&film);
    draw_list_free(&draw_list);
    return texture;
}

unsigned render_thumbnail(const Scene *scene, Renderer *renderer) {
    const View *view = view_for(scene);
    void *self = view ? view->create(scene) : NULL;
    ClientGame game = {.epoch = 1, .state = calloc(1, scene->kind->state_size)};
    unsigned texture = 0;
    if (self && game.state) {
        RenderPose shown[MAX_POSES];
        Rect whole = {0, 0, 1, 1};
        ViewFrame frame = {.game = &game,
                           .render = pose_for(scene, game.state, shown),
                           .seconds = 100,
                           .is_thumbnail = true,
                           .open = {whole, whole},
                           .settings = &(ViewSettings){.field_of_view = DEFAULT_FOV},
                           .sound = &(Sound){0}};
        texture = render(view, self, &frame, renderer);
    }
    if (self) view->destroy(self);
    free(game.state);
    return texture;
}
