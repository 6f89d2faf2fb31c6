#include "asset/simplify/triangle_tree.h"

enum { LEAF_SIZE = 4, DEEPEST = 96, DEEPEST_BY_PLACE = 60 };
// Among long slivers or piles of copies, boxes rule nothing out. Giving up overstates the distance.
enum { MOST_NODES_VISITED = 400 };

typedef struct TreeTriangle {
    vec3s corner, sides[2], normal;
    uint32_t number;
} TreeTriangle;

typedef struct TreeNode {
    Box bounds;
    uint32_t first; // a leaf's first triangle, or the first of two children
    uint32_t count; // 0 unless it is a leaf
} TreeNode;

static inline vec3s point_on(const TreeTriangle *triangle, float u, float v) {
    return glms_vec3_muladds(triangle->sides[0], u,
                             glms_vec3_muladds(triangle->sides[1], v, triangle->corner));
}

static vec3s middle_of(const TreeTriangle *triangle) {
    return point_on(triangle, 1.0f / 3, 1.0f / 3);
}

// Moves those on the low side of the longest axis to the front, and counts them.
static uint32_t partition(TreeTriangle *triangles, uint32_t count) {
    Box middles = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        middles = box_including(middles, middle_of(&triangles[i]));
    vec3s size = box_half_size(middles);
    int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        TreeTriangle triangle = triangles[i];
        if (middle_of(&triangle).raw[axis] < box_center(middles).raw[axis]) {
            triangles[i] = triangles[low];
            triangles[low++] = triangle;
        }
    }
    return low;
}

static Box build_node(TriangleTree *tree, uint32_t index, uint32_t first, uint32_t count,
                      int depth) {
    TreeTriangle *triangles = tree->triangles.items + first;
    TreeNode node = {EMPTY_BOX, first, count};
    if (count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < 3 * count; i++)
            node.bounds =
                box_including(node.bounds, point_on(&triangles[i / 3], i % 3 == 1, i % 3 == 2));
    } else {
        uint32_t low = depth < DEEPEST_BY_PLACE ? partition(triangles, count) : 0;
        low = low == 0 || low == count ? count / 2 : low;
        node = (TreeNode){.first = (uint32_t)tree->nodes.count};
        ARRAY_RESIZE(tree->nodes, tree->nodes.count + 2);
        Box lower = build_node(tree, node.first, first, low, depth + 1);
        node.bounds =
            box_union(lower, build_node(tree, node.first + 1, first + low, count - low, depth + 1));
    }
    tree->nodes.items[index] = node;
    return node.bounds;
}

TriangleTree triangle_tree_build(const Draft *draft) {
    TriangleTree tree = {0};
    uint32_t count = (uint32_t)(draft->indices.count / 3);
    ARRAY_RESIZE(tree.triangles, count);
    for (uint32_t i = 0; i < count; i++) {
        vec3s a = draft_corner(draft, i, 0)->position;
        vec3s u = glms_vec3_sub(draft_corner(draft, i, 1)->position, a);
        vec3s v = glms_vec3_sub(draft_corner(draft, i, 2)->position, a);
        tree.triangles.items[i] = (TreeTriangle){a, {u, v}, glms_vec3_cross(u, v), i};
    }
    ARRAY_RESIZE(tree.nodes, 1);
    build_node(&tree, 0, 0, count, 0);
    return tree;
}

void triangle_tree_free(TriangleTree *tree) {
    ARRAY_FREE(tree->nodes);
    ARRAY_FREE(tree->triangles);
}

// How far along each side the nearest point lies: inside the triangle, or else on the best edge.
static inline vec2s nearest_on(const TreeTriangle *triangle, vec3s point) {
    vec3s offset = glms_vec3_sub(point, triangle->corner);
    const vec3s *sides = triangle->sides;
    float uu = glms_vec3_norm2(sides[0]), uv = glms_vec3_dot(sides[0], sides[1]);
    float vv = glms_vec3_norm2(sides[1]), area = uu * vv - uv * uv;
    float along_u = glms_vec3_dot(offset, sides[0]), along_v = glms_vec3_dot(offset, sides[1]);
    float u = vv * along_u - uv * along_v, v = uu * along_v - uv * along_u;
    if (u >= 0 && v >= 0 && u + v < area)
        return VEC2(u / area, v / area);
    float across = clamp((along_v - along_u + uu - uv) / (uu - 2 * uv + vv), 0, 1);
    const vec2s edges[] = {VEC2(clamp(along_u / uu, 0, 1), 0), VEC2(0, clamp(along_v / vv, 0, 1)),
                           VEC2(1 - across, across)};
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec2s at = edges[i];
        float excess = at.x * (at.x * uu + 2 * at.y * uv - 2 * along_u) +
                       at.y * (at.y * vv - 2 * along_v); // the squared distance, less a constant
        best = excess < least ? i : best;
        least = smaller(excess, least);
    }
    return edges[best];
}

float triangle_distance(vec3s a, vec3s b, vec3s c, vec3s point) {
    TreeTriangle triangle = {.corner = a, .sides = {glms_vec3_sub(b, a), glms_vec3_sub(c, a)}};
    vec2s at = nearest_on(&triangle, point);
    return glms_vec3_distance(point_on(&triangle, at.x, at.y), point);
}

typedef struct {
    vec3s point, facing;
    float cost; // the squared distance of the best so far, with any penalty
    float square;
    uint32_t slot;
    vec2s at;
} Search;

static void consider(const TriangleTree *tree, uint32_t slot, Search *search) {
    const TreeTriangle *triangle = &tree->triangles.items[slot];
    float height = glms_vec3_dot(glms_vec3_sub(search->point, triangle->corner), triangle->normal);
    if (height * height > search->cost * glms_vec3_norm2(triangle->normal))
        return; // even its plane is too far
    vec2s at = nearest_on(triangle, search->point);
    float square = glms_vec3_distance2(point_on(triangle, at.x, at.y), search->point);
    float cost = square;
    if (glms_vec3_dot(triangle->normal, search->facing) < 0)
        cost = 4 * square + 1e-6f * glms_vec3_norm2(triangle->sides[0]);
    if (cost < search->cost)
        search->cost = cost, search->square = square, search->slot = slot, search->at = at;
}

static float squared_distance(const TreeNode *node, vec3s point) {
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        float at = point.raw[axis];
        float gap = at - clamp(at, node->bounds.min.raw[axis], node->bounds.max.raw[axis]);
        sum += gap * gap;
    }
    return sum;
}

void triangle_tree_find(const TriangleTree *tree, vec3s point, vec3s facing, float close_enough,
                        Nearest *nearest) {
    Search search = {.point = point, .facing = facing, .cost = INFINITY};
    consider(tree, nearest->slot, &search);
    struct {
        uint32_t node;
        float square;
    } pending[DEEPEST];
    pending[0].node = 0, pending[0].square = 0;
    for (int count = 1, visited = 0;
         count > 0 && visited < MOST_NODES_VISITED && search.cost > close_enough * close_enough;) {
        if (pending[--count].square >= search.cost)
            continue;
        visited++;
        const TreeNode *node = &tree->nodes.items[pending[count].node];
        for (uint32_t i = 0; i < node->count; i++)
            consider(tree, node->first + i, &search);
        if (node->count)
            continue;
        const TreeNode *children = &tree->nodes.items[node->first];
        float squares[] = {squared_distance(children, point),
                           squared_distance(children + 1, point)};
        int farther = squares[1] > squares[0];
        pending[count].node = node->first + farther, pending[count++].square = squares[farther];
        pending[count].node = node->first + !farther, pending[count++].square = squares[!farther];
    }
    *nearest = (Nearest){tree->triangles.items[search.slot].number,
                         VEC3(1 - search.at.x - search.at.y, search.at.x, search.at.y),
                         sqrtf(search.square), search.slot};
}
