/* A perspective camera, and conversions between the world and the screen. Screen coordinates run
 * from (0, 0) at the top left to (1, 1) at the bottom right. All types are plain values. */
#pragma once

#include "client/window/render/math.h"

#include <stdbool.h>

typedef struct {
    vec3s eye, target;    /* must not be vertically above one another */
    double field_of_view; /* vertical, in degrees */
    double aspect;
    double shift_x, shift_y;      /* moves the image right and up, in half widths and heights */
    double near_plane, far_plane; /* in metres; 0 means the defaults, 1 and 600 */
} Camera;

typedef struct {
    vec3s origin, direction; /* the direction has unit length */
} Ray;

mat4s camera_matrix(const Camera *camera);

/* The same camera moved to the origin, for things so distant that only direction matters. */
mat4s camera_sky_matrix(const Camera *camera);

/* The result may be off the screen. Returns false if the point is behind the camera. */
bool camera_project(const Camera *camera, vec3s point, vec2s *on_screen);

/* Returns the ray from the eye through a point on the screen. */
Ray camera_ray(const Camera *camera, vec2s on_screen);

/* Returns false if the plane is not ahead of the ray. */
bool ray_hits_plane(Ray ray, vec3s on_plane, vec3s normal, vec3s *hit);

/* The view matrix is left-handed. */
mat4s look_at_matrix(vec3s eye, vec3s target);
