// The same two shaders as in WebGL. Every binding, location and offset comes from reflection.
import dahlia from './dahlia.vert?target=wgsl&drawId=attribute&flipY&program';
import type { Batch, Renderer } from './petals';

const { entryPoint, bindGroupLayouts = [], vertexAttributes = [] } = dahlia.reflection.pipeline!;

const attribute = (name: string) =>
  ({ ...vertexAttributes.find((each) => each.name === name), offset: 0 }) as GPUVertexAttribute;

const offsetOf = (name: string) =>
  dahlia.reflection.uniforms.find((each) => each.name === name)!.offset!;

export async function startWebGPU(canvas: HTMLCanvasElement, batch: Batch): Promise<Renderer> {
  const adapter = await navigator.gpu?.requestAdapter();
  const context = canvas.getContext('webgpu');
  if (!adapter || !context) throw new Error('This browser has no WebGPU');
  const device = await adapter.requestDevice();
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: 'premultiplied' });

  function upload(usage: GPUBufferUsageFlags, data: ArrayBuffer) {
    const buffer = device.createBuffer({
      size: data.byteLength,
      usage: usage | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }

  // The loose uniforms make one block, which is all that these shaders bind.
  const { entries } = bindGroupLayouts[0]!;
  const { binding, buffer: block } = entries[0]!;
  const uniforms = upload(GPUBufferUsage.UNIFORM, new ArrayBuffer(block!.minBindingSize));
  const setUniform = (name: string, value: number) =>
    device.queue.writeBuffer(uniforms, offsetOf(name), Float32Array.of(value));
  const layout = device.createBindGroupLayout({ entries });
  const group = device.createBindGroup({
    layout,
    entries: [{ binding, resource: { buffer: uniforms } }],
  });

  const over: GPUBlendComponent = {
    operation: 'add',
    srcFactor: 'one',
    dstFactor: 'one-minus-src-alpha',
  };
  const pipeline = await device.createRenderPipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    primitive: { topology: 'triangle-strip' },
    vertex: {
      module: device.createShaderModule({ code: dahlia.vertex }),
      entryPoint,
      buffers: [
        { arrayStride: 12, attributes: [attribute('point')] },
        { arrayStride: 4, attributes: [attribute('esslc_DrawID')], stepMode: 'instance' },
      ],
    },
    fragment: {
      module: device.createShaderModule({ code: dahlia.fragment }),
      entryPoint,
      targets: [{ format, blend: { color: over, alpha: over } }],
    },
  });

  // WebGPU has no draw index, so each draw's first instance picks its ID from 0, 1, 2 and so on.
  const { firsts, counts } = batch;
  const drawIds = upload(GPUBufferUsage.VERTEX, Int32Array.from(counts.keys()).buffer);
  const vertices = upload(GPUBufferUsage.VERTEX, batch.vertices.buffer);
  setUniform('petalCount', counts.length);

  return {
    path: 'WebGPU',
    draw(seconds) {
      setUniform('seconds', seconds);
      const view = context.getCurrentTexture().createView();
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.setVertexBuffer(0, vertices);
      pass.setVertexBuffer(1, drawIds);
      counts.forEach((count, drawId) => pass.draw(count, 1, firsts[drawId], drawId));
      pass.end();
      device.queue.submit([encoder.finish()]);
    },
  };
}
