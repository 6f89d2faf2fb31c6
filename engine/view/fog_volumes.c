#include "view/fog_volumes.h"

#include "format/track.h"

// The view's near and far planes are fitted to surfaces, so they say nothing about fog.
// The rays of a mirror also pass through what is between it and the real eye.
static bool is_in_view(const View *view, Box box) {
    View open = *view;
    open.planes[NEAR_PLANE] = open.planes[FRUSTUM_PLANES - 1] = glms_vec4(view->forward, 0);
    if (view_sees_box(&open, box))
        return true;
    float twice_mirror = -2 * view->planes[NEAR_PLANE].w * view->planes[NEAR_PLANE].y;
    Box image = {VEC3(box.min.x, twice_mirror - box.max.y, box.min.z),
                 VEC3(box.max.x, twice_mirror - box.min.y, box.max.z)};
    return view->of_mirror && view_sees_box(&open, image);
}

// Roughly the share of the picture that it covers, times its opacity.
static float prominence(const View *view, Box box, float density) {
    float radius = glms_vec3_norm(box_half_size(box));
    float distance = view->orthographic ? view->half_extent.y : glms_vec3_norm(box_center(box));
    float size = radius / (distance + radius);
    return size * size * -expm1f(-density * radius);
}

// Returns its prominence, which is 0 if it does not show.
static float see(Pose *pose, const View *view, const PlacedFogVolume *placed, SeenFogVolume *seen) {
    const float thinnest = 1e-6f;
    Transform frame;
    if (!pose_placement(pose, &placed->placement, &frame))
        return 0;
    FogVolume now = *placed->volume;
    node_animate(&now.node, pose_clock(pose, &placed->placement));
    vec3s half_size = fog_volume_half_size(&now);
    Box box = box_transformed(box_around(VEC3(0, 0, 0), half_size), &frame, view->eye);
    if (!is_in_view(view, box))
        return 0;

    // Inverted while its axes are of unit length, which keeps the determinant within a float.
    vec3s lengths;
    for (int i = 0; i < 3; i++) {
        lengths.raw[i] = glms_vec3_norm(frame.basis.col[i]) * half_size.raw[i];
        frame.basis.col[i] = glms_vec3_normalize(frame.basis.col[i]);
    }
    if (glms_vec3_min(lengths) < thinnest || fabsf(glms_mat3_det(frame.basis)) < thinnest)
        return 0;
    mat3s rows = glms_mat3_transpose(glms_mat3_inv(frame.basis));
    vec3s eye = offset_between(frame.origin, view->eye);
    *seen = (SeenFogVolume){.color = now.color,
                            .density = now.density,
                            .hardness = 1 / clamp(now.softness, thinnest, 1),
                            .is_sphere = now.shape == FOG_SPHERE};
    for (int i = 0; i < 3; i++) {
        vec3s row = glms_vec3_divs(rows.col[i], lengths.raw[i]);
        seen->to_unit[i] = glms_vec4(row, glms_vec3_dot(row, eye));
    }
    return prominence(view, box, now.density);
}

size_t fog_volumes_in_view(Pose *pose, const View *view, vec3s default_color, SeenFogVolume *seen) {
    float prominences[MOST_FOG_VOLUMES] = {0};
    size_t count = 0;
    FOR_EACH (placed, pose->world->fog_volumes) {
        SeenFogVolume volume;
        float shown = see(pose, view, placed, &volume);
        size_t least = 0;
        for (size_t i = 1; i < MOST_FOG_VOLUMES; i++)
            least = prominences[i] < prominences[least] ? i : least;
        if (pose->world->fog_volumes.count <= FEW_FOG_VOLUMES)
            least = (size_t)(placed - pose->world->fog_volumes.items);
        if (!(shown > prominences[least]))
            continue;
        volume.color =
            is_given(volume.color.x) ? glms_vec3_maxv(volume.color, VEC3(0, 0, 0)) : default_color;
        seen[least] = volume;
        if (prominences[0] == 0 && least > 0)
            seen[0].color = volume.color; // where shaders look if all have one colour
        prominences[least] = shown;
        count = MAX(count, least + 1);
    }
    return count;
}
