#include "client/window/views/arena/world/decals.h"

#include "common/level/piece.h"

static void decal_triangle(MeshBuilder *model, mat4s pose, vec3s a, vec3s b, vec3s c,
                           vec3s colour) {
    mesh_add_facet(model, glms_mat4_mulv3(pose, a, 1), glms_mat4_mulv3(pose, b, 1),
                   glms_mat4_mulv3(pose, c, 1), glms_vec3(pose.col[1]), colour);
}

/* The corners go in order around the quad. */
static void decal_quad(MeshBuilder *model, mat4s pose, const vec3s corners[4], vec3s colour) {
    decal_triangle(model, pose, corners[0], corners[1], corners[2], colour);
    decal_triangle(model, pose, corners[0], corners[2], corners[3], colour);
}

void decal_rectangle(MeshBuilder *model, mat4s pose, vec3s low, vec3s high, vec3s colour) {
    decal_quad(model, pose,
               (vec3s[]){low, v3(low.x, low.y, high.z), high, v3(high.x, low.y, low.z)}, colour);
}

/* The angle is in turns, clockwise from +Z. */
static vec3s polar_point(double turns, double length) {
    return v3(length * sin(2 * PI * turns), 0, length * cos(2 * PI * turns));
}

void decal_ring_side(MeshBuilder *model, mat4s pose, double inner, double outer, int side,
                     int sides, vec3s colour) {
    double from = (side + 0.5) / sides, to = ((side + 1) % sides + 0.5) / sides;
    decal_quad(model, pose,
               (vec3s[]){polar_point(from, inner), polar_point(from, outer), polar_point(to, outer),
                         polar_point(to, inner)},
               colour);
}

void decal_ring(MeshBuilder *model, mat4s pose, double inner, double outer, int sides,
                vec3s colour) {
    for (int side = 0; side < sides; side++)
        decal_ring_side(model, pose, inner, outer, side, sides, colour);
}

void decal_line(MeshBuilder *model, mat4s pose, vec3s from, vec3s to, double width, vec3s colour) {
    vec3s aside = glms_vec3_scale_as(v3(to.z - from.z, 0, from.x - to.x), (float)width / 2);
    decal_quad(model, pose,
               (vec3s[]){glms_vec3_add(from, aside), glms_vec3_add(to, aside),
                         glms_vec3_sub(to, aside), glms_vec3_sub(from, aside)},
               colour);
    decal_ring(model, glms_translate(pose, from), 0, width / 2, 12, colour);
    decal_ring(model, glms_translate(pose, to), 0, width / 2, 12, colour);
}

void decal_star(MeshBuilder *model, mat4s pose, vec3s colour) {
    for (int point = 0; point < 5; point++)
        decal_quad(model, pose,
                   (vec3s[]){v3_splat(0), polar_point((point - 0.5) / 5, 0.45),
                             polar_point(point / 5.0, 1), polar_point((point + 0.5) / 5, 0.45)},
                   colour);
}

void decal_tick(MeshBuilder *model, mat4s pose, vec3s colour) {
    vec3s corner = v3(-0.18, 0, -0.45);
    decal_line(model, pose, v3(-0.6, 0, 0), corner, 0.3, colour);
    decal_line(model, pose, corner, v3(0.6, 0, 0.45), 0.3, colour);
}

/* Each glyph is a polyline. A pair of digits is a point, with x from 0 to 4 and z from 0 to 6, and
 * a space starts a new line. */
static const char *const glyphs[MAX_DOORS] = {
    "002640 1232",
    "00063645443303 3342413000",
    "4536160501103041",
    "00062644422000",
    "46060040 0333",
    "460600 0333",
    "45361605011030414323",
    "0006 4046 0343",
    "1030 2026 1636",
    "4641301001",
    "0006 4602 1340",
    "060040",
    "0006224640",
    "00064046",
    "100105163645413010",
    "00063645443303",
    "100105163645413010 2240",
    "00063645443303 2340",
    "453616050413334241301001",
    "0646 2620",
    "060110304146",
    "062046",
    "0610243046",
    "0046 0640",
    "062346 2320",
    "06460040",
    "0516364544010040",
    "05163645443323 334241301001",
    "30360242",
    "4606043443413000",
    "36160501103041423303",
    "064610",
};

vec3s signal_colour(uint32_t signal_id) {
    static const uint32_t colours[] = {0x3F7FD9, 0xA45CC9, 0xE88A2A, 0x1FA5A0,
                                       0xDB5C9A, 0x8A9A2B, 0x8C5A36, 0x47529E};
    return rgb(colours[(signal_id - 1) % COUNT_OF(colours)]);
}

static vec3s glyph_point(const char *digits) {
    return v3(0.18 * (digits[0] - '2'), 0, 0.18 * (digits[1] - '3'));
}

Mesh signal_badge_build(uint32_t signal_id) {
    MeshBuilder model = {0};
    mat4s flat = glms_mat4_identity();
    decal_ring(&model, flat, 0, 0.88, CIRCLE_SIDES, rgb(0xFFFDF5));
    decal_ring(&model, flat, 0.88, 1, CIRCLE_SIDES,
               glms_vec3_scale(signal_colour(signal_id), 0.7F));
    for (const char *digits = glyphs[signal_id - 1]; digits[2]; digits += digits[2] == ' ' ? 3 : 2)
        if (digits[2] != ' ')
            decal_line(&model, matrix_raise(flat, 2 * DECAL_GAP), glyph_point(digits),
                       glyph_point(digits + 2), 0.24, rgb(0x23343F));
    return mesh_build(&model);
}
