// How a surface looks. All colours in a scene are held in linear light.
#pragma once

#include "base/array.h"
#include "base/file.h"
#include "format/node.h"
#include "scene/user_shader.h"

enum { MOST_LAYERS = 8, MOST_FRAMES = 4096, MOST_PATTERN_COLORS = 8 };
// OpenGL 3.3 promises a shader 16 samplers, and the sky, the lights and the terrain need some.
enum { MOST_MATERIAL_TEXTURES = 11 };

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;
typedef enum { FILTER_TRILINEAR, FILTER_LINEAR, FILTER_NEAREST } Filter;

typedef enum {
    TEXTURE_FILE,
    TEXTURE_CHECKER,
    TEXTURE_NOISE,
    TEXTURE_BRICKS,
    TEXTURE_WOOD,
} TextureType;

typedef enum { NOISE_PLAIN, NOISE_TURBULENT, NOISE_RIDGED } NoiseStyle;

// Where a model's map lies, if not where its main texture does.
typedef struct {
    bool uses_second_uvs;
    mat3s transform;
} MapPlacement;

typedef struct Texture {
    Node node;
    TextureType type;
    FileName file;
    LIST(FileName) frames;
    Reference camera;
    int size[2]; // of the camera's picture
    double fps;
    float frame;
    Wrap wrap[2]; // across and up
    Filter filter;
    bool of_uniform; // no key: a user's shader reads it, and wants the bottom row first
    const MapPlacement *placement; // no key; mostly NULL

    LIST(vec3s) colors; // these are for generated textures
    vec2s count;
    int resolution, octaves;
    double seed;
    NoiseStyle style;
    bool per_channel;
    float gain, speed, gap;
    vec3s mortar;

    // Filled in when the world is built. Of several frames, `image` is one with alpha if any has
    // it.
    const struct Image *image, **frame_images;
    uint32_t feed; // with a `camera`, its index in the world's feeds
} Texture;

// A colour or texture laid over a material, weighted by the product of the conditions it has.
typedef struct {
    Node node;
    vec3s color; // white if not given beside a texture
    Texture *texture;
    vec2s uv_scale;
    float opacity;
    Texture *mask;
    Range height;   // metres in the world; may be not given
    Range slope;    // degrees from level; may be not given
    float softness; // how far it fades beyond each end of a range, as a share of the range
} Layer;

typedef enum {
    SHADING_PHONG,
    SHADING_BLINN,
    SHADING_GOURAUD,
    SHADING_FLAT,
    SHADING_TOON,
    SHADING_PBR,
    SHADING_UNLIT,
    SHADING_GLOW,
} Shading;

typedef enum { PROFILE_CENTER, PROFILE_EDGE, PROFILE_BOTH } GlowProfile;
typedef enum { BLEND_ALPHA, BLEND_ADD } Blend;

typedef struct {
    Node node;
    Shading shading;
    vec3s color; // may be not given: then white with a texture or vertex colours, else light grey
    vec3s specular;
    float shininess;
    float metallic, roughness; // pbr
    int bands;                 // toon
    GlowProfile profile;       // glow
    float softness;            // glow
    vec3s emissive;
    float emissive_intensity;
    float opacity;
    Blend blend;
    float cutoff;       // may be not given
    bool ignores_alpha; // no key: glTF's opaque materials have alpha that does not count
    Texture *texture;
    Texture *normal_map, *bump_map, *specular_map, *emissive_map;
    Texture *metallic_map, *roughness_map, *occlusion_map;
    float normal_scale, bump_scale, occlusion_strength;
    vec2s uv_scale, uv_offset;
    bool triplanar;
    LIST(Layer) layers;
    float reflect;
    bool two_sided;
    bool wireframe;
    bool casts_shadows;
    ShaderUse custom;
} Material;

typedef struct {
    const Texture *items[8];
    size_t count;
} MapList;

// Those of its `texture` and its maps that it has.
MapList material_maps(const Material *material);
// Its maps, its layers' textures and masks, and its shader's samplers.
int material_texture_count(const Material *material);

// A bit for each of the world's feeds.
typedef uint32_t FeedSet;

// `texture` may be NULL.
FeedSet texture_feeds(const Texture *texture);
FeedSet shader_feeds(const ShaderUse *use);
FeedSet material_feeds(const Material *material);

// What `{}` reads as.
Material material_default(void);
