uniform vec4 box;    // left, top, width and height, in pixels
uniform vec3 screen; // width and height, and how far past the box to draw

out vec2 within;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    within = corner * (box.zw + 2.0 * screen.z) - screen.z;
    vec2 share = (box.xy + within) / screen.xy;
    gl_Position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
}
