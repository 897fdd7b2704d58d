#include "client/window/views/transforms/view.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/lawn.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/base/world_labels.h"
#include "common/kinds/transforms/state.h"
#include "common/kinds/transforms/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { NO_NODE = NO_PARENT };

/* The length of a node's axis arrows, in its own coordinates. */
#define ARROW_LENGTH 1.7

typedef struct {
    const TransformsSpec *spec;
    Mesh models[MAX_NODES];
    Lawn lawn;
    OrbitCamera camera;

    uint32_t chosen, pointed_at; /* `pointed_at` may be NO_NODE */
    TransformPart part;          /* what the sliders and the keys change */

    Transform shown[MAX_NODES]; /* smoothed towards the game's */
    mat4s poses[MAX_NODES];     /* in world space, from the last draw */
} TransformsView;

/* An easing lasts this many time constants, after which the rest is too small to see. */
static const double TIME_CONSTANTS = 5, SNAP_DISTANCE = 0.002;

/* The colours of x, y and z. Wherever an axis is shown, it is also named. */
static const uint32_t axis_colours[3] = {0xD2402E, 0x2E8B3D, 0x2A6FD0};

/* Returns true while any node is still moving. */
static bool ease_nodes(TransformsView *view, const ViewFrame *frame) {
    TransformsState wanted = *(const TransformsState *)frame->game->state;
    double ease_time = wanted.parameters.ease_time;
    double elapsed = frame->seconds - view->camera.seconds;
    double kept =
        view->camera.has_started && ease_time > 0 ? exp(-elapsed * TIME_CONSTANTS / ease_time) : 0;
    bool is_moving = false;
    for (uint32_t node = 0; node < view->spec->links.count; node++) {
        for (uint32_t i = 0; i < PART_COUNT * EVERY_AXIS; i++) {
            TransformPart part = (TransformPart)(i / EVERY_AXIS);
            double *shown = transform_number(&view->shown[node], part, i % EVERY_AXIS);
            double goal = *transform_number(&wanted.locals[node], part, i % EVERY_AXIS);
            double left =
                kept * (part == PART_TURN ? degrees_between(goal, *shown) : *shown - goal);
            *shown = fabs(left) > SNAP_DISTANCE ? goal + left : goal;
            is_moving |= *shown != goal;
        }
    }
    return is_moving;
}

static mat4s pose_of(Affine affine) {
    mat4s pose;
    for (int cell = 0; cell < 16; cell++)
        pose.raw[cell / 4][cell % 4] = (float)affine_cell(affine, cell % 4, cell / 4);
    return pose;
}

static vec3s corner_of(mat4s pose, int corner) {
    return glms_mat4_mulv3(pose, v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1),
                           1);
}

/* The camera keeps still unless something leaves the middle of the floor. */
static void aim_camera(TransformsView *view, const ViewFrame *frame, DrawList *list) {
    Bounds bounds = {v3(-2.6, 0, -1.8), v3(2.6, 2.9, 1.8)};
    for (uint32_t node = 0; node < view->spec->links.count; node++) {
        for (int corner = 0; corner < 8; corner++) {
            vec3s at = glms_vec3_clamp(corner_of(view->poses[node], corner), -40, 40);
            bounds = (Bounds){glms_vec3_minv(bounds.low, at), glms_vec3_maxv(bounds.high, at)};
        }
    }
    orbit_camera_fit(&view->camera, bounds, frame, list->camera.aspect);
    orbit_camera_update(&view->camera, frame, list);
    list->shadow_centre = v3_lerp(bounds.low, bounds.high, 0.5);
    list->shadow_radius = fmax(ceilf(glms_vec3_distance(bounds.low, bounds.high) / 4) * 4, 8);
}

/* Draws the transformed unit cube, whose corners are not square if the node is sheared. */
static void add_wire_box(mat4s pose, bool is_chosen, DrawList *list) {
    LineStyle style = {rgb(is_chosen ? 0xD98E04 : 0x566873), is_chosen ? 2.2 : 1.2,
                       .transparency = is_chosen ? 0 : 0.45};
    LineStyle hidden = {style.colour, 1, .transparency = 0.8, .on_top = true};
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (corner & bit) continue;
            draw_list_line(list, corner_of(pose, corner), corner_of(pose, corner | bit), style);
            draw_list_line(list, corner_of(pose, corner), corner_of(pose, corner | bit), hidden);
        }
    }
}

static void add_axes(mat4s pose, bool is_chosen, DrawList *list) {
    vec3s origin = glms_vec3(pose.col[3]);
    for (int axis = 0; axis < 3; axis++) {
        vec3s tip = glms_vec3_muladds(glms_vec3(pose.col[axis]), (float)ARROW_LENGTH, origin);
        draw_list_arrow(list, origin, tip,
                        (LineStyle){rgb(axis_colours[axis]), is_chosen ? 3.4 : 2,
                                    .transparency = is_chosen ? 0 : 0.25, .on_top = true});
    }
}

static void add_node(const TransformsView *view, uint32_t node, DrawList *list) {
    mat4s pose = view->poses[node];
    bool is_chosen = node == view->chosen;
    draw_list_add(list, (DrawItem){&view->models[node], pose, .gloss = 0.3,
                                   .glow = node == view->pointed_at && !is_chosen ? 0.5 : 0});
    add_wire_box(pose, is_chosen, list);
    uint32_t parent = view->spec->links.parents[node];
    vec3s anchor = parent == NO_PARENT ? v3_splat(0) : glms_vec3(view->poses[parent].col[3]);
    draw_list_line(
        list, anchor, glms_vec3(pose.col[3]),
        (LineStyle){rgb(0x23343F), 1.5, .transparency = 0.4, .dash = 0.08, .on_top = true});
    add_axes(pose, is_chosen, list);
}

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    TransformsView *view = self;
    const TransformsSpec *spec = view->spec;
    list->is_moving = ease_nodes(view, frame);
    for (uint32_t node = 0; node < spec->links.count; node++)
        view->poses[node] = pose_of(transforms_world(spec, view->shown, node));
    aim_camera(view, frame, list);
    double edge = transform_parts[PART_POSITION].max;
    draw_list_line(list, v3(-edge, 0.01, 0), v3(edge, 0.01, 0),
                   (LineStyle){rgb(axis_colours[0]), 1.5, .transparency = 0.55});
    draw_list_line(list, v3(0, 0.01, -edge), v3(0, 0.01, edge),
                   (LineStyle){rgb(axis_colours[2]), 1.5, .transparency = 0.55});
    for (uint32_t node = 0; node < spec->links.count; node++) add_node(view, node, list);
    lawn_draw(&view->lawn, list);
}

/* The product of matrices that the chosen node takes part in. */

enum { MATRICES = 3, HEADING_HEIGHT = 17, ROW_HEIGHT = 15, MIN_ROW_HEIGHT = 11 };

typedef struct {
    const char *sign, *which;
    uint32_t node;
    Affine value;
} Factor;

static void draw_cell(Ui *ui, Rect box, double number, uint32_t colour) {
    char text[32];
    double rounded = round(number * 100) / 100;
    snprintf(text, sizeof text, "%s%.*f", rounded < 0 ? "−" : "", fabs(rounded) < 100 ? 2 : 0,
             fabs(rounded));
    TextStyle style = {fmin(12.5, box.height), rounded == 0 ? COLOUR_DIM & 0xFFFFFF90 : colour,
                       .bold = rounded != 0};
    rect_cut_right(&box, 0, GAP);
    label_at_right(ui, &box, 0, text, style);
}

/* The first three columns are the node's axes, and have their colours; the last is its origin. */
static void draw_matrix(Ui *ui, Rect box, Affine matrix) {
    ui_box(ui, box, COLOUR_BUTTON & 0xFFFFFF90, 5);
    double width = box.width / 4, height = (box.height - 4) / 4;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            draw_cell(ui, (Rect){box.x + column * width, box.y + 2 + row * height, width, height},
                      affine_cell(matrix, row, column),
                      column < 3 ? axis_colours[column] << 8 | 255 : COLOUR_TEXT);
}

/* Returns the chosen node or, if that has no parent, its first child. */
static uint32_t child_to_show(const TransformsView *view) {
    const ParentLinks *links = &view->spec->links;
    if (links->parents[view->chosen] != NO_PARENT) return view->chosen;
    for (uint32_t node = 0; node < links->count; node++)
        if (links->parents[node] == view->chosen) return node;
    return view->chosen;
}

static void show_matrices(const TransformsView *view, Ui *ui, Card *card) {
    const TransformsSpec *spec = view->spec;
    const ParentLinks *links = &spec->links;
    uint32_t child = child_to_show(view), parent = links->parents[child];
    bool is_rooted = parent != NO_PARENT && links->parents[parent] == NO_PARENT;
    Factor factors[MATRICES] = {
        {"", is_rooted ? _("local and world") : _("world"), parent,
         transforms_world(spec, view->shown, parent)},
        {"× ", _("local"), child, affine_from_transform(view->shown[child])},
        {"= ", _("world"), child, transforms_world(spec, view->shown, child)},
    };
    /* In a short window the rows shrink, and then the factor not being edited is left out. */
    double trim = HEADING_HEIGHT + 4 + GAP;
    bool all_fit = card->rest.height + GAP >= MATRICES * (trim + 4 * MIN_ROW_HEIGHT);
    size_t left_out = all_fit && parent != NO_PARENT ? MATRICES : view->chosen == parent;
    double each = (card->rest.height + GAP) / (left_out == MATRICES ? MATRICES : MATRICES - 1);
    double row_height = floor(clamp((each - trim) / 4, MIN_ROW_HEIGHT, ROW_HEIGHT));
    for (size_t i = 0; i < MATRICES; i++) {
        if (i == left_out) continue;
        char heading[2 * MAX_ID];
        snprintf(heading, sizeof heading, "%s%s: %s", left_out == MATRICES ? factors[i].sign : "",
                 translate_scene_text(links->names[factors[i].node]), factors[i].which);
        Rect box = card_row(card, HEADING_HEIGHT + 4 + 4 * row_height);
        ui_text(ui, rect_cut_top(&box, HEADING_HEIGHT, 0), heading, plain_style(TEXT_SMALL, 1));
        draw_matrix(ui, box, factors[i].value);
    }
}

/* Controls and labels. */

enum { TAB_HEIGHT = 28, TAB_GAP = 4 };

static const struct {
    const char *label, *unit;
    double slider_step, up, down; /* the last two are the change that a key makes */
} part_controls[PART_COUNT] = {
    [PART_POSITION] = {N_("Move"), " m", 0.1, 0.5, -0.5},
    [PART_TURN] = {N_("Turn"), "°", 1, 15, -15},
    [PART_SCALE] = {N_("Scale"), "×", 0.05, 1.25, 0.8},
};

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    TransformsView *view = self;
    const ParentLinks *links = &view->spec->links;
    Button reset = {"reset", _("Reset"), .dimmed = !frame->may_play, .key = BIND_RESET};
    bool resets = button(ui, rect_cut_right(bar, (bar->width - GAP) / 2 + 2, GAP), reset);
    if (button(ui, *bar, (Button){"next node", _("Next"), true, .key = BIND_NODE}))
        view->chosen = (view->chosen + 1) % links->count;
    *action = transform_action(view->chosen, PART_RESET, EVERY_AXIS, false, 0);
    return resets;
}

static void part_tabs(TransformsView *view, Ui *ui, Rect row) {
    double width = (row.width + TAB_GAP) / PART_COUNT - TAB_GAP;
    for (TransformPart part = 0; part < PART_COUNT; part++) {
        Button tab = {transform_parts[part].verb, _(part_controls[part].label), part == view->part,
                      .key = BIND_MOVE + (unsigned)part};
        if (button(ui, rect_cut_left(&row, width, TAB_GAP), tab)) view->part = part;
    }
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    TransformsView *view = self;
    part_tabs(view, ui, card_row(card, TAB_HEIGHT));
    uint32_t node = view->chosen;
    TransformPart part = view->part;
    const TransformPartInfo *info = &transform_parts[part];
    const char *name = view->spec->links.names[node];
    Transform local = ((const TransformsState *)frame->game->state)->locals[node];
    Transform start = view->spec->nodes[node].start;
    Rect rows = card_row(card, EVERY_AXIS * SLIDER_HEIGHT);
    bool changed = false;
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        char id[2 * MAX_ID], label[2 * MAX_ID];
        snprintf(id, sizeof id, "%s %s %s", name, info->name, axis_names[axis]);
        snprintf(label, sizeof label, "%s %s %s", translate_scene_text(name), _(info->name),
                 axis_names[axis]);
        Slider spec = {.id = id,
                       .label = label,
                       .unit = part_controls[part].unit,
                       .min = info->min,
                       .max = info->max,
                       .default_value = *transform_number(&start, part, axis),
                       .step = part_controls[part].slider_step,
                       .read_only = !frame->may_play};
        double *value = transform_number(&local, part, axis);
        if (!slider(ui, rect_cut_top(&rows, SLIDER_HEIGHT, 0), spec, value)) continue;
        *action = transform_action(node, part, axis, false, *value);
        changed = true;
    }
    show_matrices(view, ui, card);
    return changed;
}

/* Returns the distance along the ray at which it enters a node's box, or INFINITY. */
static double distance_into(mat4s pose, Ray ray) {
    mat4s inverse = glms_mat4_inv(pose);
    vec3s from = glms_mat4_mulv3(inverse, ray.origin, 1),
          along = glms_mat4_mulv3(inverse, ray.direction, 0);
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double a = (-1 - from.raw[axis]) / along.raw[axis],
               b = (1 - from.raw[axis]) / along.raw[axis];
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters < leaves ? enters : INFINITY;
}

static void label_axes(const TransformsView *view, WorldLabels *labels, Ui *ui) {
    for (int axis = 0; axis < 3; axis++) {
        vec3s tip = v3_splat(0);
        tip.raw[axis] = (float)ARROW_LENGTH;
        world_label_add(labels, ui, glms_mat4_mulv3(view->poses[view->chosen], tip, 1),
                        axis_names[axis], axis_colours[axis]);
    }
}

/* Returns the node's distance along the pointer's ray: 0 on its label, and INFINITY for a miss. */
static double label_node(const TransformsView *view, uint32_t node, WorldLabels *labels, Ui *ui) {
    const char *name = view->spec->links.names[node];
    mat4s pose = view->poses[node];
    char text[2 * MAX_ID];
    vec2s centre;
    if (world_to_screen(&labels->camera, ui, glms_vec3(pose.col[3]), &centre))
        ui_report_target(ui, FORMAT("node %s", name), centre.x, centre.y);
    double shear = affine_shear(transforms_world(view->spec, view->shown, node));
    snprintf(text, sizeof text, _("%s, sheared %.0f°"), translate_scene_text(name), shear);
    Rect label = world_label_add(labels, ui, glms_mat4_mulv3(pose, v3(0, ARROW_LENGTH, 0), 1),
                                 shear > NOTICEABLE_SHEAR ? text : translate_scene_text(name), 0);
    if (rect_contains(label, ui->pointer_x, ui->pointer_y)) return 0;
    return distance_into(pose, pointer_ray(&labels->camera, ui));
}

static bool nudge_by_keys(const TransformsView *view, Ui *ui, Message *action) {
    TransformPart part = view->part;
    bool goes_down = ui_has_shift(ui);
    /* These keys are the letters X, Y and Z, wherever the layout has them. */
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        if (!ui_shortcut(ui, 'x' + (KeySymbol)axis)) continue;
        *action = transform_action(view->chosen, part, axis, true,
                                   goes_down ? part_controls[part].down : part_controls[part].up);
        return true;
    }
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)frame;
    TransformsView *view = self;
    WorldLabels labels = {.camera = view->camera.camera};
    label_axes(view, &labels, ui);
    double nearest = INFINITY;
    view->pointed_at = NO_NODE;
    for (uint32_t node = 0; node < view->spec->links.count; node++) {
        double distance = label_node(view, node, &labels, ui);
        if (distance >= nearest || ui->pointer_is_taken || ui->is_disabled) continue;
        nearest = distance;
        view->pointed_at = node;
        ui->pointer_is_on_target = true;
    }
    if (orbit_camera_handle(&view->camera, ui) && view->pointed_at != NO_NODE)
        view->chosen = view->pointed_at;
    /* This comes first, because on some layouts an axis's letter is on one of the camera's keys. */
    bool is_nudged = nudge_by_keys(view, ui, action);
    orbit_camera_move_keys(&view->camera, ui);
    return is_nudged;
}

/* The nodes' models. Each fits the cube from -1 to 1, and looks different from every side, so that
 * any rotation can be seen. */

enum { CREAM = 0xF6F0E0, BRICK = 0xC8552F, TEAL = 0x2A8D9E, GLASS = 0x35566B, TIMBER = 0x7A5C44 };

static void add_block(MeshBuilder *model, vec3s low, vec3s high, vec3s colour) {
    vec3s middle = v3_lerp(low, high, 0.5);
    mesh_add_box(model, matrix_ts(middle, glms_vec3_sub(high, middle)), colour);
}

/* Adds the solid between two convex outlines that have the same number of corners. */
static void add_prism(MeshBuilder *model, const vec3s *base, const vec3s *top, size_t count,
                      vec3s colour) {
    vec3s centre = v3_splat(0), rise = glms_vec3_sub(top[0], base[0]);
    for (size_t i = 0; i < count; i++)
        centre = glms_vec3_muladds(glms_vec3_add(base[i], top[i]), 0.5F / (float)count, centre);
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        vec3s outward = glms_vec3_sub(v3_lerp(base[i], top[next], 0.5), centre);
        mesh_add_facet(model, base[i], base[next], top[i], outward, colour);
        mesh_add_facet(model, top[i], base[next], top[next], outward, colour);
        mesh_add_facet(model, top[0], top[i], top[next], rise, colour);
        mesh_add_facet(model, base[0], base[i], base[next], glms_vec3_negate(rise), colour);
    }
}

/* Adds a slice of the hull between two heights. The hull narrows towards the keel. */
static void add_hull_slice(MeshBuilder *model, double low, double high, double swell,
                           vec3s colour) {
    static const double deck[][2] = {{0, 0.97},      {0.4, 0.55}, {0.54, 0},   {0.48, -0.95},
                                     {-0.48, -0.95}, {-0.54, 0},  {-0.4, 0.55}};
    vec3s outlines[2][COUNT_OF(deck)];
    for (size_t level = 0; level < 2; level++) {
        double y = level ? high : low, size = swell * lerp(0.68, 1, (y + 1) / 0.6);
        for (size_t i = 0; i < COUNT_OF(deck); i++)
            outlines[level][i] = v3(deck[i][0] * size, y, deck[i][1] * size);
    }
    add_prism(model, outlines[0], outlines[1], COUNT_OF(deck), colour);
}

/* The bow is towards +Z, and the lifebelt towards +X. */
static void add_boat(MeshBuilder *model, vec3s colour) {
    add_hull_slice(model, -1, -0.8, 1, rgb(BRICK));
    add_hull_slice(model, -0.8, -0.45, 1, colour);
    add_hull_slice(model, -0.45, -0.38, 1.03, rgb(CREAM));
    add_hull_slice(model, -0.38, -0.36, 0.9, rgb(0xD2A86E));
    add_block(model, v3(-0.3, -0.37, -0.62), v3(0.3, 0.14, 0.2), rgb(CREAM));
    add_block(model, v3(-0.31, -0.12, -0.06), v3(0.31, 0.05, 0.21), rgb(GLASS));
    add_block(model, v3(-0.12, -0.36, -0.63), v3(0.12, 0.04, -0.6), rgb(TIMBER));
    add_block(model, v3(-0.36, 0.14, -0.68), v3(0.36, 0.2, 0.3), colour);
    mesh_add_limb(model, v3(0, 0.18, -0.3), v3(0, 0.66, -0.38), 0.15, 0.14, rgb(0xE9A823));
    mesh_add_limb(model, v3(0, 0.66, -0.38), v3(0, 0.78, -0.4), 0.145, 0.14, rgb(0x23343F));
    mesh_add_ring(model, matrix_trs(v3(0.33, -0.1, -0.35), v3(0, 0, 90), v3_splat(0.13)), 0.36, 1,
                  rgb(BRICK));
    mesh_add_limb(model, v3(0, -0.37, 0.62), v3(0, 0.98, 0.62), 0.025, 0.018, rgb(TIMBER));
    vec3s flag[2][3];
    for (int side = 0; side < 2; side++) {
        flag[side][0] = v3(0, 0.96, 0.61 + 0.02 * side);
        flag[side][1] = v3(0, 0.7, 0.61 + 0.02 * side);
        flag[side][2] = v3(0.45, 0.83, 0.61 + 0.02 * side);
    }
    add_prism(model, flag[0], flag[1], 3, rgb(BRICK));
}

static void add_gable(MeshBuilder *model, double half_width, double eaves, double ridge,
                      double half_depth, vec3s colour) {
    vec3s ends[2][3];
    for (int end = 0; end < 2; end++) {
        double z = end ? half_depth : -half_depth;
        ends[end][0] = v3(-half_width, eaves, z);
        ends[end][1] = v3(half_width, eaves, z);
        ends[end][2] = v3(0, ridge, z);
    }
    add_prism(model, ends[0], ends[1], 3, colour);
}

/* The door is towards -Z, where the camera starts, and the chimney towards +X. */
static void add_house(MeshBuilder *model, vec3s colour) {
    add_block(model, v3(-0.8, -1, -0.8), v3(0.8, 0.15, 0.8), colour);
    add_gable(model, 1, 0.1, 0.95, 0.92, rgb(BRICK));
    add_gable(model, 0.76, 0.16, 0.8, 0.93, colour);
    add_block(model, v3(0.4, 0.2, 0.15), v3(0.68, 1, 0.45), rgb(TIMBER));
    add_block(model, v3(-0.58, -0.99, -0.83), v3(-0.14, -0.15, -0.7), rgb(TEAL));
    add_block(model, v3(0.14, -0.58, -0.82), v3(0.58, -0.15, -0.7), rgb(GLASS));
    add_block(model, v3(0.7, -0.58, -0.5), v3(0.82, -0.15, -0.1), rgb(GLASS));
    add_block(model, v3(0.7, -0.58, 0.1), v3(0.82, -0.15, 0.5), rgb(GLASS));
    add_block(model, v3(-0.82, -0.58, -0.2), v3(-0.7, -0.15, 0.2), rgb(GLASS));
}

/* The letter is an F, which reads correctly from -Z. */
static void add_letter(MeshBuilder *model, vec3s colour) {
    add_block(model, v3(-0.65, -1, -0.22), v3(-0.2, 1, 0.22), colour);
    add_block(model, v3(-0.2, 0.58, -0.22), v3(0.7, 1, 0.22), colour);
    add_block(model, v3(-0.2, -0.2, -0.22), v3(0.4, 0.2, 0.22), colour);
}

static Mesh node_model_build(const Node *node) {
    static void (*const makers[NODE_SHAPE_COUNT])(MeshBuilder *, vec3s) = {
        [NODE_BOAT] = add_boat, [NODE_HOUSE] = add_house, [NODE_LETTER] = add_letter};
    MeshBuilder model = {0};
    makers[node->shape](&model, rgb(node->colour));
    return mesh_build(&model);
}

static void *create(const Scene *scene) {
    TransformsView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    view->spec = scene->spec;
    for (uint32_t node = 0; node < view->spec->links.count; node++)
        view->models[node] = node_model_build(&view->spec->nodes[node]);
    double edge = transform_parts[PART_POSITION].max;
    view->lawn = lawn_build((Bounds){v3_splat(-edge), v3_splat(edge)}, true);
    view->camera = orbit_camera_make(-38, 21, 12);
    view->pointed_at = NO_NODE;
    return view;
}

static void destroy(void *self) {
    TransformsView *view = self;
    for (uint32_t node = 0; node < view->spec->links.count; node++) mesh_free(&view->models[node]);
    lawn_free(&view->lawn);
    free(view);
}

const View transforms_window_view = {
    .kind = "transforms",
    .heading = N_("Transforms"),
    .controls = {N_(
        "Click a node, or press {node}, to choose it. {move}, {turn} and {scale} pick move, "
        "turn or scale; X, Y and Z add to it, and with Shift take away. Drag to look around.")},
    .tips = (const Tip[]){{"transform",
                           {N_("Change the parent with a slider, and watch its child"),
                            N_("RB reaches the sliders, and the cross moves them")},
                           .action = MSG_TRANSFORM},
                          {0}},
    .camera_offset = offsetof(TransformsView, camera),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
};
