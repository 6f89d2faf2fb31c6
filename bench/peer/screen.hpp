// An OpenGL context that needs no display.
#pragma once

#include <string>

void open_screen();
void save_screen(const std::string &png_path);
