#include "common/motion/ground.h"

static const double ROUNDING = 1e-9;
/* The sine of the steepest crease that holds a walker wedged in it: about 15 degrees. */
static const double STEEPEST_CREASE = 0.26;

/* The most upward of the faces that meet where a contact is. */
static Vec3 face_beside(const Box *box, Vec3 normal) {
    const Vec3 axes[] = {box->axes.right, box->axes.up, box->axes.forward};
    Vec3 best = normal;
    for (size_t i = 0; i < 3; i++) {
        double fraction = vec_dot(axes[i], normal);
        Vec3 face = vec_scale(axes[i], fraction < 0 ? -1 : 1);
        if (fabs(fraction) > ROUNDING && face.y > best.y - ROUNDING) best = face;
    }
    return best;
}

bool ground_at_contact(const ColliderSet *nearby, Capsule walker, Contact contact,
                       GroundLimits stance, GroundContact *footing) {
    if (contact.normal.y <= 0) return false;
    const Collider *obstacle = &nearby->colliders[contact.collider];
    double above_foot = walker.radius * (1 - contact.normal.y);
    *footing = (GroundContact){obstacle->is_box ? face_beside(&obstacle->box, contact.normal)
                                                : contact.normal,
                               walker.foot.y + above_foot, contact.tag};
    if (contact.normal.y >= stance.min_normal_y - ROUNDING) return true;
    return footing->normal.y >= stance.min_normal_y - ROUNDING &&
           above_foot <= stance.step_height + STEP_TOLERANCE;
}

bool ground_find_below(const ColliderSet *nearby, Capsule walker, double depth, GroundLimits stance,
                       Slide *fall, GroundContact *footing) {
    Vec3 move = vec(0, -depth, 0);
    *fall = (Slide){.foot = walker.foot};
    while (slide_advance(nearby, capsule_collider(walker, 0), fall, move)) {
        walker.foot = fall->foot;
        Contact contact = fall->contacts[fall->contact_count - 1];
        if (ground_at_contact(nearby, walker, contact, stance, footing)) return true;
        move = slide_next_move(fall);
        /* Wedged between two steep slopes, it would otherwise be falling for ever. */
        *footing = (GroundContact){VEC_UP, walker.foot.y, contact.tag};
        if (fall->contact_count > 1 && -move.y < STEEPEST_CREASE * vec_length(move) + ROUNDING)
            return true;
    }
    return false;
}
