#include "support/check.h"

#include "base/random.h"
#include "view/fireworks_glow.h"

// How brightly the glow lights a point, in all three channels together.
static double light_at(const Display *display, dvec3 point) {
    PosedLight lights[GLOW_LIGHTS];
    size_t count = glow_lights(display, (dvec3){0, 2, 60}, lights);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double share = glms_vec3_norm(offset_between(lights[i].position, point)) / lights[i].range;
        sum += glms_vec3_hadd(lights[i].radiance) * pow(fmax(1 - share * share, 0), 2);
    }
    return sum;
}

static Rocket white_burst(double x, float age) {
    return (Rocket){.color = VEC3(1, 1, 1),
                    .center = {x, 25, 0},
                    .climb = VEC3(0, 25, 0),
                    .radius = 8,
                    .age = age,
                    .life = 2.5f,
                    .glow = 1};
}

TEST(light_changes_smoothly_as_bursts_come_and_go) {
    Display display = {0};
    Random random = {1};
    for (int i = 0; i < 20; i++)
        ARRAY_PUSH(display.rockets, white_burst(random_between(&random, -80, 80),
                                                random_between(&random, -2.4f, 0)));
    double before = 0, brightest = 0, largest_step = 0;
    for (int step = 0; step < 25000; step++) {
        FOR_EACH (rocket, display.rockets)
            rocket->age = smaller(rocket->age + 2e-4f, rocket->life);
        double light = light_at(&display, (dvec3){40, 0, 0});
        largest_step = fmax(largest_step, fabs(light - before));
        brightest = fmax(brightest, light);
        before = light;
    }
    assert_true(brightest > 1);
    assert_true(largest_step < 0.02 * brightest);
    assert_near(before, 0, 0);
    ARRAY_FREE(display.rockets);
}

TEST(a_salvo_gives_the_light_of_all_its_bursts) {
    Display display = {0};
    ARRAY_PUSH(display.rockets, white_burst(0, 0.5f));
    double single = light_at(&display, (dvec3){0});
    assert_true(single > 0.1);
    for (int count = 2; count <= 10; count++) {
        ARRAY_PUSH(display.rockets, white_burst(0, 0.5f));
        assert_near(light_at(&display, (dvec3){0}), count * single, 1e-4);
    }
    ARRAY_FREE(display.rockets);
}

TEST(distant_displays_do_not_light_the_land_between_them) {
    Display display = {0};
    for (int i = 0; i < 8; i++)
        ARRAY_PUSH(display.rockets, white_burst(i % 2 ? -1000 : 1000, 0.5f));
    assert_near(light_at(&display, (dvec3){0}), 0, 0);
    ARRAY_FREE(display.rockets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_changes_smoothly_as_bursts_come_and_go),
        cmocka_unit_test(a_salvo_gives_the_light_of_all_its_bursts),
        cmocka_unit_test(distant_displays_do_not_light_the_land_between_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
