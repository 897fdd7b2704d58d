#include "client/window/views/crossing/world/bridge.h"

enum { TIMBER = 0x6E4F36, ROPE = 0xC9B083, FLAME = 0xFF9A2E, EMBER = 0xFFE9A0 };

static const double PLANK_WIDTH = 0.36, POST_SPACING = 2.4;

static void add_rail(MeshBuilder *model, double half_length, double z, double height) {
    int spans = (int)ceil(2 * half_length / POST_SPACING);
    double span = 2 * half_length / spans;
    for (int post = 0; post <= spans; post++) {
        vec3s top = v3(post * span - half_length, BANK_HEIGHT + height, z);
        mesh_add_limb(model, v3(top.x, -0.5, z), v3_offset(top, 0, 0.12, 0), 0.1, 0.075,
                      rgb(TIMBER));
        if (post == spans) break;
        vec3s rope[] = {top, v3_offset(top, span * 0.3, -0.15 * height, 0),
                        v3_offset(top, span * 0.7, -0.15 * height, 0), v3_offset(top, span, 0, 0)};
        for (size_t i = 0; i + 1 < COUNT_OF(rope); i++)
            mesh_add_limb(model, rope[i], rope[i + 1], 0.03, 0.03, rgb(ROPE));
    }
}

/* The deck is built along X. */
static Mesh build_deck(const Layout *layout) {
    MeshBuilder model = {.faceted = true};
    double half_length = layout->half_river + 0.7,
           half_width = layout_to_river(layout, layout->hull).along;
    uint32_t planks = (uint32_t)(2 * half_length / PLANK_WIDTH);
    for (uint32_t plank = 0; plank <= planks; plank++)
        mesh_add_box(&model,
                     matrix_trs(v3(plank * PLANK_WIDTH - half_length, BANK_HEIGHT - 0.02,
                                   0.14 * hash_random(plank, 1) - 0.07),
                                v3(0, (5 * hash_random(plank, 2) - 2.5) / half_width, 0),
                                v3(PLANK_WIDTH * 0.43, 0.04, half_width)),
                     v3_lerp(rgb(0x7D6248), rgb(0x9C7A54), hash_random(plank, 3)));
    add_rail(&model, half_length - 0.3, half_width, 0.9);
    /* A rail in front is low so that it does not hide the figures. */
    add_rail(&model, half_length - 0.3, -half_width, layout->is_upright ? 0.9 : 0.22);
    return mesh_build(&model);
}

Bridge bridge_build(const Layout *layout) {
    MeshBuilder handle = {0}, wax = {0}, flame = {0}, glow = {0}, pool = {0};
    mesh_add_limb(&handle, v3(0, 0, 0), v3(0, TORCH_HANDLE, 0), 0.04, 0.055, rgb(0x9A6238));
    mesh_add_limb(&handle, v3(0, TORCH_HANDLE - 0.16, 0), v3(0, TORCH_HANDLE, 0), 0.06, 0.16,
                  rgb(0x45434F));
    /* The wax is a metre long, and is scaled to what is left of it. */
    mesh_add_limb(&wax, v3(0, 0, 0), v3(0, 0.92, 0), 0.075, 0.09, rgb(0xE8CF9A));
    mesh_add_limb(&wax, v3(0, 0.92, 0), v3(0, 1, 0), 0.095, 0.1, rgb(0x3A2A24));
    mesh_add_sphere(&flame, matrix_ts(v3(0, 0.15, 0), v3_splat(0.18)), rgb(FLAME));
    mesh_add_limb(&flame, v3(0, 0.21, 0), v3(0, 0.62, 0), 0.17, 0.005, rgb(FLAME));
    mesh_add_sphere(&flame, matrix_ts(v3(0, 0.17, -0.1), v3(0.1, 0.15, 0.1)), rgb(EMBER));
    mesh_add_sphere(&glow, matrix_ts(v3(0, 0.25, 0), v3_splat(1.3)), rgb(0xFFC060));
    mesh_add_rounded_box(&pool,
                         matrix_ts(v3(0, BANK_HEIGHT + 0.03, 0),
                                   v3(layout->hull.x * 0.92, 0.005, layout->hull.z * 0.92)),
                         0.7, rgb(0xFFC870));
    return (Bridge){build_deck(layout),
                    mesh_build(&handle),
                    mesh_build(&wax),
                    mesh_build(&flame),
                    mesh_build(&glow),
                    mesh_build(&pool),
                    matrix_trs(layout->docks[LANDING_ISLAND], v3(0, layout->is_upright ? 90 : 0, 0),
                               v3_splat(1))};
}

void bridge_free(Bridge *bridge) {
    mesh_free(&bridge->deck);
    mesh_free(&bridge->handle);
    mesh_free(&bridge->wax);
    mesh_free(&bridge->flame);
    mesh_free(&bridge->glow);
    mesh_free(&bridge->pool);
}

void bridge_draw(const Bridge *bridge, TorchPose torch, DrawList *draw_list) {
    double flicker = sin(draw_list->seconds * 9) * 0.6 + sin(draw_list->seconds * 14.3) * 0.4;
    double height = torch_height(torch.fuel), fire = torch.fire;
    mat4s wax =
        matrix_ts(v3_offset(torch.foot, 0, TORCH_HANDLE, 0), v3(1, height - TORCH_HANDLE, 1));
    mat4s flame =
        matrix_trs(v3_offset(torch.foot, 0, height, 0), v3(0, 0, 6 * sin(draw_list->seconds * 5)),
                   v3(fire, fire * (1 + 0.12 * flicker), fire));
    draw_list_add(draw_list,
                  (DrawItem){&bridge->handle, glms_translate_make(torch.foot), .glow = torch.glow});
    draw_list_add(draw_list,
                  (DrawItem){&bridge->wax, wax, .glow = torch.glow, .emission = fire / 2});
    draw_list_add(draw_list, (DrawItem){&bridge->deck, .pose = bridge->deck_pose});
    if (fire <= 0) return;
    draw_list_add(draw_list,
                  (DrawItem){&bridge->flame, flame, .casts_no_shadow = true, .emission = 1});
    double reach = sqrt(fmin(fire, 1));
    draw_list_add(draw_list,
                  (DrawItem){&bridge->pool, matrix_ts(torch.party, v3(reach, 1, reach)),
                             .casts_no_shadow = true,
                             .transparency = lerp(1, 0.5 - 0.3 * torch.glow + 0.02 * flicker,
                                                  fmin(2 * fire, 1)),
                             .emission = 1});
    draw_list_add(draw_list, (DrawItem){&bridge->glow, flame, .casts_no_shadow = true,
                                        .transparency = 0.55, .emission = 1, .is_halo = true});
}
