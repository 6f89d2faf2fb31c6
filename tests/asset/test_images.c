#include "support/check.h"

#include "asset/image.h"
#include "asset/image_file.h"
#include "asset/picture_file.h"
#include "base/array.h"
#include "base/random.h"

#include <libdeflate.h>
#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

enum { WIDTH = 13, HEIGHT = 9, PIXELS = WIDTH * HEIGHT };

typedef ARRAY(uint8_t) Buffer;

static void append(void *context, void *bytes, int size) {
    Buffer *buffer = context;
    ARRAY_RESIZE(*buffer, buffer->count + size);
    memcpy(buffer->items + buffer->count - size, bytes, size);
}

static void fill_with_noise(uint8_t *bytes, size_t size) {
    Random random = {size};
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_bits(&random);
}

static Raster decode(const Buffer *file, PixelType type) {
    Diagnostics *diagnostics = diagnostics_create();
    Raster raster =
        raster_decode((FileName){.path = "a"}, file->items, file->count, type, 99, diagnostics);
    assert_nothing_reported(diagnostics);
    diagnostics_destroy(diagnostics);
    return raster;
}

static void assert_refused(const void *bytes, size_t size, const char *reason) {
    Diagnostics *diagnostics = diagnostics_create();
    assert_null(
        raster_decode((FileName){.path = "a"}, bytes, size, PIXELS_RGBA8, 99, diagnostics).pixels);
    assert_reported(diagnostics, reason);
    diagnostics_destroy(diagnostics);
}

static void append_chunk(Buffer *file, const char *type, const void *bytes, size_t size) {
    append(file, (uint8_t[]){0, 0, size >> 8, size}, 4);
    append(file, (void *)type, 4);
    append(file, (void *)bytes, (int)size);
    append(file, (uint8_t[4]){0}, 4); // no decoder here reads the checksum
}

// Noise under each of the five row filters, split over two chunks.
static Buffer noisy_png(int bits, int color_type, int channels) {
    uint8_t rows[HEIGHT * (1 + WIDTH * 8)], deflated[2 * sizeof rows];
    size_t stride = 1 + WIDTH * channels * bits / 8;
    fill_with_noise(rows, sizeof rows);
    for (size_t y = 0; y < HEIGHT; y++)
        rows[y * stride] = (y + 4) % 5;
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    size_t size =
        libdeflate_zlib_compress(deflater, rows, HEIGHT * stride, deflated, sizeof deflated);
    libdeflate_free_compressor(deflater);
    Buffer file = {0};
    append(&file, (char[]){"\x89PNG\r\n\x1a\n"}, 8);
    append_chunk(&file, "IHDR", (uint8_t[13]){[3] = WIDTH, [7] = HEIGHT, bits, color_type}, 13);
    append_chunk(&file, "IDAT", deflated, 20);
    append_chunk(&file, "IDAT", deflated + 20, size - 20);
    append_chunk(&file, "IEND", "", 0);
    return file;
}

TEST(the_png_short_cut_agrees_with_stb_image) {
    const int kinds[][3] = {{8, 0, 1}, {16, 0, 1}, {8, 2, 3}, {8, 6, 4}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Buffer file = noisy_png(kinds[i][0], kinds[i][1], kinds[i][2]);
        bool grey = kinds[i][2] == 1;
        Raster raster = decode(&file, grey ? PIXELS_GREY16 : PIXELS_RGBA8);
        int size = (int)file.count, width, height;
        void *expected =
            grey ? (void *)stbi_load_16_from_memory(file.items, size, &width, &height, NULL, 1)
                 : stbi_load_from_memory(file.items, size, &width, &height, NULL, 4);
        assert_memory_equal(raster.pixels, expected, PIXELS * pixel_size(raster.type));
        file.items[file.count / 2] ^= 1;
        if (!grey)
            assert_refused(file.items, file.count, "damaged");
        free(expected);
        free(raster.pixels);
        ARRAY_FREE(file);
    }
}

TEST(every_format_is_read_whole_and_refused_when_cut_short) {
    uint8_t colors[3 * PIXELS];
    float light[3 * PIXELS];
    for (int i = 0; i < 3 * PIXELS; i++) {
        int row = i / 3 / WIDTH, channel = i % 3;
        colors[i] = 64 + row * 4 + channel * 40;
        light[i] = powf((float)colors[i] / 255, 2.2f);
    }
    Buffer files[6] = {0};
    stbi_write_png_to_func(append, &files[0], WIDTH, HEIGHT, 3, colors, 0);
    stbi_write_jpg_to_func(append, &files[1], WIDTH, HEIGHT, 3, colors, 100);
    stbi_write_bmp_to_func(append, &files[2], WIDTH, HEIGHT, 3, colors);
    stbi_write_hdr_to_func(append, &files[3], WIDTH, HEIGHT, 3, light);
    for (stbi_write_tga_with_rle = 0; stbi_write_tga_with_rle < 2; stbi_write_tga_with_rle++)
        stbi_write_tga_to_func(append, &files[4 + stbi_write_tga_with_rle], WIDTH, HEIGHT, 3,
                               colors);
    for (Buffer *file = files; file < files + COUNT_OF(files); file++) {
        Raster raster = decode(file, PIXELS_RGBA8);
        const uint8_t *rgba = raster.pixels;
        for (int i = 0; i < PIXELS; i++)
            for (int channel = 0; channel < 3; channel++)
                assert_near(rgba[4 * i + channel], colors[3 * i + channel], 3);
        for (size_t size = 0; size + 16 < file->count; size++)
            assert_refused(file->items, size, "\"a\"");
        free(raster.pixels);
        ARRAY_FREE(*file);
    }
}

TEST(a_jpeg_with_a_missing_or_overlong_huffman_table_is_refused) {
    uint8_t colors[3 * PIXELS];
    fill_with_noise(colors, sizeof colors);
    Buffer file = {0};
    stbi_write_jpg_to_func(append, &file, WIDTH, HEIGHT, 3, colors, 50);
    uint8_t *table = file.items;
    while (table[0] != 0xff || table[1] != 0xc4)
        table++;
    table += 4;
    table[0] = 3; // the number of a table that the scan does not ask for
    assert_refused(file.items, file.count, "damaged");
    table[0] = 0;
    memset(table + 1, 255, 16); // how many codes there are of each length
    assert_refused(file.items, file.count, "damaged");
    ARRAY_FREE(file);
}

TEST(a_gif_is_read) {
    char gif[] = "GIF89a\1\0\1\0\x80\0\0"
                 "\x33\x66\x99\0\0\0"
                 ",\0\0\0\0\1\0\1\0\0"
                 "\2\2D\1\0;";
    Raster raster = decode(&(Buffer){(uint8_t *)gif, sizeof gif - 1, 0}, PIXELS_RGBA8);
    assert_memory_equal(raster.pixels, "\x33\x66\x99\xff", 4);
    assert_refused(gif, sizeof gif - 5, "cut short");
    free(raster.pixels);
}

TEST(refusals_name_the_cause) {
    assert_refused("RIFF....WEBPVP8 ", 16, "is a WebP image; an image must be PNG, JPEG");
    assert_refused("II*\0\x08\0\0\0", 8, "is a TIFF image");
    assert_refused("P5 1 1 65535 xx", 15, "is a PGM image");
    assert_refused("", 0, "is an empty file");
    Buffer file = noisy_png(8, 2, 3);
    file.items[19] = 100;
    assert_refused(file.items, file.count, "is 100x9 pixels; the limit is 1 to 99");
    file.items[16] = file.items[20] = 1;
    assert_refused(file.items, file.count, "is 16777316x16777225 pixels");
    ARRAY_FREE(file);
}

TEST(exif_orientation_is_applied) {
    const char *upright[] = {"abcdef", "cbafed", "fedcba", "defabc",
                             "adbecf", "daebfc", "fcebda", "cfbead"};
    for (int orientation = 1; orientation <= 8; orientation++) {
        Buffer file = {0};
        stbi_write_png_to_func(append, &file, 3, 2, 1, "abcdef", 0);
        file.count -= 12;
        const uint8_t exif[22] = {'I',  'I', 42, 0, 8, [8] = 1,           0,
                                  0x12, 1,   3,  0, 1, [18] = orientation};
        append_chunk(&file, "eXIf", exif, sizeof exif);
        Raster raster = decode(&file, PIXELS_GREY16);
        assert_int_equal(raster.width, orientation < 5 ? 3 : 2);
        for (int i = 0; i < 6; i++)
            assert_int_equal(((uint16_t *)raster.pixels)[i], upright[orientation - 1][i] * 257);
        free(raster.pixels);
        ARRAY_FREE(file);
    }
}

TEST(a_jpeg_from_a_camera_on_its_side_is_turned) {
    Buffer plain = {0}, file = {0};
    stbi_write_jpg_to_func(append, &plain, 3, 2, 1, "abcdef", 90);
    char start[] = "\xff\xd8\xff\xff\xe1\0\x1e" // a marker may be padded
                   "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0";
    append(&file, start, sizeof start - 1);
    append(&file, plain.items + 2, (int)plain.count - 2);
    Raster raster = decode(&file, PIXELS_RGBA8);
    assert_int_equal(raster.width, 2);
    assert_int_equal(raster.height, 3);
    free(raster.pixels);
    ARRAY_FREE(plain);
    ARRAY_FREE(file);
}

TEST(a_saved_png_reads_back_and_a_mask_is_its_alpha_or_else_its_grey) {
    Loader loader = {.assets = assets_create(), .diagnostics = diagnostics_create()};
    uint8_t pixels[4 * PIXELS];
    fill_with_noise(pixels, sizeof pixels);
    memcpy(pixels, (uint8_t[]){90, 90, 90, 7}, 4);
    for (int opaque = 0; opaque < 2; opaque++) {
        for (int i = 0; opaque && i < PIXELS; i++)
            pixels[4 * i + 3] = 255;
        FileName file = {.path = scratch_path(opaque ? "opaque.PNG" : "clear.png")};
        assert_true(picture_save(file.path, WIDTH, HEIGHT, pixels, loader.diagnostics));
        int width, height, channels;
        uint8_t *read = stbi_load(file.path, &width, &height, &channels, 4);
        assert_int_equal(channels, opaque ? 3 : 4);
        assert_memory_equal(read, pixels, sizeof pixels);
        free(read);
        assert_ptr_equal(image_load(&loader, file), image_load(&loader, file));
        assert_int_equal(image_mask_value(image_load(&loader, file), 0, 0), opaque ? 90 : 7);
    }
    assert_false(picture_save(scratch_path("a.webp"), WIDTH, HEIGHT, pixels, loader.diagnostics));
    assert_reported(loader.diagnostics, "must end in .png, .jpg or .jpeg");
    assets_destroy(loader.assets);
    diagnostics_destroy(loader.diagnostics);
}

TEST(a_host_that_makes_stb_flip_pictures_changes_nothing) {
    uint8_t pixels[PIXELS * 4] = {0}; // white above, black below
    memset(pixels, 255, sizeof pixels / 2);
    Diagnostics *diagnostics = diagnostics_create();
    FileName file = {.path = scratch_path("halves.jpg")};
    for (int flips = 3; flips >= 0; flips--) {
        stbi_flip_vertically_on_write(flips & 1);
        stbi_set_flip_vertically_on_load(flips & 2);
        assert_true(picture_save(file.path, WIDTH, HEIGHT, pixels, diagnostics));
        uint8_t *read = raster_read(file, PIXELS_RGBA8, 99, diagnostics).pixels;
        assert_near(read[0], 255, 8);
        assert_near(read[sizeof pixels - 2], 0, 8);
        free(read);
    }
    diagnostics_destroy(diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_png_short_cut_agrees_with_stb_image),
        cmocka_unit_test(every_format_is_read_whole_and_refused_when_cut_short),
        cmocka_unit_test(a_jpeg_with_a_missing_or_overlong_huffman_table_is_refused),
        cmocka_unit_test(a_gif_is_read),
        cmocka_unit_test(a_host_that_makes_stb_flip_pictures_changes_nothing),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(exif_orientation_is_applied),
        cmocka_unit_test(a_jpeg_from_a_camera_on_its_side_is_turned),
        cmocka_unit_test(a_saved_png_reads_back_and_a_mask_is_its_alpha_or_else_its_grey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
