#include "view/view.h"

#include <float.h>

View view_from(const Viewpoint *viewpoint, int width, int height) {
    const vec3s *axes = viewpoint->transform.basis.col;
    bool orthographic = is_given(viewpoint->orthographic);
    float half_height =
        orthographic ? viewpoint->orthographic / 2 : tanf(glm_rad(viewpoint->fov) / 2);
    return (View){
        .eye = viewpoint->transform.origin,
        .right = axes[0],
        .up = axes[1],
        .forward = glms_vec3_negate(axes[2]),
        .width = width,
        .height = height,
        .orthographic = orthographic,
        .haze_depth = INFINITY,
        .half_extent = VEC2(half_height * (float)width / (float)height, half_height),
    };
}

static vec4s side_plane(const View *view, vec3s inwards, float half_extent) {
    if (view->orthographic)
        return glms_vec4(inwards, half_extent);
    return glms_vec4(glms_vec3_normalize(glms_vec3_muladds(view->forward, half_extent, inwards)),
                     0);
}

void view_set_depth_range(View *view, float near, float far, float visible_depth) {
    view->near = near;
    view->far = far;
    view->planes[0] = side_plane(view, view->right, view->half_extent.x);
    view->planes[1] = side_plane(view, glms_vec3_negate(view->right), view->half_extent.x);
    view->planes[2] = side_plane(view, view->up, view->half_extent.y);
    view->planes[3] = side_plane(view, glms_vec3_negate(view->up), view->half_extent.y);
    view->planes[4] = glms_vec4(view->forward, -near);
    view->planes[5] =
        glms_vec4(glms_vec3_negate(view->forward), smaller(smaller(far, visible_depth), FLT_MAX));
}

void view_cull_outside(View *view, PixelRect part) {
    float width = (float)view->width, height = (float)view->height;
    vec2s half = view->half_extent;
    vec3s left = glms_vec3_negate(view->right), down = glms_vec3_negate(view->up);
    view->planes[0] = side_plane(view, view->right, half.x * (1 - 2 * (float)part.left / width));
    view->planes[1] = side_plane(view, left, half.x * (2 * (float)part.right / width - 1));
    view->planes[2] = side_plane(view, view->up, half.y * (1 - 2 * (float)part.bottom / height));
    view->planes[3] = side_plane(view, down, half.y * (2 * (float)part.top / height - 1));
}

mat4s view_rotation(const View *view) {
    mat4s to_world = {.col = {glms_vec4(view->right, 0), glms_vec4(view->up, 0),
                              glms_vec4(glms_vec3_negate(view->forward), 0), VEC4(0, 0, 0, 1)}};
    return glms_mat4_transpose(to_world);
}

mat4s view_projection(const View *view, float near_z, float far_z) {
    mat4s projection = {.m00 = 1 / view->half_extent.x, .m11 = 1 / view->half_extent.y};
    if (view->orthographic) {
        float slope = (far_z - near_z) / (view->far - view->near);
        projection.m22 = -slope;
        projection.m32 = near_z - slope * view->near;
        projection.m33 = 1;
    } else {
        // z = a + b / depth, written so that an infinite `far` needs no case of its own.
        float b = (near_z - far_z) / (1 / view->near - 1 / view->far);
        projection.m22 = b / view->far - far_z;
        projection.m32 = b;
        projection.m23 = -1;
    }
    return projection;
}

float view_mirror_span(const View *view) {
    return view->orthographic ? view->far : 1.01f * sqrtf(1 + glms_vec2_norm2(view->half_extent));
}

mat4s view_clipping_projection(const View *view, float far_z) {
    mat4s projection = view_projection(view, 1, far_z);
    if (!view->of_mirror)
        return projection;
    vec4s plane = glms_mat4_mulv(view_rotation(view), view->planes[NEAR_PLANE]);
    for (int column = 0; column < 4; column++)
        projection.raw[column][2] =
            projection.raw[column][3] - (1 - far_z) * plane.raw[column] / view_mirror_span(view);
    return projection;
}

vec2s view_angular_extent(const View *view) {
    float scale = view->orthographic ? tanf(glm_rad(30)) / view->half_extent.y : 1;
    return glms_vec2_scale(view->half_extent, scale);
}

bool view_sees_box(const View *view, Box box) {
    vec3s center = box_center(box), half_size = box_half_size(box);
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        vec3s normal = glms_vec3(view->planes[i]);
        float reach = glms_vec3_dot(glms_vec3_abs(normal), half_size);
        if (glms_vec3_dot(normal, center) + view->planes[i].w < -reach)
            return false;
    }
    return true;
}
