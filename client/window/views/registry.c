#include "client/window/views/arena/view.h"
#include "client/window/views/base/view.h"
#include "client/window/views/crossing/view.h"
#include "client/window/views/forces/view.h"
#include "client/window/views/orrery/view.h"
#include "client/window/views/range/view.h"
#include "client/window/views/transforms/view.h"

#include <string.h>

static const View *const views[] = {
    &arena_window_view,      &crossing_window_view, &orrery_window_view,
    &transforms_window_view, &range_window_view,    &forces_window_view,
};

static const View *view_named(const char *kind) {
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (strcmp(views[i]->kind, kind) == 0) return views[i];
    return NULL;
}

const View *view_for(const Scene *scene) {
    const View *view = view_named(scene->kind->name);
    return view && view->variant ? view->variant(scene) : view;
}

const char *view_heading(const char *kind) {
    const View *view = view_named(kind);
    return view && view->heading ? _(view->heading) : kind;
}

const char *view_keys(const View *view) {
    return view->keys ? _(view->keys) : "";
}
