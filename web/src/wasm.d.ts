/**
 * The compiled core. The build writes it into the bundle, so no bundler has a file to find. It is
 * compressed first, since a server's compression does badly on base64.
 */
declare module "flickbook.wasm.gz" {
    const base64: string;
    export default base64;
}

/** The compiled readers, which are in the second module's bundle in the same way. */
declare module "flickbook-readers.wasm.gz" {
    const base64: string;
    export default base64;
}
