#include "widgets.h"

#include <algorithm>
#include <backends/imgui_impl_opengl3.h>
#include <cmath>
#include <cstdio>
#include <imgui.h>
#include <unistd.h>

// ---- The look ----------------------------------------------------------------------------------

static const float TEXT_SIZE = 15, MARGIN = 10;
enum { FONT_PLAIN, FONT_BOLD, FONT_CODE };

static ImVec4 rgb(unsigned color, float alpha = 1) {
    return {(color >> 16) / 255.f, (color >> 8 & 255) / 255.f, (color & 255) / 255.f, alpha};
}

static const unsigned PAPER = 0x161a21, PLAIN = 0xdde2ea, FAINT = 0x8d97a8, ACCENT = 0x7fb8e6,
                      ALARM = 0xff8f85;

static float pixels(float points) {
    return std::round(points * ImGui::GetIO().Fonts->Fonts[FONT_PLAIN]->FontSize / TEXT_SIZE);
}

static float points(float length) {
    return length * TEXT_SIZE / ImGui::GetIO().Fonts->Fonts[FONT_PLAIN]->FontSize;
}

static void add_font(const char *path, float size) {
    // Latin, Greek, Cyrillic and punctuation.
    static const ImWchar RANGES[] = {0x20, 0x17f, 0x391, 0x3c9, 0x400, 0x45f, 0x2013, 0x203a, 0};
    ImFontConfig config;
    config.SizePixels = std::round(size);
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f; // light strokes on a dark ground look thin
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    if (access(path, R_OK) == 0) // ImGui would abort
        atlas->AddFontFromFileTTF(path, config.SizePixels, &config, RANGES);
    else
        atlas->AddFontDefault(&config);
}

static void set_style(float scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {8, 4};
    style.WindowMinSize = {1, 1};
    style.WindowRounding = style.PopupRounding = 7;
    style.FrameRounding = style.GrabRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.ScaleAllSizes(scale);
    auto paint = [&](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
        for (ImGuiCol part : parts)
            style.Colors[part] = color;
    };
    paint(rgb(PAPER, 0.95f), {ImGuiCol_WindowBg});
    paint(rgb(0x232935), {ImGuiCol_PopupBg});
    paint(rgb(PLAIN), {ImGuiCol_Text});
    paint(rgb(FAINT), {ImGuiCol_TextDisabled});
    paint(rgb(PLAIN, 0), {ImGuiCol_ScrollbarBg});
    paint(rgb(PLAIN, 0.07f), {ImGuiCol_FrameBg, ImGuiCol_HeaderHovered});
    paint(rgb(PLAIN, 0.12f), {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_Button,
                              ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(rgb(PLAIN, 0.22f), {ImGuiCol_ScrollbarGrab, ImGuiCol_ButtonHovered});
    paint(rgb(ACCENT, 0.28f),
          {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(rgb(ACCENT, 0.5f), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(rgb(ACCENT), {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_PlotLines});
}

// ---- Passes and input --------------------------------------------------------------------------

static void connect_keys(ImGuiIO &io, GLFWwindow *window) {
    static const int KEYS[][2] = {{ImGuiKey_Tab, GLFW_KEY_TAB},
                                  {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                  {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                  {ImGuiKey_Home, GLFW_KEY_HOME},
                                  {ImGuiKey_End, GLFW_KEY_END},
                                  {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                  {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                  {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                  {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                  {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                  {ImGuiKey_A, 'A'},
                                  {ImGuiKey_C, 'C'},
                                  {ImGuiKey_V, 'V'},
                                  {ImGuiKey_X, 'X'},
                                  {ImGuiKey_Z, 'Z'}};
    for (const int *key : KEYS)
        io.KeyMap[key[0]] = key[1];
    io.ClipboardUserData = window;
    io.GetClipboardTextFn = [](void *user) {
        return glfwGetClipboardString(static_cast<GLFWwindow *>(user));
    };
    io.SetClipboardTextFn = [](void *user, const char *text) {
        glfwSetClipboardString(static_cast<GLFWwindow *>(user), text);
    };
}

void widgets_open(GLFWwindow *window, float scale) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false; // a still window draws nothing
    connect_keys(io, window);
    add_font("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", TEXT_SIZE * scale);
    add_font("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf", TEXT_SIZE * scale);
    add_font("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", TEXT_SIZE * scale);
    set_style(scale);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void widgets_close() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void widgets_begin(int width, int height, double seconds_passed) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(width, height);
    io.DeltaTime = std::max(seconds_passed, 1e-6);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void widgets_end() {
    ImGui::Render();
}

void widgets_draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void widgets_cursor(double x, double y) {
    ImGui::GetIO().MousePos = ImVec2(x, y);
}

void widgets_mouse_button(int button, bool is_down) {
    if (button < ImGuiMouseButton_COUNT)
        ImGui::GetIO().MouseDown[button] = is_down;
}

void widgets_wheel(double notches) {
    ImGui::GetIO().MouseWheel += notches;
}

void widgets_key(int code, bool is_down) {
    ImGuiIO &io = ImGui::GetIO();
    if (code != GLFW_KEY_UNKNOWN)
        io.KeysDown[code] = is_down;
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT];
}

void widgets_character(unsigned character) {
    ImGui::GetIO().AddInputCharacter(character);
}

bool widgets_want_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool widgets_want_keys() {
    return ImGui::GetIO().WantTextInput;
}

// ---- Panels and text ---------------------------------------------------------------------------

float widgets_room(int axis) {
    return std::max(points(ImGui::GetIO().DisplaySize[axis]) - 2 * MARGIN, 1.f);
}

void widgets_begin_panel(const Panel *panel) {
    ImVec2 room(pixels(widgets_room(0)), pixels(widgets_room(1))), place;
    for (int axis = 0; axis < 2; axis++)
        place[axis] = pixels(MARGIN + panel->offset[axis]) + panel->anchor[axis] * room[axis];
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, {panel->anchor[0], panel->anchor[1]});
    ImGui::SetNextWindowSize({pixels(panel->width), pixels(panel->height)});
    ImGui::SetNextWindowSizeConstraints({0, 0}, room);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, std::max(1 - panel->fade, 0.001f));
    ImGui::PushStyleColor(ImGuiCol_Border, panel->is_alarm ? rgb(ALARM, 0.7f) : rgb(PLAIN, 0.12f));
    ImGui::Begin(
        panel->name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
            (panel->is_inert ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar : 0));
    ImGui::PopStyleColor();
    float padding = ImGui::GetStyle().WindowPadding.x;
    ImGui::PushTextWrapPos(panel->width > 0 ? 0 : std::max(room.x - padding, 1.f));
}

void widgets_end_panel() {
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar();
}

static void push_ink(Ink ink) {
    static const struct {
        unsigned color;
        int font;
    } INKS[] = {{PLAIN, FONT_PLAIN}, {FAINT, FONT_PLAIN}, {ACCENT, FONT_PLAIN},
                {PLAIN, FONT_BOLD},  {ALARM, FONT_BOLD},  {PLAIN, FONT_CODE}};
    ImGui::PushStyleColor(ImGuiCol_Text, rgb(INKS[ink].color));
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[INKS[ink].font]);
}

static void pop_ink() {
    ImGui::PopFont();
    ImGui::PopStyleColor();
}

void widgets_text(Ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_ink(ink);
    ImGui::TextV(format, arguments);
    pop_ink();
    va_end(arguments);
}

void widgets_text_to(float right, Ink ink, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    push_ink(ink);
    ImGui::SameLine(pixels(right) - ImGui::CalcTextSize(text).x);
    ImGui::PushTextWrapPos(-1);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    pop_ink();
}

void widgets_beside(float left) {
    ImGui::SameLine(pixels(left));
}

void widgets_rule() {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
}

void widgets_progress(float share) {
    ImGui::ProgressBar(share, {-1, pixels(4)}, "");
}
