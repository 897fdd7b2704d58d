#include "client/window/views/arena/crates.h"

#include "client/window/views/arena/decals.h"

enum { MOST_BOARDS = 16 };

/* In kilograms. */
static const double LIGHTEST_BRACED = 2, LIGHTEST_IRONCLAD = 6;

/* In metres. */
static const double BOARD_WIDTH = 0.2, SEAM = 0.012;

typedef struct {
    vec3s wood, frame;
    int braces;  /* on each face */
    double beam; /* half the thickness of the frame, in metres */
} Joinery;

/* The pose puts y = 0 on the face, and the two sizes are halves. */
static void add_face(Model *model, mat4s pose, double across, double along, const Joinery *made) {
    double recess = 0.6 * made->beam, x = across - recess, z = along - recess;
    int boards = (int)clamped(2 * z / BOARD_WIDTH, 1, MOST_BOARDS);
    double width = 2 * z / boards, seam = fmin(SEAM, width / 4);
    pose = raised(pose, -recess);
    for (int board = 0; board < boards; board++) {
        double from = board * width - z;
        mark_rectangle(model, pose, v3(-x, 0, from), v3(x, 0, from + seam),
                       glms_vec3_scale(made->wood, 0.62F));
        mark_rectangle(
            model, pose, v3(-x, 0, from + seam), v3(x, 0, from + width),
            glms_vec3_scale(made->wood, (float)(0.9 + 0.1 * scatter((uint32_t)board, 7))));
    }
    x = across - 1.5 * made->beam, z = along - 1.5 * made->beam;
    for (int brace = 0; brace < made->braces; brace++) {
        vec3s half = v3(0.8 * made->beam, recess * (0.75 - 0.25 * brace), hypot(x, z));
        mat4s turned = posed(cube_of(0), v3(0, arctangent(brace ? -x : x, z), 0), half);
        model_box(model, glms_mat4_mul(pose, turned), made->frame);
    }
}

static void add_frame(Model *model, Vec3 half, const Joinery *made) {
    double beam = made->beam;
    Vec3 out = vec_sub(half, vec(beam, beam, beam));
    for (int corner = 0; corner < 4; corner++) {
        double a = corner % 2 ? 1 : -1, b = corner < 2 ? 1 : -1;
        model_box(model, placed(v3(a * out.x, half.y, b * out.z), v3(beam, half.y, beam)),
                  glms_vec3_scale(made->frame, 0.93F));
        model_box(model, placed(v3(0, half.y + a * out.y, b * out.z), v3(out.x - beam, beam, beam)),
                  made->frame);
        model_box(model, placed(v3(a * out.x, half.y + b * out.y, 0), v3(beam, beam, out.z - beam)),
                  made->frame);
    }
}

Mesh crate_build(const Piece *crate) {
    Vec3 half = vec_scale(crate->size, 0.5);
    bool is_ironclad = crate->mass >= LIGHTEST_IRONCLAD;
    Joinery made = {rgb(crate->colour),
                    is_ironclad ? rgb(0x5E6B76) : glms_vec3_scale(rgb(crate->colour), 0.78F),
                    .braces = (crate->mass >= LIGHTEST_BRACED) + is_ironclad};
    made.beam = fmin(0.04 + 0.018 * made.braces, fmin(half.y, fmin(half.x, half.z)) / 4);
    Model model = {0};
    add_frame(&model, half, &made);
    for (int side = 0; side < 4; side++) {
        mat4s pose = posed(v3(0, half.y, 0), v3(90, 90 * side, 0), cube_of(1));
        add_face(&model, raised(pose, side % 2 ? half.x : half.z), side % 2 ? half.z : half.x,
                 half.y, &made);
    }
    for (int end = 0; end < 2; end++)
        add_face(&model, raised(posed(v3(0, half.y, 0), v3(180 * end, 0, 0), cube_of(1)), half.y),
                 half.x, half.z, &made);
    return mesh_from(&model);
}
