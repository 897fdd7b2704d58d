/* The measurements of a figure's body, and helpers that add shapes to the caller's mesh. A beast or
 * a bird is measured as a sphere, which head_pose then shrinks to become its head. */
#pragma once

#include "client/window/render/draw_list.h"
#include "common/kinds/crossing/model/spec.h"

#define FIGURE_MIDDLE 0.66
#define FIGURE_HEIGHT 1.55
#define BODY_HALF 0.52
#define BODY_BOTTOM (FIGURE_MIDDLE - BODY_HALF)
#define BODY_TOP (FIGURE_MIDDLE + BODY_HALF)
#define NECKLINE 0.55

enum { DARK = 0x2B2A35, IVORY = 0xFFF6DF, GILT = 0xEDB53A, PINK = 0xF0A0A0, LEAF = 0x4F9A45 };

bool is_animal(const Appearance *looks);
bool is_round(const Appearance *looks);
/* A person has a skin-coloured face, and wears the role's colour as clothes. */
bool is_person(const Appearance *looks);
vec3s skin_colour(const Appearance *looks);
vec3s hair_colour(const Appearance *looks);
mat4s head_pose(const Appearance *looks);

/* Returns half the width of the body at height `y`. */
double half_width(const Appearance *looks, double y);
/* Returns the point on the front of the body at the given x and y. */
vec3s on_front(const Appearance *looks, double x, double y);
double eye_height(const Appearance *looks);
/* Returns a point on the mouth. `across` runs from -1 to 1. */
vec3s on_mouth(const Appearance *looks, double across);
/* `side` is -1 or 1. */
vec3s hand_of(const Appearance *looks, int side);

void add_ball(MeshBuilder *model, vec3s at, vec3s radii, vec3s colour);
/* Adds the part of the body between two heights, enlarged by `outset`. */
void add_slice(MeshBuilder *model, const Appearance *looks, double low, double high, double outset,
               vec3s colour);
/* Adds a tube with rounded joints through the points. Its radius goes from `first` to `last`. */
void add_curve(MeshBuilder *model, const vec3s *points, size_t count, double first, double last,
               vec3s colour);
