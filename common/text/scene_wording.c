#include "common/text/scene_wording.h"

#include "common/base/buffer.h"

#include <string.h>

static const struct {
    const char *released, *simpler;
} wordings[] = {
    {"First person: kinematic", "Walk and Jump"},
    {"First person: rigid body", "Heavy Walker"},
    {"Top-down, at once", "Stop and Go"},
    {"Top-down with momentum", "Glide"},
    {"Sliding sphere", "Sliding Ball"},
    {"Input asks for a velocity, and the sphere takes its time to get there. It bounces off the "
     "walls, and off other spheres.",
     "The ball takes its time to speed up and to slow down. It bounces off the walls, and off "
     "other balls."},
    {"Input speeds you up and friction slows you down, so you glide a little after letting go. "
     "Shove the balls, the light and the heavy, and let a bumper or a friend knock you back.",
     "You speed up slowly, and glide a little after you let go. Shove the light ball and the heavy "
     "one, and let a bumper or a friend knock you back."},
    {"You start and stop the moment that you ask to. Only a knock from a bumper or a friend makes "
     "you slide, until friction has worn it away.",
     "You start and stop at once. Only a knock from a bumper or a friend makes you slide."},
    {"One amount, four meanings. See which of them care about mass, and which about time.",
     "The same push, given in four ways. See which ways care how heavy a puck is, and which care "
     "how long you push."},
    {"Three balls, stepped in three ways, against the true parabola. Launch them again.",
     "Three balls fly side by side, next to the perfect curve. Launch them again."},
    {"The Sun, eight planets and the Moon, each at its own rate and on its own plane.",
     "The Sun, eight planets and the Moon, each at its own speed and on its own path."},
    {"All motion is these three. Change the parent and its child goes along. Stretch the parent "
     "along one axis, and the turned child shears.",
     "Change the parent, and its child goes along. Stretch the parent one way, and see the child "
     "slant."},
    {"One crate, two uses. Push it along its lane onto the plate, and the blue yard opens: hop "
     "over the spikes for the key. The key lifts the bar, and then the crate is your step up to "
     "the pad on the cliff.",
     "One crate, two uses. Push it along its lane onto the plate, and the blue yard opens: hop "
     "over the spikes for the key. The key lifts the bar, and then the crate is your step up to "
     "the finish on the cliff."},
    {"Weave round the spikes for the gems, then come to rest at the end of the pier. The floor is "
     "slippery: let go of the keys well before you get there.",
     "Weave round the spikes for the gems, then come to rest in the middle of the star. The floor "
     "is slippery, and there are spikes behind the star, so stop steering well before you get "
     "there."},
    {"With two seats, four jealous couples could never cross but for the island.",
     "Four jealous couples and only two seats. They could never cross without the island."},
    {"The largest party that three seats can carry across.",
     "This is the biggest group that three seats can carry across."},
    {"Witches are on their way to the moot, each with her own ravens.",
     "Witches are on their way to a meeting, each with her own ravens."},
    {"The court is on its summer progress.", "The court is on its summer journey."},
    {"A tamer has brought a tiger that heeds nobody else.",
     "A tamer has brought a tiger that obeys nobody else."},
    {"yaw", "turn"},
    {"least_pitch", "look_up_limit"},
    {"most_pitch", "look_down_limit"},
    {"fov_kick", "wider_when_running"},
    {"fov_time", "time_to_widen"},
    {"field_of_view", "how_wide_you_see"},
    {"bob_sway", "head_sway"},
    {"bob_rise", "head_rise"},
    {"jump_impulse", "jump_push"},
    {"push_mass", "push_strength"},
    {"time_scale", "speed_of_time"},
    {"ease_time", "time_to_change"},
    {"gravity_scale", "gravity"},
    {"footstep_clips", "footstep_sounds"},
    {"ball_radius", "ball_size"},
    {"The speed at full input, from the first tick", "How fast it goes, from the very start"},
    {"The speed that full input asks for, along each axis", "How fast it can go in each direction"},
    {"Its weight against loose bodies", "How heavy it is when it hits things"},
    {"How far it turns to the right of +X.", "How far it turns to the right."},
    {"Its angle above the level.", "How steeply it goes up."},
    {"Its speed at full input", "How fast it walks"},
    {"The same while running", "How fast it runs"},
    {"Times its velocity: the impulse that it gives a body each tick",
     "How hard it pushes the things that it walks into"},
    {"The turn for ten counts of the mouse", "How far the mouse turns it"},
    {"What full input adds; more than the friction",
     "How quickly it speeds up. This must be more than the friction"},
    {"What the ground takes away, input or not", "How quickly the ground slows it"},
    {"Slope curve: the tilt at which its push begins to change",
     "The slope at which its push begins to change"},
    {"Slope curve: its push up to that tilt", "Its push on gentler slopes"},
    {"Slope curve: the tilt at which the change is complete",
     "The slope at which its push stops changing"},
    {"Slope curve: its push from that tilt on", "Its push on steeper slopes"},
    {"With no input, it stops dead below this speed",
     "When you let go, it stops dead below this speed"},
    {"How long the window takes to show a change. The state itself changes at once.",
     "How long a change takes to show."},
    {"The mass of the first puck of each mode.", "How heavy the light pucks are."},
    {"The mass of the second puck of each mode.", "How heavy the middle pucks are."},
    {"The mass of the third puck of each mode.", "How heavy the heavy pucks are."},
};

const char *simpler_wording(const char *text) {
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (strcmp(text, wordings[i].released) == 0) return wordings[i].simpler;
    return text;
}
