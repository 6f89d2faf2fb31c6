// Each part of a rocket is one instance, whose vertices work out their own sparks.
#include "render/fireworks_pass.h"

#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/sprites.h"

enum {
    SHELL_SPRITES = 3, // the rocket, its flash and its haze
    TAIL_SPRITES = 96,
    TAIL_SEGMENTS = 8,
    MOST_SEGMENTS = 16,
    FLASHES_PER_LIFE = 3, // a burst lasts this many times as long as its flash
};

typedef enum { PART_TAIL, PART_TRAILS, PART_SHELL, PART_QUADS, PART_POINTS } Part;

static const struct {
    const char *vertex, *fragment, *define;
    GLenum mode;
    const char *name;
} parts[] = {
    [PART_TAIL] = {"fireworks/tail.vert", "fireworks/ribbon.frag", "", GL_TRIANGLE_STRIP, "tails"},
    [PART_TRAILS] = {"fireworks/trails.vert", "fireworks/ribbon.frag", "", GL_TRIANGLE_STRIP,
                     "trails"},
    [PART_SHELL] = {"fireworks/shell.vert", "fireworks/sprite.frag", "", GL_TRIANGLES, "rockets"},
    [PART_QUADS] = {"fireworks/sparks.vert", "fireworks/sprite.frag", "", GL_TRIANGLES, "sparks"},
    [PART_POINTS] = {"fireworks/sparks.vert", "fireworks/sprite.frag", "#define POINTS\n",
                     GL_POINTS, "sparks"},
};

// Laid out as the attributes in shaders/fireworks/rocket.glsl.
typedef struct {
    vec4s numbers[7];
    uint32_t seed, shape, sparks, stars;
    Turn turn;
    Part part;
    uint32_t vertices;
    const char *name;
} Piece;

struct FireworksPass {
    ARRAY(Piece) pieces; // those that one draw can share are neighbours
    size_t drawn_count;
    unsigned shapes, parts; // a bit for each that the world uses
    float largest_point;
    GLuint vertex_array, buffer;
};

static unsigned parts_of(const Fireworks *fireworks) {
    bool has_streaks = fireworks->trail > 0;
    return 1U << PART_SHELL | 1U << PART_QUADS | 1U << PART_POINTS |
           (has_streaks ? 1U << PART_TAIL | 1U << PART_TRAILS : 0);
}

FireworksPass *fireworks_pass_create(const World *world) {
    FireworksPass *pass = NEW(FireworksPass, 1);
    FOR_EACH (placed, world->fireworks)
        FOR_EACH (shape, placed->fireworks->shapes)
            pass->shapes |= 1U << *shape;
    FOR_EACH (placed, world->fireworks)
        pass->parts |= parts_of(placed->fireworks);
    pass->largest_point = sprites_largest_point();
    pass->vertex_array = gpu_new_vertex_array("rockets");
    pass->buffer = gpu_new_buffer(GL_ARRAY_BUFFER, "rockets");
    for (GLuint i = 0; i <= COUNT_OF(pass->pieces.items->numbers); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    return pass;
}

void fireworks_pass_destroy(FireworksPass *pass) {
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteBuffers(1, &pass->buffer);
    ARRAY_FREE(pass->pieces);
    free(pass);
}

// The same all through a burst's life, so that its trails never change shape at a stroke.
static uint32_t trail_segments(const Rocket *rocket) {
    return (uint32_t)clamp(ceilf(18 * rocket->trail / rocket->life), 2, MOST_SEGMENTS);
}

// A pair at each joint, and a repeat at each end that parts it from the next ribbon.
static uint32_t ribbon_vertices(uint32_t segments) {
    return 2 * (segments + 1) + 2;
}

static void add_piece(FireworksPass *pass, const Rocket *rocket, dvec3 eye, Part part,
                      uint32_t vertices) {
    uint32_t segments = part == PART_TAIL ? TAIL_SEGMENTS : trail_segments(rocket);
    Piece piece = {
        .numbers = {glms_vec4(offset_between(eye, rocket->center), rocket->age),
                    glms_vec4(rocket->axes.col[0], rocket->life),
                    glms_vec4(rocket->axes.col[1], rocket->spark_radius),
                    glms_vec4(rocket->axes.col[2], rocket->gravity),
                    glms_vec4(rocket->climb, rocket->rise),
                    glms_vec4(rocket->color, rocket->radius),
                    VEC4(rocket->trail, rocket->tail, (float)segments, rocket->glow)},
        .seed = rocket->seed,
        .shape = rocket->shape,
        .sparks = rocket->sparks,
        .stars = rocket->stars,
        .part = part,
        .vertices = vertices,
        .name = rocket->name,
    };
    ARRAY_PUSH(pass->pieces, piece);
}

static bool is_seen(const View *view, Ball ball) {
    float farthest = glms_vec3_dot(ball.center, view->forward) + ball.radius;
    float margin = SPRITE_MARGIN / view_pixels_per_metre(view, farthest);
    return view->reference || view_sees_sphere(view, ball.center, ball.radius + margin);
}

static void add_shell(FireworksPass *pass, const Rocket *rocket, const View *view) {
    bool has_tail = rocket->tail > 0 && rocket->age < rocket->tail;
    bool shines = has_tail || rocket->glow > 0 || rocket->age < rocket->life / FLASHES_PER_LIFE;
    if (!shines || !is_seen(view, shell_bounds(rocket, view->eye)))
        return;
    add_piece(pass, rocket, view->eye, PART_SHELL,
              QUAD_VERTICES * (SHELL_SPRITES + (has_tail ? TAIL_SPRITES : 0)));
    if (has_tail)
        add_piece(pass, rocket, view->eye, PART_TAIL, ribbon_vertices(TAIL_SEGMENTS));
}

static void add_burst(FireworksPass *pass, const Rocket *rocket, const View *view) {
    Ball bounds = burst_bounds(rocket, view->eye);
    if (rocket->age < 0 || !is_seen(view, bounds))
        return;
    float nearest = glms_vec3_dot(bounds.center, view->forward) - bounds.radius;
    float widest = 2 * LARGEST_SPARK * rocket->spark_radius * view_pixels_per_metre(view, nearest);
    if (larger(widest, 2 * SPRITE_MARGIN) <= pass->largest_point)
        add_piece(pass, rocket, view->eye, PART_POINTS, rocket->sparks);
    else
        add_piece(pass, rocket, view->eye, PART_QUADS, QUAD_VERTICES * rocket->sparks);
    if (rocket->trail > 0)
        add_piece(pass, rocket, view->eye, PART_TRAILS,
                  rocket->stars * ribbon_vertices(trail_segments(rocket)));
}

// A piece with no light for each part that the world's rockets can have.
static void add_understudies(FireworksPass *pass, const Turns *turns) {
    const Rocket unlit = {
        .name = "warm-up", .center = turns->view->eye, .life = 1, .sparks = 1, .stars = 1};
    for (Part part = 0; part < COUNT_OF(parts); part++) {
        if (!(pass->parts >> part & 1))
            continue;
        add_piece(pass, &unlit, turns->view->eye, part, QUAD_VERTICES);
        pass->pieces.items[pass->pieces.count - 1].turn = turn_at(turns, VEC3(0, 0, 0));
    }
}

static int compare_pieces(const void *first, const void *second) {
    const Piece *a = first, *b = second;
    if (a->turn != b->turn)
        return a->turn < b->turn ? -1 : 1;
    return a->part != b->part ? (int)a->part - (int)b->part
                              : (a->vertices > b->vertices) - (a->vertices < b->vertices);
}

void fireworks_pass_prepare(FireworksPass *pass, const Display *display, const Turns *turns) {
    const View *view = turns->view;
    pass->pieces.count = pass->drawn_count = 0;
    FOR_EACH (rocket, display->rockets) {
        size_t first = pass->pieces.count;
        add_shell(pass, rocket, view);
        add_burst(pass, rocket, view);
        Turn turn = turn_at(turns, offset_between(view->eye, rocket_middle(rocket)));
        for (size_t i = first; i < pass->pieces.count; i++)
            pass->pieces.items[i].turn = turn;
    }
    if (view->rehearses)
        add_understudies(pass, turns);
    if (pass->pieces.count > 0)
        qsort(pass->pieces.items, pass->pieces.count, sizeof(Piece), compare_pieces);
}

static bool use_program(const FireworksPass *pass, Frame *frame, Part part) {
    Text defines = {0};
    frame_append_defines(frame, &defines);
    text_append(&defines,
                "#define SHAPES %uu\n#define TAIL_SPRITES %d\n#define FLASHES_PER_LIFE %d\n%s",
                pass->shapes, TAIL_SPRITES, FLASHES_PER_LIFE, parts[part].define);
    ProgramRecipe recipe = {parts[part].vertex, parts[part].fragment, defines.items};
    GLuint program = gpu_use_program(frame->gpu, recipe, frame->diagnostics);
    ARRAY_FREE(defines);
    if (program)
        uniform_float(program, "near_depth", frame->view.near);
    return program != 0;
}

// OpenGL 3.3 cannot start a draw at a later instance, so the attributes are moved instead.
static void draw_pieces(const FireworksPass *pass, Frame *frame, size_t first, size_t count) {
    const Piece *piece = &pass->pieces.items[first];
    size_t offset = first * sizeof *piece;
    GLuint attribute = 0;
    // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    for (; attribute < COUNT_OF(piece->numbers); attribute++, offset += sizeof(vec4s))
        glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof *piece, (void *)offset);
    glVertexAttribIPointer(attribute, 4, GL_UNSIGNED_INT, sizeof *piece, (void *)offset);
    // NOLINTEND(performance-no-int-to-ptr)
    GLenum mode = parts[piece->part].mode;
    gpu_push_group(piece->name);
    gpu_push_group(parts[piece->part].name);
    glDrawArraysInstanced(mode, 0, (GLsizei)piece->vertices, (GLsizei)count);
    gpu_pop_group();
    gpu_pop_group();
    size_t triangles = mode == GL_TRIANGLES        ? piece->vertices / 3
                       : mode == GL_TRIANGLE_STRIP ? piece->vertices - 2
                                                   : 0;
    pass_count_draw(frame->passes, count * triangles, count * piece->vertices);
}

Turn fireworks_pass_next_turn(const FireworksPass *pass) {
    return pass->drawn_count < pass->pieces.count ? pass->pieces.items[pass->drawn_count].turn
                                                  : NO_TURN;
}

static void set_state(const FireworksPass *pass) {
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    sprites_begin();
    glBlendFunc(GL_ONE, GL_ONE);
}

void fireworks_pass_draw_turn(FireworksPass *pass, Frame *frame) {
    const Piece *pieces = pass->pieces.items;
    size_t start = pass->drawn_count;
    Turn turn = fireworks_pass_next_turn(pass);
    if (start == 0)
        gpu_stream(GL_ARRAY_BUFFER, pass->buffer, pieces, pass->pieces.count * sizeof *pieces);
    while (fireworks_pass_next_turn(pass) == turn)
        pass->drawn_count++;
    set_state(pass);

    for (size_t first = start, end = start; first < pass->drawn_count; first = end) {
        bool new_part = first == start || pieces[first].part != pieces[first - 1].part;
        if (new_part && !use_program(pass, frame, pieces[first].part))
            break;
        size_t vertices = 0;
        while (end < pass->drawn_count && vertices < pass_vertices_per_draw(frame->passes) &&
               compare_pieces(&pieces[first], &pieces[end]) == 0)
            vertices += pieces[end++].vertices;
        draw_pieces(pass, frame, first, end - first);
    }
    sprites_end(frame);
}
