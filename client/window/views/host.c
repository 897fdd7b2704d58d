#include "client/window/views/host.h"

#include "client/window/platform/platform.h"
#include "client/window/views/arena/view.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/crossing/view.h"
#include "client/window/views/forces/view.h"
#include "client/window/views/orrery/view.h"
#include "client/window/views/range/view.h"
#include "client/window/views/transforms/view.h"
#include "common/catalog/catalog.h"

#include <stdlib.h>
#include <string.h>

static const View *const views[] = {
    &arena_window_view,      &crossing_window_view, &orrery_window_view,
    &transforms_window_view, &range_window_view,    &forces_window_view,
};

static const View *view_named(const char *kind) {
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (strcmp(views[i]->kind, kind) == 0) return views[i];
    return NULL;
}

const View *view_for(const Scene *scene) {
    const View *view = view_named(scene->kind->name);
    return view && view->variant ? view->variant(scene) : view;
}

const char *view_heading(const char *kind) {
    const View *view = view_named(kind);
    return view && view->heading ? _(view->heading) : kind;
}

const char *view_controls(const View *view, InputDevice device) {
    const char *text = view->controls[view->controls[device] ? device : DEVICE_KEYBOARD];
    return text ? _(text) : "";
}

bool view_host_init(ViewHost *host, const ViewSettings *settings, Error *err) {
    ErrorList errors = {0};
    /* The backdrop is the first shipped scene. Opening it by its id would parse all the others. */
    *host = (ViewHost){.backdrop = scene_parse(shipped_scene_files[0], SCENE_FROM_AUTHOR, &errors),
                       .settings = settings};
    buffer_free(&errors.lines);
    const Scene *scene = host->backdrop;
    if (scene) host->backdrop_game.state = calloc(1, scene->kind->state_size);
    if (!scene || !host->backdrop_game.state) return error_out_of_memory(err);
    sound_open(&host->sound);
    return true;
}

static void destroy_view(ViewHost *host) {
    if (host->self) host->view->destroy(host->self);
    scene_release(host->scene);
    host->self = NULL;
    host->scene = NULL;
}

void view_host_free(ViewHost *host) {
    destroy_view(host);
    mini_views_free(&host->mini_views);
    scene_release(host->backdrop);
    free(host->backdrop_game.state);
    draw_list_free(&host->draw_list);
    sound_close(&host->sound);
}

static OrbitCamera *camera_of(const ViewHost *host) {
    size_t offset = host->self ? host->view->camera_offset : 0;
    return offset ? (void *)((char *)host->self + offset) : NULL;
}

/* The new camera moves smoothly from the old position, and keeps the user's turning and zoom. */
static void copy_camera(const OrbitCamera *old, OrbitCamera *camera) {
    camera->user_yaw = old->user_yaw;
    camera->user_pitch = old->user_pitch;
    camera->zoom = old->zoom;
    camera->current = old->current;
    camera->has_started = old->has_started;
    camera->seconds = old->seconds;
}

/* A view keeps state between frames, so each game of a race needs a new one. */
static bool select_view(ViewHost *host, Scene *scene, uint32_t game_index, Error *err) {
    if (scene == host->scene && game_index == host->game_index && !host->is_stale) return true;
    host->is_stale = false;
    const OrbitCamera *camera = camera_of(host);
    bool is_reloaded =
        camera && scene->kind == host->scene->kind && strcmp(scene->id, host->scene->id) == 0;
    OrbitCamera kept = is_reloaded ? *camera : (OrbitCamera){0};
    destroy_view(host);
    host->view = view_for(scene);
    if (!host->view)
        return error_set(err, REASON_BAD_SCENE,
                         "The window cannot draw this scene. Try ferryctl play.");
    host->self = host->view->create(scene);
    if (!host->self) return error_out_of_memory(err);
    host->scene = scene_retain(scene);
    host->game_index = game_index;
    host->view_serial++;
    host->playing_epoch = 0;
    if (is_reloaded && camera_of(host)) copy_camera(&kept, camera_of(host));
    return true;
}

static void play_end_sound(ViewHost *host, const ClientGame *game) {
    if (game->status > STATUS_PAUSED && host->playing_epoch == game->epoch)
        view_settings_play(
            host->settings, &host->sound,
            (SoundCue){game->status == STATUS_WON ? SOUND_WIN : SOUND_LOSS, .gain = 0.8});
    host->playing_epoch = game->status > STATUS_PAUSED ? 0 : game->epoch;
}

bool view_host_draw(ViewHost *host, ViewInput input, double aspect, double shift, Error *err) {
    const ClientRoom *room = input.room;
    draw_list_clear(&host->draw_list);
    uint32_t game_index = room ? client_room_you(room)->game : 0;
    Scene *scene = room ? room->scene : input.preview ? input.preview : host->backdrop;
    if (!room && scene != host->scene) {
        memset(host->backdrop_game.state, 0, scene->kind->state_size);
        scene->kind->init_state(scene->spec, host->backdrop_game.state);
    }
    if (!select_view(host, scene, game_index, err)) return false;
    Rect middle = {0.2, 0.2, 0.6, 0.6};
    uint64_t now = platform_now_ms();
    const ClientGame *game = room ? client_room_game(room) : &host->backdrop_game;
    host->frame = (ViewFrame){
        .game = game,
        .render = room
                      ? input.render
                      : (RenderState){.before = game->state, .after = game->state, .seat = NO_SEAT},
        .ticks_since = input.ticks_since,
        .seconds = (double)now / 1000,
        .decor_seconds = host->settings->reduces_motion ? 0 : host->decor_seconds,
        .may_play = room && client_room_you(room)->part == PART_PLAYER,
        .owns_room = room && room->owner == room->you,
        .is_backdrop = !room,
        .room = room,
        .open = host->open.wide.width > 0 ? host->open : (OpenSpace){middle, middle},
        .settings = host->settings,
        .sound = &host->sound,
        .mouse_motion = host->mouse_motion,
    };
    play_end_sound(host, game);
    host->draw_list.seconds = host->frame.decor_seconds;
    host->draw_list.reduces_motion = host->settings->reduces_motion;
    host->draw_list.camera = (Camera){.aspect = aspect, .shift_x = shift};
    host->view->draw(host->self, &host->frame, &host->draw_list);
    return true;
}

void view_host_render_portraits(ViewHost *host, Renderer *renderer) {
    mini_views_render_portraits(&host->mini_views, renderer, host->has_lost_portraits);
    if (host->self && host->scene != host->backdrop && host->view->render_portraits)
        host->view->render_portraits(host->self, renderer, host->has_lost_portraits);
    host->has_lost_portraits = false;
}

bool view_host_draw_mini(ViewHost *host, Scene *scene, void *state, Ui *ui, Rect box) {
    const View *view = view_for(scene);
    return view && view->draw_mini &&
           mini_views_draw(&host->mini_views, view, scene, state, ui, box);
}

bool view_host_is_acting(const ViewHost *host) {
    return host->view->is_acting && host->view->is_acting(host->self, &host->frame);
}
