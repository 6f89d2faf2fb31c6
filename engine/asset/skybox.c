#include "asset/skybox.h"

#include "asset/panorama.h"
#include "base/identity.h"
#include "base/text.h"
#include "scene/scene.h"

// Faces laid out on a grid in one picture.
typedef struct {
    int columns, rows;
    int column_of[FACE_COUNT], row_of[FACE_COUNT];
    bool back_is_upside_down;
} Layout;

static const Layout layouts[] = {
    {4, 3, {2, 0, 1, 1, 1, 3}, {1, 1, 0, 2, 1, 1}, false}, // horizontal cross
    {3, 4, {2, 0, 1, 1, 1, 1}, {1, 1, 0, 2, 1, 3}, true},  // vertical cross
    {6, 1, {0, 1, 2, 3, 4, 5}, {0}, false},                // horizontal strip
    {1, 6, {0}, {0, 1, 2, 3, 4, 5}, false},                // vertical strip
};

static const char *const face_names[] = {"right", "left", "top", "bottom", "front", "back"};

static TexelEncoding encoding_of(const Raster *raster) {
    return raster->type == PIXELS_RGB9E5 ? TEXELS_RGB9E5 : TEXELS_SRGB;
}

// Resizing often leaves a picture a pixel or so off its exact shape.
static bool has_shape(const Raster *raster, int columns, int rows) {
    return raster->width >= columns && raster->height >= rows &&
           abs(raster->width * rows - raster->height * columns) <= raster->width * rows / 100;
}

static bool allocate_faces(Skybox *skybox, int size, FileName file, Diagnostics *diagnostics) {
    if (!raster_size_is_allowed(file, size, size, LARGEST_IMAGE, FACE_COUNT * 4, diagnostics))
        return false;
    skybox->size = size;
    for (int face = 0; face < FACE_COUNT; face++)
        skybox->faces[face] = NEW(uint32_t, (size_t)size * size);
    return true;
}

static void cut_faces(const Raster *raster, const Layout *layout, Skybox *skybox) {
    size_t size = skybox->size, width = raster->width, height = raster->height;
    for (int face = 0; face < FACE_COUNT; face++) {
        const uint32_t *corner = (const uint32_t *)raster->pixels +
                                 layout->row_of[face] * height / layout->rows * width +
                                 layout->column_of[face] * width / layout->columns;
        bool upside_down = face == FACE_BACK && layout->back_is_upside_down;
        for (size_t y = 0, at = 0; y < size; y++)
            for (size_t x = 0; x < size; x++, at++)
                skybox->faces[face][upside_down ? size * size - 1 - at : at] =
                    corner[y * width + x];
    }
}

static bool unfold(const Loader *loader, FileName file, const Raster *raster, Skybox *skybox) {
    skybox->encoding = encoding_of(raster);
    if (has_shape(raster, 2, 1)) {
        if (!allocate_faces(skybox, panorama_face_size(raster), file, loader->diagnostics))
            return false;
        panorama_project(raster, skybox, loader->workers);
        return true;
    }
    for (const Layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        if (!has_shape(raster, layout->columns, layout->rows))
            continue;
        int size = MIN(raster->width / layout->columns, raster->height / layout->rows);
        if (!allocate_faces(skybox, size, file, loader->diagnostics))
            return false;
        cut_faces(raster, layout, skybox);
        return true;
    }
    return report_error(loader->diagnostics, file.where,
                        "\"%s\" is %dx%d pixels; a sky image must be a panorama (2:1), a cross "
                        "(4:3 or 3:4) or a strip (6:1 or 1:6)",
                        file.path, raster->width, raster->height);
}

static bool read_single_image(const Loader *loader, FileName file, Skybox *skybox) {
    Raster raster = raster_read(file, PIXELS_RGB9E5, LARGEST_IMAGE, loader->diagnostics);
    bool read = raster.pixels && unfold(loader, file, &raster, skybox);
    free(raster.pixels);
    return read;
}

typedef struct {
    const FileName *files;
    Diagnostics *diagnostics;
    Raster rasters[FACE_COUNT];
} FaceFiles;

static void read_face(void *context, size_t face, size_t worker) {
    (void)worker;
    FaceFiles *faces = context;
    faces->rasters[face] =
        raster_read(faces->files[face], PIXELS_RGB9E5, LARGEST_IMAGE, faces->diagnostics);
}

// The face that most others are like, so that the odd one gets the blame even if it comes first.
static const Raster *usual_face(const Raster *rasters) {
    const Raster *usual = rasters;
    for (int face = 0, most = 0; face < FACE_COUNT; face++) {
        int alike = 0;
        for (int other = 0; other < FACE_COUNT; other++)
            alike += rasters[other].width == rasters[face].width &&
                     rasters[other].type == rasters[face].type;
        usual = alike > most ? &rasters[face] : usual;
        most = MAX(most, alike);
    }
    return usual;
}

static bool face_fits(const FaceFiles *faces, int face) {
    const Raster *raster = &faces->rasters[face], *usual = usual_face(faces->rasters);
    FileName file = faces->files[face];
    if (raster->width != usual->width || raster->height != usual->width)
        return report_error(faces->diagnostics, file.where,
                            "the %s face, \"%s\", is %dx%d pixels; the faces must be equal "
                            "squares, here %dx%d",
                            face_names[face], file.path, raster->width, raster->height,
                            usual->width, usual->width);
    if (raster->type != usual->type)
        return report_error(faces->diagnostics, file.where,
                            "the %s face, \"%s\", is %s HDR image, unlike the others",
                            face_names[face], file.path,
                            raster->type == PIXELS_RGB9E5 ? "an" : "not an");
    return true;
}

static bool read_six_faces(const Loader *loader, const FileName *files, Skybox *skybox) {
    FaceFiles faces = {.files = files, .diagnostics = loader->diagnostics};
    workers_run(loader->workers, FACE_COUNT, read_face, &faces);
    bool all_read = true, all_fit = true;
    for (int face = 0; face < FACE_COUNT; face++) {
        skybox->faces[face] = faces.rasters[face].pixels;
        all_read &= skybox->faces[face] != NULL;
    }
    for (int face = 0; all_read && face < FACE_COUNT; face++)
        all_fit &= face_fits(&faces, face);
    skybox->size = faces.rasters[0].width;
    skybox->encoding = encoding_of(&faces.rasters[0]);
    return all_read && all_fit;
}

// Over the first few degrees above the horizon. Dark texels count for less, since they are land
// and buildings, and fog has the colour of the air.
static vec3s mean_horizon(const Skybox *skybox) {
    enum { BEARINGS = 64, ELEVATIONS = 8 };
    const float band_height = 0.15f;
    const float brightest = 4; // a low sun must not outweigh the rest
    const int sides[] = {FACE_RIGHT, FACE_LEFT, FACE_FRONT, FACE_BACK};
    TexelCodec codec;
    texel_codec_init(&codec, skybox->encoding);
    float4 sum = {0};
    for (int i = 0; i < BEARINGS * ELEVATIONS; i++) {
        int bearing = i % BEARINGS, elevation = i / BEARINGS;
        float u = tanf(((bearing + 0.5f) / BEARINGS - 0.5f) * GLM_PI_2f);
        float v = (elevation + 0.5f) / ELEVATIONS * band_height * sqrtf(1 + u * u);
        size_t x = (size_t)((1 + u) / 2 * skybox->size), y = (size_t)((1 - v) / 2 * skybox->size);
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            float4 color = texel_unpack(&codec, skybox->faces[sides[side]][y * skybox->size + x]);
            color = float4_min(color, float4_splat(brightest));
            float weight = smaller(color[0] + color[1] + color[2], 1.5f) + 1e-6f;
            sum += (float4){color[0], color[1], color[2], 1} * weight;
        }
    }
    sum /= sum[3];
    return VEC3(sum[0], sum[1], sum[2]);
}

static void destroy_skybox(void *asset) {
    Skybox *skybox = asset;
    for (int face = 0; face < FACE_COUNT; face++)
        free(skybox->faces[face]);
    free(skybox);
}

static void *make_skybox(const Loader *loader, const void *request) {
    const Sky *sky = request;
    Skybox *skybox = NEW(Skybox, 1);
    skybox->identity = identity_of_new(skybox);
    if (sky->faces.count == FACE_COUNT ? read_six_faces(loader, sky->faces.items, skybox)
                                       : read_single_image(loader, sky->image, skybox)) {
        skybox->horizon = mean_horizon(skybox);
        return skybox;
    }
    destroy_skybox(skybox);
    return NULL;
}

const Skybox *skybox_load(const Loader *loader, const Sky *sky) {
    Text key = {0};
    text_append(&key, "%s", sky->image.path ? sky->image.path : "");
    FOR_EACH (face, sky->faces)
        text_append(&key, "%c%s", '\0', face->path);
    const Skybox *skybox =
        assets_get(loader, &(Recipe){key.items, key.count, make_skybox, sky,
                                     .destroy = destroy_skybox, .name = "load sky"});
    ARRAY_FREE(key);
    return skybox;
}

vec3s sky_horizon_color(const Sky *sky, const Skybox *skybox) {
    return glms_vec3_scale(skybox ? skybox->horizon : sky->horizon, sky->intensity);
}
