uniform mat4 from_screen;

out vec4 far_point;

// One triangle that covers the screen, at the far plane.
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
    far_point = from_screen * gl_Position;
}
