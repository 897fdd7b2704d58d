/* Turns keys and the pointer into a wish, as seen from the camera. A Helm starts as all zeroes. */
#pragma once

#include "client/window/views/arena/camera.h"

/* A press, which is made to last long enough for the game to feel it. */
typedef struct {
    double direction; /* 0 once it is over */
    double began_at;
} Press;

typedef struct {
    Press right, forward, pointer;
    Vec3 pull;      /* what the pointer asks for; zero unless it steers */
    bool eases_off; /* the keys steered last */
} Helm;

/* WASD and the arrows, as right and forward. */
Vec3 helm_keys(Helm *helm, double seconds, Ui *ui);

/* `own` is NULL until the player's mover is there. */
Wish helm_wish(Helm *helm, const Overhead *overhead, const Actor *own, const ArenaSpec *spec,
               const ViewMoment *moment, Ui *ui);

/* An arrow on the ground, while the pointer steers. */
void helm_compose(const Helm *helm, const Actor *own, Stage *stage);
