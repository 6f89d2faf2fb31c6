#include "view/terrain_tolerance.h"

#include "asset/image.h"
#include "base/color.h"
#include "view/material_state.h"

// In units of the view's allowed error. That is a typical error, whereas a split is judged by the
// worst one beneath it, which is several times larger.
static const float LOOSEST = 3.6f, TIGHTEST = 0.85f;
// At the loosest tolerance, each cause adds this much to the mean squared difference from the full
// terrain, in levels of 255, in a picture 720 pixels high shrunk four times. They were fitted to
// the worst of many real and generated terrains. 42 dB allows a difference of 4.1.
static const float PER_SHADING_CONTRAST = 0.4f, SHADING_CONTRAST_POWER = 1.8f;
static const float PER_SQUARED_SKYLINE_CONTRAST = 2e-4f;
static const float FOR_A_PATTERN = 7, ALLOWED_DIFFERENCE = 3.2f;
// What a fine black and white pattern allows. The difference grows with contrast times tolerance.
static const float FOR_FULL_CONTRAST = 0.3f;
// The difference grows as this power of the tolerance.
static const float GROWTH = 1.45f;
// Shading stops getting sharper once a cell is fewer pixels high than this.
static const float SHARPEST_CELL_PIXELS = 1.5f;

static float square(float value) {
    return value * value;
}

void terrain_cover_add(TerrainCover *cover, const TerrainSight *sight, const ChunkSummary *chunk,
                       vec3s center, const View *view) {
    float cell = sight->detail.cell_size, rise = glms_vec3_norm(sight->axes.col[1]);
    float side = cell * (float)sight->placed->heightmap->tree.chunk_size, in_view = 1;
    for (int i = 0; i < 4; i++) {
        float inset = glms_vec3_dot(glms_vec3(view->planes[i]), center) + view->planes[i].w;
        in_view *= clamp(0.5f + inset / side, 0, 1);
    }
    if (!(in_view > 0 && rise > 0))
        return;
    float distance = larger(glms_vec3_norm(center), side / 2);
    vec3s ray = view->orthographic ? view->forward : glms_vec3_divs(center, distance);
    float steepness = fabsf(glms_vec3_dot(ray, sight->axes.col[1])) / rise;
    float slope = (float)(chunk->highest - chunk->lowest) * rise / side;
    float facing = smaller(steepness + 0.8f * slope, 1);
    float pixels = view_pixels_per_metre(view, 0.85f * distance);
    float share =
        in_view * facing * square(side * pixels) / (float)view->width / (float)view->height;
    float roughness = square(chunk->roughness * rise / cell);
    float sharpness = 1 / (1 + square(cell * pixels * facing / SHARPEST_CELL_PIXELS));
    cover->covered += share;
    // Hills seen at a graze hide each other, and an error in height cannot be seen from above.
    float showing = (steepness + 0.03f) / (steepness + 0.03f + slope / 2) * (1 - square(steepness));
    cover->busy += share * roughness / (1 + 4 * roughness) * sharpness * showing;
}

GroundLight ground_light(Pose *pose, const View *view) {
    Surroundings surroundings = pose_surroundings(pose);
    GroundLight total = {.level = glms_vec3_max(surroundings.ambient),
                         .backdrop = pose->world->scene->sky ? VEC3(NAN, NAN, NAN)
                                                             : surroundings.background};
    vec2s ahead = glms_vec2_normalize(VEC2(view->forward.x, view->forward.z));
    bool has_lamps = false;
    for (size_t i = 0; i < pose->world->lights.count; i++) {
        PosedLight light;
        if (light_type(pose->world, i) != LIGHT_DIRECTIONAL) {
            has_lamps = true;
        } else if (pose_light(pose, i, &light)) {
            float radiance = glms_vec3_max(light.radiance);
            vec2s slant = VEC2(light.direction.x, light.direction.z);
            total.level += radiance * larger(-light.direction.y, 0);
            // Light along the view draws level streaks, which an error in height shifts the most.
            total.sway += radiance * sqrtf(0.6f * glms_vec2_norm2(slant) +
                                           0.8f * square(glms_vec2_dot(slant, ahead)));
        }
    }
    if (has_lamps) // they light a small part of a landscape, at a slant
        total.level = larger(total.level, 0.2f), total.sway = larger(total.sway, 0.2f);
    return total;
}

// Between the ground and what is seen over its skyline, in levels of 255.
static float skyline_contrast(vec3s color, GroundLight light) {
    if (isnan(light.backdrop.x))
        return 100;
    float squares = 0;
    for (int i = 0; i < 3; i++)
        squares += square(linear_to_srgb(smaller(color.raw[i] * light.level, 1)) -
                          linear_to_srgb(light.backdrop.raw[i]));
    return 255 * sqrtf(squares / 3);
}

// How much the shading varies within a few pixels, in levels of 255, over the whole picture.
static float shading_contrast(TerrainCover cover, float reflectance, GroundLight light) {
    float brightness = larger(reflectance * (light.level + 0.02f * light.sway), 1e-3f);
    float srgb_slope = 255 * 0.44f * powf(brightness, -0.58f);
    return srgb_slope * reflectance * light.sway * sqrtf(cover.busy / larger(cover.covered, 1));
}

// From 0 to 1, on encoded values.
static float color_contrast(vec3s a, vec3s b) {
    float most = 0;
    for (int i = 0; i < 3; i++)
        most = larger(most, fabsf(linear_to_srgb(a.raw[i]) - linear_to_srgb(b.raw[i])));
    return most;
}

static float texture_contrast(const Texture *texture) {
    if (!texture)
        return 0;
    if (texture->type == TEXTURE_FILE)
        return texture->image ? texture->image->contrast : 1;
    vec3s first = texture->type == TEXTURE_BRICKS ? texture->mortar : texture->colors.items[0];
    float most = 0;
    FOR_EACH (color, texture->colors)
        most = larger(most, color_contrast(first, *color));
    bool is_ramp = texture->type == TEXTURE_NOISE || texture->type == TEXTURE_WOOD;
    return is_ramp ? most / 3 : most; // the ends of a ramp are seldom reached
}

static float pattern_contrast(const Material *now, vec3s color) {
    float most = larger(texture_contrast(now->texture), texture_contrast(now->emissive_map));
    FOR_EACH (layer, now->layers) {
        // Slopes change from sample to sample; heights and masks make far fewer edges.
        float edge = color_contrast(color, layer->color) * (is_given(layer->slope.min) ? 1 : 0.5f);
        most = larger(most, layer->opacity * larger(edge, texture_contrast(layer->texture)));
    }
    return most;
}

float terrain_tolerance(TerrainCover cover, const Material *now, GroundLight light,
                        const View *view) {
    if (view->of_light) // any looser, and the ground would shade itself
        return view->allowed_error * LOOSEST / 2;
    vec3s color = glms_vec3(material_color(now, false));
    float difference = PER_SQUARED_SKYLINE_CONTRAST * square(skyline_contrast(color, light)) * 720 /
                       (float)view->height;
    // Highlights move much faster than diffuse light.
    float reflectance = glms_vec3_max(color) + 4 * glms_vec3_max(now->specular);
    if (material_is_lit(now))
        difference += PER_SHADING_CONTRAST *
                      powf(shading_contrast(cover, reflectance, light), SHADING_CONTRAST_POWER);
    if (material_texture_count(now) > 0 || now->layers.count > 0 || now->custom.shader)
        difference += FOR_A_PATTERN;
    float tolerance = LOOSEST * powf(ALLOWED_DIFFERENCE / difference, 1 / GROWTH);
    float for_pattern = FOR_FULL_CONTRAST / larger(pattern_contrast(now, color), 1e-3f);
    return view->allowed_error * smaller(clamp(tolerance, TIGHTEST, LOOSEST), for_pattern);
}
