#include "common/motion/collision.h"

#include "common/base/work.h"

/* A move must go MIN_HIT_DEPTH deep to count as a hit, so that nothing catches on the seam between
 * two boxes. A move that starts in an overlap may go only EPSILON deeper. */
static const double MIN_HIT_DEPTH = 1e-7, EPSILON = 1e-12, SWEEP_TOLERANCE = 1e-9;

/* The sine of the angle within which two faces count as parallel: about half a degree. */
static const double PARALLEL_SINE = 0.01;

enum { MAX_SWEEP_ITERATIONS = 32, CONTACT_POINT_ITERATIONS = 4 };
enum { CAPSULE_WORK = 15, BOX_WORK = 35, SEGMENT_WORK = 30, AXIS_WORK = 14 };

Capsule sphere_at_foot(Vec3 foot, double radius) {
    return (Capsule){foot, radius, 2 * radius};
}

Collider box_collider(const Box *box, uint32_t tag) {
    return (Collider){.is_box = true, .tag = tag, .box = *box};
}

Collider capsule_collider(Capsule capsule, uint32_t tag) {
    return (Collider){.tag = tag, .capsule = capsule};
}

Capsule inscribed_capsule(const Collider *shape) {
    if (!shape->is_box) return shape->capsule;
    Vec3 half = shape->box.half_size;
    return (Capsule){vec_mul_add(shape->box.centre, VEC_UP, -half.y),
                     min_real(half.x, min_real(half.y, half.z)), 2 * half.y};
}

/* A capsule is the set of points within its radius of a vertical segment. */
static Vec3 segment_bottom(Capsule capsule) {
    return vec(capsule.foot.x, capsule.foot.y + capsule.radius, capsule.foot.z);
}

static double segment_length(Capsule capsule) {
    return max_real(0, capsule.height - 2 * capsule.radius);
}

static Separation separation_along(Vec3 offset, double length, double radii) {
    return (Separation){length - radii,
                        vec(offset.x / length, offset.y / length, offset.z / length)};
}

static Separation separation_from_capsule(Capsule fixed, Capsule mover) {
    work_add(CAPSULE_WORK);
    Vec3 offset = vec_sub(segment_bottom(mover), segment_bottom(fixed));
    offset.y -= clamp(offset.y, -segment_length(mover), segment_length(fixed));
    double length = vec_length(offset), radii = fixed.radius + mover.radius;
    return length > EPSILON ? separation_along(offset, length, radii)
                            : (Separation){-radii, vec(1, 0, 0)};
}

/* Returns the offset from the nearest point of a box to `point`, in the box's local axes. */
static Vec3 offset_from_box(Vec3 half, Vec3 point) {
    return vec_sub(point, vec_min(vec_max(point, vec_scale(half, -1)), half));
}

typedef struct {
    double at, slope;
} Probe;

/* Finds the point of a segment that is closest to a box. Along the segment, the derivative of the
 * squared distance never falls, and is linear between the planes of the faces. So this finds the
 * two planes around its zero, and interpolates. */
static Vec3 closest_on_segment(Vec3 half, Vec3 start, Vec3 direction, double length) {
    Probe low = {0, vec_dot(offset_from_box(half, start), direction)};
    if (length == 0 || low.slope >= 0) return start;
    Vec3 end = vec_mul_add(start, direction, length);
    Probe high = {length, vec_dot(offset_from_box(half, end), direction)};
    if (high.slope <= 0) return end;
    work_add(SEGMENT_WORK);
    const double starts[] = {start.x, start.y, start.z}, halves[] = {half.x, half.y, half.z};
    const double rates[] = {direction.x, direction.y, direction.z};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        if (rates[axis] == 0) continue;
        double at = ((face % 2 ? halves[axis] : -halves[axis]) - starts[axis]) / rates[axis];
        if (at <= low.at || at >= high.at) continue;
        Probe probe = {
            at, vec_dot(offset_from_box(half, vec_mul_add(start, direction, at)), direction)};
        *(probe.slope < 0 ? &low : &high) = probe;
    }
    double fraction = low.slope / (low.slope - high.slope);
    return vec_mul_add(start, direction, low.at + (high.at - low.at) * fraction);
}

static Separation separation_inside_box(Vec3 half, Vec3 point, double radius) {
    Vec3 out = vec(fabs(point.x) - half.x, fabs(point.y) - half.y, fabs(point.z) - half.z);
    if (out.y >= out.x && out.y >= out.z)
        return (Separation){out.y - radius, vec(0, point.y < 0 ? -1 : 1, 0)};
    if (out.x >= out.z) return (Separation){out.x - radius, vec(point.x < 0 ? -1 : 1, 0, 0)};
    return (Separation){out.z - radius, vec(0, 0, point.z < 0 ? -1 : 1)};
}

static Separation separation_from_box(const Box *box, Capsule mover) {
    work_add(BOX_WORK);
    Vec3 bottom = basis_to_local(&box->axes, vec_sub(segment_bottom(mover), box->centre));
    Vec3 up = vec(box->axes.right.y, box->axes.up.y, box->axes.forward.y);
    Vec3 nearest = closest_on_segment(box->half_size, bottom, up, segment_length(mover));
    Vec3 offset = offset_from_box(box->half_size, nearest);
    double length = vec_length(offset);
    Separation separation = length > EPSILON
                                ? separation_along(offset, length, mover.radius)
                                : separation_inside_box(box->half_size, nearest, mover.radius);
    separation.normal = basis_to_world(&box->axes, separation.normal);
    return separation;
}

Separation capsule_separation(const Collider *obstacle, Capsule mover) {
    return obstacle->is_box ? separation_from_box(&obstacle->box, mover)
                            : separation_from_capsule(obstacle->capsule, mover);
}

static double projected_radius(const Box *box, Vec3 axis) {
    Vec3 local = basis_to_local(&box->axes, axis);
    return fabs(local.x) * box->half_size.x + fabs(local.y) * box->half_size.y +
           fabs(local.z) * box->half_size.z;
}

static void test_axis(const Box *fixed, const Box *mover, Vec3 axis, Separation *widest) {
    work_add(AXIS_WORK);
    double offset = vec_dot(vec_sub(mover->centre, fixed->centre), axis);
    double distance = fabs(offset) - projected_radius(fixed, axis) - projected_radius(mover, axis);
    if (distance > widest->distance + EPSILON)
        *widest = (Separation){distance, offset < 0 ? vec_sub(VEC_ZERO, axis) : axis};
}

/* The separating axis test. Like the true distance, the widest separation is convex in a move. */
static Separation separation_of_boxes(const Box *fixed, const Box *mover) {
    const Vec3 own[] = {fixed->axes.up, fixed->axes.right, fixed->axes.forward};
    const Vec3 others[] = {mover->axes.up, mover->axes.right, mover->axes.forward};
    Separation widest = {-INFINITY, VEC_UP};
    for (size_t i = 0; i < 3; i++) test_axis(fixed, mover, own[i], &widest);
    for (size_t i = 0; i < 3; i++) test_axis(fixed, mover, others[i], &widest);
    for (size_t i = 0; i < 9 && !vec_equal(own[0], others[0]); i++) {
        Vec3 axis = vec_normalize(vec_cross(own[i / 3], others[i % 3]));
        if (!vec_is_zero(axis)) test_axis(fixed, mover, axis, &widest);
    }
    return widest;
}

Separation collider_separation(const Collider *obstacle, const Collider *mover) {
    if (!mover->is_box) return capsule_separation(obstacle, mover->capsule);
    if (obstacle->is_box) return separation_of_boxes(&obstacle->box, &mover->box);
    Separation separation = separation_from_box(&mover->box, obstacle->capsule);
    return (Separation){separation.distance, vec_sub(VEC_ZERO, separation.normal)};
}

Vec3 box_most_upward_face(const Box *box, Vec3 normal) {
    const double tolerance = 1e-9;
    const Vec3 axes[] = {box->axes.right, box->axes.up, box->axes.forward};
    Vec3 best = normal;
    for (size_t i = 0; i < 3; i++) {
        double alignment = vec_dot(axes[i], normal);
        Vec3 face = vec_scale(axes[i], alignment < 0 ? -1 : 1);
        if (fabs(alignment) > tolerance && face.y > best.y - tolerance) best = face;
    }
    return best;
}

static Vec3 closest_in_box(const Box *box, Vec3 point) {
    Vec3 outside =
        offset_from_box(box->half_size, basis_to_local(&box->axes, vec_sub(point, box->centre)));
    return vec_sub(point, basis_to_world(&box->axes, outside));
}

Vec3 contact_point(const Collider *obstacle, const Collider *mover, Vec3 normal) {
    if (!mover->is_box) return vec_mul_add(mover->capsule.foot, normal, -mover->capsule.radius);
    if (!obstacle->is_box)
        return vec_mul_add(obstacle->capsule.foot, normal, obstacle->capsule.radius);
    /* Start at the mover's leading corner, or the middle of its leading face, and project that
     * point onto each box in turn. */
    Vec3 lead = basis_to_local(&mover->box.axes, normal), half = mover->box.half_size;
    lead = vec(fabs(lead.x) < PARALLEL_SINE ? 0 : copysign(half.x, -lead.x), 0,
               fabs(lead.z) < PARALLEL_SINE ? 0 : copysign(half.z, -lead.z));
    Vec3 point = vec_add(mover->box.centre, basis_to_world(&mover->box.axes, lead));
    for (int i = 0; i < CONTACT_POINT_ITERATIONS; i++)
        point = closest_in_box(&mover->box, closest_in_box(&obstacle->box, point));
    return point;
}

/* The separation of two convex shapes is a convex function of a straight move. Its tangent
 * therefore reaches any depth no later than it does, so Newton's method never overshoots. */
bool sweep_collider(const Collider *obstacle, const Collider *mover, Vec3 move, Hit *hit) {
    Separation separation = collider_separation(obstacle, mover);
    double depth = min_real(-MIN_HIT_DEPTH, separation.distance - EPSILON), fraction = 0;
    for (int i = 1;; i++) {
        double closing = -vec_dot(separation.normal, move), left = separation.distance - depth;
        if (closing <= 0 || closing * (1 - fraction) <= left) return false;
        if (left <= SWEEP_TOLERANCE || i == MAX_SWEEP_ITERATIONS) {
            *hit = (Hit){clamp(fraction + separation.distance / closing, 0, 1), separation.normal};
            return true;
        }
        fraction += left / closing;
        Collider moved = *mover;
        *collider_position(&moved) = vec_mul_add(*collider_position(&moved), move, fraction);
        separation = collider_separation(obstacle, &moved);
    }
}

bool sweep(const Collider *obstacle, Capsule mover, Vec3 move, Hit *hit) {
    Collider shape = capsule_collider(mover, 0);
    return sweep_collider(obstacle, &shape, move, hit);
}

bool sweep_overlaps(const Collider *obstacle, Capsule mover, Vec3 move) {
    Hit hit;
    return capsule_separation(obstacle, mover).distance < 0 || sweep(obstacle, mover, move, &hit);
}

static Vec3 vec_abs(Vec3 v) {
    return vec(fabs(v.x), fabs(v.y), fabs(v.z));
}

Aabb box_aabb(const Box *box) {
    Basis sizes = {vec_abs(box->axes.right), vec_abs(box->axes.up), vec_abs(box->axes.forward)};
    Vec3 reach = basis_to_world(&sizes, box->half_size);
    return (Aabb){vec_sub(box->centre, reach), vec_add(box->centre, reach)};
}

Aabb capsule_aabb(Capsule capsule) {
    return (Aabb){vec_sub(capsule.foot, vec(capsule.radius, 0, capsule.radius)),
                  vec_add(capsule.foot, vec(capsule.radius, capsule.height, capsule.radius))};
}

Aabb sweep_aabb(Capsule mover, Vec3 move) {
    return aabb_sweep(capsule_aabb(mover), move);
}

Aabb aabb_sweep(Aabb start, Vec3 move) {
    return aabb_union(start, (Aabb){vec_add(start.min, move), vec_add(start.max, move)});
}

Aabb collider_aabb(const Collider *obstacle) {
    return obstacle->is_box ? box_aabb(&obstacle->box) : capsule_aabb(obstacle->capsule);
}

Aabb aabb_expand(Aabb aabb, double margin) {
    Vec3 all_round = vec(margin, margin, margin);
    return (Aabb){vec_sub(aabb.min, all_round), vec_add(aabb.max, all_round)};
}

Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}
