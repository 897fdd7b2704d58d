/* Plays a replay. It keeps the position and the speed, and builds a ClientRoom and a RenderState
 * that the views draw as they would for a spectator. It owns everything that it points to. */
#pragma once

#include "client/core/predict/prediction.h"
#include "client/core/predict/render_state.h"
#include "client/core/state/room.h"
#include "common/replay/seeker.h"

typedef struct {
    Replay replay;
    char id[MAX_ID + 1];        /* on the server that it came from; whoever fetched it sets this */
    uint32_t pupil, assignment; /* the same, for the replay of a class's game */
    ReplaySeeker seeker;
    uint32_t start;  /* the first tick that is shown, which is just before the first action */
    double position; /* in ticks; the seeker may not have reached it yet */
    double speed;
    bool is_playing;
    bool is_scrubbing; /* the seek bar is held, so the position waits even while playing */
    bool is_seeking;   /* the seeker is on its way to a distant tick */
    ClientRoom room;
    RenderState render_state;

    /* The rest is private. */
    double updated_at;
    Prediction prediction;
    RenderPose poses[MAX_POSES];
} ReplayPlayer;

/* These return NULL with an error if the replay cannot be read. The first does not keep `file`. */
ReplayPlayer *replay_player_create(Bytes file, Error *err);
ReplayPlayer *replay_player_load(const char *path, Error *err);
void replay_player_destroy(ReplayPlayer *player);

bool has_replay_suffix(const char *path);

/* Call once a frame. It works for only part of a frame, however far it has to seek. */
void replay_player_update(ReplayPlayer *player);

/* The tick is clamped to the replay's start and end. */
void replay_player_seek(ReplayPlayer *player, double tick);

/* Playing from the end starts again from the start. */
void replay_player_set_playing(ReplayPlayer *player, bool is_playing);

/* `direction` is -1 or 1. The first two also pause. */
void replay_player_step_tick(ReplayPlayer *player, int direction);
void replay_player_step_move(ReplayPlayer *player, int direction);
void replay_player_step_speed(ReplayPlayer *player, int direction);
