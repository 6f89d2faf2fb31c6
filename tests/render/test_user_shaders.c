#include "support/picture.h"
#include "support/program.h"
#include "support/scene_text.h"

#include "base/color.h"
#include "base/memory.h"

#define FRONT_VIEW "'cameras': [{'position': [0, 0, 5], 'orthographic': 2}]"
#define SURFACE(body) "void surface(inout Surface s) {" body "}\n"

// A wall that fills the view, with its front at z = 0.5.
static Picture surfaced(Shot shot, const char *code, const char *keys) {
    scratch_text("a.glsl", code);
    return render_scene(shot,
                        "{" FRONT_VIEW
                        ", 'objects': [{'type': 'box', 'size': [2, 2, 1], 'material':"
                        "{'shading': 'unlit', 'shader': 'a.glsl' %s}}]}",
                        keys);
}

static Picture filtered(Shot shot, const char *code, const char *keys) {
    scratch_text("a.glsl", code);
    return render_scene(
        shot,
        "{" FRONT_VIEW ", 'background': '#336699', 'objects': [{'type': 'box', "
        "'rotation': [0, 0, 20]}], 'effects': [{'type': 'custom', 'shader': 'a.glsl' %s}]}",
        keys);
}

static vec3s middle(Picture picture) {
    return picture_at(&picture, 32, 32);
}

TEST(a_surface_is_in_world_space_on_meshes_and_terrain) {
    scratch_text("a.glsl", SURFACE("s.color.rgb = vec3(s.position.x - 100.0, s.position.y / 10.0 * "
                                   "s.normal.y, s.view.y * time);"));
    scratch_png("flat.png", 2, 2, 1, (uint8_t[4]){0});
    const char *shapes[] = {"'plane', 'size': [4, 4]", "'terrain', 'heightmap': 'flat.png'"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Picture picture = render_scene((Shot){.time = 0.5},
                                       "{'cameras': [{'position': [100, 9, 0], 'target': [100, 0, "
                                       "0], 'orthographic': 2}], 'objects':"
                                       "[{'type': %s, 'position': [100, 3, 0], 'material': "
                                       "{'shading': 'unlit', 'shader': 'a.glsl'}}]}",
                                       shapes[i]);
        assert_color(picture_at(&picture, 48, 9), encoded(VEC3(16.5f / 32, 0.3f, 0.5f)), 1);
    }
}

TEST(the_engine_lights_and_fogs_what_a_shader_gives) {
    scratch_text("a.glsl",
                 SURFACE("s.color = vec4(0.5, 0, 0, 1); s.normal = vec3(0, 3, 4); s.ambient *= 0.0;"
                         "s.specular = vec3(0, 1, 0); s.shininess = 2.0; s.emissive.b = 0.25;"));
    Picture picture = render_scene(
        (Shot){0},
        "{" FRONT_VIEW ", 'fog': {'type': 'linear', 'start': 0, 'end': 9, 'color': 'black'},"
        "'lights': [{'type': 'directional', 'direction': [0, 0, -1]}], 'objects': [{'type': 'box',"
        "'material': {'shader': 'a.glsl'}}, {'type': 'box', 'position': [3, 0, 0], 'material': "
        "{'specular': 'red'}}]}");
    float mirrored = 2 * 0.8f * 0.8f - 1;
    assert_color(middle(picture), encoded(VEC3(0.2f, 0.5f * mirrored * mirrored, 0.125f)), 1);
}

TEST(holes_and_alpha_show_what_is_behind) {
    const struct {
        const char *body;
        float cover;
    } cases[] = {
        {"if (s.uv.x > 0.25) discard;", 0},
        {"s.color.a *= 0.25;", 0.25f},
        {"s.color = vec4(1, 0, 0, 0.5);", 0.5f},
        {"vec4 paint = vec4(1, 0, 0, 0.75); s.color = paint;", 0.75f},
        {"fade(s.color);", 0.5f},
        {"lessen(s.color.a);", 0.5f},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_text("a.glsl", formatted("void fade(inout vec4 c) { c.a = 0.5; }\n"
                                         "void lessen(out float a) { a = 0.5; }\n" SURFACE("%s"),
                                         cases[i].body));
        Picture picture = render_scene(
            (Shot){0},
            "{" FRONT_VIEW
            ", 'objects': [{'type': 'box', 'size': [3, 3, 1], 'material': {'shading':"
            "'unlit', 'color': 'red', 'shader': 'a.glsl'}}, {'type': 'box', 'position': [0, 0, -3],"
            "'material': {'shading': 'unlit', 'color': 'blue'}}]}");
        assert_color(middle(picture), encoded(VEC3(cases[i].cover, 0, 1 - cases[i].cover)), 1);
    }
}

TEST(a_shader_that_leaves_alpha_at_one_is_solid) {
    scratch_text(
        "a.glsl",
        SURFACE(
            "s.color.rg = s.color.aa; s.color = vec4(mix(s.color.rgb, s.view, s.color.a), 1.0);"));
    const Scene *scene =
        LOADED(formatted("{`objects`: [{`material`: {`shader`: `%s`}}]}", scratch_path("a.glsl")));
    assert_int_equal(scene->objects.items[0].material->custom.shader->alpha, ALPHA_KEPT);
}

TEST(holes_let_light_through) {
    scratch_text("a.glsl", SURFACE("if (s.position.x > -3.0) discard;"));
    Picture picture = render_scene((Shot){0}, "{'ambient': 'black', 'cameras': [{'position': [0, "
                                              "9, 0], 'orthographic': 2}], 'lights': [{'type':"
                                              "'directional', 'direction': [3, -4, 0], 'shadows': "
                                              "true}], 'objects': [{'type': 'plane', 'size':"
                                              "[9, 9], 'material': {'color': 'white'}}, {'type': "
                                              "'plane', 'size': [3, 3], 'position': [-3, 4, 0],"
                                              "'material': {'shader': 'a.glsl'}}]}");
    assert_color(picture_at(&picture, 12, 32), VEC3(0, 0, 0), 0);
    assert_color(picture_at(&picture, 52, 32), encoded(VEC3(0.8f, 0.8f, 0.8f)), 1);
}

TEST(uniforms_take_the_declared_type) {
    const char *code =
        "uniform float amount, unused; uniform highp int count; uniform bool on; uniform uvec2 "
        "pair;\n"
        "uniform vec3 tint; uniform vec4 four; uniform mat2 turn; uniform float weights[3];\n"
        "uniform float fallback = max(0.5, 0.25);\n" SURFACE(
            "s.color.r = on ? amount * float(count) + weights[2] * float(pair.y) : 0.0;"
            "s.color.g = tint.g; s.color.b = (turn * four.zw).x * fallback;");
    Picture picture = surfaced((Shot){.time = 1}, code,
                               ", 'uniforms': {'amount': {'keys': [[0, 0], [4, 0.4]]}, 'unused': "
                               "1, 'COUNT': 3, 'on': true, 'pair': [1, 2],"
                               "'tint': '#008000', 'four': {'keys': [[0, [0, 0, 0, 0]], [2, [9, 9, "
                               "9, 1]]]}, 'turn': [0, 7, 1, 7],"
                               "'weights': [9, 9, 0.125]}");
    assert_color(middle(picture), encoded(VEC3(0.55f, srgb_to_linear(128 / 255.0f), 0.25f)), 1);
}

TEST(materials_that_share_a_shader_keep_their_own_values) {
    scratch_text("a.glsl", "uniform float level = 0.5;\n" SURFACE("s.color.rgb = vec3(level);"));
    for (int time = 0; time < 2; time++) { // the second finds the programs already used
        Picture picture = render_scene(
            (Shot){.time = time}, "{" FRONT_VIEW ", 'objects': [{'type': 'box', 'position': [-0.5, "
                                  "0, 0], 'material': {'shading': 'unlit',"
                                  "'shader': 'a.glsl', 'uniforms': {'level': 1}}}, {'type': 'box', "
                                  "'position': [0.5, 0, 0], 'material':"
                                  "{'shading': 'unlit', 'shader': 'a.glsl'}}]}");
        assert_near(picture_at(&picture, 16, 32).r, 255, 0);
        assert_near(picture_at(&picture, 48, 32).r, 187.5, 1);
    }
}

TEST(a_sampler_is_upright_and_agrees_with_the_materials_own_texture) {
    scratch_png("rows.png", 1, 2, 1, (uint8_t[]){200, 60});
    const char *textures[] = {"{'file': 'rows.png', 'filter': 'nearest'}",
                              "{'type': 'checker', 'count': 2, 'resolution': 64}"};
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        const char *uniforms = formatted(", 'uniforms': {'maps': %s}", textures[i]);
        Picture own = surfaced((Shot){0}, SURFACE(""), formatted(", 'texture': %s", textures[i]));
        Picture sampled =
            surfaced((Shot){0},
                     "uniform sampler2D maps, unset;" SURFACE(
                         "s.color.rgb = texture(maps, s.uv).rgb + texture(unset, s.uv).rgb;"),
                     uniforms);
        Picture in_effect = filtered(
            (Shot){0}, "uniform sampler2D maps; vec4 effect(vec2 uv) { return texture(maps, uv); }",
            uniforms);
        assert_int_equal(count_differing_pixels(&own, &sampled, 1), 0);
        assert_int_equal(count_differing_pixels(&own, &in_effect, 1), 0);
    }
}

TEST(a_users_names_are_not_the_engines) {
    Picture picture = surfaced(
        (Shot){.time = 0.25},
        "#define pixel 0.5\n#define LIT\nuniform float time;\nconst float frame = 0.5, AMBIENT = "
        "0.25;\n"
        "struct Material { float color; };\nMaterial material = Material(pixel);\nvec3 color;\n"
        "float luminance(vec3 normal) { return normal.x; }\nvoid main() {}\n" SURFACE(
            "color = vec3(material.color * frame, luminance(vec3(AMBIENT)), time); s.color.rgb = "
            "color;"),
        "");
    assert_color(middle(picture), encoded(VEC3(0.25f, 0.25f, 0.25f)), 1);
}

TEST(files_work_as_people_save_them) {
    scratch_text(
        "lib/half it.glsl",
        "#include \"../lib/red.glsl\"\rconst float HALF = 0.5; // 100%s %n caf\xc3\xa9 \\");
    scratch_text("lib/red.glsl", "\xef\xbb\xbf#include \"half it.glsl\"\n#include "
                                 "\"../a.glsl\"\nconst vec3 RED = vec3(1, 0, 0);");
    Picture picture =
        surfaced((Shot){0},
                 "\xef\xbb\xbf#version 300 es\r\nprecision highp float;\r\n/*\r\n#include \"no\" "
                 "discard */\r\n"
                 "  #  include \"lib\\red.glsl\" // red\r\n#include <lib/half it.glsl>\r\n" SURFACE(
                     "s.color.rgb = RED * HALF * float(7 % 2);"),
                 "");
    assert_color(middle(picture), encoded(VEC3(0.5f, 0, 0)), 1);
}

TEST(an_effect_sees_encoded_colour_depth_time_and_resolution) {
    Picture picture =
        filtered((Shot){.time = 2},
                 "vec4 effect(vec2 uv) { return vec4(scene_color(vec2(0)).g, scene_depth(uv) / 9.0,"
                 "time * uv.y * resolution.x / 256.0, 0.0); }",
                 "");
    assert_color(picture_at(&picture, 32, 24), VEC3(0x66, 127.5f, 255 * 39.5f / 128), 1);
    assert_near(picture_at(&picture, 0, 0).g, 255, 0);
    assert_int_equal(picture.pixels[3], 255);
    Picture tinted =
        filtered((Shot){0}, "uniform vec4 tint; vec4 effect(vec2 uv) { return tint * tint.a; }",
                 ", 'uniforms': {'tint': '#c08040'}");
    assert_color(middle(tinted), VEC3(0xc0, 0x80, 0x40), 0);
}

TEST(shadertoy_code_runs_as_it_is) {
    Picture picture =
        filtered((Shot){.time = 0.5, .setting = "quality.antialias=none"},
                 "void mainImage(out vec4 O, vec2 U) { O = vec4(texelFetch(iChannel0, ivec2(0), "
                 "0).b, U.y / iResolution.y * "
                 "iTime, float(iFrame) / 60.0 + iMouse.x + iChannelResolution[0].x - 64.0, 1); }",
                 "");
    assert_color(picture_at(&picture, 9, 0), VEC3(0x99, 255 * 63.5f / 128, 127.5f), 1);
}

TEST(an_effect_that_changes_nothing_keeps_anti_aliasing) {
    Picture same = filtered((Shot){0}, "vec4 effect(vec2 uv) { return scene_color(uv); }", "");
    Picture off =
        filtered((Shot){0}, "vec4 effect(vec2 uv) { return vec4(0); }", ", 'enabled': false");
    assert_int_equal(count_differing_pixels(&same, &off, 1), 0);
}

static Outcome checked(const char *code, const char *keys) {
    scratch_text("a.glsl", code);
    scratch_scene("a.json", formatted("{`materials`: {`unused`: {`shader`: `a.glsl` %s}}}", keys));
    return run_diorama("check", "a.json");
}

TEST(compile_errors_point_at_the_users_file_and_line) {
    Outcome outcome =
        checked("#version 330\nfloat gain;\nfloat f() { return gain * typo; }\n" SURFACE(""), "");
    assert_failure(outcome, 1, "a.glsl:3:27: error: ");
    assert_contains(outcome.errors, "    3 | float f() { return gain * typo; }\n");
    scratch_text("lib/b.glsl", "/* two\r\nlines */\r\nvec3 wrong = 1.0 +;\r\n");
    assert_failure(checked("#include \"lib/b.glsl\"\n" SURFACE(""), ""), 1,
                   "lib/b.glsl:3:19: error: ");
    scratch_text("lib/c.glsl", "\n\n\n\n\n");
    assert_failure(checked("#if 0\n#include \"lib/c.glsl\"\n#endif\n" SURFACE("typo;"), ""), 1,
                   "a.glsl:4:");
    assert_failure(checked("\nvoid surface(Surface s) {}", ""), 1, "a.glsl:2:6: error: ");
    assert_failure(checked("\nvoid surface(inout Surface s) {\n", ""), 1, "a.glsl:2:");
    assert_failure(checked("float f();\n" SURFACE("s.uv.x = f();"), ""), 1, "a.glsl:2:");
    assert_failure(run_diorama("render", "a.json", "-o", "a.png"), 1, "a.glsl:2:");
    assert_quiet_success(checked(SURFACE(""), ""));
}

TEST(problems_that_need_no_driver_are_found_on_loading) {
    const char *code =
        "uniform float speed; uniform int count; uniform vec4 four; uniform float two[2];" SURFACE(
            "");
    const char *const cases[][3] = {
        {code, ", `uniforms`: {`sped`: 1}",
         "a.json:1:61: error: unknown uniform \"sped\" in a.glsl; did you mean \"speed\"?"},
        {code, ", `uniforms`: {`speed`: `red`}", "\"speed\" must be a number, not text"},
        {code, ", `uniforms`: {`speed`: 1, `Speed`: 2}", "repeated key"},
        {code, ", `uniforms`: {`count`: 1.5}", "\"count\" must be a whole number"},
        {code, ", `uniforms`: {`four`: [1, 2, 3]}", "\"four\" is a vec4"},
        {code, ", `uniforms`: {`four`: {`keys`: []}}", "a track needs at least one key"},
        {code, ", `uniforms`: {`two`: [1, 2, 3]}", "a list of at most 2"},
        {"\n\n#include \"b.glsl\"", "", "a.glsl:3:10: error: cannot find \"b.glsl\""},
        {"#include", "", "a.glsl:1:9: error: #include needs a path"},
        {"\n /* open", "", "a.glsl:2:2: error: this comment never ends"},
        {"", "", "must define void surface(inout Surface s)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_failure(checked(cases[i][0], cases[i][1]), 1, cases[i][2]);
    for (int i = 0; i < MOST_SHADER_FILES; i++)
        scratch_text(formatted("%d.glsl", i), formatted("#include \"%d.glsl\"", i + 1));
    assert_failure(checked("#include \"0.glsl\"", ""), 1, "at most 64 files");
    ASSERT_REFUSED("`uniforms` needs a `shader`", "{`materials`: {`a`: {`uniforms`: {}}}}");
    ASSERT_REFUSED("this effect needs `shader`", "{`effects`: [`custom`]}");
}

TEST(scraps_of_glsl_never_crash_the_loader) {
    static const char *const scraps[] = {
        "uniform ", "float ",  "vec4 ",     "a",  "time",    "surface(", ")",
        "{",        "}",       "[",         "]",  ";",       ",",        "=",
        "#",        "define ", "#include ", "\"", "\n",      "\\\n",     "/*",
        "*/",       "//",      ".color",    ".",  "struct ", "1",        "inout "};
    uint32_t random = 1;
    for (int round = 0; round < 500; round++) {
        const char *code = "";
        for (int i = 0; i < round % 24; i++) {
            random = random * 1664525 + 1013904223;
            code = formatted("%s%s", code, scraps[(random >> 16) % COUNT_OF(scraps)]);
        }
        Diagnostics *diagnostics = diagnostics_create();
        ShaderLibrary *library = shader_library_create();
        bool loaded = shader_library_load(library, (FileName){.path = scratch_text("a.glsl", code)},
                                          diagnostics);
        assert_int_equal(loaded, diagnostics_count(diagnostics) == 0);
        shader_library_destroy(library);
        diagnostics_destroy(diagnostics);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_is_in_world_space_on_meshes_and_terrain),
        cmocka_unit_test(the_engine_lights_and_fogs_what_a_shader_gives),
        cmocka_unit_test(holes_and_alpha_show_what_is_behind),
        cmocka_unit_test(a_shader_that_leaves_alpha_at_one_is_solid),
        cmocka_unit_test(holes_let_light_through),
        cmocka_unit_test(uniforms_take_the_declared_type),
        cmocka_unit_test(materials_that_share_a_shader_keep_their_own_values),
        cmocka_unit_test(a_sampler_is_upright_and_agrees_with_the_materials_own_texture),
        cmocka_unit_test(a_users_names_are_not_the_engines),
        cmocka_unit_test(files_work_as_people_save_them),
        cmocka_unit_test(an_effect_sees_encoded_colour_depth_time_and_resolution),
        cmocka_unit_test(shadertoy_code_runs_as_it_is),
        cmocka_unit_test(an_effect_that_changes_nothing_keeps_anti_aliasing),
        cmocka_unit_test(compile_errors_point_at_the_users_file_and_line),
        cmocka_unit_test(problems_that_need_no_driver_are_found_on_loading),
        cmocka_unit_test(scraps_of_glsl_never_crash_the_loader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
