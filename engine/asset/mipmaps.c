#include "asset/mipmaps.h"

#include "base/memory.h"

enum { ROWS_PER_JOB = 32 };

typedef struct {
    TexelCodec codec;
    bool alpha_is_coverage;
    MipLevel from, to;
} Reduction;

// The texels of a line that one texel of the half-size line covers, and by how much.
typedef struct {
    int count;
    float weights[3];
} Footprint;

static size_t texel_count(MipLevel level) {
    return (size_t)level.width * level.height;
}

static uint8_t *alpha_of(uint32_t *texel) {
    return (uint8_t *)texel + 3;
}

static inline Footprint footprint(int index, int size) {
    if (size == 1)
        return (Footprint){1, {1}};
    if (size % 2 == 0)
        return (Footprint){2, {0.5f, 0.5f}};
    int half = size / 2;
    float share = 1.0f / size;
    return (Footprint){3, {(half - index) * share, half * share, (index + 1) * share}};
}

static inline float4 weighted_mean(const Reduction *reduction, int x, int y) {
    const MipLevel *from = &reduction->from;
    Footprint across = footprint(x, from->width), down = footprint(y, from->height);
    const uint32_t *row = from->texels + 2 * ((size_t)y * from->width + x);
    float4 plain = {0}, covering = {0};
    for (int j = 0; j < down.count; j++, row += from->width) {
        for (int i = 0; i < across.count; i++) {
            float4 color = texel_unpack(&reduction->codec, row[i]);
            float weight = across.weights[i] * down.weights[j];
            plain += color * weight;
            covering += color * (weight * color[3]);
        }
    }
    if (!reduction->alpha_is_coverage || plain[3] == 0)
        return plain;
    covering /= plain[3];
    covering[3] = plain[3];
    return covering;
}

static inline float4 mean_of_four(const TexelCodec *codec, const uint32_t *texels, size_t width) {
    return (texel_unpack(codec, texels[0]) + texel_unpack(codec, texels[1]) +
            texel_unpack(codec, texels[width]) + texel_unpack(codec, texels[width + 1])) *
           0.25f;
}

static void reduce_rows(void *context, size_t job, size_t worker) {
    (void)worker;
    const Reduction *reduction = context;
    MipLevel from = reduction->from, to = reduction->to;
    bool simple = from.width % 2 == 0 && from.height % 2 == 0 && !reduction->alpha_is_coverage;
    for (size_t y = job * ROWS_PER_JOB; y < MIN((job + 1) * ROWS_PER_JOB, (size_t)to.height); y++) {
        const uint32_t *row = from.texels + 2 * y * from.width;
        for (int x = 0; x < to.width; x++)
            to.texels[y * to.width + x] = texel_pack(
                &reduction->codec, simple ? mean_of_four(&reduction->codec, row + 2 * x, from.width)
                                          : weighted_mean(reduction, x, (int)y));
    }
}

// Filtering mixes a texel with its neighbours whatever their alpha, so a transparent texel beside
// visible ones takes their colour.
static void bleed_color(const TexelCodec *codec, MipLevel level) {
    for (int y = 0; y < level.height; y++) {
        int above = (y ? y : level.height) - 1, below = y + 1 < level.height ? y + 1 : 0;
        uint32_t *rows[] = {level.texels + (size_t)above * level.width,
                            level.texels + (size_t)y * level.width,
                            level.texels + (size_t)below * level.width};
        for (int x = 0; x < level.width; x++) {
            if (*alpha_of(&rows[1][x]) > 0)
                continue;
            const int columns[] = {(x ? x : level.width) - 1, x, x + 1 < level.width ? x + 1 : 0};
            float4 sum = {0};
            float weight = 0;
            for (int j = 0; j < 3; j++) {
                for (int i = 0; i < 3; i++) {
                    uint8_t alpha = *alpha_of(&rows[j][columns[i]]);
                    if (alpha > 0)
                        sum += texel_unpack(codec, rows[j][columns[i]]) * (float)alpha;
                    weight += alpha;
                }
            }
            if (weight > 0)
                rows[1][x] = texel_pack(codec, sum / weight * (float4){1, 1, 1, 0});
        }
    }
}

// shares[a] is the share of texels whose alpha is at least a.
static void measure_coverage(MipLevel level, double shares[257]) {
    memset(shares, 0, 257 * sizeof *shares);
    for (size_t i = 0; i < texel_count(level); i++)
        shares[*alpha_of(&level.texels[i])]++;
    for (int alpha = 255; alpha >= 0; alpha--)
        shares[alpha] = shares[alpha] / (double)texel_count(level) + shares[alpha + 1];
}

// Averaging pulls alpha below the cutoff, and leaves thin out with distance. Scaling it back keeps
// them (Castaño, "Computing Alpha Mipmaps", 2010). Of two errors, too solid is the one preferred.
static void keep_coverage(const Mipmaps *mipmaps, int passing) {
    double shares[257];
    measure_coverage(mipmaps->levels[0], shares);
    double wanted = shares[passing];
    for (int index = 1; index < mipmaps->count; index++) {
        MipLevel level = mipmaps->levels[index];
        measure_coverage(level, shares);
        int lowest = passing; // the alpha that will just pass
        while (lowest < 255 && shares[lowest] > wanted && shares[lowest + 1] >= wanted)
            lowest++;
        while (lowest > 1 && shares[lowest] < wanted)
            lowest--;
        for (size_t i = 0; i < texel_count(level); i++) {
            uint8_t *alpha = alpha_of(&level.texels[i]);
            *alpha = MIN(*alpha * passing / lowest, 255);
        }
    }
}

Mipmaps mipmaps_make(MipLevel original, MipStyle style, Workers *workers) {
    Mipmaps mipmaps = {{original}, .count = 1, .owns_first_level = style.alpha_is_coverage};
    if (mipmaps.owns_first_level)
        mipmaps.levels[0].texels =
            memory_copy(original.texels, texel_count(original) * sizeof(uint32_t));
    Reduction reduction = {.alpha_is_coverage = style.alpha_is_coverage, .to = original};
    texel_codec_init(&reduction.codec, style.encoding);
    while (!style.first_level_only && texel_count(reduction.to) > 1) {
        MipLevel from = reduction.from = reduction.to;
        reduction.to = (MipLevel){MAX(from.width / 2, 1), MAX(from.height / 2, 1), NULL};
        reduction.to.texels = NEW(uint32_t, texel_count(reduction.to));
        workers_run(workers, (reduction.to.height + ROWS_PER_JOB - 1) / ROWS_PER_JOB, reduce_rows,
                    &reduction);
        mipmaps.levels[mipmaps.count++] = reduction.to;
    }
    if (style.alpha_is_coverage && style.cutoff > 0)
        keep_coverage(&mipmaps, style.cutoff);
    for (int i = 0; style.alpha_is_coverage && i < mipmaps.count; i++)
        bleed_color(&reduction.codec, mipmaps.levels[i]);
    return mipmaps;
}

void mipmaps_free(Mipmaps *mipmaps) {
    for (int i = mipmaps->owns_first_level ? 0 : 1; i < mipmaps->count; i++)
        free(mipmaps->levels[i].texels);
    *mipmaps = (Mipmaps){0};
}
