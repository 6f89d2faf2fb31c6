#include "support/scene_text.h"

#include "base/text.h"

#define FILE_REQUEST(name, text) (&(SceneRequest){.path = scratch_scene(name, text)})

TEST(the_including_file_wins_and_its_items_come_first) {
    scratch_scene("parts/base.json",
                  "{`size`: [1, 2], `title`: `base`, `fog`: {`color`: `red`}, `lights`: [],"
                  "`materials`: {`a`: {`shininess`: 1}, `b`: {`texture`: `maps\\\\b.png`}},"
                  "`objects`: [{`name`: `theirs`, `material`: `a`}]}");
    const Scene *scene = request_accepted(
        FILE_REQUEST("main.json", "{`include`: `parts/base.json`, `size`: [3, 4], `title`: null,"
                                  "`fog`: {`density`: 1}, `Materials`: {`a`: {`shininess`: 2}},"
                                  "`objects`: [{`name`: `ours`, `material`: `b`}]}"));
    assert_int_equal(scene->size[0], 3);
    assert_string_equal(scene->title, "base");
    assert_false(is_given(scene->fog->color.r));
    assert_int_equal(scene->lights.count, 0);
    assert_int_equal(scene->objects.count, 2);
    const Object *objects = scene->objects.items;
    assert_string_equal(objects[0].node.name, "ours");
    assert_string_equal(objects[0].material->texture->file.path, scratch_path("parts/maps/b.png"));
    assert_near(objects[1].material->shininess, 2, 0);
}

TEST(a_file_is_included_once_however_it_is_spelt) {
    scratch_scene("shared.json", "{`objects`: [{`name`: `shared`}]}");
    scratch_scene("left.json", "{`include`: `shared.json`, `title`: `left`}");
    scratch_scene("sub/right.json", "{`include`: [`../shared.json`], `title`: `right`}");
    const Scene *scene =
        request_accepted(FILE_REQUEST("top.json", "{`include`: [`left.json`, `sub/right.json`]}"));
    assert_int_equal(scene->objects.count, 1);
    assert_string_equal(scene->title, "left");
}

TEST(long_lists_of_several_files_join) {
    Text text = {0};
    text_append(&text, "{`objects`: [");
    for (int i = 0; i < 600; i++)
        text_append(&text, "{`position`: [%d, 0, 0]},", i);
    text_append(&text, "]}");
    scratch_scene("crowd.json", text.items);
    const Scene *scene =
        request_accepted(FILE_REQUEST("few.json", "{`objects`: [{}], `include`: `crowd.json`}"));
    assert_int_equal(scene->objects.count, 601);
    assert_near(scene->objects.items[600].position.x, 599, 0);
    ARRAY_FREE(text);
}

TEST(problems_name_the_file_that_has_them) {
    static const char *const cases[][2] = {
        {"{\n`fgo`: {}}", "inner.json:2:1: error: unknown key `fgo`"},
        {"{`title`: `a`, `title`: `b`}", "inner.json:1:16: error: repeated key"},
        {"{`materials`: {`m`: {}, `m`: {}}}", "inner.json:1:25: error: repeated key"},
        {"{`objects`: {}}", "inner.json:1:13: error: `objects` must be a list"},
        {"{`version`: 3}", "inner.json:1:13: error: this file is of format version 3"},
        {"{`include`: `outer.json`}", "includes itself, which makes a cycle"},
        {"{`include`: `iner.json`}", "did you mean `inner.json`"},
        {"{`include`: [7]}", "`include` must be a path"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_scene("inner.json", cases[i][0]);
        request_refused(cases[i][1], FILE_REQUEST("outer.json", "{`include`: `inner.json`, "
                                                                "`title`: `t`, `objects`: []}"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_including_file_wins_and_its_items_come_first),
        cmocka_unit_test(a_file_is_included_once_however_it_is_spelt),
        cmocka_unit_test(long_lists_of_several_files_join),
        cmocka_unit_test(problems_name_the_file_that_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
