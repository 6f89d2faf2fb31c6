#include "support/scene_text.h"

#include "base/text.h"
#include "format/track.h"

TEST(users_share_what_they_do_not_replace) {
    const Object *objects =
        LOADED("{`objects`: [{`prefab`: `tall`}, {`prefab`: `tall`, `name`: `n`, `scale`: 2},"
               "{`prefab`: `tall`, `radius`: 9, `children`: []}],"
               "`prefabs`: {`tall`: {`prefab`: `post`, `height`: 5},"
               "`post`: {`type`: `cylinder`, `radius`: 2, `children`: [{}], `material`: `oak`}},"
               "`materials`: {`oak`: {}}}")
            ->objects.items;
    assert_int_equal(objects[0].type, OBJECT_CYLINDER);
    assert_null(objects[0].node.name);
    assert_near(objects[0].primitive->radius, 2, 0);
    assert_string_equal(objects[0].material->node.name, "oak");
    assert_ptr_equal(objects[0].primitive, objects[1].primitive);
    assert_ptr_equal(objects[0].children.items, objects[1].children.items);
    assert_near(objects[1].scale.z, 2, 0);
    assert_near(objects[2].primitive->radius, 9, 0);
    assert_near(objects[2].primitive->height, 5, 0);
    assert_int_equal(objects[2].children.count, 0);
}

TEST(a_key_replaces_the_prefabs_track_for_that_user_alone) {
    const Object *objects =
        LOADED("{`prefabs`: {`p`: {`position`: {`keys`: [[0, [0, 0, 0]], [1, [1, 0, 0]]]},"
               "`scale`: {`keys`: [[0, 1], [1, 3]]}}},"
               "`objects`: [{`prefab`: `p`, `position`: [7, 0, 0]}, {`prefab`: `p`},"
               "{`prefab`: `p`, `position`: {`keys`: [[0, [5, 0, 0]]]}}]}")
            ->objects.items;
    static const double expected[] = {7, 1, 5};
    for (int i = 0; i < 3; i++) {
        Object now = objects[i];
        node_animate(&now.node, 1);
        assert_near(now.position.x, expected[i], 0);
        assert_near(now.scale.y, 3, 0);
    }
}

TEST(another_type_keeps_the_keys_that_suit_it) {
    const Object *objects =
        LOADED("{`prefabs`: {`p`: {`type`: `cylinder`, `radius`: 0.25, `segments`: 5}},"
               "`objects`: [{`prefab`: `p`, `type`: `capsule`}, {`prefab`: `p`, `type`: `box`},"
               "{`prefab`: `p`, `type`: `group`}]}")
            ->objects.items;
    assert_int_equal(objects[0].type, OBJECT_CAPSULE);
    assert_near(objects[0].primitive->radius, 0.25, 0);
    assert_near(objects[0].primitive->height, 2, 0);
    assert_near(objects[1].primitive->size.x, 1, 0);
    assert_null(objects[2].primitive);
}

TEST(a_prefab_may_leave_a_required_key_to_its_users) {
    const char *text =
        "{`prefabs`: {`p`: {`type`: `model`, `fit`: 2}}, `objects`: [{`prefab`: `p`}]}";
    assert_near(LOADED(text, "objects.0.file=a.obj")->objects.items->model->fit, 2, 0);
    ASSERT_REFUSED("1:61: error: this object needs `file`", text);
}

TEST(names_match_in_any_case_unless_that_is_ambiguous) {
    const char *text = "{`materials`: {`OAK`: {`shininess`: 1}, `ab`: {`shininess`: 2}, `AB`: {}},"
                       "`objects`: [{}]}";
    assert_near(LOADED(text, "objects.0.material=oak")->objects.items->material->shininess, 1, 0);
    assert_near(LOADED(text, "objects.0.material=ab")->objects.items->material->shininess, 2, 0);
    ASSERT_REFUSED("unknown material `Ab`", text, "objects.0.material=Ab");
}

TEST(cycles_and_unknown_names_are_refused) {
    ASSERT_REFUSED("prefab `a` contains itself", "{`prefabs`: {`a`: {`prefab`: `a`}}}");
    ASSERT_REFUSED("prefab `a` contains itself",
                   "{`prefabs`: {`a`: {`children`: [{`prefab`: `b`}]}, `b`: {`prefab`: `a`}}}");
    ASSERT_REFUSED("unknown prefab `stol`; did you mean `stool`",
                   "{`prefabs`: {`stool`: {}}, `objects`: [{`prefab`: `stol`}]}");
}

TEST(long_chains_are_refused_in_either_order) {
    for (int step = -1; step <= 1; step += 2) {
        Text text = {0};
        text_append(&text, "{`prefabs`: {`p-1`: {}, `p5000`: {},");
        for (int i = 0; i < 5000; i++)
            text_append(&text, "`p%d`: {`prefab`: `p%d`},", i, i + step);
        text_append(&text, "}}");
        ASSERT_REFUSED("limit of 64 deep", text.items);
        ARRAY_FREE(text);
    }
}

TEST(a_tree_that_doubles_at_each_level_is_never_expanded) {
    Text text = {0};
    text_append(&text, "{`objects`: [{`prefab`: `p50`}], `prefabs`: {`p0`: {},");
    for (int i = 0; i < 50; i++)
        text_append(&text, "`p%d`: {`children`: [{`prefab`: `p%d`}, {`prefab`: `p%d`}]},", i + 1, i,
                    i);
    text_append(&text, "}}");
    const Object *halves = LOADED(text.items)->objects.items->children.items;
    assert_ptr_equal(halves[0].children.items, halves[1].children.items);
    ARRAY_FREE(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(users_share_what_they_do_not_replace),
        cmocka_unit_test(a_key_replaces_the_prefabs_track_for_that_user_alone),
        cmocka_unit_test(another_type_keeps_the_keys_that_suit_it),
        cmocka_unit_test(a_prefab_may_leave_a_required_key_to_its_users),
        cmocka_unit_test(names_match_in_any_case_unless_that_is_ambiguous),
        cmocka_unit_test(cycles_and_unknown_names_are_refused),
        cmocka_unit_test(long_chains_are_refused_in_either_order),
        cmocka_unit_test(a_tree_that_doubles_at_each_level_is_never_expanded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
