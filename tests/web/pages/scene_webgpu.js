// Draws a scene's WGSL with WebGPU as a renderer would: all that it knows comes from reflection.

import {
  ARRAYS,
  attributeValues,
  blockBytes,
  elementsOf,
  isInstanced,
  portable,
  shapeOf,
  textureFor,
  uniformValues,
  VERTEX_COUNT,
  withDefaults,
} from './scene.js';

const DRAW_SLOT_BYTES = 256;
const ROW_ALIGNMENT = 256;
const LEQUAL = 0x203;
const MIN_FILTERS = { nearest: 0x2700, linear: 0x2703 };
const ADDRESS_MODES = { 0x2901: 'repeat', 0x812f: 'clamp-to-edge', 0x8370: 'mirror-repeat' };
const TEXTURE_FORMATS = {
  float: 'rgba8unorm',
  sint: 'rgba8sint',
  uint: 'rgba8uint',
  depth: 'depth16unorm',
};

const devices = new Map();

// The device has only the limits and features that reflection asks for, and room for wide targets.
async function deviceFor({ deviceFeatures, deviceLimits }) {
  const descriptor = {
    requiredFeatures: deviceFeatures,
    requiredLimits: { ...deviceLimits, maxColorAttachmentBytesPerSample: 64 },
  };
  const key = JSON.stringify(descriptor);
  if (!devices.has(key))
    devices.set(key, await (await navigator.gpu.requestAdapter()).requestDevice(descriptor));
  return devices.get(key);
}

function bufferOf(device, usage, data) {
  const buffer = device.createBuffer({
    size: data.byteLength,
    usage: usage | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

// What the host must put in a uniform that esslc has added.
function hostValues(scene, uniform, samplerTypes) {
  const [near, far] = scene.depthRange;
  const values = {
    'gl_DepthRange.near': [near],
    'gl_DepthRange.far': [far],
    'gl_DepthRange.diff': [far - near],
    esslc_FramebufferHeight: [scene.size[1]],
  }[uniform.name];
  return (
    values ??
    elementsOf(uniform).flatMap((member) => {
      const name = member.replace('esslc_Samplers.', '');
      if (!samplerTypes.has(name))
        throw new Error(`no value is known for ${member}: ${uniform.duty}`);
      const { kind, wraps, filter } = textureFor(scene, name, samplerTypes.get(name));
      return [wraps[0], wraps[1], kind === 'depth' ? LEQUAL : wraps[2], MIN_FILTERS[filter]];
    })
  );
}

function drawConstants(scene, { drawParameters }) {
  const words = new Int32Array((scene.draws.length * DRAW_SLOT_BYTES) / 4);
  scene.draws.forEach((_, i) => {
    for (const { builtin, source, offset } of drawParameters) {
      if (source !== 'constant_buffer') continue;
      words[(i * DRAW_SLOT_BYTES + offset) / 4] = {
        gl_DrawID: i,
        gl_BaseInstance: scene.firstInstance ?? 0,
      }[builtin];
    }
  });
  return words;
}

function viewOf(device, { kind, levels, dimension }, layout) {
  const texture = device.createTexture({
    size: levels[0].extent,
    mipLevelCount: levels.length,
    dimension: dimension === '3d' ? '3d' : '2d',
    format: TEXTURE_FORMATS[kind],
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  levels.forEach(({ extent, texels }, mipLevel) => {
    const rows = {
      bytesPerRow: texels.byteLength / extent[1] / extent[2],
      rowsPerImage: extent[1],
    };
    device.queue.writeTexture({ texture, mipLevel }, texels, rows, extent);
  });
  return texture.createView({ dimension: layout.viewDimension });
}

function samplerOf(device, { wraps, filter }, layout) {
  const [addressModeU, addressModeV, addressModeW] = wraps.map((wrap) => ADDRESS_MODES[wrap]);
  const compare = layout.type === 'comparison' ? 'less-equal' : undefined;
  return device.createSampler({
    addressModeU,
    addressModeV,
    addressModeW,
    compare,
    magFilter: filter,
    minFilter: filter,
    mipmapFilter: filter,
  });
}

function bindGroupsOf(device, scene, reflection) {
  const samplers = reflection.uniforms.filter(({ type }) => type.includes('sampler'));
  const samplerTypes = new Map(
    samplers.flatMap((each) => elementsOf(each).map((name) => [name, each.type])),
  );

  function bytesOf(name) {
    if (name === 'esslc_Draw') return drawConstants(scene, reflection);
    const block = reflection.blocks.find((each) => each.name === name);
    const members = reflection.uniforms.filter(
      (each) => each.block === name.replace(/\[\d+]$/, '[0]'),
    );
    return blockBytes(block.paddedSize, members, (member) =>
      member.duty
        ? hostValues(scene, member, samplerTypes)
        : uniformValues(scene, member, block.holdsLooseUniforms ? '' : name),
    );
  }

  function resourceOf({ name, buffer, texture, sampler }) {
    if (buffer)
      return {
        buffer: bufferOf(device, GPUBufferUsage.UNIFORM, bytesOf(name)),
        size: buffer.minBindingSize,
      };
    const image = textureFor(scene, name, samplerTypes.get(name));
    return texture ? viewOf(device, image, texture) : samplerOf(device, image, sampler);
  }

  const groups = [];
  for (const { set, entries } of reflection.pipeline.bindGroupLayouts) {
    const layout = device.createBindGroupLayout({ entries });
    const resources = entries.map((entry) => ({
      binding: entry.binding,
      resource: resourceOf(entry),
    }));
    groups[set] = {
      layout,
      group: device.createBindGroup({ layout, entries: resources }),
      isDynamic: entries.some(({ buffer }) => buffer?.hasDynamicOffset),
    };
  }
  return groups;
}

// Three buffers: what varies by vertex, what varies by instance, and the draw ID.
function vertexInputsOf(device, scene, { attributes, drawParameters, pipeline }) {
  const drawId = drawParameters.find(({ source }) => source === 'attribute');
  const columns = pipeline.vertexAttributes.flatMap(({ shaderLocation, format }) => {
    if (shaderLocation === drawId?.location) return [];
    const owner = attributes.find(
      ({ location, type }) =>
        shaderLocation >= location && shaderLocation < location + shapeOf(type).columns,
    );
    const values = attributeValues(
      scene,
      owner.name,
      shapeOf(owner.type).kind,
      shaderLocation - owner.location,
    );
    return {
      shaderLocation,
      format,
      words: new Uint32Array(values.buffer),
      isInstanced: isInstanced(owner.name),
    };
  });
  const inputs = ['vertex', 'instance'].flatMap((stepMode) => {
    const own = columns.filter((column) => column.isInstanced === (stepMode === 'instance'));
    if (own.length === 0) return [];
    const vertices = Array.from({ length: VERTEX_COUNT }, (_, i) =>
      own.map(({ words }) => [...words.slice(4 * i, 4 * i + 4)]),
    );
    return {
      layout: {
        stepMode,
        arrayStride: 16 * own.length,
        attributes: own.map((each, i) => ({ ...each, offset: 16 * i })),
      },
      buffer: bufferOf(device, GPUBufferUsage.VERTEX, new Uint32Array(vertices.flat(2))),
      bytesPerDraw: 0,
    };
  });
  if (!drawId) return inputs;
  const attribute = pipeline.vertexAttributes.find(
    ({ shaderLocation }) => shaderLocation === drawId.location,
  );
  return inputs.concat({
    layout: { arrayStride: 0, attributes: [{ ...attribute, offset: 0 }] },
    buffer: bufferOf(device, GPUBufferUsage.VERTEX, Int32Array.from(scene.draws.keys())),
    bytesPerDraw: 4,
  });
}

// WebGPU takes a flat varying from a triangle's first vertex, and WebGL from its last.
function indicesOf(scene, { needsLastProvokingVertex }) {
  if (!needsLastProvokingVertex) return scene.indices;
  const indices = scene.indices ?? [...Array(VERTEX_COUNT).keys()];
  return indices.map((_, i) => indices[i % 3 === 0 ? i + 2 : i - 1]);
}

async function moduleOf(device, code) {
  const module = device.createShaderModule({ code });
  const { messages } = await module.getCompilationInfo();
  const faults = messages.map(
    ({ type, message, lineNum }) => `${type}: ${message}\n${code.split('\n')[lineNum - 1]}`,
  );
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return module;
}

async function readBack(device, texture, kind) {
  const { width, height } = texture;
  const bytesPerRow = Math.ceil((16 * width) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const numbers = new ARRAYS[kind](buffer.getMappedRange());
  return portable(numbers.filter((_, i) => i % (bytesPerRow / 4) < 4 * width));
}

async function render(device, scene, { vertex, fragment, reflection }) {
  const { entryPoint, frontFace, colorTargets } = reflection.pipeline;
  const groups = bindGroupsOf(device, scene, reflection);
  const inputs = vertexInputsOf(device, scene, reflection);
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const newTarget = (format) => device.createTexture({ size: scene.size, format, usage });
  const targets = scene.targets.map((_, location) => {
    const kind = colorTargets.find((target) => target.location === location)?.sampleType;
    return kind ? { kind, texture: newTarget(`rgba32${kind}`) } : null;
  });

  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({
      bindGroupLayouts: Array.from(groups, (group) => group?.layout ?? null),
    }),
    vertex: {
      module: await moduleOf(device, vertex),
      entryPoint,
      buffers: inputs.map(({ layout }) => layout),
    },
    fragment: {
      module: await moduleOf(device, fragment),
      entryPoint,
      targets: targets.map((target) => target && { format: target.texture.format }),
    },
    primitive: {
      frontFace: frontFace === 'clockwise' ? 'cw' : 'ccw',
      cullMode: scene.cullsBack ? 'back' : 'none',
    },
    depthStencil: {
      format: 'depth32float',
      depthWriteEnabled: true,
      depthCompare: scene.depthTest ? 'less' : 'always',
    },
  });

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: targets.map(
      (target) =>
        target && { view: target.texture.createView(), loadOp: 'clear', storeOp: 'store' },
    ),
    depthStencilAttachment: {
      view: newTarget('depth32float').createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
    },
  });
  pass.setPipeline(pipeline);
  pass.setViewport(0, 0, ...scene.size, ...scene.depthRange);
  const indices = indicesOf(scene, reflection.pipeline);
  if (indices)
    pass.setIndexBuffer(bufferOf(device, GPUBufferUsage.INDEX, new Uint32Array(indices)), 'uint32');
  scene.draws.forEach(({ first, count, instances }, i) => {
    groups.forEach(({ group, isDynamic }, set) =>
      pass.setBindGroup(set, group, isDynamic ? [i * DRAW_SLOT_BYTES] : []),
    );
    inputs.forEach(({ buffer, bytesPerDraw }, slot) =>
      pass.setVertexBuffer(slot, buffer, i * bytesPerDraw),
    );
    if (indices) pass.drawIndexed(count, instances, first, 0, scene.firstInstance);
    else pass.draw(count, instances, first, scene.firstInstance);
  });
  pass.end();
  device.queue.submit([encoder.finish()]);
  return Promise.all(
    targets.map((target) => (target ? readBack(device, target.texture, target.kind) : [])),
  );
}

/** Gives each target's numbers, in memory's order. A warning about the WGSL is an error here. */
export async function draw(scene, translated) {
  const device = await deviceFor(translated.reflection.pipeline);
  device.pushErrorScope('validation');
  let pictures, refusal;
  try {
    pictures = await render(device, withDefaults(scene), translated);
  } finally {
    refusal = await device.popErrorScope();
  }
  if (refusal) throw new Error(refusal.message);
  return pictures;
}
