/* Short helpers for cglm's vectors and matrices. Axes are left-handed: +X right, +Y up, +Z away. */
#pragma once

#include "common/math/vector.h"
#include "common/motion/collision.h"

#include <cglm/struct.h>
#include <stdint.h>

#define PI 3.14159265358979323846

/* An axis-aligned box. */
typedef struct {
    vec3s low, high;
} Bounds;

static inline vec3s v3(double x, double y, double z) {
    return (vec3s){{(float)x, (float)y, (float)z}};
}

static inline vec3s v3_from_vec(Vec3 v) {
    return v3(v.x, v.y, v.z);
}

static inline Vec3 vec_from_v3(vec3s point) {
    return vec(point.x, point.y, point.z);
}

static inline vec3s v3_splat(double size) {
    return v3(size, size, size);
}

static inline vec3s rgb(uint32_t hex) {
    return v3((hex >> 16 & 255) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0);
}

static inline vec3s v3_lerp(vec3s from, vec3s to, double fraction) {
    return glms_vec3_lerpc(from, to, (float)fraction);
}

static inline vec3s v3_offset(vec3s point, double x, double y, double z) {
    return glms_vec3_add(point, v3(x, y, z));
}

static inline vec3s v3_above(Vec3 point, double height) {
    return v3_offset(v3_from_vec(point), 0, height, 0);
}

static inline double smoothstep(double low, double high, double value) {
    return glm_smoothstep((float)low, (float)high, (float)value);
}

/* Scales, rotates about Z, X and Y in that order, and translates. matrix_ts omits the rotation. */
static inline mat4s matrix_trs(vec3s at, vec3s degrees, vec3s scale) {
    mat4s pose = glms_translate_make(at);
    pose = glms_rotate_y(pose, glm_rad(degrees.y));
    pose = glms_rotate_x(pose, glm_rad(degrees.x));
    return glms_scale(glms_rotate_z(pose, glm_rad(degrees.z)), scale);
}

static inline mat4s matrix_ts(vec3s at, vec3s scale) {
    return glms_scale(glms_translate_make(at), scale);
}

/* Returns the box's unscaled axes, with the origin `height` metres above its centre. */
static inline mat4s box_matrix(const Box *box, double height) {
    return (mat4s){
        .col = {glms_vec4(v3_from_vec(box->axes.right), 0), glms_vec4(v3_from_vec(box->axes.up), 0),
                glms_vec4(v3_from_vec(box->axes.forward), 0),
                glms_vec4(v3_from_vec(vec_mul_add(box->centre, box->axes.up, height)), 1)}};
}

/* Returns a number from 0 to 1 that depends only on the two arguments. */
static inline double hash_random(uint32_t a, uint32_t b) {
    uint32_t mixed = a * 0x9E3779B1U + b * 0x85EBCA77U + 0x27D4EB2FU;
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6DU;
    mixed = (mixed ^ mixed >> 12) * 0x297A2D39U;
    return (mixed ^ mixed >> 15) / 4294967296.0;
}
