#pragma once

#include <osg/Geometry>

#include <vector>

struct Vertex {
    osg::Vec3 position, normal;
    osg::Vec2 uv;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<unsigned> indices;

    // Joins the last row of `columns` vertices to the row before it. Seen from the front, rows run
    // to the right and follow one another upwards.
    void join_last_rows(unsigned columns);
    void append(const Mesh &other, const osg::Matrix &placement);
    // Drops empty triangles and unused vertices, and orders the rest for the vertex cache.
    void optimise();
    osg::ref_ptr<osg::Geometry> geometry(bool with_uvs) const;
};

struct Level {
    Mesh mesh;
    float error; // in metres
};

using Levels = std::vector<Level>; // the finest first, with no error
