#include "support/picture.h"
#include "support/program.h"

#include "base/random.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// In the texts here, ' stands for ".
static const char *with_quotes(const char *text) {
    char *copy = (char *)formatted("%s", text);
    for (char *byte = copy; (byte = strchr(byte, '\''));)
        *byte = '"';
    return copy;
}

static const char *write_text(const char *name, const char *text) {
    return scratch_text(name, with_quotes(text));
}

static void assert_holds(const char *name, const char *text) {
    assert_string_equal(file_text(scratch_path(name)), with_quotes(text));
}

static DioramaScene *load(const char *setting) {
    DioramaReport *report = diorama_report_create();
    DioramaScene *scene = diorama_scene_load(&(DioramaSource){.path = scratch_path("scene.json"),
                                                              .settings = &setting,
                                                              .setting_count = setting != NULL},
                                             report);
    if (!scene)
        fail_msg("%s", diorama_report_problem(report, 0).text);
    diorama_report_destroy(report);
    return scene;
}

static void set(DioramaScene *scene, const char *path, const char *value) {
    DioramaReport *report = diorama_report_create();
    if (!diorama_set(scene, path, with_quotes(value), report))
        fail_msg("%s", diorama_report_problem(report, 0).text);
    diorama_report_destroy(report);
}

static void assert_same_values(DioramaScene *a, DioramaScene *b, const char *path) {
    DioramaValue first = diorama_get(a, path, 0, NULL), second = diorama_get(b, path, 0, NULL);
    assert_int_not_equal(first.kind, DIORAMA_NOTHING);
    assert_int_equal(first.kind, second.kind);
    assert_int_equal(first.count, second.count);
    assert_memory_equal(first.numbers, second.numbers, sizeof first.numbers);
    assert_string_equal(first.text ? first.text : "", second.text ? second.text : "");
    bool has_children = first.kind == DIORAMA_TABLE || first.kind == DIORAMA_LIST;
    for (size_t i = 0; has_children && i < first.count; i++) {
        const char *key = diorama_get_child(a, path, i, 0).key;
        char inner[256];
        if (key)
            snprintf(inner, sizeof inner, "%s%s%s", path, *path ? "." : "", key);
        else
            snprintf(inner, sizeof inner, "%s.%zu", path, i);
        assert_same_values(a, b, inner);
    }
}

// Also checks that a fresh load equals the edited scene.
static void save_and_close(DioramaScene *scene) {
    DioramaReport *report = diorama_report_create();
    if (!diorama_scene_save(scene, report))
        fail_msg("%s", diorama_report_problem(report, 0).text);
    assert_int_equal(diorama_scene_info(scene).change_count, 0);
    DioramaScene *fresh = load(NULL);
    assert_same_values(scene, fresh, "");
    diorama_scene_destroy(fresh);
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
}

static void assert_refused(DioramaScene *scene, const char *words) {
    const char *before = file_text(scratch_path("scene.json"));
    DioramaReport *report = diorama_report_create();
    assert_false(diorama_scene_save(scene, report));
    assert_contains(diorama_report_problem(report, 0).message, with_quotes(words));
    assert_string_equal(file_text(scratch_path("scene.json")), before);
    diorama_report_destroy(report);
    diorama_scene_destroy(scene);
}

TEST(a_change_is_written_in_the_style_of_its_table) {
    static const char *const cases[][4] = {
        {"{}", "fog.density", "0.5", "{'fog': {'density': 0.5}}"},
        {"{'fog':{'height':1}}", "fog.color", "[1, 0, 0]", "{'fog':{'height':1,'color':[1,0,0]}}"},
        {"{'Fog': { 'height': 1, }}", "fog.density", "2",
         "{'Fog': { 'height': 1, 'density': 2, }}"},
        {"\xef\xbb\xbf{\r\n\t'title': 'a' // b, c\r\n}", "ambient", "#102030",
         "\xef\xbb\xbf{\r\n\t'title': 'a', // b, c\r\n\t'ambient': '#102030'\r\n}"},
        {"{\n  'title': 'a', /* b\n */\n}", "ambient", "red",
         "{\n  'title': 'a', /* b\n */\n  'ambient': 'red',\n}"},
        {"{'ambient': [0.10, /* g */ 2e-1, 0.3]}", "ambient", "[0.1, 0.2, 1]",
         "{'ambient': [0.10, /* g */ 2e-1, 1]}"},
        {"{'fog': null}", "fog.density", "1", "{'fog': {'density': 1}}"},
        {"{'effects': ['sepia']}", "effects.0.strength", "0.5",
         "{'effects': [{'type': 'sepia', 'strength': 0.5}]}"},
        {"{\n 'title': 'a'\n}", "lights.0.intensity", "2",
         "{\n 'title': 'a',\n 'lights': [\n   {'type': 'directional', 'direction': [-0.5, -0.8, "
         "-0.6], 'intensity': 2}\n ]\n}"},
        {"{'prefabs': {'p': {'material': {'color': 'red'}}}, 'objects': [{'prefab': 'p'}]}",
         "objects.0.material.opacity", "0.5",
         "{'prefabs': {'p': {'material': {'color': 'red'}}}, 'objects': [{'prefab': 'p', "
         "'material': {'color': 'red', 'opacity': 0.5}}]}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("scene.json", cases[i][0]);
        DioramaScene *scene = load(NULL);
        set(scene, cases[i][1], cases[i][2]);
        save_and_close(scene);
        assert_holds("scene.json", cases[i][3]);
    }
}

TEST(a_change_goes_to_the_file_that_holds_it_which_keeps_its_mode) {
    const char *main_text = "{'include': 'parts/more.json', 'objects': [{'type': 'box'}]}";
    write_text("scene.json", main_text);
    chmod(write_text("parts/more.json", "{'objects': [{'type': 'sphere', 'radius': 1}]}"), 0600);
    struct stat before, after;
    stat(scratch_path("scene.json"), &before);
    DioramaScene *scene = load(NULL);
    set(scene, "objects.1.radius", "2");
    save_and_close(scene);
    assert_holds("parts/more.json", "{'objects': [{'type': 'sphere', 'radius': 2}]}");
    stat(scratch_path("scene.json"), &after);
    assert_int_equal(after.st_ino, before.st_ino);
    stat(scratch_path("parts/more.json"), &after);
    assert_int_equal(after.st_mode & 0777, 0600);
}

TEST(what_would_not_come_back_is_refused_by_name) {
    scratch_png("parts/oak.png", 1, 1, 1, (uint8_t[]){128});
    write_text("parts/more.json",
               "{'materials': {'oak': {'texture': 'oak.png'}}, 'objects': [{}]}");
    write_text("scene.json", "{'include': 'parts/more.json', 'objects': [{'material': 'oak'}]}");
    DioramaScene *scene = load(NULL);
    set(scene, "objects.0.material.opacity", "0.5");
    assert_refused(scene, "cannot save 'objects.0.material'");

    scene = load(NULL);
    set(scene, "objects", "[]");
    assert_refused(scene, "cannot save 'objects' as a whole");

    scene = load("fog.density=1");
    set(scene, "fog.density", "2");
    assert_refused(scene, "cannot save 'fog.density', since --set");

    scene = load(NULL);
    write_text("parts/more.json", "{'materials': {'oak': {}}}");
    set(scene, "ambient", "red"); // which reads the new text
    assert_refused(scene, "more.json' has changed on disk");
}

TEST(settings_of_the_command_line_are_not_saved_and_saving_can_be_repeated) {
    write_text("scene.json", "{}");
    DioramaScene *scene = load("ambient=red");
    DioramaReport *report = diorama_report_create();
    for (int i = 1; i <= 2; i++) {
        set(scene, "fog.density", formatted("%d", i));
        assert_true(diorama_scene_save(scene, report));
    }
    assert_holds("scene.json", "{'fog': {'density': 2}}");
    diorama_report_destroy(report);
    diorama_scene_destroy(scene);
}

static DioramaScene *load_again(DioramaScene *earlier) {
    DioramaReport *report = diorama_report_create();
    DioramaScene *scene = diorama_scene_load_again(earlier, report);
    diorama_scene_take_over(scene, earlier);
    diorama_scene_destroy(earlier);
    diorama_report_destroy(report);
    return scene;
}

TEST(changes_outlast_a_reload_unless_the_text_has_changed) {
    write_text("scene.json", "{}");
    DioramaScene *scene = load(NULL);
    set(scene, "fog.density", "2");
    save_and_close(load_again(scene));
    assert_holds("scene.json", "{'fog': {'density': 2}}");

    scene = load(NULL);
    set(scene, "fog.density", "3");
    write_text("scene.json", "{}");
    scene = load_again(scene);
    assert_false(diorama_get(scene, "fog", 0, NULL).is_given);
    diorama_scene_destroy(scene);
}

TEST(an_item_of_a_long_list_is_changed_in_place) {
    Text before = {0}, after = {0};
    for (int i = 0; i < 700; i++) {
        text_append(&before, "%s{'scale': 1.0}", i ? ",\n" : "{'objects': [");
        text_append(&after, "%s{'scale': %s}", i ? ",\n" : "{'objects': [", i == 600 ? "3" : "1.0");
    }
    write_text("scene.json", formatted("%s]}", before.items));
    DioramaScene *scene = load(NULL);
    set(scene, "objects.600.scale", "3");
    save_and_close(scene);
    assert_holds("scene.json", formatted("%s]}", after.items));
    ARRAY_FREE(before);
    ARRAY_FREE(after);
}

// ---- Any edits, in any layout ------------------------------------------------------------------

#define PICK(random, choices) (choices)[random_bits(random) % COUNT_OF(choices)]

// Tokens are apart by spaces. @ and a letter is a value that the edit of that number replaces.
static const char MAIN_TOKENS[] =
    "{ 'include' : 'parts/more.json' , 'title' : 'a\\':}//' , 'fog' : { 'Density' : @a } , "
    "'materials' : { 'paint' : { 'shininess' : @b } } , 'objects' : [ { 'type' : 'box' , "
    "'position' : [ 1 , @c , 3 ] , 'material' : 'paint' } , { 'prefab' : 'pair' } , { } ] , "
    "'effects' : [ 'sepia' ] }";
static const char INCLUDED_TOKENS[] =
    "{ 'prefabs' : { 'pair' : { 'material' : { 'color' : 'red' } , 'children' : [ { 'type' : "
    "'sphere' } , { 'type' : 'cone' } ] } } , 'objects' : [ { 'type' : 'cone' , 'height' : @d } ] "
    "}";
static const char *const EDITS[][2] = {
    {"fog.density", "%s"},
    {"materials.paint.shininess", "%s"},
    {"objects.0.position", "[1, %s, 3]"},
    {"objects.3.height", "%s"},
    // These only add to the text.
    {"fog.height", "%s"},
    {"fog.falloff", "%s"},
    {"quality.detail", "%s"},
    {"ambient", "[%s, 0, 1]"},
    {"materials.paint.opacity", "%s"},
    {"objects.1.material.opacity", "%s"},
    {"objects.1.children.1.radius", "%s"},
    {"objects.2.scale", "%s"},
    {"objects.3.radius", "%s"},
    {"lights.0.intensity", "%s"},
    {"effects.0.strength", "%s"},
};
enum { REPLACING_EDITS = 4 };

// The layout depends on the seed alone.
static const char *lay_out(const char *tokens, uint64_t seed, const char *const *values) {
    static const char *const newlines[] = {"\n", "\r\n", "\n\t", "\r\n    "};
    static const char *const gaps[] = {"", " ", "%s", "%s", " // }, '%s", "/* , ]%s*/"};
    Random random = {seed};
    const char *newline = PICK(&random, newlines);
    Text text = {0};
    text_append(&text, "%s", random_bits(&random) % 2 ? "\xef\xbb\xbf" : "");
    for (const char *token = tokens; *token; token += *token == ' ') {
        int length = (int)strcspn(token, " ");
        if (token > tokens + 1 && strchr("}]", *token) && token[-2] != '{' &&
            random_bits(&random) % 3 == 0)
            text_append(&text, ",");
        const char *gap = PICK(&random, gaps), *hole = strstr(gap, "%s");
        text_append(&text, "%.*s%s%s", (int)strcspn(gap, "%"), gap, hole ? newline : "",
                    hole ? hole + 2 : "");
        if (*token == '@')
            text_append(&text, "%s", values[token[1] - 'a']);
        else
            text_append(&text, "%.*s", length, token);
        token += length;
    }
    const char *result = with_quotes(text.items);
    ARRAY_FREE(text);
    return result;
}

// With no additions the file is `expected`; with some, it has all of its bytes, in order.
static void assert_kept(const char *name, const char *expected, bool has_additions) {
    const char *saved = file_text(scratch_path(name));
    if (!has_additions)
        assert_string_equal(saved, expected);
    for (const char *byte = saved; *byte; byte++) {
        expected += *byte == *expected;
        if (*byte == '\n' && strchr(saved, '\r'))
            assert_int_equal(byte[-1], '\r');
    }
    assert_string_equal(expected, "");
}

TEST(a_fresh_load_equals_the_edited_scene_and_other_bytes_stay) {
    static const char *const numbers[] = {"0.25", "1", "0.001", "0.7531"};
    for (uint64_t seed = 0; seed < 150; seed++) {
        const char *values[REPLACING_EDITS] = {"0.50", "5e-1", "0.5", "0.500"};
        scratch_text("scene.json", lay_out(MAIN_TOKENS, seed, values));
        scratch_text("parts/more.json", lay_out(INCLUDED_TOKENS, ~seed, values));
        DioramaScene *scene = load(NULL);
        Random random = {seed};
        bool adds = seed % 3 > 0;
        for (int i = 0; i < 5; i++) {
            size_t edit = random_bits(&random) % (adds ? COUNT_OF(EDITS) : REPLACING_EDITS);
            const char *number = PICK(&random, numbers), *form = EDITS[edit][1];
            int hole = (int)strcspn(form, "%");
            set(scene, EDITS[edit][0], formatted("%.*s%s%s", hole, form, number, form + hole + 2));
            if (edit < REPLACING_EDITS)
                values[edit] = number;
        }
        save_and_close(scene);
        assert_kept("scene.json", lay_out(MAIN_TOKENS, seed, values), adds);
        assert_kept("parts/more.json", lay_out(INCLUDED_TOKENS, ~seed, values), adds);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_is_written_in_the_style_of_its_table),
        cmocka_unit_test(a_change_goes_to_the_file_that_holds_it_which_keeps_its_mode),
        cmocka_unit_test(what_would_not_come_back_is_refused_by_name),
        cmocka_unit_test(settings_of_the_command_line_are_not_saved_and_saving_can_be_repeated),
        cmocka_unit_test(changes_outlast_a_reload_unless_the_text_has_changed),
        cmocka_unit_test(an_item_of_a_long_list_is_changed_in_place),
        cmocka_unit_test(a_fresh_load_equals_the_edited_scene_and_other_bytes_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
