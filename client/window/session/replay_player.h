/* A replay being watched: where it stands, how fast it runs, and the room and picture that let the
 * views draw it as they would for a spectator. It owns all that it points to. */
#pragma once

#include "client/core/predict/prediction.h"
#include "client/core/predict/render_state.h"
#include "client/core/state/room.h"
#include "common/replay/seek.h"

typedef struct {
    Replay replay;
    Reel reel;
    uint32_t start;  /* the first tick that is shown, just before the first action */
    double position; /* in ticks; the reel may still be on its way there */
    double speed;
    bool is_playing;
    bool is_held;    /* by the seek bar, so it waits even while playing */
    bool is_jumping; /* to a tick that it has yet to reach */
    RoomView room;
    Picture picture;
    /* ---------------------------------------------------------------------------------------- */

    double updated_at;
    Twins twins;
    Shown shown[MAX_POSES];
} Screening;

/* It keeps nothing of `file`. Gives NULL and a refusal if that cannot be read. */
Screening *screening_open(Bytes file, Refusal *why);
void screening_close(Screening *screening);

/* Call once a frame. It works for only part of a frame, however far it has to go. */
void screening_update(Screening *screening);

/* Within its start and its end. */
void screening_seek(Screening *screening, double tick);

/* At the end, it plays again from the start. */
void screening_set_playing(Screening *screening, bool is_playing);

/* Each goes by -1 or 1. The first two pause. */
void screening_step_tick(Screening *screening, int direction);
void screening_step_move(Screening *screening, int direction);
void screening_step_speed(Screening *screening, int direction);
