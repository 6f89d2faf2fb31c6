#include "view/facings.h"

#include <string.h>

// The eye must be this many radii away. From nearer, it could see into hollows from the side.
#define LEAST_DISTANCE 3.0f

// The eye is somewhere beyond a square, in the cone through its corners. A triangle can face it
// only if it faces one of those corners, or the directions that lead on through them.
static bool may_face(const Mesh *mesh, const vec3s corners[3], int direction) {
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                   glms_vec3_sub(corners[2], corners[0]));
    float most = 0;
    for (int axis = 0; axis < 3; axis++) {
        float along = direction >> axis & 1 ? -normal.raw[axis] : normal.raw[axis];
        most += axis == direction / 8 ? along : larger(along, 0);
    }
    float offset = glms_vec3_dot(normal, glms_vec3_sub(corners[0], box_center(mesh->bounds)));
    return most > 0 || most * LEAST_DISTANCE * mesh->radius > offset;
}

static void append_facing(Facings *facings, const Mesh *mesh, const MeshLevel *level,
                          int direction) {
    const vec3s *positions = mesh->positions.items + level->first_vertex;
    for (uint32_t i = 0; i < level->index_count; i += 3) {
        const uint32_t *triangle = mesh->indices.items + level->first_index + i;
        const vec3s corners[] = {positions[triangle[0]], positions[triangle[1]],
                                 positions[triangle[2]]};
        if (may_face(mesh, corners, direction))
            for (int corner = 0; corner < 3; corner++)
                ARRAY_PUSH(facings->indices, triangle[corner]);
    }
}

static uint32_t count_vertices(const MeshLevel *level, const uint32_t *indices,
                               size_t index_count) {
    bool *used = NEW(bool, level->vertex_count);
    uint32_t count = 0;
    for (size_t i = 0; i < index_count; i++) {
        count += !used[indices[i]];
        used[indices[i]] = true;
    }
    free(used);
    return count;
}

static void split_level(Facings *facings, const Mesh *mesh, int level_index) {
    LevelFacings *level = &facings->levels[level_index];
    ARRAY_RESERVE(facings->indices, 1);
    for (int direction = 0, known = 0; direction < FACING_DIRECTIONS; direction++) {
        size_t start = facings->indices.count;
        append_facing(facings, mesh, &mesh->levels[level_index], direction);
        IndexRun run = {(uint32_t)(mesh->indices.count + start),
                        (uint32_t)(facings->indices.count - start),
                        count_vertices(&mesh->levels[level_index], facings->indices.items + start,
                                       facings->indices.count - start)};
        int facing = 0;
        for (; facing < known; facing++) {
            IndexRun other = level->runs[facing];
            if (other.count == run.count &&
                memcmp(facings->indices.items + (other.first - mesh->indices.count),
                       facings->indices.items + start, run.count * sizeof(uint32_t)) == 0)
                break;
        }
        if (facing == known)
            level->runs[known++] = run;
        else
            facings->indices.count = start;
        level->facing_of_direction[direction] = (uint8_t)facing;
    }
}

Facings facings_build(const Mesh *mesh, size_t most_triangles) {
    Facings facings = {.levels = NEW(LevelFacings, (size_t)mesh->level_count)};
    for (int i = 0; i < mesh->level_count; i++) {
        const MeshLevel *level = &mesh->levels[i];
        facings.levels[i].runs[ANY_FACING] =
            (IndexRun){level->first_index, level->index_count, level->vertex_count};
        memset(facings.levels[i].facing_of_direction, ANY_FACING, FACING_DIRECTIONS + 1);
        if (level->index_count / 3 <= most_triangles)
            split_level(&facings, mesh, i);
    }
    return facings;
}

void facings_free(Facings *facings) {
    free(facings->levels);
    ARRAY_FREE(facings->indices);
}

int facing_direction(const Mesh *mesh, vec3s eye) {
    vec3s distance = glms_vec3_abs(eye);
    int axis = distance.y > distance.x;
    axis = distance.z > distance.raw[axis] ? 2 : axis;
    if (!(distance.raw[axis] >= LEAST_DISTANCE * mesh->radius))
        return ANY_DIRECTION;
    return 8 * axis + (eye.x < 0) + 2 * (eye.y < 0) + 4 * (eye.z < 0);
}
