import esslc from 'esslc/vite';

export default { plugins: [esslc()] };
