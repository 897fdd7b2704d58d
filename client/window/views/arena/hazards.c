#include "client/window/views/arena/hazards.h"

#include "client/window/views/arena/decals.h"

/* Spikes and stripes are spaced out further, rather than be more than about this many in all. */
enum { MAX_SPIKES = 1500, MAX_STRIPES = 3000 };

static const double SPIKE_SPACING = 0.7, STRIPE_LENGTH = 0.33, BORDER = 0.16;

/* A hazard, with its top just clear of the floor if it can be felt from there. */
static Box drawn_box(const ArenaSpec *spec, uint32_t index) {
    Box box = arena_pieces(spec, PIECE_HAZARD)[index].box;
    double top = box_aabb(&box).max.y;
    if (top <= DECAL_GAP && top >= hazard_probe((Capsule){0}).foot.y)
        box.centre.y += DECAL_GAP - top;
    return box;
}

static bool is_in_a_hazard(const ArenaSpec *spec, vec3s point) {
    for (uint32_t i = 0; i < arena_count(spec, PIECE_HAZARD); i++) {
        const Box *box = &arena_pieces(spec, PIECE_HAZARD)[i].box;
        Vec3 local = basis_to_local(&box->axes, vec_sub(vec_from_v3(point), box->centre));
        if (fabs(local.x) < box->half_size.x && fabs(local.z) < box->half_size.z &&
            fabs(local.y) < box->half_size.y + 0.1)
            return true;
    }
    return false;
}

/* Along the far edge of a top. It is left out where one hazard runs on into another. */
static void add_border(MeshBuilder *model, const ArenaSpec *spec, mat4s top, double half_length,
                       double half_depth, double stripe) {
    int count = 2 * (int)(half_length / stripe) + 1;
    double length = 2 * half_length / count, inner = half_depth - fmin(BORDER, half_depth / 3);
    for (int i = 0; i < count; i++) {
        double x = i * length - half_length;
        if (is_in_a_hazard(spec, glms_mat4_mulv3(top, v3(x + length / 2, 0, half_depth + 0.05), 1)))
            continue;
        decal_rectangle(model, top, v3(x, DECAL_GAP, inner), v3(x + length, DECAL_GAP, half_depth),
                        rgb(i % 2 ? 0xF5C232 : 0x2A2A30));
    }
}

static void add_spike(MeshBuilder *model, mat4s foot, double radius) {
    const vec3s corners[] = {v3(radius, 0, 0), v3(0, 0, radius), v3(-radius, 0, 0),
                             v3(0, 0, -radius)};
    vec3s tip = glms_mat4_mulv3(foot, v3(0, 2.6 * radius, 0), 1);
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        mesh_add_facet(model, glms_mat4_mulv3(foot, corners[i], 1),
                       glms_mat4_mulv3(foot, corners[(i + 1) % COUNT_OF(corners)], 1), tip,
                       glms_vec3(foot.col[1]), rgb(i == 2 ? 0xB9BEC6 : 0x4A4650));
}

static void add_spikes(MeshBuilder *model, mat4s top, Vec3 half, double spacing) {
    double width = 2 * half.x - BORDER, depth = 2 * half.z - BORDER;
    int columns = (int)fmax(width / spacing, 1), rows = (int)fmax(depth / spacing, 1);
    double radius = fmin(0.27 * fmin(spacing, 1.5), 0.7 * fmin(half.x, half.z));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            add_spike(model,
                      glms_translate(top, v3(width * ((column + 0.5) / columns - 0.5), 0,
                                             depth * ((row + 0.5) / rows - 0.5))),
                      radius);
}

Hazards hazards_build(const ArenaSpec *spec) {
    double area = 0, outline = 0;
    for (uint32_t i = 0; i < arena_count(spec, PIECE_HAZARD); i++) {
        Vec3 size = arena_pieces(spec, PIECE_HAZARD)[i].size;
        area += size.x * size.z;
        outline += 2 * (size.x + size.z);
    }
    double spacing = fmax(fmax(SPIKE_SPACING, sqrt(area / MAX_SPIKES)), outline / 2 / MAX_SPIKES);
    double stripe = fmax(STRIPE_LENGTH, outline / MAX_STRIPES);
    MeshBuilder beds = {0}, trim = {0};
    for (uint32_t i = 0; i < arena_count(spec, PIECE_HAZARD); i++) {
        Box box = drawn_box(spec, i);
        mesh_add_box(&beds, glms_scale(box_matrix(&box, 0), v3_from_vec(box.half_size)),
                     rgb(0xE2492B));
        mat4s top = box_matrix(&box, box.half_size.y);
        add_spikes(&trim, top, box.half_size, spacing);
        for (int side = 0; side < 4; side++)
            add_border(&trim, spec, glms_rotate_y(top, (float)(side * PI / 2)),
                       side % 2 ? box.half_size.z : box.half_size.x,
                       side % 2 ? box.half_size.x : box.half_size.z, stripe);
    }
    return (Hazards){mesh_build(&beds), mesh_build(&trim)};
}

void hazards_free(Hazards *hazards) {
    mesh_free(&hazards->beds);
    mesh_free(&hazards->trim);
}

void hazards_draw(const Hazards *hazards, const DrawContext *context) {
    mat4s in_place = glms_mat4_identity();
    draw_list_add(context->draw_list, (DrawItem){&hazards->trim, .pose = in_place});
    draw_list_add(context->draw_list,
                  (DrawItem){&hazards->beds, in_place,
                             .tint = v3_splat(0.94 + 0.06 * sin(3 * context->decor_seconds)),
                             .emission = 0.4});
}
