#include "render/terrain_normals.h"

#include "asset/heightmap_normals.h"
#include "gpu/objects.h"
#include "view/shadow_baking.h"

// Terrain is mostly seen at a slant, where the usual choice of mipmap would blur it.
static const float NORMAL_MAP_BIAS = -1.5f;

// The slopes at which a terrain's normals are stored: its own, or steeper ones if it is so gentle
// that most of the eight bits would go unused.
static vec2s stored_steepness(const PlacedTerrain *placed) {
    const Heightmap *map = placed->heightmap;
    vec3s size;
    for (int axis = 0; axis < 3; axis++)
        size.raw[axis] = fabsf(placed->size.raw[axis]) *
                         glms_vec3_norm(placed->placement.transform.basis.col[axis]);
    vec2s cell = VEC2(size.x / (float)(map->width - 1), size.z / (float)(map->depth - 1)),
          steepness;
    for (int axis = 0; axis < 2; axis++)
        steepness.raw[axis] = clamp(size.y / FULL_HEIGHT / cell.raw[axis],
                                    0.5f / (float)MAX(map->tree.steepest_step[axis], 1), 1);
    return steepness;
}

// Baked light goes in the texels' other two channels, where it costs no further fetch.
static void upload_level(int level, NormalGrid normals, NormalGrid light) {
    size_t count = (size_t)normals.width * normals.depth;
    PackedNormal *pairs = light.normals ? NEW(PackedNormal, 2 * count) : NULL;
    for (size_t i = 0; pairs && i < count; i++)
        pairs[2 * i] = normals.normals[i], pairs[2 * i + 1] = light.normals[i];
    glTexImage2D(GL_TEXTURE_2D, level, pairs ? GL_RGBA8 : GL_RG8, normals.width, normals.depth, 0,
                 pairs ? GL_RGBA : GL_RG, GL_UNSIGNED_BYTE, pairs ? pairs : normals.normals);
    free(pairs);
}

static void halve(NormalGrid *grid, Workers *workers) {
    bool goes_on = MAX(grid->width, grid->depth) > 1;
    NormalGrid next = goes_on ? normal_grid_halved(*grid, workers) : (NormalGrid){0};
    free(grid->normals);
    *grid = next;
}

// A map too large for the driver starts at a smaller level. `baking` may be NULL.
static GLuint create_normal_map(const Frame *frame, const Heightmap *map, vec2s steepness,
                                const BakeRequest *baking) {
    GLuint texture = gpu_new_texture(SLOT_TERRAIN, GL_TEXTURE_2D, GL_LINEAR, map->name);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, NORMAL_MAP_BIAS);
    glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(PackedNormal));
    NormalGrid grid = heightmap_normals(map, steepness, frame->workers);
    NormalGrid light = {0}; // two bytes a sample as well, and averaged the same way
    if (baking)
        light = (NormalGrid){map->width, map->depth,
                             (PackedNormal *)heightmap_bake(map, baking, frame->workers)};
    for (int level = 0; grid.normals;) {
        if (MAX(grid.width, grid.depth) <= frame->gpu->largest_texture)
            upload_level(level++, grid, light);
        halve(&grid, frame->workers);
        halve(&light, frame->workers);
    }
    free(light.normals);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return texture;
}

// Mipmaps cost more than they save until a pixel spans a few samples from across the terrain.
// Averaged normals are more level than the ground, so they would move a layer that goes by slope.
static bool averages_normals(const View *view, const PlacedTerrain *placed) {
    FOR_EACH (layer, placed->material->layers)
        if (is_given(layer->slope.min))
            return false;
    float samples = (float)MAX(placed->heightmap->width, placed->heightmap->depth);
    return view->allowed_error > 0 && samples > (float)view->height;
}

void terrain_normals_bind(const Frame *frame, const PlacedTerrain *placed) {
    struct {
        uint64_t heightmap;
        vec2s steepness;
        BakeRequest baking;
        int baked;
    } key = {placed->heightmap->identity, stored_steepness(placed), .baked = placed->baked};
    if (placed->baked)
        key.baking = terrain_baking(frame->world, placed).request;
    GLuint *texture = lease_find(frame->lease, KEPT_TERRAIN_MAP, &key, sizeof key)->textures;
    if (!*texture)
        *texture = create_normal_map(frame, placed->heightmap, key.steepness,
                                     key.baked ? &key.baking : NULL);
    gpu_bind_texture(SLOT_TERRAIN, GL_TEXTURE_2D, *texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    averages_normals(&frame->view, placed) ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
}

// The cofactors of the grid's axes, with Y of unit length.
mat3s terrain_normal_axes(const TerrainSight *sight) {
    const vec3s *axes = sight->axes.col;
    vec2s steepness = stored_steepness(sight->placed);
    float width = glms_vec3_norm(axes[0]), depth = glms_vec3_norm(axes[2]);
    vec3s east = glms_vec3_divs(axes[0], sight->mirrored ? -width : width);
    vec3s south = glms_vec3_divs(axes[2], depth);
    float along_x = (sight->mirrored ? -width : width) * steepness.x;
    return (mat3s){.col = {glms_vec3_divs(glms_vec3_cross(axes[1], south), along_x),
                           glms_vec3_cross(south, east),
                           glms_vec3_divs(glms_vec3_cross(east, axes[1]), depth * steepness.y)}};
}
