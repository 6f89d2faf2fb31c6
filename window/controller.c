#include "controller.h"

#include <stdio.h>

static void apply_motion(Controller *controller) {
    if (!input_is_active(&controller->input))
        return;
    DioramaMotion motion = input_take_motion(&controller->input, glfwGetTime());
    diorama_move(controller->showing.scene, &motion, controller->showing.frame);
    controller->stale = true;
}

void controller_move(Controller *controller) {
    input_poll_gamepads(&controller->input, glfwGetTime());
    apply_motion(controller);
}

// ---- Actions -----------------------------------------------------------------------------------

static void pick_camera(Showing showing, int number) {
    char name[16];
    snprintf(name, sizeof name, "%d", number);
    if (number <= diorama_scene_info(showing.scene).camera_count)
        diorama_use_camera(showing.scene, name, showing.report);
}

static void toggle_guide(DioramaFrame *frame, int index) {
    bool *guides[] = {&frame->show_bounds, &frame->show_grid, &frame->freeze_culling};
    *guides[index] = !*guides[index];
}

static void perform(Controller *controller, KeyMeaning key, int direction) {
    DioramaScene *scene = controller->showing.scene;
    DioramaFrame *frame = controller->showing.frame;
    switch (key.action) {
    case ACTION_PICK_CAMERA:
        pick_camera(controller->showing, key.index + 1);
        break;
    case ACTION_NEXT_CAMERA:
        pick_camera(controller->showing, 1 + diorama_camera(scene, frame).number %
                                                 diorama_scene_info(scene).camera_count);
        break;
    case ACTION_FLY:
        diorama_fly_freely(scene, frame);
        break;
    case ACTION_CYCLE_EFFECT:
        controller->effect = diorama_cycle_effect(scene, direction);
        break;
    case ACTION_CYCLE_VIEW:
        frame->view = (frame->view + DIORAMA_VIEW_COUNT + direction) % DIORAMA_VIEW_COUNT;
        break;
    case ACTION_TOGGLE_GUIDE:
        toggle_guide(frame, key.index);
        break;
    case ACTION_FULL_SCREEN:
        window_toggle_full_screen(&controller->window);
        break;
    case ACTION_QUIT:
        glfwSetWindowShouldClose(controller->window.handle, GLFW_TRUE);
        break;
    default:
        if (controller->perform)
            controller->perform(controller->owner, key);
    }
}

// ---- Events ------------------------------------------------------------------------------------

static void take_key(Controller *controller, int code, int change, int modifiers) {
    KeyMeaning key;
    if (scene_input_key(&controller->scene_input, controller->showing, code, change, modifiers)) {
        controller->stale = true;
    } else if (input_key_event(&controller->input, code, change, modifiers, &key)) {
        apply_motion(controller); // however slow the frames, things happen in the order typed
        perform(controller, key, modifiers & GLFW_MOD_SHIFT ? -1 : 1);
        controller->stale = true;
    }
}

static void take(GLFWwindow *handle, WindowEvent event) {
    Controller *controller = glfwGetWindowUserPointer(handle);
    if (controller->intercept && controller->intercept(controller->owner, &event))
        return;
    if (event.kind == EVENT_KEY) {
        take_key(controller, event.code, event.change, event.modifiers);
    } else if (event.kind == EVENT_CURSOR) {
        scene_input_cursor(&controller->scene_input, event.x, event.y);
        input_cursor(&controller->input, handle, event.x, event.y);
    } else if (event.kind == EVENT_BUTTON) {
        if (event.code == GLFW_MOUSE_BUTTON_LEFT && !controller->withholds_clicks)
            controller->stale |= scene_input_button(&controller->scene_input, controller->showing,
                                                    handle, event.change == GLFW_PRESS);
        input_buttons(&controller->input, handle);
    } else if (event.kind == EVENT_WHEEL) {
        controller->input.mouse.zoom += (float)event.y;
    }
}

static void on_key(GLFWwindow *handle, int code, int scancode, int change, int modifiers) {
    (void)scancode;
    take(handle, (WindowEvent){EVENT_KEY, code, change, .modifiers = modifiers});
}

static void on_character(GLFWwindow *handle, unsigned character) {
    take(handle, (WindowEvent){EVENT_CHARACTER, .code = (int)character});
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    take(handle, (WindowEvent){EVENT_CURSOR, .x = x, .y = y});
}

static void on_button(GLFWwindow *handle, int button, int change, int modifiers) {
    take(handle, (WindowEvent){EVENT_BUTTON, button, change, .modifiers = modifiers});
}

static void on_wheel(GLFWwindow *handle, double x, double y) {
    take(handle, (WindowEvent){EVENT_WHEEL, .x = x, .y = y});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    if (count > 0)
        take(handle, (WindowEvent){EVENT_DROP, .path = paths[0]});
}

static void on_damage(GLFWwindow *handle) {
    Controller *controller = glfwGetWindowUserPointer(handle);
    controller->stale = true;
}

static void on_resize(GLFWwindow *handle, int width, int height) {
    (void)width, (void)height;
    on_damage(handle);
}

void controller_listen(Controller *controller) {
    GLFWwindow *handle = controller->window.handle;
    glfwSetWindowUserPointer(handle, controller);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_wheel);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowRefreshCallback(handle, on_damage);
    glfwSetFramebufferSizeCallback(handle, on_resize);
}
