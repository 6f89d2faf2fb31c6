#include "asset/image_format.h"

enum { TGA_HEADER_SIZE = 18, TGA_RUN_LENGTH_FLAG = 8 };

// TGA has no signature, so its header has to make sense instead.
static bool looks_like_tga(Bytes file) {
    if (file.size < TGA_HEADER_SIZE)
        return false;
    int palettes = file.data[1], type = file.data[2] & ~TGA_RUN_LENGTH_FLAG, bits = file.data[16];
    return type >= 1 && type <= 3 && palettes == (type == 1) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

ImageKind image_kind(Bytes file) {
    static const struct {
        size_t offset;
        const char *signature;
        ImageKind kind;
    } known[] = {
        {0, "\x89PNG", {IMAGE_PNG, "a PNG image"}},
        {0, "\xff\xd8\xff", {IMAGE_JPEG, "a JPEG image"}},
        {0, "BM", {IMAGE_BMP, "a BMP image"}},
        {0, "GIF8", {IMAGE_GIF, "a GIF image"}},
        {0, "#?RADIANCE", {IMAGE_HDR, "a Radiance HDR image"}},
        {0, "#?RGBE", {IMAGE_HDR, "a Radiance HDR image"}},
        {8, "WEBP", {.name = "a WebP image"}},
        {0, "II*", {.name = "a TIFF image"}},
        {0, "II+", {.name = "a TIFF image"}},
        {0, "MM", {.name = "a TIFF image"}},
        {4, "ftypavi", {.name = "an AVIF image"}},
        {4, "ftyphei", {.name = "a HEIC image"}},
        {4, "ftypmif", {.name = "a HEIC image"}},
        {4, "JXL ", {.name = "a JPEG XL image"}},
        {0, "\xff\x0a", {.name = "a JPEG XL image"}},
        {4, "jP  ", {.name = "a JPEG 2000 image"}},
        {0, "v/1\x01", {.name = "an OpenEXR image"}},
        {0, "DDS ", {.name = "a DDS texture"}},
        {1, "KTX ", {.name = "a KTX texture"}},
        {0, "8BPS", {.name = "a Photoshop document"}},
        {0, "gimp xcf", {.name = "a GIMP document"}},
        {0, "qoif", {.name = "a QOI image"}},
        {0, "\x0a\x05\x01", {.name = "a PCX image"}},
        {0, "P2", {.name = "a PGM image"}},
        {0, "P5", {.name = "a PGM image"}},
        {0, "P3", {.name = "a PPM image"}},
        {0, "P6", {.name = "a PPM image"}},
        {0, "<svg", {.name = "an SVG drawing"}},
        {0, "<?xml", {.name = "an SVG drawing or other XML"}},
        {0, "<", {.name = "a web page"}},
        {0, "version https://git-lfs", {.name = "a Git LFS pointer (run \"git lfs pull\")"}},
    };
    if (looks_like_tga(file))
        return (ImageKind){IMAGE_TGA, "a TGA image"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (bytes_match(file, known[i].offset, known[i].signature))
            return known[i].kind;
    return (ImageKind){.name = file.size ? NULL : "an empty file"};
}

static bool tga_is_whole(Bytes file, size_t pixels) {
    size_t palette_size = bytes_little_endian(file, 5, 2) * ((file.data[7] + 7u) / 8);
    size_t at = TGA_HEADER_SIZE + file.data[0] + (file.data[1] ? palette_size : 0);
    size_t pixel_size = (file.data[16] + 7u) / 8;
    if (!(file.data[2] & TGA_RUN_LENGTH_FLAG))
        return bytes_hold(file, at, pixels * pixel_size);
    while (pixels > 0 && at < file.size) {
        size_t count = MIN((file.data[at] & 127u) + 1, pixels);
        at += 1 + (file.data[at] & 128 ? 1 : count) * pixel_size;
        pixels -= count;
    }
    return pixels == 0 && at <= file.size;
}

static bool bmp_is_whole(Bytes file, size_t width, size_t height) {
    bool old_header = bytes_little_endian(file, 14, 4) == 12;
    size_t row_bits = width * bytes_little_endian(file, old_header ? 24 : 28, 2);
    size_t padded_row = (row_bits + 31) / 32 * 4;
    return bytes_hold(file, bytes_little_endian(file, 10, 4),
                      padded_row * (height - 1) + row_bits / 8);
}

// stb_image never returns from a run of length zero, which is also what it reads past the end.
static bool hdr_is_whole(Bytes file, size_t width, size_t height) {
    size_t at = 0;
    while (at < file.size && !bytes_match(file, at, "\n\n"))
        at++;
    for (at += 2; at < file.size && file.data[at++] != '\n';) // the line that gives the size
        continue;
    for (size_t row = 0; row < height; row++) {
        if (width < 8 || bytes_big_endian(file, at, 4) != (0x02020000 | width))
            return row == 0 && bytes_hold(file, at, 4 * width * height);
        at += 4;
        for (size_t left = 4 * width; left > 0;) {
            size_t code = bytes_big_endian(file, at, 1), count = code > 128 ? code - 128 : code;
            if (count == 0 || count > left)
                return false;
            at += code > 128 ? 2 : 1 + count;
            left -= count;
        }
    }
    return at <= file.size;
}

enum {
    JPEG_PROGRESSIVE = 0xc2,
    JPEG_HUFFMAN = 0xc4,
    JPEG_RESTART = 0xd0,
    JPEG_END = 0xd9,
    JPEG_SCAN = 0xda,
    JPEG_EXIF = 0xe1,
};

// Its contents are from `start` to `end`, which may be past the end of the file.
typedef struct {
    int marker;
    size_t start, end;
} JpegSegment;

// Moves on to the next, past any padding or picture data. Start with a zeroed one.
static bool jpeg_next_segment(Bytes file, JpegSegment *segment) {
    for (size_t at = segment->end; bytes_hold(file, at, 4); at++) {
        int marker = file.data[at] == 0xff ? file.data[at + 1] : 0;
        if (marker == JPEG_END)
            break;
        if (marker != 0 && marker != 0xff && (marker < JPEG_RESTART || marker > JPEG_END)) {
            *segment = (JpegSegment){marker, at + 4, at + 2 + bytes_big_endian(file, at + 2, 2)};
            return true;
        }
    }
    return false;
}

// Sets bit n of `defined` for DC table n, and bit 16 + n for AC table n.
static bool note_huffman_tables(Bytes file, JpegSegment segment, uint32_t *defined) {
    enum { CODE_LENGTHS = 16, MOST_CODES = 256 };
    for (size_t at = segment.start; at < segment.end;) {
        *defined |= 1u << bytes_big_endian(file, at, 1) % 32;
        size_t codes = 0;
        for (size_t i = 1; i <= CODE_LENGTHS; i++)
            codes += bytes_big_endian(file, at + i, 1);
        if (codes > MOST_CODES)
            return false;
        at += 1 + CODE_LENGTHS + codes;
    }
    return true;
}

// A progressive scan holds either DC or AC terms, and refines DC terms with no table.
static uint32_t tables_of_scan(Bytes file, size_t at, bool progressive) {
    size_t components = bytes_big_endian(file, at, 1), after = at + 1 + 2 * components;
    bool starts_at_dc = bytes_big_endian(file, after, 1) == 0;
    bool refines = bytes_big_endian(file, after + 2, 1) >> 4;
    uint32_t needed = 0;
    for (size_t i = 1; i <= components; i++) {
        uint32_t tables = bytes_big_endian(file, at + 2 * i, 1);
        needed |= (uint32_t)(starts_at_dc && !refines) << tables / 16;
        needed |= (uint32_t)(!starts_at_dc || !progressive) << (16 + tables % 16);
    }
    return needed;
}

bool jpeg_tables_are_sound(Bytes file) {
    uint32_t defined = 0;
    bool progressive = false;
    for (JpegSegment segment = {0}; jpeg_next_segment(file, &segment);) {
        progressive |= segment.marker == JPEG_PROGRESSIVE;
        if (segment.marker == JPEG_HUFFMAN && !note_huffman_tables(file, segment, &defined))
            return false;
        if (segment.marker == JPEG_SCAN &&
            tables_of_scan(file, segment.start, progressive) & ~defined)
            return false;
    }
    return true;
}

bool image_is_whole(Bytes file, ImageFormat format, int width, int height) {
    switch (format) {
    case IMAGE_TGA:
        return tga_is_whole(file, (size_t)width * (size_t)height);
    case IMAGE_BMP:
        return bmp_is_whole(file, (size_t)width, (size_t)height);
    case IMAGE_HDR:
        return hdr_is_whole(file, (size_t)width, (size_t)height);
    case IMAGE_GIF:
        return bytes_big_endian(file, file.size - 2, 2) == ';'; // an empty block, then the trailer
    default:
        return true;
    }
}

Bytes png_next_chunk(Bytes file, const char *type, size_t *offset) {
    enum { SIGNATURE_SIZE = 8, HEADER_SIZE = 8, CHECKSUM_SIZE = 4 };
    for (size_t at = MAX(*offset, SIGNATURE_SIZE);; at = *offset) {
        size_t size = bytes_big_endian(file, at, 4);
        if (!bytes_hold(file, at + HEADER_SIZE, size))
            return (Bytes){0};
        *offset = at + HEADER_SIZE + size + CHECKSUM_SIZE;
        if (bytes_match(file, at + 4, type))
            return (Bytes){file.data + at + HEADER_SIZE, size};
    }
}

static Bytes jpeg_exif(Bytes file) {
    enum { PREFIX_SIZE = 6 };
    JpegSegment segment = {0};
    while (jpeg_next_segment(file, &segment) && segment.marker != JPEG_SCAN) {
        size_t start = segment.start + PREFIX_SIZE;
        if (segment.marker == JPEG_EXIF && start < segment.end && segment.end <= file.size &&
            bytes_match(file, segment.start, "Exif"))
            return (Bytes){file.data + start, segment.end - start};
    }
    return (Bytes){0};
}

int image_orientation(Bytes file, ImageFormat format) {
    enum { ORIENTATION_TAG = 0x0112, ENTRY_SIZE = 12 };
    Bytes exif = format == IMAGE_JPEG  ? jpeg_exif(file)
                 : format == IMAGE_PNG ? png_next_chunk(file, "eXIf", &(size_t){0})
                                       : (Bytes){0};
    bool big_endian = bytes_match(exif, 0, "MM");
    size_t directory = bytes_number(exif, 4, 4, big_endian);
    size_t entries = bytes_number(exif, directory, 2, big_endian);
    for (size_t at = directory + 2; entries-- > 0; at += ENTRY_SIZE) {
        uint32_t value = bytes_number(exif, at + 8, 2, big_endian);
        if (bytes_number(exif, at, 2, big_endian) == ORIENTATION_TAG && value >= 1 && value <= 8)
            return (int)value;
    }
    return 1;
}
