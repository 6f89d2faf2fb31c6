#include "view/sighting.h"

int choose_level(const SharedMesh *shared, float error_scale, float allowed_error) {
    int level = 0;
    for (int i = 1; i < shared->mesh->level_count; i++)
        level += shared->noticed_errors[i] * error_scale < allowed_error;
    return level;
}

static float error_scale(const View *view, const Mesh *mesh, const mat3s *basis, float depth) {
    mat3s straying;
    for (int axis = 0; axis < 3; axis++)
        straying.col[axis] = glms_vec3_scale(basis->col[axis], mesh->error_axes.raw[axis]);
    return view_pixels_per_metre(view, depth) * basis_stretch(&straying);
}

bool sight_mesh(const View *view, const Screen *screen, const Mesh *mesh,
                const Transform *transform, Sighting *sighting) {
    const mat3s *basis = &transform->basis;
    sighting->center = glms_vec3_add(offset_between(view->eye, transform->origin),
                                     glms_mat3_mulv(*basis, box_center(mesh->bounds)));
    sighting->radius = mesh->radius * basis_stretch(basis);
    sighting->error_scale = INFINITY;
    if (view->reference)
        return true;
    if (!view_sees_sphere(view, sighting->center, sighting->radius * 1.0001f))
        return false;

    vec3s half_size = box_half_size(mesh->bounds);
    mat3s half_axes;
    float depth_reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        half_axes.col[axis] = glms_vec3_scale(basis->col[axis], half_size.raw[axis]);
        depth_reach += fabsf(glms_vec3_dot(half_axes.col[axis], view->forward));
    }
    sighting->footprint = screen_footprint(screen, sighting->center, &half_axes);
    if (mesh->figure.kind == FIGURE_LINES) { // they are wider than their points
        float margin = 1 + mesh->figure.width * (float)view->height / (2 * FIGURE_ROWS);
        Footprint *print = &sighting->footprint;
        *print = (Footprint){print->left - margin, print->bottom - margin, print->right + margin,
                             print->top + margin, print->nearness};
    }
    if (!footprint_holds_sample(screen, &sighting->footprint))
        return false;
    float depth = glms_vec3_dot(sighting->center, view->forward);
    if (mesh->level_count > 1)
        sighting->error_scale =
            error_scale(view, mesh, basis, depth - smaller(depth_reach, sighting->radius));
    return true;
}

int sighting_direction(const Sighting *sighting, const View *view, const Mesh *mesh,
                       const mat3s *basis) {
    // An orthographic camera is as good as one very far behind where it stands.
    vec3s towards_eye = view->orthographic
                            ? glms_vec3_scale(view->forward, -1e3f * sighting->radius)
                            : glms_vec3_negate(sighting->center);
    // Cramer's rule takes it into the mesh's frame.
    vec3s x = basis->col[0], y = basis->col[1], z = basis->col[2], yz = glms_vec3_cross(y, z);
    float volume = glms_vec3_dot(x, yz);
    if (volume == 0)
        return ANY_DIRECTION;
    vec3s eye =
        VEC3(glms_vec3_dot(towards_eye, yz), glms_vec3_dot(towards_eye, glms_vec3_cross(z, x)),
             glms_vec3_dot(towards_eye, glms_vec3_cross(x, y)));
    return facing_direction(mesh, glms_vec3_scale(eye, 1 / volume));
}

bool sighting_suits_outline(const Sighting *sighting, const View *view, const mat3s *basis) {
    // An outline has one depth for each pixel, so multisampling does not smooth where it meets
    // other things.
    float most_pixels_across = view->multisampled ? 20 : 48;
    float depth = glms_vec3_dot(sighting->center, view->forward);
    if (!view->allows_outlines || sighting->error_scale > most_pixels_across ||
        depth - sighting->radius < view->near || depth + sighting->radius > view->far ||
        (!view->orthographic && depth < 20 * sighting->radius))
        return false;
    // Only a sphere fills the volume that its greatest stretch allows.
    float stretch = basis_stretch(basis);
    return fabsf(glms_mat3_det(*basis)) > 0.998f * stretch * stretch * stretch;
}
