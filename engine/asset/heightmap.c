#include "asset/heightmap.h"

#include "asset/heightmap_sources.h"
#include "asset/image_file.h"
#include "base/identity.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

// An upper estimate of what a sample costs while it is made, and later while it is drawn.
enum { BYTES_PER_SAMPLE = 9 };

typedef struct {
    const HeightSource *source;
    uint64_t seed;
} Request;

static size_t sample_count(const Heightmap *map) {
    return (size_t)map->width * (size_t)map->depth;
}

static bool check_size(const Heightmap *map, Location where, Diagnostics *diagnostics) {
    if (MIN(map->width, map->depth) < 2 || MAX(map->width, map->depth) > LARGEST_HEIGHTMAP)
        return report_error(diagnostics, where,
                            "heightmap \"%s\" is %d by %d samples; each side must be 2 to %d",
                            map->name, map->width, map->depth, LARGEST_HEIGHTMAP);
    size_t needed = sample_count(map) * BYTES_PER_SAMPLE, available = memory_available();
    return needed <= available ||
           report_error(diagnostics, where,
                        "heightmap \"%s\" needs %zu MB of memory, and %zu MB is available",
                        map->name, needed >> 20, available >> 20);
}

// Stretches the relief from its lowest to its highest point over the full height, and frees it.
// Gives the distance between those points.
static float take_relief(Heightmap *map, Relief relief) {
    float lowest = INFINITY, highest = -INFINITY;
    size_t count = sample_count(map);
    for (size_t i = 0; i < count; i++) {
        lowest = smaller(lowest, relief.heights[i]);
        highest = larger(highest, relief.heights[i]);
    }
    float scale = highest > lowest ? FULL_HEIGHT / (highest - lowest) : 0;
    map->samples = NEW(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        map->samples[i] = (uint16_t)((relief.heights[i] - lowest) * scale + 0.5f);
    free(relief.heights);
    return highest - lowest;
}

// The side of a square of `count` samples, or 0 if there is no such square.
static int square_side(size_t count) {
    size_t side = (size_t)llround(sqrt((double)count));
    return side * side == count ? (int)side : 0;
}

// Reads a square grid with no header, and sets the map's size from the file's.
static FileContents read_grid(Heightmap *map, FileName file, Diagnostics *diagnostics) {
    size_t limit = (size_t)LARGEST_HEIGHTMAP * LARGEST_HEIGHTMAP * sizeof(uint16_t);
    FileContents contents = file_read(file, limit, diagnostics);
    if (!contents.bytes)
        return contents;
    map->width = map->depth = contents.size % 2 ? 0 : square_side(contents.size / 2);
    if (map->width == 0)
        report_error(diagnostics, file.where,
                     "\"%s\" has %zu bytes, which is not a square of 16-bit samples%s", file.path,
                     contents.size,
                     square_side(contents.size) ? "; it may be 8-bit, so export it as 16-bit" : "");
    else if (check_size(map, file.where, diagnostics))
        return contents;
    free(contents.bytes);
    return (FileContents){0};
}

static bool read_raw(Heightmap *map, FileName file, Diagnostics *diagnostics) {
    uint8_t *bytes = read_grid(map, file, diagnostics).bytes;
    map->samples = (uint16_t *)bytes;
    for (size_t i = 0; bytes && i < sample_count(map); i++)
        map->samples[i] = (uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8);
    return bytes;
}

// The latitude of the middle of a tile with "N42E001" or the like in its name; else NaN.
static double tile_latitude(const char *name) {
    for (; *name; name++) {
        if (!strchr("NnSs", name[0]) || strspn(name + 1, "0123456789") != 2)
            continue;
        int degrees = (name[1] - '0') * 10 + (name[2] - '0');
        double middle = (strchr("Nn", name[0]) ? degrees : -degrees) + 0.5;
        if (fabs(middle) < 90)
            return middle;
    }
    return NAN;
}

// One degree each way, on the WGS 84 ellipsoid.
static vec3s tile_size(double latitude, float height) {
    const double equator_radius = 6378137, eccentricity_squared = 6.69437999e-3;
    double degree = GLM_PI / 180, sine = sin(latitude * degree);
    double squash = 1 - eccentricity_squared * sine * sine;
    double east_radius = equator_radius / sqrt(squash);
    return VEC3((float)(east_radius * cos(latitude * degree) * degree), larger(height, 1),
                (float)(east_radius * (1 - eccentricity_squared) / squash * degree));
}

// Signed big-endian metres, where the least value marks a void.
static bool read_srtm(Heightmap *map, FileName file, Diagnostics *diagnostics) {
    uint8_t *bytes = read_grid(map, file, diagnostics).bytes;
    if (!bytes)
        return false;
    Relief relief = {map->width, map->depth, NEW(float, sample_count(map))};
    bool any_known = false;
    for (size_t i = 0; i < sample_count(map); i++) {
        int16_t metres = (int16_t)(bytes[2 * i] << 8 | bytes[2 * i + 1]);
        relief.heights[i] = metres == INT16_MIN ? NAN : (float)metres;
        any_known |= metres != INT16_MIN;
    }
    free(bytes);
    if (!any_known) {
        free(relief.heights);
        return report_error(diagnostics, file.where, "every sample of \"%s\" is a void", file.path);
    }
    relief_fill_voids(relief);
    double latitude = tile_latitude(path_file_name(file.path));
    if (isnan(latitude))
        report_warning(diagnostics, file.where,
                       "\"%s\" has no latitude in its name, as N42E001.hgt has; unless the terrain "
                       "has a \"size\", it is as wide as a tile at the equator",
                       file.path);
    map->natural_size = tile_size(isnan(latitude) ? 0 : latitude, take_relief(map, relief));
    return true;
}

static bool read_samples(Heightmap *map, FileName file, Diagnostics *diagnostics) {
    if (text_ends_with(file.path, ".hgt"))
        return read_srtm(map, file, diagnostics);
    if (text_ends_with(file.path, ".r16") || text_ends_with(file.path, ".raw"))
        return read_raw(map, file, diagnostics);
    Raster raster = raster_read(file, PIXELS_GREY16, LARGEST_HEIGHTMAP, diagnostics);
    map->width = raster.width;
    map->depth = raster.height;
    map->samples = raster.pixels;
    return map->samples && check_size(map, file.where, diagnostics);
}

static bool generate_samples(Heightmap *map, const Request *request, const Loader *loader) {
    map->width = map->depth = request->source->resolution;
    if (!check_size(map, request->source->node.where, loader->diagnostics))
        return false;
    Relief relief = landscape_generate(request->source, request->seed, loader->workers);
    relief_erode(relief, loader->workers);
    take_relief(map, relief);
    return true;
}

// One pass of the 1-2-1 filter in each direction. An edge is smoothed only along itself, so that
// ramps stay straight and maps that share an edge still do.
static void smooth(Heightmap *map) {
    int width = map->width;
    uint16_t *above = NEW(uint16_t, width);
    uint32_t *sums = NEW(uint32_t, width);
    for (int z = 0; z < map->depth; z++) {
        uint16_t *row = map->samples + (size_t)z * width;
        bool is_edge = z == 0 || z == map->depth - 1;
        for (int x = 0; x < width; x++)
            sums[x] = is_edge ? 4U * row[x] : above[x] + 2U * row[x] + row[x + width];
        memcpy(above, row, width * sizeof *row);
        for (int x = 0; x < width; x++) {
            int reach = x > 0 && x < width - 1;
            row[x] = (uint16_t)((sums[x - reach] + 2 * sums[x] + sums[x + reach] + 8) / 16);
        }
    }
    free(above);
    free(sums);
}

static void destroy_heightmap(void *asset) {
    Heightmap *map = asset;
    free(map->name);
    free(map->samples);
    height_tree_free(&map->tree);
    free(map);
}

static void *make_heightmap(const Loader *loader, const void *untyped_request) {
    const Request *request = untyped_request;
    const HeightSource *source = request->source;
    bool is_file = source->type == HEIGHTS_FILE;
    Heightmap *map = NEW(Heightmap, 1);
    *map =
        (Heightmap){.name = strdup(height_source_name(source)), .natural_size = VEC3(100, 10, 100)};
    map->identity = identity_of_new(map);
    if (!(is_file ? read_samples(map, source->file, loader->diagnostics)
                  : generate_samples(map, request, loader))) {
        destroy_heightmap(map);
        return NULL;
    }
    for (int pass = 0; pass < source->smooth; pass++)
        smooth(map);
    map->tree = height_tree_build(map, loader->workers);
    return map;
}

const Heightmap *heightmap_load(const Loader *loader, const HeightSource *source, uint64_t seed) {
    Text key = {0};
    text_append(&key, "%d %d ", (int)source->type, source->smooth);
    if (source->type == HEIGHTS_FILE)
        text_append(&key, "%s", source->file.path);
    else
        text_append(&key, "%d %" PRIu64, source->resolution, seed);
    const Heightmap *map =
        assets_get(loader, &(Recipe){key.items, key.count, make_heightmap, &(Request){source, seed},
                                     .destroy = destroy_heightmap, .name = "make heightmap"});
    ARRAY_FREE(key);
    return map;
}

// The triangle under a point: its height there, and its rise over one cell each way.
typedef struct {
    float height, rise_x, rise_z;
} Facet;

static double grid_coordinate(double unit, int samples) {
    return fmin(fmax(unit + 0.5, 0), 1) * (samples - 1);
}

static Facet facet_at(const Heightmap *map, double unit_x, double unit_z) {
    double x = grid_coordinate(unit_x, map->width), z = grid_coordinate(unit_z, map->depth);
    int column = MIN((int)x, map->width - 2), row = MIN((int)z, map->depth - 2);
    const uint16_t *north = heightmap_row(map, row) + column, *south = north + map->width;
    x -= column, z -= row;
    // Each cell is cut from its north-west corner to its south-east corner.
    int rise_x = x > z ? north[1] - north[0] : south[1] - south[0];
    int rise_z = x > z ? south[1] - north[1] : south[0] - north[0];
    return (Facet){(float)((north[0] + rise_x * x + rise_z * z) / FULL_HEIGHT),
                   (float)rise_x / FULL_HEIGHT, (float)rise_z / FULL_HEIGHT};
}

float heightmap_height(const Heightmap *map, double x, double z) {
    return facet_at(map, x, z).height;
}

vec2s heightmap_gradient(const Heightmap *map, double x, double z) {
    Facet facet = facet_at(map, x, z);
    return VEC2(facet.rise_x * (float)(map->width - 1), facet.rise_z * (float)(map->depth - 1));
}
