#include "view/screen.h"

// Rasterisers move vertices to a grid, which OpenGL lets be as coarse as a sixteenth of a pixel.
#define SNAPPING_MARGIN 0.04f

Screen screen_of(const View *view) {
    View endless = *view;
    endless.far = view->orthographic ? view->far : INFINITY;
    mat4s to_clip = glms_mat4_mul(view_projection(&endless, 1, 0), view_rotation(view));
    Screen screen = {
        .width = (float)view->width,
        .height = (float)view->height,
        // The four samples of a pixel lie on different rows and columns of a 4 by 4 grid.
        .samples_per_pixel = view->multisampled ? 4 : 1,
    };
    for (int i = 0; i < 4; i++) {
        vec4s clip = to_clip.col[i];
        screen.columns[i] = (float4){(clip.x + clip.w) * screen.width / 2,
                                     (clip.y + clip.w) * screen.height / 2, clip.z, clip.w};
    }
    return screen;
}

Footprint screen_footprint(const Screen *screen, vec3s center, const mat3s *half_axes) {
    float4 middle = screen_point(screen, center), x = screen_direction(screen, half_axes->col[0]),
           y = screen_direction(screen, half_axes->col[1]),
           z = screen_direction(screen, half_axes->col[2]);
    float4 reach = float4_abs(x) + float4_abs(y) + float4_abs(z);
    if (!(middle[3] - reach[3] > middle[2] + reach[2]))
        return (Footprint){0, 0, screen->width, screen->height, INFINITY};

    const float4 edges[] = {middle - x - y, middle - x + y, middle + x - y, middle + x + y};
    float4 lowest = float4_splat(INFINITY), highest = -lowest;
    for (int i = 0; i < 4; i++) {
        float4 one = edges[i] - z, other = edges[i] + z;
        one /= one[3];
        other /= other[3];
        lowest = float4_min(lowest, float4_min(one, other));
        highest = float4_max(highest, float4_max(one, other));
    }
    return (Footprint){larger(lowest[0] - SNAPPING_MARGIN, 0),
                       larger(lowest[1] - SNAPPING_MARGIN, 0),
                       smaller(highest[0] + SNAPPING_MARGIN, screen->width),
                       smaller(highest[1] + SNAPPING_MARGIN, screen->height), highest[2]};
}

Footprint screen_box_footprint(const Screen *screen, Box box) {
    vec3s half = box_half_size(box);
    mat3s half_axes = {.m00 = half.x, .m11 = half.y, .m22 = half.z};
    return screen_footprint(screen, box_center(box), &half_axes);
}

bool footprint_holds_sample(const Screen *screen, const Footprint *footprint) {
    if (!(footprint->left < footprint->right && footprint->bottom < footprint->top))
        return false;
    float4 sides = {footprint->left, footprint->bottom, footprint->right, footprint->top};
    int4 samples_before = __builtin_convertvector(sides * screen->samples_per_pixel + 0.5f, int4);
    return samples_before[0] < samples_before[2] && samples_before[1] < samples_before[3];
}
