// A program with its own window and loop. It supplies a waving flag's mesh and pixels, and then
// draws a bar over the picture with its own OpenGL calls.
#include <GLFW/glfw3.h>
#include <diorama.h>
#include <math.h>
#include <stdio.h>

static const char SCENE[] =
    "{\"sky\": {\"type\": \"gradient\", \"clouds\": 0.4},"
    " \"objects\": ["
    "  {\"type\": \"model\", \"file\": \"host:flag\","
    "   \"material\": {\"texture\": {\"file\": \"host:stripes\", \"wrap\": \"clamp\"},"
    "                \"two_sided\": true}},"
    "  {\"type\": \"cylinder\", \"radius\": 0.04, \"height\": 8, \"position\": [0, -1.9, 0]}],"
    " \"lights\": [{\"type\": \"directional\", \"direction\": [-1, -0.4, -0.8]}],"
    " \"cameras\": [{\"position\": [2.2, 0.2, 3.6], \"target\": [1.3, 1, 0]}]}";

enum { COLUMNS = 48, VERTICES = 2 * (COLUMNS + 1) };

typedef struct {
    float positions[VERTICES][3], uvs[VERTICES][2];
    uint32_t indices[6 * COLUMNS];
} Flag;

static DioramaMesh wave(Flag *flag, double time) {
    for (int i = 0; i < VERTICES; i++) {
        int column = i / 2;
        float along = flag->uvs[i][0] = (float)column / COLUMNS;
        float up = flag->uvs[i][1] = (float)(i % 2);
        flag->positions[i][0] = 3 * along;
        flag->positions[i][1] = 2 * up - 0.2f * along * along;
        flag->positions[i][2] = 0.3f * along * sinf(10 * along + up - 4 * (float)time);
    }
    for (int i = 0; i < 6 * COLUMNS; i++)
        flag->indices[i] = i / 6 * 2 + (int[]){0, 2, 1, 1, 2, 3}[i % 6];
    return (DioramaMesh){"flag",
                         VERTICES,
                         *flag->positions,
                         .uvs = *flag->uvs,
                         .index_count = 6 * COLUMNS,
                         .indices = flag->indices};
}

static bool loop(GLFWwindow *window, DioramaRenderer *renderer, DioramaScene *scene,
                 DioramaReport *report) {
    // Set once: Diorama neither minds this state nor changes it.
    glEnable(GL_SCISSOR_TEST);
    glClearColor(1, 0.8f, 0.2f, 1);
    for (Flag flag; !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE);) {
        DioramaFrame frame = {.time = glfwGetTime()};
        glfwGetFramebufferSize(window, &frame.width, &frame.height);
        DioramaMesh mesh = wave(&flag, frame.time);
        if (frame.width > 0 && frame.height > 0 &&
            !(diorama_supply_mesh(scene, &mesh, report) && diorama_draw(renderer, &frame, report)))
            return false;
        diorama_present(renderer, 0);
        glScissor(0, 0, (int)(frame.width * fmod(frame.time / 5, 1)), 6);
        glClear(GL_COLOR_BUFFER_BIT);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "Diorama in a loop of its own", NULL, NULL);
    if (!window)
        return fputs("cannot open a window\n", stderr), 1;
    glfwMakeContextCurrent(window);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);

    uint8_t pixels[64][4];
    for (int i = 0; i < 64 * 4; i++) {
        static const uint8_t bands[3][4] = {
            {20, 110, 130, 255}, {245, 240, 225, 255}, {235, 110, 40, 255}};
        pixels[i / 4][i % 4] = bands[i / 4 * 3 / 64][i % 4];
    }
    DioramaImage stripes = {"stripes", 1, 64, *pixels};
    DioramaMesh mesh = wave(&(Flag){0}, 0);
    DioramaSource source = {
        .text = SCENE, .meshes = &mesh, .mesh_count = 1, .images = &stripes, .image_count = 1};

    DioramaReport *report = diorama_report_create();
    DioramaScene *scene = diorama_scene_load(&source, report);
    DioramaContext *context = diorama_context_create(glfwGetProcAddress, report);
    DioramaRenderer *renderer =
        scene && context ? diorama_renderer_create(context, scene, report) : NULL;
    bool ran = renderer && loop(window, renderer, scene, report);
    for (size_t i = 0; i < diorama_report_count(report); i++)
        fputs(diorama_report_problem(report, i).text, stderr);
    diorama_renderer_destroy(renderer);
    diorama_context_destroy(context);
    diorama_scene_destroy(scene);
    diorama_report_destroy(report);
    glfwTerminate();
    return !ran;
}
