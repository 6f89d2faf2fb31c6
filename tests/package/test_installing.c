// Diorama as others get it: from the Debian package, unpacked into a scratch prefix, and from git.
#include "support/desktop.h"

#include <stdlib.h>

// Runs a script in the scratch folder, with the checkout in $source and its build in $build.
static const char *shell(const char *script) {
    Outcome outcome =
        run("bash", "-euo", "pipefail", "-c",
            formatted("source=$0 build=$(dirname \"$1\") prefix=$PWD/prefix\n%s", script),
            SOURCE_FOLDER, DIORAMA_PROGRAM);
    if (outcome.status != 0)
        fail_msg("%s\n%s", outcome.errors, outcome.output);
    return outcome.output;
}

static int set_up(void **state) {
    setenv("CMAKE_GENERATOR", "Ninja", 1);
    shell("cpack -G DEB --config \"$build/CPackConfig.cmake\" -B packed\n"
          "dpkg-deb --extract packed/*.deb unpacked && mv unpacked/usr prefix");
    return desktop_start(state);
}

static bool is_a_picture(Snapshot snapshot) {
    int changes = 0;
    for (int i = 1; i < snapshot.width * snapshot.height; i++)
        changes += snapshot.colors[i] != snapshot.colors[i - 1];
    return changes > snapshot.height * 2;
}

TEST(the_package_has_its_files_and_dependencies) {
    shell("cd prefix/share && ls diorama/diorama.schema.json doc/diorama/copyright\n"
          "grep -qi diorama man/man1/diorama.1 && grep -q render "
          "bash-completion/completions/diorama\n"
          "test -s zsh/vendor-completions/_diorama -a -s fish/vendor_completions.d/diorama.fish");
    const char *depends = shell("dpkg-deb --field packed/*.deb Depends");
    const char *needed[] = {"libassimp", "libglfw3", "libegl1", "libgl1-mesa-dri", "fonts-dejavu"};
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        assert_contains(depends, needed[i]);
    // Nothing that a build reads may lead back to the checkout.
    assert_string_equal(
        shell("grep -rlF \"$source\" prefix/lib/{cmake,pkgconfig} prefix/share || true"), "");
}

TEST(the_installed_program_renders_the_shipped_scenes) {
    shell(
        "mkdir elsewhere && cd elsewhere && scenes=$prefix/share/diorama/scenes\n"
        "\"$prefix/bin/diorama\" check --root \"$prefix\" \"$scenes\"/*.json\n"
        "\"$prefix/bin/diorama\" render \"$scenes/textures.json\" --size 96x54 -o ../shipped.png");
    assert_true(is_a_picture(snapshot_of_file("shipped.png")));
}

TEST(both_libraries_export_the_header_and_nothing_else) {
    const char *declared = shell("grep -v '^ *//' prefix/include/diorama.h | grep -oE "
                                 "'\\bdiorama_\\w+\\(' | tr -d '(' | sort -u");
    assert_contains(declared, "diorama_draw\n");
    assert_string_equal(shell("nm -Dj --defined-only prefix/lib/libdiorama.so | sort"), declared);
    assert_string_equal(shell("nm -gj --defined-only prefix/lib/libdiorama.a | sort"), declared);
}

static void write_host(void) {
    scratch_text(
        "host/host.c",
        "#include <diorama.h>\n"
        "int world_build, gladLoadGL, glad_glClear, window_open; // the engine's names too\n"
        "int main(void) {\n"
        "    DioramaReport *report = diorama_report_create();\n"
        "    DioramaScene *scene = diorama_scene_load(&(DioramaSource){.text = \"{}\"}, report);\n"
        "    DioramaRenderer *renderer = diorama_renderer_create(diorama_context_create(0, "
        "report), scene, report);\n"
        "    return !diorama_draw(renderer, &(DioramaFrame){.width = 8, .height = 8}, report);\n"
        "}\n");
}

TEST(pkg_config_serves_both_libraries) {
    write_host();
    shell("export PKG_CONFIG_PATH=$prefix/lib/pkgconfig\n"
          "compile='cc -std=c99 -Wall -Wextra -Wpedantic -Werror host/host.c'\n"
          "$compile $(pkg-config --cflags --libs diorama) -o shared\n"
          "$compile $(pkg-config --cflags --libs --static diorama | sed "
          "s/-ldiorama/-l:libdiorama.a/) -o static\n"
          "LD_LIBRARY_PATH=$prefix/lib ./shared && ./static");
}

static void assert_shows_a_picture(const char *const *words) {
    Viewer viewer = viewer_start(words);
    WAIT_UNTIL(is_a_picture(snapshot_of_screen(SCREEN_WIDTH, SCREEN_HEIGHT)));
    viewer_close(viewer);
    WAIT_UNTIL(!is_a_picture(snapshot_of_screen(SCREEN_WIDTH, SCREEN_HEIGHT)));
}

TEST(the_examples_build_and_run) {
    shell("for folder in prefix/share/diorama/examples/*/; do\n"
          "  name=$(basename \"$folder\")\n"
          "  cmake -S \"$folder\" -B \"$name\" -DCMAKE_PREFIX_PATH=\"$prefix\"\n"
          "  cmake --build \"$name\"\n"
          "done\n"
          "thumbnails/thumbnails prefix/share/diorama/scenes/lights.json");
    assert_true(is_a_picture(snapshot_of_file("lights.thumbnail.png")));
    const char *scene = scratch_text(
        "ball.json", "{\"title\": \"Diorama\", \"objects\": [{\"type\": \"sphere\"}]}");
    assert_shows_a_picture(WORDS(scratch_path("viewer/viewer"), scene));
    assert_shows_a_picture(WORDS(scratch_path("own_loop/own_loop")));
    assert_shows_a_picture(WORDS(scratch_path("flock/flock")));
}

// FetchContent ends in add_subdirectory, so this is the test of both.
TEST(a_project_fetches_it_from_git_and_keeps_its_own_ways) {
    write_host();
    scratch_text(
        "host/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(host C)\nenable_testing()\n"
        "include(FetchContent)\n"
        "FetchContent_Declare(diorama GIT_REPOSITORY ${URL} GIT_TAG main)\n"
        "FetchContent_MakeAvailable(diorama)\n"
        "if(CMAKE_BUILD_TYPE OR CMAKE_C_STANDARD OR CMAKE_CXX_COMPILER OR TARGET diorama)\n"
        "  message(FATAL_ERROR \"Diorama changed its host\")\nendif()\n"
        "add_executable(host host.c)\ntarget_link_libraries(host Diorama::static)\n");
    shell("git init -qb main origin\n"
          "cp -r \"$source\"/{CMakeLists.txt,cmake,engine,window,shaders} origin\n"
          "git -C origin add . && git -C origin -c user.name=test -c user.email= commit -qm Copy\n"
          "cmake -S host -B fetched -DURL=\"file://$PWD/origin\"\n"
          "cmake --build fetched --parallel \"$(nproc)\" && fetched/host\n"
          "cmake --install fetched --prefix nothing && test ! -e nothing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_package_has_its_files_and_dependencies),
        cmocka_unit_test(the_installed_program_renders_the_shipped_scenes),
        cmocka_unit_test(both_libraries_export_the_header_and_nothing_else),
        cmocka_unit_test(pkg_config_serves_both_libraries),
        cmocka_unit_test(the_examples_build_and_run),
        cmocka_unit_test(a_project_fetches_it_from_git_and_keeps_its_own_ways),
    };
    return cmocka_run_group_tests(tests, set_up, desktop_stop);
}
