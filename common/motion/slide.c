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

bool nearby_sweep(const Nearby *nearby, Capsule mover, Vec3 move, Hit *hit, uint32_t *tag) {
    const Extent *bounds = nearby->bounds;
    *hit = (Hit){.share = INFINITY};
    *tag = TAG_OF_BOUNDS;
    if (bounds) {
        meet_bound(mover.foot.x, move.x, bounds->low.x, bounds->high.x, vec(1, 0, 0), hit);
        meet_bound(mover.foot.z, move.z, bounds->low.z, bounds->high.z, vec(0, 0, 1), hit);
    }
    for (const Obstacle *other = nearby->obstacles; other < nearby->obstacles + nearby->count;
         other++) {
        Hit found;
        if (!sweep(other, mover, move, &found) || found.share >= hit->share) continue;
        *hit = found;
        *tag = other->tag;
    }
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

Slide slide(const Nearby *nearby, Capsule mover, Vec3 move, SlideStyle style) {
    Slide result = {.foot = mover.foot, .is_stuck = nearby->is_overfull};
    /* Bending a move that was bent already would lead it back out of a blunt corner. */
    Vec3 wanted = move;
    while (!result.is_stuck && !vec_is_zero(move) && result.contact_count < MAX_CONTACTS) {
        Hit hit;
        uint32_t tag;
        mover.foot = result.foot;
        bool is_blocked = nearby_sweep(nearby, mover, move, &hit, &tag);
        result.foot = vec_along(result.foot, move, is_blocked ? hit.share : 1);
        if (nearby->bounds) result.foot = within(nearby->bounds, result.foot);
        if (!is_blocked) break;
        if (nearby->bounds && tag == TAG_OF_BOUNDS)
            result.foot = onto_bound(nearby->bounds, result.foot, hit.normal);
        if (style == SLIDE_FLAT) hit.normal = vec_unit(vec_flat(hit.normal));
        result.contacts[result.contact_count++] = (Contact){hit.normal, tag};
        wanted = vec_scale(wanted, 1 - hit.share);
        move = along_surfaces(result.contacts, result.contact_count, wanted);
    }
    return result;
}

Vec3 bounce(const Contact *contacts, size_t count, Vec3 velocity, double bounciness) {
    Vec3 kept = along_surfaces(contacts, count, velocity);
    return vec_along(kept, vec_sub(kept, velocity), bounciness);
}
