"""GLSL for the renderer's three passes: shadows, colour, and which body a pixel shows."""

VERTEX = """
#version 330
uniform mat4 camera, pose;
in vec3 position, normal;
in float bevel;
out vec3 world, own, own_normal, world_normal;
out float on_bevel;
void main() {
    own = position;
    own_normal = normal;
    on_bevel = bevel;
    world = (pose * vec4(position, 1.0)).xyz;
    mat3 m = mat3(pose);
    world_normal = m * (normal / vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2])));
    gl_Position = camera * vec4(world, 1.0);
}
"""

DEPTH = """
#version 330
void main() {}
"""

OWNER = """
#version 330
uniform float owner;
uniform int mapping;
uniform sampler2D picture;
in vec3 own;
out vec4 pixel;
void main() {
    if (mapping == 1 && textureLod(picture, vec2(own.x + 0.5, 0.5 - own.y), 0.0).a < 0.5) discard;
    pixel = vec4(owner / 255.0);
}
"""

COLOUR = """
#version 330
uniform vec3 colour, eye, ambient, bounce;
uniform vec4 finish;  // gloss, shininess, grain, repeat
uniform vec4 look;    // seam darkness, chamfered, highlight shoulder, shadow texel in mm
uniform vec3 towards[3], lamp_colour[3];
uniform float softness[3];
uniform mat4 lamp_camera[3];
uniform sampler2DShadow shadow0, shadow1, shadow2;
uniform bool shadowed;
uniform sampler2D picture;
in vec3 world, own, own_normal, world_normal;
in float on_bevel;
out vec4 pixel;

float noise(vec2 p) { return fract(52.9829189 * fract(dot(p, vec2(0.06711056, 0.00583715)))); }

vec3 light(sampler2DShadow map, int i, vec3 n, vec3 view, vec3 albedo, vec2 spin) {
    float facing = max(dot(n, towards[i]), 0.0);
    vec3 lifted = world + n * (1.5 * look.w + 0.8 * softness[i]);
    vec3 at = (lamp_camera[i] * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    vec2 step = spin * softness[i] * 0.5 * length(vec3(lamp_camera[i][0].x, lamp_camera[i][1].x, lamp_camera[i][2].x));
    float lit = 4.0;
    if (shadowed) lit = texture(map, at + vec3(step, 0.0)) + texture(map, at - vec3(step * 0.75, 0.0))
        + texture(map, at + vec3(step.y, -step.x, 0.0) * 0.55) + texture(map, at + vec3(-step.y, step.x, 0.0) * 0.35);
    float glare = finish.x * pow(max(dot(n, normalize(towards[i] + view)), 0.0), finish.y);
    return lamp_colour[i] * lit * 0.25 * facing * (albedo + glare);
}

void main() {
    vec3 paint = colour;
#if MAPPING == 1
    vec4 printed = texture(picture, vec2(own.x + 0.5, 0.5 - own.y) * finish.w, -0.6);
    if (printed.a < 0.5) discard;
    paint *= printed.rgb;
#elif MAPPING == 2
    vec3 size = abs(own_normal);
    vec3 face = size.z >= max(size.x, size.y) ? vec3(own.xy, own_normal.z > 0.0 ? 4.0 : 5.0)
        : size.x >= size.y ? vec3(own.yz, own_normal.x > 0.0 ? 0.0 : 1.0)
        : vec3(own.xz, own_normal.y > 0.0 ? 2.0 : 3.0);
    vec2 on_face = clamp(face.xy * finish.w + 0.5, 0.01, 0.99);
    vec4 mark = textureLod(picture, vec2((face.z + on_face.x) / 6.0, on_face.y), 0.5);
    paint = paint * (1.0 - mark.a) + mark.rgb;
#elif MAPPING == 3
    paint *= texture(picture, (own.xy + own.z * vec2(0.4, 0.9)) * finish.w + 0.5).rgb;
#elif MAPPING == 4
    paint *= textureLod(picture, vec2(atan(own.y, own.x) / 6.2832, own.z * finish.w), 0.5).rgb;
#endif
#if MAPPING != 1
    vec3 g = own * vec3(0.13, 1.1, 0.9) + colour * 37.0;
    paint *= 1.0 + finish.z * sin(g.y + g.z + 2.0 * sin(g.x + 0.37 * g.z)) * sin(0.41 * g.y - 1.7 * g.z + g.x);
#endif
    vec3 albedo = pow(max(paint, 0.0), vec3(2.2));
    vec3 view = normalize(eye - world);
    vec3 facet = normalize(cross(dFdx(world), dFdy(world)));
    vec3 n = normalize(mix(normalize(world_normal), facet, on_bevel * look.y));
    float angle = 6.2832 * noise(gl_FragCoord.xy);
    vec2 spin = vec2(cos(angle), sin(angle));
    vec3 sum = albedo * mix(bounce, ambient, n.z * 0.5 + 0.5)
        + light(shadow0, 0, n, view, albedo, spin) + light(shadow1, 1, n, view, albedo, spin)
        + light(shadow2, 2, n, view, albedo, spin);
    sum += ambient * finish.x * 0.25 * pow(1.0 - clamp(dot(n, view), 0.0, 1.0), 3.0);
    sum *= 1.0 - on_bevel * look.x * clamp(0.75 - n.z, 0.0, 1.0);
    sum = mix(sum, 1.0 - exp(-1.6 * sum), look.z);
    pixel = vec4(pow(clamp(sum, 0.0, 1.0), vec3(1.0 / 2.2)), 1.0);
}
"""
