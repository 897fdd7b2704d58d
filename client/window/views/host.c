#include "client/window/views/host.h"

#include "client/core/os/os_posix.h"
#include "client/window/views/parts/orbit_camera.h"
#include "common/scene/open.h"

#include <stdlib.h>
#include <string.h>

bool theatre_open(Theatre *theatre, const Comfort *comfort, Refusal *why) {
    Faults faults = {0};
    *theatre = (Theatre){.backdrop = scene_open(DEFAULT_SCENE, &faults), .comfort = comfort};
    buffer_free(&faults.lines);
    const Scene *scene = theatre->backdrop;
    if (scene) theatre->backdrop_game.state = calloc(1, scene->kind->state_size);
    if (!scene || !theatre->backdrop_game.state) return refuse_for_memory(why);
    scene->kind->start(scene->spec, theatre->backdrop_game.state);
    sound_open(&theatre->sound);
    return true;
}

static void strike(Theatre *theatre) {
    if (theatre->self) theatre->view->destroy(theatre->self);
    scene_release(theatre->scene);
    theatre->self = NULL;
    theatre->scene = NULL;
}

void theatre_close(Theatre *theatre) {
    strike(theatre);
    scene_release(theatre->backdrop);
    free(theatre->backdrop_game.state);
    stage_free(&theatre->stage);
    sound_close(&theatre->sound);
}

static OrbitCamera *camera_of(const Theatre *theatre) {
    size_t offset = theatre->self ? theatre->view->camera_offset : 0;
    return offset ? (void *)((char *)theatre->self + offset) : NULL;
}

/* It glides from where it was to the new scene's home, as turned and zoomed by the user. */
static void carry_over(const OrbitCamera *old, OrbitCamera *fresh) {
    fresh->turned = old->turned;
    fresh->tilted = old->tilted;
    fresh->zoom = old->zoom;
    fresh->shown = old->shown;
    fresh->has_begun = old->has_begun;
    fresh->seconds = old->seconds;
}

/* A view remembers its game from one frame to the next, so another copy gets a new one. */
static bool put_on(Theatre *theatre, Scene *scene, uint32_t copy, Refusal *why) {
    if (scene == theatre->scene && copy == theatre->copy && !theatre->is_stale) return true;
    theatre->is_stale = false;
    const OrbitCamera *camera = camera_of(theatre);
    bool is_reloaded =
        camera && scene->kind == theatre->scene->kind && strcmp(scene->id, theatre->scene->id) == 0;
    OrbitCamera kept = is_reloaded ? *camera : (OrbitCamera){0};
    strike(theatre);
    theatre->view = view_for(scene);
    if (!theatre->view)
        return refuse(why, REASON_BAD_SCENE,
                      "The window cannot draw this scene. Try ferryctl play.");
    theatre->self = theatre->view->create(scene);
    if (!theatre->self) return refuse_for_memory(why);
    theatre->scene = scene_hold(scene);
    theatre->copy = copy;
    theatre->showing++;
    theatre->playing_epoch = 0;
    if (is_reloaded && camera_of(theatre)) carry_over(&kept, camera_of(theatre));
    return true;
}

static void sound_the_ending(Theatre *theatre, const GameView *game) {
    if (game->status > STATUS_PAUSED && theatre->playing_epoch == game->epoch)
        comfort_play(theatre->comfort, &theatre->sound,
                     (SoundCue){game->status == STATUS_WON ? SOUND_WIN : SOUND_LOSS, .gain = 0.8});
    theatre->playing_epoch = game->status > STATUS_PAUSED ? 0 : game->epoch;
}

bool theatre_compose(Theatre *theatre, Performance performance, double aspect, double shift,
                     Refusal *why) {
    const RoomView *room = performance.room;
    stage_clear(&theatre->stage);
    uint32_t copy = room ? room_view_you(room)->game : 0;
    if (!put_on(theatre, room ? room->scene : theatre->backdrop, copy, why)) return false;
    Rect middle = {0.2, 0.2, 0.6, 0.6};
    uint64_t now = system_now_ms();
    const GameView *game = room ? room_view_game(room) : &theatre->backdrop_game;
    theatre->moment = (ViewMoment){
        .game = game,
        .picture = room ? performance.picture
                        : (Picture){.before = game->state, .after = game->state, .seat = NO_SEAT},
        .ticks_since = performance.ticks_since,
        .seconds = (double)now / 1000,
        .idle_seconds = theatre->comfort->reduces_motion ? 0 : (double)now / 1000,
        .may_play = room && room_view_you(room)->part == PART_PLAYER,
        .owns_room = room && room->owner == room->you,
        .is_backdrop = !room,
        .room = room,
        .open = room && theatre->open.wide.width > 0 ? theatre->open : (OpenSpace){middle, middle},
        .comfort = theatre->comfort,
        .sound = &theatre->sound,
        .travel = theatre->travel,
    };
    sound_the_ending(theatre, game);
    theatre->stage.seconds = theatre->moment.idle_seconds;
    theatre->stage.is_calm = theatre->comfort->reduces_motion;
    theatre->stage.camera = (Camera){.aspect = aspect, .shift = shift};
    theatre->view->compose(theatre->self, &theatre->moment, &theatre->stage);
    return true;
}
