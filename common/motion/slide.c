#include "common/motion/slide.h"

#include "common/base/work.h"

/* A move that points into a surface by less than this per metre counts as parallel to it. */
static const double EPSILON = 1e-13;

enum { BOUNDS_INDEX = INT32_MAX };
enum { ADD_WORK = 15, CONTACT_WORK = 150 };

void collider_set_init(ColliderSet *nearby, const Aabb *bounds) {
    nearby->bounds = bounds;
    nearby->tree = (ColliderTree){0};
    nearby->overflowed = false;
    nearby->count = 0;
}

void collider_set_add(ColliderSet *nearby, Collider obstacle) {
    work_add(ADD_WORK);
    if (nearby->count < MAX_COLLIDERS)
        nearby->colliders[nearby->count++] = obstacle;
    else
        nearby->overflowed = true;
}

Collider collider_set_at(const ColliderSet *nearby, uint32_t index) {
    if (index < MAX_COLLIDERS) return nearby->colliders[index];
    work_add(ADD_WORK);
    return nearby->tree.collider_at(nearby->tree.owner, index - MAX_COLLIDERS);
}

bool collider_set_next(const ColliderSet *nearby, const Aabb *region, size_t *cursor,
                       uint32_t *index) {
    if (*cursor < nearby->count) {
        *index = (uint32_t)(*cursor)++;
        return !work_is_over_limit();
    }
    size_t node = *cursor - nearby->count;
    if (!nearby->tree.bvh || !bvh_next(nearby->tree.bvh, region, &node, index)) return false;
    *cursor = nearby->count + node;
    *index += MAX_COLLIDERS;
    return true;
}

static void sweep_bound(double from, double move, double low, double high, Vec3 axis, Hit *first) {
    double to = from + move;
    if (!(to < low && move < 0) && !(to > high && move > 0)) return;
    double fraction = clamp(((move < 0 ? low : high) - from) / move, 0, 1);
    if (fraction < first->fraction)
        *first = (Hit){fraction, move < 0 ? axis : vec_sub(VEC_ZERO, axis)};
}

static void keep_first_hit(const Collider *obstacle, uint32_t index, const Collider *mover,
                           Vec3 move, Hit *hit, uint32_t *first) {
    Hit found;
    if (!sweep_collider(obstacle, mover, move, &found) || found.fraction >= hit->fraction) return;
    *hit = found;
    *first = index;
}

/* Returns the index of the first collider hit, or BOUNDS_INDEX. A fraction above 1 means that
 * nothing was hit. */
static uint32_t first_hit(const ColliderSet *nearby, Collider *mover, Vec3 move, Hit *hit) {
    const Aabb *bounds = nearby->bounds;
    Vec3 from = *collider_position(mover);
    uint32_t first = BOUNDS_INDEX;
    *hit = (Hit){.fraction = INFINITY};
    if (bounds) {
        sweep_bound(from.x, move.x, bounds->min.x, bounds->max.x, vec(1, 0, 0), hit);
        sweep_bound(from.z, move.z, bounds->min.z, bounds->max.z, vec(0, 0, 1), hit);
    }
    for (uint32_t i = 0; i < nearby->count && !work_is_over_limit(); i++)
        keep_first_hit(&nearby->colliders[i], i, mover, move, hit, &first);
    if (!nearby->tree.bvh) return first;
    Aabb region = aabb_sweep(collider_aabb(mover), move);
    uint32_t index;
    for (size_t cursor = nearby->count; collider_set_next(nearby, &region, &cursor, &index);) {
        Collider box = collider_set_at(nearby, index);
        keep_first_hit(&box, index, mover, move, hit, &first);
    }
    return first;
}

static uint32_t tag_at(const ColliderSet *nearby, uint32_t index) {
    return index == BOUNDS_INDEX ? BOUNDS_TAG : collider_set_at(nearby, index).tag;
}

bool collider_set_sweep(const ColliderSet *nearby, Capsule mover, Vec3 move, Hit *hit,
                        uint32_t *tag) {
    Collider shape = capsule_collider(mover, 0);
    *tag = tag_at(nearby, first_hit(nearby, &shape, move, hit));
    return hit->fraction <= 1;
}

static bool clears_all_contacts(const Contact *contacts, size_t count, Vec3 move) {
    double tolerance = EPSILON * max_real(1, vec_length(move));
    for (size_t i = 0; i < count; i++)
        if (vec_dot(move, contacts[i].normal) < -tolerance) return false;
    return true;
}

/* Tries to follow one surface, and then the crease between two, newest contact first. */
Vec3 clip_to_contacts(const Contact *contacts, size_t count, Vec3 move) {
    if (clears_all_contacts(contacts, count, move)) return move;
    for (size_t i = count; i-- > 0;) {
        if (vec_dot(move, contacts[i].normal) >= 0) continue;
        Vec3 along = vec_project_plane(move, contacts[i].normal);
        if (clears_all_contacts(contacts, count, along)) return along;
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i; j-- > 0;) {
            Vec3 crease = vec_normalize(vec_cross(contacts[i].normal, contacts[j].normal));
            Vec3 along = vec_scale(crease, vec_dot(move, crease));
            if (!vec_is_zero(crease) && clears_all_contacts(contacts, count, along)) return along;
        }
    }
    return VEC_ZERO;
}

/* Rounding may leave a mover slightly to either side of the bound that stopped it. */
static Vec3 snap_to_bound(const Aabb *bounds, Vec3 foot, Vec3 normal) {
    if (normal.x != 0) foot.x = normal.x > 0 ? bounds->min.x : bounds->max.x;
    if (normal.z != 0) foot.z = normal.z > 0 ? bounds->min.z : bounds->max.z;
    return foot;
}

static Vec3 clamp_to_bounds(const Aabb *bounds, Vec3 foot) {
    return vec(clamp(foot.x, bounds->min.x, bounds->max.x), foot.y,
               clamp(foot.z, bounds->min.z, bounds->max.z));
}

bool slide_advance(const ColliderSet *nearby, Collider mover, Slide *path, Vec3 move) {
    if (vec_is_zero(move) || nearby->overflowed || path->contact_count == MAX_CONTACTS)
        return false;
    Hit hit;
    *collider_position(&mover) = path->foot;
    uint32_t index = first_hit(nearby, &mover, move, &hit);
    path->foot = vec_mul_add(path->foot, move, min_real(hit.fraction, 1));
    if (nearby->bounds) path->foot = clamp_to_bounds(nearby->bounds, path->foot);
    if (hit.fraction > 1) return false;
    work_add(CONTACT_WORK);
    Contact contact = {hit.normal, BOUNDS_TAG, index, path->foot};
    *collider_position(&mover) = path->foot;
    if (index != BOUNDS_INDEX) {
        Collider obstacle = collider_set_at(nearby, index);
        contact.tag = obstacle.tag;
        contact.point = contact_point(&obstacle, &mover, hit.normal);
    } else if (nearby->bounds) {
        path->foot = snap_to_bound(nearby->bounds, path->foot, hit.normal);
    }
    path->remaining = vec_scale(path->contact_count ? path->remaining : move, 1 - hit.fraction);
    path->contacts[path->contact_count++] = contact;
    return true;
}

/* This clips the original move. Clipping a clipped move would lead back out of an obtuse corner. */
Vec3 slide_next_move(const Slide *path) {
    return clip_to_contacts(path->contacts, path->contact_count, path->remaining);
}

Slide slide_collider(const ColliderSet *nearby, Collider mover, Vec3 move, SlideStyle style) {
    Slide path = {.foot = *collider_position(&mover), .is_stuck = nearby->overflowed};
    while (slide_advance(nearby, mover, &path, move)) {
        Vec3 *normal = &path.contacts[path.contact_count - 1].normal;
        if (style == SLIDE_FLAT) *normal = vec_normalize(vec_xz(*normal));
        move = slide_next_move(&path);
    }
    return path;
}

Slide slide(const ColliderSet *nearby, Capsule mover, Vec3 move, SlideStyle style) {
    return slide_collider(nearby, capsule_collider(mover, 0), move, style);
}

Vec3 bounce(const Contact *contacts, size_t count, Vec3 velocity, double bounciness) {
    Vec3 kept = clip_to_contacts(contacts, count, velocity);
    return vec_mul_add(kept, vec_sub(kept, velocity), bounciness);
}
