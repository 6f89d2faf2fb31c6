// One look at the world: what culling and the choice of detail need to know of a camera.
// Everything here is measured from the eye, along the world's axes.
#pragma once

#include "world/pose.h"

enum { NEAR_PLANE = 4, FRUSTUM_PLANES = 6 };

typedef struct {
    dvec3 eye;
    vec3s right, up, forward;
    int width, height;
    bool multisampled;
    bool orthographic;
    bool of_light;     // for a shadow map, where only depth is drawn
    bool of_mirror;    // planes[NEAR_PLANE] is the mirror, and cuts off all that is behind it
    vec2s half_extent; // of the picture: one metre ahead in perspective, else in metres
    float near, far;   // `far` may be infinite in perspective
    // A point p is inside where dot(plane.xyz, p) + plane.w >= 0. The last plane comes nearer than
    // `far` where fog hides all the rest.
    vec4s planes[FRUSTUM_PLANES];
    float allowed_error;  // pixels by which simplified geometry may stray; 0 for full detail
    float haze_depth;     // where fog has taken half of the contrast; infinite in clear air
    bool allows_outlines; // its pass can draw small spheres as their outlines
    bool reference;       // cull nothing
    bool rehearses;       // also draw, unseen, one of each kind of thing that could come into sight
} View;

// In pixels from the picture's bottom left, up to but not including `right` and `top`.
typedef struct {
    int left, bottom, right, top;
} PixelRect;

static inline PixelRect view_whole_picture(const View *view) {
    return (PixelRect){0, 0, view->width, view->height};
}

static inline int64_t rect_area(PixelRect rect) {
    return (int64_t)(rect.right - rect.left) * (rect.top - rect.bottom);
}

// A view with no allowed error, whose depth range is then set by view_set_depth_range.
View view_from(const Viewpoint *viewpoint, int width, int height);
// Nothing beyond `visible_depth` can be seen, though it would be drawn up to `far`.
void view_set_depth_range(View *view, float near, float far, float visible_depth);

// Draws the side planes in, around a part of the picture.
void view_cull_outside(View *view, PixelRect part);

// From eye-relative world axes to the camera's own, where it looks along -Z.
mat4s view_rotation(const View *view);
// From the camera's axes to clip space, with depth running from `near_z` to `far_z`.
mat4s view_projection(const View *view, float near_z, float far_z);

// What the view is drawn with: the same, but a mirror's near plane is tilted to lie on the mirror
// (Lengyel, 2005). Its depth buffer then holds 1 - (distance from the mirror) / (w * span).
mat4s view_clipping_projection(const View *view, float far_z);
float view_mirror_span(const View *view);

// `half_extent` one metre ahead. Parallel rays would all meet the sky at one point, so an
// orthographic camera sees the sky that a camera with the usual field of view would.
vec2s view_angular_extent(const View *view);

// What things are put in order by, for one at `center`.
static inline float view_sorting_distance(const View *view, vec3s center) {
    return view->orthographic ? glms_vec3_dot(center, view->forward) : glms_vec3_norm(center);
}

// How many pixels a metre covers, one metre ahead.
static inline float view_pixels_at_one_metre(const View *view) {
    return 0.5f * (float)view->height / view->half_extent.y;
}

// The same at any depth.
static inline float view_pixels_per_metre(const View *view, float depth) {
    float at_one_metre = view_pixels_at_one_metre(view);
    return view->orthographic ? at_one_metre : at_one_metre / larger(depth, view->near);
}

// These two ignore `reference`.
bool view_sees_box(const View *view, Box box);

static inline bool view_sees_sphere(const View *view, vec3s center, float radius) {
    bool inside = true;
    for (int i = 0; i < FRUSTUM_PLANES; i++)
        inside &= glms_vec3_dot(glms_vec3(view->planes[i]), center) + view->planes[i].w >= -radius;
    return inside;
}
