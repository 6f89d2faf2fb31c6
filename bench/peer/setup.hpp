// What every part of the peer needs to know.
#pragma once

#include "json.hpp"

#include <osg/Math>

constexpr int WIDTH = 1280, HEIGHT = 720;

struct Setup {
    Json scene;
    std::filesystem::path folder;
    bool reference; // full detail, and nothing left out for being small

    Json camera() const {
        return scene["cameras"].items().at(0);
    }
    float field_of_view() const {
        return camera()["fov"].number(60);
    }
    std::string antialiasing() const {
        Json kind = scene["quality"]["antialias"];
        return kind ? kind.text() : "msaa";
    }
    // The sun that has shadows, if the first light is one.
    Json shadow_caster() const {
        std::vector<Json> lights = scene["lights"].items();
        return !lights.empty() && lights[0]["shadows"] ? lights[0] : Json();
    }
    // For something one metre away.
    float pixels_per_metre() const {
        return HEIGHT / (2 * std::tan(osg::DegreesToRadians(field_of_view() / 2)));
    }
};
