#include "asset/image_file.h"

#include "asset/plain_png.h"
#include "asset/texel.h"
#include "base/memory.h"

#include <inttypes.h>
#include <limits.h>
#include <stb_image.h>

bool raster_size_is_allowed(FileName name, int64_t width, int64_t height, int largest_side,
                            size_t bytes_per_pixel, Diagnostics *diagnostics) {
    if (MIN(width, height) < 1 || MAX(width, height) > largest_side)
        return report_error(diagnostics, name.where,
                            "\"%s\" is %" PRId64 "x%" PRId64 " pixels; the limit is 1 to %d a side",
                            name.path, width, height, largest_side);
    size_t needed = (size_t)(width * height) * bytes_per_pixel, available = memory_available();
    if (needed > available)
        return report_error(diagnostics, name.where,
                            "\"%s\" needs %zu MB of memory, and only %zu MB is left", name.path,
                            needed >> 20, available >> 20);
    return true;
}

static bool format_is_readable(FileName name, ImageKind kind, PixelType type,
                               Diagnostics *diagnostics) {
    if (kind.format == IMAGE_UNREADABLE)
        return report_error(diagnostics, name.where,
                            "\"%s\" is %s; an image must be " READABLE_FORMATS, name.path,
                            kind.name ? kind.name : "in no known format");
    if (kind.format == IMAGE_HDR && type == PIXELS_GREY16)
        return report_error(diagnostics, name.where,
                            "\"%s\" is %s, which has no full white; save it as a 16-bit PNG",
                            name.path, kind.name);
    return true;
}

static bool read_size(Bytes file, ImageFormat format, int64_t *width, int64_t *height) {
    int across = 0, down = 0;
    bool known = stbi_info_from_memory(file.data, (int)file.size, &across, &down, NULL);
    *width = across;
    *height = llabs(down); // a BMP stored top row first has a negative height
    if (known || format != IMAGE_PNG)
        return known;
    // stb_image gives up on a huge PNG, and its size makes the better message.
    *width = bytes_big_endian(file, 16, 4);
    *height = bytes_big_endian(file, 20, 4);
    return MAX(*width, *height) > INT16_MAX / 2;
}

static uint32_t *decode_hdr(Bytes file, int *width, int *height) {
    float *colors = stbi_loadf_from_memory(file.data, (int)file.size, width, height, NULL, 3);
    if (!colors)
        return NULL;
    size_t count = (size_t)*width * (size_t)*height;
    uint32_t *texels = NEW(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        texels[i] = rgb9e5_pack((float4){colors[3 * i], colors[3 * i + 1], colors[3 * i + 2]});
    free(colors);
    return texels;
}

static void *decode_with_stb(Bytes file, PixelType type, int *width, int *height) {
    if (type == PIXELS_RGB9E5)
        return decode_hdr(file, width, height);
    if (type == PIXELS_GREY16)
        return stbi_load_16_from_memory(file.data, (int)file.size, width, height, NULL, 1);
    return stbi_load_from_memory(file.data, (int)file.size, width, height, NULL, 4);
}

// A host that uses stb_image too may have told it to, for the whole process.
static bool stb_flips_rows(void) {
    static const uint8_t black_over_white[] = "P5 1 2 255\n\0\xff";
    int width, height;
    uint8_t *pixels = stbi_load_from_memory(black_over_white, sizeof black_over_white - 1, &width,
                                            &height, NULL, 1);
    bool flips = pixels && pixels[0];
    free(pixels);
    return flips;
}

static Raster turn_upright(Raster stored, int orientation) {
    if (orientation == 1)
        return stored;
    bool transposed = orientation >= 5;
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    size_t size = pixel_size(stored.type);
    Raster upright = {transposed ? stored.height : stored.width,
                      transposed ? stored.width : stored.height, stored.type,
                      NEW(uint8_t, size * stored.width * stored.height)};
    uint8_t *to = upright.pixels;
    for (int y = 0; y < upright.height; y++) {
        for (int x = 0; x < upright.width; x++, to += size) {
            size_t column = transposed ? y : x, row = transposed ? x : y;
            column = from_right ? stored.width - 1 - column : column;
            row = from_bottom ? stored.height - 1 - row : row;
            memcpy(to, (uint8_t *)stored.pixels + (row * stored.width + column) * size, size);
        }
    }
    free(stored.pixels);
    return upright;
}

Raster raster_decode(FileName name, const void *bytes, size_t size, PixelType type,
                     int largest_side, Diagnostics *diagnostics) {
    enum { STB_BYTES_PER_PIXEL = 16 }; // its working copies of the widest pixels
    Bytes file = {bytes, MIN(size, INT_MAX)};
    ImageKind kind = image_kind(file);
    Raster raster = {.type =
                         type == PIXELS_RGB9E5 && kind.format != IMAGE_HDR ? PIXELS_RGBA8 : type};
    if (!format_is_readable(name, kind, type, diagnostics))
        return raster;
    int64_t width, height;
    bool is_safe = kind.format != IMAGE_JPEG || jpeg_tables_are_sound(file);
    if (is_safe && read_size(file, kind.format, &width, &height)) {
        bool plain = kind.format == IMAGE_PNG && png_is_plain(file, raster.type);
        if (!raster_size_is_allowed(name, width, height, largest_side,
                                    plain ? 2 * pixel_size(type) : STB_BYTES_PER_PIXEL,
                                    diagnostics))
            return raster;
        raster.width = (int)width;
        raster.height = (int)height;
        if (plain)
            raster.pixels = plain_png_decode(file, raster.type, width, height);
        else if (image_is_whole(file, kind.format, raster.width, raster.height))
            raster.pixels = decode_with_stb(file, raster.type, &raster.width, &raster.height);
        if (raster.pixels && !plain && stb_flips_rows())
            raster = turn_upright(raster, 4); // EXIF's number for upside down and not mirrored
    }
    if (raster.pixels)
        return turn_upright(raster, image_orientation(file, kind.format));
    report_error(diagnostics, name.where,
                 "cannot decode \"%s\": it is %s that is cut short, damaged or of a rare kind",
                 name.path, kind.name);
    return raster;
}

Raster raster_read(FileName file, PixelType type, int largest_side, Diagnostics *diagnostics) {
    FileContents contents = file_read(file, INT_MAX, diagnostics);
    if (!contents.bytes)
        return (Raster){0};
    Raster raster =
        raster_decode(file, contents.bytes, contents.size, type, largest_side, diagnostics);
    free(contents.bytes);
    return raster;
}
