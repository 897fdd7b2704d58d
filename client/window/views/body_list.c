#include "client/window/views/body_list.h"

#include "common/text/unicode.h"

/* A real-time kind has a pose for every seat, but reports only the seats that are taken. */
static const BodyInfo *report_of_pose(const BodyInfo *reports, size_t count, size_t index) {
    size_t loose = MAX_MOVERS;
    for (const BodyInfo *report = reports; report < reports + count; report++)
        if (index == (report->seat == NO_SEAT ? loose++ : report->seat)) return report;
    return NULL;
}

void body_list_fill(const Scene *scene, const RenderState *render, BodyList *bodies) {
    const SceneKind *kind = scene->kind;
    BodyInfo reports[MAX_POSES];
    size_t count = kind->bodies ? kind->bodies(scene->spec, render->after, reports) : 0;
    bodies->count = 0;
    bodies->own = NULL;
    for (size_t i = 0; i < render->pose_count; i++) {
        const BodyInfo *report = kind->realtime ? report_of_pose(reports, count, i)
                                 : i < count    ? &reports[i]
                                                : NULL;
        if (!report || !render->poses[i].pose.is_present) continue;
        BodyEntry *body = &bodies->items[bodies->count++];
        *body = (BodyEntry){&render->poses[i], i, .seat = report->seat};
        text_copy(body->name, sizeof body->name, report->name);
        if (body->seat != NO_SEAT && body->seat == render->seat) bodies->own = body;
    }
}
