/* The measurements of a figure's body, for all that is fitted to it. A beast or a bird is measured
 * as a sphere, which head_pose then shrinks into its head. Shapes go into the caller's model. */
#pragma once

#include "client/window/views/crossing/figure.h"

#define BODY_HALF 0.52
#define BODY_BOTTOM (FIGURE_MIDDLE - BODY_HALF)
#define BODY_TOP (FIGURE_MIDDLE + BODY_HALF)
#define NECKLINE 0.55

enum { DARK = 0x2B2A35, IVORY = 0xFFF6DF, GILT = 0xEDB53A, PINK = 0xF0A0A0, LEAF = 0x4F9A45 };

typedef void Fitting(Model *model, const Looks *looks);

bool is_animal(const Looks *looks);
bool is_round(const Looks *looks);
/* A person has a face of skin, and wears its colour. */
bool is_person(const Looks *looks);
vec3s skin_colour(const Looks *looks);
vec3s hair_colour(const Looks *looks);
mat4s head_pose(const Looks *looks);

/* Half the body's width at a height. */
double girth(const Looks *looks, double y);
/* The point of the body's front that lies at an x and a height. */
vec3s on_front(const Looks *looks, double x, double y);
double eye_height(const Looks *looks);
/* `across` runs from -1 to 1. */
vec3s on_mouth(const Looks *looks, double across);
/* `side` is -1 or 1. */
vec3s hand_of(const Looks *looks, int side);

void add_ball(Model *model, vec3s at, vec3s radii, vec3s colour);
/* The body between two heights, made larger by `proud`. */
void add_slice(Model *model, const Looks *looks, double low, double high, double proud,
               vec3s colour);
/* A tapering line through points, with its joints rounded. */
void add_curve(Model *model, const vec3s *points, size_t count, double first, double last,
               vec3s colour);

/* Between them, these fit every feature. Each has NULL for those of the others. */
extern Fitting *const headgear[FEATURE_COUNT];
extern Fitting *const clothes[FEATURE_COUNT];
extern Fitting *const traits[FEATURE_COUNT];
extern Fitting *const hindquarters[FEATURE_COUNT]; /* not moved with an animal's head */

/* The body with the face on it, and what an animal has besides. */
void add_body(Model *model, const Looks *looks);
void add_trunk(Model *model, const Looks *looks);
