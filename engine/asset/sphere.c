// Spheres: a polyhedron whose faces are split into grids and pushed out to the surface.
#include "asset/primitives.h"

enum { MOST_CORNERS = 60, RELAXING_ROUNDS = 120, SMOOTH_SUBDIVISIONS = 3 };

// Directions from the centre; the faces are their convex hull.
typedef struct {
    vec3s corners[MOST_CORNERS];
    int count;
} Polyhedron;

// The coarser levels. Twelve corners are an icosahedron; an edge is cut into `frequency` pieces.
static const struct {
    int corners, frequency;
} LEVELS[MOST_MESH_LEVELS - 1] = {{12, 32}, {12, 16}, {12, 11}, {12, 8}, {12, 6},
                                  {12, 4},  {12, 3},  {60, 1},  {32, 1}, {22, 1},
                                  {17, 1},  {12, 1},  {9, 1},   {6, 1},  {4, 1}};

static Polyhedron icosahedron(void) {
    const float golden = (1 + sqrtf(5)) / 2;
    Polyhedron shape = {.count = 12};
    for (int i = 0; i < 12; i++) {
        vec3s corner = {0};
        corner.raw[i % 3] = i & 1 ? 1 : -1;
        corner.raw[(i + 1) % 3] = i < 6 ? golden : -golden;
        shape.corners[i] = glms_vec3_normalize(corner);
    }
    return shape;
}

// Points on a Fibonacci spiral, which then repel each other (Thomson's problem).
static Polyhedron evenly_spread(int count) {
    Polyhedron shape = {.count = count};
    for (int i = 0; i < count; i++) {
        float y = 1 - (2 * i + 1.0f) / count, across = sqrtf(1 - y * y), angle = i * 2.3999632f;
        shape.corners[i] = VEC3(across * sinf(angle), y, across * cosf(angle));
    }
    float step = 8.0f / (count * count);
    for (int turn = 0; turn < RELAXING_ROUNDS * count; turn++) {
        vec3s *corner = &shape.corners[turn % count], push = {0};
        for (int other = 0; other < count; other++) {
            vec3s away = glms_vec3_sub(*corner, shape.corners[other]);
            float square = glms_vec3_norm2(away) + 1e-6f;
            push = glms_vec3_muladds(away, 1 / (square * square), push);
        }
        *corner = glms_vec3_normalize(glms_vec3_muladds(push, step, *corner));
    }
    return shape;
}

// A face's grid is stored as a square, of which the half with i + j <= frequency is used.
#define GRID(i, j) grid[(j) * (frequency + 1) + (i)]

// Splits each triangle in four, again and again: the sphere that the scene format describes.
static void fill_grid_by_halving(vec3s *grid, int frequency) {
    for (int step = frequency, half = step / 2; half > 0; step = half, half /= 2)
        for (int j = 0; j < frequency; j += step)
            for (int i = 0; i + j < frequency; i += step) {
                vec3s a = GRID(i, j), b = GRID(i + step, j), c = GRID(i, j + step);
                GRID(i + half, j) = glms_vec3_normalize(glms_vec3_add(a, b));
                GRID(i, j + half) = glms_vec3_normalize(glms_vec3_add(a, c));
                GRID(i + half, j + half) = glms_vec3_normalize(glms_vec3_add(b, c));
            }
}

// Works for any frequency, and leaves the largest triangle smaller than halving does.
static void fill_grid_evenly(vec3s *grid, int frequency) {
    const vec3s a = GRID(0, 0), b = GRID(frequency, 0), c = GRID(0, frequency);
    const float step = 1.3f / frequency;
    for (int j = 0; j <= frequency; j++)
        for (int i = 0; i + j <= frequency; i++) {
            // In doubles, so that two faces agree to the bit on their shared edge.
            dvec3 sum = dvec3_scale(dvec3_from(a), sinf(step * (frequency - i - j)));
            sum = dvec3_add(sum, dvec3_scale(dvec3_from(b), sinf(step * i)));
            sum = dvec3_add(sum, dvec3_scale(dvec3_from(c), sinf(step * j)));
            GRID(i, j) = glms_vec3_normalize(vec3_from(sum));
        }
}

typedef void GridFiller(vec3s *grid, int frequency);

static void add_face(Draft *draft, const vec3s corners[3], int frequency, GridFiller *fill) {
    vec3s *grid = NEW(vec3s, (size_t)(frequency + 1) * (frequency + 1));
    GRID(0, 0) = corners[0], GRID(frequency, 0) = corners[1], GRID(0, frequency) = corners[2];
    fill(grid, frequency);
    for (int j = 0; j <= frequency; j++) {
        uint32_t row_length = frequency + 1 - j;
        for (uint32_t i = 0; i < row_length; i++) {
            DraftVertex vertex = {.normal = glms_vec3_adds(GRID(i, j), 0)};
            uint32_t here = draft_add_vertex(draft, vertex), above = here + row_length;
            if (i + 1 < row_length)
                draft_add_triangle(draft, here, here + 1, above);
            if (i + 2 < row_length)
                draft_add_triangle(draft, here + 1, above + 1, above);
        }
    }
    free(grid);
}

static bool is_outward_face(const Polyhedron *shape, int a, int b, int c) {
    vec3s normal = glms_vec3_cross(glms_vec3_sub(shape->corners[b], shape->corners[a]),
                                   glms_vec3_sub(shape->corners[c], shape->corners[a]));
    for (int i = 0; i < shape->count; i++)
        if (i != a && i != b && i != c &&
            glms_vec3_dot(normal, glms_vec3_sub(shape->corners[i], shape->corners[a])) > 0)
            return false;
    return true;
}

// Only the normals are set.
static Draft tessellate(const Polyhedron *shape, int frequency, GridFiller *fill) {
    Draft draft = {.has_uvs = true};
    const vec3s *corners = shape->corners;
    for (int a = 0; a < shape->count; a++)
        for (int b = a + 1; b < shape->count; b++)
            for (int c = a + 1; c < shape->count; c++)
                if (b != c && is_outward_face(shape, a, b, c))
                    add_face(&draft, (vec3s[]){corners[a], corners[b], corners[c]}, frequency,
                             fill);
    return draft;
}

static float inradius(const Draft *draft) {
    const DraftVertex *vertices = draft->vertices.items;
    float nearest = 1;
    for (size_t i = 0; i < draft->indices.count; i += 3) {
        const uint32_t *index = &draft->indices.items[i];
        vec3s a = vertices[index[0]].normal;
        vec3s normal = triangle_normal(a, vertices[index[1]].normal, vertices[index[2]].normal);
        nearest = smaller(nearest, glms_vec3_dot(a, normal));
    }
    return nearest;
}

// The middle of the texture faces +Z.
static float longitude(vec3s direction) {
    return 0.5f + atan2f(direction.x, direction.z) / (2 * GLM_PIf);
}

// A corner across the seam from its triangle, or on a pole, gets a vertex with a longitude to suit.
static void mend_seam(Draft *draft, uint32_t *corners) {
    vec3s middle = {0};
    for (int i = 0; i < 3; i++)
        middle = glms_vec3_add(middle, draft->vertices.items[corners[i]].normal);
    float own = longitude(middle);
    for (int i = 0; i < 3; i++) {
        DraftVertex vertex = draft->vertices.items[corners[i]];
        bool on_pole = fabsf(vertex.normal.x) + fabsf(vertex.normal.z) < 1e-5f;
        if (!on_pole && fabsf(own - vertex.uv.x) <= 0.5f)
            continue;
        vertex.uv.x = on_pole ? own : vertex.uv.x + roundf(own - vertex.uv.x);
        corners[i] = draft_add_vertex(draft, vertex);
    }
}

static void add_level(Mesh *mesh, Draft *draft, Straddle fit) {
    FOR_EACH (vertex, draft->vertices) {
        vertex->position = glms_vec3_scale(vertex->normal, fit.growth / 2);
        vertex->uv =
            VEC2(longitude(vertex->normal), 1 - acosf(clamp(vertex->normal.y, -1, 1)) / GLM_PIf);
    }
    for (size_t i = 0; i < draft->indices.count; i += 3)
        mend_seam(draft, &draft->indices.items[i]);
    draft_weld(draft);
    mesh_add_level(mesh, draft, fit.error / 2);
    draft_free(draft);
}

Mesh *sphere_mesh(int subdivisions) {
    Mesh *mesh = mesh_create("sphere");
    Polyhedron shape = icosahedron();
    Draft draft = tessellate(&shape, 1 << subdivisions, fill_grid_by_halving);
    const float finest_inradius = inradius(&draft);
    add_level(mesh, &draft, (Straddle){.growth = 1});
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        int corners = LEVELS[i].corners, frequency = LEVELS[i].frequency;
        if ((2 * corners - 4) * frequency * frequency >= 20 << 2 * subdivisions)
            continue;
        shape = corners == 12 ? icosahedron() : evenly_spread(corners);
        draft = tessellate(&shape, frequency, fill_grid_evenly);
        add_level(mesh, &draft, straddle(inradius(&draft), finest_inradius));
    }
    if (subdivisions >= SMOOTH_SUBDIVISIONS) // its facets lie, on average, this far inside
        mesh->outline = sphere_outline_mesh(0.5f * (1 - 0.4f * (1 - finest_inradius)));
    return mesh;
}
