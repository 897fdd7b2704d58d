#include "client/window/screens/scene_picker/thumbnail.h"

#include "client/window/views/view.h"

#include <stdlib.h>

/* Twice the size of a tile, which smooths its edges. */
enum { WIDTH = 480, HEIGHT = 280 };
/* Long enough for whatever begins by itself to be well under way. */
enum { OPENING_TICKS = 60 };

static Picture pose_for(const Scene *scene, void *state, Shown *shown) {
    const SceneKind *kind = scene->kind;
    Refusal never;
    kind->start(scene->spec, state);
    for (uint32_t seat = 0; kind->steered && seat < scene_needs_players(scene); seat++)
        kind->apply(scene->spec, state, seat, &(Message){.type = MSG_SIT}, &never);
    for (int tick = 0; tick < OPENING_TICKS; tick++) kind->step(scene->spec, state);
    Picture picture = {OPENING_TICKS, state, state, .shown = shown, .seat = NO_SEAT};
    picture.shown_count = kind->steered ? kind->steered->pose_count(scene->spec) : 0;
    for (size_t i = 0; i < picture.shown_count; i++)
        shown[i] = (Shown){.pose = kind->steered->pose(scene->spec, state, i)};
    return picture;
}

static unsigned render(const View *view, void *self, const ViewMoment *moment, Renderer *renderer) {
    Stage stage = {.camera.aspect = (double)WIDTH / HEIGHT, .is_calm = true};
    view->compose(self, moment, &stage);
    Display film = display_offscreen(WIDTH, HEIGHT);
    renderer_draw(renderer, &film, &stage);
    unsigned texture = display_to_texture(&film);
    display_close_offscreen(&film);
    stage_free(&stage);
    return texture;
}

unsigned still_take(const Scene *scene, Renderer *renderer) {
    const View *view = view_for(scene);
    void *self = view ? view->create(scene) : NULL;
    GameView game = {.epoch = 1, .state = calloc(1, scene->kind->state_size)};
    unsigned texture = 0;
    if (self && game.state) {
        Shown shown[MAX_POSES];
        Rect whole = {0, 0, 1, 1};
        ViewMoment moment = {.game = &game,
                             .picture = pose_for(scene, game.state, shown),
                             .seconds = 100,
                             .is_portrait = true,
                             .open = {whole, whole},
                             .comfort = &(Comfort){.field_of_view = USUAL_VIEW},
                             .sound = &(Sound){0}};
        texture = render(view, self, &moment, renderer);
    }
    if (self) view->destroy(self);
    free(game.state);
    return texture;
}
