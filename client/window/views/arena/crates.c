#include "client/window/views/arena/crates.h"

#include "client/window/views/arena/decals.h"

enum { MAX_BOARDS = 16 };

/* In kilograms. */
static const double MIN_BRACED_MASS = 2, MIN_IRON_MASS = 6;

/* In metres. */
static const double BOARD_WIDTH = 0.2, SEAM = 0.012;

typedef struct {
    vec3s wood, context;
    int braces;  /* on each face */
    double beam; /* half the thickness of the frame, in metres */
} CrateStyle;

/* The pose puts y = 0 on the face, and the two sizes are halves. */
static void add_face(MeshBuilder *model, mat4s pose, double across, double along,
                     const CrateStyle *style) {
    double recess = 0.6 * style->beam, x = across - recess, z = along - recess;
    int boards = (int)clamp(2 * z / BOARD_WIDTH, 1, MAX_BOARDS);
    double width = 2 * z / boards, seam = fmin(SEAM, width / 4);
    pose = matrix_raise(pose, -recess);
    for (int board = 0; board < boards; board++) {
        double from = board * width - z;
        decal_rectangle(model, pose, v3(-x, 0, from), v3(x, 0, from + seam),
                        glms_vec3_scale(style->wood, 0.62F));
        decal_rectangle(
            model, pose, v3(-x, 0, from + seam), v3(x, 0, from + width),
            glms_vec3_scale(style->wood, (float)(0.9 + 0.1 * hash_random((uint32_t)board, 7))));
    }
    x = across - 1.5 * style->beam, z = along - 1.5 * style->beam;
    for (int brace = 0; brace < style->braces; brace++) {
        vec3s half = v3(0.8 * style->beam, recess * (0.75 - 0.25 * brace), hypot(x, z));
        mat4s turned = matrix_trs(v3_splat(0), v3(0, atan2_deg(brace ? -x : x, z), 0), half);
        mesh_add_box(model, glms_mat4_mul(pose, turned), style->context);
    }
}

static void add_frame(MeshBuilder *model, Vec3 half, const CrateStyle *style) {
    double beam = style->beam;
    Vec3 out = vec_sub(half, vec(beam, beam, beam));
    for (int corner = 0; corner < 4; corner++) {
        double a = corner % 2 ? 1 : -1, b = corner < 2 ? 1 : -1;
        mesh_add_box(model, matrix_ts(v3(a * out.x, half.y, b * out.z), v3(beam, half.y, beam)),
                     glms_vec3_scale(style->context, 0.93F));
        mesh_add_box(model,
                     matrix_ts(v3(0, half.y + a * out.y, b * out.z), v3(out.x - beam, beam, beam)),
                     style->context);
        mesh_add_box(model,
                     matrix_ts(v3(a * out.x, half.y + b * out.y, 0), v3(beam, beam, out.z - beam)),
                     style->context);
    }
}

Mesh crate_build(const Piece *crate) {
    Vec3 half = vec_scale(crate->size, 0.5);
    bool is_ironclad = crate->mass >= MIN_IRON_MASS;
    CrateStyle style = {rgb(crate->colour),
                        is_ironclad ? rgb(0x5E6B76) : glms_vec3_scale(rgb(crate->colour), 0.78F),
                        .braces = (crate->mass >= MIN_BRACED_MASS) + is_ironclad};
    style.beam = fmin(0.04 + 0.018 * style.braces, fmin(half.y, fmin(half.x, half.z)) / 4);
    MeshBuilder model = {0};
    add_frame(&model, half, &style);
    for (int side = 0; side < 4; side++) {
        mat4s pose = matrix_trs(v3(0, half.y, 0), v3(90, 90 * side, 0), v3_splat(1));
        add_face(&model, matrix_raise(pose, side % 2 ? half.x : half.z), side % 2 ? half.z : half.x,
                 half.y, &style);
    }
    for (int end = 0; end < 2; end++)
        add_face(
            &model,
            matrix_raise(matrix_trs(v3(0, half.y, 0), v3(180 * end, 0, 0), v3_splat(1)), half.y),
            half.x, half.z, &style);
    return mesh_build(&model);
}
