/* Where the world is seen from, and the way between the world and the picture. A point of the
 * picture runs from (0, 0) at the top left to (1, 1) at the bottom right. All are plain values. */
#pragma once

#include "client/window/render/math.h"

#include <stdbool.h>

typedef struct {
    vec3s eye, target;    /* never straight above one another */
    double field_of_view; /* vertical, in degrees */
    double aspect;
    double shift_x, shift_y;      /* move the picture right and up, in half widths and heights */
    double near_plane, far_plane; /* in metres; 0 stands for 1 and for 600 */
} Camera;

typedef struct {
    vec3s origin, direction; /* the direction is one metre long */
} Ray;

mat4s camera_matrix(const Camera *camera);

/* The same camera at the origin, for what is so far off that only its direction matters. */
mat4s camera_sky_matrix(const Camera *camera);

/* Where a point is drawn, which may be outside the picture. Gives false if it is behind. */
bool camera_project(const Camera *camera, vec3s point, vec2s *drawn);

/* From the eye through a point of the picture. */
Ray camera_ray(const Camera *camera, vec2s drawn);

/* Gives false if the plane is not ahead. */
bool ray_hits_plane(Ray line, vec3s on_plane, vec3s normal, vec3s *met);

/* A left-handed view matrix. */
mat4s look_at_matrix(vec3s eye, vec3s target);
