#include "props.h"

#include "base/memory.h"

#include <stb_image_write.h>

enum { SIDE = 1024, JOINT = 8 };

// Rows of blocks, each row shifted by half a block, in shades of one colour.
typedef struct {
    const char *name;
    int block_width, block_height;
    uint8_t color[3], joint_color[3];
} Pattern;

static const Pattern PATTERNS[] = {
    {"bricks", 128, 64, {176, 96, 70}, {196, 190, 176}},
    {"planks", 1024, 128, {196, 156, 104}, {84, 62, 40}},
    {"paving", 256, 256, {164, 162, 156}, {92, 92, 86}},
};

static void append_to_file(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static void write_pattern(Writer *writer, const Pattern *pattern) {
    uint8_t *pixels = NEW(uint8_t, 3 * SIDE * SIDE), *pixel = pixels;
    uint64_t seed = random_bits(&writer->random);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            int row = y / pattern->block_height;
            int along = (x + row * pattern->block_width / 2) % SIDE;
            Random block = {hash_pair(seed + row, along / pattern->block_width)};
            bool in_joint =
                along % pattern->block_width < JOINT || y % pattern->block_height < JOINT;
            float shade = in_joint ? 1 : random_between(&block, 0.78f, 1.1f);
            shade *= between(writer, 0.94f, 1.06f);
            for (int i = 0; i < 3; i++)
                *pixel++ = (uint8_t)(shade * (in_joint ? pattern->joint_color : pattern->color)[i]);
        }
    FILE *file = create_file(writer, pattern->name, "png");
    stbi_write_png_to_func(append_to_file, file, SIDE, SIDE, 3, pixels, 0);
    close_file(file);
    free(pixels);
}

void write_textures(Writer *writer) {
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
        write_pattern(writer, &PATTERNS[i]);
}
