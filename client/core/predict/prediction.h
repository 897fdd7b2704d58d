/* Client-side prediction. The client runs the game's own rules forward from the newest state that
 * the server sent, so the player sees the effect of an input at once. It keeps the states of two
 * consecutive ticks, and a frame is drawn between them. A Prediction starts zeroed, owns the two
 * states and borrows the scene. The rules are the functions of `scene->kind`, which take the
 * scene's fixed data (`scene->spec`) and one state. */
#pragma once

#include "client/core/predict/input_history.h"
#include "client/core/predict/render_state.h"
#include "common/scene/scene.h"

typedef struct {
    const Scene *scene;
    void *before, *after;
    uint32_t tick;             /* of `before` */
    bool predicted[MAX_POSES]; /* in a real-time kind, the poses that prediction has moved */
} Prediction;

/* Returns false when out of memory. */
bool prediction_init(Prediction *prediction, const Scene *scene);
void prediction_free(Prediction *prediction);

/* Restarts from the server's state at `tick`. */
void prediction_reset(Prediction *prediction, const void *state, uint32_t tick);

/* Each advances `before` towards `tick`, and sets `after` to the tick that follows. The first is
 * for kinds with no inputs, and the second replays one seat's inputs in a real-time kind. */
void prediction_simulate(Prediction *prediction, uint32_t tick);
void prediction_replay_inputs(Prediction *prediction, uint32_t seat, const InputHistory *history,
                              uint32_t tick);

/* Fills in the kind's bodies at `alpha` between the two states, and returns their count. */
size_t prediction_sample_bodies(const Prediction *prediction, double alpha, RenderPose *poses);
