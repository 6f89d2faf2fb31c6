#include "support/picture.h"
#include "support/scene_text.h"

#include "api/handles.h"

#include <sys/resource.h>

typedef struct {
    DioramaReport *report;
    DioramaContext *context;
    DioramaScene *scene;
    DioramaRenderer *renderer;
} Rendering;

static const DioramaFrame FRAME = {.width = 16, .height = 16};

static Rendering start(const char *text) {
    Rendering made = {.report = diorama_report_create()};
    made.context = diorama_context_create(NULL, made.report);
    made.scene =
        diorama_scene_load(&(DioramaSource){.path = scratch_scene("a.json", text)}, made.report);
    assert_nothing_reported(made.report->diagnostics);
    made.renderer = diorama_renderer_create(made.context, made.scene, made.report);
    return made;
}

static void stop(Rendering rendering) {
    diorama_renderer_destroy(rendering.renderer);
    diorama_scene_destroy(rendering.scene);
    diorama_context_destroy(rendering.context);
    diorama_report_destroy(rendering.report);
}

#define LAYER "{`texture`: `a.png`, `mask`: `a.png`},"

TEST(a_material_that_outgrows_the_drivers_samplers_is_located) {
    scratch_png("a.png", 1, 1, 1, (const uint8_t[]){128});
    Rendering it =
        start("{`sky`: {`type`: `gradient`}, `lights`: [{`type`: `directional`, `shadows`: true}],"
              " `objects`: [{`type`: `terrain`, `heightmap`: {`type`: `perlin`, `resolution`: 9},\n"
              "`material`: {`shading`: `pbr`, `texture`: `a.png`, `layers`: [" LAYER LAYER LAYER
                  LAYER LAYER "]}}]}");
    assert_true(diorama_draw(it.renderer, &FRAME, it.report));
    it.context->gpu->most_samplers = 12;
    assert_false(diorama_draw(it.renderer, &FRAME, it.report));
    assert_reported(it.report->diagnostics, "a.json:2:13: error: this material has 11 textures");
    stop(it);
}

static GLenum run_out_of_memory(void) {
    return GL_OUT_OF_MEMORY;
}

TEST(a_driver_out_of_memory_fails_the_frame_but_not_the_next) {
    Rendering it = start("{`objects`: [{`type`: `box`}]}");
    PFNGLGETERRORPROC real = glad_glGetError;
    glad_glGetError = run_out_of_memory;
    assert_false(diorama_draw(it.renderer, &FRAME, it.report));
    glad_glGetError = real;
    assert_reported(it.report->diagnostics, "the graphics driver ran out of memory");
    assert_true(diorama_draw(it.renderer, &FRAME, it.report));
    stop(it);
}

TEST(a_broken_model_leaves_the_last_good_scene) {
    const char *good = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const char *const broken[] = {"", "v 0 0 0\nv 1 0 0\nf 1 2 999999999\n", "\xff\xfe v"};
    scratch_text("a.obj", good);
    Rendering it = start("{`objects`: [{`type`: `model`, `file`: `a.obj`}]}");
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        scratch_text("a.obj", broken[i]);
        assert_false(diorama_scene_reload(it.scene, it.context, it.report));
        assert_true(diorama_draw(it.renderer, &FRAME, it.report));
        assert_int_equal(it.scene->world->instances.count, 1);
    }
    scratch_text("a.obj", good);
    assert_true(diorama_scene_reload(it.scene, it.context, it.report));
    stop(it);
}

// Loads `count` objects, each a number between two texts, with 400 MB to spare.
static void assert_too_large(const char *before, const char *after, int count, const char *setting,
                             const char *fragment) {
    Text text = {0};
    text_append(&text, "{`objects`: [");
    for (int i = 0; i < count; i++)
        text_append(&text, "%s%d%s,", before, i, after);
    text_append(&text, "]}");
    DioramaSource source = {.path = scratch_scene("a.json", text.items),
                            .settings = &setting,
                            .setting_count = setting != NULL};
    ARRAY_FREE(text);
    DioramaReport *report = diorama_report_create();
    struct rlimit old;
    getrlimit(RLIMIT_AS, &old);
    setrlimit(RLIMIT_AS, &(struct rlimit){memory_in_use().mapped + (400U << 20), old.rlim_max});
    DioramaScene *scene = diorama_scene_load(&source, report);
    setrlimit(RLIMIT_AS, &old);
    assert_null(scene);
    assert_reported(report->diagnostics, fragment);
    diorama_report_destroy(report);
}

TEST(what_is_small_alone_but_huge_together_is_refused_before_it_is_made) {
    assert_too_large("{`type`: `torus`, `segments`: 1024, `radius`: 1", "}", 100, NULL,
                     "MB of memory");
    assert_too_large("{`type`: `terrain`, `heightmap`: {`type`: `perlin`, `resolution`: 2049, "
                     "`seed`: ",
                     "}}", 100, NULL, "MB of memory");
    assert_too_large(
        "{`type`: `box`, `material`: {`texture`: {`type`: `noise`, `resolution`: 4096, `seed`: ",
        "}}}", 300, NULL, "MB of memory");
    assert_too_large("{`type`: `text`, `text`: `\\u0416`, `font`: `", ".ttf`}", 513, NULL,
                     "blocks of 128 neighbouring letters, and the limit is 512");
}

TEST(a_setting_counts_the_list_that_it_opens) {
    Text rest = {0};
    for (int i = 0; i < 400; i++)
        text_append(&rest, ",0");
    text_append(&rest, "]}");
    assert_too_large("{`type`: `mesh`, `indices`: [", rest.items, 10000, "objects.0.name=a",
                     "a.json:1:13: error: reading this needs");
    ARRAY_FREE(rest);
}

TEST(a_material_that_would_do_nothing_is_refused) {
    ASSERT_REFUSED("\"material\" does nothing for water",
                   "{`objects`: [{`type`: `water`, `material`: {}}]}");
    LOADED("{`objects`: [{`type`: `water`, `material`: {}, `children`: [{`type`: `box`}]}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_material_that_outgrows_the_drivers_samplers_is_located),
        cmocka_unit_test(a_driver_out_of_memory_fails_the_frame_but_not_the_next),
        cmocka_unit_test(a_broken_model_leaves_the_last_good_scene),
        cmocka_unit_test(what_is_small_alone_but_huge_together_is_refused_before_it_is_made),
        cmocka_unit_test(a_setting_counts_the_list_that_it_opens),
        cmocka_unit_test(a_material_that_would_do_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
