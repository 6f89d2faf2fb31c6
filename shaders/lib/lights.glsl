#include "lib/shading.glsl"

struct Sun {
    vec3 towards;
    vec3 radiance;
};

layout(std140) uniform Lights {
    Sun suns[4];
};

// What all the lights together send from a surface to the eye.
vec3 direct_light(Surface s) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SUN_COUNT; i++)
        sum += suns[i].radiance * reflected_share(s, suns[i].towards);
    return sum;
}
