#include "view/shadow_views.h"

#include "format/track.h"

// A cascade moves in steps of this share of its side, so that what it holds can be used for long.
enum { STEPS_ACROSS = 16 };
// Of its radius: how far ahead of the eye a cascade's middle is.
static const float LEAD = 0.8f;
static const float SMALLEST_CASCADE_RADIUS = 0.75f; // metres, but for tiny scenes
static const float WIDEST_SINGLE_FACE = 55;         // degrees from a spot's axis

static int border_of(TileShape tile) {
    return (tile.soft ? WIDEST_FILTER_RADIUS : HARD_FILTER_RADIUS) + 4;
}

static View light_view(vec3s forward, vec3s up, int size, const View *camera) {
    return (View){
        .right = glms_vec3_cross(forward, up),
        .up = up,
        .forward = forward,
        .width = size,
        .height = size,
        .of_light = true,
        .allowed_error = camera->allowed_error, // in texels, which the filter blurs
        .reference = camera->reference,
    };
}

static vec3s up_across(vec3s forward) {
    vec3s rough = fabsf(forward.y) < 0.999f ? VEC3(0, 1, 0) : VEC3(0, 0, -1);
    return glms_vec3_cross(glms_vec3_normalize(glms_vec3_cross(forward, rough)), forward);
}

static float levels_between(float large, float small) {
    return logf(large / small) / logf(CASCADE_RATIO);
}

static float smallest_radius(float largest) {
    return smaller(SMALLEST_CASCADE_RADIUS, largest / 10);
}

int cascades_needed(Box casters) {
    if (box_is_empty(casters))
        return 1;
    float radius = glms_vec3_norm(box_half_size(casters));
    return 1 + (int)clamp(levels_between(radius, smallest_radius(radius)), 0, MOST_CASCADES - 1);
}

// Roughly how near the ground is. It must change smoothly as the eye moves.
static float terrain_clearance(Pose *pose, const PlacedTerrain *terrain, dvec3 eye) {
    Transform transform;
    if (!pose_placement(pose, &terrain->placement, &transform))
        return INFINITY;
    vec3s offset = offset_between(transform.origin, eye), size = terrain->size, under;
    for (int axis = 0; axis < 3; axis += 2) {
        vec3s side = glms_vec3_scale(transform.basis.col[axis], size.raw[axis]);
        under.raw[axis] = clamp(glms_vec3_dot(offset, side) / glms_vec3_norm2(side), -0.5f, 0.5f);
    }
    under.y = heightmap_height(terrain->heightmap, under.x, under.z);
    return glms_vec3_distance(offset, glms_mat3_mulv(transform.basis, glms_vec3_mul(under, size)));
}

// Places the spheres, and returns the radius below which one would be of no use.
static float aim_cascades(Cascades *cascades, const View *camera, Pose *pose, const Bvh *bvh) {
    cascades->focus = camera->eye;
    if (camera->orthographic) {
        cascades->focus = pose->viewpoint.target;
        return 0.75f * glms_vec2_norm(camera->half_extent);
    }
    cascades->lead = glms_vec3_scale(camera->forward, LEAD);
    float clearance = bvh_clearance(bvh, camera->eye);
    FOR_EACH (terrain, pose->world->terrains)
        clearance = smaller(clearance, terrain_clearance(pose, terrain, camera->eye));
    return 0.7f * clearance;
}

static float reach_along(Box box, vec3s direction) {
    return glms_vec3_dot(box_half_size(box), glms_vec3_abs(direction));
}

// Moves the eye across the view, by the whole steps that bring it nearest to `wanted`.
static void step_towards(View *view, dvec3 wanted) {
    double step = 2.0 * view->half_extent.x / STEPS_ACROSS;
    dvec3 offset = dvec3_sub(wanted, view->eye);
    const vec3s axes[] = {view->right, view->up};
    for (int i = 0; i < 2; i++) {
        double distance = dvec3_along(offset, axes[i]);
        view->eye =
            dvec3_add(view->eye, dvec3_scale(dvec3_from(axes[i]), round(distance / step) * step));
    }
}

static void place_cascade(Cascades *cascades, int level, View view, TileShape tile, float depth) {
    float radius = cascades->radius / powf(CASCADE_RATIO, (float)level);
    float spare = 2 * (float)border_of(tile) / (float)tile.size + 1.0f / STEPS_ACROSS;
    view.half_extent.x = view.half_extent.y = radius / (1 - spare);
    if (level > 0)
        step_towards(
            &view, dvec3_add(cascades->focus, dvec3_from(glms_vec3_scale(cascades->lead, radius))));
    view_set_depth_range(&view, 0, depth, depth);
    cascades->views[level] = view;
}

Cascades cascades_fit(const CascadeRequest *request, const View *camera, Pose *pose,
                      const Bvh *bvh) {
    Box casters = request->casters;
    Cascades cascades = {.finest = -1};
    float diagonal = glms_vec3_norm(box_half_size(casters));
    if (!(diagonal > 1e-12f && diagonal < 1e12f))
        return cascades;
    View view =
        light_view(request->direction, up_across(request->direction), request->tile.size, camera);
    view.orthographic = true;
    float across = larger(reach_along(casters, view.right), reach_along(casters, view.up));
    cascades.radius = request->turns ? diagonal : larger(across, 0.01f * diagonal);
    float half_depth = reach_along(casters, view.forward) + 0.01f * diagonal;
    view.eye =
        dvec3_add(pose->world->anchor,
                  dvec3_from(glms_vec3_muladds(view.forward, -half_depth, box_center(casters))));

    float least = larger(aim_cascades(&cascades, camera, pose, bvh), smallest_radius(diagonal));
    cascades.last_level =
        clamp(levels_between(cascades.radius, least), 0, (float)request->most_cascades - 0.5f);
    cascades.finest = (int)cascades.last_level;
    // Those that only hold what fog or the far plane hides are left out.
    float visible = camera->planes[FRUSTUM_PLANES - 1].w *
                    (camera->orthographic ? INFINITY : 1 + glms_vec2_norm2(camera->half_extent));
    cascades.coarsest =
        (int)clamp(levels_between(cascades.radius, visible), 0, (float)cascades.finest);
    for (int level = cascades.coarsest; level <= cascades.finest; level++)
        place_cascade(&cascades, level, view, request->tile, 2 * half_depth);
    return cascades;
}

int lamp_face_count(const Light *light) {
    bool narrow = light->type == LIGHT_SPOT && light->angle <= WIDEST_SINGLE_FACE &&
                  !node_track(&light->node, &light->angle);
    return narrow ? 1 : CUBE_FACES;
}

mat3s lamp_axes(const PosedLight *light, int face_count) {
    if (face_count == CUBE_FACES)
        return glms_mat3_identity();
    vec3s up = up_across(light->direction);
    return (mat3s){.col = {light->direction, glms_vec3_cross(up, light->direction), up}};
}

View lamp_face_view(const PosedLight *light, int face, int face_count, TileShape tile,
                    const View *camera) {
    mat3s axes = lamp_axes(light, face_count);
    vec3s forward = glms_vec3_scale(axes.col[face % 3], face < 3 ? 1 : -1);
    View view = light_view(forward, axes.col[(face + 2) % 3], tile.size, camera);
    view.eye = light->position;
    float tangent = face_count == 1 ? larger(tanf(acosf(light->cos_outer)), 1e-3f) : 1;
    view.half_extent.x = view.half_extent.y =
        tangent / (1 - 2 * (float)border_of(tile) / (float)tile.size);
    view_set_depth_range(&view, clamp(1e-3f * light->range, 1e-9f, 0.02f), INFINITY, light->range);
    return view;
}
