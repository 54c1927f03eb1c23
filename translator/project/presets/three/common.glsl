// What both stages of a ShaderMaterial have.
#define HIGH_PRECISION
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
