/** The WebAssembly, gzipped and in Base64. */
declare const packed: string;
export default packed;
