// A flock steered from C (Reynolds, "Flocks, Herds, and Schools", 1987). Each bird's position and
// rotation are bound once, and then set in every frame.
#include <diorama.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BIRDS = 600 };
static const double SIGHT = 5, SPEED = 9, DEGREES = 57.29578;

static const char SCENE_START[] =
    "{\"title\": \"A flock - Diorama\","
    " \"sky\": {\"type\": \"gradient\", \"zenith\": \"#3f63a8\", \"horizon\": \"#ffc9a0\"},"
    " \"fog\": {\"type\": \"exp\", \"density\": 0.002},"
    " \"cameras\": [{\"type\": \"arcball\", \"position\": [0, 14, 44], \"target\": [0, 22, 0]}],"
    " \"prefabs\": {\"bird\": {\"type\": \"mesh\", \"indices\": [0, 1, 2, 0, 3, 1],"
    "  \"positions\": [[0, 0, -0.5], [0, 0, 0.2], [0.7, 0.3, 0.4], [-0.7, 0.3, 0.4]],"
    "  \"material\": {\"color\": \"#1c1a26\", \"two_sided\": true}}},"
    " \"objects\": [{\"type\": \"terrain\", \"heightmap\": {\"type\": \"perlin\"},"
    "  \"size\": [1200, 110, 1200], \"position\": [0, -85, 0], \"material\": {\"color\": "
    "\"#46543c\"}}";

typedef struct {
    double position[3], velocity[3];
    DioramaBinding place, turn;
} Bird;

typedef struct {
    Bird birds[BIRDS];
    DioramaReport *report;
} Flock;

// Towards the roost and its neighbours, along with them, and away from the nearest.
static void steer(Bird *bird, const Bird *birds, double seconds) {
    static const double roost[3] = {0, 24, 0}, homing[3] = {0.45, 0.9, 0.55};
    double push[3] = {0}, neighbours = 0, *at = bird->position, *velocity = bird->velocity;
    for (const Bird *other = birds; other < birds + BIRDS; other++) {
        const double *there = other->position;
        double to[3] = {there[0] - at[0], there[1] - at[1], there[2] - at[2]};
        double squared = to[0] * to[0] + to[1] * to[1] + to[2] * to[2];
        if (squared > SIGHT * SIGHT)
            continue;
        neighbours++;
        for (int axis = 0; axis < 3; axis++)
            push[axis] +=
                to[axis] * (1 - 20 / (squared + 0.1)) + other->velocity[axis] - velocity[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] +=
            seconds * (push[axis] / neighbours + homing[axis] * (roost[axis] - at[axis]));
    double speed = hypot(hypot(velocity[0], velocity[2]), velocity[1]);
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] *= SPEED / speed;
        at[axis] += seconds * velocity[axis];
    }
}

static bool update(void *user, DioramaScene *scene, const DioramaFrame *frame, double seconds) {
    (void)frame;
    Flock *flock = user;
    for (Bird *bird = flock->birds; bird < flock->birds + BIRDS; bird++) {
        steer(bird, flock->birds, fmin(seconds, 0.1));
        const double *to = bird->velocity;
        double rotation[3] = {DEGREES * atan2(to[1], hypot(to[0], to[2])),
                              DEGREES * atan2(-to[0], -to[2])};
        if (!diorama_set_numbers(scene, bird->place, bird->position, flock->report) ||
            !diorama_set_numbers(scene, bird->turn, rotation, flock->report))
            return false;
    }
    return true;
}

int main(void) {
    static char text[sizeof SCENE_START + BIRDS * sizeof ",{\"prefab\": \"bird\"}"];
    char *end = text + sprintf(text, "%s", SCENE_START);
    for (int i = 0; i < BIRDS; i++)
        end += sprintf(end, ",{\"prefab\": \"bird\"}");
    sprintf(end, "]}");

    static Flock flock;
    DioramaReport *report = flock.report = diorama_report_create();
    DioramaScene *scene = diorama_scene_load(&(DioramaSource){.text = text}, report);
    for (int i = 0; scene && i < BIRDS; i++) {
        char place[32], turn[32];
        sprintf(place, "objects.%d.position", i + 1);
        sprintf(turn, "objects.%d.rotation", i + 1);
        flock.birds[i] =
            (Bird){{rand() % 400 * 0.1 - 20, rand() % 120 * 0.1 + 18, rand() % 400 * 0.1 - 20},
                   {SPEED, 0, rand() % 9 - 4},
                   diorama_bind(scene, place, report),
                   diorama_bind(scene, turn, report)};
    }
    bool ran = scene && diorama_run(scene, update, &flock, report);
    for (size_t i = 0; i < diorama_report_count(report); i++)
        fputs(diorama_report_problem(report, i).text, stderr);
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
    return !ran;
}
