#include "common/motion/transform.h"

static Vec3 rotate_euler(Vec3 v, Vec3 turn) {
    return vec_rotate_y(vec_rotate(vec_rotate(v, vec(0, 0, 1), turn.z), vec(1, 0, 0), turn.x),
                        turn.y);
}

Affine affine_from_transform(Transform transform) {
    Vec3 scale = transform.scale, turn = transform.turn;
    return (Affine){{vec_scale(rotate_euler(vec(1, 0, 0), turn), scale.x),
                     vec_scale(rotate_euler(vec(0, 1, 0), turn), scale.y),
                     vec_scale(rotate_euler(vec(0, 0, 1), turn), scale.z)},
                    transform.position};
}

Affine affine_multiply(Affine outer, Affine inner) {
    return (Affine){{basis_to_world(&outer.axes, inner.axes.right),
                     basis_to_world(&outer.axes, inner.axes.up),
                     basis_to_world(&outer.axes, inner.axes.forward)},
                    affine_point(outer, inner.origin)};
}

Vec3 affine_point(Affine affine, Vec3 point) {
    return vec_add(basis_to_world(&affine.axes, point), affine.origin);
}

double affine_cell(Affine affine, int row, int column) {
    Vec3 columns[] = {affine.axes.right, affine.axes.up, affine.axes.forward, affine.origin};
    double cells[] = {columns[column].x, columns[column].y, columns[column].z, column == 3};
    return cells[row];
}

static double shear_angle(Vec3 a, Vec3 b) {
    return atan2_deg(fabs(vec_dot(a, b)), vec_length(vec_cross(a, b)));
}

double affine_shear(Affine affine) {
    const Basis *axes = &affine.axes;
    return max_real(
        shear_angle(axes->right, axes->up),
        max_real(shear_angle(axes->up, axes->forward), shear_angle(axes->forward, axes->right)));
}
