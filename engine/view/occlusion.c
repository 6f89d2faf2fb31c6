// An occluder covers a cell when one of its front faces covers the cell's centre and no edge of its
// outline crosses the cell. It does so by the farthest depth of any of its faces within the cell.
// Faces are scanned in homogeneous coordinates (Olano and Greer, 1997), which needs no clipping.
#include "view/occlusion.h"

#include "asset/draft.h"

#include <meshoptimizer.h>

enum { CELLS_ALONG_LONGER_SIDE = 256 };

// Half a cell, and a little more for rounding and for the rasteriser's snapping.
#define CELL_REACH 0.57f
// What is hidden lies at least this share behind, well clear of depth-buffer rounding.
#define DEPTH_MARGIN 1.002f
// The worst point of a level of detail is this many times as far out as the level's error.
#define FARTHEST_STRAYING (1 / FARTHEST_SHARE)

typedef struct {
    uint32_t corners[3];
    uint32_t neighbours[3]; // across the edge opposite each corner; NO_INDEX for none
} Face;

struct Occluder {
    ARRAY(vec3s) positions;
    ARRAY(Face) faces;
};

typedef struct {
    int left, bottom, right, top; // inclusive
} Cells;

typedef struct {
    dvec3 place;     // (x w, y w, w), in cells
    double nearness; // times w
} Corner;

struct Occlusion {
    Screen screen;
    dvec3 eye;
    float cells_per_pixel;
    float least_drawn_nearness; // occluders go on past the far plane, but are not drawn there
    int straying;               // pixels by which one may reach past what is drawn
    int columns, rows, stride;  // `stride` counts groups of four cells
    bool is_empty;
    ARRAY(float4) nearness;
    // The occluder being added; between occluders these two hold infinity and false.
    ARRAY(float4) farthest;
    ARRAY(int4) covered;
    Cells touched;
    ARRAY(Corner) corners;
    ARRAY(double) areas; // signed; positive for a front face
};

Occluder *occluder_create(const vec3s *positions, size_t vertex_count, const uint32_t *indices,
                          size_t index_count) {
    Occluder *occluder = NEW(Occluder, 1);
    uint32_t *joined = NEW(uint32_t, index_count);
    ARRAY_RESIZE(occluder->positions, vertex_count);
    for (size_t i = 0; i < vertex_count; i++) // adding zero turns -0 into 0, so that bytes compare
        occluder->positions.items[i] = glms_vec3_adds(positions[i], 0);
    meshopt_generateShadowIndexBuffer(joined, indices, index_count, occluder->positions.items,
                                      vertex_count, sizeof(vec3s), sizeof(vec3s));
    ARRAY_RESIZE(occluder->faces, index_count / 3);

    Map face_of_edge = {0};
    for (uint32_t i = 0; i < index_count; i++) {
        uint32_t edge[] = {joined[i], joined[i - i % 3 + (i + 1) % 3]};
        map_intern(&face_of_edge, edge, sizeof edge, i / 3);
    }
    for (uint32_t i = 0; i < index_count; i++) {
        uint32_t first = i - i % 3;
        uint32_t reversed[] = {joined[first + (i + 2) % 3], joined[first + (i + 1) % 3]};
        Face *face = &occluder->faces.items[i / 3];
        face->corners[i % 3] = joined[i];
        face->neighbours[i % 3] = map_find(&face_of_edge, reversed, sizeof reversed);
    }
    map_free(&face_of_edge);
    free(joined);
    return occluder;
}

void occluder_reshape(Occluder *occluder, const vec3s *positions) {
    memcpy(occluder->positions.items, positions, occluder->positions.count * sizeof *positions);
}

static vec3s face_normal(const Occluder *occluder, const Face *face) {
    const vec3s *points = occluder->positions.items;
    return triangle_normal(points[face->corners[0]], points[face->corners[1]],
                           points[face->corners[2]]);
}

// An edge is on the outline from a share of all directions that grows with the angle across it.
float occluder_mean_outline(const Occluder *occluder) {
    float sum = 0;
    FOR_EACH (face, occluder->faces) {
        for (int i = 0; i < 3; i++) {
            float cosine = -1;
            if (face->neighbours[i] != NO_INDEX)
                cosine = glms_vec3_dot(
                    face_normal(occluder, face),
                    face_normal(occluder, &occluder->faces.items[face->neighbours[i]]));
            sum += acosf(clamp(cosine, -1, 1)) *
                   glms_vec3_distance(occluder->positions.items[face->corners[(i + 1) % 3]],
                                      occluder->positions.items[face->corners[(i + 2) % 3]]);
        }
    }
    return sum / 8; // each edge was met twice, and is foreshortened
}

void occluder_destroy(Occluder *occluder) {
    if (!occluder)
        return;
    ARRAY_FREE(occluder->positions);
    ARRAY_FREE(occluder->faces);
    free(occluder);
}

Occlusion *occlusion_create(void) {
    Occlusion *occlusion = NEW(Occlusion, 1);
    occlusion->is_empty = true;
    return occlusion;
}

void occlusion_destroy(Occlusion *occlusion) {
    ARRAY_FREE(occlusion->nearness);
    ARRAY_FREE(occlusion->farthest);
    ARRAY_FREE(occlusion->covered);
    ARRAY_FREE(occlusion->corners);
    ARRAY_FREE(occlusion->areas);
    free(occlusion);
}

void occlusion_start_view(Occlusion *occlusion, const View *view) {
    occlusion->screen = screen_of(view);
    occlusion->eye = view->eye;
    float reach = smaller(view->far, view->planes[FRUSTUM_PLANES - 1].w);
    float4 end = screen_point(&occlusion->screen, glms_vec3_scale(view->forward, reach));
    occlusion->least_drawn_nearness = larger(end[2] / end[3] * DEPTH_MARGIN, 0);
    occlusion->straying = (int)ceilf(FARTHEST_STRAYING * view->allowed_error);
    float scale = smaller(CELLS_ALONG_LONGER_SIDE / (float)MAX(view->width, view->height), 1);
    occlusion->cells_per_pixel = scale;
    occlusion->columns = (int)ceilf((float)view->width * scale);
    occlusion->rows = (int)ceilf((float)view->height * scale);
    occlusion->stride = (occlusion->columns + 3) / 4;
    occlusion->is_empty = true;
}

static void clear(Occlusion *occlusion) {
    size_t count = (size_t)occlusion->stride * (size_t)occlusion->rows;
    ARRAY_RESIZE(occlusion->nearness, count);
    memset(occlusion->nearness.items, 0, count * sizeof(float4));
    while (occlusion->farthest.count < count) {
        ARRAY_PUSH(occlusion->farthest, float4_splat(INFINITY));
        ARRAY_PUSH(occlusion->covered, (int4){0});
    }
    occlusion->is_empty = false;
}

static Cells cells_between(const Occlusion *occlusion, vec2s low, vec2s high) {
    float columns = (float)occlusion->columns, rows = (float)occlusion->rows;
    return (Cells){(int)clamp(low.x, 0, columns), (int)clamp(low.y, 0, rows),
                   (int)clamp(high.x + 1, 0, columns) - 1, (int)clamp(high.y + 1, 0, rows) - 1};
}

// A face as functions a x + b y + c of a cell's column and row, each taken at the cell's centre.
typedef struct {
    vec3s edges[3]; // the distance inside each edge, where a cell's corner is 0.5 from its centre
    float clearances[3]; // the least distance at which a cell is clear of the outline
    vec3s nearness;
    float nearness_reach; // how much nearness varies from a cell's centre
    float least_nearness;
    Cells cells;
} Scan;

static vec3s at_cell_centres(dvec3 function) {
    return VEC3((float)function.x, (float)function.y,
                (float)(function.z + (function.x + function.y) / 2));
}

// False when the face touches no cell.
static bool bound_face(const Occlusion *occlusion, const Corner *const corners[3], Scan *scan) {
    vec2s low = VEC2(INFINITY, INFINITY), high = VEC2(-INFINITY, -INFINITY);
    scan->least_nearness = INFINITY;
    int behind_eye = 0;
    for (int i = 0; i < 3; i++) {
        dvec3 place = corners[i]->place;
        if (place.z <= 0) {
            behind_eye++;
            continue;
        }
        vec2s point = VEC2((float)(place.x / place.z), (float)(place.y / place.z));
        low = glms_vec2_minv(low, glms_vec2_subs(point, CELL_REACH - 0.5f));
        high = glms_vec2_maxv(high, glms_vec2_adds(point, CELL_REACH - 0.5f));
        scan->least_nearness =
            smaller(scan->least_nearness, (float)(corners[i]->nearness / place.z));
    }
    if (behind_eye == 1 || behind_eye == 2)
        low = VEC2(-INFINITY, -INFINITY), high = VEC2(INFINITY, INFINITY);
    scan->cells = cells_between(occlusion, low, high);
    return scan->cells.left <= scan->cells.right && scan->cells.bottom <= scan->cells.top;
}

static bool set_up_scan(const Occlusion *occlusion, const Face *face, double area, Scan *scan) {
    const Corner *all = occlusion->corners.items;
    const Corner *const corners[] = {&all[face->corners[0]], &all[face->corners[1]],
                                     &all[face->corners[2]]};
    if (!bound_face(occlusion, corners, scan))
        return false;
    dvec3 nearness = {0};
    for (int i = 0; i < 3; i++) {
        dvec3 edge = dvec3_cross(corners[(i + 1) % 3]->place, corners[(i + 2) % 3]->place);
        edge = dvec3_scale(edge, 1 / area);
        nearness = dvec3_add(nearness, dvec3_scale(edge, corners[i]->nearness));
        double steepness = fabs(edge.x) + fabs(edge.y) + fabs(edge.z) * 1e-9;
        scan->edges[i] = at_cell_centres(dvec3_scale(edge, 1 / steepness));
        uint32_t neighbour = face->neighbours[i];
        bool continues = neighbour != NO_INDEX && occlusion->areas.items[neighbour] * area > 0;
        scan->clearances[i] = continues ? -INFINITY : CELL_REACH;
    }
    scan->nearness = at_cell_centres(nearness);
    scan->nearness_reach = (fabsf(scan->nearness.x) + fabsf(scan->nearness.y)) * CELL_REACH;
    return true;
}

static void scan_row(Occlusion *occlusion, const Scan *scan, int row) {
    float offsets[3], from = (float)scan->cells.left, to = (float)scan->cells.right;
    for (int i = 0; i < 3; i++) {
        vec3s edge = scan->edges[i];
        offsets[i] = edge.y * (float)row + edge.z;
        float crossing = -(offsets[i] + CELL_REACH) / edge.x;
        if (edge.x > 0)
            from = larger(crossing, from);
        else if (edge.x < 0)
            to = smaller(crossing, to);
        else if (offsets[i] < -CELL_REACH)
            return;
    }
    if (!(from <= to))
        return;
    float row_nearness = scan->nearness.y * (float)row + scan->nearness.z;
    float4 *farthest = occlusion->farthest.items + row * occlusion->stride;
    int4 *covered = occlusion->covered.items + row * occlusion->stride;
    for (int group = (int)from / 4; group <= (int)to / 4; group++) {
        float4 x = (float4){0, 1, 2, 3} + (float)(4 * group);
        float4 nearness = x * scan->nearness.x + row_nearness;
        int4 touched = (x >= from) & (x <= to), inside = touched;
        int4 whole = nearness + scan->nearness_reach < 1; // the near plane cuts holes
        for (int i = 0; i < 3; i++) {
            float4 distance = x * scan->edges[i].x + offsets[i];
            inside &= distance >= -0.01f; // leaves no crack between neighbours
            whole &= distance >= scan->clearances[i];
        }
        nearness = float4_max(nearness - scan->nearness_reach, float4_splat(scan->least_nearness));
        nearness = float4_select(whole, nearness, float4_splat(0));
        farthest[group] =
            float4_select(touched, float4_min(nearness, farthest[group]), farthest[group]);
        covered[group] |= inside;
    }
}

static void merge_occluder(Occlusion *occlusion) {
    Cells cells = occlusion->touched;
    for (int row = cells.bottom; row <= cells.top; row++) {
        int start = row * occlusion->stride;
        for (int i = start + cells.left / 4; i <= start + cells.right / 4; i++) {
            float4 nearness =
                (float4)(occlusion->covered.items[i] & (int4)occlusion->farthest.items[i]);
            occlusion->nearness.items[i] = float4_max(nearness, occlusion->nearness.items[i]);
            occlusion->farthest.items[i] = float4_splat(INFINITY);
            occlusion->covered.items[i] = (int4){0};
        }
    }
}

// Returns whether any face is a front face.
static bool project(Occlusion *occlusion, const Occluder *occluder, const Transform *transform) {
    const Screen *screen = &occlusion->screen;
    float4 scale = {occlusion->cells_per_pixel, occlusion->cells_per_pixel, 1, 1};
    float4 origin = scale * screen_point(screen, offset_between(occlusion->eye, transform->origin));
    float4 axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = scale * screen_direction(screen, transform->basis.col[i]);
    ARRAY_RESIZE(occlusion->corners, occluder->positions.count);
    Corner *corners = occlusion->corners.items;
    for (size_t i = 0; i < occluder->positions.count; i++) {
        vec3s position = occluder->positions.items[i];
        float4 point = axes[0] * position.x + axes[1] * position.y + axes[2] * position.z + origin;
        corners[i] = (Corner){{point[0], point[1], point[3]}, point[2]};
    }
    bool mirrored = glms_mat3_det(transform->basis) < 0, shows_front = false;
    ARRAY_RESIZE(occlusion->areas, occluder->faces.count);
    for (size_t i = 0; i < occluder->faces.count; i++) {
        const uint32_t *of_face = occluder->faces.items[i].corners;
        dvec3 a = corners[of_face[0]].place;
        dvec3 edge = dvec3_cross(dvec3_sub(corners[of_face[1]].place, a),
                                 dvec3_sub(corners[of_face[2]].place, a));
        double area = dvec3_dot(a, edge);
        occlusion->areas.items[i] = area;
        shows_front |= mirrored ? area < 0 : area > 0;
    }
    return shows_front;
}

void occlusion_add(Occlusion *occlusion, const Occluder *occluder, const Transform *transform,
                   bool two_sided) {
    bool shows_front = project(occlusion, occluder, transform);
    if (!shows_front && !two_sided)
        return;
    if (occlusion->is_empty)
        clear(occlusion);
    double wanted_sign = (glms_mat3_det(transform->basis) < 0) == shows_front ? -1 : 1;
    Cells *touched = &occlusion->touched;
    *touched = (Cells){occlusion->columns, occlusion->rows, -1, -1};
    for (size_t i = 0; i < occluder->faces.count; i++) {
        double area = occlusion->areas.items[i];
        Scan scan;
        if (!(area * wanted_sign > 0) ||
            !set_up_scan(occlusion, &occluder->faces.items[i], area, &scan))
            continue;
        for (int row = scan.cells.bottom; row <= scan.cells.top; row++)
            scan_row(occlusion, &scan, row);
        *touched =
            (Cells){MIN(touched->left, scan.cells.left), MIN(touched->bottom, scan.cells.bottom),
                    MAX(touched->right, scan.cells.right), MAX(touched->top, scan.cells.top)};
    }
    merge_occluder(occlusion);
}

bool occlusion_hides(const Occlusion *occlusion, const Footprint *footprint) {
    if (occlusion->is_empty)
        return false;
    float scale = occlusion->cells_per_pixel, nearness = footprint->nearness * DEPTH_MARGIN;
    Cells cells = cells_between(occlusion, VEC2(footprint->left * scale, footprint->bottom * scale),
                                VEC2(footprint->right * scale, footprint->top * scale));
    // From the top down, since that is where things most often stick out.
    for (int row = cells.top; row >= cells.bottom; row--) {
        const float4 *groups = occlusion->nearness.items + row * occlusion->stride;
        int4 open = {0};
        for (int group = cells.left / 4; group <= cells.right / 4; group++) {
            int4 x = (int4){0, 1, 2, 3} + 4 * group;
            open |= (groups[group] <= nearness) & (x >= cells.left) & (x <= cells.right);
        }
        if (int4_bits(open))
            return false;
    }
    return true;
}

PixelRect occlusion_open_part(const Occlusion *occlusion, PixelRect part) {
    if (occlusion->is_empty)
        return part;
    float scale = occlusion->cells_per_pixel;
    int margin = occlusion->straying;
    Cells cells = cells_between(
        occlusion, glms_vec2_scale(VEC2(part.left - margin, part.bottom - margin), scale),
        glms_vec2_scale(VEC2(part.right + margin, part.top + margin), scale));
    Cells open = {cells.right + 1, cells.top + 1, -1, -1};
    for (int row = cells.bottom; row <= cells.top; row++)
        for (int column = cells.left; column <= cells.right; column++)
            if (occlusion->nearness.items[row * occlusion->stride + column / 4][column % 4] <=
                occlusion->least_drawn_nearness)
                open = (Cells){MIN(open.left, column), MIN(open.bottom, row),
                               MAX(open.right, column), row};
    if (open.top < 0)
        return (PixelRect){0};
    return (PixelRect){MAX((int)((float)open.left / scale) - margin, part.left),
                       MAX((int)((float)open.bottom / scale) - margin, part.bottom),
                       MIN((int)ceilf((float)(open.right + 1) / scale) + margin, part.right),
                       MIN((int)ceilf((float)(open.top + 1) / scale) + margin, part.top)};
}

bool occlusion_hides_box(const Occlusion *occlusion, Box from_eye) {
    if (occlusion->is_empty)
        return false;
    Footprint footprint = screen_box_footprint(&occlusion->screen, from_eye);
    return occlusion_hides(occlusion, &footprint);
}
