#include "asset/picture_file.h"

#include "asset/image.h"
#include "asset/quick_deflate.h"
#include "base/text.h"

#include <endian.h>
#include <libdeflate.h>
#include <stb_image_write.h>
#include <string.h>

enum { JPEG_QUALITY = 95 }; // above 90, stb keeps colour at full resolution

enum { UP_FILTER = 2 };

static void append(void *context, void *bytes, int size) {
    ByteArray *file = context;
    ARRAY_RESIZE(*file, file->count + size);
    memcpy(file->items + file->count - size, bytes, size);
}

static void append_number(ByteArray *file, uint32_t number) {
    append(file, (uint8_t[]){number >> 24, number >> 16, number >> 8, number}, 4);
}

// Returns where the chunk starts, for end_chunk to fill in its length.
static size_t begin_chunk(ByteArray *file, const char *type) {
    append_number(file, 0);
    append(file, (void *)type, 4);
    return file->count - 8;
}

static void end_chunk(ByteArray *file, size_t start) {
    size_t size = file->count - start - 8;
    memcpy(file->items + start, &(uint32_t){htobe32(size)}, 4);
    append_number(file, libdeflate_crc32(0, file->items + start + 4, size + 4));
}

// Each row as its difference from the one above: the cheapest filter that suits renderings.
// It may write two bytes past the end.
static void subtract_rows(uint8_t *to, const uint8_t *rgba, size_t width, size_t height,
                          size_t channels) {
    typedef uint8_t Bytes16 __attribute__((vector_size(16)));
    typedef uint64_t Pairs __attribute__((vector_size(16)));
    for (size_t y = 0; y < height; y++) {
        *to++ = UP_FILTER;
        size_t x = 0;
        for (; y > 0 && x + 4 <= width; x += 4, rgba += 16, to += 4 * channels) {
            Bytes16 here, above;
            memcpy(&here, rgba, 16);
            memcpy(&above, rgba - 4 * width, 16);
            Pairs pairs = (Pairs)(here - above);
            if (channels == 3)
                pairs = (pairs & 0xffffff) | (pairs >> 8 & 0xffffff000000);
            memcpy(to, &(uint64_t){pairs[0]}, 8);
            memcpy(to + 2 * channels, &(uint64_t){pairs[1]}, 8);
        }
        for (; x < width; x++, rgba += 4)
            for (size_t i = 0; i < channels; i++)
                *to++ = rgba[i] - (y > 0 ? *(rgba + i - 4 * width) : 0);
    }
}

enum { COLOR_TYPE_GREY = 0, COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6 };

typedef struct {
    int width, height;
    uint8_t bits, color_type;
} PngHeader;

// Takes over the filtered `rows`.
static void append_png(ByteArray *file, PngHeader png, uint8_t *rows, size_t size) {
    const uint8_t header[13] = {[2] = png.width >> 8, png.width, [6] = png.height >> 8,
                                png.height,           png.bits,  png.color_type};
    append(file, (char[]){"\x89PNG\r\n\x1a\n"}, 8);
    size_t chunk = begin_chunk(file, "IHDR");
    append(file, (void *)header, sizeof header);
    end_chunk(file, chunk);
    chunk = begin_chunk(file, "IDAT");
    quick_deflate(rows, size, png.bits == 16 ? 2 : png.color_type == COLOR_TYPE_RGB ? 3 : 4, file);
    free(rows);
    end_chunk(file, chunk);
    end_chunk(file, begin_chunk(file, "IEND"));
}

static void encode_png(ByteArray *file, int width, int height, const uint8_t *rgba) {
    bool opaque = pixels_are_opaque(rgba, width, height);
    size_t channels = opaque ? 3 : 4, size = (1 + channels * width) * height;
    uint8_t *rows = memory_resize(NULL, size + 2, 1);
    subtract_rows(rows, rgba, width, height, channels);
    append_png(file, (PngHeader){width, height, 8, opaque ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA}, rows,
               size);
}

// The host may have told stb to flip all that it writes, which only writing something can show.
static void encode_jpeg(ByteArray *file, int width, int height, const uint8_t *rgba) {
    stbi_write_bmp_to_func(append, file, 1, 2, 1, (uint8_t[]){0, 255});
    bool flips = file->items[file->count - 2]; // a BMP ends with its top row, padded
    file->count = 0;
    size_t size = (size_t)4 * width * height;
    uint8_t *flipped = flips ? memory_copy(rgba, size) : NULL;
    if (flipped)
        picture_flip_rows(flipped, width, height);
    stbi_write_jpg_to_func(append, file, width, height, 4, flipped ? flipped : rgba, JPEG_QUALITY);
    free(flipped);
}

static bool name_is_valid(const char *path, Diagnostics *diagnostics) {
    return text_ends_with(path, ".png") || text_ends_with(path, ".jpg") ||
           text_ends_with(path, ".jpeg") ||
           report_error(diagnostics, NOWHERE,
                        "cannot write \"%s\": a picture's name must end in .png, .jpg or .jpeg",
                        path);
}

bool picture_save(const char *path, int width, int height, const uint8_t *rgba,
                  Diagnostics *diagnostics) {
    if (!name_is_valid(path, diagnostics))
        return false;
    if ((size_t)11 * width * height > memory_available())
        return report_error(diagnostics, NOWHERE, "there is not enough memory to encode \"%s\"",
                            path);
    ByteArray file = {0};
    if (text_ends_with(path, ".png"))
        encode_png(&file, width, height, rgba);
    else
        encode_jpeg(&file, width, height, rgba);
    bool saved = file_write(path, file.items, file.count, diagnostics);
    ARRAY_FREE(file);
    return saved;
}

bool picture_save_16_bits(const char *path, int width, int height, int channels,
                          const uint16_t *samples, Diagnostics *diagnostics) {
    size_t row_length = (size_t)channels * width, size = (1 + 2 * row_length) * height;
    uint8_t *rows = NEW(uint8_t, size), *to = rows;
    for (int y = 0; y < height; y++) {
        *to++ = UP_FILTER;
        for (size_t x = 0; x < row_length; x++, samples++) {
            uint16_t above = y > 0 ? *(samples - row_length) : 0;
            *to++ = (*samples >> 8) - (above >> 8);
            *to++ = *samples - above;
        }
    }
    ByteArray file = {0};
    PngHeader header = {width, height, 16, channels == 1 ? COLOR_TYPE_GREY : COLOR_TYPE_RGB};
    append_png(&file, header, rows, size);
    bool saved = file_write(path, file.items, file.count, diagnostics);
    ARRAY_FREE(file);
    return saved;
}

void picture_flip_rows(void *pixels, int width, int height) {
    size_t row_size = 4 * (size_t)width;
    uint8_t *spare = NEW(uint8_t, row_size);
    for (uint8_t *top = pixels, *bottom = top + row_size * (size_t)(height - 1); top < bottom;
         top += row_size, bottom -= row_size) {
        memcpy(spare, top, row_size);
        memcpy(top, bottom, row_size);
        memcpy(bottom, spare, row_size);
    }
    free(spare);
}
