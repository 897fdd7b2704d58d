#include "common/motion/collision.h"

/* A move must go this deep to count as a hit, so that nothing catches on the seam between two
 * boxes. From an overlap it may go no deeper than rounding accounts for. */
static const double BRUSH_DEPTH = 1e-7, ROUNDING = 1e-12, CLOSE_ENOUGH = 1e-9;

enum { MOST_REFINEMENTS = 32 };

Capsule sphere_on(Vec3 foot, double radius) {
    return (Capsule){foot, radius, 2 * radius};
}

Obstacle box_obstacle(const Box *box, uint32_t tag) {
    return (Obstacle){.is_box = true, .tag = tag, .box = *box};
}

Obstacle capsule_obstacle(Capsule capsule, uint32_t tag) {
    return (Obstacle){.tag = tag, .capsule = capsule};
}

/* A capsule is all that lies within its radius of an upright line, its core. */
static Vec3 core_bottom(Capsule capsule) {
    return vec(capsule.foot.x, capsule.foot.y + capsule.radius, capsule.foot.z);
}

static double core_length(Capsule capsule) {
    return greater(0, capsule.height - 2 * capsule.radius);
}

static Gap gap_along(Vec3 apart, double length, double radii) {
    return (Gap){length - radii, vec(apart.x / length, apart.y / length, apart.z / length)};
}

static Gap gap_to_capsule(Capsule fixed, Capsule mover) {
    Vec3 apart = vec_sub(core_bottom(mover), core_bottom(fixed));
    apart.y -= clamped(apart.y, -core_length(mover), core_length(fixed));
    double length = vec_length(apart), radii = fixed.radius + mover.radius;
    return length > ROUNDING ? gap_along(apart, length, radii) : (Gap){-radii, vec(1, 0, 0)};
}

/* From the nearest point of a box to this one, in the box's own axes. */
static Vec3 beyond(Vec3 half, Vec3 point) {
    return vec_sub(point, vec_lesser(vec_greater(point, vec_scale(half, -1)), half));
}

typedef struct {
    double at, slope;
} Probe;

/* Along a line, the square of the distance to a box has a slope that only rises, and is straight
 * between the planes of the faces. So its zero lies between two of those planes. */
static Vec3 nearest_of_line(Vec3 half, Vec3 start, Vec3 direction, double length) {
    Probe low = {0, vec_dot(beyond(half, start), direction)};
    if (length == 0 || low.slope >= 0) return start;
    Vec3 end = vec_along(start, direction, length);
    Probe high = {length, vec_dot(beyond(half, end), direction)};
    if (high.slope <= 0) return end;
    const double starts[] = {start.x, start.y, start.z}, halves[] = {half.x, half.y, half.z};
    const double rates[] = {direction.x, direction.y, direction.z};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        if (rates[axis] == 0) continue;
        double at = ((face % 2 ? halves[axis] : -halves[axis]) - starts[axis]) / rates[axis];
        if (at <= low.at || at >= high.at) continue;
        Probe probe = {at, vec_dot(beyond(half, vec_along(start, direction, at)), direction)};
        *(probe.slope < 0 ? &low : &high) = probe;
    }
    double share = low.slope / (low.slope - high.slope);
    return vec_along(start, direction, low.at + (high.at - low.at) * share);
}

static Gap gap_from_inside(Vec3 half, Vec3 point, double radius) {
    Vec3 out = vec(fabs(point.x) - half.x, fabs(point.y) - half.y, fabs(point.z) - half.z);
    if (out.y >= out.x && out.y >= out.z)
        return (Gap){out.y - radius, vec(0, point.y < 0 ? -1 : 1, 0)};
    if (out.x >= out.z) return (Gap){out.x - radius, vec(point.x < 0 ? -1 : 1, 0, 0)};
    return (Gap){out.z - radius, vec(0, 0, point.z < 0 ? -1 : 1)};
}

static Gap gap_to_box(const Box *box, Capsule mover) {
    Vec3 bottom = basis_to_local(&box->axes, vec_sub(core_bottom(mover), box->centre));
    Vec3 up = vec(box->axes.right.y, box->axes.up.y, box->axes.forward.y);
    Vec3 nearest = nearest_of_line(box->half, bottom, up, core_length(mover));
    Vec3 apart = beyond(box->half, nearest);
    double length = vec_length(apart);
    Gap gap = length > ROUNDING ? gap_along(apart, length, mover.radius)
                                : gap_from_inside(box->half, nearest, mover.radius);
    gap.normal = basis_to_world(&box->axes, gap.normal);
    return gap;
}

Gap gap_to(const Obstacle *obstacle, Capsule mover) {
    return obstacle->is_box ? gap_to_box(&obstacle->box, mover)
                            : gap_to_capsule(obstacle->capsule, mover);
}

/* The gap between two convex things is a convex function of a straight move. So its tangent
 * reaches any depth no later than it does, and Newton's method closes in without ever passing. */
bool sweep(const Obstacle *obstacle, Capsule mover, Vec3 move, Hit *hit) {
    Vec3 from = mover.foot;
    Gap gap = gap_to(obstacle, mover);
    double depth = lesser(-BRUSH_DEPTH, gap.distance - ROUNDING), share = 0;
    for (int i = 1;; i++) {
        double closing = -vec_dot(gap.normal, move), left = gap.distance - depth;
        if (closing <= 0 || closing * (1 - share) <= left) return false;
        if (left <= CLOSE_ENOUGH || i == MOST_REFINEMENTS) {
            *hit = (Hit){clamped(share + gap.distance / closing, 0, 1), gap.normal};
            return true;
        }
        share += left / closing;
        mover.foot = vec_along(from, move, share);
        gap = gap_to(obstacle, mover);
    }
}

bool sweep_touches(const Obstacle *obstacle, Capsule mover, Vec3 move) {
    Hit hit;
    return gap_to(obstacle, mover).distance < 0 || sweep(obstacle, mover, move, &hit);
}

static Vec3 sizes_of(Vec3 v) {
    return vec(fabs(v.x), fabs(v.y), fabs(v.z));
}

Extent box_extent(const Box *box) {
    Basis sizes = {sizes_of(box->axes.right), sizes_of(box->axes.up), sizes_of(box->axes.forward)};
    Vec3 reach = basis_to_world(&sizes, box->half);
    return (Extent){vec_sub(box->centre, reach), vec_add(box->centre, reach)};
}

Extent capsule_extent(Capsule capsule) {
    return (Extent){vec_sub(capsule.foot, vec(capsule.radius, 0, capsule.radius)),
                    vec_add(capsule.foot, vec(capsule.radius, capsule.height, capsule.radius))};
}

Extent sweep_extent(Capsule mover, Vec3 move) {
    Extent start = capsule_extent(mover);
    return extents_joined(start, (Extent){vec_add(start.low, move), vec_add(start.high, move)});
}

Extent extent_grown(Extent extent, double margin) {
    Vec3 all_round = vec(margin, margin, margin);
    return (Extent){vec_sub(extent.low, all_round), vec_add(extent.high, all_round)};
}

Extent extents_joined(Extent a, Extent b) {
    return (Extent){vec_lesser(a.low, b.low), vec_greater(a.high, b.high)};
}
