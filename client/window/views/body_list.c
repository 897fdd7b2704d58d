#include "client/window/views/body_list.h"

#include "common/text/unicode.h"

/* A steered kind has a pose for every seat, but reports only the seats that are taken. */
static const BodyReport *report_of_pose(const BodyReport *reports, size_t count, size_t index) {
    size_t loose = MAX_MOVERS;
    for (const BodyReport *report = reports; report < reports + count; report++)
        if (index == (report->seat == NO_SEAT ? loose++ : report->seat)) return report;
    return NULL;
}

void bodies_see(const Scene *scene, const Picture *picture, SeenBodies *bodies) {
    const SceneKind *kind = scene->kind;
    BodyReport reports[MAX_POSES];
    size_t count = kind->bodies ? kind->bodies(scene->spec, picture->after, reports) : 0;
    bodies->count = 0;
    bodies->own = NULL;
    for (size_t i = 0; i < picture->shown_count; i++) {
        const BodyReport *report = kind->steered ? report_of_pose(reports, count, i)
                                   : i < count   ? &reports[i]
                                                 : NULL;
        if (!report || !picture->shown[i].pose.is_present) continue;
        SeenBody *body = &bodies->items[bodies->count++];
        *body = (SeenBody){&picture->shown[i], i, .seat = report->seat};
        text_copy(body->name, sizeof body->name, report->name);
        if (body->seat != NO_SEAT && body->seat == picture->seat) bodies->own = body;
    }
}
