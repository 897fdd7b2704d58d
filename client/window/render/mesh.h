/* Builds meshes from primitives. A MeshBuilder is a list of coloured triangles that starts zeroed.
 * mesh_build turns it into a Mesh, which the caller owns, and which goes to the GPU when it is
 * first drawn. Each primitive fills the cube from -1 to 1 before its pose is applied. */
#pragma once

#include "client/window/render/math.h"
#include "common/base/buffer.h"

typedef struct {
    vec3s position, normal, colour;
} Vertex;

typedef struct {
    LIST_OF(Vertex) vertices;
    bool faceted; /* While this is set, shapes get a few flat faces. */
} MeshBuilder;

typedef struct {
    struct MeshData *data; /* NULL if the mesh is empty */
} Mesh;

/* The renderer sets this on low quality. Round shapes that are built later get fewer faces. */
void mesh_set_low_detail(bool coarse);

void mesh_add_triangle(MeshBuilder *model, Vertex a, Vertex b, Vertex c);
/* The corners go row by row, so 0 and 3 are opposite each other. */
void mesh_add_quad(MeshBuilder *model, const Vertex corners[4]);
/* Adds a flat-shaded triangle that faces roughly towards `outward`. */
void mesh_add_facet(MeshBuilder *model, vec3s a, vec3s b, vec3s c, vec3s outward, vec3s colour);

void mesh_add_sphere(MeshBuilder *model, mat4s pose, vec3s colour);
void mesh_add_box(MeshBuilder *model, mat4s pose, vec3s colour);
void mesh_add_rounded_box(MeshBuilder *model, mat4s pose, double corner_radius, vec3s colour);
/* The cone is upright. A `top_radius` of 1 gives a cylinder. */
void mesh_add_cone(MeshBuilder *model, mat4s pose, double top_radius, vec3s colour);
/* The ring lies flat, and runs from +X towards +Z for the given fraction of a full turn. */
void mesh_add_ring(MeshBuilder *model, mat4s pose, double thickness, double fraction, vec3s colour);
/* Adds a truncated cone between two points. */
void mesh_add_limb(MeshBuilder *model, vec3s from, vec3s to, double from_radius, double to_radius,
                   vec3s colour);

/* This leaves the builder empty, ready for another mesh. */
Mesh mesh_build(MeshBuilder *model);
void mesh_draw(const Mesh *mesh);
void mesh_free(Mesh *mesh);

/* Call this when a lost context has been restored. Each mesh is then uploaded again. */
void mesh_forget_uploads(void);
