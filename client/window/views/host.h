/* The 3D world behind the interface: the room's game, or a backdrop while there is none. It owns
 * the view's data, the stage and the sound, and holds the scenes that it shows. */
#pragma once

#include "client/window/views/view.h"

typedef struct {
    Scene *backdrop;
    GameView backdrop_game;
    Scene *scene;  /* the one that the view was made for */
    uint32_t copy; /* and which of a race's games */
    const View *view;
    void *self;
    bool is_stale; /* its meshes are of another quality, so the view is to be made again */
    ViewMoment moment;
    Stage stage;
    unsigned showing;       /* counts the scenes and copies that it has put on */
    uint32_t playing_epoch; /* of the game that was last seen going on, or 0 */
    const Comfort *comfort;
    Sound sound;
    MouseTravel travel; /* for the next pass */
    OpenSpace open;     /* the game screen keeps this up to date */
} Theatre;

/* It borrows the comfort. */
bool theatre_open(Theatre *theatre, const Comfort *comfort, Refusal *why);
void theatre_close(Theatre *theatre);

/* A room's game at one instant, whether live or replayed. All zeroes stands for the backdrop. */
typedef struct {
    const RoomView *room;
    Picture picture;
    double ticks_since; /* as in ViewMoment */
} Performance;

/* Makes the stage and the moment ready for a frame. `shift` moves the picture aside for a menu.
 * Gives false if the scene cannot be drawn. */
bool theatre_compose(Theatre *theatre, Performance performance, double aspect, double shift,
                     Refusal *why);
