// ESSL 1.00's words, for a fragment shader that is compiled as 3.00.
#define varying in
#define gl_FragDepthEXT gl_FragDepth
#define texture2D texture
#define texture2DGradEXT textureGrad
#define texture2DLodEXT textureLod
#define texture2DProj textureProj
#define texture2DProjGradEXT textureProjGrad
#define texture2DProjLodEXT textureProjLod
#define textureCube texture
#define textureCubeGradEXT textureGrad
#define textureCubeLodEXT textureLod
