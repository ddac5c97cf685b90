/** Fetching a file, with errors that say why it did not come. */

/** A file, and the URL that it came from after any redirects. Bytes that were given have none. */
export interface Fetched {
    file: Blob;
    url?: string;
}

/** `absent` says that the server plainly has no such file, and has not merely failed. */
const failure = (message: string, absent: boolean) => Object.assign(new Error(message), { absent });

/** Some servers call every unknown file HTML, and an atlas can be XML, so the content decides. */
async function isWebPage(file: Blob): Promise<boolean> {
    const start = await file.slice(0, 1024).text();
    return /^\s*</.test(start) && (file.type.startsWith("text/html")
        ? !/<(TextureAtlas|plist|tileset|map)\b/.test(start)
        : /<(!doctype )?html/i.test(start));
}

export async function fetchFile(url: string, signal?: AbortSignal): Promise<Fetched> {
    const response = await fetch(url, { signal }).catch((cause: unknown) => {
        throw new Error(url.startsWith("file:")
            ? "a file: URL cannot be fetched; serve the folder over HTTP"
            : "the network failed, or the server does not let this origin read it (CORS)", { cause });
    });
    // Storage services answer 403 for a file that is not there.
    if (!response.ok)
        throw failure(`the server answered ${response.status}`, [403, 404, 410].includes(response.status));
    const file = await response.blob();
    if (await isWebPage(file)) throw failure("the server sent a web page instead; check the path", true);
    return { file, url: response.url || url };
}
