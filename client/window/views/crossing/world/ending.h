/* Acts out the end of a crossing. An animal leaps on its prey, other threats close in on their
 * victims, those who break a sum are startled, everyone dozes off when time runs out or takes
 * fright when the torch does, and winners dance. It keeps an Ending, which is a plain value that
 * starts as all zeroes. `time` is always the seconds since the game ended. */
#pragma once

#include "client/window/views/crossing/world/animation.h"

typedef enum {
    ACT_NONE,
    ACT_CHEER,
    ACT_DOZE,
    ACT_POUNCE,
    ACT_CLOSE_IN,
    ACT_TREMBLE,
    ACT_FAINT,
    ACT_BE_NIBBLED,
    ACT_BE_CAUGHT,   /* one of those who broke a sum */
    ACT_RAISE_ALARM, /* a guard who is somewhere else, or anyone in the dark */
} Act;

typedef struct {
    bool is_planned;
    bool is_huddle;       /* those at the loss leave their spots and crowd together */
    uint64_t received_ms; /* of the state that it was planned from */
    Act acts[MAX_PLAYED_FIGURES];
    /* From each figure's own place to where it ends up, and to its prey. */
    vec3s moves[MAX_PLAYED_FIGURES], leaps[MAX_PLAYED_FIGURES];
    bool is_prey[MAX_PLAYED_FIGURES];
} Ending;

/* How a figure holds itself. */
typedef struct {
    vec3s offset, turn; /* the turn is in degrees */
    double size, stretch;
    double eyes_open;
    bool is_frightened;
} Posture;

/* Plans the ending once the game has one, and forgets it when the game goes on. */
void ending_update(Ending *ending, const CrossingSpec *puzzle, const Layout *layout,
                   const Animation *animation, const ClientGame *game);

/* Returns true if the figure has a part in breaking the rule. */
bool ending_involves(const Ending *ending, uint32_t figure);
/* Returns how far the figure has left its place, along the ground. */
vec3s ending_displacement(const Ending *ending, uint32_t figure, double time);
/* Changes the posture of a figure at ease. `phase` is a clock for movements that repeat. */
void ending_pose(const Ending *ending, uint32_t figure, double time, double phase,
                 Posture *posture);

/* Draws the dust of a scuffle and the stars around a dizzy head. `ball` is a white unit sphere. */
void ending_draw_effects(const Ending *ending, uint32_t figure, double time, vec3s foot, vec3s head,
                         const Mesh *ball, DrawList *draw_list);
/* Returns what is left of the flame of a torch that is going out, from 1 to 0. */
double ending_fire(double time);
void ending_draw_smoke(double time, vec3s flame, const Mesh *ball, DrawList *draw_list);
