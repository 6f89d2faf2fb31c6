#include "asset/plain_png.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <string.h>

enum { BIT_DEPTH_OFFSET = 24, COLOR_TYPE_OFFSET = 25, INTERLACE_OFFSET = 28 };
enum { COLOR_TYPE_GREY = 0, COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6 };
enum { PREDICT_NOTHING, PREDICT_LEFT, PREDICT_UP, PREDICT_AVERAGE, PREDICT_PAETH };

// The bytes of one pixel in the file; 0 if it is not a kind that is read here.
static size_t stored_pixel_size(Bytes file, PixelType type) {
    uint32_t bits = bytes_big_endian(file, BIT_DEPTH_OFFSET, 1);
    uint32_t color = bytes_big_endian(file, COLOR_TYPE_OFFSET, 1);
    if (type == PIXELS_GREY16)
        return color == COLOR_TYPE_GREY ? bits / 8 : 0;
    return bits != 8 ? 0 : color == COLOR_TYPE_RGB ? 3 : color == COLOR_TYPE_RGBA ? 4 : 0;
}

bool png_is_plain(Bytes file, PixelType type) {
    return bytes_big_endian(file, 8, 4) == 13 && // the header comes first
           stored_pixel_size(file, type) > 0 && bytes_big_endian(file, INTERLACE_OFFSET, 1) == 0 &&
           !png_next_chunk(file, "tRNS", &(size_t){0}).data;
}

static bool inflate_rows(Bytes file, uint8_t *rows, size_t size) {
    size_t offset = 0;
    Bytes stream = png_next_chunk(file, "IDAT", &offset);
    uint8_t *joined = NULL;
    for (Bytes more; (more = png_next_chunk(file, "IDAT", &offset)).data;) {
        if (!joined)
            stream.data = joined = memcpy(NEW(uint8_t, file.size), stream.data, stream.size);
        memcpy(joined + stream.size, more.data, more.size);
        stream.size += more.size;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool inflated = stream.data && libdeflate_zlib_decompress(inflater, stream.data, stream.size,
                                                              rows, size, NULL) == 0;
    libdeflate_free_decompressor(inflater);
    free(joined);
    return inflated;
}

static inline int paeth(int left, int up, int corner) {
    int from_left = abs(up - corner), from_up = abs(left - corner);
    int from_corner = abs(left + up - 2 * corner);
    int nearer = from_up < from_left ? up : left;
    return from_corner < MIN(from_left, from_up) ? corner : nearer;
}

// A row starts with the way that its bytes were predicted from those before and above them.
static bool undo_prediction(uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                            size_t step) {
    int method = *row++;
    above++;
    if (method == PREDICT_LEFT) {
        for (size_t i = step; i < size; i++)
            row[i] += row[i - step];
    } else if (method == PREDICT_UP) {
        for (size_t i = 0; i < size; i++)
            row[i] += above[i];
    } else if (method == PREDICT_AVERAGE) {
        for (size_t i = 0; i < size; i++)
            row[i] += ((i < step ? 0 : row[i - step]) + above[i]) / 2;
    } else if (method == PREDICT_PAETH) {
        for (size_t i = 0; i < step; i++)
            row[i] += above[i];
        for (size_t i = step; i < size; i++)
            row[i] += paeth(row[i - step], above[i], above[i - step]);
    }
    return method <= PREDICT_PAETH;
}

static void widen_row(uint8_t *to, const uint8_t *from, size_t width, size_t step) {
    if (step == 4)
        memmove(to, from, 4 * width);
    else if (step == 3)
        for (size_t x = 0; x < width; x++, from += 3)
            memcpy(to + 4 * x, (uint8_t[]){from[0], from[1], from[2], 255}, 4);
    else // repeating an 8-bit sample multiplies it by 257
        for (size_t x = 0; x < width; x++, from += step)
            memcpy(to + 2 * x, &(uint16_t){from[0] << 8 | from[step - 1]}, 2);
}

void *plain_png_decode(Bytes file, PixelType type, size_t width, size_t height) {
    size_t step = stored_pixel_size(file, type), stride = 1 + width * step;
    size_t result_stride = width * pixel_size(type);
    // The stored rows go at the end of the block, so that widening never overtakes them.
    size_t block_size = (result_stride + 1) * height;
    uint8_t *block = NEW(uint8_t, block_size), *rows = block + block_size - stride * height;
    uint8_t *blank_row = NEW(uint8_t, stride);
    bool good = inflate_rows(file, rows, stride * height);
    for (size_t y = 0; good && y < height; y++)
        good = undo_prediction(rows + y * stride, y ? rows + (y - 1) * stride : blank_row,
                               stride - 1, step);
    for (size_t y = 0; good && y < height; y++)
        widen_row(block + y * result_stride, rows + y * stride + 1, width, step);
    free(blank_row);
    if (good)
        return block;
    free(block);
    return NULL;
}
