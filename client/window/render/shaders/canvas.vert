uniform vec4 box;    // left, top, width and height, in pixels
uniform vec4 screen; // width and height, how far past the box to draw, and the box's rotation

out vec2 in_box;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    in_box = corner * (box.zw + 2.0 * screen.z) - screen.z;
    float c = cos(screen.w), s = sin(screen.w);
    vec2 middle = box.zw * 0.5;
    vec2 fraction = (box.xy + middle + mat2(c, s, -s, c) * (in_box - middle)) / screen.xy;
    gl_Position = vec4(fraction.x * 2.0 - 1.0, 1.0 - fraction.y * 2.0, 0.0, 1.0);
}
