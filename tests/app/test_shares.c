// Any part of a film can be drawn by any worker.
#include "support/program.h"

#include "base/file.h"
#include "support/pages.h"

#include <glob.h>
#include <string.h>

TEST(a_share_of_each_shipped_scene_has_the_bytes_of_the_whole_run) {
    glob_t scenes;
    assert_int_equal(glob(SOURCE_FOLDER "/scenes/*.json", 0, NULL, &scenes), 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        const char *scene = scenes.gl_pathv[i], *name = path_file_name(scene);
#define FILM "render", scene, "--size", "160x90", "--time", "2", "--duration", "1", "--fps", "5"
        assert_quiet_success(run_diorama(FILM, "-o", formatted("%s-whole-%%d.png", name)));
        assert_quiet_success(
            run_diorama(FILM, "-o", formatted("%s-share-%%d.png", name), "--frames", "3:"));
        for (int frame = 3; frame < 5; frame++)
            assert_string_equal(
                assert_quiet_success(run("cmp", formatted("%s-whole-%d.png", name, frame),
                                         formatted("%s-share-%d.png", name, frame))),
                "");
    }
    globfree(&scenes);
}

static const char *block_with(const char *fragment) {
    for (Block block = first_block(SOURCE_FOLDER "/docs/video.md"); block.text;
         block = next_block(block))
        if (strstr(block.text, fragment))
            return block.text;
    fail_msg("docs/video.md has no block with %s", fragment);
    return NULL;
}

TEST(the_documented_recipes_make_the_same_film_as_one_run) {
    scratch_text("film.json",
                 "{\"size\": [32, 24], \"objects\": [{\"type\": \"box\", \"spin\": [10, 31, 0]}]}");
    run_as_reader("mkdir whole && diorama render film.json -o whole/%04d.png --duration 10");
    run_as_reader(block_with("parallel"));
    run_as_reader("diff -r whole frames && rm -r frames");

    const char *job = scratch_text("job.sh", block_with("#SBATCH --array=0-2"));
    run_as_reader(formatted("for i in 0 1 2; do SLURM_ARRAY_TASK_ID=$i bash '%s'; done", job));
    run_as_reader("diff -r whole frames");

    run_as_reader(block_with("-framerate"));
    assert_string_equal(
        run_as_reader(
            "ffprobe -v error -show_entries stream=color_space,nb_frames -of csv film.mp4"),
        "stream,bt709,300\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_share_of_each_shipped_scene_has_the_bytes_of_the_whole_run),
        cmocka_unit_test(the_documented_recipes_make_the_same_film_as_one_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
