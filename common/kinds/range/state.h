/* A game on a range: the players' shots, the targets that they have hit, and in a sandbox the three
 * balls, which follow the latest launch. A plain value. */
#pragma once

#include "common/kinds/range/comparison.h"

/* One in the air for every seat, and a few that have landed. */
enum { KEPT_SHOTS = MAX_MOVERS + 4 };

typedef struct {
    uint32_t number; /* from 1 */
    uint32_t seat;
    uint32_t hits;
    Shot shot;
} PlayerShot;

typedef struct {
    RangeParameters parameters;
    uint32_t tick; /* by which targets swing */
    uint32_t shots_fired;
    uint32_t targets_hit; /* a bit for each */
    uint32_t shot_count;
    PlayerShot shots[KEPT_SHOTS]; /* the oldest first */
    Comparison comparison;
} Round;

void round_start(const Range *range, Round *round);

/* In a sandbox, sends the three balls off as the parameters say. */
void round_demonstrate(const Range *range, Round *round);

/* Rounds the launch. A refusal changes nothing. */
bool round_launch(const Range *range, Round *round, uint32_t seat, Launch *launch, Refusal *why);

/* Gives true if a flight ended or a target was hit. */
bool round_step(const Range *range, Round *round);

Status round_status(const Range *range, const Round *round);
bool round_is_busy(const Round *round);
uint32_t round_targets_left(const Range *range, const Round *round);

/* Only where the range limits them. */
uint32_t round_shots_left(const Range *range, const Round *round);

static inline bool round_has_hit(const Round *round, size_t target) {
    return round->targets_hit >> target & 1;
}

/* NULL if none of the seat's shots is kept. */
const PlayerShot *round_latest_shot(const Round *round, uint32_t seat);

/* Writes or reads all but the parameters, exactly. */
void round_stream(const Range *range, Round *round, Stream *stream);
