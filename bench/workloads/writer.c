#include "writer.h"

#include "base/memory.h"

#include <err.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static const char *const PAINTS[] = {"paint0", "paint1", "paint2", "paint3",
                                     "paint4", "paint5", "paint6", "paint7"};

FILE *create_file(const Writer *writer, const char *name, const char *extension) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.%s", writer->folder, name, extension);
    FILE *file = fopen(path, "wb");
    if (!file)
        err(1, "cannot write %s", path);
    return file;
}

void close_file(FILE *file) {
    if (ferror(file) || fclose(file))
        err(1, "cannot finish writing");
}

__attribute__((format(printf, 2, 0))) static void print(Writer *writer, const char *format,
                                                        va_list arguments) {
    char text[2048];
    if (vsnprintf(text, sizeof text, format, arguments) >= (int)sizeof text)
        errx(1, "an item is too long: %s", format);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    fputs(text, writer->file);
}

#define PRINT_ARGUMENTS(writer, format)                                                            \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        print(writer, format, arguments);                                                          \
        va_end(arguments);                                                                         \
    } while (0)

static void separate(Writer *writer) {
    fputs(writer->needs_comma ? ",\n" : "\n", writer->file);
    writer->needs_comma = true;
}

void write_item(Writer *writer, const char *format, ...) {
    separate(writer);
    PRINT_ARGUMENTS(writer, format);
}

void write_at(Writer *writer, Spot spot, const char *format, ...) {
    write_item(writer, "{'position': [%.3f, %.3f, %.3f], ", spot.x, spot.y, spot.z);
    if (spot.turn != 0)
        fprintf(writer->file, "\"rotation\": [0, %.2f, 0], ", spot.turn);
    PRINT_ARGUMENTS(writer, format);
    fputc('}', writer->file);
}

void begin(Writer *writer, const char *format, ...) {
    separate(writer);
    PRINT_ARGUMENTS(writer, format);
    writer->needs_comma = false;
}

void end(Writer *writer, char bracket) {
    fputc(bracket, writer->file);
    writer->needs_comma = true;
}

static Spot any_color(Writer *writer, float low, float high) {
    Spot color = {.x = between(writer, low, high)};
    color.y = between(writer, low, high);
    color.z = between(writer, low, high);
    return color;
}

void write_materials(Writer *writer, const char *more) {
    begin(writer, "'materials': {");
    for (size_t i = 0; i < COUNT_OF(PAINTS); i++) {
        Spot color = any_color(writer, 0.35f, 0.9f);
        write_item(writer, "'%s': {'color': [%.2f, %.2f, %.2f], 'specular': [0.4, 0.4, 0.4]}",
                   PAINTS[i], color.x, color.y, color.z);
    }
    write_item(writer, "'ground': {'color': [0.48, 0.56, 0.38]}");
    if (more)
        write_item(writer, "%s", more);
    end(writer, '}');
}

void write_look(Writer *writer, const char *background, const char *more_materials) {
    write_item(writer, "'background': %s", background);
    write_item(writer, "'quality': {'antialias': 'none', 'anisotropy': 1}");
    write_materials(writer, more_materials);
}

void write_daylight(Writer *writer, const char *more_materials) {
    write_look(writer, "[0.64, 0.74, 0.85]", more_materials);
    write_item(writer, "'lights': [" SUN "]");
}

void write_camera(Writer *writer, float far, const Shot *shots, size_t count) {
    begin(writer, "'cameras': [{");
    write_item(writer, "'near': 0.25, 'far': %g", far);
    for (int is_target = 0; is_target <= 1; is_target++) {
        begin(writer, "'%s': {'keys': [", is_target ? "target" : "position");
        for (size_t i = 0; i < count; i++) {
            Spot spot = is_target ? shots[i].target : shots[i].eye;
            write_item(writer, "[%g, [%.2f, %.2f, %.2f]]", 6.0 * i / MAX(count - 1, 1), spot.x,
                       spot.y, spot.z);
        }
        end(writer, ']');
        end(writer, '}');
    }
    end(writer, '}');
    end(writer, ']');
}

void write_ground(Writer *writer, float side) {
    write_item(writer, "{'type': 'plane', 'size': [%g, %g], 'material': 'ground'}", side, side);
}

void write_colored_lamp(Writer *writer, Spot spot, float range) {
    Spot color = any_color(writer, 0.35f, 1);
    spot.turn = 0;
    write_at(writer, spot, "'type': 'point', 'range': %g, 'color': [%.2f, %.2f, %.2f]", range,
             color.x, color.y, color.z);
}

float between(Writer *writer, float low, float high) {
    return random_between(&writer->random, low, high);
}

int any_below(Writer *writer, int count) {
    return (int)(random_bits(&writer->random) % (uint64_t)count);
}

const char *any_paint(Writer *writer) {
    return PAINTS[any_below(writer, COUNT_OF(PAINTS))];
}

Spot any_spot(Writer *writer, float side, float y) {
    Spot spot = {between(writer, -side / 2, side / 2), y};
    spot.z = between(writer, -side / 2, side / 2);
    spot.turn = between(writer, 0, 360);
    return spot;
}

Spot beside(Spot origin, Spot offset) {
    float angle = origin.turn * (float)M_PI / 180, sine = sinf(angle), cosine = cosf(angle);
    return (Spot){origin.x + cosine * offset.x + sine * offset.z, origin.y + offset.y,
                  origin.z + cosine * offset.z - sine * offset.x, origin.turn + offset.turn};
}
