#include "support/scene_text.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

TEST(text_as_people_save_it_reads_like_clean_text) {
    static const char *const spellings[] = {
        "{`size`: [640, 480], `fog`: {`type`: `exp`, `density`: 0.25}}",
        "\xef\xbb\xbf{`size`: [640, 480],\r\n\t`fog`: {`type`: `exp`, `density`: 0.25}}\r\n",
        "// é `\n{`size`: [640, /* ] */ 480,], `fog`: {`type`: `exp`, `density`: 0.25,}, /**/}//",
        "// old line ends\r{`SIZE`: [640, 480], `Fog`: {`Type`: `EXP`, `DENSITY`: 0.25}}",
        "{`$schema`: `x`, `size`: [640.0, 4.8e2], `fog`: {`type`: `exp`, `density`: 25E-2}}",
        "{`size`: [640, 480], `sky`: null, `fog`: {`type`: `exp`, `density`: 0.25, `end`: null}}",
        "{`\\u0073ize`: [640, 480], `fog`: {`type`: `exp`, `density`: 0.25}, `version`: 1}",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Scene *scene = LOADED(spellings[i]);
        assert_int_equal(scene->size[0], 640);
        assert_int_equal(scene->size[1], 480);
        assert_int_equal(scene->fog->type, FOG_EXP);
        assert_near(scene->fog->density, 0.25, 0);
        assert_null(scene->sky);
    }
}

TEST(text_inside_quotes_is_left_alone) {
    assert_string_equal(LOADED("{`title`: `a // b /* c */ ,] \\` 山 \\ud83d\\ude00`}")->title,
                        "a // b /* c */ ,] \" 山 😀");
}

TEST(each_slip_is_named_and_located) {
    static const char *const cases[][2] = {
        {"", "1:1: error: this file is empty"},
        {"\xff\xfe{", "UTF-16"},
        {"{“title”: 1}", "1:2: error: curly quotes"},
        {"{'title': 'x'}", "1:2: error: single quotes"},
        {"{title: `x`}", "1:2: error: a key needs double quotes"},
        {"{`title`: x}", "1:11: error: a word needs double quotes"},
        {"{`title`: `x`\n `size`: [1, 1]}", "1:14: error: a comma is missing"},
        {"{`size`: [1 1]}", "1:12: error: a comma is missing"},
        {"{`size`: [1,,1]}", "1:13: error: expected a value"},
        {"{`title` `x`}", "1:10: error: expected a colon"},
        {"{`fog`: {`density`: 0,5}}", "1:22: error: a decimal comma"},
        {"{`ambient`: [0,05, 1, 1]}", "decimal comma"},
        {"{`objects`: [{`position`: [1,5, 0, 0]}]}", "decimal comma"},
        {"{`fog`: {`density`: `0.5`}}", "1:21: error: `density` must be a number, not text; write"},
        {"{`fog`: {`density`: `0,5`}}", "decimal comma"},
        {"{`fog`: {`density`: .5}}", "a number is written like"},
        {"{`fog`: {`density`: 5m}}", "with no unit"},
        {"{`fog`: {`density`: NaN}}", "must be finite"},
        {"{`fog`: {`density`: 1e999}}", "1:21: error: `density` is out of range"},
        {"{`ambient`: [255, 128, 0]}", "not 0..255; divide them by 255, or write `#ff8000`"},
        {"{`title`: `a\\u0000b`}", "1:13: error: text cannot contain \\u0000"},
        {"{`title`: `\\ud800`}", "surrogate"},
        {"{`title`: `caf\xe9`}", "not valid UTF-8"},
        {"{`title`: `\xc0\xaf`}", "not valid UTF-8"},
        {"{`title`: `C:\\models`}", "a backslash in text"},
        {"{`sky`: {`image`: `skies\\night.png`}}", "a backslash in this path"},
        {"{`title`: `open\n}", "1:11: error: this text has no closing quote"},
        {"{\xc2\xa0}", "no-break space"},
        {"{} /* open", "1:4: error: this comment is never closed"},
        {"{`fog`: {}", "ends too soon"},
        {"{}}", "1:3: error: more text follows"},
        {"[]", "`scene` must be a table"},
        {"{`title`: `a`, /* é */ `Title`: `b`}", "1:24: error: repeated key `Title`"},
        {"\xef\xbb\xbf{`a\\`b`: 1}", "1:2: error: unknown key"},
        {"{`version`: 2, `novelty`: 1}", "format version 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_REFUSED(cases[i][1], cases[i][0]);
    request_refused("UTF-16", &(SceneRequest){.text = "{\0}\0", .text_size = 4});
    request_refused("zero byte", &(SceneRequest){.text = "{}\0{}", .text_size = 5});
}

TEST(one_run_shows_every_slip) {
    ASSERT_REFUSED("single quotes", "{title: 'x' `size`: [1 2]}");
    assert_int_equal(diagnostics_count(last_problems()), 4);
}

static char *repeated(const char *start, const char *middle, size_t count, const char *end) {
    Text text = {0};
    text_append(&text, "%s", start);
    size_t length = strlen(middle);
    ARRAY_RESERVE(text, text.count + count * length);
    for (size_t i = 0; i < count * length; i++)
        text.items[text.count++] = middle[i % length];
    text_append(&text, "%s", end);
    return text.items;
}

TEST(limits_are_counted_before_parsing) {
    char *deep = repeated("{`title`: ", "[", 100000, "");
    ASSERT_REFUSED("limit of 64 deep", deep);
    free(deep);
    char *opening = repeated("{`objects`: [", "{`scale`: [1, 2, 3], `children`: [", 63, "{}");
    deep = repeated(opening, "]}", 64, "");
    assert_int_equal(LOADED(deep)->objects.count, 1);
    free(opening);
    free(deep);
    char *wide = repeated("[", "0,", 25000000, "0]");
    request_refused("25 million values", &(SceneRequest){.text = wide, .text_size = strlen(wide)});
    free(wide);
}

enum { LONG_LIST = 1000 };

// One object a line after the first; `odd_one` is the text of the last but one.
static char *long_scene(const char *odd_one) {
    Text text = {0};
    text_append(&text, "{`objects`: [\n");
    for (int i = 0; i < LONG_LIST; i++) {
        if (odd_one && i == LONG_LIST - 2)
            text_append(&text, "%s,\n", odd_one);
        else
            text_append(&text,
                        "{`name`: `n%d`, `prefab`: `p`, `position`: [%d, 0, 0], "
                        "`material`: {`texture`: `%d.png`}}, // ]\n",
                        i, i, i);
    }
    text_append(&text, "], `prefabs`: {`p`: {`type`: `box`}}}");
    return text.items;
}

TEST(a_long_list_reads_the_same_in_pieces) {
    char *text = long_scene(NULL);
    const Scene *scene = LOADED(text);
    assert_int_equal(scene->objects.count, LONG_LIST);
    assert_int_equal(scene->textures.count, LONG_LIST);
    for (size_t i = 0; i < LONG_LIST; i++) {
        const Object *object = &scene->objects.items[i];
        assert_near(object->position.x, (double)i, 0);
        assert_int_equal(object->type, OBJECT_BOX);
        assert_ptr_equal(object->material->texture, scene->textures.items[i]);
    }
    scene = LOADED(text, "objects.n700.position.1=5");
    assert_int_equal(scene->objects.count, LONG_LIST);
    assert_near(scene->objects.items[700].position.y, 5, 0);
    free(text);
    text = long_scene("{`type`: `box`, `sise`: 1}");
    ASSERT_REFUSED("a.json:1000:17: error: unknown key `sise`", text);
    free(text);
}

TEST(damaged_text_loads_or_is_refused_with_a_reason) {
    char *sample = with_quotes(
        "{`fog`: {`density`: {`keys`: [[0, 1], [1, 2, `spline`]], `every`: 2}}, // note\n"
        "`materials`: {`m`: {`color`: `#fa0`, `layers`: [{`mask`: `a\\u00e9.png`}]}},"
        "`prefabs`: {`p`: {`type`: `mesh`, `positions`: [[0,0,0],[1,0,0],[0,1,0]]}},"
        "`objects`: [{`prefab`: `p`, `material`: `m`, `indices`: [0, 1, 2],}], "
        "`effects`: [`bloom`, null, true, -1.5e3]}");
    static const char alphabet[] = "{}[],:\"'\\/*\n-+.e0u9 \xc3";
    size_t size = strlen(sample);
    Random random = {1};
    for (int round = 0; round < 4000; round++) {
        char *text = strdup(sample),
             setting[] = "objects.0.material.layers.0.mask.wrap=[\"clamp\"]";
        for (int i = 0; i < round % 3; i++)
            text[random_bits(&random) % size] = alphabet[random_bits(&random) % sizeof alphabet];
        setting[random_bits(&random) % (sizeof setting - 1)] = "=.0{\" "[random_bits(&random) % 6];
        SceneRequest request = {"a.json", text, round % 7 ? size : random_bits(&random) % size,
                                .settings = (const char *[]){setting, "effects=[]"},
                                .setting_count = 2};
        Diagnostics *diagnostics = diagnostics_create();
        Scene *scene = scene_load(&request, NULL, diagnostics);
        assert_int_equal(scene == NULL, diagnostics_error_count(diagnostics) > 0);
        scene_destroy(scene);
        diagnostics_destroy(diagnostics);
        free(text);
    }
    free(sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_as_people_save_it_reads_like_clean_text),
        cmocka_unit_test(text_inside_quotes_is_left_alone),
        cmocka_unit_test(each_slip_is_named_and_located),
        cmocka_unit_test(one_run_shows_every_slip),
        cmocka_unit_test(limits_are_counted_before_parsing),
        cmocka_unit_test(a_long_list_reads_the_same_in_pieces),
        cmocka_unit_test(damaged_text_loads_or_is_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
