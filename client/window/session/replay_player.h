/* A replay being watched: where it stands, how fast it runs, and the room and picture that let the
 * views draw it as they would for a spectator. It owns all that it points to. */
#pragma once

#include "client/core/predict/prediction.h"
#include "client/core/predict/render_state.h"
#include "client/core/state/room.h"
#include "common/replay/seeker.h"

typedef struct {
    Replay replay;
    ReplaySeeker seeker;
    uint32_t start;  /* the first tick that is shown, just before the first action */
    double position; /* in ticks; the reel may still be on its way there */
    double speed;
    bool is_playing;
    bool is_scrubbing; /* by the seek bar, so it waits even while playing */
    bool is_seeking;   /* to a tick that it has yet to reach */
    ClientRoom room;
    RenderState render_state;
    /* ---------------------------------------------------------------------------------------- */

    double updated_at;
    Prediction prediction;
    RenderPose poses[MAX_POSES];
} ReplayPlayer;

/* It keeps nothing of `file`. Gives NULL and a refusal if that cannot be read. */
ReplayPlayer *replay_player_create(Bytes file, Error *err);
void replay_player_destroy(ReplayPlayer *player);

/* Call once a frame. It works for only part of a frame, however far it has to go. */
void replay_player_update(ReplayPlayer *player);

/* Within its start and its end. */
void replay_player_seek(ReplayPlayer *player, double tick);

/* At the end, it plays again from the start. */
void replay_player_set_playing(ReplayPlayer *player, bool is_playing);

/* Each goes by -1 or 1. The first two pause. */
void replay_player_step_tick(ReplayPlayer *player, int direction);
void replay_player_step_move(ReplayPlayer *player, int direction);
void replay_player_step_speed(ReplayPlayer *player, int direction);
