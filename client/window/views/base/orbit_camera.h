/* A camera that orbits a target. The view sets its home viewpoint, the user turns and zooms from
 * there, and every change is smoothed. It is a plain value. */
#pragma once

#include "client/window/views/base/view.h"

typedef struct {
    vec3s target;
    double yaw, pitch; /* in degrees; yaw 0 looks along +Z and 90 along +X; pitch 90 looks down */
    double distance;
    double shift_x, shift_y; /* as in Camera */
} Viewpoint;

typedef struct {
    Viewpoint home;
    double field_of_view;
    double min_pitch;                  /* by default the camera stays above the ground */
    double min_distance, max_distance; /* how far the user may zoom, in metres */
    /* A view may set the fields above at any time. Those below are the camera's own state. */
    double user_yaw, user_pitch, zoom; /* the logarithm of a factor of distance */
    Viewpoint current;
    bool has_started;
    double seconds, last_step;
    int subject;
    Camera camera; /* from the last update, for labels and picking */
} OrbitCamera;

OrbitCamera orbit_camera_make(double yaw, double pitch, double distance);

/* In a view's `draw`, call fit or follow if it needs either, and then update. Fitting moves the
 * home viewpoint so that the bounds fill the space that no card covers. */
void orbit_camera_fit(OrbitCamera *orbit, Bounds bounds, const ViewFrame *frame, double aspect);
/* Tracks a moving point exactly, and moves over smoothly when `subject` changes. For a camera that
 * lags behind its subject, set `home.target` instead. */
void orbit_camera_follow(OrbitCamera *orbit, int subject, vec3s at);
/* Sets the draw list's camera, except for its near and far planes, and sets `is_moving`. */
void orbit_camera_update(OrbitCamera *orbit, const ViewFrame *frame, DrawList *list);

/* Call this in a view's `handle`, after the view's own drags. A drag or the right stick turns the
 * camera, the wheel or a pinch zooms, and a key resets both. Returns true for a left click without
 * a drag. */
bool orbit_camera_handle(OrbitCamera *orbit, Ui *ui);
/* The movement keys turn the camera and two more zoom it, for a view that steers nothing else. */
void orbit_camera_move_keys(OrbitCamera *orbit, Ui *ui);
/* A view that does steer calls these, which each use one pair of keys. */
void orbit_camera_zoom_keys(OrbitCamera *orbit, Ui *ui);
void orbit_camera_turn_keys(OrbitCamera *orbit, Ui *ui);

/* Resets the user's turning and zooming. */
void orbit_camera_reset(OrbitCamera *orbit);
