// The types of imported shaders, and of WebGPU.
import 'esslc/client';
import '@webgpu/types';
