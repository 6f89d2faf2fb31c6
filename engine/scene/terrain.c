#include "scene/tables.h"

#define FROM_FILE TYPE(HEIGHTS_FILE)

// clang-format off
static const Word sources[] = {
    [HEIGHTS_FILE] = {"file", .doc = "An 8- or 16-bit image, a square `.r16` or `.raw`, or an SRTM `.hgt` tile.", .example = "'file': 'valley.png', 'smooth': 1"},
    [HEIGHTS_PERLIN] = {"perlin", .doc = "Hills from layers of noise.", .example = "'seed': 3"},
    [HEIGHTS_DIAMOND_SQUARE] = {"diamond_square", .doc = "Rough mountains from repeated splitting.", .example = "'resolution': 257"},
    [HEIGHTS_FAULT] = {"fault", .doc = "Land raised along random lines.", .example = "'resolution': 129, 'smooth': 2"},
    {0},
};

static const Field source_fields[] = {
    KEY(HeightSource, type, word, "file", "Where the heights come from.", WORDS(sources)),
    KEY(HeightSource, file, path, NULL, "The heights; the top row is north.", ONLY(FROM_FILE), REQUIRED),
    KEY(HeightSource, resolution, integer, "513", "Samples a side.", WITHIN(2, LARGEST_HEIGHTMAP), ONLY(~FROM_FILE)),
    KEY(HeightSource, seed, whole, NULL, "Picks the landscape; without it, the name or the place in the file does.", ANY_SEED, ONLY(~FROM_FILE)),
    KEY(HeightSource, smooth, integer, "0", "Passes of blurring.", WITHIN(0, 100)),
    {0},
};
// clang-format on

const char *height_source_name(const HeightSource *source) {
    return source->type == HEIGHTS_FILE ? path_file_name(source->file.path)
                                        : sources[source->type].word;
}

static const Table source_table = {.name = "heightmap",
                                   .doc = "A terrain's `heightmap`.",
                                   .size = sizeof(HeightSource),
                                   .fields = source_fields,
                                   .shorthand = "file"};

// clang-format off
static const Field fields[] = {
    KEY(Terrain, heightmap, table, NULL, "A path, or a generator.", TABLE(source_table), REQUIRED),
    KEY(Terrain, size, vector3, NULL, "Along X, Y and Z; by default `[100, 10, 100]`, or an SRTM tile's true size.", NOT_NEGATIVE),
    KEY(Terrain, baked, flag, "false", "Works out once where the land hides the sun and the sky from itself."),
    KEY(Terrain, detail, number, "1", "Multiplies `quality.detail` for this terrain: a distant backdrop can be coarser than the rest.", WITHIN(0, 100)),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const Terrain *terrain = thing;
    return (terrain->size.x != 0 && terrain->size.z != 0) ||
           report_error(reader->diagnostics, member_place(json, "size"),
                        "a terrain's \"size\" must be above 0 along X and Z");
}

const Table terrain_table = {
    .name = "terrain", .size = sizeof(Terrain), .fields = fields, .finish = finish};
