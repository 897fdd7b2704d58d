/* The 3D world behind the interface: the room's game, or a backdrop while there is none. It owns
 * the view's data, the stage and the sound, and holds the scenes that it shows. */
#pragma once

#include "client/core/client.h"
#include "client/window/views/view.h"

typedef struct {
    Scene *backdrop;
    GameView backdrop_game;
    Scene *scene;  /* the one that the view was made for */
    uint32_t copy; /* and which of a race's games */
    const View *view;
    void *self;
    ViewMoment moment;
    Stage stage;
    unsigned showing; /* counts the scenes and copies that it has put on */
    const Comfort *comfort;
    Sound sound;
    MouseTravel travel; /* for the next pass */
    OpenSpace open;     /* the game screen keeps this up to date */
} Theatre;

/* It borrows the comfort. */
bool theatre_open(Theatre *theatre, const Comfort *comfort, Refusal *why);
void theatre_close(Theatre *theatre);

/* Makes the stage and the moment ready for a frame. `client` is NULL for the backdrop, and `shift`
 * moves the picture aside for a menu. Gives false if the scene cannot be drawn. */
bool theatre_compose(Theatre *theatre, Client *client, double aspect, double shift, Refusal *why);
