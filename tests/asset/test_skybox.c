#include "support/check.h"

#include "asset/skybox.h"

#include <stb_image_write.h>

enum { SIZE = 32 };

// Each test sky is painted with its own directions, so a face that is misplaced, turned or
// mirrored shows in every texel.
static vec3s color_towards(vec3s direction) {
    return glms_vec3_adds(glms_vec3_scale(glms_vec3_normalize(direction), 0.5f), 0.5f);
}

// As seen from inside: right, left, top, bottom, front and back, where the front is north.
static vec3s face_color(int face, int x, int y, int size) {
    float right = (2 * x + 1.0f) / size - 1, up = 1 - (2 * y + 1.0f) / size;
    const vec3s directions[] = {VEC3(1, up, right),   VEC3(-1, up, -right), VEC3(right, 1, up),
                                VEC3(right, -1, -up), VEC3(right, up, -1),  VEC3(-right, up, 1)};
    return color_towards(directions[face]);
}

// `cells` names the face in each cell, row by row; 'B' is the back upside down.
static const char *paint_grid(const char *name, int columns, int rows, const char *cells) {
    static uint8_t pixels[12 * SIZE * SIZE * 3];
    for (int i = 0; i < columns * rows * SIZE * SIZE; i++) {
        int x = i % (columns * SIZE), y = i / (columns * SIZE);
        char cell = cells[y / SIZE * columns + x / SIZE];
        vec3s color = cell == '.'   ? (vec3s){0}
                      : cell == 'B' ? face_color(5, SIZE - 1 - x % SIZE, SIZE - 1 - y % SIZE, SIZE)
                                    : face_color(cell - '0', x % SIZE, y % SIZE, SIZE);
        for (int channel = 0; channel < 3; channel++)
            pixels[3 * i + channel] = (uint8_t)lroundf(255 * color.raw[channel]);
    }
    return scratch_png(name, columns * SIZE, rows * SIZE, 3, pixels);
}

static const char *paint_hdr_panorama(float brightness) {
    enum { WIDTH = 256, HEIGHT = 128 };
    static vec3s pixels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float east = ((x + 0.5f) / WIDTH - 0.5f) * 2 * GLM_PIf,
                  down = (y + 0.5f) / HEIGHT * GLM_PIf;
            vec3s direction = VEC3(sinf(east) * sinf(down), cosf(down), -cosf(east) * sinf(down));
            pixels[y][x] = glms_vec3_scale(color_towards(direction), brightness);
        }
    }
    const char *path = scratch_path("panorama.hdr");
    assert_true(stbi_write_hdr(path, WIDTH, HEIGHT, 3, (float *)pixels));
    return path;
}

static Loader new_loader(void) {
    return (Loader){assets_create(), workers_create(), .diagnostics = diagnostics_create()};
}

static void free_loader(Loader loader) {
    assets_destroy(loader.assets);
    workers_destroy(loader.workers);
    diagnostics_destroy(loader.diagnostics);
}

static void assert_shows_directions(Sky sky, float brightness) {
    Loader loader = new_loader();
    const Skybox *skybox = skybox_load(&loader, &sky);
    assert_nothing_reported(loader.diagnostics);
    TexelCodec codec;
    texel_codec_init(&codec, skybox->encoding == TEXELS_SRGB ? TEXELS_DATA : TEXELS_RGB9E5);
    for (int face = 0, size = skybox->size; face < FACE_COUNT; face++) {
        for (int i = 0; i < size * size; i++) {
            float4 found = texel_unpack(&codec, skybox->faces[face][i]) / brightness;
            vec3s expected = face_color(face, i % size, i / size, size);
            assert_near(glms_vec3_distance(VEC3(found[0], found[1], found[2]), expected), 0, 0.015);
        }
    }
    free_loader(loader);
}

static Sky paint_faces(FileName files[FACE_COUNT]) {
    for (int face = 0; face < FACE_COUNT; face++) {
        const char name[] = {'0' + face, '\0'};
        files[face] = (FileName){.path = paint_grid(name, 1, 1, name)};
    }
    return (Sky){.faces = {files, FACE_COUNT}};
}

TEST(every_layout_gives_the_same_cube) {
    assert_shows_directions(paint_faces((FileName[FACE_COUNT]){0}), 1);
    assert_shows_directions((Sky){.image.path = paint_grid("a.png", 4, 3, ".2..1405.3..")}, 1);
    assert_shows_directions((Sky){.image.path = paint_grid("a.png", 3, 4, ".2.140.3..B.")}, 1);
    assert_shows_directions((Sky){.image.path = paint_grid("a.png", 6, 1, "012345")}, 1);
    assert_shows_directions((Sky){.image.path = paint_grid("a.png", 1, 6, "012345")}, 1);
}

TEST(a_panorama_has_no_seam_and_keeps_its_range) {
    assert_shows_directions((Sky){.image.path = paint_hdr_panorama(500)}, 500);
}

TEST(the_horizon_is_the_mean_just_above_it) {
    Loader loader = new_loader();
    Sky sky = {.image.path = paint_hdr_panorama(4), .intensity = 2};
    vec3s horizon = sky_horizon_color(&sky, skybox_load(&loader, &sky));
    assert_near(glms_vec3_distance(horizon, VEC3(4, 4.3f, 4)), 0, 0.06);
    free_loader(loader);
}

TEST(the_odd_face_is_named_even_when_it_comes_first) {
    Loader loader = new_loader();
    FileName files[FACE_COUNT];
    Sky sky = paint_faces(files);
    files[0].path = scratch_png("small.png", 2, 2, 1, (uint8_t[4]){0});
    assert_null(skybox_load(&loader, &sky));
    assert_int_equal(diagnostics_count(loader.diagnostics), 1);
    assert_reported(loader.diagnostics, "the right face");
    assert_reported(loader.diagnostics, "small.png\", is 2x2 pixels");
    assert_null(skybox_load(&loader, &(Sky){.image = files[0]}));
    assert_reported(loader.diagnostics, "must be a panorama (2:1), a cross");
    free_loader(loader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_cube),
        cmocka_unit_test(a_panorama_has_no_seam_and_keeps_its_range),
        cmocka_unit_test(the_horizon_is_the_mean_just_above_it),
        cmocka_unit_test(the_odd_face_is_named_even_when_it_comes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
