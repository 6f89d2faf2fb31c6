#include "support/program.h"
#include "support/scene_text.h"

#include "base/memory.h"

#include <string.h>
#include <unistd.h>

#define check(scene)                                                                               \
    (scratch_scene("in/a.json", scene), run_diorama("check", "in/a.json", "--root", "in"))
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"

static const uint8_t GREYS[] = {0, 80, 160, 240};

// The same files inside the root and outside it.
static int set_up(void **state) {
    (void)state;
    const char *const folders[] = {"in", "out", "inner"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = folders[i];
        scratch_text(formatted("%s/secret.json", folder), "{}");
        scratch_text(formatted("%s/secret.glsl", folder), "void surface(inout Surface s) {}");
        scratch_text(formatted("%s/secret.obj", folder), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        scratch_text(formatted("%s/secret.r16", folder), "aabbccdd");
        scratch_png(formatted("%s/secret.png", folder), 2, 2, 1, GREYS);
    }
    scratch_text("out/hidden.mtl", "newmtl m\nKd 1 0 0\n");
    scratch_png("out/hidden.png", 2, 2, 1, GREYS);
    return symlink("../out", scratch_path("in/away")) | symlink(".", scratch_path("in/here")) |
           symlink("loop", scratch_path("in/loop")) | symlink("../in", scratch_path("out/back"));
}

// What comes before and after a file's name without its ending.
static const char *const USES[][2] = {
    {"{`include`: `", ".json`}"},
    {"{`objects`: [{`type`: `box`, `material`: {`texture`: `", ".png`}}]}"},
    {"{`objects`: [{`type`: `box`, `material`: {`shader`: `", ".glsl`}}]}"},
    {"{`objects`: [{`type`: `model`, `file`: `", ".obj`}]}"},
    {"{`objects`: [{`type`: `terrain`, `heightmap`: `", ".r16`}]}"},
};

TEST(no_path_leads_outside_or_tells_what_is_there) {
    const char *const outside[] = {
        "../out/secret",       "../out/secrit",      "away/secret", "../inner/secret",
        "../out/../in/secret", "../no/../in/secret", "loop/secret", scratch_path("out/secret")};
    for (size_t use = 0; use < COUNT_OF(USES); use++) {
        for (size_t i = 0; i < COUNT_OF(outside); i++) {
            Outcome outcome = check(formatted("%s%s%s", USES[use][0], outside[i], USES[use][1]));
            assert_failure(outcome, 1, "leads outside the root folder \"in\"");
            assert_contains(outcome.errors, "a.json:1:");
            assert_null(strstr(outcome.errors, "did you mean"));
        }
    }
    assert_failure(check("{`include`: [`secret.json`, `../out/../in/secret.json`]}"), 1, "outside");
    assert_failure(run_diorama("check", "out/secret.json", "--root", "in"), 1, "outside");
    assert_failure(run_diorama("check", "in/secret.json", "--root", "no"), 2, "a folder that");
}

TEST(every_way_that_stays_inside_works) {
    const char *const inside[] = {"here/secret", "../in/secret", scratch_path("in/secret")};
    for (size_t use = 0; use < COUNT_OF(USES); use++)
        for (size_t i = 0; i < COUNT_OF(inside); i++)
            assert_quiet_success(check(formatted("%s%s%s", USES[use][0], inside[i], USES[use][1])));
    assert_failure(check("{`include`: `secrit.json`}"), 1, "did you mean \"secret.json\"");
    assert_quiet_success(run_diorama("check", "out/back/secret.json", "--root", "out/back/"));
    assert_quiet_success(run_diorama("check", "out/secret.json", "--root", "/"));
}

TEST(files_that_other_files_name_are_held_too) {
    scratch_text("in/a.glsl", "#include \"../out/secret.glsl\"\n");
    assert_failure(check("{`materials`: {`m`: {`shader`: `a.glsl`}}}"), 1, "leads outside");

    const char *model = "{`objects`: [{`type`: `model`, `file`: `a.obj`}]}";
    scratch_text("in/a.obj", "mtllib ../out/hidden.mtl\n" TRIANGLE);
    assert_contains(check(model).errors, "leads outside");
    assert_quiet_success(run_diorama("check", "in/a.json"));

    scratch_text("in/a.obj", "mtllib a.mtl\n" TRIANGLE);
    scratch_text("in/a.mtl", "newmtl m\nmap_Kd away/HIDDEN.png\n");
    assert_contains(check(model).errors, "cannot find the texture");
    assert_quiet_success(run_diorama("check", "in/a.json"));
}

TEST(only_the_default_font_may_be_outside) {
    assert_quiet_success(check("{`objects`: [{`type`: `text`, `text`: `a`}]}"));
    assert_failure(check("{`objects`: [{`type`: `text`, `text`: `a`, `font`: `../out/a.ttf`}]}"), 1,
                   "leads outside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_path_leads_outside_or_tells_what_is_there),
        cmocka_unit_test(every_way_that_stays_inside_works),
        cmocka_unit_test(files_that_other_files_name_are_held_too),
        cmocka_unit_test(only_the_default_font_may_be_outside),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
