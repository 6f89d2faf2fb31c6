// The shapes that are a profile turned around the Y axis.
#include "asset/primitives.h"

static const int COARSER_SEGMENTS[] = {256, 128, 80, 56, 40, 32, 24, 16, 12, 10, 8, 6, 5, 4, 3};
_Static_assert(COUNT_OF(COARSER_SEGMENTS) < MOST_MESH_LEVELS, "level 0 needs a place too");

// A cone's tip has no one normal. A short one hardly counts when a triangle blends its three,
// which leaves the normal of the line from the tip down to the base.
static const float TIP_NORMAL_LENGTH = 0.1f;

// A point of a profile: X is the distance from the axis.
typedef struct {
    vec2s position, normal;
    float v;
} ProfilePoint;

typedef struct {
    int segments;        // of this level
    int finest_segments; // of level 0
    float size;          // a capsule's height, or a torus's thickness
} Turning;

// Adds a level's triangles and gives its error.
typedef float LevelBuilder(Draft *draft, const Turning *turning);

static float polygon_inradius(int sides) {
    return cosf(GLM_PIf / sides);
}

static Straddle polygon_straddle(int sides, int finest_sides) {
    if (sides == finest_sides)
        return (Straddle){.growth = 1};
    return straddle(polygon_inradius(sides), polygon_inradius(finest_sides));
}

// X and Z of the direction `steps` round from +Z. Whole turns apart, it is the same to the bit.
static vec2s heading(float steps, int segments) {
    double angle = 2 * M_PI * fmod(steps + segments, segments) / segments;
    return VEC2((float)sin(angle), (float)cos(angle));
}

static vec3s turned(vec2s profile, vec2s towards) {
    return VEC3(profile.x * towards.x, profile.y, profile.x * towards.y);
}

// The profile runs upwards on the outside. The texture's middle faces +Z, and its seam is behind.
static void add_turned(Draft *draft, const ProfilePoint *profile, int count, int segments) {
    const int behind = -(segments / 2);
    for (int row = 0; row < count; row++) {
        const ProfilePoint *point = &profile[row];
        bool on_axis = point->position.x == 0;
        for (int column = 0; column <= segments; column++) {
            float steps = behind + column + (on_axis ? -0.5f : 0);
            vec2s towards = heading(steps, segments);
            uint32_t here =
                draft_add_vertex(draft, (DraftVertex){
                                            .position = turned(point->position, towards),
                                            .normal = turned(point->normal, towards),
                                            .uv = VEC2(0.5f + steps / segments, point->v),
                                        });
            if (row == 0 || column == 0)
                continue;
            uint32_t below = here - segments - 1;
            if (point[-1].position.x != 0)
                draft_add_triangle(draft, below - 1, below, here);
            if (!on_axis)
                draft_add_triangle(draft, point[-1].position.x == 0 ? below : below - 1, here,
                                   here - 1);
        }
    }
}

// `facing` is 1 for up and -1 for down. The texture lies as on a box's top and bottom.
static void add_cap(Draft *draft, int segments, float radius, float y, int facing) {
    for (int i = 0; i < segments; i++) {
        vec2s towards = heading((float)(i * facing), segments);
        vec3s position = turned(VEC2(radius, y), towards);
        draft_add_vertex(draft,
                         (DraftVertex){.position = position,
                                       .normal = VEC3(0, facing, 0),
                                       .uv = VEC2(0.5f + position.x, 0.5f - facing * position.z)});
    }
    draft_add_fan(draft, segments);
}

static float build_disk(Draft *draft, const Turning *turning) {
    Straddle fit = polygon_straddle(turning->segments, turning->finest_segments);
    add_cap(draft, turning->segments, fit.growth / 2, 0, 1);
    return fit.error / 2;
}

static float build_cylinder(Draft *draft, const Turning *turning) {
    Straddle fit = polygon_straddle(turning->segments, turning->finest_segments);
    float radius = fit.growth / 2;
    const ProfilePoint side[] = {{VEC2(radius, -0.5f), VEC2(1, 0), 0},
                                 {VEC2(radius, 0.5f), VEC2(1, 0), 1}};
    add_turned(draft, side, 2, turning->segments);
    add_cap(draft, turning->segments, radius, 0.5f, 1);
    add_cap(draft, turning->segments, radius, -0.5f, -1);
    return fit.error / 2;
}

static float build_cone(Draft *draft, const Turning *turning) {
    Straddle fit = polygon_straddle(turning->segments, turning->finest_segments);
    vec2s normal = glms_vec2_normalize(VEC2(1, 0.5f));
    const ProfilePoint side[] = {{VEC2(fit.growth / 2, -0.5f), normal, 0},
                                 {VEC2(0, 0.5f), glms_vec2_scale(normal, TIP_NORMAL_LENGTH), 1}};
    add_turned(draft, side, 2, turning->segments);
    add_cap(draft, turning->segments, fit.growth / 2, -0.5f, -1);
    return fit.error / 2;
}

// How many rows of triangles make one of a capsule's ends.
static int dome_rows(int segments) {
    return MIN((segments + 2) / 4, 64);
}

static float build_capsule(Draft *draft, const Turning *turning) {
    int rows = dome_rows(turning->segments), count = 0;
    Straddle around = polygon_straddle(turning->segments, turning->finest_segments);
    Straddle over = polygon_straddle(4 * rows, 4 * dome_rows(turning->finest_segments));
    float straight = turning->size - 1, length = straight + GLM_PI_2f;
    ProfilePoint *profile = NEW(ProfilePoint, 2 * rows + 2);
    for (int end = -1; end <= 1; end += 2)
        for (int i = 0; i <= rows; i++) {
            int row = end < 0 ? rows - i : i;
            float latitude = GLM_PI_2f * row / rows;
            vec2s normal = VEC2(row == rows ? 0 : cosf(latitude), end * sinf(latitude));
            float radius = (row == 0 ? 1 : over.growth) / 2; // the straight part needs no growth
            profile[count++] = (ProfilePoint){
                VEC2(normal.x * radius * around.growth, normal.y * radius + end * straight / 2),
                normal, 0.5f + end * (straight + latitude) / (2 * length)};
        }
    add_turned(draft, profile, count, turning->segments);
    free(profile);
    return (around.error + 1.5f * over.error) /
           2; // the rows by the straight part grow at one edge only
}

static float build_torus(Draft *draft, const Turning *turning) {
    float tube = turning->size / 2, outer = 0.5f + tube;
    int finest_sides = MIN(MAX(turning->finest_segments * 3 / 4, 3), 128), sides = finest_sides;
    // Errors go with the radius over the square of the count: this makes the two alike.
    if (turning->segments < turning->finest_segments)
        sides = (int)clamp(roundf(turning->segments * sqrtf(tube / outer)), 3, (float)sides);
    Straddle around = polygon_straddle(turning->segments, turning->finest_segments);
    Straddle over = polygon_straddle(sides, finest_sides);
    ProfilePoint *profile = NEW(ProfilePoint, sides + 1);
    for (int i = 0; i <= sides; i++) {
        int steps = i - sides / 2;
        vec2s towards = heading((float)steps, sides), normal = VEC2(towards.y, towards.x);
        vec2s offset = glms_vec2_scale(normal, tube * over.growth);
        profile[i] = (ProfilePoint){VEC2((0.5f + offset.x) * around.growth, offset.y), normal,
                                    0.5f + (float)steps / sides};
    }
    add_turned(draft, profile, sides + 1, turning->segments);
    free(profile);
    return around.error * (0.5f + tube * over.growth) + over.error * tube;
}

static void add_level(Mesh *mesh, LevelBuilder *build, Turning turning) {
    Draft draft = {.has_uvs = true};
    float error = build(&draft, &turning);
    mesh_add_level(mesh, &draft, error);
    draft_free(&draft);
}

static Mesh *turn(const char *name, LevelBuilder *build, int segments, float size) {
    Mesh *mesh = mesh_create(name);
    add_level(mesh, build, (Turning){segments, segments, size});
    for (size_t i = 0; i < COUNT_OF(COARSER_SEGMENTS); i++)
        if (COARSER_SEGMENTS[i] < segments)
            add_level(mesh, build, (Turning){COARSER_SEGMENTS[i], segments, size});
    return mesh;
}

// For shapes whose levels all have the same heights.
static Mesh *turn_upright(const char *name, LevelBuilder *build, int segments) {
    Mesh *mesh = turn(name, build, segments, 0);
    mesh->error_axes = VEC3(1, 0, 1);
    return mesh;
}

Mesh *cylinder_mesh(int segments) {
    return turn_upright("cylinder", build_cylinder, segments);
}

Mesh *cone_mesh(int segments) {
    return turn_upright("cone", build_cone, segments);
}

Mesh *disk_mesh(int segments) {
    return turn_upright("disk", build_disk, segments);
}

Mesh *capsule_mesh(int segments, float height) {
    return turn("capsule", build_capsule, segments, height);
}

Mesh *torus_mesh(int segments, float thickness) {
    return turn("torus", build_torus, segments, thickness);
}
