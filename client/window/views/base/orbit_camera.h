/* A camera that circles a target. The view says where it should be, the user turns and zooms from
 * there, and every change is eased. A plain value: set the fields above the line, at any time. */
#pragma once

#include "client/window/ui/ui.h"
#include "client/window/views/base/view.h"

typedef struct {
    vec3s target;
    double yaw, pitch; /* in degrees: 0 looks along +Z and 90 along +X; a pitch of 90 looks down */
    double distance;
    double shift_x, shift_y; /* as a Camera's */
} Viewpoint;

typedef struct {
    Viewpoint home;
    double field_of_view;
    double min_pitch;                  /* by default it stays above the ground */
    double min_distance, max_distance; /* how far the user may zoom, in metres */
    /* ---------------------------------------------------------------------------------------- */
    double user_yaw, user_pitch,
        zoom; /* by the user; zoom is the logarithm of a factor of distance */
    Viewpoint current;
    bool has_started;
    double seconds, last_step;
    int subject;
    Camera camera; /* as last aimed, for tags and picking */
} OrbitCamera;

OrbitCamera orbit_camera_make(double yaw, double pitch, double distance);

/* In `compose`: first frame or follow, if either is wanted, and then aim.
 * Framing moves home so that the region fills the space that the cards leave open. */
void orbit_camera_fit(OrbitCamera *orbit, Bounds region, const ViewFrame *frame, double aspect);
/* Keeps exactly to a moving point, and glides over when `subject` changes. For a camera that lags
 * softly behind, set the home's target instead. */
void orbit_camera_follow(OrbitCamera *orbit, int subject, vec3s at);
/* Sets all but the camera's near and far planes, and tells the stage whether it still glides. */
void orbit_camera_update(OrbitCamera *orbit, const ViewFrame *frame, DrawList *draw_list);

/* In `handle`, after any drag of the view's own: either button or the right stick turns it, the
 * wheel zooms, and a key undoes both. Gives true for a left click that turned nothing, which the
 * view may use to pick. */
bool orbit_camera_handle(OrbitCamera *orbit, Ui *ui);
/* For a view that steers nothing else: the keys that steer turn it, and two more zoom. */
void orbit_camera_move_keys(OrbitCamera *orbit, Ui *ui);
/* For one that does: each by a pair of keys. */
void orbit_camera_zoom_keys(OrbitCamera *orbit, Ui *ui);
void orbit_camera_turn_keys(OrbitCamera *orbit, Ui *ui);

/* Undoes the user's turning and zooming. */
void orbit_camera_reset(OrbitCamera *orbit);
