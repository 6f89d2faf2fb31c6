// Animated models, from glTF files written here to where they land in the picture.
#include "support/picture.h"
#include "support/scene_text.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

enum { SIDE = 128, METRES = 8, WEEK = 604800 };

#define FRONT_VIEW                                                                                 \
    "'cameras': [{'position': [0, 0, 9], 'orthographic': 8}], 'ambient': 'white', 'lights': []"
#define WHITE "'material': {'shading': 'unlit', 'color': 'white'}"

// The file being written.
typedef struct {
    ARRAY(uint8_t) bytes;
    Text accessors;
} Gltf;

static void add_accessor(Gltf *gltf, const char *type, int component, size_t count,
                         const void *values, size_t size) {
    size_t start = gltf->bytes.count;
    text_append(&gltf->accessors,
                "%s{`bufferView`: 0, `byteOffset`: %zu, `type`: `%s`, `componentType`: %d, "
                "`count`: %zu}",
                start ? "," : "", start, type, component, count);
    ARRAY_RESIZE(gltf->bytes, start + size);
    memcpy(gltf->bytes.items + start, values, size);
}

static void add_floats(Gltf *gltf, size_t width, const float *values, size_t count) {
    const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    add_accessor(gltf, types[width], 5126, count / width, values, count * sizeof *values);
}

#define ADD(gltf, width, ...)                                                                      \
    add_floats(gltf, width, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

// Accessor 0 is a unit square about the origin, with its corners on the right second, third and
// fifth. Accessor 1 is the times 0 and 2.
static Gltf square(void) {
    Gltf gltf = {0};
    ADD(&gltf, 3, -.5f, -.5f, 0, .5f, -.5f, 0, .5f, .5f, 0, -.5f, -.5f, 0, .5f, .5f, 0, -.5f, .5f,
        0);
    ADD(&gltf, 1, 0, 2);
    return gltf;
}

// Writes "m.gltf", whose scene is node 0. A backtick stands for a double quote.
static void save(Gltf *gltf, const char *members) {
    scratch_file("m.bin", gltf->bytes.items, gltf->bytes.count);
    Text text = {0};
    text_append(&text,
                "{`asset`: {`version`: `2.0`}, `scene`: 0, `scenes`: [{`nodes`: [0]}], `buffers`: "
                "[{`uri`: `m.bin`, `byteLength`: %zu}], `bufferViews`: [{`buffer`: 0, "
                "`byteLength`: %zu}], `accessors`: [%s], %s}",
                gltf->bytes.count, gltf->bytes.count, gltf->accessors.items, members);
    scratch_scene("m.gltf", text.items);
    ARRAY_FREE(text);
    ARRAY_FREE(gltf->bytes);
    ARRAY_FREE(gltf->accessors);
}

#define MESH(attributes, more)                                                                     \
    "`meshes`: [{`primitives`: [{`attributes`: {`POSITION`: 0" attributes "}" more "}]}], "
#define CLIP(name, node, path, interpolation, output)                                              \
    "{`name`: `" name "`, `channels`: [{`sampler`: 0, `target`: {`node`: " #node                   \
    ", `path`: `" path "`}}], `samplers`: [{`input`: 1, `output`: " #output                        \
    ", `interpolation`: `" interpolation "`}]}"

// In two seconds it goes 2 m right in the clip "slide", and up in "Rig|rise".
static void save_slider(void) {
    Gltf gltf = square();
    ADD(&gltf, 3, 0, 0, 0, 2, 0, 0);
    ADD(&gltf, 3, 0, 0, 0, 0, 2, 0);
    save(&gltf,
         MESH("", "") "`nodes`: [{`mesh`: 0, `translation`: [-3, 0, 0]}], `animations`: [" CLIP(
             "slide", 0, "translation", "LINEAR", 2) "," CLIP("Rig|rise", 0, "translation",
                                                              "LINEAR", 3) "]");
}

static Picture shoot(double time, const char *keys) {
    return render_scene((Shot){.time = time, SIDE, SIDE},
                        "{" FRONT_VIEW
                        ", 'prefabs': {'m': {'type': 'model', 'file': 'm.gltf', " WHITE
                        "}}, 'objects': [{'prefab': 'm', %s}]}",
                        keys);
}

// The middle of all that is white, in metres, and in z its area.
static vec3s silhouette(Picture picture) {
    const float pixel = (float)METRES / SIDE;
    vec3s sum = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum = glms_vec3_muladds(
                VEC3((float)x + 0.5f - SIDE / 2.0f, SIDE / 2.0f - (float)y - 0.5f, 1),
                powf(picture_at(&picture, x, y).g / 255, 2.2f), sum);
    return VEC3(pixel * sum.x / sum.z, pixel * sum.y / sum.z, pixel * pixel * sum.z);
}

#define assert_seen(time, keys, at_x, at_y, area)                                                  \
    do {                                                                                           \
        vec3s seen = silhouette(shoot(time, keys));                                                \
        assert_near(seen.x, at_x, 0.015);                                                          \
        assert_near(seen.y, at_y, 0.015);                                                          \
        assert_near(seen.z, area, 0.04);                                                           \
    } while (0)

#define PLAYING "'animation': true"

TEST(a_clip_is_chosen_by_name_or_number_and_none_plays_unasked) {
    save_slider();
    assert_seen(0.5, "'scale': 1", -3, 0, 1);
    assert_seen(0.5, "'animation': false, 'speed': 2", -3, 0, 1);
    assert_seen(0.5, PLAYING, 0.5, 0, 1);
    assert_seen(0.5, "'animation': 1", 0, 0.5, 1);
    assert_seen(0.5, "'animation': 'Rise'", 0, 0.5, 1);
    assert_seen(0.5, PLAYING ", 'fit': 2", 1, 0, 4);
}

TEST(a_clip_loops_at_its_speed_and_is_steady_after_a_week) {
    save_slider();
    assert_seen(WEEK + 1.01, PLAYING, 1.01, 0, 1);
    assert_seen(WEEK + 1, "'speed': 0.1", 0.1, 0, 1);
    assert_seen(0.5, "'speed': -1", 1.5, 0, 1);
    assert_seen(7, "'speed': 0, 'offset': 0.75", 0.75, 0, 1);
    // A speed of t has played t * t / 2.
    assert_seen(1.5, "'speed': {'keys': [[0, 0], [4, 4]]}", 1.125, 0, 1);
    assert_seen(1, "'speed': 0, 'offset': {'keys': [[0, 0], [4, 1]]}", 0.25, 0, 1);
}

TEST(keys_are_joined_as_the_file_says) {
    Gltf gltf = square();
    ADD(&gltf, 3, 1, 0, 0, 2, 0, 0);
    ADD(&gltf, 3, 9, 9, 9, 0, 0, 0, 0, 3, 0, 0, -1, 0, 2, 0, 0, 9, 9, 9);
    save(&gltf, MESH("", "") "`nodes`: [{`mesh`: 0}], `animations`: [" CLIP(
                    "step", 0, "translation", "STEP", 2) "," CLIP("cubic", 0, "translation",
                                                                  "CUBICSPLINE", 3) "]");
    assert_seen(1.9, "'animation': 'step'", 1, 0, 1);
    // At a quarter, Hermite's weights are 5/32 for the end, and 9/64 and -3/64 for the slopes.
    assert_seen(0.5, "'animation': 'cubic'", 2 * 5 / 32.0, 2 * (3 * 9 + 3) / 64.0, 1);
}

TEST(a_rotation_goes_evenly_the_short_way_and_keeps_the_nodes_scale) {
    Gltf gltf = square();
    ADD(&gltf, 4, 0, 0, 0, 1, 0, 0, -0.9659258f, -0.2588190f); // to 150 degrees, negated
    ADD(&gltf, 4, 0, 0, 0.6f, 0.8f, 0, 0, -0.6f, -0.8f);
    add_accessor(&gltf, "VEC4", 5122, 2, (int16_t[]){0, 0, 0, 32767, 0, 0, -23170, 23170}, 16);
    save(&gltf, MESH("", "") "`nodes`: [{`children`: [1], `scale`: [-1, 1, 1]}, {`mesh`: 0, "
                             "`translation`: [-2, 0, 0]}], `animations`: [" CLIP(
                                 "far", 0, "rotation", "LINEAR",
                                 2) "," CLIP("same", 0, "rotation", "LINEAR",
                                             3) "," CLIP("packed", 0, "rotation", "LINEAR", 4) "]");
    assert_seen(0.4, "'animation': 'far'", sqrt(3), 1, 1);
    assert_seen(1, "'animation': 'same'", 2 * 0.28, 2 * 0.96, 1);
    assert_seen(1, "'animation': 'packed'", sqrt(2), -sqrt(2), 1);
}

// The square's left side follows a still bone, and its right side is 3/4 on one that goes 4 m
// right. Both bones have the same name, and the node that shows the mesh is moved, which must not
// count.
static void save_skinned(void) {
    Gltf gltf = square();
    add_accessor(&gltf, "VEC4", 5121, 6,
                 (uint8_t[6][4]){{0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}}, 24);
    ADD(&gltf, 4, 1, 0, 0, 0, .25f, .75f, 0, 0, .25f, .75f, 0, 0, 1, 0, 0, 0, .25f, .75f, 0, 0, 1,
        0, 0, 0);
    ADD(&gltf, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
        0, 0, -1, 0, 1);
    ADD(&gltf, 3, 0, 1, 0, 4, 1, 0);
    save(&gltf,
         MESH(", `JOINTS_0`: 2, `WEIGHTS_0`: 3",
              "") "`skins`: [{`joints`: [2, 3], `inverseBindMatrices`: 4}], `nodes`: [{`children`: "
                  "[1, 2]}, {`mesh`: 0, `skin`: 0, `translation`: [0, 2, 0]}, {`name`: `b`, "
                  "`children`: [3]}, "
                  "{`name`: `b`, `translation`: [1, 1, 0]}], `animations`: [" CLIP(
                      "reach", 3, "translation", "LINEAR", 5) "]");
}

TEST(a_skin_follows_its_bones_by_weight) {
    save_skinned();
    assert_seen(0, "'animation': false", 0.375, 0, 1.75);
    assert_seen(0, PLAYING, 0, 0, 1);
    assert_seen(1, PLAYING, 0.75, 0, 2.5);
}

TEST(a_skin_that_reaches_into_view_from_outside_is_drawn) {
    save_skinned();
    // Its right side is 2.7 m out, at -2.8, and the picture starts at -4.
    assert_seen(1.8, PLAYING ", 'position': [-6, 0, 0]", -3.4, 0, 1.2);
}

TEST(morph_targets_add_up_and_replace_the_weights_at_rest) {
    Gltf gltf = square();
    ADD(&gltf, 3, 0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0);
    ADD(&gltf, 3, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0);
    ADD(&gltf, 1, 0, 0, 1, -2);
    save(&gltf, "`meshes`: [{`weights`: [0, 1], `primitives`: [{`attributes`: {`POSITION`: 0}, "
                "`targets`: [{`POSITION`: 2}, {`POSITION`: 3}]}]}], `nodes`: [{`mesh`: 0, `scale`: "
                "[1, 2, 1]}], `animations`: [" CLIP("swell", 0, "weights", "LINEAR", 4) "]");
    assert_seen(0, "'animation': false", 0, 2, 2);
    assert_seen(1, PLAYING, 0.5, -2, 4);
}

TEST(normals_turn_with_a_node_and_with_a_target) {
    Gltf gltf = square();
    ADD(&gltf, 4, 0, 0, 0, 1, 0, 0.8660254f, 0, 0.5f);
    const float deep = sqrtf(3); // tilts it by 60 degrees, as half of that rotation does
    ADD(&gltf, 3, 0, 0, 0, 0, 0, deep, 0, 0, deep, 0, 0, 0, 0, 0, deep, 0, 0, 0);
    ADD(&gltf, 1, 1, 1);
    save(&gltf,
         MESH("", ", `targets`: [{`POSITION`: 3}]") "`nodes`: [{`mesh`: 0}], `animations`: [" CLIP(
             "turn", 0, "rotation", "LINEAR", 2) "," CLIP("tilt", 0, "weights", "LINEAR", 4) "]");
    for (int clip = 0; clip < 2; clip++) {
        Picture picture = render_scene(
            (Shot){.time = 1},
            "{'cameras': [{'position': [0, 0, 9], 'orthographic': 2}], 'ambient': 'black', "
            "'lights': "
            "[{'type': 'directional', 'direction': [0, 0, -1]}], 'objects': [{'type': 'model', "
            "'file': 'm.gltf', 'material': {'color': 'white'}, 'animation': %d}]}",
            clip);
        assert_color(picture_at(&picture, 32, 32), encoded(VEC3(0.5f, 0.5f, 0.5f)), 1);
    }
}

TEST(keys_may_be_sparse_and_in_base64) {
    Gltf gltf = square();
    scratch_file("square.bin", gltf.bytes.items, gltf.bytes.count);
    // The second buffer is the index 1, and the floats 2, 0 and 0.
    Text text = {0};
    text_append(
        &text,
        "{`asset`: {`version`: `2.0`}, `scene`: 0, `scenes`: [{`nodes`: [0]}], `buffers`: [{`uri`: "
        "`square.bin`, `byteLength`: 80}, {`byteLength`: 16, `uri`: "
        "`data:application/octet-stream;base64,AQAAAAAAAEAAAAAAAAAAAA==`}], "
        "`bufferViews`: [{`buffer`: 0, `byteLength`: 80}, {`buffer`: 1, `byteLength`: 16}], "
        "`accessors`: [%s, {`type`: `VEC3`, "
        "`componentType`: 5126, `count`: 2, `sparse`: {`count`: 1, `indices`: {`bufferView`: 1, "
        "`componentType`: 5125}, "
        "`values`: {`bufferView`: 1, `byteOffset`: 4}}}], " MESH(
            "", "") "`nodes`: [{`mesh`: 0}], `animations`: [" CLIP("slide", 0, "translation",
                                                                   "LINEAR", 2) "]}",
        gltf.accessors.items);
    scratch_scene("m.gltf", text.items);
    assert_seen(1.5, PLAYING, 1.5, 0, 1);
    ARRAY_FREE(text);
    ARRAY_FREE(gltf.bytes);
    ARRAY_FREE(gltf.accessors);
}

#define OGRE_VERTEX(x, y) "<vertex><position x='" #x "' y='" #y "' z='0'/></vertex>"
#define OGRE_PULL(vertex)                                                                          \
    "<vertexboneassignment vertexindex='" #vertex "' boneindex='0' weight='1'/>"
#define OGRE_STILL "<rotate angle='0'><axis x='1' y='0' z='0'/></rotate>"

TEST(an_ogre_skeleton_plays) {
    scratch_text(
        "m.mesh.xml",
        "<mesh><submeshes><submesh usesharedvertices='false'><faces count='1'><face v1='0' v2='1' "
        "v3='2'/></faces>"
        "<geometry vertexcount='3'><vertexbuffer positions='true'>" OGRE_VERTEX(-1, -1)
            OGRE_VERTEX(2, -1)
                OGRE_VERTEX(-1, 2) "</vertexbuffer></geometry><boneassignments>" OGRE_PULL(0)
                    OGRE_PULL(1) OGRE_PULL(2) "</boneassignments></submesh></"
                                              "submeshes><skeletonlink name='m.skeleton'/></mesh>");
    scratch_text(
        "m.skeleton.xml",
        "<skeleton><bones><bone id='0' name='b'><position x='0' y='1' z='0'/><rotation "
        "angle='0'><axis x='1' y='0' z='0'/></rotation></bone></bones><bonehierarchy/>"
        "<animations><animation name='slide' length='2'><tracks><track bone='b'><keyframes>"
        "<keyframe time='0'><translate x='0' y='0' z='0'/>" OGRE_STILL "</keyframe>"
        "<keyframe time='2'><translate x='2' y='0' z='0'/>" OGRE_STILL
        "</keyframe></keyframes></track></tracks></animation></animations></skeleton>");
    assert_seen(0.5, "'animation': 'slide', 'file': 'm.mesh.xml'", 0.5, 0, 4.5);
}

TEST(md2_frames_become_clips_that_loop) {
    struct {
        int32_t header[17];
        uint16_t triangle[6];
        struct {
            float scale[3], shift[3];
            char name[16];
            uint8_t vertices[3][4];
        } frames[3];
        int32_t commands;
    } file = {{0x32504449, 8, 1, 1, 52, 0, 3, 0, 1, 0, 3, 68, 68, 68, 80, 236, 236},
              {0, 2, 1},
              .commands = 0};
    const char *const names[] = {"stand01", "run001", "run002"};
    for (int i = 0; i < 3; i++) // Z is up
        file.frames[i] =
            (__typeof__(*file.frames)){{1, 1, 1}, {(float)i - 1, 0, -1}, "", {{0}, {3}, {0, 0, 3}}},
        memcpy(file.frames[i].name, names[i], strlen(names[i]));
    scratch_file("m.md2", &file, sizeof file);
    assert_seen(0.025, "'animation': 'run', 'file': 'm.md2'", 1.25, 0, 4.5);
    assert_seen(0.15, "'animation': 'run', 'file': 'm.md2'", 1.5, 0, 4.5);
    assert_seen(0.15, "'animation': 'stand', 'file': 'm.md2'", 0, 0, 4.5);
}

TEST(nodes_that_show_one_mesh_move_apart) {
    Gltf gltf = square();
    ADD(&gltf, 3, 0, 0, 0, 0, 2, 0);
    save(&gltf, MESH("", "") "`nodes`: [{`mesh`: 0, `children`: [1]}, {`mesh`: 0, `translation`: "
                             "[2, 0, 0], `scale`: [-3, 1, 1]}], `animations`: [" CLIP(
                                 "rise", 0, "translation", "LINEAR", 2) "]");
    assert_seen(1, PLAYING, 1.5, 1, 4);
}

TEST(copies_keep_step_unless_staggered) {
    save_slider();
    assert_seen(0.5, PLAYING ", 'repeat': {'count': [1, 1, 200], 'step': [0, 0, -0.01]}", 0.5, 0,
                1);
    // Their middles lie all the way from 0.5 to 1.5.
    vec3s seen = silhouette(
        shoot(0.5, "'stagger': 0.5, 'repeat': {'count': [1, 1, 200], 'step': [0, 0, -0.01]}"));
    assert_near(seen.x, 1, 0.03);
    assert_near(seen.z, 2, 0.06);
}

// A flat sheet has coarse levels with no error at rest, which could not show it rippling.
TEST(a_level_of_detail_is_judged_by_how_it_moves) {
    enum { CELLS = 24, CORNERS = 6 * CELLS };
    float points[CORNERS][3] = {0}, shifts[CORNERS][3] = {0};
    for (int i = 0; i < CORNERS; i++) {
        int column = i / 6 + ("011010"[i % 6] == '1');
        points[i][0] = (float)column / 4 - 3;
        points[i][1] = "001011"[i % 6] == '1';
        shifts[i][1] = sinf(2 * points[i][0]);
    }
    Gltf gltf = {0};
    add_floats(&gltf, 3, points[0], sizeof points / sizeof(float));
    ADD(&gltf, 1, 0, 2);
    add_floats(&gltf, 3, shifts[0], sizeof shifts / sizeof(float));
    ADD(&gltf, 1, 0, 1);
    save(&gltf,
         MESH("", ", `targets`: [{`POSITION`: 2}]") "`nodes`: [{`mesh`: 0}], `animations`: [" CLIP(
             "ripple", 0, "weights", "LINEAR", 3) "]");
    const char *scene = "{" FRONT_VIEW ", 'objects': [{'type': 'model', 'file': 'm.gltf', " PLAYING
                        ", " WHITE "}]}";
    Picture fast = render_scene((Shot){.time = 1.9, SIDE, SIDE}, "%s", scene);
    Picture reference =
        render_scene((Shot){.time = 1.9, SIDE, SIDE, .reference = true}, "%s", scene);
    assert_true(picture_psnr(&fast, &reference, 1) > 32);
}

TEST(a_shadow_and_a_reflection_follow_the_pose) {
    save_slider();
    // Both scenes show the square at the same place, one by its clip and one by `position`.
    const char *const placings[] = {PLAYING ", 'position': [-1, 1, 0]", "'position': [3.5, 1, 0]"};
    Picture pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = render_scene(
            (Shot){.time = 1.5, SIDE, SIDE},
            "{'cameras': [{'position': [0, 2, 5]}], 'lights': [{'type': 'directional', 'direction':"
            " [0, -1, -1], 'shadows': true}], 'objects': [{'type': 'plane', 'size': [6, 4], "
            "'position': [0, 0.1, -2]}, {'type': 'water', 'size': [9, 9]}, {'type': 'model', "
            "'file': 'm.gltf', 'material': {'color': 'white'}, %s}]}",
            placings[i]);
    assert_in_range(count_differing_pixels(&pictures[0], &pictures[1], 40), 0, 8);
}

static void assert_unplayable(const char *keys, const char *reason) {
    Text text = {0};
    text_append(&text, "{`objects`: [{`type`: `model`, `file`: `m.gltf`,\n%s}]}", keys);
    DioramaReport *report = diorama_report_create();
    assert_null(
        diorama_scene_load(&(DioramaSource){.path = scratch_scene("a.json", text.items)}, report));
    assert_int_equal(diorama_report_count(report), 1);
    const char *said = diorama_report_problem(report, 0).text;
    if (!strstr(said, reason))
        fail_msg("%s", said);
    diorama_report_destroy(report);
    ARRAY_FREE(text);
}

TEST(a_wrong_clip_is_refused_with_the_right_ones) {
    save_slider();
    assert_unplayable("`animation`: `walk`", "2:14: error: the model \"m.gltf\" has no clip "
                                             "\"walk\"; its clips are 0 \"slide\", 1 \"Rig|rise\"");
    assert_unplayable("`animation`: 2", "no clip 2; its clips are 0");
    assert_unplayable("`animation`: -1", "out of range");
    assert_unplayable("`animation`: [0]", "must be a name, a number, true or false");
    Gltf gltf = square();
    save(&gltf, MESH("", "") "`nodes`: [{`mesh`: 0}]");
    assert_unplayable("`speed`: 2", "has no animation to play");
    assert_seen(1, PLAYING, 0, 0, 1);
}

TEST(damaged_keys_are_refused_only_when_they_are_played) {
    const struct {
        float values[9];
        size_t count;
        const char *reason;
    } cases[] = {{{0, 0, 0, NAN}, 6, "damaged"},
                 {{0}, 3, "translation keys of a clip are damaged"},
                 {{0, 0, 0, 1e30f}, 6, "no finite place"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Gltf gltf = square();
        add_floats(&gltf, 3, cases[i].values, cases[i].count);
        save(&gltf, MESH("", "") "`nodes`: [{`mesh`: 0}], `animations`: [" CLIP(
                        "bad", 0, "translation", "LINEAR", 2) "]");
        assert_unplayable("`animation`: 0", cases[i].reason);
        assert_seen(1, "'scale': 1", 0, 0, 1);
    }
    Gltf gltf = square();
    text_append(&gltf.accessors,
                ", {`type`: `SCALAR`, `componentType`: 5126, `count`: 2000000000}");
    save(&gltf, MESH("", "") "`nodes`: [{`mesh`: 0}], `animations`: [" CLIP("huge", 0, "weights",
                                                                            "LINEAR", 2) "]");
    assert_unplayable("`animation`: 0", "more than 10000000 animation keys");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_is_chosen_by_name_or_number_and_none_plays_unasked),
        cmocka_unit_test(a_clip_loops_at_its_speed_and_is_steady_after_a_week),
        cmocka_unit_test(keys_are_joined_as_the_file_says),
        cmocka_unit_test(a_rotation_goes_evenly_the_short_way_and_keeps_the_nodes_scale),
        cmocka_unit_test(a_skin_follows_its_bones_by_weight),
        cmocka_unit_test(a_skin_that_reaches_into_view_from_outside_is_drawn),
        cmocka_unit_test(morph_targets_add_up_and_replace_the_weights_at_rest),
        cmocka_unit_test(normals_turn_with_a_node_and_with_a_target),
        cmocka_unit_test(keys_may_be_sparse_and_in_base64),
        cmocka_unit_test(an_ogre_skeleton_plays),
        cmocka_unit_test(md2_frames_become_clips_that_loop),
        cmocka_unit_test(nodes_that_show_one_mesh_move_apart),
        cmocka_unit_test(copies_keep_step_unless_staggered),
        cmocka_unit_test(a_level_of_detail_is_judged_by_how_it_moves),
        cmocka_unit_test(a_shadow_and_a_reflection_follow_the_pose),
        cmocka_unit_test(a_wrong_clip_is_refused_with_the_right_ones),
        cmocka_unit_test(damaged_keys_are_refused_only_when_they_are_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
