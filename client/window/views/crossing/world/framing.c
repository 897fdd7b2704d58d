#include "client/window/views/crossing/world/framing.h"

static const double GLIDE_SECONDS = 0.45, SETTLING_SECONDS = 0.25, MIN_SPACE = 0.15;
/* The largest that a metre is drawn, as a part of the window's height. */
static const double MAX_METRE = 0.15;
/* The sizes of the start and the end of a game, against the usual. */
static const double OPENING_ZOOM = 0.95, ENDING_ZOOM = 1.2;
/* The distances between neighbours, in units, at which an opening, a close-up and a zoom stop. */
enum { OPENING_SPACING = 48, CLOSE_UP_SPACING = 64, MAX_ZOOMED_SPACING = 96 };
/* The least distance between neighbours in a close-up on a touch screen. */
enum { TOUCH_SPACING = 46 };

static Rect in_heights(Rect open, double aspect) {
    return (Rect){open.x * aspect, open.y, open.width * aspect, open.height};
}

static double middle_metre(const Layout *layout) {
    return layout_metre(layout, v3(0, BANK_HEIGHT, 0));
}

static double length_for_spacing(const Layout *layout, double spacing, double height) {
    return spacing / height / SPOT_WIDTH / middle_metre(layout);
}

static double length_for_whole(const Layout *layout, Rect space) {
    return fmin(length_to_fit(layout->whole, space), MAX_METRE / middle_metre(layout));
}

/* A wide picture lies low in its space, which leaves room for the horizon. */
static Lens lens_for(const Layout *layout, Rect subject, Rect space, double length) {
    double spare = space.height - subject.height * length;
    return (Lens){length, space.x + space.width / 2 - (subject.x + subject.width / 2) * length,
                  space.y + spare * (layout->is_upright ? 0.55 : 0.72) - subject.y * length};
}

Rect lens_project(Lens lens, Rect picture) {
    double length = lens.focal_length;
    return (Rect){lens.x + picture.x * length, lens.y + picture.y * length, picture.width * length,
                  picture.height * length};
}

static bool holds(Rect space, Rect part) {
    Rect inside = rect_intersection(part, rect_grown(space, 0.01));
    return inside.width * inside.height > part.width * part.height * 0.999;
}

static bool lenses_match(Lens a, Lens b) {
    return fabs(a.focal_length - b.focal_length) + fabs(a.x - b.x) + fabs(a.y - b.y) < 1e-6;
}

static void glide_to(Framing *framing, Lens lens, bool at_once) {
    framing->from = framing->lens;
    framing->to = lens;
    framing->progress = at_once ? 1 : 0;
    if (at_once) framing->lens = lens;
}

static Rect subject_of(const Layout *layout, const ViewFrame *frame, FramingDef def) {
    if ((frame->is_backdrop || frame->is_thumbnail) && !layout->starts_near) return layout->whole;
    if (frame->is_backdrop)
        return layout->island_radii.x > 0 ? layout->whole : layout->close_ups[LANDING_NEAR];
    double metre = layout_metre(layout, layout->landings[def.landing].middle);
    Rect crowd = layout->crowds[def.landing];
    if (frame->is_thumbnail) {
        /* It takes in the shore and the end of the boat. */
        rect_cut_left(&crowd, -2.4 * metre, 0);
        return crowd;
    }
    if (!def.is_ending) return layout->is_close_up ? layout->close_ups[def.landing] : layout->whole;
    /* The actors leave their spots, and leap. */
    crowd = rect_grown(crowd, 0.7 * metre);
    rect_cut_top(&crowd, -0.5 * metre, 0);
    return crowd;
}

/* Returns how far to move a span so that it covers the space, or else lies within it. */
static double correction(double start, double size, double space_start, double space_size) {
    double flush = space_start + space_size - size;
    return clamp(start, fmin(space_start, flush), fmax(space_start, flush)) - start;
}

static Lens moved_into(Lens lens, Rect subject, Rect space) {
    Rect shown = lens_project(lens, subject);
    lens.x += correction(shown.x, shown.width, space.x, space.width);
    lens.y += correction(shown.y, shown.height, space.y, space.height);
    return lens;
}

/* At the start, the rules may cover spots that are empty, if the figures would be too small. */
static Lens opening_lens(const Layout *layout, Rect space, double length, double height) {
    Rect taken = layout->opening;
    double ample = fmin(OPENING_ZOOM * layout->usual_length / height, length_to_fit(taken, space));
    ample = fmin(ample, MAX_METRE / middle_metre(layout));
    ample = fmin(ample, length_for_spacing(layout, OPENING_SPACING, height));
    return moved_into(lens_for(layout, layout->whole, space, fmax(length, ample)), taken, space);
}

/* A crowd that would be too small for a finger goes past the edges, and the player drags it. */
static Lens touchable_lens(const Layout *layout, Rect space, Lens lens, FramingDef def) {
    double metre = layout_metre(layout, layout->landings[def.landing].middle);
    double least = TOUCH_SPACING / def.height / SPOT_WIDTH / metre;
    if (lens.focal_length >= least) return lens;
    return moved_into(lens_for(layout, layout->close_ups[def.landing], space, least),
                      layout->crowds[def.landing], space);
}

static void follow_cards(Framing *framing, const Layout *layout, const ViewFrame *frame,
                         FramingDef def) {
    Rect subject = subject_of(layout, frame, def);
    Rect wide = in_heights(frame->open.wide, framing->aspect),
         tall = in_heights(frame->open.tall, framing->aspect);
    bool is_settling = frame->seconds - framing->began_seconds < SETTLING_SECONDS;
    bool is_opening = def.is_opening && !layout->is_close_up && frame->room;
    Rect needed = is_opening ? layout->opening : subject;
    Rect shown = lens_project(framing->to, needed);
    if (def.is_mid_move && (holds(wide, shown) || holds(tall, shown))) return;
    bool is_tall = length_to_fit(needed, tall) > length_to_fit(needed, wide);
    Rect space = is_tall ? tall : wide;
    framing->space =
        rect_centred(space, fmax(space.width, MIN_SPACE), fmax(space.height, MIN_SPACE));
    if (framing->is_by_player) return;
    if (frame->is_backdrop) framing->space = rect_grown(framing->space, -0.01);
    double length = length_to_fit(subject, framing->space);
    if (!frame->is_thumbnail) length = fmin(length, MAX_METRE / middle_metre(layout));
    if (layout->is_close_up && !frame->is_thumbnail)
        length = fmin(length, length_for_spacing(layout, CLOSE_UP_SPACING, def.height));
    if (def.is_ending) length = fmin(length, ENDING_ZOOM * layout->usual_length / def.height);
    Lens wanted = is_opening ? opening_lens(layout, framing->space, length, def.height)
                             : lens_for(layout, subject, framing->space, length);
    if (layout->is_close_up && def.is_touched && !def.is_ending)
        wanted = touchable_lens(layout, layout->is_upright ? wide : framing->space, wanted, def);
    if (!lenses_match(wanted, framing->to))
        glide_to(framing, wanted, is_settling || frame->settings->reduces_motion);
}

bool framing_update(Framing *framing, const Layout *layout, const ViewFrame *frame, FramingDef def,
                    Camera *camera) {
    bool is_new = camera->aspect != framing->aspect;
    if (is_new)
        *framing = (Framing){.began_seconds = frame->seconds, .aspect = camera->aspect};
    else if (!def.is_frozen)
        framing->progress =
            fmin(framing->progress + (frame->seconds - framing->seconds) / GLIDE_SECONDS, 1);
    framing->seconds = frame->seconds;
    if (def.is_ending || (layout->is_close_up && def.landing != framing->landing))
        framing->is_by_player = false;
    framing->landing = def.landing;
    if (is_new || !def.is_frozen) follow_cards(framing, layout, frame, def);

    double done = smoothstep(0, 1, framing->progress);
    Lens from = framing->from, to = framing->to;
    Lens lens = {lerp(from.focal_length, to.focal_length, done), lerp(from.x, to.x, done),
                 lerp(from.y, to.y, done)};
    framing->lens = lens;
    *camera = (Camera){layout->eye,
                       layout->target,
                       2 * atan(0.5 / lens.focal_length) * 180 / PI,
                       camera->aspect,
                       .shift_x = 2 * lens.x / camera->aspect - 1,
                       .shift_y = 1 - 2 * lens.y};
    return framing->progress < 1;
}

static bool is_zoomed(const Framing *framing, const Layout *layout) {
    return framing->lens.focal_length > 1.01 * length_for_whole(layout, framing->space);
}

static void set_by_player(Framing *framing, const Layout *layout, Lens lens) {
    glide_to(framing, moved_into(lens, layout->whole, framing->space), true);
    framing->is_by_player = layout->is_close_up || is_zoomed(framing, layout);
}

void framing_zoom(Framing *framing, const Layout *layout, double factor, vec2s about,
                  double height) {
    Lens lens = framing->lens;
    double least = length_for_whole(layout, framing->space);
    double most = fmax(least, length_for_spacing(layout, MAX_ZOOMED_SPACING, height));
    double length = clamp(lens.focal_length * factor, least, most);
    if (length == lens.focal_length) return;
    factor = length / lens.focal_length;
    set_by_player(framing, layout,
                  (Lens){length, about.x + (lens.x - about.x) * factor,
                         about.y + (lens.y - about.y) * factor});
}

void framing_pan(Framing *framing, const Layout *layout, double right, double down) {
    Lens lens = framing->lens;
    if (is_zoomed(framing, layout))
        set_by_player(framing, layout, (Lens){lens.focal_length, lens.x + right, lens.y + down});
}
