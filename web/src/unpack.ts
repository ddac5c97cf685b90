/** Gives the WebAssembly that the build has gzipped and written into a bundle. */
export function unpack(base64: string): Promise<ArrayBuffer> {
    const zipped = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
