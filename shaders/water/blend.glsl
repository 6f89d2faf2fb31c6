// Water blends with two colours, so that it can tint what is behind it without reading it.

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 kept;

void blend(vec3 light, vec3 share_kept) {
    kept = vec4(share_kept, (share_kept.r + share_kept.g + share_kept.b) / 3.0);
    added = vec4(light, 1.0 - kept.a);
}
