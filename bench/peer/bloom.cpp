#include "bloom.hpp"

#include "shading.hpp"

#include <array>

namespace {

// Each level's share of the bright light, for Diorama's default strength and radius.
constexpr std::array LEVEL_SHARES = {0.0529f, 0.0782f, 0.0724f, 0.0603f, 0.0460f, 0.0308f, 0.0094f};

const char *const FOUR_TAPS = R"(
#define FOUR_TAPS(tap, level, middle, arm) 0.25 * ( \
    tap(level, middle + arm) + tap(level, middle + vec2(-arm.y, arm.x)) + \
    tap(level, middle - arm) + tap(level, middle - vec2(-arm.y, arm.x)))

// `place` is in texels.
vec3 bilinear(sampler2D level, vec2 place) {
    return texture(level, place / vec2(textureSize(level, 0))).rgb;
}
)";

const char *const GATHER = R"(
vec3 bright(sampler2D level, vec2 place) {
    vec3 light = bilinear(level, place);
    return light * smoothstep(THRESHOLD, 3.0 * THRESHOLD, max(light.r, max(light.g, light.b)));
}

void main() {
    gl_FragColor = vec4(FOUR_TAPS(bright, source, gl_FragCoord.xy * 4.0, vec2(1.0)), 1.0);
})";

const char *const SHRINK = R"(
void main() {
    gl_FragColor = vec4(FOUR_TAPS(bilinear, source, gl_FragCoord.xy * 2.0, vec2(0.75)), 1.0);
})";

const char *const GROW = R"(
uniform vec2 shares;

void main() {
    vec3 own = FOUR_TAPS(bilinear, source, gl_FragCoord.xy, vec2(0.7, 0.3));
    vec3 wider = FOUR_TAPS(bilinear, second_source, gl_FragCoord.xy * 0.5, vec2(0.65, 0.35));
    gl_FragColor = vec4(own * shares.x + wider * shares.y, 1.0);
})";

} // namespace

osg::Texture2D *draw_halo(Chain &chain, osg::Texture2D *light, Json bloom) {
    bloom.allow_only({"type", "threshold"});
    std::string taps = FOUR_TAPS;
    std::string gather = define("THRESHOLD", bloom["threshold"].number(0.6f)) + taps + GATHER;
    std::vector levels = {chain.filter(gather, {light}, WIDTH / 4, HEIGHT / 4)};
    while (levels.size() < LEVEL_SHARES.size()) {
        osg::Texture2D *larger = levels.back();
        levels.push_back(chain.filter(taps + SHRINK, {larger}, (larger->getTextureWidth() + 1) / 2,
                                      (larger->getTextureHeight() + 1) / 2));
    }
    osg::Texture2D *halo = levels.back();
    for (size_t i = levels.size(); i-- > 0;) {
        osg::Vec2 shares(LEVEL_SHARES[i], halo == levels[i] ? 0 : 1);
        halo = chain.filter(taps + GROW, {levels[i], halo}, levels[i]->getTextureWidth(),
                            levels[i]->getTextureHeight());
        chain.last_state().addUniform(new osg::Uniform("shares", shares));
    }
    return halo;
}
