#include "model.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <meshoptimizer.h>

#include <algorithm>

namespace {

// The simplifier's estimate ignores shading, and is low. With this, models just pass the gate.
constexpr float ERROR_MARGIN = 1.5f;

Mesh import_model(const std::filesystem::path &path) {
    Assimp::Importer importer;
    const aiScene *file = importer.ReadFile(
        path.string(), aiProcess_Triangulate | aiProcess_PreTransformVertices |
                           aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
    if (!file)
        throw std::runtime_error(importer.GetErrorString());
    Mesh whole;
    for (unsigned m = 0; m < file->mNumMeshes; m++) {
        const aiMesh &source = *file->mMeshes[m];
        auto convert = [](aiVector3D v) { return osg::Vec3(v.x, v.y, v.z); };
        Mesh piece;
        for (unsigned i = 0; i < source.mNumVertices; i++)
            piece.vertices.push_back(
                {convert(source.mVertices[i]), convert(source.mNormals[i]), {}});
        for (const aiFace *face = source.mFaces; face < source.mFaces + source.mNumFaces; face++)
            if (face->mNumIndices == 3)
                piece.indices.insert(piece.indices.end(), face->mIndices, face->mIndices + 3);
        whole.append(piece, {});
    }
    whole.optimise();
    return whole;
}

// The simplifier cannot move a corner where creases meet, so it is given a mesh without them.
struct Welded {
    std::vector<osg::Vec3> points;
    std::vector<unsigned> indices;
    std::vector<std::vector<unsigned>> vertices_at; // each point; a crease has one for each side
};

// Every vertex must be in use.
Welded weld(const Mesh &mesh) {
    size_t count = mesh.vertices.size();
    meshopt_Stream positions = {mesh.vertices.data(), sizeof(osg::Vec3), sizeof(Vertex)};
    std::vector<unsigned> point_of(count);
    Welded welded;
    welded.points.resize(meshopt_generateVertexRemapMulti(
        point_of.data(), mesh.indices.data(), mesh.indices.size(), count, &positions, 1));
    welded.vertices_at.resize(welded.points.size());
    for (unsigned i = 0; i < count; i++) {
        welded.points[point_of[i]] = mesh.vertices[i].position;
        welded.vertices_at[point_of[i]].push_back(i);
    }
    for (unsigned index : mesh.indices)
        welded.indices.push_back(point_of[index]);
    return welded;
}

// Replaces each index of a point by the vertex there whose normal suits the triangle best.
void restore_creases(Mesh &mesh, const Welded &welded) {
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        auto corner = [&](int which) { return welded.points[mesh.indices[first + which]]; };
        osg::Vec3 facing = (corner(1) - corner(0)) ^ (corner(2) - corner(0));
        auto suits_less = [&](unsigned a, unsigned b) {
            return mesh.vertices[a].normal * facing < mesh.vertices[b].normal * facing;
        };
        for (size_t i = first; i < first + 3; i++) {
            const std::vector<unsigned> &choices = welded.vertices_at[mesh.indices[i]];
            mesh.indices[i] = *std::max_element(choices.begin(), choices.end(), suits_less);
        }
    }
}

} // namespace

Levels model_levels(const std::filesystem::path &path) {
    const Mesh model = import_model(path);
    const Welded welded = weld(model);
    const float *points = welded.points.at(0).ptr();
    float extent = meshopt_simplifyScale(points, welded.points.size(), sizeof(osg::Vec3));
    Levels levels = {{model, 0}};
    for (int doublings = 0; doublings < 8; doublings++) {
        float allowed = 0.0005f * float(1 << doublings), error;
        Mesh coarse = model;
        coarse.indices.resize(meshopt_simplify(coarse.indices.data(), welded.indices.data(),
                                               welded.indices.size(), points, welded.points.size(),
                                               sizeof(osg::Vec3), 0, allowed, 0, &error));
        restore_creases(coarse, welded);
        levels.push_back({coarse, std::max(error * extent * ERROR_MARGIN, levels.back().error)});
    }
    return levels;
}
