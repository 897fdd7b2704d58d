#include "client/window/views/crossing/pointing.h"

#include "client/window/views/crossing/hit_boxes.h"

/* A subject is a pick plus 1. "Pointing" in PROTOCOL.md defines the coordinates of a place. */
static const double MAX_COORDINATE = 4;

/* How far the banks' figures reach inland on one side. */
static double bank_depth(const Layout *layout, double side) {
    const Grid *bank = &layout->landings[side > 0 ? LANDING_NEAR : LANDING_FAR];
    return fabs(layout_to_river(layout, bank->middle).across) +
           fabs(layout_to_river(layout, bank->half).across) + 1 - layout->half_river;
}

/* The distances along the river at which a place's z is 0 and 1. */
typedef struct {
    double zero, one;
} Span;

static Span span_at(const Layout *layout, double x) {
    if (fabs(x) <= 1 && layout->island_radii.x > 0)
        return (Span){layout_to_river(layout, layout->docks[LANDING_ISLAND]).along,
                      layout_to_river(layout, layout->landings[LANDING_ISLAND].middle).along};
    const Grid *bank = &layout->landings[LANDING_NEAR];
    double middle = layout_to_river(layout, bank->middle).along;
    return (Span){middle, middle + layout_to_river(layout, bank->half).along + 1};
}

bool crossing_view_point_at(const void *self, const ViewFrame *frame, const Ui *ui, vec2s at,
                            ViewPoint *point) {
    (void)frame;
    const CrossingView *view = self;
    const Layout *layout = &view->layout;
    *point = (ViewPoint){.subject = (uint32_t)(pick_at(view, ui, at) + 1)};
    if (point->subject) return true;
    vec3s ground;
    if (!world_point(view, ui, at, BANK_HEIGHT, &ground)) return false;
    RiverPoint place = layout_to_river(layout, ground);
    double inland = fabs(place.across) - layout->half_river;
    double x = inland <= 0 ? place.across / layout->half_river
                           : copysign(1 + inland / bank_depth(layout, place.across), place.across);
    Span span = span_at(layout, x);
    double z = (place.along - span.zero) / (span.one - span.zero);
    point->at = vec(clamp(x, -MAX_COORDINATE, MAX_COORDINATE), 0,
                    clamp(z, -MAX_COORDINATE, MAX_COORDINATE));
    return true;
}

/* Another window may show more of the river, so a place is kept within this one. */
static bool locate_place(const CrossingView *view, const Ui *ui, Vec3 place, vec2s *at) {
    const Layout *layout = &view->layout;
    double x = clamp(place.x, -MAX_COORDINATE, MAX_COORDINATE), inland = fabs(x) - 1;
    Span span = span_at(layout, x);
    RiverPoint point = {
        inland <= 0 ? x * layout->half_river
                    : copysign(layout->half_river + inland * bank_depth(layout, x), x),
        span.zero + clamp(place.z, -MAX_COORDINATE, MAX_COORDINATE) * (span.one - span.zero)};
    vec3s ground = layout_from_river(layout, point, BANK_HEIGHT);
    if (!(layout_metre(layout, ground) > 0)) return false;
    Rect bounds = ui_bounds(ui);
    *at = screen_point(view, ui, ground);
    at->x = (float)clamp(at->x, bounds.x, bounds.x + bounds.width);
    at->y = (float)clamp(at->y, bounds.y, bounds.y + bounds.height);
    return true;
}

bool crossing_view_locate(const void *self, const ViewFrame *frame, const Ui *ui, ViewPoint point,
                          vec2s *at) {
    (void)frame;
    const CrossingView *view = self;
    if (point.subject == 0) return locate_place(view, ui, point.at, at);
    uint32_t pick = point.subject - 1;
    if (pick != PICK_BOAT && pick >= view->puzzle->figure_count) return false;
    *at = centre_of(pick == PICK_BOAT ? hit_box_boat(view, ui) : hit_box_figure(view, ui, pick));
    return rect_contains(ui->safe, at->x, at->y);
}
