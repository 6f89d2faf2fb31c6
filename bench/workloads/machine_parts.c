// Models as a CAD program exports them: finely divided curves, flat faces, and sharp creases.
#include "props.h"

#include "base/memory.h"

#include <math.h>

typedef struct {
    float radius, y;
    bool toothed;
} Corner;

// A profile that runs upwards on the outside, turned about an upright axis.
typedef struct {
    const Corner *profile;
    int corners, segments;
    int teeth;   // of 8 segments each
    bool smooth; // around the axis; the profile's corners are always sharp
    Spot axis;
} Turned;

static Spot point_on(const Turned *part, int corner, int segment) {
    static const float TOOTH[8] = {0, 0, 0.65f, 1, 1, 0.65f, 0, 0};
    Corner at = part->profile[corner];
    float radius = at.radius + (at.toothed ? TOOTH[segment % 8] * 4 / (float)part->teeth : 0);
    Spot axis = part->axis;
    axis.turn = 360.0f * (float)(segment % part->segments) / (float)part->segments;
    return beside(axis, (Spot){0, at.y, radius});
}

static void write_normal(FILE *file, const Turned *part, int corner, int segment,
                         const Spot quad[4]) {
    Corner low = part->profile[corner], high = part->profile[corner + 1];
    Spot normal;
    if (part->smooth && !low.toothed && !high.toothed) {
        Spot axis = {.turn = point_on(part, corner, segment).turn};
        normal = beside(axis, (Spot){0, low.radius - high.radius, high.y - low.y});
    } else {
        Spot a = {quad[2].x - quad[0].x, quad[2].y - quad[0].y, quad[2].z - quad[0].z};
        Spot b = {quad[3].x - quad[1].x, quad[3].y - quad[1].y, quad[3].z - quad[1].z};
        normal = (Spot){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    float length = hypotf(hypotf(normal.x, normal.y), normal.z);
    fprintf(file, "vn %.4f %.4f %.4f\n", normal.x / length, normal.y / length, normal.z / length);
}

static void write_turned(FILE *file, Turned part) {
    for (int corner = 0; corner + 1 < part.corners; corner++)
        for (int segment = 0; segment < part.segments; segment++) {
            const int across[4] = {segment, segment + 1, segment + 1, segment};
            Spot quad[4];
            for (int i = 0; i < 4; i++)
                quad[i] = point_on(&part, corner + i / 2, across[i]);
            for (int i = 0; i < 4; i++) {
                fprintf(file, "v %.5f %.5f %.5f\n", quad[i].x, quad[i].y, quad[i].z);
                write_normal(file, &part, corner, across[i], quad);
            }
            if (part.profile[corner].radius > 0)
                fputs("f -4//-4 -3//-3 -2//-2\n", file);
            if (part.profile[corner + 1].radius > 0)
                fputs("f -4//-4 -2//-2 -1//-1\n", file);
        }
}

static void write_bolts(FILE *file, int count, float radius, float y) {
    static const Corner HEAD[] = {{0.07f, 0}, {0.07f, 0.05f}, {0.055f, 0.06f}, {0, 0.06f}};
    for (int i = 0; i < count; i++) {
        Spot axis = beside((Spot){.turn = 360.0f * (float)i / (float)count}, (Spot){0, y, radius});
        write_turned(file, (Turned){HEAD, COUNT_OF(HEAD), 6, .axis = axis});
    }
}

void write_gear(const Writer *writer, const char *name, int teeth) {
    static const Corner PROFILE[] = {
        {0.15f, 0},     {0.9f, 0, true}, {0.9f, 0.3f, true}, {0.76f, 0.3f},  {0.73f, 0.14f},
        {0.34f, 0.14f}, {0.32f, 0.42f},  {0.29f, 0.45f},     {0.15f, 0.45f}, {0.15f, 0}};
    FILE *file = create_file(writer, name, "obj");
    write_turned(file, (Turned){PROFILE, COUNT_OF(PROFILE), 8 * teeth, teeth, .smooth = true});
    write_bolts(file, 6, 0.53f, 0.14f);
    close_file(file);
}

void write_flange(const Writer *writer, const char *name) {
    static const Corner PROFILE[] = {{0.34f, 0},     {0.9f, 0},     {0.9f, 0.13f},  {0.87f, 0.16f},
                                     {0.55f, 0.16f}, {0.42f, 0.4f}, {0.42f, 1.1f},  {0.62f, 1.1f},
                                     {0.62f, 1.22f}, {0.6f, 1.24f}, {0.34f, 1.24f}, {0.34f, 0}};
    FILE *file = create_file(writer, name, "obj");
    write_turned(file, (Turned){PROFILE, COUNT_OF(PROFILE), 128, .smooth = true});
    write_bolts(file, 12, 0.72f, 0.16f);
    write_bolts(file, 8, 0.5f, 1.24f);
    close_file(file);
}
