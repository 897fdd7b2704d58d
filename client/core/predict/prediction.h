/* Two copies of a game's state, one tick apart, that a client runs on ahead of what the server has
 * told it. Twins start as all zeroes and own their states. They borrow the scene. */
#pragma once

#include "client/core/predict/input_history.h"
#include "client/core/predict/render_state.h"
#include "common/scene/scene.h"

typedef struct {
    const Scene *scene;
    void *before, *after;
    uint32_t tick;             /* of `before` */
    bool predicted[MAX_POSES]; /* for a steered kind: the poses that are worth drawing from here */
} Prediction;

/* Gives false when memory has run out. */
bool prediction_init(Prediction *prediction, const Scene *scene);
void prediction_free(Prediction *prediction);

/* Starts again from a state that is known to have been so at a tick. */
void prediction_reset(Prediction *prediction, const void *state, uint32_t tick);

/* Each runs `before` on towards a tick, and makes `after` the one that would follow it. */
void prediction_simulate(Prediction *prediction, uint32_t tick);
void prediction_replay_inputs(Prediction *prediction, uint32_t seat, const InputHistory *history,
                              uint32_t tick);

/* Fills in the bodies that the kind reports, `share` of the way between the two. Gives how many. */
size_t prediction_sample_bodies(const Prediction *prediction, double alpha, RenderPose *poses);
