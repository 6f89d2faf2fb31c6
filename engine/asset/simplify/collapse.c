#include "asset/simplify/collapse.h"

#include "base/map.h"

// How firmly the wall along a border or a seam holds, compared with a face as wide as it is long.
static const float BORDER_WEIGHT = 1, SEAM_WEIGHT = 0.25f;
// Quadrics measure typical distances. These put a worst distance, and a fold as long as the edge,
// on the same scale.
static const float GAP_SHARE = 0.7f, FOLD_SHARE = 0.1f;

enum { MOST_FACES_SEARCHED = 64 };

// A weighted sum of squared distances from planes: p·Ap + 2 b·p + c, with A's rows in `rows`.
typedef struct {
    dvec3 rows[3], b;
    double c, weight;
} Quadric;

typedef struct {
    Quadric quadric;
    vec3s place;
    uint32_t vertex;       // in the original
    uint32_t first_corner; // of a chain through `next_corner`
    uint32_t version;      // grows when it changes, which outdates its edges in the queue
} Point;

typedef struct {
    float cost;
    uint32_t ends[2], versions; // the sum of the ends' versions
    bool was_put_off;
} Edge;

struct Collapser {
    ARRAY(Point) points;
    uint32_t *point_at, *next_corner; // for each corner; a collapsed triangle is at NO_INDEX
    size_t corner_count, triangles_left;
    ARRAY(Edge) queue; // a binary heap
    bool moves_points;
};

static void quadric_add(Quadric *sum, const Quadric *other) {
    for (int i = 0; i < 3; i++)
        sum->rows[i] = dvec3_add(sum->rows[i], other->rows[i]);
    sum->b = dvec3_add(sum->b, other->b);
    sum->c += other->c;
    sum->weight += other->weight;
}

static Quadric plane_quadric(vec3s normal, vec3s through, double weight) {
    dvec3 n = dvec3_from(normal), weighted = dvec3_scale(n, weight);
    double offset = -dvec3_along(n, through);
    return (Quadric){
        {dvec3_scale(weighted, n.x), dvec3_scale(weighted, n.y), dvec3_scale(weighted, n.z)},
        dvec3_scale(weighted, offset),
        weight * offset * offset,
        weight};
}

static dvec3 times(const dvec3 rows[3], dvec3 p) {
    return (dvec3){dvec3_dot(rows[0], p), dvec3_dot(rows[1], p), dvec3_dot(rows[2], p)};
}

static double quadric_at(const Quadric *quadric, vec3s place) {
    dvec3 p = dvec3_from(place);
    return dvec3_dot(p, times(quadric->rows, p)) + 2 * dvec3_dot(quadric->b, p) + quadric->c;
}

// A weak pull towards `anchor` settles the directions that the planes leave free.
static vec3s quadric_lowest(const Quadric *quadric, vec3s anchor) {
    double pull = 0.01 * quadric->weight;
    dvec3 x = quadric->rows[0], y = quadric->rows[1], z = quadric->rows[2];
    x.x += pull, y.y += pull, z.z += pull;
    const dvec3 adjugate[] = {dvec3_cross(y, z), dvec3_cross(z, x), dvec3_cross(x, y)};
    double determinant = dvec3_dot(x, adjugate[0]);
    if (!(determinant > 0))
        return anchor;
    dvec3 target = dvec3_sub(dvec3_scale(dvec3_from(anchor), pull), quadric->b);
    return vec3_from(dvec3_scale(times(adjugate, target), 1 / determinant));
}

typedef struct {
    vec3s place;
    float importance; // what a squared distance is multiplied by to give a cost
    float cost;
    int survivor; // which end
} Plan;

static Plan plan_collapse(const Collapser *collapser, const uint32_t ends[2]) {
    const Point *a = &collapser->points.items[ends[0]], *b = &collapser->points.items[ends[1]];
    Quadric sum = a->quadric;
    quadric_add(&sum, &b->quadric);
    Plan plan = {.survivor = quadric_at(&sum, b->place) < quadric_at(&sum, a->place)};
    plan.place = (plan.survivor ? b : a)->place;
    if (collapser->moves_points) {
        vec3s between = quadric_lowest(&sum, glms_vec3_lerp(a->place, b->place, 0.5f));
        if (quadric_at(&sum, between) < quadric_at(&sum, plan.place))
            plan.place = between;
    }
    // The length breaks ties on flat ground, where one point would otherwise swallow all the rest.
    double square = quadric_at(&sum, plan.place) / (sum.weight + 1e-300) +
                    1e-6 * glms_vec3_distance2(a->place, b->place);
    // Halfway between caring for the picture as a whole and caring for every small feature alike.
    plan.importance = (float)sqrt(sum.weight);
    plan.cost = (float)square * plan.importance;
    return plan;
}

static void queue_push(Collapser *collapser, Edge edge) {
    ARRAY_PUSH(collapser->queue, edge);
    Edge *heap = collapser->queue.items;
    size_t hole = collapser->queue.count - 1;
    for (; hole > 0 && heap[(hole - 1) / 2].cost > edge.cost; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = edge;
}

static Edge queue_pop(Collapser *collapser) {
    Edge *heap = collapser->queue.items, cheapest = heap[0];
    size_t count = --collapser->queue.count, hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= heap[count].cost)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = heap[count];
    return cheapest;
}

static uint32_t versions_of(const Collapser *collapser, const uint32_t ends[2]) {
    return collapser->points.items[ends[0]].version + collapser->points.items[ends[1]].version;
}

static void offer_edge(Collapser *collapser, uint32_t from, uint32_t to) {
    const uint32_t ends[] = {from, to};
    queue_push(collapser, (Edge){plan_collapse(collapser, ends).cost,
                                 {from, to},
                                 versions_of(collapser, ends),
                                 .was_put_off = false});
}

static uint32_t turned(uint32_t corner, uint32_t steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

static uint32_t neighbour(const Collapser *collapser, uint32_t corner, uint32_t steps) {
    return collapser->point_at[turned(corner, steps)];
}

static vec3s place_at(const Collapser *collapser, uint32_t corner, uint32_t steps) {
    return collapser->points.items[neighbour(collapser, corner, steps)].place;
}

#define FOR_EACH_CORNER(corner, collapser, point)                                                  \
    for (uint32_t corner = (collapser)->points.items[point].first_corner; (corner) != NO_INDEX;    \
         (corner) = (collapser)->next_corner[corner])

// The corner at `from` of a triangle that goes on to `to`, or NO_INDEX. It is looked for from both
// ends, as one of them may be the hub of a huge fan.
static uint32_t find_side(const Collapser *collapser, uint32_t from, uint32_t to) {
    uint32_t leaving = collapser->points.items[from].first_corner;
    uint32_t arriving = collapser->points.items[to].first_corner;
    for (int i = 0; i < MOST_FACES_SEARCHED && leaving != NO_INDEX && arriving != NO_INDEX; i++) {
        if (neighbour(collapser, leaving, 1) == to)
            return leaving;
        if (neighbour(collapser, arriving, 2) == from)
            return turned(arriving, 2);
        leaving = collapser->next_corner[leaving];
        arriving = collapser->next_corner[arriving];
    }
    return NO_INDEX;
}

static bool touches(const Collapser *collapser, uint32_t corner, uint32_t point) {
    return neighbour(collapser, corner, 1) == point || neighbour(collapser, corner, 2) == point;
}

// Whether every face at `point` lies on that edge, and so goes with it.
static bool hangs_on(const Collapser *collapser, uint32_t point, const uint32_t ends[2]) {
    FOR_EACH_CORNER(corner, collapser, point)
    if (collapser->point_at[corner] != NO_INDEX &&
        !(touches(collapser, corner, ends[0]) && touches(collapser, corner, ends[1])))
        return false;
    return true;
}

// Planes cannot tell when a collapse folds a face over, loses a fin, or draws in the tip of a thin
// limb, which slides along them all. This looks at the faces, and gives the harm as a length.
static float hidden_harm(const Collapser *collapser, const uint32_t ends[2], vec3s to) {
    const Point *points = collapser->points.items;
    const vec3s from[] = {points[ends[0]].place, points[ends[1]].place};
    float gaps[] = {glms_vec3_distance(from[0], to), glms_vec3_distance(from[1], to)}, harm = 0;
    for (int end = 0; end < 2; end++) {
        int searched = 0;
        FOR_EACH_CORNER(corner, collapser, ends[end]) {
            if (collapser->point_at[corner] == NO_INDEX)
                continue;
            if (++searched > MOST_FACES_SEARCHED)
                break;
            if (touches(collapser, corner, ends[!end])) {
                uint32_t tip = neighbour(collapser, corner,
                                         1 + (neighbour(collapser, corner, 1) == ends[!end]));
                if (hangs_on(collapser, tip, ends))
                    harm = larger(harm, glms_vec3_distance(points[tip].place, to));
                continue;
            }
            vec3s b = place_at(collapser, corner, 1), c = place_at(collapser, corner, 2);
            vec3s far_side = glms_vec3_sub(c, b);
            if (glms_vec3_dot(glms_vec3_cross(far_side, glms_vec3_sub(from[end], b)),
                              glms_vec3_cross(far_side, glms_vec3_sub(to, b))) < 0)
                harm = larger(harm, FOLD_SHARE * glms_vec3_distance(from[0], from[1]));
            for (int i = 0; i < 2; i++)
                if (gaps[i] > 0)
                    gaps[i] = smaller(triangle_distance(to, b, c, from[i]), gaps[i]);
        }
    }
    return GAP_SHARE * larger(harm, larger(gaps[0], gaps[1]));
}

// Gives `kept` the triangles of both, less those that they share.
static void join_corners(Collapser *collapser, uint32_t kept, uint32_t lost) {
    uint32_t joined = NO_INDEX;
    for (int side = 0; side < 2; side++) {
        uint32_t corner = collapser->points.items[side ? kept : lost].first_corner;
        for (uint32_t next; corner != NO_INDEX; corner = next) {
            next = collapser->next_corner[corner];
            if (collapser->point_at[corner] == NO_INDEX)
                continue;
            if (touches(collapser, corner, kept)) {
                for (uint32_t i = 0; i < 3; i++)
                    collapser->point_at[turned(corner, i)] = NO_INDEX;
                collapser->triangles_left--;
                continue;
            }
            collapser->point_at[corner] = kept;
            collapser->next_corner[corner] = joined;
            joined = corner;
        }
    }
    collapser->points.items[kept].first_corner = joined;
}

static void collapse(Collapser *collapser, uint32_t kept, uint32_t lost, vec3s place) {
    Point *points = collapser->points.items;
    join_corners(collapser, kept, lost);
    quadric_add(&points[kept].quadric, &points[lost].quadric);
    points[kept].place = place;
    points[kept].version++;
    points[lost].version++;
    FOR_EACH_CORNER(corner, collapser, kept) {
        offer_edge(collapser, kept, neighbour(collapser, corner, 1));
        // Any other edge back to this point is also some triangle's edge away from it.
        if (find_side(collapser, kept, neighbour(collapser, corner, 2)) == NO_INDEX)
            offer_edge(collapser, kept, neighbour(collapser, corner, 2));
    }
}

Outline collapser_reduce(Collapser *collapser, size_t triangle_count) {
    while (collapser->triangles_left > triangle_count && collapser->queue.count) {
        Edge edge = queue_pop(collapser);
        const uint32_t *ends = edge.ends;
        if (edge.versions != versions_of(collapser, ends))
            continue;
        Plan plan = plan_collapse(collapser, ends);
        float harm = edge.was_put_off ? 0 : hidden_harm(collapser, ends, plan.place);
        if (harm * harm * plan.importance > edge.cost) {
            edge.cost = harm * harm * plan.importance;
            edge.was_put_off = true;
            queue_push(collapser, edge);
        } else {
            collapse(collapser, ends[plan.survivor], ends[!plan.survivor], plan.place);
        }
    }
    Outline outline = {0};
    for (size_t corner = 0; corner < collapser->corner_count; corner++) {
        if (collapser->point_at[corner] == NO_INDEX)
            continue;
        const Point *point = &collapser->points.items[collapser->point_at[corner]];
        ARRAY_PUSH(outline, (OutlineCorner){point->vertex, point->place});
    }
    return outline;
}

// A corner takes its face's plane. A border or a seam gets a wall along it too, to hold it in
// place.
static void add_planes(Collapser *collapser, const Original *original, Outline start,
                       uint32_t corner) {
    uint32_t from = neighbour(collapser, corner, 0), to = neighbour(collapser, corner, 1);
    vec3s a = place_at(collapser, corner, 0), b = place_at(collapser, corner, 1);
    vec3s c = place_at(collapser, corner, 2), normal = triangle_normal(a, b, c);
    vec3s side = glms_vec3_sub(b, a);
    float area = glms_vec3_dot(glms_vec3_cross(side, glms_vec3_sub(c, a)), normal) / 2;
    Quadric face = plane_quadric(normal, a, area);
    quadric_add(&collapser->points.items[from].quadric, &face);

    uint32_t back = find_side(collapser, to, from);
    if (back != NO_INDEX && original->unshaded_of[start.items[back].vertex] ==
                                original->unshaded_of[start.items[turned(corner, 1)].vertex])
        return;
    Quadric wall =
        plane_quadric(triangle_normal(a, b, glms_vec3_muladds(normal, glms_vec3_norm(side), a)), a,
                      glms_vec3_norm2(side) * (back == NO_INDEX ? BORDER_WEIGHT : SEAM_WEIGHT));
    quadric_add(&collapser->points.items[from].quadric, &wall);
    quadric_add(&collapser->points.items[to].quadric, &wall);
}

Collapser *collapser_create(const Original *original, Outline start) {
    Collapser *collapser = NEW(Collapser, 1);
    *collapser =
        (Collapser){.point_at = NEW(uint32_t, start.count),
                    .next_corner = NEW(uint32_t, start.count),
                    .corner_count = start.count,
                    .triangles_left = start.count / 3,
                    // A point that slid along the surface would drag the texture with it.
                    .moves_points = original->uv_density == 0 && !original->has_hard_edges};
    ARRAY_RESERVE(collapser->points, start.count / 6);
    uint32_t *number_of = NEW(uint32_t, original->draft->vertices.count); // plus one
    for (uint32_t corner = 0; corner < start.count; corner++) {
        uint32_t vertex = original->point_of[start.items[corner].vertex];
        if (!number_of[vertex]) {
            ARRAY_PUSH(collapser->points, (Point){.place = start.items[corner].place,
                                                  .vertex = vertex,
                                                  .first_corner = NO_INDEX});
            number_of[vertex] = (uint32_t)collapser->points.count;
        }
        Point *point = &collapser->points.items[number_of[vertex] - 1];
        collapser->point_at[corner] = number_of[vertex] - 1;
        collapser->next_corner[corner] = point->first_corner;
        point->first_corner = corner;
    }
    free(number_of);
    for (uint32_t corner = 0; corner < start.count; corner++)
        add_planes(collapser, original, start, corner);
    for (uint32_t corner = 0; corner < start.count; corner++) {
        uint32_t from = neighbour(collapser, corner, 0), to = neighbour(collapser, corner, 1);
        if (from < to || (from > to && find_side(collapser, to, from) == NO_INDEX))
            offer_edge(collapser, from, to);
    }
    return collapser;
}

void collapser_destroy(Collapser *collapser) {
    if (!collapser)
        return;
    ARRAY_FREE(collapser->points);
    ARRAY_FREE(collapser->queue);
    free(collapser->point_at);
    free(collapser->next_corner);
    free(collapser);
}
