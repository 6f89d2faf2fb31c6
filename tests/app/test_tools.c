// diorama new, schema, completion and manual, and the tutorial.
#include "support/pages.h"
#include "support/program.h"

#include <string.h>
#include <unistd.h>

TEST(a_new_scene_draws_and_names_the_schema_beside_it) {
    scratch_text("project/notes", "");
    assert_string_equal(assert_quiet_success(run_diorama("new", "project/lake")),
                        "project/lake.json\n");
    assert_contains(file_text(scratch_path("project/lake.json")),
                    "\"$schema\": \"./diorama.schema.json\"");
    const char *schema = file_text(scratch_path("project/diorama.schema.json"));
    assert_true(strcmp(schema, assert_quiet_success(run_diorama("schema"))) == 0);
    assert_true(cJSON_IsTrue(json_at(json_parse(schema), "allowComments")));

    assert_quiet_success(
        run_diorama("render", "project/lake.json", "-o", "lake.png", "--size", "64x36"));
    Snapshot picture = snapshot_of_file("lake.png");
    uint32_t sky = snapshot_color(picture, 2, 2), ball = snapshot_color(picture, 32, 16);
    assert_true((sky & 0xff) > sky >> 16 && ball >> 16 > (ball & 0xff));
}

TEST(the_schema_has_descriptions_defaults_ranges_and_examples) {
    const cJSON *fog =
        json_at(json_parse(assert_quiet_success(run_diorama("schema"))), "definitions.fog");
    const cJSON *density = json_at(fog, "allOf.0.then.properties.density");
    assert_near(json_number(density, "default"), 0.02, 0);
    assert_near(json_number(density, "minimum"), 0, 0);
    assert_true(strlen(json_at(density, "description")->valuestring) > 10);
    assert_string_equal(json_at(fog, "examples.2.type")->valuestring, "linear");
}

TEST(new_never_overwrites) {
    scratch_text("scene.json", "mine");
    scratch_text("diorama.schema.json", "mine too");
    assert_failure(run_diorama("new"), 1, "\"scene.json\" exists already");
    assert_int_equal(symlink("target", scratch_path("link.json")), 0);
    assert_failure(run_diorama("new", "link.json"), 1, "exists already");
    assert_quiet_success(run_diorama("new", "other.json"));
    assert_string_equal(file_text(scratch_path("scene.json")), "mine");
    assert_string_equal(file_text(scratch_path("diorama.schema.json")), "mine too");
    assert_false(scratch_exists("target"));
}

TEST(wrong_calls_are_refused) {
    assert_failure(run_diorama("new", "nowhere/a.json"), 1, "No such file");
    assert_failure(run_diorama("new", "a.png"), 2, "end it with .json");
    assert_failure(run_diorama("new", "a.json", "b.json"), 2, "no use for \"b.json\"");
    assert_failure(run_diorama("schema", "a.json"), 2, "no use for \"a.json\"");
    assert_failure(run_diorama("schema", "--fps", "3"), 2, "does not apply to schema");
    assert_failure(run_diorama("completion"), 2, "bash, zsh or fish");
}

// What bash offers for the last of the words.
static const char *bash_offers(const char *words) {
    return run_as_reader(formatted(
        "source <(diorama completion bash); set +eu; COMP_WORDS=(diorama %s);"
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); read -r _ _ function _ < <(complete -p diorama);"
        "$function diorama \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; printf '%%s,' "
        "\"${COMPREPLY[@]}\"",
        words));
}

TEST(bash_completes_commands_options_values_and_files) {
    scratch_text("two words.json", "{}");
    assert_string_equal(bash_offers("ren"), "render,");
    assert_string_equal(bash_offers("render --fr"), "--frames,");
    assert_string_equal(bash_offers("check --fr"), ",");
    assert_string_equal(bash_offers("a.json --view wi"), "wireframe,");
    assert_string_equal(bash_offers("render tw"), "two words.json,");
    assert_string_equal(bash_offers("render --fps tw"), ",");
    assert_string_equal(bash_offers("completion z"), "zsh,");
}

TEST(fish_completes_and_zsh_loads_its_script) {
    const char *offers = run_as_reader(
        "HOME=$PWD fish --no-config -c 'diorama completion fish | source;"
        "complete -C \"diorama ren\"; complete -C \"diorama render --fr\";"
        "complete -C \"diorama check --dur\"; complete -C \"diorama a --view wi\"' | cut -f1");
    assert_contains(offers, "render\n");
    assert_contains(offers, "--frames\nwireframe\n");
    assert_string_equal(
        run_as_reader("zsh -fc 'autoload compinit; compinit -uD; source <(diorama completion zsh);"
                      "echo $_comps[diorama]' 2>&1"),
        "_diorama\n");
}

TEST(the_man_page_has_every_line_of_the_help) {
    const char *page = run_as_reader(
        "diorama manual | LC_ALL=C MANWIDTH=300 man --warnings -l - 2>warnings | tr -s ' \\n' ' '");
    assert_string_equal(file_text(scratch_path("warnings")), "");
    int lines = 0;
    const char *help = run_as_reader("diorama --help | grep '^  ' | tr -s ' '");
    for (const char *line = help; *line; line = strchr(line, '\n') + 1, lines++)
        assert_contains(page, formatted("%.*s", (int)strcspn(line, "\n"), line));
    assert_true(lines > 30);
}

// Each whole scene is saved as the page says, and each command that needs no window is run.
TEST(the_tutorial_ends_with_a_video) {
    for (Block block = first_block(SOURCE_FOLDER "/docs/tutorial.md"); block.text;
         block = next_block(block)) {
        if (strcmp(block.label, "jsonc") == 0)
            scratch_text("show.json", block.text);
        if (strcmp(block.label, "sh") == 0 && strstr(block.text, "diorama render"))
            run_as_reader(formatted(
                "diorama() { command diorama \"$@\" --size 64x36 --fps 1; }\n%s", block.text));
    }
    assert_string_equal(
        run_as_reader("ffprobe -v error -show_entries stream=nb_frames -of csv show.mp4"),
        "stream,12\n");
    assert_true(scratch_exists("show.gif"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_scene_draws_and_names_the_schema_beside_it),
        cmocka_unit_test(the_schema_has_descriptions_defaults_ranges_and_examples),
        cmocka_unit_test(new_never_overwrites),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(bash_completes_commands_options_values_and_files),
        cmocka_unit_test(fish_completes_and_zsh_loads_its_script),
        cmocka_unit_test(the_man_page_has_every_line_of_the_help),
        cmocka_unit_test(the_tutorial_ends_with_a_video),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
