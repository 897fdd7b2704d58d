// Code that the sky, water and solid shaders share. Lighting is computed in linear colour.
uniform vec3 eye;
uniform float subject_range; // the distance to the camera's target
uniform vec3 sun;
uniform float seconds;
uniform float dimming;
uniform float night;
uniform mat4 to_shadow;
uniform sampler2DShadow shadows;
uniform float shadow_texel;

out vec4 pixel;

const vec3 SUNLIGHT = vec3(0.74, 0.65, 0.48);
const vec3 HORIZON = vec3(0.84, 0.86, 0.80);

vec3 sky_colour(float height) {
    return mix(HORIZON, vec3(0.25, 0.52, 0.82), smoothstep(-0.03, 0.19, height));
}

float shadow_factor(vec3 position) {
    vec3 at = (to_shadow * vec4(position, 1.0)).xyz * 0.5 + 0.5;
#ifdef SOFT_SHADOWS
    float light = 0.25 * (texture(shadows, at + shadow_texel * vec3(1.2, 0.4, 0.0)) +
                          texture(shadows, at + shadow_texel * vec3(-0.4, 1.2, 0.0)) +
                          texture(shadows, at + shadow_texel * vec3(-1.2, -0.4, 0.0)) +
                          texture(shadows, at + shadow_texel * vec3(0.4, -1.2, 0.0)));
#elif defined(DISTANT)
    float light = 1.0;
#else
    float light = texture(shadows, at);
#endif
    vec3 from_middle = abs(at - 0.5);
    float edge = max(from_middle.x, max(from_middle.y, from_middle.z));
    return mix(light, 1.0, smoothstep(0.44, 0.5, edge));
}

vec3 apply_night(vec3 colour) {
    return colour * mix(vec3(1.0), vec3(0.09, 0.11, 0.24), night);
}

vec3 apply_haze(vec3 colour, float range) {
    float depth = max(range - subject_range - 9.0, 0.0);
    return mix(colour, apply_night(vec3(0.62, 0.75, 0.80)), depth / (depth + 120.0));
}

vec4 to_output(vec3 colour) {
    vec3 grey = dot(colour, vec3(0.3, 0.5, 0.2)) * vec3(0.42, 0.42, 0.58);
    return vec4(sqrt(max(mix(colour, grey, dimming), 0.0)), 1.0);
}
