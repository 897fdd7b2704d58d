#include "common/motion/slide.h"

/* A move that points less than this, for each metre of it, into a surface only follows it. */
static const double ROUNDING = 1e-13;

void nearby_begin(Nearby *nearby, const Extent *bounds) {
    nearby->bounds = bounds;
    nearby->is_overfull = false;
    nearby->count = 0;
}

void nearby_add(Nearby *nearby, Obstacle obstacle) {
    if (nearby->count < MAX_NEARBY)
        nearby->obstacles[nearby->count++] = obstacle;
    else
        nearby->is_overfull = true;
}

static void meet_bound(double from, double move, double low, double high, Vec3 axis, Hit *first) {
    double to = from + move;
    if (!(to < low && move < 0) && !(to > high && move > 0)) return;
    double share = clamped(((move < 0 ? low : high) - from) / move, 0, 1);
    if (share < first->share) *first = (Hit){share, move < 0 ? axis : vec_sub(VEC_ZERO, axis)};
}

/* Gives the index of the obstacle, or their count for the bounds. A share over 1 is no hit. */
static size_t first_hit(const Nearby *nearby, Obstacle *mover, Vec3 move, Hit *hit) {
    const Extent *bounds = nearby->bounds;
    Vec3 from = *obstacle_place(mover);
    size_t first = nearby->count;
    *hit = (Hit){.share = INFINITY};
    if (bounds) {
        meet_bound(from.x, move.x, bounds->low.x, bounds->high.x, vec(1, 0, 0), hit);
        meet_bound(from.z, move.z, bounds->low.z, bounds->high.z, vec(0, 0, 1), hit);
    }
    for (size_t i = 0; i < nearby->count; i++) {
        Hit found;
        if (!sweep_shape(&nearby->obstacles[i], mover, move, &found) || found.share >= hit->share)
            continue;
        *hit = found;
        first = i;
    }
    return first;
}

static uint32_t tag_at(const Nearby *nearby, size_t index) {
    return index < nearby->count ? nearby->obstacles[index].tag : TAG_OF_BOUNDS;
}

bool nearby_sweep(const Nearby *nearby, Capsule mover, Vec3 move, Hit *hit, uint32_t *tag) {
    Obstacle shape = capsule_obstacle(mover, 0);
    *tag = tag_at(nearby, first_hit(nearby, &shape, move, hit));
    return hit->share <= 1;
}

static bool keeps_out_of_all(const Contact *contacts, size_t count, Vec3 move) {
    double rounding = ROUNDING * greater(1, vec_length(move));
    for (size_t i = 0; i < count; i++)
        if (vec_dot(move, contacts[i].normal) < -rounding) return false;
    return true;
}

/* Along one surface, or else along the crease between two. The latest are tried first. */
Vec3 along_surfaces(const Contact *contacts, size_t count, Vec3 move) {
    if (keeps_out_of_all(contacts, count, move)) return move;
    for (size_t i = count; i-- > 0;) {
        if (vec_dot(move, contacts[i].normal) >= 0) continue;
        Vec3 along = vec_project(move, contacts[i].normal);
        if (keeps_out_of_all(contacts, count, along)) return along;
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i; j-- > 0;) {
            Vec3 crease = vec_unit(vec_cross(contacts[i].normal, contacts[j].normal));
            Vec3 along = vec_scale(crease, vec_dot(move, crease));
            if (!vec_is_zero(crease) && keeps_out_of_all(contacts, count, along)) return along;
        }
    }
    return VEC_ZERO;
}

/* Rounding may leave a mover a hair to either side of the bound that stopped it. */
static Vec3 onto_bound(const Extent *bounds, Vec3 foot, Vec3 normal) {
    if (normal.x != 0) foot.x = normal.x > 0 ? bounds->low.x : bounds->high.x;
    if (normal.z != 0) foot.z = normal.z > 0 ? bounds->low.z : bounds->high.z;
    return foot;
}

static Vec3 within(const Extent *bounds, Vec3 foot) {
    return vec(clamped(foot.x, bounds->low.x, bounds->high.x), foot.y,
               clamped(foot.z, bounds->low.z, bounds->high.z));
}

bool slide_advance(const Nearby *nearby, Obstacle mover, Slide *path, Vec3 move) {
    if (vec_is_zero(move) || nearby->is_overfull || path->contact_count == MAX_CONTACTS)
        return false;
    Hit hit;
    *obstacle_place(&mover) = path->foot;
    size_t index = first_hit(nearby, &mover, move, &hit);
    path->foot = vec_along(path->foot, move, lesser(hit.share, 1));
    if (nearby->bounds) path->foot = within(nearby->bounds, path->foot);
    if (hit.share > 1) return false;
    Contact contact = {hit.normal, tag_at(nearby, index), (uint32_t)index, path->foot};
    *obstacle_place(&mover) = path->foot;
    if (index < nearby->count)
        contact.point = touching_point(&nearby->obstacles[index], &mover, hit.normal);
    else if (nearby->bounds)
        path->foot = onto_bound(nearby->bounds, path->foot, hit.normal);
    path->wanted = vec_scale(path->contact_count ? path->wanted : move, 1 - hit.share);
    path->contacts[path->contact_count++] = contact;
    return true;
}

/* Bending a move that was bent already would lead it back out of a blunt corner. */
Vec3 slide_onward(const Slide *path) {
    return along_surfaces(path->contacts, path->contact_count, path->wanted);
}

Slide slide_shape(const Nearby *nearby, Obstacle mover, Vec3 move, SlideStyle style) {
    Slide path = {.foot = *obstacle_place(&mover), .is_stuck = nearby->is_overfull};
    while (slide_advance(nearby, mover, &path, move)) {
        Vec3 *normal = &path.contacts[path.contact_count - 1].normal;
        if (style == SLIDE_FLAT) *normal = vec_unit(vec_flat(*normal));
        move = slide_onward(&path);
    }
    return path;
}

Slide slide(const Nearby *nearby, Capsule mover, Vec3 move, SlideStyle style) {
    return slide_shape(nearby, capsule_obstacle(mover, 0), move, style);
}

Vec3 bounce(const Contact *contacts, size_t count, Vec3 velocity, double bounciness) {
    Vec3 kept = along_surfaces(contacts, count, velocity);
    return vec_along(kept, vec_sub(kept, velocity), bounciness);
}
