#include "effects.hpp"

#include "bloom.hpp"
#include "shading.hpp"

namespace {

// Everything that needs only its own pixel is one pass, with the settings as constants.
const char *const GRADING_SHADER = R"(
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

vec3 tonemap(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float excess = max(peak - 0.55, 0.0), squeeze = excess / (excess + 0.45);
    float level = min(peak, 0.55) + 0.45 * squeeze, white = 0.04 * excess * squeeze;
    return (light + peak * white) * (level * (peak + 0.02) / ((peak + 0.03) * peak * (1.0 + white)));
}

vec3 sepia(vec3 color) {
    return vec3(dot(color, vec3(0.393, 0.769, 0.189)), dot(color, vec3(0.349, 0.686, 0.168)),
                dot(color, vec3(0.272, 0.534, 0.131)));
}

vec3 grade(vec3 color, float contrast, float saturation, float warmth, vec3 dark, vec3 bright) {
    color = (color * (1.0 + warmth * vec3(0.14, -0.02, -0.2)) - 0.5) * contrast + 0.5;
    float grey = dot(color, LUMINANCE), tone = clamp(grey, 0.0, 1.0);
    vec3 tint = mix(dark - dot(dark, LUMINANCE), bright - dot(bright, LUMINANCE), tone);
    return clamp(mix(vec3(grey), color, saturation) + tint * (4.0 * tone * (1.0 - tone)), 0.0, 1.0);
}

vec3 vignette(vec3 color) {
    return color * (1.0 - smoothstep(0.3, 1.7, length((uv - 0.5) * vec2(ASPECT, 1.0))));
}

void main() {
    vec3 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
    ADD_HALO
    MAP_TONES
    light = min(light, 1.0);
    vec3 color = min(12.92 * light, 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055);
    COLOR_EFFECTS
    gl_FragColor = vec4(color, ALPHA);
})";

const char *const COPY_SHADER =
    "void main() { gl_FragColor = texelFetch(source, ivec2(gl_FragCoord.xy), 0); }";

// After Timothy Lottes's FXAA, with the same thresholds and reach as Diorama's. Alpha holds
// brightness. It is drawn over a copy and discards what has no edge, which is faster than
// returning.
const char *const FXAA_SHADER = R"(
const vec2 PIXEL = 1.0 / SCREEN.xy;

#define RISE(x, y) (texelFetchOffset(source, ivec2(gl_FragCoord.xy), 0, ivec2(x, y)).a - own.a)

void main() {
    vec4 own = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec4 sides = vec4(RISE(-1, 0), RISE(1, 0), RISE(0, -1), RISE(0, 1));
    vec2 steeper = max(abs(sides.xz), abs(sides.yw));
    float contrast = max(steeper.x, steeper.y);
    if (contrast < 0.04 + 0.08 * own.a)
        discard;

    vec4 corners = vec4(RISE(-1, -1), RISE(1, -1), RISE(-1, 1), RISE(1, 1));
    vec2 bend_up = abs(corners.xy + corners.zw - 2.0 * sides.xy);
    vec2 bend_right = abs(corners.xz + corners.yw - 2.0 * sides.zw);
    bool lies_flat = 2.0 * abs(sides.z + sides.w) + bend_up.x + bend_up.y >=
                     2.0 * abs(sides.x + sides.y) + bend_right.x + bend_right.y;
    vec2 rises = lies_flat ? sides.zw : sides.xy;
    bool is_forward = abs(rises.y) > abs(rises.x);
    float rise = is_forward ? rises.y : rises.x;
    vec2 along = PIXEL * (lies_flat ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
    vec2 across = (PIXEL - along) * (is_forward ? 1.0 : -1.0);

    // Both ways along the edge, to where its brightness changes.
    vec2 edge = uv + 0.5 * across, ends = vec2(0.0), changes = vec2(0.0), searching = vec2(1.0);
    for (int i = 2; i < 10 && searching != vec2(0.0); i++) {
        ends += searching * float(i / 2);
        changes = vec2(textureLod(source, edge - ends.x * along, 0.0).a,
                       textureLod(source, edge + ends.y * along, 0.0).a) - (own.a + 0.5 * rise);
        searching = step(abs(changes), vec2(0.25 * abs(rise)));
    }
    float shift = 0.5 - (min(ends.x, ends.y) - 0.5) / (ends.x + ends.y - 1.0);
    shift *= step(0.0, (ends.x < ends.y ? changes.x : changes.y) * rise);
    float speck = 0.4 * smoothstep(0.4, 1.0, abs(dot(sides, vec4(0.25))) / contrast);
    gl_FragColor = textureLod(source, uv + across * max(shift, speck), 0.0);
})";

std::string type_of(Json effect) {
    return effect.is_text() ? effect.text() : effect["type"].text();
}

std::string color_effect_call(Json effect) {
    std::string type = type_of(effect);
    if (type == "sepia" || type == "vignette") {
        effect.allow_only({"type"});
        return type + "(color)";
    }
    if (type != "grade" || effect.is_text())
        throw std::runtime_error("unsupported effect " + type);
    effect.allow_only({"type", "contrast", "saturation", "warmth", "shadows", "highlights"});
    return "grade(color, " + glsl(effect["contrast"].number(1)) + ", " +
           glsl(effect["saturation"].number(1)) + ", " + glsl(effect["warmth"].number(0)) + ", " +
           glsl(effect["shadows"].vector()) + ", " + glsl(effect["highlights"].vector()) + ")";
}

} // namespace

osg::ref_ptr<osg::Node> with_effects(const Setup &setup, osg::Node *world) {
    Chain chain;
    osg::Texture2D *light = chain.draw_world(world, setup.scene["background"].color(0));
    osg::Texture2D *halo = nullptr;
    std::string add_halo, map_tones, color_effects;
    for (Json effect : setup.scene["effects"].items()) {
        if (type_of(effect) == "bloom") {
            halo = draw_halo(chain, light, effect);
            add_halo = "light += texture(second_source, uv).rgb;";
        } else if (type_of(effect) == "tonemap") {
            effect.allow_only({"type", "exposure"});
            map_tones = "light = tonemap(light * " + glsl(effect["exposure"].number(1)) + ");";
        } else {
            color_effects += "color = " + color_effect_call(effect) + ";";
        }
    }
    bool smooths = setup.antialiasing() == "fxaa";
    std::string grading = define("ASPECT", float(WIDTH) / HEIGHT) + define("ADD_HALO", add_halo) +
                          define("MAP_TONES", map_tones) + define("COLOR_EFFECTS", color_effects) +
                          define("ALPHA", smooths ? "dot(color, vec3(0.3, 0.55, 0.15))" : "1.0") +
                          GRADING_SHADER;
    if (!smooths) {
        chain.show(grading, {light, halo});
        return chain.root();
    }
    osg::Texture2D *graded = chain.filter(grading, {light, halo}, WIDTH, HEIGHT, GL_RGBA8);
    chain.show(COPY_SHADER, {graded});
    chain.show(define("SCREEN", osg::Vec3(WIDTH, HEIGHT, 0)) + FXAA_SHADER, {graded});
    return chain.root();
}
