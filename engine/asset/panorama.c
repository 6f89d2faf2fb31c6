#include "asset/panorama.h"

typedef struct {
    const Raster *panorama;
    Skybox *skybox;
    TexelCodec codec;
} Projection;

int panorama_face_size(const Raster *panorama) {
    // A face's texels are widest at its middle. A small panorama is seen magnified, where finer
    // faces hide that it is filtered twice.
    int size = MAX((int)(panorama->width / GLM_PI), MIN(panorama->width / 2, 768));
    return (size + 31) / 32 * 32;
}

static inline float4 along_row(const Projection *projection, int row, int left, int right,
                               float share) {
    const Raster *panorama = projection->panorama;
    const uint32_t *texels = (const uint32_t *)panorama->pixels + (size_t)row * panorama->width;
    float4 first = texel_unpack(&projection->codec, texels[left]);
    return first + (texel_unpack(&projection->codec, texels[right]) - first) * share;
}

// `across` and `down` are shares of the panorama's size; it wraps around from side to side.
static inline uint32_t sample(const Projection *projection, float across, float down) {
    int width = projection->panorama->width, height = projection->panorama->height;
    float x = across * width - 0.5f, y = clamp(down * height - 0.5f, 0, height - 1);
    x = x < 0 ? x + width : x;
    int left = MIN((int)x, width - 1), right = left + 1 < width ? left + 1 : 0, row = (int)y;
    float4 upper = along_row(projection, row, left, right, x - left);
    float4 lower = along_row(projection, MIN(row + 1, height - 1), left, right, x - left);
    return texel_pack(&projection->codec, upper + (lower - upper) * (y - row));
}

static float turns(float opposite, float adjacent) {
    return atanf(opposite / adjacent) * (0.5f / GLM_PIf);
}

// The angles found for one texel of a face's lower right quarter serve 24 texels, by symmetry.
static void project_rows(void *context, size_t index, size_t worker) {
    (void)worker;
    const Projection *projection = context;
    uint32_t *const *faces = projection->skybox->faces;
    size_t size = projection->skybox->size, half = size / 2;
    float v = (index + 0.5f) / half;
    for (size_t column = 0; column < half; column++) {
        float u = (column + 0.5f) / half;
        float side_bearing = turns(u, 1), side_dip = 2 * turns(v, sqrtf(1 + u * u));
        float polar_bearing = turns(u, v), from_pole = 2 * turns(sqrtf(u * u + v * v), 1);
        for (int quarter = 0; quarter < 4; quarter++) {
            bool right = quarter & 1, lower = quarter & 2;
            size_t at = (lower ? half + index : half - 1 - index) * size +
                        (right ? half + column : half - 1 - column);
            float sign = right ? 1 : -1, across = sign * side_bearing;
            float down = lower ? 0.5f + side_dip : 0.5f - side_dip;
            faces[FACE_LEFT][at] = sample(projection, 0.25f + across, down);
            faces[FACE_FRONT][at] = sample(projection, 0.5f + across, down);
            faces[FACE_RIGHT][at] = sample(projection, 0.75f + across, down);
            faces[FACE_BACK][at] = sample(projection, right ? across : 1 + across, down);
            float ahead = 0.5f + sign * polar_bearing,
                  behind = 0.5f + sign * (0.5f - polar_bearing);
            faces[FACE_TOP][at] = sample(projection, lower ? ahead : behind, from_pole);
            faces[FACE_BOTTOM][at] = sample(projection, lower ? behind : ahead, 1 - from_pole);
        }
    }
}

void panorama_project(const Raster *panorama, Skybox *skybox, Workers *workers) {
    Projection projection = {.panorama = panorama, .skybox = skybox};
    texel_codec_init(&projection.codec, skybox->encoding);
    workers_run(workers, skybox->size / 2, project_rows, &projection);
}
