#include "support/scene_text.h"

#include "format/track.h"

static const char room[] =
    "{`materials`: {`oak`: {`color`: `red`, `shininess`: 7}}, `effects`: [`sepia`, `bloom`],"
    "`objects`: [{`name`: `table`, `material`: `oak`, `position`: {`keys`: [[0, [1, 1, 1]]]}},"
    "{`type`: `terrain`, `heightmap`: `a.png`, `material`: `oak`}]}";

TEST(items_are_found_by_name_index_or_type) {
    const Scene *scene = LOADED(room, "objects.table.position=[1,0,2]", "OBJECTS.1.Scale=3",
                                "effects.bloom.radius=0.25", "objects.1.position.2=9");
    assert_near(scene->objects.items[0].position.z, 2, 0);
    assert_null(scene->objects.items[0].node.tracks);
    assert_near(scene->objects.items[1].scale.y, 3, 0);
    assert_near(scene->objects.items[1].position.z, 9, 0);
    assert_near(scene->effects.items[1].radius, 0.25, 0);
}

TEST(missing_keys_and_tables_are_made) {
    const Scene *scene = LOADED("{}", "fog.density=0.5", "lights.0.intensity=2", "size.1=100");
    assert_near(scene->fog->density, 0.5, 0);
    assert_near(scene->lights.items->intensity, 2, 0);
    assert_near(scene->lights.items->direction.y, -0.8, 1e-6);
    assert_int_equal(scene->size[0], 1280);
    assert_int_equal(scene->size[1], 100);
}

TEST(a_bare_word_is_text_and_later_settings_win) {
    const Scene *scene = LOADED("{`fog`: {}}", "title=2024", "background=red", "background=#00f",
                                "quality.antialias=none", "fog=null");
    assert_string_equal(scene->title, "2024");
    assert_near(scene->background.b, 1, 0);
    assert_int_equal(scene->quality->antialias, ANTIALIAS_NONE);
    assert_null(scene->fog);
    assert_string_equal(LOADED("{}", "title=a=\"b\", %s")->title, "a=\"b\", %s");
}

TEST(a_path_leads_through_short_forms) {
    const Object *objects =
        LOADED(room, "objects.1.heightmap.smooth=2", "objects.1.material.color=blue")
            ->objects.items;
    assert_string_equal(objects[1].terrain->heightmap->file.path, "a.png");
    assert_int_equal(objects[1].terrain->heightmap->smooth, 2);
    assert_near(objects[1].material->color.b, 1, 0);
    assert_near(objects[1].material->shininess, 7, 0);
    assert_near(objects[0].material->color.b, 0, 0);
}

TEST(its_paths_start_from_the_current_folder) {
    const char *path = scratch_scene("deep/a.json", "{}"), *setting = "sky.image=skies\\b.png";
    const Scene *scene =
        request_accepted(&(SceneRequest){path, .settings = &setting, .setting_count = 1});
    assert_string_equal(scene->sky->image.path, "skies/b.png");
}

TEST(problems_are_located_in_the_setting) {
    ASSERT_REFUSED("--set:1:5: error: unknown key `densty` in fog; did you mean `density`?", "{}",
                   "fog.densty=0.5");
    ASSERT_REFUSED("--set:1:1: error: unknown key `fgo`", "{}", "fgo.density=1");
    ASSERT_REFUSED("--set:1:13: error: `density` is out of range", "{}", "fog.density=-1");
    ASSERT_REFUSED("decimal comma", "{}", "fog.density=0,5");
    ASSERT_REFUSED("--set:1:10: error: the text ends too soon", "{}", "size=[1,2");
    ASSERT_REFUSED("PATH=VALUE", "{}", "fog");
    ASSERT_REFUSED("--set:1:5: error: expected a key", "{}", "fog..density=1");
    ASSERT_REFUSED("--set:1:9: error: no item of this list is named `tabel`; did you mean `table`",
                   room, "objects.tabel.scale=2");
    ASSERT_REFUSED("there is no item 2; this list has 2", room, "objects.2.scale=2");
    ASSERT_REFUSED("not a table or a list", room, "materials.oak.shininess.x=2");
    ASSERT_REFUSED("only in a file", "{}", "include=b.json");
    LOADED(room, "materials.oka.color=blue");
    assert_reported(last_problems(), "warning: this adds the new name \"oka\"; did you mean");
}

TEST(extra_effects_follow_the_scenes_own) {
    SceneRequest request = {
        .text = "{\"effects\": [\"sepia\"]}", .text_size = 22, .effects = "grayscale, bloom"};
    const Scene *scene = request_accepted(&request);
    assert_int_equal(scene->effects.count, 3);
    assert_int_equal(scene->effects.items[0].type, EFFECT_SEPIA);
    assert_int_equal(scene->effects.items[1].type, EFFECT_GREYSCALE);
    assert_int_equal(scene->effects.items[2].type, EFFECT_BLOOM);
    request.effects = "night,blom";
    request_refused("--effect:1:7: error: unknown type `blom` in effect; did you mean `bloom`",
                    &request);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_found_by_name_index_or_type),
        cmocka_unit_test(missing_keys_and_tables_are_made),
        cmocka_unit_test(a_bare_word_is_text_and_later_settings_win),
        cmocka_unit_test(a_path_leads_through_short_forms),
        cmocka_unit_test(its_paths_start_from_the_current_folder),
        cmocka_unit_test(problems_are_located_in_the_setting),
        cmocka_unit_test(extra_effects_follow_the_scenes_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
