in vec2 in_box;

uniform vec4 box;
uniform vec4 colour;
uniform vec4 style; // corner radius, edge softness, outline width, and 1 for a picture
uniform sampler2D picture;

out vec4 pixel;

void main() {
    vec2 past_corner = abs(in_box - box.zw * 0.5) - box.zw * 0.5 + style.x;
    float outside =
        length(max(past_corner, 0.0)) + min(max(past_corner.x, past_corner.y), 0.0) - style.x;
    if (style.z > 0.0) outside = abs(outside + style.z * 0.5) - style.z * 0.5;
    float cover = 1.0 - smoothstep(-style.y, style.y, outside);
#ifdef THUMBNAIL
    vec2 fraction = box.zw / vec2(textureSize(picture, 0));
    vec2 at = (in_box / box.zw - 0.5) * fraction / max(fraction.x, fraction.y);
    pixel = colour * vec4(texture(picture, vec2(0.5 + at.x, 0.5 - at.y)).rgb, cover);
#else
    pixel = colour * (style.w > 0.0 ? texelFetch(picture, ivec2(in_box), 0) : vec4(1, 1, 1, cover));
#endif
}
