#include "common/motion/ground.h"

static const double EPSILON = 1e-9;
/* The sine of the steepest crease that holds a walker wedged in it: about 15 degrees. */
static const double MAX_CREASE_SINE = 0.26;

/* The most upward of the faces that meet where a contact is. */
static Vec3 most_upward_face(const Box *box, Vec3 normal) {
    const Vec3 axes[] = {box->axes.right, box->axes.up, box->axes.forward};
    Vec3 best = normal;
    for (size_t i = 0; i < 3; i++) {
        double alignment = vec_dot(axes[i], normal);
        Vec3 face = vec_scale(axes[i], alignment < 0 ? -1 : 1);
        if (fabs(alignment) > EPSILON && face.y > best.y - EPSILON) best = face;
    }
    return best;
}

bool ground_at_contact(const ColliderSet *nearby, Capsule walker, Contact contact,
                       GroundLimits limits, GroundContact *ground) {
    if (contact.normal.y <= 0) return false;
    const Collider *obstacle = &nearby->colliders[contact.collider];
    double above_foot = walker.radius * (1 - contact.normal.y);
    *ground = (GroundContact){obstacle->is_box ? most_upward_face(&obstacle->box, contact.normal)
                                               : contact.normal,
                              walker.foot.y + above_foot, contact.tag};
    if (contact.normal.y >= limits.min_normal_y - EPSILON) return true;
    return ground->normal.y >= limits.min_normal_y - EPSILON &&
           above_foot <= limits.step_height + STEP_TOLERANCE;
}

bool ground_find_below(const ColliderSet *nearby, Capsule walker, double depth, GroundLimits limits,
                       Slide *fall, GroundContact *ground) {
    Vec3 move = vec(0, -depth, 0);
    *fall = (Slide){.foot = walker.foot};
    while (slide_advance(nearby, capsule_collider(walker, 0), fall, move)) {
        walker.foot = fall->foot;
        Contact contact = fall->contacts[fall->contact_count - 1];
        if (ground_at_contact(nearby, walker, contact, limits, ground)) return true;
        move = slide_next_move(fall);
        /* Wedged between two steep slopes, it would otherwise be falling for ever. */
        *ground = (GroundContact){VEC_UP, walker.foot.y, contact.tag};
        if (fall->contact_count > 1 && -move.y < MAX_CREASE_SINE * vec_length(move) + EPSILON)
            return true;
    }
    return false;
}
