// Says how alike two pictures are, as JSON: their peak signal-to-noise ratio in decibels, at full
// size and shrunk four times, and how many pixels of each are lit.
#include <err.h>
#include <math.h>
#include <stb_image.h>
#include <stdlib.h>

typedef struct {
    int width, height;
    unsigned char *rgb;
} Picture;

static Picture load(const char *path) {
    Picture picture;
    picture.rgb = stbi_load(path, &picture.width, &picture.height, NULL, 3);
    if (!picture.rgb)
        errx(1, "cannot read %s: %s", path, stbi_failure_reason());
    return picture;
}

static double block_mean(Picture picture, int left, int top, int side, int channel) {
    int sum = 0;
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++)
            sum += picture.rgb[3 * (y * picture.width + x) + channel];
    return (double)sum / (side * side);
}

// Equal pictures score 99.
static double decibels(Picture a, Picture b, int shrink) {
    double squares = 0, count = 0;
    for (int y = 0; y + shrink <= a.height; y += shrink)
        for (int x = 0; x + shrink <= a.width; x += shrink)
            for (int channel = 0; channel < 3; channel++, count++)
                squares += pow(
                    block_mean(a, x, y, shrink, channel) - block_mean(b, x, y, shrink, channel), 2);
    return fmin(10 * log10(255 * 255 * count / squares), 99);
}

static int lit_pixels(Picture picture) {
    enum { DARK = 24 };
    int count = 0;
    for (int i = 0; i < 3 * picture.width * picture.height; i += 3)
        count += picture.rgb[i] + picture.rgb[i + 1] + picture.rgb[i + 2] > 3 * DARK;
    return count;
}

int main(int count, char **arguments) {
    if (count != 3)
        errx(2, "usage: compare PICTURE PICTURE");
    Picture a = load(arguments[1]), b = load(arguments[2]);
    if (a.width != b.width || a.height != b.height)
        errx(1, "the pictures differ in size");
    printf("{\"full\": %.2f, \"shrunk\": %.2f, \"lit\": [%d, %d]}\n", decibels(a, b, 1),
           decibels(a, b, 4), lit_pixels(a), lit_pixels(b));
    free(a.rgb);
    free(b.rgb);
    return 0;
}
