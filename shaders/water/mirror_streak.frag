// Waves too small to see draw a reflection out towards the eye.
#include "water/mirror.glsl"
#include "water/pixel_ray.glsl"

uniform vec4 surface; // the water's plane
uniform float slope, wavelength;

noperspective in vec2 uv;
out vec4 pixel;

void main() {
    const int reach = 3;
    vec3 step = pixel_ray().step;
    float rise = max(dot(surface.xyz, step), 1e-4);
    float footprint = level_footprint(-surface.w / rise, rise);
    float unseen = slope * clamp(0.9 + 0.15 * log2(max(footprint / wavelength, 1e-6)), 0.15, 1.0);

    vec4 middle = mirror_at(uv);
    vec2 upright = vec2(frame.camera_axes[0].y, frame.camera_axes[1].y);
    vec2 arm = upright * (0.5 * min(unseen, 0.5 * rise) * middle.a / reach) / angular_extent;
    vec4 sum = middle;
    float total = 1.0;
    for (int i = 1; i <= reach; i++) {
        float weight = 1.0 - float(i) / float(reach + 1);
        sum += weight * (mirror_at(uv + float(i) * arm) + mirror_at(uv - float(i) * arm));
        total += 2.0 * weight;
    }
    pixel = sum / total;
}
