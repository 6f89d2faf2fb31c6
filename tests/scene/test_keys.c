#include "support/scene_text.h"

#include "base/text.h"
#include "scene/tables.h"

#include <string.h>

TEST(an_empty_scene_has_a_sun_and_its_files_name) {
    const Scene *scene = LOADED("{}");
    assert_string_equal(scene->title, "a.json");
    assert_int_equal(scene->size[0], 1280);
    assert_near(scene->ambient.r, 0.1005, 1e-4);
    assert_false(is_given(scene->background.r));
    assert_int_equal(scene->quality->antialias, ANTIALIAS_MSAA);
    assert_int_equal(scene->lights.count, 1);
    assert_near(scene->lights.items->direction.z, -0.6, 1e-6);
    assert_near(scene->lights.items->color.g, 1, 0);
    assert_int_equal(LOADED("{`lights`: []}")->lights.count, 0);
}

TEST(defaults_follow_the_type) {
    const Object *objects = LOADED("{`objects`: [{`type`: `cylinder`}, {`type`: `capsule`},"
                                   "{`type`: `torus`}, {`type`: `plane`, `size`: [2, 3]},"
                                   "{`type`: `fireworks`, `life`: [1, 2]}, {`type`: `cylinder`}]}")
                                ->objects.items;
    assert_near(objects[0].primitive->height, 1, 0);
    assert_int_equal(objects[0].primitive->segments, 32);
    assert_near(objects[1].primitive->height, 2, 0);
    assert_int_equal(objects[2].primitive->segments, 48);
    assert_near(objects[3].primitive->area.y, 3, 0);
    assert_near(objects[4].fireworks->life.max, 2, 0);
    assert_near(objects[4].fireworks->height.min, 25, 0);
    assert_false(is_given(objects[4].fireworks->count));
    assert_int_equal(objects[4].fireworks->shapes.count, 1);
    assert_ptr_equal(objects[5].primitive, objects[0].primitive);
    assert_near(material_default().shininess, 32, 0);
    assert_near(effect_default(EFFECT_TONEMAP).exposure, 1, 0);
    assert_string_equal(effect_name(EFFECT_NIGHT), "night");
}

TEST(colours_become_linear_light) {
    static const char *const spellings[] = {"ambient=#639", "ambient=#663399",
                                            "ambient=RebeccaPurple", "ambient=[0.4,0.2,0.6]"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        vec3s color = LOADED("{}", spellings[i])->ambient;
        assert_near(color.r, 0.132868, 1e-5);
        assert_near(color.g, 0.033105, 1e-5);
        assert_near(color.b, 0.318547, 1e-5);
    }
}

TEST(a_schedule_is_on_from_its_start_until_its_end) {
    Schedule schedule =
        LOADED("{`effects`: [{`type`: `sepia`, `during`: [0.2, 0.3], `every`: 0.7}]}")
            ->effects.items->schedule;
    for (int frame = 0; frame < 3000; frame++) // tenths of a second are inexact in binary
        assert_int_equal(schedule_is_on(&schedule, frame * 0.1), frame % 7 == 2);
    assert_false(schedule_is_on(&schedule, -0.5));
    schedule.every = NAN;
    assert_true(schedule_is_on(&schedule, 0.2999));
    assert_false(schedule_is_on(&schedule, 0.9));
    schedule.enabled = false;
    assert_false(schedule_is_on(&schedule, 0.25));
}

TEST(wrong_keys_and_values_are_explained) {
    static const char *const cases[][2] = {
        {"{`type`: `box`, `radius`: 1}",
         "type `box` has no `radius`; that key belongs to type `sphere`"},
        {"{`type`: `spere`}", "unknown type `spere` in object; did you mean `sphere`?"},
        {"{`type`: `teapot`}", "use one of `group`, `box`"},
        {"{`type`: `sphere`, `subdivisions`: 9}", "it must be from 0 to 8"},
        {"{`type`: `sphere`, `subdivisions`: 1.5}", "must be a whole number"},
        {"{`type`: `sphere`, `radius`: 1e-60}", "it must be above 0"},
        {"{`type`: `capsule`, `radius`: 2}", "at least twice"},
        {"{`type`: `model`}", "this object needs `file`"},
        {"{`type`: `terrain`, `heightmap`: {`seed`: 1}}", "belongs to type `perlin`"},
        {"{`type`: `terrain`, `heightmap`: `a.png`, `size`: [0, 1, 1]}", "along X and Z"},
        {"{`type`: `fireworks`, `life`: [3, 2]}", "smaller number first"},
        {"{`type`: `fireworks`, `colors`: []}", "at least one item"},
        {"{`type`: `mesh`, `positions`: [[0, 0, 0]]}", "each triangle takes 3"},
        {"{`type`: `mesh`, `positions`: [[0, 0, 0]], `indices`: [0, 0, 1]}",
         "1:75: error: index 1"},
        {"{`type`: `mesh`, `positions`: [[0, 0, 0]], `uvs`: [[0, 0], [1, 1]]}", "`uvs` has 2"},
        {"{`position`: [1, 2]}", "must be 3 numbers, but this list has 2"},
        {"{`position`: [1e300, 0, 0]}", "no larger than 1e9"},
        {"{`enabled`: `false`}", "without quotes"},
        {"{`every`: 2}", "needs `during`"},
        {"{`repeat`: {`ring`: 3, `step`: [1, 0, 0]}}", "takes either"},
        {"{`repeat`: {`ring`: 3}, `scatter`: {}}", "cannot have both"},
        {"{`material`: {`color`: `gren`}}", "did you mean `green`"},
        {"{`material`: {`color`: `#11223344`}}", "no alpha"},
        {"{`material`: {`layers`: [{},{},{},{},{},{},{},{},{}]}}", "9 items; the limit is 8"},
        {"{`lights`: [{}]}", "this light needs `type`: `directional`, `point`, `spot`"},
        {"{`lights`: [{`type`: `spot`, `direction`: [0, 0, 0]}]}", "zero length"},
        {"{`cameras`: [{`position`: [1, 2, 3], `target`: [1, 2, 3]}]}",
         "1:40: error: the camera's"},
        {"{`cameras`: [{`near`: 2, `far`: 1}]}", "greater than `near`"},
        {"{`cameras`: [{`type`: `chase`}]}", "needs `follow`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_append(&text, "{`objects`: [%s]}", cases[i][0]);
        ASSERT_REFUSED(cases[i][1], text.items);
        ARRAY_FREE(text);
    }
    ASSERT_REFUSED("just one of", "{`materials`: {`m`: {`texture`: {`frames`: []}}}}");
    ASSERT_REFUSED("need `frames`",
                   "{`materials`: {`m`: {`texture`: {`file`: `a.png`, `fps`: 2}}}}");
    ASSERT_REFUSED("`colors` is empty",
                   "{`materials`: {`m`: {`texture`: {`type`: `wood`, `colors`: []}}}}");
    ASSERT_REFUSED("greater than its `start`", "{`fog`: {`type`: `linear`, `start`: 100}}");
    ASSERT_REFUSED("must be 6 images", "{`sky`: {`faces`: [`a.png`]}}");
    ASSERT_REFUSED("exactly one of", "{`sky`: {}}");
}

TEST(every_problem_is_reported_and_none_twice) {
    ASSERT_REFUSED("did you mean `oak`",
                   "{`fog`: {`densty`: 1}, `materials`: {`oak`: {`color`: 1}}, `size`: [0, 1],"
                   "`objects`: [{`material`: `oak`, `scale`: `big`}, {`material`: `oka`}]}");
    assert_int_equal(diagnostics_count(last_problems()), 5);
}

TEST(a_model_or_a_heightmap_gets_a_scene_of_its_own) {
    const char *model = "odd \"name\\ %s.GLB";
    const Scene *scene = request_accepted(&(SceneRequest){.path = model});
    assert_string_equal(scene->objects.items->model->file.path, model);
    assert_string_equal(scene->title, model);
    assert_int_equal(scene->cameras.count, 0);
    scene = request_accepted(&(SceneRequest){.path = "tiles/N42E000.hgt"});
    assert_string_equal(scene->objects.items->terrain->heightmap->file.path, "tiles/N42E000.hgt");
    assert_false(is_given(scene->objects.items->terrain->size.x));
    const char *setting = "objects.terrain.size.1=30";
    scene = request_accepted(&(SceneRequest){"a.png", .settings = &setting, .setting_count = 1});
    assert_near(scene->objects.items->terrain->size.y, 30, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_scene_has_a_sun_and_its_files_name),
        cmocka_unit_test(defaults_follow_the_type),
        cmocka_unit_test(colours_become_linear_light),
        cmocka_unit_test(a_schedule_is_on_from_its_start_until_its_end),
        cmocka_unit_test(wrong_keys_and_values_are_explained),
        cmocka_unit_test(every_problem_is_reported_and_none_twice),
        cmocka_unit_test(a_model_or_a_heightmap_gets_a_scene_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
